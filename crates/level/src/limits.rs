//! How large a level may be. They bound the memory and the time that loading one takes.

/// Further from the origin, `f32` is too coarse for physics.
pub(crate) const REACH_M: f32 = 4000.0;
pub(crate) const FILE_BYTES: u64 = 256 << 20;
pub(crate) const NAME_CHARS: usize = 100;
pub(crate) const CREDIT_CHARS: usize = 1000;
pub(crate) const SPAWNS: usize = 1024;
pub(crate) const CARS: usize = 1024;
pub(crate) const CRATES: usize = 4096;
pub(crate) const CRATE_SIZE_M: [f32; 2] = [0.2, 4.0];
/// For each list of boxes, ramps, meshes, heightfields and roads.
pub(crate) const SHAPES: usize = 50_000;
/// These four are totals over the level.
pub(crate) const TRIANGLES: usize = 1_000_000;
pub(crate) const VERTICES: usize = 3 * TRIANGLES;
pub(crate) const HEIGHTS: usize = 2049 * 2049;
pub(crate) const ROAD_POINTS: usize = 500_000;
pub(crate) const FURNITURE: usize = 16_384;
/// For each list of benches, ladders, doors, stations and the like.
pub(crate) const FIXTURES: usize = 1024;
pub(crate) const STOPS: usize = 64;
pub(crate) const PREFABS: usize = 1024;
pub(crate) const TRIGGERS: usize = 1024;
/// Of all props together.
pub(crate) const BODIES: usize = 4096;
/// Of one body.
pub(crate) const PARTS: usize = 64;
pub(crate) const HULL_POINTS: usize = 1024;

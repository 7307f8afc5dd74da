//! A level's static geometry. It stays out of rapier, and so out of checkpoints: movers and wheels
//! query it directly, and a world borrows only the pieces that its bodies are about to touch.

mod terrain;

use std::sync::Arc;

use rapier3d::parry::bounding_volume::Aabb;
use rapier3d::parry::partitioning::{Bvh, BvhBuildStrategy};
use tickhost_core::math::{self, Pose, Vec3, vec3};
use tickhost_level::{Bench, Block, Escalator, Furniture, Level};

use self::terrain::Terrain;
use crate::BoxTree;
use crate::land::{Region, Solid};
use crate::shapes::{Cuboid, Hit, Shape, touches};

const FENCE_THICKNESS_M: f32 = 20.0;
/// How far the fence reaches above and below the level.
const FENCE_OVERHANG_M: f32 = 500.0;
/// A long ray is cast in parts, so that each looks at few pieces.
const RAY_PART_M: f32 = 8.0;

/// Everything solid in a level, inside an invisible fence at its bounds.
///
/// ```
/// use tickhost_core::math::{Vec3, vec3};
/// use tickhost_level::{Block, Level};
/// use tickhost_physics::Scenery;
///
/// let mut level = Level::new("Yard");
/// level.boxes.push(Block { pos: vec3(0.0, -0.5, 0.0), size: vec3(40.0, 1.0, 40.0), ..Block::default() });
///
/// let hit = Scenery::new(&level).cast_ray(vec3(0.0, 2.0, 0.0), Vec3::NEG_Y, 5.0).unwrap();
/// assert!((hit.distance - 2.0).abs() < 0.001 && hit.normal.y > 0.999);
/// ```
pub struct Scenery {
    /// A piece's number is its place here. Terrain triangles are numbered after these.
    pieces: Vec<Shape>,
    tree: Bvh,
    fence: [Aabb; 4],
    terrains: Vec<Terrain>,
    /// Those of a landscape that are loaded. They number their own pieces.
    pub(crate) regions: Vec<Arc<Region>>,
    /// A world can uproot these, so only a world meets them.
    pub(crate) furniture: (Vec<Shape>, BoxTree),
    bounds: (Vec3, Vec3),
}

impl Scenery {
    /// Builds the scenery of a valid level.
    pub fn new(level: &Level) -> Self {
        let solid = |block: &Block| block.look.is_solid();
        let cuboid = |it: Block| Cuboid::new(it.pose(), it.size / 2.0);
        let benches = level.benches.iter().map(Bench::block);
        let fixtures = benches.chain(level.stations.iter().filter_map(|it| it.block()));
        let boxes = level.boxes.iter().copied().filter(solid).chain(fixtures).map(cuboid);
        let meshes = level.meshes.iter().flat_map(|mesh| {
            mesh.triangles.iter().map(|corners| corners.map(|index| mesh.vertices[index as usize]))
        });
        let ramps = level.ramps.iter().copied().chain(level.escalators.iter().map(Escalator::ramp));
        let triangles = ramps.filter(solid).flat_map(wedge).chain(meshes);
        let has_area = |[a, b, c]: &[Vec3; 3]| (*b - *a).cross(*c - *a).length_squared() > 1e-14;

        let shapes =
            boxes.map(Shape::Cuboid).chain(triangles.filter(has_area).map(Shape::Triangle));
        let mut scenery = Self::of_shapes(shapes, level.bounds());
        let furniture = level.furniture.iter().map(Furniture::block);
        let shapes = furniture.clone().map(cuboid).map(Shape::Cuboid).collect();
        scenery.furniture = (shapes, BoxTree::new(furniture));
        for field in &level.heightfields {
            let first = scenery.terrains.last().map_or(scenery.pieces.len() as u32, Terrain::end);
            scenery.terrains.push(Terrain::new(first, field));
        }
        scenery
    }

    pub(crate) fn of_solids(solids: &[Solid], bounds: (Vec3, Vec3)) -> Self {
        Self::of_shapes(
            solids.iter().map(|it| Shape::Cuboid(Cuboid::new(it.pose, it.half))),
            bounds,
        )
    }

    fn of_shapes(shapes: impl Iterator<Item = Shape>, bounds: (Vec3, Vec3)) -> Self {
        let fence = fence(bounds);
        let pieces: Vec<_> = fence.into_iter().map(Shape::Cuboid).chain(shapes).collect();
        // The fence would swell every node above it, so it stays out of the tree.
        let leaves: Vec<_> = pieces[fence.len()..].iter().map(Shape::aabb).collect();
        let tree = Bvh::from_leaves(BvhBuildStrategy::Binned, &leaves);
        let fence = fence.map(|wall| wall.aabb());
        let furniture = (Vec::new(), BoxTree::new([]));
        Self { pieces, tree, fence, terrains: Vec::new(), regions: Vec::new(), furniture, bounds }
    }

    /// Every triangle that is not of a box or of a streamed region.
    pub fn triangles(&self) -> impl Iterator<Item = [Vec3; 3]> {
        let end = self.terrains.last().map_or(self.pieces.len() as u32, Terrain::end);
        (0..end).filter_map(|number| match self.piece(number.into())? {
            Shape::Triangle(corners) => Some(corners),
            Shape::Cuboid(_) => None,
        })
    }

    /// The least and the greatest corner of what is solid.
    pub fn bounds(&self) -> (Vec3, Vec3) {
        self.bounds
    }

    /// Whether a point has fallen well below the level, is beyond its fence, or is not a number.
    pub fn is_outside(&self, point: Vec3) -> bool {
        let (low, high) = self.bounds;
        let high = high + vec3(2.0, FENCE_OVERHANG_M, 2.0);
        !(point.cmpge(low - vec3(2.0, 10.0, 2.0)).all() && point.cmple(high).all())
    }

    /// The first surface within `length` along a unit vector. It passes through furniture.
    pub fn cast_ray(&self, origin: Vec3, direction: Vec3, length: f32) -> Option<Hit> {
        let parts = (length / RAY_PART_M).ceil() as u32;
        (0..parts).find_map(|part| {
            let start = part as f32 * RAY_PART_M;
            let mut end = math::min(start + RAY_PART_M, length);
            let (a, b, mut first) = (origin + direction * start, origin + direction * end, None);
            self.visit(&Aabb::new(a.min(b) - 1e-3, a.max(b) + 1e-3), |_, shape| {
                if let Some(hit) = shape.cast_ray(origin, direction, end) {
                    (end, first) = (hit.distance, Some(hit));
                }
            });
            first
        })
    }

    /// Visits each piece whose box touches `area`, in an order that is the same everywhere.
    #[inline]
    pub(crate) fn visit(&self, area: &Aabb, mut visitor: impl FnMut(u64, &Shape)) {
        let walls = (0..self.fence.len()).filter(|&wall| touches(&self.fence[wall], area));
        walls.for_each(|number| visitor(number as u64, &self.pieces[number]));
        for number in self.tree.intersect_aabb(area).map(|leaf| leaf as usize + self.fence.len()) {
            visitor(number as u64, &self.pieces[number]);
        }
        for terrain in &self.terrains {
            terrain.visit(area, &mut |number, it| visitor(number.into(), &Shape::Triangle(it)));
        }
        self.regions.iter().for_each(|region| region.visit(area, &mut visitor));
    }

    /// The piece with this number, unless its region has been unloaded.
    pub(crate) fn piece(&self, number: u64) -> Option<Shape> {
        let Ok(number) = u32::try_from(number) else {
            return self.regions.iter().find_map(|region| region.piece(number));
        };
        self.pieces.get(number as usize).copied().or_else(|| {
            let terrain = self.terrains.partition_point(|terrain| terrain.end() <= number);
            Some(Shape::Triangle(self.terrains.get(terrain)?.triangle(number)))
        })
    }
}

fn wedge(ramp: Block) -> [[Vec3; 3]; 8] {
    let (pose, half) = (ramp.pose(), ramp.size / 2.0);
    let side = |x: f32| [(-1.0, -1.0), (-1.0, 1.0), (1.0, 1.0)].map(|(y, z)| vec3(x, y, z) * half);
    let [left, right] = [-1.0, 1.0].map(|x| side(x).map(|corner| pose.to_world(corner)));
    std::array::from_fn(|face| {
        let (this, next) = (face % 3, (face + 1) % 3);
        match face {
            0..3 => [left[this], right[this], right[next]],
            3..6 => [left[this], right[next], left[next]],
            6 => left,
            _ => right,
        }
    })
}

fn fence((low, high): (Vec3, Vec3)) -> [Cuboid; 4] {
    let (middle, half) = ((low + high) / 2.0, (high - low) / 2.0);
    [Vec3::X, Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z].map(|outward| {
        let whole = half + vec3(FENCE_THICKNESS_M, FENCE_OVERHANG_M, FENCE_THICKNESS_M);
        let across = outward.abs();
        let pos = middle + outward * (half + FENCE_THICKNESS_M / 2.0);
        let size = whole * (1.0 - across) + across * FENCE_THICKNESS_M / 2.0;
        Cuboid::new(Pose { pos, ..Pose::default() }, size)
    })
}

//! Ground that is too large to hold, and is worked out from a function as it is needed.

mod baker;
mod region;
mod streaming;

use std::collections::BTreeMap;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::{Arc, Mutex, PoisonError, Weak};

use tickhost_core::math::{Pose, Vec2, Vec3, vec2};

pub(crate) use self::region::Region;
pub use self::streaming::Streaming;

/// A region's column along X and row along Z. The origin lies in the middle of `[0, 0]`.
pub(crate) type Key = [i32; 2];

/// A landscape as a function of place. It must give the same bits on every call and platform.
pub trait Land: Send + Sync + 'static {
    /// The height of the ground.
    fn height(&self, at: Vec2) -> f32;

    /// Adds the boxes whose middle is at or past `low` and short of `high`, along X and Z. None may
    /// reach further than [`Solid::REACH_M`] from its middle along either.
    fn solids(&self, low: Vec2, high: Vec2, out: &mut Vec<Solid>);
}

/// A box that stands on the land.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Solid {
    /// Its middle and its orientation.
    pub pose: Pose,
    /// Half of its size.
    pub half: Vec3,
}

impl Solid {
    /// The furthest that one of [`Land::solids`] may reach to the side.
    pub const REACH_M: f32 = 4.0;
}

/// How a landscape is cut into regions.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Layout {
    /// Half of a region's side, from 16 m up.
    pub half_extent_m: f32,
    /// The heights along a region's side, from 2 to 4,097. Neighbours share their last and first.
    pub resolution: u32,
    /// How far from the origin, along X and along Z, an invisible fence ends the world.
    pub edge_m: f32,
    /// The lowest and the highest that the ground can be.
    pub heights_m: [f32; 2],
}

impl Layout {
    /// The distance between two heights.
    pub fn cell_m(&self) -> f32 {
        self.half_extent_m * 2.0 / self.cells() as f32
    }

    fn cells(&self) -> i32 {
        self.resolution as i32 - 1
    }

    /// The cell that a coordinate is in, counted from the origin.
    fn cell_at(&self, coordinate: f32) -> i32 {
        let limit_m = self.edge_m + 256.0;
        (coordinate.clamp(-limit_m, limit_m) / self.cell_m()).floor() as i32
    }

    fn region_of(&self, cell: i32) -> i32 {
        (cell + self.cells() / 2).div_euclid(self.cells())
    }

    /// The regions that an area reaches into.
    fn keys(&self, low: Vec2, high: Vec2) -> impl Iterator<Item = Key> + use<> {
        let [[left, near], [right, far]] =
            [low, high].map(|it| it.to_array().map(|at| self.region_of(self.cell_at(at))));
        (near..=far).flat_map(move |row| (left..=right).map(move |column| [column, row]))
    }
}

/// What all of a landscape's regions are baked from.
struct Source {
    land: Box<dyn Land>,
    layout: Layout,
    late_patches: AtomicU64,
}

/// A [`Land`] in regions of heightfield. Rooms share one, and a region lives while any of them has it
/// loaded through a [`Streaming`].
///
/// A region is made of patches of 32 by 32 cells. A thread bakes them as soon as the region is
/// loaded, and whoever needs one sooner computes it. So no result depends on that thread, and WASM
/// does without it.
pub struct Landscape {
    source: Arc<Source>,
    structures: Vec<Solid>,
    regions: Mutex<BTreeMap<Key, Weak<Region>>>,
    bakes_ahead: AtomicBool,
}

impl Landscape {
    /// `structures` are boxes of any size, which are always there.
    ///
    /// # Panics
    /// If the layout is outside its limits.
    pub fn new(land: impl Land, layout: Layout, structures: Vec<Solid>) -> Self {
        assert!(layout.half_extent_m >= 16.0, "a region's half-extent is 16 m at least");
        assert!((2..=4097).contains(&layout.resolution), "a resolution is from 2 to 4,097");
        let source = Source { land: Box::new(land), layout, late_patches: AtomicU64::new(0) };
        let (regions, bakes_ahead) = (Mutex::default(), AtomicBool::new(true));
        Self { source: Arc::new(source), structures, regions, bakes_ahead }
    }

    /// How it is cut up.
    pub fn layout(&self) -> Layout {
        self.source.layout
    }

    /// The area between two corners, to read whether or not any room has it loaded.
    pub fn survey(&self, low: Vec2, high: Vec2) -> Survey {
        let keys = self.layout().keys(low - Solid::REACH_M, high + Solid::REACH_M);
        let regions = keys.map(|key| self.region(key, false)).collect();
        Survey { layout: self.layout(), regions, low, high }
    }

    /// Turns the thread's help off or on, for a test to show that nothing depends on it.
    #[doc(hidden)]
    pub fn bake_ahead(&self, on: bool) {
        self.bakes_ahead.store(on, Relaxed);
    }

    /// How it is doing. A step must not look at this, since it depends on the thread.
    pub fn stats(&self) -> LandscapeStats {
        let regions = self.regions.lock().unwrap_or_else(PoisonError::into_inner);
        let regions: Vec<_> = regions.values().filter_map(Weak::upgrade).collect();
        LandscapeStats {
            regions: regions.len(),
            unbaked_patches: regions.iter().map(|region| region.unbaked()).sum(),
            late_patches: self.source.late_patches.load(Relaxed),
        }
    }

    fn region(&self, key: Key, is_loaded: bool) -> Arc<Region> {
        let mut regions = self.regions.lock().unwrap_or_else(PoisonError::into_inner);
        let region = regions.get(&key).and_then(Weak::upgrade).unwrap_or_else(|| {
            let region = Arc::new(Region::new(self.source.clone(), key));
            regions.retain(|_, region| region.strong_count() > 0);
            regions.insert(key, Arc::downgrade(&region));
            region
        });
        if is_loaded && self.bakes_ahead.load(Relaxed) {
            baker::order(&region);
        }
        region
    }
}

/// What a [`Landscape`] holds, and has done.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct LandscapeStats {
    /// The regions in memory.
    pub regions: usize,
    /// Their patches that nobody has computed yet.
    pub unbaked_patches: usize,
    /// The patches that were needed before the thread had baked them.
    pub late_patches: u64,
}

/// An area of a [`Landscape`], as bodies collide with it.
pub struct Survey {
    layout: Layout,
    regions: Vec<Arc<Region>>,
    low: Vec2,
    high: Vec2,
}

impl Survey {
    /// The heights at every `step_m` from the area's low corner to its high one, in rows along X.
    pub fn heights(&self, step_m: f32) -> Vec<f32> {
        let places = |low: f32, high: f32| -> Vec<(i32, i32, f32)> {
            let steps = 0..=((high - low) / step_m).round() as u32;
            let place = |at: f32| {
                let cell = self.layout.cell_at(at);
                let share = (at / self.layout.cell_m() - cell as f32).clamp(0.0, 1.0);
                (self.layout.region_of(cell), cell, share)
            };
            steps.map(|step| place(low + step as f32 * step_m)).collect()
        };
        let (columns, rows) = (places(self.low.x, self.high.x), places(self.low.y, self.high.y));
        let mut heights = Vec::with_capacity(columns.len() * rows.len());
        for &(row, z, along) in &rows {
            for run in columns.chunk_by(|a, b| a.0 == b.0) {
                let region = self.regions.iter().find(|it| it.key == [run[0].0, row]);
                let region = region.expect("a survey holds every region of its area");
                let height = |&(_, x, across): &_| region.height([x, z], vec2(across, along));
                heights.extend(run.iter().map(height));
            }
        }
        heights
    }

    /// Visits each of the land's solids that may reach into the area.
    pub fn solids(&self, mut visitor: impl FnMut(Solid)) {
        for region in &self.regions {
            region.visit_solids(self.low, self.high, |_, cuboid, _| {
                visitor(Solid { pose: cuboid.pose, half: cuboid.half });
            });
        }
    }
}

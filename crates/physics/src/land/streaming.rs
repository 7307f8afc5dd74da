//! Which regions a room has loaded.

use serde::{Deserialize, Serialize};
use tickhost_core::math::{Vec3, Vec3Swizzles, vec3};

use super::{Key, Landscape, Layout};
use crate::Scenery;

/// A region stays this long after it was last needed, so that pacing over a line reloads nothing.
const KEEP_STEPS: u16 = 300;

/// The regions of a [`Landscape`] that one room has loaded. It is saved with the game, and follows
/// from the calls made on it alone. Every call must be given the same landscape.
///
/// ```
/// use tickhost_core::math::{Vec2, Vec3, vec3};
/// use tickhost_physics::{Land, Landscape, Layout, Solid, Streaming};
///
/// struct Slope;
///
/// impl Land for Slope {
///     fn height(&self, at: Vec2) -> f32 {
///         at.x / 100.0
///     }
///     fn solids(&self, _low: Vec2, _high: Vec2, _out: &mut Vec<Solid>) {}
/// }
///
/// let layout = Layout { half_extent_m: 16.0, resolution: 33, edge_m: 1000.0, heights_m: [-10.0, 10.0] };
/// let (landscape, mut ground) = (Landscape::new(Slope, layout, Vec::new()), Streaming::default());
///
/// // On each step:
/// let above = vec3(200.3, 5.0, 0.6);
/// ground.advance();
/// ground.keep(&landscape, above, 8.0);
/// let hit = ground.scenery(&landscape).cast_ray(above, Vec3::NEG_Y, 6.0).unwrap();
/// assert!((hit.distance - 3.0).abs() < 0.01);
/// ```
#[derive(Default, Serialize, Deserialize)]
pub struct Streaming {
    /// In order of key, with the steps that each has left.
    loaded: Vec<(Key, u16)>,
    #[serde(skip)]
    scenery: Option<Scenery>,
    #[serde(skip)]
    changed: bool,
}

impl Streaming {
    /// Loads the regions within `reach_m` of a point, from now on. Call it on each step for all that
    /// stands on the ground, since a region that is not loaded holds nothing up.
    pub fn keep(&mut self, landscape: &Landscape, point: Vec3, reach_m: f32) {
        for key in landscape.layout().keys(point.xz() - reach_m, point.xz() + reach_m) {
            match self.loaded.binary_search_by_key(&key, |(key, _)| *key) {
                Ok(index) => self.loaded[index].1 = KEEP_STEPS,
                Err(index) => {
                    self.loaded.insert(index, (key, KEEP_STEPS));
                    self.changed = true;
                }
            }
        }
    }

    /// Counts a step. Call it once on each: it unloads the regions that no [`keep`](Self::keep) has
    /// reached for 300 of them, whatever their length.
    pub fn advance(&mut self) {
        self.loaded.retain_mut(|(_, steps)| {
            *steps = steps.saturating_sub(1);
            self.changed |= *steps == 0;
            *steps > 0
        });
    }

    /// How many regions are loaded.
    pub fn regions(&self) -> usize {
        self.loaded.len()
    }

    /// The landscape's structures and fence, and the regions that are loaded.
    pub fn scenery(&mut self, landscape: &Landscape) -> &Scenery {
        let changed = std::mem::take(&mut self.changed) || self.scenery.is_none();
        let scenery = self.scenery.get_or_insert_with(|| {
            let Layout { edge_m, heights_m: [low, high], .. } = landscape.layout();
            let bounds = (vec3(-edge_m, low, -edge_m), vec3(edge_m, high, edge_m));
            Scenery::of_solids(&landscape.structures, bounds)
        });
        if changed {
            let region = |&(key, _): &(Key, u16)| {
                let held = scenery.regions.iter().find(|region| region.key == key).cloned();
                held.unwrap_or_else(|| landscape.region(key, true))
            };
            scenery.regions = self.loaded.iter().map(region).collect();
        }
        scenery
    }
}

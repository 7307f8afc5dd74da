//! Finding a place to put somebody down.

use tickhost_core::math::{Vec2, Vec3, Vec3Swizzles};
use tickhost_physics::{MoverDef, Scenery, World};

use crate::land::{EDGE_M, WATER_Y};

/// How far above the water, and how far from anybody else, a place must be.
const DRY_M: f32 = 0.3;
const APART_M: f32 = 1.3;

/// Places from `centre` outwards, about 1.8 times `spacing_m` apart.
pub(crate) fn spiral(centre: Vec2, spacing_m: f32) -> impl Iterator<Item = Vec2> {
    tickhost_physics::spiral().map(move |(way, distance)| centre + way.xz() * spacing_m * distance)
}

pub(crate) struct Search<'a> {
    pub(crate) def: &'a MoverDef,
    pub(crate) world: &'a mut World,
    pub(crate) scenery: &'a Scenery,
    /// Where others stand.
    pub(crate) taken: &'a [Vec3],
}

impl Search<'_> {
    /// The footing within `rise_m` above or below `near`, if it is dry, level enough and free.
    pub(crate) fn stand(&mut self, near: Vec3, rise_m: f32) -> Option<Vec3> {
        let hit = self.scenery.cast_ray(near + Vec3::Y * rise_m, Vec3::NEG_Y, rise_m * 2.0)?;
        let feet = near + Vec3::Y * (rise_m - hit.distance);
        let suits = feet.y > WATER_Y + DRY_M
            && hit.normal.y > self.def.slope_limit_cos
            && feet.xz().abs().max_element() < EDGE_M - 1.0
            && self.taken.iter().all(|other| other.distance(feet) > APART_M)
            && self.def.fits(feet, self.world, self.scenery);
        suits.then_some(feet)
    }
}

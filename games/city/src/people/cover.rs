//! Taking cover. One who does has their back to a wall, so their yaw says where it is.

use tickhost_core::math::{self, Vec3};
use tickhost_physics::{Hit, World};

use super::Person;
use crate::schema::{Depth, Stance};
use crate::{CityInput, CityMap};

const REACH_M: f32 = 1.3;
/// A wall must be as high as the first. One crouches unless it is as high as the second.
const HEIGHTS_M: [f32; 2] = [0.7, 1.6];
const GAP_M: f32 = 0.38;
const SIDLE_M_S: f32 = 1.6;
/// One stops this far from the wall's end.
const EDGE_M: f32 = 0.35;

impl Person {
    pub(super) fn take_cover(&mut self, map: &CityMap) {
        let ways = (0..8).map(|way| math::heading(self.yaw + way as f32 * math::TAU / 8.0));
        let walls = ways.filter_map(|way| wall(map, self.mover.pos + Vec3::Y * HEIGHTS_M[0], way));
        let nearest = walls.min_by(|a, b| a.distance.total_cmp(&b.distance));
        if let Some(wall) = nearest.filter(|_| self.mover.grounded && self.depth != Depth::Swimming)
        {
            self.take_stance(Stance::Cover, 0);
            self.yaw = math::yaw_of(wall.normal);
        }
    }

    pub(super) fn wants_out_of_cover(&self, held: CityInput) -> bool {
        held.way().dot(math::heading(self.yaw)) > 0.8
    }

    /// The velocity that keeps them against their wall. Without one they leave cover.
    pub(super) fn hug_wall(&mut self, world: &World, map: &CityMap) -> Vec3 {
        let (back, feet) = (-math::heading(self.yaw), self.mover.pos);
        let behind =
            |offset: Vec3, height_m: f32| wall(map, feet + offset + Vec3::Y * height_m, back);
        let Some(hit) = behind(Vec3::ZERO, HEIGHTS_M[0]) else {
            self.alight(world);
            return Vec3::ZERO;
        };
        self.crouched = behind(Vec3::ZERO, HEIGHTS_M[1]).is_none();
        let along = self.wish_m_s.reject_from_normalized(back).clamp_length_max(SIDLE_M_S);
        let goes_on = behind(along.normalize_or_zero() * EDGE_M, HEIGHTS_M[0]).is_some();
        back * math::max(hit.distance - GAP_M, 0.0) * 6.0 + if goes_on { along } else { Vec3::ZERO }
    }
}

fn wall(map: &CityMap, from: Vec3, way: Vec3) -> Option<Hit> {
    map.scenery.cast_ray(from, way, REACH_M).filter(|hit| hit.normal.y.abs() < 0.3)
}

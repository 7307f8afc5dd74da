//! Moves a character through the scenery in short strides.
//!
//! No stride and no push is as long as the gap between the capsule's axis and the nearest surface, so
//! the axis never crosses one, however thin it is.

use tickhost_core::math::{self, Vec3, vec3};

use super::{Mover, MoverDef};
use crate::shapes::{Gap, Hit, first_hit};
use crate::world::Nearby;

/// A stride's length, as a share of the radius.
const STRIDE: f32 = 0.4;
const MAX_STRIDES: u32 = 32;
const MAX_PUSHES: usize = 6;
/// An overlap that is left alone, and the most that may remain once the pushes have run out.
const SLOP_M: f32 = 1e-4;
const TOLERATED_M: f32 = 0.01;
/// How fast the feet follow a step, on top of what a slope needs.
const STEP_SPEED_M_S: f32 = 3.0;

pub(super) struct Sweep<'a> {
    pub(super) def: &'a MoverDef,
    pub(super) nearby: &'a Nearby,
    pub(super) mover: &'a mut Mover,
}

/// What is under a point.
#[derive(Clone, Copy)]
struct Ground {
    y: f32,
    normal: Vec3,
}

impl Sweep<'_> {
    /// Moves for `seconds` at the mover's velocity, and by `shift` besides.
    pub(super) fn run(&mut self, seconds: f32, shift: Vec3) {
        let stride_m = self.def.radius_m * STRIDE;
        let distance_m = self.mover.vel.length() * seconds + shift.length();
        let strides = ((distance_m / stride_m) as u32 + 1).min(MAX_STRIDES);
        let (seconds, shift) = (seconds / strides as f32, shift / strides as f32);
        for _ in 0..strides {
            let rise = if self.mover.grounded { 0.0 } else { self.mover.vel.y };
            let stride = (self.mover.vel.with_y(rise) * seconds + shift).clamp_length_max(stride_m);
            if !self.try_stride(stride, seconds) {
                // It is wedged. It may still be able to fall, or else it is held up.
                self.mover.vel = vec3(0.0, rise, 0.0);
                if !self.try_stride(vec3(0.0, stride.y, 0.0), seconds) {
                    self.mover.grounded |= rise < 0.0;
                    self.mover.vel = Vec3::ZERO;
                }
            }
        }
    }

    /// Returns false, and leaves the mover as it was, if the stride would end inside something.
    fn try_stride(&mut self, stride: Vec3, seconds: f32) -> bool {
        let before = *self.mover;
        self.mover.pos += stride;
        let mut overlap_m = self.push_out();
        let beside = self.mover.pos;
        self.find_footing(stride.with_y(0.0).length() * 1.05 + STEP_SPEED_M_S * seconds);
        if self.mover.pos != beside {
            overlap_m = self.push_out();
        }
        // One that starts inside something may move, as long as it gets no deeper.
        let fits = overlap_m <= TOLERATED_M || overlap_m < self.overlap_m(before.pos);
        if !fits {
            *self.mover = before;
        }
        fits
    }

    /// Pushes the capsule out of the scenery, deepest overlap first, and returns what is left.
    fn push_out(&mut self) -> f32 {
        for _ in 0..MAX_PUSHES {
            let Some(gap) = self.nearest(self.mover.pos) else { return 0.0 };
            let push = self.escape(gap.normal, self.def.radius_m - gap.distance);
            let inside = gap.distance <= 0.0;
            self.mover.pos += if inside { push } else { push.clamp_length_max(gap.distance * 0.9) };
            self.slide(gap.normal);
        }
        self.overlap_m(self.mover.pos)
    }

    /// The move that takes a point `depth_m` out of a plane. Feet that are on the ground stay on it.
    fn escape(&self, normal: Vec3, depth_m: f32) -> Vec3 {
        let level = normal.with_y(0.0);
        match level.length_squared() {
            squared if self.mover.grounded && squared > 0.06 => level * depth_m / squared,
            _ => normal * depth_m,
        }
    }

    /// Takes away the velocity into a plane, without turning speed into height.
    fn slide(&mut self, normal: Vec3) {
        let (vel, level) = (&mut self.mover.vel, normal.with_y(0.0).normalize_or_zero());
        let slid = *vel - normal * math::min(0.0, vel.dot(normal));
        if self.mover.grounded || slid.y > math::max(vel.y, 0.0) {
            *vel -= level * math::min(0.0, vel.dot(level));
        }
        if !self.mover.grounded {
            *vel -= normal * math::min(0.0, vel.dot(normal));
        }
    }

    /// Lands, stays on the ground by moving up or down by `limit_m` at most, or leaves it.
    fn find_footing(&mut self, limit_m: f32) {
        let below_m = if self.mover.grounded { self.def.step_m } else { 0.0 };
        let (mut ground, mut steep) = (None, None::<Vec3>);
        for _ in 0..3 {
            ground = self.probe(Vec3::ZERO, below_m);
            let Some(face) = ground.filter(|it| !self.is_walkable(it)) else { break };
            // A steep face with level ground just behind it is a kerb. Any other is a wall.
            let uphill = -face.normal.with_y(0.0).normalize_or_zero() * self.def.radius_m;
            let kerb = self.probe(uphill, below_m).filter(|top| self.is_walkable(top));
            ground = kerb.map(|top| Ground { y: face.y, ..top });
            let depth_m = (face.y - self.mover.pos.y) * face.normal.y;
            if ground.is_some() || depth_m <= 0.0 {
                break;
            }
            if steep.replace(face.normal).is_some_and(|it| it.with_y(0.0).dot(face.normal) < 0.0) {
                // The bottom of a gully, between two faces that are each too steep.
                ground = Some(Ground { normal: Vec3::Y, ..face });
                break;
            }
            let push = self.escape(face.normal, depth_m + SLOP_M);
            self.mover.pos += push.clamp_length_max(self.def.radius_m * STRIDE);
            self.slide(face.normal);
        }
        // Over an edge, the side of a foot is enough.
        let ground = ground.or_else(|| {
            let sides = [Vec3::X, Vec3::Z, Vec3::NEG_X, Vec3::NEG_Z].into_iter();
            let under =
                sides.filter_map(|side| self.probe(side * self.def.radius_m * 0.6, below_m));
            under.filter(|it| self.is_walkable(it)).max_by(|a, b| a.y.total_cmp(&b.y))
        });

        let mover = &mut *self.mover;
        let Some(Ground { y, normal }) = ground else {
            mover.grounded = false;
            return;
        };
        let along_ground = -mover.vel.with_y(0.0).dot(normal) / normal.y;
        if mover.grounded || mover.vel.y <= math::max(along_ground, 0.0) {
            let limit_m = if mover.grounded { limit_m } else { math::max(limit_m, 0.1) };
            mover.pos.y = math::approach(mover.pos.y, y, limit_m);
            (mover.grounded, mover.vel.y) = (true, along_ground);
        }
    }

    /// The surface between a step above the feet and `below_m` under them, `offset` to the side.
    fn probe(&self, offset: Vec3, below_m: f32) -> Option<Ground> {
        let (above_m, feet) = (self.def.step_m + self.def.radius_m, self.mover.pos);
        let ray = (feet + offset + Vec3::Y * above_m, Vec3::NEG_Y);
        let shapes = self.nearby.scenery.iter().chain(&self.nearby.parts);
        let (_, Hit { distance, normal }) = first_hit(shapes, ray, above_m + below_m)?;
        // Rounding must not move feet that are already there.
        let rise_m = above_m - distance;
        let y = if rise_m.abs() < SLOP_M { feet.y } else { feet.y + rise_m };
        (rise_m <= self.def.step_m + TOLERATED_M).then_some(Ground { y, normal })
    }

    fn is_walkable(&self, ground: &Ground) -> bool {
        ground.normal.y >= self.def.slope_limit_cos
    }

    fn nearest(&self, feet: Vec3) -> Option<Gap> {
        let (low, high) = self.def.axis(feet);
        let within_m = self.def.radius_m - SLOP_M;
        let gaps = self.nearby.scenery.iter().filter_map(|shape| shape.gap(low, high, within_m));
        gaps.min_by(|a, b| a.distance.total_cmp(&b.distance))
    }

    fn overlap_m(&self, feet: Vec3) -> f32 {
        self.nearest(feet).map_or(0.0, |gap| self.def.radius_m - gap.distance)
    }
}

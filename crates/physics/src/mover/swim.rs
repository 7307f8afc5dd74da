//! A character in water. Whether it swims follows from its depth, so it has no more state for that.

use tickhost_core::math::{self, Vec3};

use super::{Mover, MoverDef};

/// The share of its floating depth at which water takes hold of one who falls in.
const HOLD: f32 = 0.7;
/// It wades a little deeper than it floats, so that it does not flicker between the two on a bank.
const WADE: f32 = 1.2;
/// It rises and sinks at this many times its distance from its floating depth, a second.
const BOB_PER_S: f32 = 4.0;
const MAX_BOB_M_S: f32 = 2.0;
/// How hard water brakes a fall.
const BRAKE_M_S2: f32 = 45.0;

impl Mover {
    /// Whether it swims, in water whose surface is at `surface_y`.
    pub fn swims(&self, def: &MoverDef, surface_y: f32) -> bool {
        surface_y - self.pos.y > def.float_depth_m * if self.grounded { WADE } else { HOLD }
    }

    pub(super) fn paddle(&mut self, def: &MoverDef, wish_m_s: Vec3, surface_y: f32, dt: f32) {
        let wish = wish_m_s.with_y(0.0).clamp_length_max(def.swim_m_s);
        let level = self.vel.with_y(0.0).move_towards(wish, def.swim_acceleration_m_s2 * dt);
        let sunk_m = surface_y - def.float_depth_m - self.pos.y;
        let bob_m_s = (sunk_m * BOB_PER_S).clamp(-MAX_BOB_M_S, MAX_BOB_M_S);
        let rise_m_s = if std::mem::take(&mut self.grounded) { 0.0 } else { self.vel.y };
        self.vel = level.with_y(math::approach(rise_m_s, bob_m_s, BRAKE_M_S2 * dt));
    }
}

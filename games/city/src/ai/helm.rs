//! From where a driver wants to go, and how fast, to their controls.

use serde::{Deserialize, Serialize};
use tickhost_core::math::{self, Vec3};
use tickhost_core::{EntityId, Input};
use tickhost_physics::BodyState;

use super::Moment;
use super::legs::Trail;
use crate::{City, CityInput};

/// One who drives anywhere by the roads' middles, and keeps no rule of the traffic.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Pilot {
    pub(super) trail: Trail,
    pub(super) stuck_s: f32,
    reversing_s: f32,
}

impl Pilot {
    /// Where to steer, and how fast to go.
    pub(super) fn plan(
        &mut self,
        state: &BodyState,
        goal: Vec3,
        top_m_s: f32,
        now: &Moment<'_>,
    ) -> (Vec3, f32) {
        let (pos, speed_m_s, roads) =
            (state.pose.pos - Vec3::Y * 0.5, speed_m_s(state), &now.map.streets.middles);
        let target = self.trail.next(roads, (pos, goal), 6.0 + speed_m_s * 0.3, now);
        let turn_rad = math::wrap_angle(math::yaw_of(target - pos) - state.pose.yaw()).abs();
        self.stuck_s = if speed_m_s < 1.5 { self.stuck_s + now.seconds } else { 0.0 };
        self.reversing_s = if self.stuck_s > 1.5 && self.reversing_s < -1.5 {
            1.3
        } else {
            self.reversing_s - now.seconds
        };
        (target, math::min(top_m_s / (1.0 + turn_rad * 2.5), self.trail.corner_m_s(roads, pos)))
    }

    /// One who wants to get on, and has not been able to, backs up for a moment.
    pub(super) fn or_reverse(&self, wanted_m_s: f32) -> f32 {
        if self.reversing_s > 0.0 && wanted_m_s > 0.0 { -4.0 } else { wanted_m_s }
    }
}

pub(super) fn speed_m_s(state: &BodyState) -> f32 {
    state.vel.dot(state.pose.rot * Vec3::Z)
}

/// Steers along the circle through `target`. Below zero it backs up, and swings its nose towards the target.
pub(super) fn drive(
    city: &mut City,
    (car, state): (EntityId, &BodyState),
    target: Vec3,
    wanted_m_s: f32,
) {
    let Some(vehicle) = city.vehicles.get_mut(&car) else { return };
    let (def, speed_m_s) = (vehicle.def(), speed_m_s(state));
    let to = state.pose.to_local(target).with_y(0.0) + Vec3::Z * def.half_wheelbase_m;
    let curve =
        if to.z > 0.0 { 2.0 * to.x / math::max(to.length_squared(), 1.0) } else { to.x.signum() };
    let steer =
        math::atan2(curve * 2.0 * def.half_wheelbase_m, 1.0) / def.steering_limit_rad(speed_m_s);
    let throttle = match wanted_m_s {
        ..0.0 => {
            if speed_m_s > wanted_m_s {
                -0.7
            } else {
                0.0
            }
        }
        // The brake of a car that has all but stopped is its reverse.
        _ if speed_m_s < 1.3 && wanted_m_s < math::max(speed_m_s, 0.3) => 0.0,
        // In eighths, which a snapshot codes in few bits.
        _ => (((wanted_m_s - speed_m_s) * 0.5).clamp(-1.0, 0.75) * 8.0).round() / 8.0,
    };
    let steer = if wanted_m_s < 0.0 { -steer * 2.0 } else { steer };
    vehicle.obey(CityInput { throttle, steer, siren: true, ..CityInput::default() }.sanitized());
}

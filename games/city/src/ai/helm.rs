//! From where a driver wants to go, and how fast, to their controls.

use tickhost_core::math::{self, Vec3};
use tickhost_core::{EntityId, Input};
use tickhost_physics::BodyState;

use crate::{City, CityInput};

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

//! How movers follow their routes. The peer's `law.ts` does the same, from the same numbers.

use serde::{Deserialize, Serialize};
use tickhost_core::math::{self, Vec3};
use tickhost_physics::Controls;

use crate::scene::Route;

#[derive(Serialize, Deserialize)]
pub(crate) struct Law {
    /// A mover this near to its point heads for the next.
    car_reach_m: f32,
    walker_reach_m: f32,
    corner_speed_m_s: f32,
    /// The speed that a car may add for each metre before a corner.
    approach_per_s: f32,
    throttle_s_m: f32,
    steer_per_rad: f32,
    walker_turn_rad_s: f32,
}

pub(crate) const LAW: Law = Law {
    car_reach_m: 7.0,
    walker_reach_m: 0.9,
    corner_speed_m_s: 6.0,
    approach_per_s: 0.6,
    throttle_s_m: 0.5,
    steer_per_rad: 1.5,
    walker_turn_rad_s: 6.0,
};

/// The point of its route that a mover heads for.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Progress(u32);

impl Progress {
    /// The distance and the turn to the point.
    fn aim(&mut self, route: &Route, (pos, yaw): (Vec3, f32), reach_m: f32) -> (f32, f32) {
        let way = (route.points[self.0 as usize] - pos).with_y(0.0);
        let distance_m = way.length();
        if distance_m < reach_m {
            self.0 = (self.0 + 1) % route.points.len() as u32;
        }
        (distance_m, math::wrap_angle(math::yaw_of(way) - yaw))
    }
}

impl Law {
    pub(crate) fn drive(
        &self,
        (route, progress): (&Route, &mut Progress),
        place: (Vec3, f32),
        speed_m_s: f32,
    ) -> Controls {
        let (distance_m, turn) = progress.aim(route, place, self.car_reach_m);
        let steer = (turn * self.steer_per_rad).clamp(-1.0, 1.0);
        let spare_m_s = (distance_m - self.car_reach_m) * self.approach_per_s * (1.0 - steer.abs());
        let wanted_m_s = math::min(route.speed_m_s, self.corner_speed_m_s + spare_m_s);
        let throttle = ((wanted_m_s - speed_m_s) * self.throttle_s_m).clamp(-1.0, 1.0);
        Controls { throttle, steer, handbrake: false }
    }

    /// The yaw to walk along, at the route's speed.
    pub(crate) fn walk(
        &self,
        (route, progress): (&Route, &mut Progress),
        (pos, yaw): (Vec3, f32),
        tick_s: f32,
    ) -> f32 {
        let (_, turn) = progress.aim(route, (pos, yaw), self.walker_reach_m);
        let most = self.walker_turn_rad_s * tick_s;
        math::wrap_angle(yaw + turn.clamp(-most, most))
    }
}

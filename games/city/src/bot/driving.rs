//! A bot at the wheel: it follows the streets, or roams where there are none.

use tickhost_core::math::{self, Pose, TAU, Vec3};
use tickhost_core::{Entity, Intent, Rng};

use super::THINK_S;
use crate::schema::vehicle;
use crate::{CityInput, CityMap};

const ARRIVED_M: f32 = 9.0;
/// How far to the right of a street's middle it keeps.
const LANE_M: f32 = 2.0;
/// How far from the first spawn point it roams.
const ROAM_M: f32 = 90.0;
const GIVE_UP_S: f32 = 15.0;

pub(super) struct Driver {
    cruise_m_s: f32,
    target: Option<Vec3>,
    /// The street point that it is heading for, and the one before.
    street: Option<(u32, u32)>,
    heading_s: f32,
    stuck_s: f32,
    reversing_s: f32,
}

impl Driver {
    pub(super) fn new(rng: &mut Rng) -> Self {
        let cruise_m_s = rng.range(12.0, 24.0);
        Self {
            cruise_m_s,
            target: None,
            street: None,
            heading_s: 0.0,
            stuck_s: 0.0,
            reversing_s: 0.0,
        }
    }

    pub(super) fn think(
        &mut self,
        map: &CityMap,
        car: Entity<'_>,
        rng: &mut Rng,
    ) -> Intent<CityInput> {
        let pose = Pose { pos: car.get(vehicle::POS), rot: car.get(vehicle::ROT) };
        let speed_m_s = car.get(vehicle::VEL).dot(pose.rot * Vec3::Z);
        let way = self.target(map, pose.pos, rng) - pose.pos;
        let turn = math::wrap_angle(math::yaw_of(way) - pose.yaw());

        let sight_m = 5.0 + speed_m_s.abs() * 0.7;
        let [left, ahead, right] = [0.35, 0.0, -0.35].map(|angle| {
            let hit = map.scenery.cast_ray(pose.pos, pose.rot * math::heading(angle), sight_m);
            hit.filter(|hit| hit.normal.y < 0.7).map_or(0.0, |hit| 1.0 - hit.distance / sight_m)
        });
        let steer = (turn * 1.5).clamp(-1.0, 1.0) + (right - left) * 3.0;
        let bend_m_s = 8.0 + way.length() * 0.4;
        let wanted_m_s = math::min(self.cruise_m_s, bend_m_s) / (1.0 + turn.abs() + ahead * 3.0);

        self.stuck_s = if speed_m_s.abs() < 0.7 { self.stuck_s + THINK_S } else { 0.0 };
        self.reversing_s -= THINK_S;
        if self.stuck_s > 1.0 && self.reversing_s < -1.0 {
            self.reversing_s = rng.range(0.8, 1.8);
        }
        let mut held = CityInput::default();
        if self.reversing_s > 0.0 {
            (held.throttle, held.steer) = (-1.0, -steer.signum());
        } else {
            (held.throttle, held.steer) = ((wanted_m_s - speed_m_s) / 3.0, steer);
            held.handbrake = turn.abs() > 1.2 && speed_m_s > 12.0;
        }
        if self.stuck_s > 4.0 {
            self.stuck_s = 0.0;
            return Intent::holding(held).pressing(CityInput::RESET);
        }
        Intent::holding(held)
    }

    fn target(&mut self, map: &CityMap, pos: Vec3, rng: &mut Rng) -> Vec3 {
        self.heading_s += THINK_S;
        let lost = self.heading_s > GIVE_UP_S;
        if let Some(target) =
            self.target.filter(|it| (*it - pos).with_y(0.0).length() > ARRIVED_M && !lost)
        {
            return target;
        }
        let streets = &map.streets.middles;
        self.street = match self.street.filter(|_| !lost) {
            Some((at, before)) => {
                let onward: Vec<_> = streets.links(at).iter().filter(|&&it| it != before).collect();
                Some((rng.pick(&onward).map_or(before, |&&next| next), at))
            }
            None => streets.near(pos, 150.0).first().map(|&nearest| (nearest, nearest)),
        };
        let target = match self.street {
            Some((next, before)) => {
                let along = (streets.point(next) - streets.point(before)).normalize_or_zero();
                streets.point(next) + along.cross(Vec3::Y) * LANE_M
            }
            None => {
                let (low, high) = map.scenery.bounds();
                let away = math::heading(rng.range(0.0, TAU)) * rng.range(0.2, 1.0) * ROAM_M;
                (map.spawns[0].pos + away).max(low + 5.0).min(high - 5.0)
            }
        };
        self.heading_s = 0.0;
        *self.target.insert(target)
    }
}

//! Getting out of vehicles, by choice or not.

use tickhost_core::EntityId;
use tickhost_core::math::{self, Vec3};
use tickhost_physics::{BodyState, World};

use super::{Person, doors};
use crate::game_file::Rules;
use crate::schema::{Stance, Status};
use crate::vehicles::Vehicle;
use crate::{City, CityMap, count_down, ticks};

/// 8 and 35 km/h.
pub(super) const STEP_OUT_M_S: f32 = 8.0 / 3.6;
pub(super) const BAIL_OUT_M_S: f32 = 35.0 / 3.6;
const CLIMB_OUT_M_S: f32 = 4.0;
const LEAP_M_S: f32 = 7.0;
/// How long one stands at the door, facing out.
const PAUSE_S: f32 = 0.2;
/// What a tumble costs, for each metre a second.
const INJURY_PER_M_S: f32 = 2.0;
const TUMBLE_M_S: f32 = 2.0;

/// One that lies still on its roof is not, and one at the top of a hop is.
pub(super) fn is_in_the_air(vehicle: &Vehicle, state: &BodyState) -> bool {
    let is_upright = (state.pose.rot * Vec3::Y).y > 0.7;
    vehicle.car.airborne && (state.vel.length() > 0.5 || is_upright && !state.resting)
}

impl Person {
    pub(crate) fn step_out(&mut self, tick_s: f32) {
        self.take_stance(Stance::Leaving, ticks(PAUSE_S, tick_s));
    }

    pub(crate) fn bail(&mut self) {
        self.take_stance(Stance::Bailing, 0);
    }

    pub(super) fn pull_out(&mut self, by: EntityId) {
        self.bail();
        (self.hostile, self.blame) = (true, Some(by));
    }

    /// Sends a rider on towards what their two-wheeler has hit.
    pub(crate) fn throw_off(
        &mut self,
        world: &World,
        towards: Vec3,
        speed_m_s: f32,
        rules: &Rules,
    ) {
        self.alight(world);
        let way = (towards - self.mover.pos).with_y(0.0).normalize_or_zero();
        self.hurt(speed_m_s * INJURY_PER_M_S, None, rules, world.tick_s());
        self.knock_down(self.mover.vel + way * speed_m_s * 0.6 + Vec3::Y * 5.0, world.tick_s());
    }
}

/// Moves on those who are getting out, and puts out those who cannot act once their vehicle crawls.
pub(crate) fn advance(city: &mut City, map: &CityMap) {
    let City { people, vehicles, world, .. } = city;
    let dt = world.tick_s();
    for person in people.values_mut() {
        let Some(ride) = person.ride else { continue };
        let (Some(vehicle), Some(state)) = (vehicles.get(&ride), world.state(ride)) else {
            continue;
        };
        let (build, speed_m_s) = (vehicle.build(), state.vel.length());
        let crawls = speed_m_s <= STEP_OUT_M_S && !is_in_the_air(vehicle, &state);
        if person.status == Status::Dead && person.is_in(ride) && crawls {
            person.bail();
        }
        let is_bailing = match person.stance {
            Stance::Leaving => false,
            Stance::Bailing => true,
            _ => continue,
        };
        let forced = is_bailing.then(|| (person.place, doors::above(build, state.pose)));
        let Some((door, feet)) =
            doors::way_out((build, state.pose), person.place, world, map).or(forced)
        else {
            person.take_stance(Stance::Entering, 0);
            continue;
        };
        let outwards = build.doorstep(door).yaw() + math::PI;
        person.door = door;
        person.turn_to(outwards, dt);
        let pace_m_s = if is_bailing { LEAP_M_S } else { CLIMB_OUT_M_S };
        let is_out = person.glide(state.pose.to_local(feet), pace_m_s, dt);
        if !is_out || !is_bailing && !count_down(&mut person.beat_ticks) {
            continue;
        }
        let was_pulled = is_bailing && person.hostile;
        person.alight(world);
        let is_afloat = map.ground.pool(feet).is_some_and(|pool| pool.surface_y > feet.y + 1.0);
        // The parking brake has slowed the vehicle since the leap began.
        let tumbles = speed_m_s > if is_bailing { STEP_OUT_M_S / 2.0 } else { STEP_OUT_M_S };
        if was_pulled || tumbles && !is_afloat {
            let away = math::heading(state.pose.yaw() + outwards) + Vec3::Y;
            person.hurt(speed_m_s * INJURY_PER_M_S, None, &map.rules, dt);
            person.knock_down(state.vel + away * TUMBLE_M_S, dt);
        }
    }
}

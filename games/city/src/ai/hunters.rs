//! Chasers and officers, on foot and in cars.

use serde::{Deserialize, Serialize};
use tickhost_core::EntityId;
use tickhost_core::math::{self, Vec3};

use super::helm::Pilot;
use super::{Moment, helm, is_awake, police, population};
use crate::combat::shooting;
use crate::schema::{Mood, Role, Status, Weapon};
use crate::{City, Out};

/// One who is left this far behind drops out.
const GONE_M: f32 = 220.0;
const SHOOTS_WITHIN_M: f32 = 28.0;

/// How hard a chaser is to get away from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Profile {
    /// Slower than a jog.
    Easy,
    /// Slower than a sprint.
    #[default]
    Normal,
    /// Nearly as fast as one, and armed.
    Hard,
}

impl Profile {
    /// On foot, and at the wheel.
    fn speeds_m_s(self) -> [f32; 2] {
        match self {
            Self::Easy => [4.8, 16.0],
            Self::Normal => [7.0, 26.0],
            Self::Hard => [8.6, 40.0],
        }
    }
}

#[derive(Serialize, Deserialize)]
pub(super) struct Hunter {
    pub(super) quarry: Option<EntityId>,
    profile: Profile,
    pilot: Pilot,
    /// Where an officer looks, once they have been where the quarry was last seen.
    guess: Option<Vec3>,
    reload_s: f32,
}

impl Hunter {
    pub(super) fn new(quarry: EntityId, profile: Profile) -> Self {
        Self { quarry: Some(quarry), profile, pilot: Pilot::default(), guess: None, reload_s: 2.0 }
    }

    pub(super) fn think(
        &mut self,
        id: EntityId,
        city: &mut City,
        now: &Moment<'_>,
        out: &mut Out,
    ) -> bool {
        let (me, is_officer) = (&city.people[&id], city.people[&id].role == Some(Role::Officer));
        let pos = me.world_pos(&city.world);
        if !is_officer {
            let prey = now.around.players.iter().filter(|it| {
                city.people.get(&it.0).is_some_and(|it| {
                    it.status != Status::Dead && (me.badge == 0 || it.badge == me.badge)
                })
            });
            self.quarry =
                prey.min_by(|a, b| a.1.distance(pos).total_cmp(&b.1.distance(pos))).map(|it| it.0);
        }
        self.quarry.take_if(|it| {
            !city.people.contains_key(it)
                || is_officer && city.life.records.get(it).is_none_or(|it| it.stars() == 0)
        });
        let is_spare = me.status == Status::Dead
            || is_officer
                && (self.quarry.is_none()
                    || now
                        .around
                        .is_beyond(pos, if me.ride.is_some() { GONE_M } else { GONE_M / 2.0 }));
        if is_spare && now.around.is_unseen(pos) {
            population::dismiss(city, now.map, id);
            return false;
        }
        let (car, me) = (me.driving(), city.person(id));
        (me.link, me.mood, me.wish_m_s, me.aim) = (self.quarry, Mood::Calm, Vec3::ZERO, None);
        let Some(quarry) = self.quarry.filter(|_| is_awake(city, id)) else {
            city.vehicles
                .iter_mut()
                .filter(|it| Some(*it.0) == car)
                .for_each(|(_, it)| it.obey(Default::default()));
            return true;
        };
        let (there, vel) = (
            city.people[&quarry].world_pos(&city.world),
            city.people[&quarry].world_vel(&city.world),
        );
        let (goal, is_seen) =
            if is_officer { self.lead(city, (quarry, pos), now) } else { (there, true) };
        let me = city.person(id);
        (me.mood, me.goal) = (if is_seen { Mood::Chasing } else { Mood::Searching }, goal);
        match car {
            Some(car) => {
                self.drive(city, (id, car), (goal, if is_seen { vel } else { Vec3::ZERO }), now)
            }
            None if me.ride.is_none() => self.run(city, (id, quarry), (goal, is_seen), now, out),
            None => {}
        }
        true
    }

    /// Where an officer goes, and whether the police see the quarry there.
    fn lead(
        &mut self,
        city: &mut City,
        (quarry, pos): (EntityId, Vec3),
        now: &Moment<'_>,
    ) -> (Vec3, bool) {
        let record = &city.life.records[&quarry];
        if record.is_spotted {
            self.guess = None;
            return (city.people[&quarry].world_pos(&city.world), true);
        }
        if self.guess.unwrap_or(record.last_seen).distance(pos) < 3.0 {
            let paths = &now.map.navigation().paths;
            self.guess =
                city.rng.pick(&paths.near(record.last_seen, 25.0)).map(|&it| paths.point(it));
        }
        (self.guess.unwrap_or(record.last_seen), false)
    }

    fn run(
        &mut self,
        city: &mut City,
        (id, quarry): (EntityId, EntityId),
        (goal, is_seen): (Vec3, bool),
        now: &Moment<'_>,
        out: &mut Out,
    ) {
        let (me, them) = (&city.people[&id], &city.people[&quarry]);
        let (distance_m, is_officer) =
            (me.mover.pos.distance(them.world_pos(&city.world)), me.role == Some(Role::Officer));
        let has_caught_up = distance_m < police::reach_m(them) - 0.5;
        let resists = them.aim.is_some() || them.world_vel(&city.world).length() > 2.0;
        let is_armed = if is_officer {
            city.life.records[&quarry].stars() >= 4 && resists
        } else {
            self.profile == Profile::Hard
        };
        if !has_caught_up {
            self.pilot.trail.walk(city, (id, false), goal, self.profile.speeds_m_s()[0], now);
        } else if is_officer {
            city.person(id).mood = Mood::Arresting;
        }
        let weapon = if is_armed && distance_m < SHOOTS_WITHIN_M {
            Some(Weapon::Pistol)
        } else {
            (has_caught_up && !is_officer).then_some(Weapon::Fists)
        };
        self.reload_s -= now.seconds;
        if let Some(weapon) = weapon.filter(|_| is_seen) {
            // Longer than a punch stuns for.
            let fired = shooting::attack(
                city,
                now.map,
                (id, quarry),
                (weapon, self.reload_s <= 0.0),
                now.tick,
                out,
            );
            self.reload_s = if fired { city.rng.range(1.5, 2.2) } else { self.reload_s };
        }
    }

    fn drive(
        &mut self,
        city: &mut City,
        (id, car): (EntityId, EntityId),
        (goal, vel): (Vec3, Vec3),
        now: &Moment<'_>,
    ) {
        let Some(state) = city.world.state(car) else { return };
        let pos = state.pose.pos - Vec3::Y * 0.5;
        let (distance_m, is_officer) =
            (pos.distance(goal), city.people[&id].role == Some(Role::Officer));
        let ahead = goal + vel * math::min(distance_m / 30.0, 0.8);
        let (target, mut wanted_m_s) =
            self.pilot.plan(&state, ahead, self.profile.speeds_m_s()[1], now);
        // The police pull up by one who has stopped, and go on foot. A chaser rams them.
        if is_officer {
            wanted_m_s = math::min(
                wanted_m_s,
                vel.length()
                    + math::max(distance_m - if vel.length() < 10.0 { 10.0 } else { 0.0 }, 0.0)
                        * 0.7,
            );
        }
        let has_arrived = is_officer && distance_m < 15.0 && vel.length() < 10.0;
        let is_done =
            has_arrived || self.pilot.stuck_s > 8.0 || !city.vehicles[&car].is_roadworthy();
        let wanted_m_s = if is_done { 0.0 } else { self.pilot.or_reverse(wanted_m_s) };
        helm::drive(city, (car, &state), target, wanted_m_s);
        if is_done && state.vel.length() < 1.5 {
            let dt = city.world.tick_s();
            city.person(id).step_out(dt);
            self.pilot = Pilot::default();
        }
    }
}

//! A mission's contacts, drivers, targets and VIPs, who do as they are told.

use serde::{Deserialize, Serialize};
use tickhost_core::EntityId;
use tickhost_core::math::{self, Pose, Vec3};

use super::helm::{self, Pilot};
use super::{Moment, is_awake, population};
use crate::City;
use crate::people::boarding;
use crate::schema::{Mood, Role, Stance, Status};

/// How near a driver must come to a point of their route.
const PASSES_M: f32 = 7.0;
/// The fastest that one who is sent goes on foot, so that a sprint catches them.
const RUNS_M_S: f32 = 5.5;
const FOLLOWS_M: f32 = 2.5;
/// A target leaves a vehicle that has been stuck for this long.
const GIVES_UP_S: f32 = 12.0;

#[derive(Clone, Serialize, Deserialize)]
pub(crate) enum Errand {
    /// At a post, or at the wheel.
    Wait(Pose),
    /// Through points, at a speed.
    Go(Vec<Vec3>, f32),
    Follow,
    Stop,
    Surrender,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Extra {
    errand: Errand,
    pilot: Pilot,
}

/// At a spot, or at the wheel of a vehicle.
pub(crate) fn hire(city: &mut City, role: Role, spot: Pose, car: Option<EntityId>) -> EntityId {
    let id = population::enlist(city, role, spot);
    if let Some((car, build)) = car.map(|car| (car, city.vehicles[&car].build())) {
        city.person(id).take_the_wheel(car, build);
        boarding::count_heads(city);
    }
    city.life.extras.insert(id, Extra { errand: Errand::Wait(spot), pilot: Pilot::default() });
    id
}

pub(crate) fn order(city: &mut City, id: EntityId, errand: Errand) {
    city.life.extras.entry(id).and_modify(|it| *it = Extra { errand, pilot: Pilot::default() });
}

impl Extra {
    pub(super) fn think(&mut self, id: EntityId, city: &mut City, now: &Moment<'_>) -> bool {
        let (me, dt) = (&city.people[&id], city.world.tick_s());
        let (pos, role, seated_in) =
            (me.world_pos(&city.world), me.role, me.ride.filter(|_| me.stance == Stance::Seated));
        let car = me.driving().and_then(|car| Some((car, city.world.state(car)?)));
        if let Errand::Go(route, _) = &mut self.errand {
            let reach_m = if car.is_some() { PASSES_M } else { 1.0 };
            route.drain(
                ..usize::from(
                    route.first().is_some_and(|it| (*it - pos).with_y(0.0).length() < reach_m),
                ),
            );
        }
        let mates = now.around.players.iter().filter(|it| {
            city.people
                .get(&it.0)
                .is_some_and(|it| it.badge == me.badge && it.status != Status::Dead)
        });
        let leader = mates.min_by(|a, b| a.1.distance(pos).total_cmp(&b.1.distance(pos))).copied();
        let leaders_ride = leader.and_then(|it| city.people[&it.0].ride);
        let (goal, m_s, gets_out) = match &self.errand {
            _ if !is_awake(city, id) => (None, 0.0, false),
            Errand::Wait(post) => (
                Some(post.pos).filter(|it| seated_in.is_none() && it.distance(pos) > 0.4),
                1.4,
                false,
            ),
            Errand::Go(route, m_s) => {
                let is_stuck = role == Some(Role::Target) && self.pilot.stuck_s > GIVES_UP_S;
                (
                    route.first().copied(),
                    *m_s,
                    car.is_none_or(|(car, _)| is_stuck || !city.vehicles[&car].is_roadworthy()),
                )
            }
            Errand::Follow => {
                let is_behind = |it: &Vec3| it.distance(pos) > FOLLOWS_M || leaders_ride.is_some();
                (leader.map(|it| it.1).filter(is_behind), 7.0, seated_in != leaders_ride)
            }
            Errand::Stop | Errand::Surrender => (None, 0.0, true),
        };
        if let Some((car, state)) = car {
            let (target, wanted_m_s) = goal
                .filter(|_| !gets_out)
                .map_or((pos, 0.0), |goal| self.pilot.plan(&state, goal, m_s, now));
            helm::drive(city, (car, &state), target, self.pilot.or_reverse(wanted_m_s));
        }
        let is_slow = city.people[&id].world_vel(&city.world).length() < 1.5;
        let me = city.person(id);
        me.mood = match self.errand {
            Errand::Surrender => Mood::Surrendered,
            Errand::Go(..) if role == Some(Role::Target) && goal.is_some() => Mood::Fleeing,
            _ => Mood::Calm,
        };
        match (goal, &self.errand) {
            _ if seated_in.is_some() && gets_out && is_slow => me.step_out(dt),
            _ if me.ride.is_some() => {}
            (Some(goal), Errand::Follow) => {
                if !leaders_ride.is_some_and(|ride| boarding::ride_along(city, now.map, id, ride)) {
                    self.pilot.trail.walk(
                        city,
                        (id, false),
                        goal,
                        math::min(m_s, goal.distance(pos)),
                        now,
                    );
                }
            }
            (Some(goal), _) => {
                self.pilot.trail.walk(city, (id, true), goal, math::min(m_s, RUNS_M_S), now)
            }
            (None, errand) => {
                me.wish_m_s = Vec3::ZERO;
                if let (Errand::Wait(post), Status::Awake) = (errand, me.status) {
                    me.turn_to(post.yaw(), now.seconds);
                }
            }
        }
        true
    }
}

//! One who drives in the traffic.

mod planning;

use serde::{Deserialize, Serialize};
use tickhost_core::EntityId;
use tickhost_core::math::Vec3;

use super::{Moment, crowd, helm, junctions, population};
use crate::City;
use crate::people::Person;
use crate::schema::{Stance, Status};
use crate::streets::Streets;

const ARRIVES_M: f32 = 12.0;
const GONE_M: f32 = 290.0;
/// One who cannot get on for this long leaves.
const GIVES_UP_S: f32 = 90.0;

#[derive(Serialize, Deserialize)]
pub(super) struct Driver {
    car: EntityId,
    pub(super) way: u32,
    pub(super) along_m: f32,
    /// The ways after that.
    pub(super) route: Vec<u32>,
    /// The turn that it has the right to.
    pub(super) claim: Option<u32>,
    is_over_line: bool,
    /// Its share of the speed limit.
    pace: f32,
    health: u16,
    /// How long it has waited for others at a junction, and for an obstacle, and has pressed on in vain.
    pub(super) waited_s: f32,
    blocked_s: f32,
    stuck_s: f32,
    pub(super) still_s: f32,
    reversing_s: f32,
    /// How far to the right of its lane it is passing, and for how much further.
    passing: Option<(f32, f32)>,
}

impl Driver {
    pub(super) fn new(car: EntityId, (way, along_m): (u32, f32), pace: f32) -> Self {
        let (
            route,
            claim,
            is_over_line,
            passing,
            [waited_s, blocked_s, stuck_s, still_s, reversing_s],
        ) = Default::default();
        Self {
            car,
            way,
            along_m,
            route,
            claim,
            is_over_line,
            pace,
            health: 1000,
            waited_s,
            blocked_s,
            stuck_s,
            still_s,
            reversing_s,
            passing,
        }
    }

    pub(super) fn is_coming_into(&self, lane: u32, streets: &Streets) -> bool {
        self.way != lane && self.claim.is_some_and(|turn| streets.way(turn).next[0] == lane)
    }

    pub(super) fn think(&mut self, id: EntityId, city: &mut City, now: &Moment<'_>) -> bool {
        let (person, vehicle) = (&city.people[&id], city.vehicles.get(&self.car));
        let at_wheel = person.driving() == Some(self.car) && person.status != Status::Dead;
        let Some((vehicle, state)) = vehicle.zip(city.world.state(self.car)).filter(|_| at_wheel)
        else {
            crowd::adopt(city, id, true);
            return false;
        };
        let (speed_m_s, pos, nose_m) =
            (helm::speed_m_s(&state), state.pose.pos, vehicle.build().high.z);
        let (is_ruined, health) =
            (!vehicle.is_roadworthy() || (state.pose.rot * Vec3::Y).y < 0.5, vehicle.health);
        let tally = &mut city.life.tally;
        tally.crashes += u64::from(health < std::mem::replace(&mut self.health, health));
        tally.driven_m += f64::from(speed_m_s.abs() * now.seconds);
        let before_s = std::mem::replace(&mut self.still_s, 0.0);
        self.still_s = if speed_m_s < 1.5 { before_s + now.seconds } else { 0.0 };
        tally.stalled += u64::from(before_s < 60.0 && self.still_s >= 60.0);
        self.advance(city, pos, now);

        let lane = now.map.streets.way(self.way);
        let has_arrived = lane.next.is_empty() && lane.line.length_m() - self.along_m < ARRIVES_M;
        // A car that is left in a queue would block it for good, so one who is watched stays at the wheel.
        let gives_up = self.still_s > GIVES_UP_S && now.around.is_unseen(pos);
        let is_done = is_ruined || has_arrived || gives_up;
        if now.around.is_beyond(pos, GONE_M) || is_done && now.around.is_unseen(pos) {
            city.life.tally.given_up += u64::from(gives_up);
            population::dismiss(city, now.map, id);
            return false;
        } else if is_done && state.vel.length() < 1.0 {
            let dt = city.world.tick_s();
            city.person(id).step_out(dt);
            crowd::adopt(city, id, is_ruined);
            return false;
        }
        let (target, wanted_m_s, mood) = self.plan(city, (&state, nose_m), now);
        // It does not drive off with somebody at a door.
        let is_at_door = |it: &Person| it.ride == Some(self.car) && it.stance != Stance::Seated;
        let stops = is_done
            || now.around.players.iter().filter_map(|it| city.people.get(&it.0)).any(is_at_door);
        helm::drive(city, (self.car, &state), target, if stops { 0.0 } else { wanted_m_s });
        city.person(id).mood = mood;
        true
    }

    /// Finds its place on its route, and makes that long enough.
    fn advance(&mut self, city: &mut City, pos: Vec3, now: &Moment<'_>) {
        let streets = &now.map.streets;
        let along_m = streets.way(self.way).line.follow(self.along_m, pos);
        self.passing = self
            .passing
            .map(|(aside_m, left_m)| (aside_m, left_m - (along_m - self.along_m)))
            .filter(|it| it.1 > 0.0);
        self.along_m = along_m;
        while !self.route.is_empty() && self.along_m > streets.way(self.way).line.length_m() {
            self.along_m -= streets.way(self.way).line.length_m();
            self.way = self.route.remove(0);
            // One that has been pushed in has the turn all the same, so that others keep clear.
            self.claim = streets.way(self.way).junction.map(|_| self.way).or(self.claim);
            self.is_over_line = streets.way(self.way).junction.is_some();
        }
        if self.along_m > 3.0 {
            self.claim.take_if(|turn| {
                streets.way(*turn).next[0] == self.way && self.route.first() != Some(turn)
            });
        }
        while self.route.len() < 4 {
            let next = &streets.way(*self.route.last().unwrap_or(&self.way)).next;
            // It likes the ways that go on for ever, and a loop that nobody left would fill up.
            let weight = |&way: &u32| {
                let is_next_turn = self.route.is_empty() && streets.way(way).junction.is_some();
                if is_next_turn && !junctions::has_room_beyond(city, self, way, now) {
                    0
                } else if streets.way(way).is_endless {
                    3
                } else {
                    usize::from(can_leave_by(way, 12, now))
                }
            };
            let good: Vec<u32> =
                next.iter().flat_map(|way| std::iter::repeat_n(*way, weight(way))).collect();
            let Some(&way) = city.rng.pick(if good.is_empty() { next } else { &good }) else {
                break;
            };
            self.route.push(way);
        }
    }
}

/// Whether a dead end, within so many ways, is one that no player is near.
fn can_leave_by(way: u32, depth: u8, now: &Moment<'_>) -> bool {
    let way = now.map.streets.way(way);
    match way.next.is_empty() {
        true => {
            now.around.is_unseen(way.line.at(way.line.length_m() - ARRIVES_M))
                && now.around.is_unseen(way.line.at(way.line.length_m()))
        }
        false => depth == 0 || way.next.iter().any(|&next| can_leave_by(next, depth - 1, now)),
    }
}

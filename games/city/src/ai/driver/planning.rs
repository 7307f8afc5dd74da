//! Where a driver steers and how fast: for bends, for what is in the way, and at junctions.

use tickhost_core::EntityId;
use tickhost_core::math::{self, Vec3, Vec3Swizzles};
use tickhost_level::RoadClass;
use tickhost_physics::BodyState;

use super::Driver;
use crate::City;
use crate::ai::surroundings::Thing;
use crate::ai::{Moment, helm, junctions};
use crate::schema::Mood;
use crate::streets::Streets;
use crate::streets::lights::Colour;
use crate::streets::line::right_of;

/// What it plans to brake by, what it can, and what it corners at.
const BRAKING_M_S2: f32 = 2.8;
const HARD_BRAKING_M_S2: f32 = 5.0;
const CORNERING_M_S2: f32 = 2.2;
/// It looks ahead in steps of this, and leaves this gap to whatever is there.
const STEP_M: f32 = 2.0;
const GAP_M: f32 = 2.2;
/// How far it pulls out round an obstacle.
const PASSING_M: f32 = 3.1;

impl Driver {
    /// The point of its route that is `m` ahead, `aside_m` to the right.
    fn ahead(&self, m: f32, aside_m: f32, streets: &Streets) -> Vec3 {
        let (mut line, mut along_m) = (&streets.way(self.way).line, self.along_m + m);
        for &next in &self.route {
            if along_m > line.length_m() {
                (along_m, line) = (along_m - line.length_m(), &streets.way(next).line);
            }
        }
        let point = line.at(along_m);
        if aside_m == 0.0 { point } else { point + right_of(line.direction(along_m)) * aside_m }
    }

    /// The first thing on a line beside its route, and how far ahead of its middle that is.
    fn obstacle(
        &self,
        (near, streets): (&[Thing], &Streets),
        [from_m, to_m]: [f32; 2],
        aside_m: f32,
    ) -> Option<(f32, Thing)> {
        let steps = (0..)
            .map(|step| from_m + step as f32 * STEP_M / 2.0)
            .take_while(|&m| m < to_m && !near.is_empty());
        steps.into_iter().find_map(|m| {
            let point = self.ahead(m, aside_m, streets);
            // It also stops for one who is about to step out.
            let is_there = |it: &&Thing| {
                it.gap_m(point) < 1.15 || !it.is_vehicle && it.gap_m(point - it.vel * 0.9) < 1.15
            };
            near.iter().find(is_there).map(|it| (m, *it))
        })
    }

    /// Where to steer, how fast to go, and why.
    pub(super) fn plan(
        &mut self,
        city: &mut City,
        (state, nose_m): (&BodyState, f32),
        now: &Moment<'_>,
    ) -> (Vec3, f32, Mood) {
        let (streets, speed_m_s, pos) =
            (&now.map.streets, math::max(helm::speed_m_s(state), 0.0), state.pose.pos);
        let sight_m = nose_m + 8.0 + speed_m_s * (0.6 + speed_m_s / (2.0 * BRAKING_M_S2));
        let stops_within = |m: f32, then_m_s: f32| {
            (then_m_s * then_m_s + 2.0 * BRAKING_M_S2 * math::max(m - speed_m_s * 0.4, 0.0)).sqrt()
        };
        let mut wanted_m_s = self.pace * limit_m_s(streets.way(self.way).class);
        let bend = |m: f32| {
            (self.ahead(m + STEP_M, 0.0, streets) - self.ahead(m, 0.0, streets)).normalize_or_zero()
        };
        let mut before = bend(-STEP_M);
        for m in (0..(sight_m / STEP_M) as u32).map(|step| step as f32 * STEP_M) {
            let turn_rad =
                math::max(std::mem::replace(&mut before, bend(m)).distance(before), 1e-3);
            wanted_m_s = math::min(
                wanted_m_s,
                stops_within(m, math::max((CORNERING_M_S2 * STEP_M / turn_rad).sqrt(), 3.0)),
            );
        }

        let forward = (state.pose.rot * Vec3::Z).xz();
        let near: Vec<_> =
            now.around.near(pos, sight_m + 18.0).filter(|it| it.id != self.car).copied().collect();
        let in_front: Vec<_> = near
            .iter()
            .filter(|it| {
                (it.pos - pos).xz().dot(forward) > -it.half_m.y
                    && it.pos.distance(pos) < sight_m + it.half_m.y
            })
            .copied()
            .collect();
        let aside_m = self.passing.map_or(0.0, |it| it.0);
        let obstacle =
            self.obstacle((&in_front, streets), [nose_m + aside_m.abs() * 0.3, sight_m], aside_m);
        if let Some((m, it)) = obstacle {
            // It keeps further back from what it may have to go round.
            let gap_m = if driver_of(city, it.id).is_some() { GAP_M } else { GAP_M + 2.0 };
            let away_m_s =
                if it.is_vehicle { math::max(it.vel.xz().dot(forward), 0.0) } else { 0.0 };
            wanted_m_s = math::min(
                wanted_m_s,
                if m - nose_m < 1.0 {
                    0.0
                } else {
                    stops_within(m + 1.15 - nose_m - gap_m - away_m_s * 0.6, away_m_s * 0.9)
                },
            );
        }
        let blocked_m = obstacle.filter(|it| it.1.vel.length() < 1.0).map(|it| it.0 - nose_m);
        let line_m = self.approach(city, (speed_m_s, nose_m), blocked_m, now);
        wanted_m_s = math::min(wanted_m_s, line_m.map_or(f32::MAX, |m| stops_within(m - 0.8, 0.0)));

        let is_queueing = |it: &Thing| {
            driver_of(city, it.id).is_some_and(|other| {
                other.way == self.way && other.along_m > self.along_m
                    || self.route.contains(&other.way)
            })
        };
        let in_the_way = obstacle.filter(|(m, it)| {
            speed_m_s < 0.5
                && it.vel.length() < 0.5
                && !is_queueing(it)
                && line_m.is_none_or(|line_m| m - nose_m < line_m)
        });
        self.blocked_s = in_the_way.map_or(0.0, |_| self.blocked_s + now.seconds);
        self.stuck_s =
            if wanted_m_s > 1.0 && speed_m_s < 0.3 { self.stuck_s + now.seconds } else { 0.0 };
        self.reversing_s -= now.seconds;
        if let Some((m, it)) = in_the_way.filter(|_| self.blocked_s > 2.5) {
            let past_m = m + 2.0 * it.half_m.max_element() + 3.0;
            let inwards_m = if now.map.drives_on_left { PASSING_M } else { -PASSING_M };
            let is_open = |&aside_m: &f32| {
                let [from, to] =
                    [nose_m, past_m].map(|m| self.ahead(m, aside_m * 1.3, streets) + Vec3::Y * 0.6);
                self.obstacle((&near, streets), [nose_m, past_m + 6.0], aside_m).is_none()
                    && now.map.is_clear(from, to)
                    && !near.iter().any(|it| it.is_vehicle && it.vel.xz().dot(forward) < -2.0)
            };
            let way_round = [inwards_m, inwards_m * 1.4, -inwards_m]
                .into_iter()
                .find(is_open)
                .filter(|_| m - nose_m > 1.9);
            self.passing = way_round.map(|aside_m| (aside_m, past_m));
        }
        if self.stuck_s > 2.5 || self.blocked_s > 6.0 + self.pace * 4.0 {
            (self.reversing_s, self.stuck_s, self.blocked_s) = (city.rng.range(1.0, 2.0), 0.0, 0.0);
        }

        let target =
            self.ahead(2.2 + speed_m_s * 0.4, self.passing.map_or(0.0, |it| it.0), streets);
        let tail = state.pose.to_world(Vec3::NEG_Z * (nose_m + 1.0));
        match self.passing {
            _ if self.reversing_s > 0.0 => (
                target,
                if near.iter().any(|it| it.gap_m(tail) < 0.9) { 0.0 } else { -2.0 },
                Mood::Reversing,
            ),
            Some(_) => (target, math::min(wanted_m_s, 4.0), Mood::Passing),
            None => (
                target,
                wanted_m_s,
                if line_m.is_some() && speed_m_s < 0.5 { Mood::Waiting } else { Mood::Calm },
            ),
        }
    }

    /// Claims its next turn when it may, and gives how far it is to the first line that it may not cross.
    fn approach(
        &mut self,
        city: &mut City,
        (speed_m_s, nose_m): (f32, f32),
        blocked_m: Option<f32>,
        now: &Moment<'_>,
    ) -> Option<f32> {
        let streets = &now.map.streets;
        let (way, mut waits) = (streets.way(self.way), false);
        let line_m = way.line.length_m() - self.along_m - nose_m;
        if let Some(&turn) = self.route.first().filter(|_| way.junction.is_none()) {
            let colour = junctions::colour(city, way, now);
            if !self.is_over_line && line_m < -0.3 {
                self.is_over_line = true;
                city.life.tally.red_lights_run += u64::from(colour == Colour::Red);
            }
            let may_go = (colour == Colour::Green || self.is_over_line)
                && blocked_m.is_none_or(|m| m > line_m + 1.0 || self.is_over_line);
            let can_stop =
                speed_m_s * (0.15 + speed_m_s / (2.0 * HARD_BRAKING_M_S2)) < line_m + 0.2;
            self.claim.take_if(|claim| *claim == turn && !may_go && can_stop);
            // One who must give way asks only at the line, so whoever need not has asked by then.
            let asks_m = if way.gives_way && way.light.is_none() {
                3.5
            } else {
                6.0 + speed_m_s * (0.6 + speed_m_s / (2.0 * BRAKING_M_S2))
            };
            if self.claim.is_none() && may_go && line_m < asks_m {
                if !junctions::has_room_beyond(city, self, turn, now) {
                    // Another way may have room.
                    self.route.truncate(if speed_m_s < 4.0 && way.next.len() > 1 {
                        0
                    } else {
                        usize::MAX
                    });
                } else if junctions::is_free(city, self, turn, now) {
                    self.claim = Some(turn);
                } else {
                    waits = line_m < 3.0;
                }
            }
        }
        self.waited_s = if waits { self.waited_s + now.seconds } else { 0.0 };
        if way.junction.is_none()
            && (self.claim.is_none() || self.claim != self.route.first().copied())
        {
            return Some(line_m);
        }
        let beyond = self.route.iter().take(if way.junction.is_some() { 1 } else { 2 });
        Some(line_m + beyond.map(|&it| streets.way(it).line.length_m()).sum::<f32>())
    }
}

fn driver_of(city: &City, car: EntityId) -> Option<&Driver> {
    city.life.drivers.get(&city.vehicles.get(&car)?.driver?)
}

fn limit_m_s(class: RoadClass) -> f32 {
    match class {
        RoadClass::Service => 5.0,
        RoadClass::Street => 10.0,
        RoadClass::Main => 13.5,
        RoadClass::Motorway => 20.0,
    }
}

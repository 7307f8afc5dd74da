//! Benches and ladders. One who is on either is out of the physics.

use tickhost_core::math::{self, Vec3, vec3};
use tickhost_level::{Bench, Block, Ladder, Level};

use super::{People, Person};
use crate::ground::Areas;
use crate::schema::{Depth, Stance, Status};
use crate::{City, CityInput, CityMap, FULL, count_down, ticks};

const REACH_M: f32 = 1.2;
const SETTLE_M_S: f32 = 3.0;
/// A key that is still held from the walk there does nothing for this long.
const SETTLE_S: f32 = 0.6;
/// One who sits this long falls asleep.
const DOZE_S: f32 = 30.0;
/// Sitting brings the breath back to this in a second.
const RESTED: u16 = FULL / 4 * 3;
const CLIMB_M_S: f32 = 2.2;
/// How far from its wall a climber is, and how far past it they step off.
const RUNGS_M: f32 = 0.42;
const LANDING_M: f32 = 0.6;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Perch {
    /// Twice a bench's index, plus the side.
    Bench(u16),
    /// A ladder's index, and whether this is its top.
    Ladder(u16, bool),
}

impl Perch {
    /// Each, with the box that it can be taken from.
    pub(crate) fn all(level: &Level) -> Areas<Self> {
        let seats = (0..level.benches.len() as u16 * 2)
            .map(|spot| (seat(&level.benches[usize::from(spot / 2)], spot), Self::Bench(spot)));
        let ends = (0..).zip(&level.ladders).flat_map(|(index, ladder)| {
            [(rungs(0.0), false), (landing(ladder), true)]
                .map(|(end, is_top)| (ladder.pose().to_world(end), Self::Ladder(index, is_top)))
        });
        let size = vec3(2.0 * REACH_M, 1.0, 2.0 * REACH_M);
        seats
            .chain(ends)
            .map(|(pos, perch)| (Block { pos, size, ..Block::default() }, perch))
            .collect()
    }
}

/// The nearest that a person could take, and how far it is.
pub(super) fn nearest(person: &Person, people: &People, map: &CityMap) -> Option<(Perch, f32)> {
    let mut nearest: Option<(Perch, f32)> = None;
    // A swimmer's feet are well above the foot of a ladder out of the water.
    let slack_m = if person.depth == Depth::Swimming { 4.0 } else { 0.2 };
    map.perches.visit(person.mover.pos, slack_m, |area, perch| {
        let distance_m = (area.pos - person.mover.pos).with_y(0.0).length();
        let sits_there = |it: &Person| it.stance == Stance::Bench && Perch::Bench(it.spot) == perch;
        if distance_m < nearest.map_or(REACH_M, |it| it.1)
            && !people.values().any(sits_there)
            && (person.depth != Depth::Swimming || matches!(perch, Perch::Ladder(_, false)))
            && map.is_clear(person.waist(), area.pos.with_y(person.waist().y))
        {
            nearest = Some((perch, distance_m));
        }
    });
    nearest
}

impl Person {
    pub(super) fn perch(&mut self, perch: Perch, tick_s: f32) {
        let (stance, spot, seconds) = match perch {
            Perch::Bench(spot) => (Stance::Bench, spot, DOZE_S),
            Perch::Ladder(index, _) => (Stance::Ladder, index, SETTLE_S),
        };
        self.take_stance(stance, ticks(seconds, tick_s));
        (self.spot, self.mover.grounded, self.depth) = (spot, true, Depth::Dry);
    }

    pub(super) fn wants_up(&self, held: CityInput, tick_s: f32) -> bool {
        held.way() != Vec3::ZERO && self.beat_ticks < ticks(DOZE_S - SETTLE_S, tick_s)
    }

    /// By the pedals if they are down, since those do not turn with the camera.
    pub(super) fn climb_m_s(&self, held: CityInput) -> f32 {
        let pushed = held.way().dot(math::heading(self.yaw));
        CLIMB_M_S * if held.throttle == 0.0 { pushed } else { held.throttle }
    }

    fn sit(&mut self, bench: &Bench, dt: f32) {
        self.glide(seat(bench, self.spot), SETTLE_M_S, dt);
        self.turn_to(bench.pose().yaw(), dt);
        let rested = self.stamina.saturating_add((f32::from(RESTED) * dt) as u16).min(RESTED);
        self.stamina = self.stamina.max(rested);
        if self.status == Status::Awake && count_down(&mut self.beat_ticks) {
            self.incapacitate(Status::Asleep, dt);
            self.beat_ticks = ticks(DOZE_S - SETTLE_S, dt) - 1;
        }
    }

    /// Returns whether they are still on it.
    fn climb(&mut self, ladder: &Ladder, dt: f32) -> bool {
        let (pose, rate_m_s) = (ladder.pose(), self.wish_m_s.y);
        let at = pose.to_local(self.mover.pos);
        let (is_at_top, is_over_landing) = (at.y > ladder.height - 0.01, at.z > 0.01 - RUNGS_M);
        self.turn_to(pose.yaw(), dt);
        let (target, m_s) = match self.beat_ticks {
            // On to the rungs, and a little way along them.
            1.. if is_at_top && is_over_landing => (rungs(ladder.height), SETTLE_M_S),
            1.. => (rungs(math::max(math::min(at.y, ladder.height - 0.5), 0.3)), SETTLE_M_S),
            0 if rate_m_s > 0.0 && is_at_top => (landing(ladder), rate_m_s),
            0 if rate_m_s > 0.0 || is_over_landing => (rungs(ladder.height), rate_m_s.abs()),
            0 => (rungs(0.0), -rate_m_s),
        };
        let has_settled = self.beat_ticks == 0;
        self.beat_ticks = self.beat_ticks.saturating_sub(1);
        let is_there = self.glide(pose.to_world(target), m_s, dt);
        !(has_settled && is_there && target != rungs(ladder.height))
    }
}

pub(crate) fn advance(city: &mut City, map: &CityMap) {
    let dt = city.world.tick_s();
    for person in city.people.values_mut() {
        let spot = usize::from(person.spot);
        let stays = match person.stance {
            Stance::Bench => map.benches.get(spot / 2).map(|it| person.sit(it, dt)).is_some(),
            Stance::Ladder => map.ladders.get(spot).is_some_and(|it| person.climb(it, dt)),
            _ => true,
        };
        if !stays {
            person.alight(&city.world);
        }
    }
}

/// Where a sitter's feet are, which is in front of the bench, so that they can stand up there.
fn seat(bench: &Bench, spot: u16) -> Vec3 {
    bench.pose().to_world(vec3(if spot.is_multiple_of(2) { 0.42 } else { -0.42 }, 0.0, 0.5))
}

/// These two are in a ladder's frame.
fn rungs(height_m: f32) -> Vec3 {
    vec3(0.0, height_m, -RUNGS_M)
}

fn landing(ladder: &Ladder) -> Vec3 {
    vec3(0.0, ladder.height, LANDING_M)
}

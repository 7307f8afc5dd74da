//! Dogs. A stray goes along the pavements as one of the crowd does.

use serde::{Deserialize, Serialize};
use tickhost_core::EntityId;
use tickhost_core::math::{self, Pose, TAU, Vec3};

use super::crowd::{self, FLEEING_M_S, Fright};
use super::{Moment, legs, population};
use crate::City;
use crate::schema::{Mood, Role, Status};
use crate::streets::line::right_of;

pub(super) const LEAD_M: f32 = 2.5;
const LEAP_M_S: f32 = 6.5;

/// One on a lead.
#[derive(Serialize, Deserialize)]
pub(super) struct Dog {
    walker: EntityId,
    pub(super) fright: Fright,
    /// Where it likes to be, from its walker.
    side: Vec3,
}

pub(super) fn add(city: &mut City, walker: EntityId, spot: Pose) -> EntityId {
    let id = population::enlist(city, Role::Dog, spot);
    city.person(id).link = Some(walker);
    city.life.dogs.insert(id, Dog { walker, fright: Fright::default(), side: Vec3::X });
    id
}

/// Whether it stops for now, and what for.
pub(super) fn stray(city: &mut City, id: EntityId, now: &Moment<'_>) -> Option<Mood> {
    match city.people[&id].mood {
        mood @ (Mood::Sniffing | Mood::Sitting) => {
            Some(mood).filter(|_| !city.rng.chance(now.seconds / 2.5))
        }
        _ if !city.rng.chance(now.seconds / 10.0) => None,
        _ => Some(if city.rng.chance(0.7) { Mood::Sniffing } else { Mood::Sitting }),
    }
}

/// Leaps aside from a vehicle that would reach it within a second.
pub(super) fn jump_clear(city: &mut City, id: EntityId, now: &Moment<'_>) {
    let dog = city.person(id);
    let pos = dog.mover.pos;
    let mut fast = now.around.near(pos, 35.0).filter(|it| it.is_vehicle && it.vel.length() > 3.0);
    if let Some(it) =
        fast.find(|it| (1..=5).any(|step| it.gap_m(pos - it.vel * 0.2 * step as f32) < 0.6))
    {
        let side = right_of(it.vel);
        dog.leap(side * (pos - it.pos).dot(side).signum() * LEAP_M_S);
    }
}

impl Dog {
    pub(super) fn think(&mut self, id: EntityId, city: &mut City, now: &Moment<'_>) -> bool {
        let (dog, walker) = (
            &city.people[&id],
            city.people.get(&self.walker).filter(|it| it.status == Status::Awake),
        );
        let pos = dog.mover.pos;
        let is_loose = self.fright.left_s > 0.0 || dog.status != Status::Awake;
        let Some(walker) =
            walker.filter(|it| !is_loose && it.mover.pos.distance(pos) < 3.0 * LEAD_M)
        else {
            // It slips its lead, and is a stray from then on.
            city.person(id).link = None;
            crowd::adopt(city, id, false);
            city.life
                .walkers
                .entry(id)
                .and_modify(|it| it.fright = std::mem::take(&mut self.fright));
            return false;
        };
        let (heel, is_waiting) =
            (walker.mover.pos + walker.mover.vel * 0.5, walker.mood == Mood::Waiting);
        let has_slack = walker.mover.pos.distance(pos) < LEAD_M * 0.85;
        if city.rng.chance(now.seconds / 3.0) {
            self.side = math::heading(city.rng.range(0.0, TAU)) * 0.9;
        }
        let stop = if is_waiting { Some(Mood::Sitting) } else { stray(city, id, now) }
            .filter(|_| has_slack);
        legs::head_for(
            city,
            id,
            if stop.is_some() { pos } else { heel + self.side },
            if has_slack { 2.2 } else { FLEEING_M_S / 2.0 },
            now,
        );
        city.person(id).mood = stop.unwrap_or(Mood::Calm);
        jump_clear(city, id, now);
        true
    }
}

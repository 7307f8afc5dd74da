//! Dogs. A stray goes along the pavements as one of the crowd does.

use serde::{Deserialize, Serialize};
use tickhost_core::EntityId;
use tickhost_core::math::{self, Pose, TAU, Vec3};

use super::crowd::{self, FLEEING_M_S, Fright};
use super::{Moment, legs, population};
use crate::City;
use crate::fixtures::furniture;
use crate::schema::{Mood, Role, Status};
use crate::streets::line::right_of;

pub(super) const LEAD_M: f32 = 2.5;
const LEAP_M_S: f32 = 6.5;
/// It makes for a scent within the first distance, and sniffs from the second.
const SMELLS_M: f32 = 3.0;
const SNIFFS_M: f32 = 0.9;
/// How long a scent holds it, the way there included, and how long it then minds no other.
const INTEREST_S: f32 = 4.0;
const SATED_S: f32 = 3.0;

/// One on a lead.
#[derive(Serialize, Deserialize)]
pub(super) struct Dog {
    walker: EntityId,
    pub(super) fright: Fright,
    /// Where it likes to be, from its walker.
    side: Vec3,
    nose: Nose,
}

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Nose {
    /// The piece of furniture that it is at, or was at last.
    scent: Option<u32>,
    left_s: f32,
}

pub(super) fn add(city: &mut City, walker: EntityId, spot: Pose) -> EntityId {
    let id = population::enlist(city, Role::Dog, spot);
    city.person(id).link = Some(walker);
    city.life.dogs.insert(
        id,
        Dog { walker, fright: Fright::default(), side: Vec3::X, nose: Nose::default() },
    );
    id
}

impl Nose {
    /// Where a dog goes or stays, if it has business of its own. One on a lead keeps near its `walker`.
    pub(super) fn distract(
        &mut self,
        city: &mut City,
        (id, walker): (EntityId, Option<Vec3>),
        now: &Moment<'_>,
    ) -> Option<(Vec3, Mood)> {
        let (pos, mood) = (city.people[&id].mover.pos, city.people[&id].mood);
        let place = |index: u32| now.map.furniture[index as usize].pos;
        let is_to_be_had = |&index: &u32| {
            !city.pieces.contains_key(&furniture::id_of(index))
                && walker.is_none_or(|it| it.distance(place(index)) < LEAD_M)
        };
        self.left_s -= now.seconds;
        if self.left_s < -SATED_S {
            let mut near = now.map.navigation().scents.within(pos, SMELLS_M).copied();
            let found = near.find(|it| {
                Some(*it) != self.scent && is_to_be_had(it) && now.map.is_walkable(pos, place(*it))
            });
            if found.is_some() {
                *self = Self { scent: found, left_s: INTEREST_S };
            }
        }
        if let Some(scent) =
            self.scent.filter(|it| self.left_s > 0.0 && is_to_be_had(it)).map(place)
        {
            if (scent - pos).with_y(0.0).length() > SNIFFS_M {
                return Some((scent, Mood::Calm));
            }
            city.person(id).turn_to(math::yaw_of(scent - pos), now.seconds);
            return Some((pos, Mood::Sniffing));
        }
        let sits = match mood {
            Mood::Sitting => !city.rng.chance(now.seconds / 2.5),
            _ => city.rng.chance(now.seconds / 30.0),
        };
        sits.then_some((pos, Mood::Sitting))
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
        let hand = walker.mover.pos;
        let has_slack = hand.distance(pos) < LEAD_M * 0.85;
        if city.rng.chance(now.seconds / 3.0) {
            self.side = math::heading(city.rng.range(0.0, TAU)) * 0.9;
        }
        let business = match is_waiting {
            true => Some((pos, Mood::Sitting)),
            false => self.nose.distract(city, (id, Some(hand)), now),
        };
        let (point, mood) =
            business.filter(|_| has_slack).unwrap_or((heel + self.side, Mood::Calm));
        legs::head_for(city, id, point, if has_slack { 2.2 } else { FLEEING_M_S / 2.0 }, now);
        city.person(id).mood = mood;
        jump_clear(city, id, now);
        true
    }
}

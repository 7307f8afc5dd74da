//! What an effect does to a raider, and their death.

use serde::{Deserialize, Serialize};
use tickhost_core::math;

use super::areas::{self, Origin};
use super::{Turn, statuses};
use crate::encounter::{Effect, Encounter, Seconds};
use crate::geometry::Place;
use crate::{RaidEvent, Slot};

const KNOCKBACK_TIME: Seconds = Seconds(0.4);
/// Stacks multiply, so damage needs a ceiling to stay a number.
const MAX_DAMAGE: f32 = 1e9;

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) enum Cause {
    Mechanic(u16),
    Status(u8),
    Fall,
}

/// Where an effect comes from.
pub(super) struct Blow {
    pub(super) cause: Cause,
    pub(super) from: Place,
    /// How many get it together.
    pub(super) sharers: usize,
    /// For the mechanics that it starts.
    pub(super) origin: Origin,
}

impl Cause {
    fn name(self, encounter: &Encounter) -> String {
        let named = match self {
            Self::Mechanic(index) => {
                encounter.mechanics.get_index(index.into()).map(|(id, it)| (id, &it.name))
            }
            Self::Status(index) => {
                encounter.statuses.get_index(index.into()).map(|(id, it)| (id, &it.name))
            }
            Self::Fall => None,
        };
        named.map_or("a fall", |(id, name)| name.as_ref().unwrap_or(id)).to_owned()
    }
}

impl Turn<'_> {
    pub(super) fn affect(&mut self, slot: Slot, effect: &Effect, blow: Blow) {
        let before = self.fight.raider(slot).health;
        if let Some(health) = effect.set_health {
            self.set_health(slot, health.0, blow.cause);
        }
        let damage = self.wound(
            slot,
            effect.damage.0 / if effect.split { blow.sharers as f32 } else { 1.0 },
            blow.cause,
        );
        self.set_health(slot, self.fight.raider(slot).health + effect.heal.0, blow.cause);
        let lost = before - self.fight.raider(slot).health;
        if damage > 0.0 || lost != 0.0 {
            self.out.show(
                slot.entity(),
                RaidEvent::Damage { amount: if damage > 0.0 { damage } else { lost } },
            );
        }
        if effect.knockback.0 != 0.0 {
            self.knock_back(slot, effect, blow.from);
        }
        effect.remove.iter().for_each(|id| statuses::remove(self, slot, id));
        effect.apply.iter().for_each(|id| statuses::apply(self, slot, id, blow.origin));
        areas::start_all(self, &effect.start, blow.origin);
        if effect.avoidable {
            self.fight.tally.avoidable_hits += 1;
            let (seat, by) = (self.fight.raider(slot).seat, blow.cause.name(self.encounter));
            let (damage, time_s) = (math::max(damage, lost), self.fight.seconds(self.fight.clock));
            self.out
                .show(slot.entity(), RaidEvent::AvoidableHit { slot, seat, by, damage, time_s });
        }
    }

    /// Returns the damage after their statuses.
    pub(super) fn wound(&mut self, slot: Slot, amount: f32, cause: Cause) -> f32 {
        let raider = self.fight.raider(slot);
        let factor = statuses::product(raider, self.encounter, |it| it.damage_taken.map(|it| it.0));
        let damage = math::min(amount * factor, MAX_DAMAGE);
        self.set_health(slot, raider.health - damage, cause);
        damage
    }

    /// Nothing brings back somebody whose health has reached zero.
    pub(super) fn set_health(&mut self, slot: Slot, health: f32, cause: Cause) {
        let raider = self.fight.raider_mut(slot);
        if raider.doom.is_none() {
            raider.health = health.clamp(0.0, raider.max_health);
            raider.doom = (raider.health == 0.0).then_some(cause);
        }
    }

    pub(crate) fn settle_deaths(&mut self) {
        let time_s = self.fight.seconds(self.fight.clock);
        for raider in &mut self.fight.raiders {
            let Some(cause) = raider.doom.take() else { continue };
            (raider.is_dead, raider.health, raider.push) = (true, 0.0, None);
            raider.body.height = math::min(raider.body.height, 0.0);
            raider.statuses.clear();
            self.fight.tally.deaths += 1;
            let (slot, seat, by) = (raider.slot, raider.seat, cause.name(self.encounter));
            self.out.show(slot.entity(), RaidEvent::Death { slot, seat, by, time_s });
        }
    }

    fn knock_back(&mut self, slot: Slot, effect: &Effect, from: Place) {
        let (raider, ticks) = (self.fight.raider(slot), self.fight.ticks(KNOCKBACK_TIME));
        let is_steadfast =
            statuses::held(raider, self.encounter).any(|(_, status)| status.steadfast);
        if self.fight.clock < raider.brace.ends || is_steadfast || raider.is_falling {
            return;
        }
        let (way, distance) = match effect.along {
            true => (from.ahead, effect.knockback.0),
            // A pull ends at its origin.
            false => (
                from.facing(raider.pos()).ahead,
                math::max(effect.knockback.0, -from.origin.distance(raider.pos())),
            ),
        };
        self.fight.raider_mut(slot).push =
            Some((way * distance / self.fight.seconds(ticks), ticks));
    }
}

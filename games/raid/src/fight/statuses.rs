//! What raiders have for a while.

use serde::{Deserialize, Serialize};
use tickhost_core::Intent;
use tickhost_core::math::{self, Vec2};

use super::areas::Origin;
use super::harm::{Blow, Cause};
use super::{Fight, Raider, Turn};
use crate::encounter::{Effect, Encounter, Status};
use crate::schema::Phase;
use crate::{RaidInput, Slot};

/// The most that one raider has. A further one pushes out the oldest.
const MAX_STATUSES: usize = 8;
/// A confused raider stops this near to their ally.
const CONFUSED_REACH: f32 = 1.0;

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Held {
    pub(crate) status: u8,
    pub(crate) stacks: u8,
    pub(crate) ends: i32,
    since: i32,
    /// When moving is next punished.
    next_check: i32,
    /// What gave it. Its `here` is the raider as they then stood.
    origin: Origin,
}

pub(super) fn held<'a>(
    raider: &'a Raider,
    encounter: &'a Encounter,
) -> impl Iterator<Item = (&'a Held, &'a Status)> {
    raider.statuses.iter().map(|held| (held, &encounter.statuses[usize::from(held.status)]))
}

pub(super) fn find<'a>(raider: &'a Raider, encounter: &Encounter, id: &str) -> Option<&'a Held> {
    let id_of = |held: &Held| encounter.statuses.get_index(held.status.into()).map(|(id, _)| id);
    raider.statuses.iter().find(|held| id_of(held).is_some_and(|it| it == id))
}

/// Whether they have the one, and lack the other.
pub(super) fn fit(
    raider: &Raider,
    encounter: &Encounter,
    (with, without): (Option<&String>, Option<&String>),
) -> bool {
    let has = |id: &String| find(raider, encounter, id).is_some();
    with.is_none_or(has) && !without.is_some_and(has)
}

/// One factor of each stack, multiplied.
pub(super) fn product(
    raider: &Raider,
    encounter: &Encounter,
    factor: fn(&Status) -> Option<f32>,
) -> f32 {
    let factors = held(raider, encounter)
        .flat_map(|(held, status)| (0..held.stacks).filter_map(move |_| factor(status)));
    factors.fold(1.0, |product, factor| math::min(product * factor, 1e9))
}

pub(super) fn apply(turn: &mut Turn<'_>, slot: Slot, id: &str, origin: Origin) {
    let Some((index, _, status)) = turn.encounter.statuses.get_full(id) else { return };
    let (clock, ends) =
        (turn.fight.clock, turn.fight.clock + turn.fight.ticks(status.duration).max(1));
    let statuses = &mut turn.fight.raider_mut(slot).statuses;
    match statuses.iter_mut().find(|held| usize::from(held.status) == index) {
        Some(held) => {
            let stacks = held.stacks.saturating_add(1).min(status.max_stacks.unwrap_or(1));
            *held = Held { stacks, ends, origin, ..*held };
        }
        None => {
            statuses.push(Held {
                status: index as u8,
                stacks: 1,
                ends,
                since: clock,
                next_check: clock + 1,
                origin,
            });
            statuses.drain(..statuses.len().saturating_sub(MAX_STATUSES));
        }
    }
}

pub(super) fn remove(turn: &mut Turn<'_>, slot: Slot, id: &str) {
    let index = turn.encounter.statuses.get_index_of(id);
    turn.fight.raider_mut(slot).statuses.retain(|held| Some(held.status.into()) != index);
}

/// What a raider does in place of what they want. Sleep beats a march, which beats confusion.
pub(super) fn compulsion(
    fight: &Fight,
    encounter: &Encounter,
    slot: Slot,
) -> Option<Intent<RaidInput>> {
    let raider = fight.raider(slot);
    let all = || held(raider, encounter);
    let sleep = all().any(|(_, status)| status.sleep).then_some(Vec2::ZERO);
    let march = || {
        all()
            .find_map(|(held, status)| Some(held.origin.here.turned(status.march?.degrees()).ahead))
    };
    let confusion = || {
        all().find(|(_, status)| status.confusion)?;
        let gaps =
            fight.living().filter(|ally| ally.slot != slot).map(|ally| ally.pos() - raider.pos());
        let nearest = gaps.min_by(|a, b| a.length().total_cmp(&b.length()));
        Some(
            nearest.filter(|gap| gap.length() > CONFUSED_REACH).map_or(Vec2::ZERO, Vec2::normalize),
        )
    };
    let way = sleep.or_else(march).or_else(confusion)?;
    Some(Intent::holding(RaidInput { move_x: way.x, move_z: way.y, ..RaidInput::default() }))
}

/// Damage over time, the checks on moving, expiry, and then regeneration.
pub(crate) fn wear(turn: &mut Turn<'_>) {
    let (clock, second) = (turn.fight.clock, i32::from(turn.fight.tick_hz));
    for slot in Slot::ALL {
        let raider = turn.fight.raider_mut(slot);
        let (before, has_moved) = (raider.statuses.clone(), raider.has_moved);
        raider.statuses.retain(|held| held.ends > clock);
        for held in raider.statuses.iter_mut().filter(|held| has_moved && held.next_check <= clock)
        {
            held.next_check = clock + second;
        }
        for held in before {
            let status = &turn.encounter.statuses[usize::from(held.status)];
            if clock > held.since && (clock - held.since) % second == 0 {
                turn.wound(
                    slot,
                    status.damage_per_s.0 * f32::from(held.stacks),
                    Cause::Status(held.status),
                );
            }
            let on_move = status.on_move.iter().filter(|_| has_moved && held.next_check <= clock);
            let on_expiry = status.on_expiry.iter().filter(|_| held.ends <= clock);
            on_move.chain(on_expiry).for_each(|effect| trigger(turn, slot, &held, effect));
        }
    }
    let has_healer = turn.fight.living().any(|raider| raider.slot.is_healer());
    if has_healer && turn.fight.phase == Phase::Fight && clock % second == 0 {
        for raider in turn.fight.raiders.iter_mut().filter(|it| it.is_alive() && it.doom.is_none())
        {
            raider.health =
                math::min(raider.health + turn.encounter.party.regeneration.0, raider.max_health);
        }
    }
}

fn trigger(turn: &mut Turn<'_>, slot: Slot, held: &Held, effect: &Effect) {
    let here = turn.fight.raider(slot).body.place;
    let origin = Origin { here, target: Some(slot), ..held.origin };
    turn.affect(
        slot,
        effect,
        Blow { cause: Cause::Status(held.status), from: here, sharers: 1, origin },
    );
}

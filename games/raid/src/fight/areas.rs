//! Mechanics under way, from their start until they resolve.

use serde::{Deserialize, Serialize};
use tickhost_core::{EntityId, Rng};

use super::{Fight, Turn, resolving, targets};
use crate::Slot;
use crate::encounter::{Anchor, Degrees, Encounter, Mechanic, Seconds};
use crate::geometry::{Place, distance_to_segment};

/// Any more are not started. It bounds mechanics that start each other.
const MAX_AREAS: usize = 256;
/// How near a tether's line a raider takes it over.
const TETHER_REACH: f32 = 0.6;
/// The least time between two changes of a tether's target.
const TETHER_REST: Seconds = Seconds(0.5);

/// What a mechanic takes from whatever started it.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Origin {
    pub(crate) boss: u8,
    pub(crate) target: Option<Slot>,
    pub(super) here: Place,
    /// How far its step was turned.
    pub(super) degrees: f32,
    pub(super) seed: u64,
}

/// One copy of a mechanic.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Area {
    pub(crate) id: EntityId,
    pub(crate) mechanic: u16,
    pub(crate) origin: Origin,
    pub(crate) place: Place,
    pub(crate) partner: Option<Slot>,
    /// Its place in the order of picking or, with no targets, of copies.
    pub(crate) rank: u8,
    pub(super) started: i32,
    pub(crate) shows: i32,
    pub(crate) resolves: i32,
    /// How often it has resolved.
    pub(crate) pulses: u8,
    /// When it next hits each raider, once it stays as a hazard.
    pub(crate) lasting: Option<[i32; 8]>,
    /// What the view needs of its mechanic.
    pub(crate) is_numbered: bool,
    pub(crate) is_on_target: bool,
    pub(crate) soakers: u8,
    copy_degrees: f32,
    passed: i32,
}

/// Each gets a seed of its own, so that their random targets are not the same, nor those of last time.
pub(super) fn start_all(turn: &mut Turn<'_>, ids: &[String], origin: Origin) {
    let mut seeds = Rng::new(origin.seed ^ turn.fight.clock as u64);
    ids.iter().for_each(|id| start(turn, id, Origin { seed: seeds.bits(), ..origin }));
}

pub(super) fn start(turn: &mut Turn<'_>, id: &str, mut origin: Origin) {
    let (fight, encounter) = (&mut *turn.fight, turn.encounter);
    let Some((index, _, mechanic)) =
        encounter.mechanics.get_full(id).filter(|_| fight.areas.len() < MAX_AREAS)
    else {
        return;
    };
    origin.boss = mechanic.by.as_ref().map_or(origin.boss, |id| encounter.boss_index(Some(id)));
    let picked = mechanic
        .target
        .as_ref()
        .map(|it| targets::pick(fight, encounter, it, origin.boss, origin.seed));
    let pairs: Vec<_> = match (&picked, mechanic.chain) {
        (Some(slots), Some(_)) => {
            slots.chunks_exact(2).map(|it| (Some(it[0]), Some(it[1]))).collect()
        }
        (Some(slots), None) => slots.iter().map(|&slot| (Some(slot), None)).collect(),
        (None, _) => vec![(origin.target, None)],
    };
    let copies = if mechanic.copies.is_empty() { &[Degrees(0.0)] } else { &mechanic.copies[..] };
    for (pick, (target, partner)) in (0..).zip(pairs) {
        for (copy, degrees) in (0..).zip(copies).take(MAX_AREAS - fight.areas.len()) {
            let rank: u8 = if picked.is_some() { pick } else { copy };
            let resolves = fight.clock
                + fight.ticks(mechanic.warn)
                + i32::from(rank) * fight.ticks(mechanic.stagger);
            let mut area = Area {
                id: fight.next_id.take(),
                mechanic: index as u16,
                origin: Origin { target, ..origin },
                place: Place::ARENA,
                partner,
                rank,
                started: fight.clock,
                shows: mechanic
                    .visible
                    .map_or(fight.clock, |it| fight.clock.max(resolves - fight.ticks(it))),
                resolves,
                pulses: 0,
                lasting: None,
                is_numbered: mechanic.numbered,
                is_on_target: false,
                soakers: 0,
                copy_degrees: degrees.0,
                passed: fight.clock,
            };
            area.place = area.placed(fight, mechanic);
            fight.areas.push(area);
        }
    }
}

/// Moves each area with what it follows, passes tethers on, and breaks chains.
pub(crate) fn follow(turn: &mut Turn<'_>) {
    let (fight, encounter) = (&mut *turn.fight, turn.encounter);
    for index in 0..fight.areas.len() {
        let mut area = fight.areas[index];
        let mechanic = area.mechanic(encounter);
        let is_loose =
            mechanic.lock.is_none_or(|lock| fight.clock <= area.started + fight.ticks(lock));
        let is_loose = is_loose && area.pulses == 0;
        if is_loose {
            area.retarget(fight, encounter);
            area.place = area.placed(fight, mechanic);
        }
        area.is_on_target =
            is_loose && matches!(mechanic.anchor(), Anchor::Target | Anchor::TargetFacing);
        area.soakers = resolving::soakers(fight, &area, mechanic);
        fight.areas[index] = area;
    }
    let raiders = &fight.raiders;
    fight.areas.retain(|area| {
        let ends = area
            .origin
            .target
            .zip(area.partner)
            .map(|(a, b)| [a, b].map(|slot| &raiders[slot as usize]));
        ends.zip(area.mechanic(encounter).chain).is_none_or(|([a, b], length)| {
            a.is_alive() && b.is_alive() && a.pos().distance(b.pos()) < length.0
        })
    });
}

impl Area {
    pub(super) fn mechanic<'a>(&self, encounter: &'a Encounter) -> &'a Mechanic {
        &encounter.mechanics[usize::from(self.mechanic)]
    }

    /// What the mechanics that this one starts take from it.
    pub(super) fn offspring(&self, target: Option<Slot>, here: Place) -> Origin {
        let name = format!("{} {} {target:?}", self.rank, self.copy_degrees);
        let seed = Rng::stream(self.origin.seed, &name).bits();
        Origin { target, here, seed, ..self.origin }
    }

    pub(super) fn boss_place(&self, fight: &Fight) -> Place {
        fight.bosses.get(usize::from(self.origin.boss)).map_or(Place::ARENA, |boss| boss.place)
    }

    fn placed(&self, fight: &Fight, mechanic: &Mechanic) -> Place {
        let target = self.origin.target.map(|slot| fight.raider(slot).body.place);
        // A boss that its step has turned already faces the right way, as does whatever is `here`.
        let anchor = match (mechanic.anchor(), target) {
            (Anchor::Arena, _) => Place::ARENA.turned(self.origin.degrees),
            (Anchor::Boss, _) => self.boss_place(fight),
            (Anchor::Target, Some(target)) => Place::at(target.origin).turned(self.origin.degrees),
            (Anchor::TargetFacing, Some(target)) => target,
            _ => self.origin.here,
        };
        let place = anchor.turned(self.copy_degrees).moved(mechanic.at.into());
        target
            .filter(|_| mechanic.aim)
            .map_or(place, |it| place.facing(it.origin))
            .turned(mechanic.facing.0)
    }

    fn retarget(&mut self, fight: &Fight, encounter: &Encounter) {
        let (mechanic, Origin { boss, seed, .. }) = (self.mechanic(encounter), self.origin);
        if let Some(target) =
            mechanic.target.as_ref().filter(|it| it.baited && self.partner.is_none())
        {
            let picked = targets::pick(fight, encounter, target, boss, seed);
            self.origin.target = picked.get(usize::from(self.rank)).copied().or(self.origin.target);
        }
        let may_pass = mechanic.tether && fight.clock >= self.passed + fight.ticks(TETHER_REST);
        let Some(holder) = self.origin.target.filter(|_| may_pass) else { return };
        let (from, to) = (self.boss_place(fight).origin, fight.raider(holder).pos());
        let holds_one = |slot| {
            fight
                .areas
                .iter()
                .any(|it| it.mechanic == self.mechanic && it.origin.target == Some(slot))
        };
        let taker = fight.living().find(|it| {
            let is_between = it.pos().distance(from) + TETHER_REACH < to.distance(from);
            is_between
                && distance_to_segment(it.pos(), from, to) <= TETHER_REACH
                && !holds_one(it.slot)
        });
        if let Some(taker) = taker {
            (self.origin.target, self.passed) = (Some(taker.slot), fight.clock);
        }
    }
}

//! Whom an area hits when its time comes.

use std::f32::consts::FRAC_1_SQRT_2;

use super::areas::{self, Area};
use super::harm::{Blow, Cause};
use super::{Fight, ROOM, Raider, Turn};
use crate::encounter::{Effect, Gaze, Mechanic, Seconds, Who};
use crate::{RaidEvent, Slot};

const HAZARD_INTERVAL: Seconds = Seconds(1.0);

/// Oldest first. What these start resolves on the next tick at the earliest.
pub(crate) fn resolve(turn: &mut Turn<'_>) {
    let mut over = Vec::new();
    for index in 0..turn.fight.areas.len() {
        let mut area = turn.fight.areas[index];
        if area.resolves > turn.fight.clock {
            continue;
        }
        if area.lasting.is_none() {
            burst(turn, &mut area);
        } else {
            linger(turn, &mut area);
        }
        let end = area.resolves + turn.fight.ticks(area.mechanic(turn.encounter).last);
        over.extend((turn.fight.clock >= end).then_some(area.id));
        turn.fight.areas[index] = area;
    }
    turn.fight.areas.retain(|area| !over.contains(&area.id));
}

/// How many of those whom it needs it would hit now.
pub(super) fn soakers(fight: &Fight, area: &Area, mechanic: &Mechanic) -> u8 {
    let Some(need) = &mechanic.need else { return 0 };
    fight
        .living()
        .filter(|it| Who::any_covers(&need.roles, it.slot) && hits(area, mechanic, it))
        .count() as u8
}

fn burst(turn: &mut Turn<'_>, area: &mut Area) {
    let (mechanic, place) = (area.mechanic(turn.encounter), area.place);
    turn.out.show(
        ROOM,
        RaidEvent::Burst { mechanic: area.mechanic, pos: place.pos(), yaw: place.yaw() },
    );
    let is_short =
        mechanic.need.as_ref().filter(|need| soakers(turn.fight, area, mechanic) < need.count);
    let mut next_hits = [turn.fight.clock; 8];
    strike(turn, area, &mut next_hits);
    if let Some(need) = is_short {
        let everybody: Vec<_> = turn.fight.living().map(|raider| raider.slot).collect();
        everybody.iter().for_each(|&slot| hit(turn, area, (slot, everybody.len()), &need.on_fail));
    }
    if area.pulses == 0 {
        areas::start_all(turn, &mechanic.then, area.offspring(area.origin.target, place));
    }

    area.lasting = (mechanic.last.0 > 0.0).then_some(next_hits);
    if let Some(repeat) = mechanic.repeat.as_ref().filter(|it| area.pulses < it.times) {
        area.place.origin += place.ahead * repeat.advance.0;
        area.place = area.place.turned(repeat.turn.0);
        area.resolves = turn.fight.clock + turn.fight.ticks(repeat.every).max(1);
        let shown = mechanic.visible.map(|visible| area.resolves - turn.fight.ticks(visible));
        area.shows = turn.fight.clock.max(shown.unwrap_or(i32::MIN));
    }
    area.pulses = area.pulses.saturating_add(1);
}

fn linger(turn: &mut Turn<'_>, area: &mut Area) {
    area.place.origin +=
        area.place.ahead * area.mechanic(turn.encounter).travel.0 * turn.fight.seconds(1);
    if let Some(mut next_hits) = area.lasting {
        strike(turn, area, &mut next_hits);
        area.lasting = Some(next_hits);
    }
}

/// Hits those in it whose turn it is.
fn strike(turn: &mut Turn<'_>, area: &Area, next_hits: &mut [i32; 8]) {
    let (mechanic, clock) = (area.mechanic(turn.encounter), turn.fight.clock);
    let struck = turn
        .fight
        .living()
        .filter(|it| next_hits[it.slot as usize] <= clock && hits(area, mechanic, it));
    let struck: Vec<_> = struck.map(|raider| raider.slot).collect();
    for &slot in &struck {
        next_hits[slot as usize] =
            clock + turn.fight.ticks(mechanic.every.unwrap_or(HAZARD_INTERVAL));
        let own = mechanic.on_target.as_ref().filter(|_| area.origin.target == Some(slot));
        hit(turn, area, (slot, struck.len()), own.unwrap_or(&mechanic.on_hit));
    }
}

fn hit(turn: &mut Turn<'_>, area: &Area, (slot, sharers): (Slot, usize), effect: &Effect) {
    let origin = area.offspring(Some(slot), turn.fight.raider(slot).body.place);
    turn.affect(
        slot,
        effect,
        Blow { cause: Cause::Mechanic(area.mechanic), from: area.place, sharers, origin },
    );
}

fn hits(area: &Area, mechanic: &Mechanic, raider: &Raider) -> bool {
    let is_target = [area.origin.target, area.partner].contains(&Some(raider.slot));
    let is_inside =
        mechanic.shape.as_ref().map(|shape| shape.contains(area.place.local(raider.pos())));
    let Some(gaze) = mechanic.gaze else {
        return is_inside
            .map_or(is_target || area.origin.target.is_none(), |it| it != mechanic.lie);
    };
    // Whoever carries a gaze cannot meet it.
    let Some(towards) = (area.place.origin - raider.pos()).try_normalize().filter(|_| !is_target)
    else {
        return false;
    };
    let looks = towards.dot(raider.body.place.ahead) >= FRAC_1_SQRT_2;
    is_inside != Some(false) && looks == ((gaze == Gaze::LookAway) != mechanic.lie)
}

//! From the state to the schema. The arena is small, so everybody sees all of it.

use tickhost_core::math::{Vec3, vec3};
use tickhost_core::{Angle, EntityMut, Seat, View};

use crate::fight::movement::Body;
use crate::fight::{Fight, ROOM, Raider, pin_entity};
use crate::schema::{Control, area, boss, pin, raider, room};
use crate::{Raid, Slot};

pub(crate) fn write(Raid { lobby, fight }: &Raid, view: &mut View) {
    view.add(ROOM, room::KIND)
        .set(room::ENCOUNTER, lobby.encounter)
        .set(room::STRATEGY, lobby.strategy)
        .set(room::SECTION, lobby.section)
        .set(room::KEEP_SEED, lobby.keep_seed)
        .set(room::HOST, lobby.host().unwrap_or(Seat::NOBODY))
        .set(room::PHASE, fight.phase)
        .set(room::PAUSED, fight.paused)
        .set(room::PULLS, fight.tally.pulls as u32)
        .set(room::TIME, fight.seconds(fight.clock))
        .set(room::STARTS, fight.seconds(fight.starts))
        .set(room::ENDED, fight.seconds(fight.ended))
        .set(room::WARPS, fight.resets);
    for (&choice, options) in &lobby.pins {
        view.add(pin_entity(choice), pin::KIND)
            .set(pin::CHOICE, choice)
            .set(pin::OPTIONS, options.clone());
    }
    fight.raiders.iter().for_each(|it| write_raider(fight, it, view));
    write_bosses(fight, view);
    write_areas(fight, view);
}

/// What a client predicts.
pub(crate) fn write_body(entity: &mut EntityMut<'_>, body: &Body, tick_hz: u16) {
    entity
        .set(raider::POS, body.place.pos() + Vec3::Y * body.height)
        .set(raider::YAW, Angle(body.place.yaw()))
        .set(raider::RISE, body.rise)
        .set(raider::SPRINT_ENDS, body.sprint.ends as f32 / f32::from(tick_hz))
        .set(raider::SPRINT_READY, body.sprint.ready as f32 / f32::from(tick_hz));
}

fn write_raider(fight: &Fight, it: &Raider, view: &mut View) {
    let control = match it {
        _ if !it.is_alive() => Control::Dead,
        Raider { is_falling: true, .. } => Control::Falling,
        Raider { push: Some(_), .. } => Control::Pushed,
        Raider { is_compelled: true, .. } => Control::Compelled,
        Raider { is_bot: true, .. } => Control::Bot,
        _ => Control::Free,
    };
    let ends = it.statuses.iter().map(|held| (fight.seconds(held.ends) * 100.0).round() as i32);
    let mut entity = view.add(it.slot.entity(), raider::KIND);
    entity
        .always(true)
        .set(raider::SLOT, it.slot)
        .set(raider::HUMAN, it.seat.is_some())
        .set(raider::SEAT, it.seat.unwrap_or(Seat::NOBODY))
        .set(raider::CONTROL, control)
        .set(raider::SPEED, it.speed)
        .set(raider::HEALTH, it.health)
        .set(raider::MAX_HEALTH, it.max_health)
        .set(raider::STATUSES, it.statuses.iter().map(|held| held.status).collect())
        .set(raider::STACKS, it.statuses.iter().map(|held| held.stacks).collect())
        .set(raider::STATUS_ENDS, ends.collect())
        .set(raider::BRACE_ENDS, fight.seconds(it.brace.ends))
        .set(raider::BRACE_READY, fight.seconds(it.brace.ready))
        .set(raider::PROVOKE_READY, fight.seconds(it.provoke.ready))
        .set(raider::WARPS, it.warps);
    write_body(&mut entity, &it.body, fight.tick_hz);
    it.seat.into_iter().for_each(|seat| view.focus(seat, it.slot.entity()));
}

fn write_bosses(fight: &Fight, view: &mut View) {
    for (it, index) in fight.bosses.iter().zip(0..).filter(|(it, _)| it.is_shown) {
        view.add(it.id, boss::KIND)
            .always(true)
            .set(boss::INDEX, index)
            .set(boss::POS, it.place.pos())
            .set(boss::YAW, Angle(it.place.yaw()))
            .set(boss::AGGRO, it.aggro.map(Slot::entity))
            .set(boss::CAST, it.cast.map_or(0, |cast| cast.step + 1))
            .set(boss::CAST_STARTS, fight.seconds(it.cast.map_or(0, |cast| cast.starts)))
            .set(boss::CAST_ENDS, fight.seconds(it.cast.map_or(0, |cast| cast.ends)))
            .set(boss::WARPS, it.warps);
    }
}

fn write_areas(fight: &Fight, view: &mut View) {
    for it in fight.areas.iter().filter(|it| it.shows <= fight.clock) {
        let follows = it.origin.target.filter(|_| it.is_on_target);
        let offset =
            follows.map(|slot| it.place.origin - fight.raider(slot).pos()).unwrap_or_default();
        let boss = fight.bosses.get(usize::from(it.origin.boss)).filter(|boss| boss.is_shown);
        view.add(it.id, area::KIND)
            .always(true)
            .set(area::MECHANIC, it.mechanic)
            .set(area::POS, it.place.pos())
            .set(area::YAW, Angle(it.place.yaw()))
            .set(area::FOLLOWS, follows.map(Slot::entity))
            .set(area::OFFSET, vec3(offset.x, 0.0, offset.y))
            .set(area::BOSS, boss.map(|boss| boss.id))
            .set(area::TARGET, it.origin.target.map(Slot::entity))
            .set(area::PARTNER, it.partner.map(Slot::entity))
            .set(area::NUMBER, if it.is_numbered { it.rank + 1 } else { 0 })
            .set(area::SOAKERS, it.soakers)
            .set(area::STARTS, fight.seconds(it.shows))
            .set(area::RESOLVES, fight.seconds(it.resolves))
            .set(area::LASTING, it.lasting.is_some())
            .set(area::WARPS, if it.lasting.is_some() { 0 } else { it.pulses });
    }
}

//! The clock, and the steps that fall due.

use tickhost_core::Rng;

use super::areas::{self, Origin};
use super::bosses::Cast;
use super::{Fight, ROOM, Turn};
use crate::RaidEvent;
use crate::encounter::{Encounter, Scalar, Step};
use crate::geometry::Place;
use crate::schema::Phase;

const DASH_PER_S: f32 = 40.0;
/// An idle room's clock stops here, after weeks, well short of overflowing.
const LAST_TICK: i32 = i32::MAX / 2;

pub(crate) fn advance(turn: &mut Turn<'_>) {
    let (fight, encounter) = (&mut *turn.fight, turn.encounter);
    fight.clock = (fight.clock + 1).min(LAST_TICK);
    if fight.phase == Phase::Countdown && fight.clock >= fight.starts {
        fight.phase = Phase::Fight;
    }
    if fight.phase != Phase::Fight {
        return;
    }
    for section in encounter.sections.iter().filter(|it| fight.ticks(it.at) == fight.clock) {
        turn.out.bookmark(&section.name);
    }
    while let Some((index, step, degrees)) = next_step(turn.fight, encounter, turn.fight.clock) {
        direct_boss(turn.fight, encounter, (index, step), degrees);
        step.say.iter().for_each(|text| turn.out.show(ROOM, RaidEvent::Say { text: text.clone() }));
        // Each step has a stream of its own, so that one which is skipped moves no other.
        let mut seeds = Rng::stream(turn.fight.seed, &format!("step {index}"));
        for word in &step.start {
            let id = turn.fight.choices.resolve(encounter, word).to_string();
            let boss = encounter.boss_index(step.boss.as_ref());
            let here = Place::ARENA.turned(degrees);
            areas::start(
                turn,
                &id,
                Origin { boss, target: None, here, degrees, seed: seeds.bits() },
            );
        }
    }
}

/// For a pull from a section: the bosses are put where the earlier steps leave them.
pub(super) fn skip_to_start(fight: &mut Fight, encounter: &Encounter) {
    while let Some((index, step, degrees)) = next_step(fight, encounter, fight.starts - 1) {
        direct_boss(fight, encounter, (index, step), degrees);
        for boss in &mut fight.bosses {
            boss.place.origin = boss.dash.take().map_or(boss.place.origin, |(to, _)| to);
            boss.cast = None;
        }
    }
}

pub(crate) fn conclude(turn: &mut Turn<'_>) {
    let fight = &mut *turn.fight;
    let cleared = fight.living().next().is_some();
    if fight.phase != Phase::Fight || cleared && fight.clock < fight.ticks(turn.encounter.duration)
    {
        return;
    }
    fight.areas.clear();
    fight.raiders.iter_mut().for_each(|raider| raider.statuses.clear());
    // Nothing new can happen, but a knockback or a fall runs its course.
    if fight.living().any(|raider| raider.is_falling || raider.push.is_some()) {
        return;
    }
    (fight.phase, fight.ended) = (if cleared { Phase::Cleared } else { Phase::Wiped }, fight.clock);
    fight.tally.clears += u64::from(cleared);
    fight.bosses.iter_mut().for_each(|boss| boss.cast = None);
    turn.out.show(ROOM, RaidEvent::PullEnded { cleared, time_s: fight.seconds(fight.clock) });
}

/// The next step that is due by `clock` and whose conditions hold, and how far it is turned.
fn next_step<'a>(
    fight: &mut Fight,
    encounter: &'a Encounter,
    clock: i32,
) -> Option<(u16, &'a Step, f32)> {
    loop {
        let index = fight.next_step;
        let step =
            encounter.timeline.get(usize::from(index)).filter(|it| fight.ticks(it.at) <= clock)?;
        fight.next_step += 1;
        if fight.choices.meet(encounter, &step.when) {
            let turn = match &step.turn {
                Some(Scalar::Word(word)) => Some(fight.choices.resolve(encounter, word)),
                other => other.clone(),
            };
            return Some((
                index,
                step,
                if let Some(Scalar::Number(degrees)) = turn { degrees } else { 0.0 },
            ));
        }
    }
}

fn direct_boss(
    fight: &mut Fight,
    encounter: &Encounter,
    (index, step): (u16, &Step),
    degrees: f32,
) {
    let (arena, clock) = (Place::ARENA.turned(degrees), fight.clock);
    let cast = step.cast.as_ref().map(|it| Cast {
        step: index,
        starts: clock,
        ends: clock + fight.ticks(it.time),
    });
    let Some(boss) = fight.bosses.get_mut(usize::from(encounter.boss_index(step.boss.as_ref())))
    else {
        return;
    };
    boss.is_shown = step.show.unwrap_or(boss.is_shown);
    boss.follows = step.follow.unwrap_or(boss.follows);
    if let Some(to) = step.teleport {
        (boss.place.origin, boss.dash, boss.warps) =
            (arena.world(to.into()), None, boss.warps.wrapping_add(1));
    }
    if let Some(dash) = &step.dash {
        let to = arena.world(dash.to.into());
        (boss.place, boss.dash) =
            (boss.place.facing(to), Some((to, dash.speed.map_or(DASH_PER_S, |it| it.0))));
    }
    boss.place.ahead = step.face.map_or(boss.place.ahead, |face| arena.turned(face.0).ahead);
    boss.cast = cast.or(boss.cast);
}

//! Running, jumping, being pushed and falling.

use serde::{Deserialize, Serialize};
use tickhost_core::Intent;
use tickhost_core::math::{self, Vec2};

use super::harm::Cause;
use super::{Turn, statuses};
use crate::encounter::Seconds;
use crate::geometry::{Place, direction_of_yaw};
use crate::{RaidInput, Slot};

pub(super) const RUN_PER_S: f32 = 6.0;
const SPRINT_FACTOR: f32 = 1.3;
const JUMP_PER_S: f32 = 7.5;
const GRAVITY_PER_S2: f32 = 25.0;
/// Whoever has fallen this far is dead.
const FATAL_DROP: f32 = 6.0;

/// How long each ability lasts, and how long after its use it is ready again.
const SPRINT: (Seconds, Seconds) = (Seconds(10.0), Seconds(30.0));
const BRACE: (Seconds, Seconds) = (Seconds(6.0), Seconds(30.0));
const PROVOKE: (Seconds, Seconds) = (Seconds(0.0), Seconds(5.0));

/// An ability's state.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Timer {
    pub(crate) ends: i32,
    pub(crate) ready: i32,
}

impl Timer {
    pub(super) fn ready_at(clock: i32) -> Self {
        Self { ends: clock, ready: clock }
    }

    fn try_use(
        &mut self,
        (lasts, recovers): (Seconds, Seconds),
        (clock, tick_hz): (i32, u16),
    ) -> bool {
        let is_ready = clock >= self.ready;
        if is_ready {
            *self =
                Self { ends: clock + lasts.ticks(tick_hz), ready: clock + recovers.ticks(tick_hz) };
        }
        is_ready
    }
}

/// What a player moves by their own will, and so what a client predicts.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Body {
    pub(crate) place: Place,
    pub(crate) height: f32,
    pub(crate) rise: f32,
    pub(crate) sprint: Timer,
}

impl Body {
    pub(super) fn standing(at: Vec2, clock: i32) -> Self {
        Self { place: Place::at(at), height: 0.0, rise: 0.0, sprint: Timer::ready_at(clock) }
    }

    pub(super) fn pace(&self, speed: f32, clock: i32) -> f32 {
        speed * if clock < self.sprint.ends { SPRINT_FACTOR } else { 1.0 }
    }

    pub(crate) fn run(
        &mut self,
        intent: &Intent<RaidInput>,
        speed: f32,
        time @ (clock, tick_hz): (i32, u16),
    ) {
        let (tick_s, wish) = (1.0 / f32::from(tick_hz), intent.held.wish());
        self.place.origin += wish * self.pace(speed, clock) * tick_s;
        let ahead = intent.held.face.map(direction_of_yaw).or(wish.try_normalize());
        self.place.ahead = ahead.unwrap_or(self.place.ahead);
        if intent.pressed.has(RaidInput::SPRINT) {
            self.sprint.try_use(SPRINT, time);
        }
        if intent.pressed.has(RaidInput::JUMP) && self.height == 0.0 {
            self.rise = JUMP_PER_S;
        }
        self.drop_to(0.0, tick_s);
    }

    fn drop_to(&mut self, ground: f32, tick_s: f32) {
        self.rise -= GRAVITY_PER_S2 * tick_s;
        self.height = math::max(self.height + self.rise * tick_s, ground);
        if self.height == ground {
            self.rise = 0.0;
        }
    }
}

/// Each intent comes with whether it is the strategy's.
pub(crate) fn run(turn: &mut Turn<'_>, intents: [(Intent<RaidInput>, bool); 8]) {
    for (slot, (wanted, is_bot)) in Slot::ALL.into_iter().zip(intents) {
        let compelled = statuses::compulsion(turn.fight, turn.encounter, slot);
        let speed = RUN_PER_S
            * statuses::product(turn.fight.raider(slot), turn.encounter, |it| {
                it.speed.map(|it| it.0)
            });
        let raider = turn.fight.raider_mut(slot);
        (raider.speed, raider.is_bot, raider.is_compelled) =
            (math::min(speed, 100.0), is_bot, compelled.is_some());
        if raider.is_falling {
            fall(turn, slot);
        } else if raider.is_alive() {
            act(turn, slot, &compelled.unwrap_or(wanted));
        }
    }
}

fn act(turn: &mut Turn<'_>, slot: Slot, intent: &Intent<RaidInput>) {
    let time @ (_, tick_hz) = (turn.fight.clock, turn.fight.tick_hz);
    let raider = turn.fight.raider_mut(slot);
    match &mut raider.push {
        Some((velocity, ticks)) => {
            raider.body.place.origin += *velocity / f32::from(tick_hz);
            raider.body.run(&Intent::default(), 0.0, time);
            *ticks -= 1;
            raider.has_moved = false;
        }
        None => {
            raider.body.run(intent, raider.speed, time);
            raider.has_moved = intent.held.wish() != Vec2::ZERO || raider.body.height > 0.0;
        }
    }
    raider.push.take_if(|(_, ticks)| *ticks <= 0);
    // A jump or a knockback can carry a raider over a gap.
    let is_down = raider.body.height == 0.0 && raider.push.is_none();
    raider.is_falling = is_down && !turn.encounter.arena.has_floor_at(raider.pos());

    if intent.pressed.has(RaidInput::BRACE) {
        raider.brace.try_use(BRACE, time);
    }
    if intent.pressed.has(RaidInput::PROVOKE)
        && slot.is_tank()
        && raider.provoke.try_use(PROVOKE, time)
    {
        let pos = raider.pos();
        let shown = turn.fight.bosses.iter_mut().filter(|boss| boss.is_shown);
        let nearest = shown
            .min_by(|a, b| a.place.origin.distance(pos).total_cmp(&b.place.origin.distance(pos)));
        nearest.into_iter().for_each(|boss| boss.aggro = Some(slot));
    }
}

/// Outside a fight a fall costs nothing.
fn fall(turn: &mut Turn<'_>, slot: Slot) {
    let (clock, tick_s, home) = (turn.fight.clock, turn.fight.seconds(1), turn.fight.home);
    let is_fatal = turn.fight.phase == crate::schema::Phase::Fight;
    let raider = turn.fight.raider_mut(slot);
    raider.body.drop_to(-FATAL_DROP, tick_s);
    match raider.body.height == -FATAL_DROP && raider.is_alive() {
        true if is_fatal => _ = raider.doom.get_or_insert(Cause::Fall),
        true => raider.revive(&turn.encounter.party, home, clock),
        false => {}
    }
}

use tickhost_core::{Bot, Entity, Intent, View};

use crate::fight::ROOM;
use crate::schema::{Phase, raider, room};
use crate::{Raid, RaidInput, RaidMap};

/// A stand-in for a player. It leaves its slot to the strategy and, as the host, starts the first pull.
pub struct RaidBot {
    has_started: bool,
}

impl Bot<Raid> for RaidBot {
    fn new(_: &RaidMap, _: u64) -> Self {
        Self { has_started: false }
    }

    fn think(&mut self, _: &RaidMap, view: &View, me: Option<Entity<'_>>) -> Intent<RaidInput> {
        let intent = Intent::holding(RaidInput { autopilot: true, ..RaidInput::default() });
        let should_start = view.get(ROOM).zip(me).is_some_and(|(it, me)| {
            it.get(room::PHASE) == Phase::Lobby && it.get(room::HOST) == me.get(raider::SEAT)
        });
        match should_start && !std::mem::replace(&mut self.has_started, true) {
            true => intent.pressing(RaidInput::START),
            false => intent,
        }
    }
}

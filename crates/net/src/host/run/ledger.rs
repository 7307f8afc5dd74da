//! What a host measures of each seat of a run.

use serde::{Deserialize, Serialize};
use tickhost_core::{Conduct, Input, Intent, Seat, ViewTime};

use crate::run::{Presence, RunSeat, SeatResult};

const IDLE_AFTER_S: u32 = 10;

/// Its times are in ticks since the run went live.
#[derive(Serialize, Deserialize)]
pub(super) struct Entry<I> {
    pub(super) player: RunSeat,
    pub(super) presence: Presence,
    pub(super) joined: Option<u32>,
    /// When they were last connected or, until they come, when their seat was added.
    pub(super) last_here: u32,
    pub(super) outside_yes_votes: Option<u16>,
    connected: u32,
    idle: u32,
    held: I,
    unchanged: u32,
}

impl<I: Input> Entry<I> {
    pub(super) fn new(player: RunSeat, last_here: u32) -> Self {
        let (joined, outside_yes_votes, [connected, idle, unchanged], held) = Default::default();
        let presence = Presence::Expected;
        Self {
            player,
            presence,
            joined,
            last_here,
            outside_yes_votes,
            connected,
            idle,
            held,
            unchanged,
        }
    }

    /// Counts one live tick of a connected player.
    pub(super) fn measure(
        &mut self,
        intent: &Intent<I>,
        is_excused: bool,
        (now, tick_hz): (u32, u32),
    ) {
        let mut held = intent.held.clone();
        held.stamp(ViewTime::PRESENT);
        let has_stirred = is_excused || intent.pressed.count() > 0 || held != self.held;
        self.unchanged = if has_stirred { 0 } else { self.unchanged + 1 };
        self.idle += u32::from(self.unchanged > IDLE_AFTER_S * tick_hz);
        (self.held, self.connected, self.last_here) = (held, self.connected + 1, now);
    }

    pub(super) fn result(&self, seat: Seat, conduct: Conduct, tick_hz: u32) -> SeatResult {
        let seconds = |ticks: u32| seconds(ticks, tick_hz);
        let has_left = self.presence == Presence::Gone && self.joined.is_some();
        SeatResult {
            seat,
            player: self.player.clone(),
            joined_s: self.joined.map(seconds),
            left_s: has_left.then(|| seconds(self.last_here)),
            connected_s: seconds(self.connected),
            idle_s: seconds(self.idle),
            voted_out: self.outside_yes_votes.is_some(),
            outside_yes_votes: self.outside_yes_votes.unwrap_or(0),
            conduct,
        }
    }
}

/// To a tenth.
pub(super) fn seconds(ticks: u32, tick_hz: u32) -> f32 {
    (ticks as f32 * 10.0 / tick_hz as f32).round() / 10.0
}

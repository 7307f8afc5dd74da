use serde::{Deserialize, Serialize};
use tickhost_core::Seat;
use tickhost_core::math::Vec3;

use crate::Slot;

/// What happens in a fight. A review is built from these.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum RaidEvent {
    /// The countdown of a pull has begun.
    PullStarted {
        /// The first of a room is 1.
        number: u32,
        /// The encounter's name.
        encounter: String,
    },
    /// The party has lasted to the end, or has died.
    PullEnded {
        /// Which of the two.
        cleared: bool,
        /// When, on the encounter's timeline.
        time_s: f32,
    },
    /// A boss's line, or a hint.
    Say {
        /// What to show.
        text: String,
    },
    /// A mechanic has resolved.
    Burst {
        /// Its place among the encounter's mechanics.
        mechanic: u16,
        /// Where.
        pos: Vec3,
        /// Which way it faced.
        yaw: f32,
    },
    /// The raider that it is shown on has lost health at a stroke or, below zero, gained it.
    Damage {
        /// How much.
        amount: f32,
    },
    /// A raider was hit by what the author says can be avoided.
    AvoidableHit {
        /// Who.
        slot: Slot,
        /// Who played them, unless it was a bot.
        seat: Option<Seat>,
        /// The name of the mechanic or the status.
        by: String,
        /// What it cost them.
        damage: f32,
        /// When, on the encounter's timeline.
        time_s: f32,
    },
    /// A raider has died.
    Death {
        /// Who.
        slot: Slot,
        /// Who played them, unless it was a bot.
        seat: Option<Seat>,
        /// The name of the mechanic or the status, or "a fall".
        by: String,
        /// When, on the encounter's timeline.
        time_s: f32,
    },
}

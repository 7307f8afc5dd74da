//! A run, from outside: what it is opened with, how it stands, and its result.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use tickhost_core::{Conduct, Seat};

/// The most seats that a run has in all, counting those that have gone.
pub const MAX_RUN_SEATS: usize = 64;

/// A match of one mission, for a roster.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct RunPlan {
    /// One that [`Game::teams`](tickhost_core::Game::teams) accepts.
    pub mission: String,
    /// Who plays. Each gets the seat of their place in the list.
    pub roster: Vec<RunSeat>,
    /// A team that has fewer players than this has open seats.
    pub team_sizes: BTreeMap<String, u16>,
    /// It gathers until it has this many, besides all of its roster.
    pub least_players: u16,
    /// The longest that it gathers. Whoever has not come by then is gone.
    pub gather_s: u32,
    /// The time from then until it is live.
    pub countdown_s: u32,
    /// The longest that it is live.
    pub limit_s: u32,
}

impl RunPlan {
    /// A minute to gather, a countdown of five seconds, an hour to play, and no open seats.
    pub fn new(mission: impl Into<String>, roster: Vec<RunSeat>) -> Self {
        let (mission, team_sizes) = (mission.into(), BTreeMap::new());
        Self {
            mission,
            roster,
            team_sizes,
            least_players: 1,
            gather_s: 60,
            countdown_s: 5,
            limit_s: 3600,
        }
    }
}

/// One player of a roster.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct RunSeat {
    /// The only account that can take the seat.
    pub account: String,
    /// The name that others see.
    pub name: String,
    /// The group that they came with.
    pub party: Option<String>,
    /// One of the mission's teams. If it is empty, the host chooses.
    pub team: String,
    /// A rank of the backend's own, which is only shown.
    pub tier: Option<String>,
}

/// The stages of a run, in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Phase {
    /// It waits for its roster.
    Gathering,
    /// Everybody is about to be let go.
    Countdown,
    /// The mission is on.
    Live,
    /// It has its result, and the room is about to close.
    Ended,
}

/// Where a seat's player is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Presence {
    /// They have not come yet.
    Expected,
    /// They are connected.
    Here,
    /// They have dropped, and may come back.
    Away,
    /// They cannot come back.
    Gone,
}

/// How a run stands.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct RunStatus {
    /// The mission.
    pub mission: String,
    /// Its stage.
    pub phase: Phase,
    /// The longest that the stage can still last.
    pub left_s: f32,
    /// Each seat's player, in order.
    pub seats: Vec<(RunSeat, Presence)>,
    /// How many more each team takes, if any.
    pub open: BTreeMap<String, u16>,
    /// It is set once the run has ended.
    pub result: Option<RunResult>,
}

/// What came of a run. Its times are seconds from when it went live.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct RunResult {
    /// The mission.
    pub mission: String,
    /// Whether it was cut short from outside, so that the game gave no verdict.
    pub aborted: bool,
    /// The team that has won.
    pub winner: Option<String>,
    /// The teams that had nobody left.
    pub forfeit: Vec<String>,
    /// Why it ended, for people to read.
    pub reason: String,
    /// Each team's score.
    pub scores: BTreeMap<String, i32>,
    /// How long it was live.
    pub duration_s: f32,
    /// Each seat, in order.
    pub seats: Vec<SeatResult>,
}

/// One seat of a [`RunResult`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct SeatResult {
    /// Its number.
    pub seat: Seat,
    /// Whose it was.
    pub player: RunSeat,
    /// When they came. It is zero for one who was there at the start, and `None` for one who never came.
    pub joined_s: Option<f32>,
    /// When they were last connected, if they have gone for good.
    pub left_s: Option<f32>,
    /// How long they were connected.
    pub connected_s: f32,
    /// How much of that came more than ten seconds after their controls last changed.
    pub idle_s: f32,
    /// Whether the room voted them out.
    pub voted_out: bool,
    /// How many voted for that from outside their party.
    pub outside_yes_votes: u16,
    /// What the game has on them.
    pub conduct: Conduct,
}

//! What a game and its host tell each other in a run: a match for a fixed roster, with a result.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::Seat;

/// What a game is told of the run that its room holds.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum RunNews {
    /// The room is a run of this mission, which [`Game::teams`](crate::Game::teams) has accepted. It comes
    /// first, and players are held still from then on.
    Opened(String),
    /// A seat belongs to this team. It comes before the seat's join, and no seat is used twice.
    Seated(Seat, String),
    /// The countdown is over.
    Live,
    /// A seat's player will not come back, or has never come. It follows any leave.
    Gone(Seat),
    /// The run has reached its time limit. Unless the game finishes it on this step, it is aborted.
    TimeUp,
}

/// How a run ended, as its game sees it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Outcome {
    /// The team that has won. A run that is lost or drawn has none.
    pub winner: Option<String>,
    /// The teams that had nobody left.
    pub forfeit: Vec<String>,
    /// Why it ended, for people to read.
    pub reason: String,
    /// Each team's score.
    pub scores: BTreeMap<String, i32>,
    /// What each player did.
    pub seats: BTreeMap<Seat, Conduct>,
}

/// What one player did in a run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Conduct {
    /// Where they finished a race, from one.
    pub place: Option<u16>,
    /// Whether the game had put them out.
    pub out: bool,
    /// The hits that they landed on enemies.
    pub enemy_hits: u32,
    /// The health that they took from teammates.
    pub team_harm: u32,
    /// The most of that which one teammate took.
    pub worst_team_harm: u32,
    /// How often they did what the mission counts as sabotage.
    pub sabotage: u32,
}

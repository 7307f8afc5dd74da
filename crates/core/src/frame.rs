use serde::{Deserialize, Serialize};

use crate::{Game, Intent, RunNews, Save, Seat, Tick};

/// All that reaches a game on one tick.
#[derive(Serialize, Deserialize)]
#[serde(bound = "")]
#[non_exhaustive]
pub struct Frame<G: Game> {
    /// The tick that this frame ends.
    pub tick: Tick,
    /// What happened outside the game, in order. It takes effect before the intents do.
    pub happenings: Vec<Happening<G::Command>>,
    /// What each player does, in order of seat.
    pub intents: Vec<(Seat, Intent<G::Input>)>,
}

// Recordings store these by position: a new variant goes last, and an old one never changes.
/// An event from outside the game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Happening<C> {
    /// A player takes a seat.
    Join {
        /// The seat, which was free.
        seat: Seat,
        /// The name that others see.
        name: String,
        /// Their account, unless they are a guest.
        account: Option<String>,
        /// The group that they came with.
        party: Option<String>,
    },
    /// A player gives up a seat.
    Leave(Seat),
    /// A player asks for something. The game decides whether they may.
    Command(Seat, C),
    /// The warm-up is over, and players can come. A game with a time of day sets it now.
    Opened,
    /// A debug command: put everything back as the level has it.
    ResetLevel,
    /// The room starts from a save, which has passed [`Save::check`]. It comes before any player.
    Load(Save),
    /// The room is a run, and this has happened to it.
    Run(RunNews),
}

impl<C> Happening<C> {
    /// A guest takes a seat.
    pub fn guest(seat: Seat, name: impl Into<String>) -> Self {
        Self::Join { seat, name: name.into(), account: None, party: None }
    }
}

impl<G: Game> Frame<G> {
    /// A frame in which nothing happens.
    pub fn new(tick: Tick) -> Self {
        Self { tick, happenings: Vec::new(), intents: Vec::new() }
    }

    /// What the player in `seat` does.
    pub fn intent(&self, seat: Seat) -> Option<&Intent<G::Input>> {
        let index = self.intents.binary_search_by_key(&seat, |(seat, _)| *seat).ok()?;
        Some(&self.intents[index].1)
    }
}

impl<G: Game> Clone for Frame<G> {
    fn clone(&self) -> Self {
        Self { tick: self.tick, happenings: self.happenings.clone(), intents: self.intents.clone() }
    }
}

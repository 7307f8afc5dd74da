use serde::{Deserialize, Serialize};

use crate::Game;

/// What a game keeps from one room to the next. It is the game's own JSON under the game's own version
/// number, so it outlives any change to the simulation.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Save {
    /// The [`Game::SAVE_VERSION`] that wrote it.
    pub version: u32,
    /// A JSON value.
    pub json: String,
}

impl Save {
    /// Whether `G` can start from it. The error names the cause.
    pub fn check<G: Game>(&self) -> Result<(), String> {
        match (G::SAVE_VERSION, self.version) {
            (0, _) => Err(format!("{} has no saves", G::NAME)),
            (ours, theirs) if theirs > ours => Err(format!(
                "the save is version {theirs}, and this build of {} reads up to {ours}",
                G::NAME
            )),
            _ => G::check_save(self),
        }
    }
}

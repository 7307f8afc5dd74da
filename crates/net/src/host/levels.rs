//! Saves, and going on to another level with everybody in their seat.
//!
//! Ticks and snapshots carry on across a change, so to a client the old level's entities simply go
//! and the new one's come.

use serde::{Deserialize, Serialize};
use tickhost_core::{Content, Game, Happening, LoadError, Mode, Rng, Save, Setup, Simulation};

use super::HostSession;
use crate::wire::{LevelName, ToClient};

/// What the game has asked the world outside for.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Wishes {
    /// The newest, which the next level starts from.
    save: Option<Save>,
    /// A host that takes the room over stores it again, since its store may be another.
    #[serde(skip)]
    is_stored: bool,
    /// It stays until the level has changed.
    level: Option<String>,
    #[serde(skip)]
    is_level_told: bool,
}

impl<G: Game> HostSession<G> {
    /// Has the game start from a save. Call it before the first step.
    pub fn load(&mut self, save: Save) -> Result<(), String> {
        save.check::<G>()?;
        self.happenings.insert(0, Happening::Load(save.clone()));
        (self.wishes.save, self.wishes.is_stored) = (Some(save), true);
        Ok(())
    }

    /// The game's newest save, once. A relay with no referee has none, since it steps nothing.
    pub fn poll_save(&mut self) -> Option<Save> {
        let is_new = !std::mem::replace(&mut self.wishes.is_stored, true);
        self.wishes.save.as_ref().filter(|_| is_new).cloned()
    }

    /// The level that the game wants next, once. Load it away from the tick, and give
    /// [`HostSession::change_level`] a new simulation of it.
    pub fn poll_next_level(&mut self) -> Option<String> {
        let is_new = !std::mem::replace(&mut self.wishes.is_level_told, true);
        self.wishes.level.as_ref().filter(|_| is_new).cloned()
    }

    /// Does both at once, for a host that may stall while a bundled level loads. Returns whether the
    /// level has changed.
    pub fn go_to_next_level(&mut self, level_seed: u64) -> Result<bool, LoadError> {
        let Some(name) = self.poll_next_level() else { return Ok(false) };
        let Setup { seed, tick_hz, .. } = self.simulation.setup();
        let setup = Setup::new(Rng::stream(seed, "next level").bits()).with_tick_hz(tick_hz);
        self.change_level(Simulation::new(Content::bundled(&name, level_seed)?, setup))?;
        Ok(true)
    }

    /// Carries on in a new simulation, which gets the newest save and then every seated player. A
    /// recording ends, since a file holds one level.
    pub fn change_level(&mut self, next: Simulation<G>) -> Result<(), String> {
        if self.mode != Mode::Snapshots {
            return Err("only a room with snapshots can change its level".to_owned());
        } else if self.run.is_some() {
            return Err("a run cannot change its level".to_owned());
        } else if next.setup().tick_hz != self.simulation.setup().tick_hz {
            return Err("a room cannot change its tick rate".to_owned());
        }
        self.finish_recording();
        let stopwatch = self.simulation.replace_stopwatch(Default::default());
        self.simulation = next.starting_at(self.tick);
        self.time_with(stopwatch);
        let joins = self.seats.taken.iter().map(|(&seat, it)| Happening::Join {
            seat,
            name: it.name.clone(),
            account: it.account.clone(),
            party: it.party.clone(),
        });
        let load = self.wishes.save.clone().map(Happening::Load);
        self.happenings = load.into_iter().chain([Happening::Opened]).chain(joins).collect();
        (self.wishes.level, self.events) = (None, Vec::new());
        let content = self.simulation.content().clone();
        self.broadcast(&ToClient::Level(LevelName::of(&content), self.inline(&content)));
        Ok(())
    }

    /// The level as a zlib stream, if it is small enough to send.
    pub(super) fn inline<'a>(&self, content: &'a Content<G>) -> Option<&'a [u8]> {
        Some(content.zlib()).filter(|it| it.len() <= self.settings.inline_level_bytes)
    }

    pub(super) fn note_wishes(&mut self) {
        let effects = self.simulation.effects();
        if let Some(save) = effects.saved() {
            (self.wishes.save, self.wishes.is_stored) = (Some(save.clone()), false);
        }
        if let Some(level) = effects.next_level() {
            (self.wishes.level, self.wishes.is_level_told) = (Some(level.to_owned()), false);
        }
    }
}

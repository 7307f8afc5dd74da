//! Eight players, or one and seven bots, practise a boss fight that somebody wrote in YAML.

mod bot;
mod bundled;
mod encounter;
mod events;
mod fight;
mod geometry;
mod input;
mod lobby;
mod map;
mod predictor;
pub mod schema;
mod self_test;
mod slot;
mod systems;
mod view;

use serde::{Deserialize, Serialize};
use tickhost_core::{Effects, Frame, Game, LoadError, Mode, Schema, Script, Setup, View};

use crate::bot::RaidBot;
#[cfg(feature = "schema")]
pub use crate::encounter::json_schema;
pub use crate::events::RaidEvent;
use crate::fight::Fight;
pub use crate::input::RaidInput;
use crate::lobby::Lobby;
pub use crate::lobby::RaidCommand;
use crate::map::RaidMap;
use crate::predictor::RaidPredictor;
pub use crate::slot::Slot;

/// The state of a room.
#[derive(Serialize, Deserialize)]
pub struct Raid {
    lobby: Lobby,
    fight: Fight,
}

impl Game for Raid {
    const NAME: &str = "raid";
    const VERSION: u32 = 2;
    const LEVELS: &[&str] = bundled::IDS;
    const LEVEL_NOUN: &str = "encounter";
    const LEVEL_EXTENSIONS: &[&str] = &["yaml", "yml"];
    const MODE: Mode = Mode::Lockstep;
    type Map = RaidMap;
    type Input = RaidInput;
    type Command = RaidCommand;
    /// Why a command was refused.
    type Message = String;
    type Event = RaidEvent;
    type Predictor = RaidPredictor;
    type Bot = RaidBot;

    fn schema() -> &'static Schema {
        &schema::SCHEMA
    }

    fn bundled(name: &str, _: u64) -> Option<String> {
        match name == self_test::SCRIPT.level {
            true => Some(self_test::LEVEL.to_owned()),
            false => bundled::level(name),
        }
    }

    fn import_level(name: &str, text: &str) -> Result<String, LoadError> {
        Ok(bundled::level_with(encounter::from_yaml(name, text)?))
    }

    fn load(name: &str, text: &str) -> Result<RaidMap, LoadError> {
        RaidMap::from_json(name, text)
    }

    fn new(map: &RaidMap, setup: Setup) -> Self {
        Self { lobby: Lobby::new(setup.seed), fight: Fight::new(&map.encounters[0], setup.tick_hz) }
    }

    fn step(&mut self, map: &RaidMap, frame: &Frame<Self>, effects: &mut Effects<Self>) {
        systems::tick(self, map, frame, effects);
    }

    fn view(&self, view: &mut View) {
        view::write(self, view);
    }

    fn counters(&self) -> Vec<(&'static str, u64)> {
        let fight::Tally { pulls, clears, deaths, avoidable_hits } = self.fight.tally;
        vec![
            ("pulls", pulls),
            ("clears", clears),
            ("deaths", deaths),
            ("avoidable_hits", avoidable_hits),
        ]
    }

    fn self_test() -> Script<Self> {
        self_test::SCRIPT
    }
}

//! Up to sixteen friends roam a landscape that is never sent, each with a squad of pet robots.

mod bot;
mod files;
mod ids;
mod input;
// For the page that draws it, and for tests.
#[doc(hidden)]
pub mod land;
mod map;
mod people;
mod pets;
mod placing;
mod predictor;
mod props;
pub mod schema;
mod self_test;
mod systems;

use std::collections::BTreeMap;
use std::path::Path;

use serde::{Deserialize, Serialize};
use tickhost_core::math::Vec3;
use tickhost_core::{Effects, EntityId, Frame, Game, LoadError, Schema, Script, Setup, View};
use tickhost_physics::{Streaming, World};

use crate::bot::WildsBot;
use crate::files::LevelFile;
use crate::ids::Band;
#[doc(hidden)]
pub use crate::ids::PET_IDS;
pub use crate::input::WildsInput;
use crate::map::WildsMap;
use crate::people::Player;
use crate::pets::Pets;
pub use crate::pets::{Refusal, RefusalCause, RosterEntry, WildsCommand, roster};
use crate::predictor::WildsPredictor;
use crate::props::Prop;

/// The state of a room. A client's prediction is one of these too, with only what is near in it.
#[derive(Serialize, Deserialize)]
pub struct Wilds {
    world: World,
    ground: Streaming,
    players: BTreeMap<EntityId, Player>,
    props: BTreeMap<EntityId, Prop>,
    /// A prediction has none.
    pets: Option<Pets>,
    player_ids: Band,
    out_of_world: u64,
}

/// A cosmetic event.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum WildsEvent {
    /// A player has started to swim.
    Splash {
        /// Where, on the surface.
        pos: Vec3,
    },
    /// A player has put a pet down.
    Deployed {
        /// Where.
        pos: Vec3,
    },
    /// A player has taken a pet back.
    Recalled {
        /// Where it was.
        pos: Vec3,
    },
    /// A prop hit something hard.
    Knock {
        /// Where.
        pos: Vec3,
        /// How much its velocity changed, in metres a second.
        strength: f32,
    },
}

impl Wilds {
    fn empty(tick_s: f32) -> Self {
        Self {
            world: World::new(tick_s),
            ground: Streaming::default(),
            players: BTreeMap::new(),
            props: BTreeMap::new(),
            pets: None,
            player_ids: Band::new(ids::PLAYER_IDS),
            out_of_world: 0,
        }
    }
}

impl Game for Wilds {
    const NAME: &str = "wilds";
    const VERSION: u32 = 3;
    const LEVELS: &[&str] = &["main-valley"];
    const LEVEL_EXTENSIONS: &[&str] = &["wilds"];
    const MAX_SEATS: u16 = 16;
    const COUNTERS: &[&str] = &["pets", "pet_fields"];
    type Map = WildsMap;
    type Input = WildsInput;
    type Command = WildsCommand;
    type Message = Refusal;
    type Event = WildsEvent;
    type Predictor = WildsPredictor;
    type Bot = WildsBot;

    fn schema() -> &'static Schema {
        &schema::SCHEMA
    }

    fn bundled(name: &str, seed: u64) -> Option<String> {
        let is_known = Self::LEVELS.contains(&name) || name == self_test::SCRIPT.level;
        is_known.then(|| LevelFile::new(name, seed).to_json())
    }

    fn import_level(name: &str, text: &str) -> Result<String, LoadError> {
        let mut level = LevelFile::read(name, text)?;
        if level.name.is_empty() {
            level.name = Path::new(name).file_stem().unwrap_or_default().to_string_lossy().into();
        }
        Ok(level.to_json())
    }

    fn load(name: &str, text: &str) -> Result<WildsMap, LoadError> {
        Ok(WildsMap::new(LevelFile::read(name, text)?))
    }

    fn bundled_game_file(level: &str) -> Option<&'static str> {
        (level == self_test::SCRIPT.level).then_some(self_test::GAME_FILE)
    }

    fn apply_game_file(map: &WildsMap, name: &str, text: &str) -> Result<WildsMap, LoadError> {
        Ok(map.under(files::Rules::read(name, text, &map.level.name)?))
    }

    fn new(map: &WildsMap, setup: Setup) -> Self {
        Self { pets: Some(Pets::new(&map.rules)), ..Self::empty(setup.tick_s()) }
    }

    fn step(&mut self, map: &WildsMap, frame: &Frame<Self>, effects: &mut Effects<Self>) {
        systems::host_tick(self, map, frame, effects);
    }

    fn view(&self, view: &mut View) {
        self.props.iter().for_each(|(&id, it)| it.write(id, &self.world, view));
        self.players.iter().for_each(|(&id, it)| it.write(id, view));
        self.pets.iter().for_each(|pets| pets.write(view));
    }

    fn counters(&self) -> Vec<(&'static str, u64)> {
        let own = [("out_of_world", self.out_of_world), ("regions", self.ground.regions() as u64)];
        own.into_iter().chain(self.pets.iter().flat_map(Pets::counters)).collect()
    }

    fn self_test() -> Script<Self> {
        self_test::SCRIPT
    }
}

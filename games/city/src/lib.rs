//! Open-world driving: run around a town, get into cars, and ram crates and each other.

mod bot;
mod clock;
mod crates;
mod game_file;
mod input;
mod map;
mod people;
mod predictor;
pub mod schema;
mod self_test;
mod systems;
mod town;
mod vehicles;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use tickhost_core::math::Vec3;
use tickhost_core::{Effects, EntityId, Frame, Game, LoadError, Schema, Script, Setup, View};
use tickhost_level::Level;
use tickhost_physics::World;

pub use crate::bot::CityBot;
use crate::clock::Clock;
use crate::crates::Crate;
pub use crate::input::CityInput;
pub use crate::map::CityMap;
use crate::people::Player;
pub use crate::predictor::CityPredictor;
use crate::vehicles::Vehicle;

/// The state of a room. A client's prediction is one of these too, with only what is near in it.
#[derive(Serialize, Deserialize)]
pub struct City {
    world: World,
    players: BTreeMap<EntityId, Player>,
    vehicles: BTreeMap<EntityId, Vehicle>,
    crates: BTreeMap<EntityId, Crate>,
    /// A prediction has none.
    clock: Option<Clock>,
    next_id: EntityId,
    out_of_world: u64,
}

/// A cosmetic event.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum CityEvent {
    /// A car or a crate hit something hard.
    Crash {
        /// Where.
        pos: Vec3,
        /// How much its velocity changed, in metres a second.
        strength: f32,
    },
}

impl City {
    fn empty(tick_s: f32) -> Self {
        Self {
            world: World::new(tick_s),
            players: BTreeMap::new(),
            vehicles: BTreeMap::new(),
            crates: BTreeMap::new(),
            clock: None,
            next_id: EntityId::FIRST,
            out_of_world: 0,
        }
    }
}

impl Game for City {
    const NAME: &str = "city";
    const VERSION: u32 = 6;
    const LEVELS: &[&str] = town::LEVELS;
    type Map = CityMap;
    type Input = CityInput;
    type Command = ();
    type Message = ();
    type Event = CityEvent;
    type Predictor = CityPredictor;
    type Bot = CityBot;

    fn schema() -> &'static Schema {
        &schema::SCHEMA
    }

    fn bundled(name: &str, seed: u64) -> Option<String> {
        let self_test = || (name == self_test::SCRIPT.level).then(self_test::level);
        town::bundled(name, seed).or_else(self_test).map(|level| level.to_json())
    }

    fn load(name: &str, text: &str) -> Result<CityMap, LoadError> {
        Ok(CityMap::new(Level::from_json(name, text)?))
    }

    fn bundled_game_file(level: &str) -> Option<&'static str> {
        game_file::bundled(level)
    }

    fn apply_game_file(map: &CityMap, name: &str, text: &str) -> Result<CityMap, LoadError> {
        Ok(CityMap { site: map.site.clone(), rules: game_file::read(name, text, map)? })
    }

    fn new(map: &CityMap, setup: Setup) -> Self {
        let mut city = Self::empty(setup.tick_s());
        vehicles::park(&mut city, map);
        crates::stack(&mut city, map);
        city.clock = Some(Clock::new(city.next_id.take(), &map.rules));
        city
    }

    fn step(&mut self, map: &CityMap, frame: &Frame<Self>, effects: &mut Effects<Self>) {
        systems::host_tick(self, map, frame, effects);
    }

    fn view(&self, view: &mut View) {
        self.vehicles.iter().for_each(|(&id, it)| it.write(id, &self.world, view));
        self.crates.iter().for_each(|(&id, it)| it.write(id, &self.world, view));
        self.players.iter().for_each(|(&id, it)| it.write(id, view));
        self.clock.iter().for_each(|clock| clock.write(view));
    }

    fn is_warm(&self) -> bool {
        let mut bodies = self.vehicles.keys().chain(self.crates.keys());
        bodies.all(|&id| self.world.state(id).is_none_or(|state| state.resting))
    }

    fn counters(&self) -> Vec<(&'static str, u64)> {
        vec![("out_of_world", self.out_of_world)]
    }

    fn self_test() -> Script<Self> {
        self_test::SCRIPT
    }
}

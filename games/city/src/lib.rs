//! Open-world driving: a town to run, climb and swim in, and vehicles to crash, sink and burn.

mod ai;
mod bot;
mod clock;
mod combat;
mod command;
mod crates;
mod event;
mod fixtures;
mod game_file;
mod ground;
mod input;
mod items;
mod lookups;
mod map;
mod missions;
mod people;
mod point_index;
mod predictor;
pub mod schema;
mod self_test;
mod streets;
mod systems;
mod town;
mod vehicles;
mod weather;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use tickhost_core::{
    Effects, EntityId, Frame, Game, LoadError, Rewind, Rng, Schema, Script, Seat, Setup, View,
};
use tickhost_level::Level;
use tickhost_physics::World;

use crate::ai::Life;
pub use crate::ai::Profile;
use crate::bot::CityBot;
use crate::clock::Clock;
use crate::combat::projectiles::Projectile;
pub use crate::command::{CityCommand, DebugCommand, PhoneCommand};
use crate::crates::Crate;
pub use crate::event::{Act, CityEvent, CityMessage};
use crate::fixtures::doors::Door;
use crate::fixtures::strips::Strip;
use crate::fixtures::{furniture, lifts, strips};
pub use crate::input::CityInput;
#[doc(hidden)]
pub use crate::items::ledger::Flow;
use crate::items::ledger::Ledger;
use crate::items::pickups::Pickup;
use crate::items::stations::Station;
use crate::map::CityMap;
use crate::missions::Missions;
use crate::people::Person;
use crate::predictor::CityPredictor;
use crate::vehicles::Vehicle;
use crate::vehicles::bays::Bay;
#[doc(hidden)]
pub use crate::vehicles::build::vehicle_shapes;
use crate::weather::Sky;

const SUBSTEP_COUNTERS: [&str; 4] = ["substeps_1", "substeps_2", "substeps_3", "substeps_4"];

type Out = Effects<City>;

/// The state of a room. A client's prediction is one of these too, with only what is near in it.
#[derive(Serialize, Deserialize)]
pub struct City {
    world: World,
    people: BTreeMap<EntityId, Person>,
    vehicles: BTreeMap<EntityId, Vehicle>,
    crates: BTreeMap<EntityId, Crate>,
    /// The loose furniture and the lifts, each with its place in the level's list.
    pieces: BTreeMap<EntityId, u16>,
    lifts: BTreeMap<EntityId, u16>,
    strips: BTreeMap<EntityId, Strip>,
    doors: BTreeMap<EntityId, Door>,
    stations: BTreeMap<EntityId, Station>,
    pickups: BTreeMap<EntityId, Pickup>,
    sky: Sky,
    /// A prediction has no use for these or for what follows.
    clock: Option<Clock>,
    projectiles: BTreeMap<EntityId, Projectile>,
    bays: Vec<Bay>,
    past: Rewind,
    ledger: Ledger,
    rng: Rng,
    life: Life,
    missions: Missions,
    next_id: EntityId,
    out_of_world: u64,
    /// How many ticks have been cut into one part, into two, and so on.
    ticks_by_substeps: [u64; 4],
}

impl City {
    fn empty(map: &CityMap, tick_s: f32) -> Self {
        Self {
            world: World::new(tick_s),
            people: BTreeMap::new(),
            vehicles: BTreeMap::new(),
            crates: BTreeMap::new(),
            pieces: BTreeMap::new(),
            lifts: BTreeMap::new(),
            strips: BTreeMap::new(),
            doors: BTreeMap::new(),
            stations: BTreeMap::new(),
            pickups: BTreeMap::new(),
            projectiles: BTreeMap::new(),
            past: Rewind::default(),
            ledger: Ledger::default(),
            rng: Rng::new(0),
            life: Life::default(),
            missions: Missions::default(),
            sky: Sky::default(),
            clock: None,
            bays: Vec::new(),
            next_id: furniture::id_of(map.furniture.len() as u32),
            out_of_world: 0,
            ticks_by_substeps: [0; 4],
        }
    }
}

impl Game for City {
    const NAME: &str = "city";
    const VERSION: u32 = 12;
    const LEVELS: &[&str] = town::LEVELS;
    const CATALOGUE: &[(&str, &[&str])] =
        &[("vehicle_classes", &vehicles::classes::NAMES), ("missions", &missions::BUNDLED)];
    const COUNTERS: &[&str] = &SUBSTEP_COUNTERS;
    type Map = CityMap;
    type Input = CityInput;
    type Command = CityCommand;
    type Message = CityMessage;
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
        Ok(CityMap::new(Level::from_json(name, text)?)
            .map_err(|fault| format!("{name}: {fault}"))?)
    }

    fn bundled_game_file(level: &str) -> Option<&'static str> {
        game_file::bundled(level)
    }

    fn apply_game_file(map: &CityMap, name: &str, text: &str) -> Result<CityMap, LoadError> {
        Ok(game_file::read(name, text, map)?)
    }

    fn prepare(map: &CityMap) {
        if map.has_life() {
            map.navigation();
        }
    }

    fn teams(map: &CityMap, mission: &str) -> Result<Vec<String>, String> {
        let mission = &map.book.missions[usize::from(map.book.find(mission)?)];
        Ok(mission.teams.iter().map(|it| it.name.clone()).collect())
    }

    fn is_out(&self, seat: Seat) -> bool {
        self.missions.is_out(seat)
    }

    fn is_debug(command: &CityCommand) -> bool {
        matches!(command, CityCommand::Debug(_))
    }

    fn describe(map: &CityMap) -> Option<String> {
        Some(map.describe())
    }

    fn new(map: &CityMap, setup: Setup) -> Self {
        let mut city = Self::empty(map, setup.tick_s());
        city.rng = Rng::stream(setup.seed, "city");
        systems::lay_out(&mut city, map);
        crates::stack(&mut city, map);
        lifts::install(&mut city, map);
        strips::lay(&mut city, map);
        let clock = Clock::new(city.next_id.take(), &map.rules, setup.seed);
        (city.sky, city.clock) = (clock.sky(&map.rules), Some(clock));
        city
    }

    fn step(&mut self, map: &CityMap, frame: &Frame<Self>, effects: &mut Effects<Self>) {
        systems::host_tick(self, map, frame, effects);
    }

    fn view(&self, view: &mut View) {
        self.pieces.iter().for_each(|(&id, &at)| furniture::write(id, at, &self.world, view));
        self.vehicles.iter().for_each(|(&id, it)| it.write(id, &self.world, view));
        self.crates.iter().for_each(|(&id, it)| it.write(id, &self.world, view));
        self.lifts.iter().for_each(|(&id, &at)| lifts::write(id, at, &self.world, view));
        self.strips.iter().for_each(|(&id, it)| it.write(id, view));
        self.doors.iter().for_each(|(&id, it)| it.write(id, view));
        self.stations.iter().for_each(|(&id, it)| it.write(id, view));
        self.pickups.iter().for_each(|(&id, it)| it.write(id, view));
        self.projectiles.iter().for_each(|(&id, it)| it.write(id, view));
        self.clock.iter().for_each(|clock| clock.write(self.sky, self.life.alarm(), view));
        self.life.write(view);
        self.missions.write(view);
        self.people.iter().for_each(|(&id, it)| it.write(id, view));
    }

    fn is_warm(&self) -> bool {
        let mut bodies = self
            .vehicles
            .iter()
            .filter(|(_, it)| it.bay.is_some())
            .map(|(id, _)| id)
            .chain(self.crates.keys());
        self.life.is_filled()
            && bodies.all(|&id| self.world.state(id).is_none_or(|state| state.resting))
    }

    fn counters(&self) -> Vec<(&'static str, u64)> {
        let substeps = SUBSTEP_COUNTERS.into_iter().zip(self.ticks_by_substeps);
        [("out_of_world", self.out_of_world)]
            .into_iter()
            .chain(substeps)
            .chain(ai::TALLIES.into_iter().zip(self.life.tallies(&self.people)))
            .collect()
    }

    fn self_test() -> Script<Self> {
        self_test::SCRIPT
    }
}

/// A time as a count of ticks, which is one at least.
fn ticks(seconds: f32, tick_s: f32) -> u16 {
    ((seconds / tick_s).round() as u16).max(1)
}

/// Counts a timer down, and says whether it has just run out.
fn count_down(ticks: &mut u16) -> bool {
    std::mem::replace(ticks, ticks.saturating_sub(1)) == 1
}

/// A full gauge of breath or of boost. It is a whole number, so that a prediction starts from it exactly.
const FULL: u16 = 10_000;

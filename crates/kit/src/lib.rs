//! A co-op physics game with its rules left out.
//!
//! The kit has people who walk, grab, carry, throw and fall as ragdolls, and props with joints that come
//! from the level. All of it is replicated and predicted. A game adds [`Rules`], which run on the host
//! alone, and [`Kit`] makes a [`Game`](tickhost_core::Game) of the two. `tickhost new` writes one.
//!
//! ```
//! use serde::{Deserialize, Serialize};
//! use tickhost_core::{Content, LoadError, Setup, Simulation};
//! use tickhost_kit::{Effects, EntityId, Frame, Kit, Rules, Schema, Stage, View, schema};
//!
//! // What clients see, besides the kit's players, bodies and joints.
//! schema! {
//!     static SCHEMA extends tickhost_kit::kinds;
//!     mod board {
//!         SCORE: u32;
//!     }
//! }
//!
//! // A crate that is about to fall through a hoop.
//! const COURT: &str = r#"{
//!     "version": 1,
//!     "name": "Court",
//!     "spawns": [{"pos": [5, 0, 0]}],
//!     "boxes": [{"pos": [0, -1, 0], "size": [40, 2, 40]}],
//!     "triggers": [{"name": "hoop", "pos": [0, 3, 0], "size": [2, 1, 2]}],
//!     "prefabs": {"crate": {"bodies": [
//!         {"mass_kg": 10, "boxes": [{"pos": [0, 0.25, 0], "size": [0.5, 0.5, 0.5]}]}
//!     ]}},
//!     "props": [{"prefab": "crate", "pos": [0, 5, 0]}]
//! }"#;
//!
//! #[derive(Serialize, Deserialize)]
//! struct Hoops {
//!     score: u32,
//! }
//!
//! impl Rules for Hoops {
//!     const NAME: &str = "hoops";
//!     const VERSION: u32 = 1;
//!     const LEVELS: &[&str] = &["court"];
//!     type Tuning = ();
//!     type Save = ();
//!     type Command = ();
//!     type Message = ();
//!     type Event = ();
//!
//!     fn schema() -> &'static Schema {
//!         &SCHEMA
//!     }
//!     fn level(name: &str) -> Option<&'static str> {
//!         (name == "court").then_some(COURT)
//!     }
//!     fn new(_stage: &mut Stage<'_, Self>, _save: ()) -> Self {
//!         Self { score: 0 }
//!     }
//!     fn step(&mut self, stage: &mut Stage<'_, Self>, _: &Frame<Kit<Self>>, _: &mut Effects<Kit<Self>>) {
//!         let baskets = stage.crossings().iter().filter(|it| it.trigger == "hoop" && it.entered);
//!         self.score += baskets.count() as u32;
//!     }
//!     fn view(&self, view: &mut View) {
//!         view.add(EntityId::FIRST, board::KIND).set(board::SCORE, self.score);
//!     }
//! }
//!
//! # fn main() -> Result<(), LoadError> {
//! let mut room = Simulation::new(Content::<Kit<Hoops>>::bundled("court", 0)?, Setup::new(0));
//! for tick in 0..90 {
//!     room.step(&Frame::new(tick));
//! }
//! assert_eq!(room.game().rules().score, 1);
//! # Ok(())
//! # }
//! ```

mod bot;
mod describe;
mod game;
mod ids;
mod input;
pub mod kinds;
mod map;
mod people;
mod predictor;
mod rules;
mod scene;
mod stage;
mod things;

pub use tickhost_core::{
    Effects, EntityId, Frame, Happening, Rng, Schema, Seat, View, choice, math, schema,
};
pub use tickhost_physics::{BodyState, Contact, JointDef, JointKind, Motor};

use crate::bot::KitBot;
pub use crate::game::{Kit, KitEvent};
pub use crate::ids::GAME_IDS;
pub use crate::input::KitInput;
use crate::map::KitMap;
use crate::predictor::KitPredictor;
pub use crate::rules::Rules;
pub use crate::stage::{Crossing, Stage};

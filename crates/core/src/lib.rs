//! The core of tickhost: what a game is, and how it is stepped, saved and seen.
//!
//! A room is a function of its log: `state(n + 1) = step(state(n), frame(n))`. A [`Frame`] holds one
//! tick's input for each seat and every outside event. Nothing else reaches a [`Game`].
//!
//! ```
//! use serde::{Deserialize, Serialize};
//! use tickhost_core::{
//!     Content, Effects, EntityId, Frame, Game, Intent, LoadError, Schema, Seat, Setup, Simulation,
//!     View, schema,
//! };
//!
//! // What clients see of the game.
//! schema! {
//!     static SCHEMA;
//!     mod board {
//!         SCORE: u32;
//!     }
//! }
//!
//! // What a player holds, and the buttons that they can press.
//! #[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
//! struct Pad;
//!
//! impl tickhost_core::Input for Pad {
//!     const BUTTONS: &[&str] = &["tap"];
//!     fn sanitized(self) -> Self {
//!         self
//!     }
//! }
//!
//! // The whole state.
//! #[derive(Serialize, Deserialize)]
//! struct Clicker {
//!     score: u32,
//! }
//!
//! impl Game for Clicker {
//!     const NAME: &str = "clicker";
//!     const VERSION: u32 = 1;
//!     const LEVELS: &[&str] = &["empty"];
//!     type Map = ();
//!     type Input = Pad;
//!     type Command = ();
//!     type Message = ();
//!     type Event = ();
//!     type Predictor = ();
//!     type Bot = ();
//!
//!     fn schema() -> &'static Schema {
//!         &SCHEMA
//!     }
//!     fn bundled(name: &str, _seed: u64) -> Option<String> {
//!         (name == "empty").then(String::new)
//!     }
//!     fn load(_name: &str, _text: &str) -> Result<(), LoadError> {
//!         Ok(())
//!     }
//!     fn new(_map: &(), _setup: Setup) -> Self {
//!         Self { score: 0 }
//!     }
//!     fn step(&mut self, _map: &(), frame: &Frame<Self>, _effects: &mut Effects<Self>) {
//!         self.score += frame.intents.iter().filter(|(_, it)| it.pressed.has(0)).count() as u32;
//!     }
//!     fn view(&self, view: &mut View) {
//!         view.add(EntityId::FIRST, board::KIND).set(board::SCORE, self.score);
//!     }
//! }
//!
//! # fn main() -> Result<(), LoadError> {
//! let content = Content::<Clicker>::bundled("empty", 0)?;
//! let mut room = Simulation::new(content.clone(), Setup::new(7));
//! let mut frame = Frame::new(room.tick());
//! frame.intents.push((Seat(0), Intent::holding(Pad).pressing(0)));
//! room.step(&frame);
//!
//! let copy = Simulation::restore(content, &room.checkpoint())?;
//! assert_eq!((copy.game().score, copy.hash()), (1, room.hash()));
//! # Ok(())
//! # }
//! ```
//!
//! A later release may add a field to a struct that has a default and public fields, such as
//! [`Identity`] or [`Outcome`], so end its literal with `..Default::default()`. Items that are hidden
//! from the documentation, in any of tickhost's crates, may change in any release.

mod bot;
mod content;
mod diff;
mod effects;
mod frame;
mod game;
mod hash;
mod identity;
mod ids;
mod input;
pub mod math;
mod mode;
mod nearby;
mod predictor;
mod rewind;
mod rng;
mod run;
mod save;
pub mod schema;
mod script;
mod simulation;
mod stopwatch;
mod sync_test;
mod view;
mod walking;

pub use bot::Bot;
pub use content::{Content, LevelText, LoadError};
pub use diff::Difference;
pub use effects::Effects;
pub use frame::{Frame, Happening};
pub use game::{Data, Game, Setup};
pub use hash::Hash;
pub use identity::Identity;
pub use ids::{EntityId, Seat, Tick};
pub use input::{Input, Intent, Presses, axis};
pub use mode::Mode;
pub use nearby::{choose_nearby, predicted_within_m};
pub use predictor::Predictor;
pub use rewind::{Rewind, ViewTime};
pub use rng::Rng;
pub use run::{Conduct, Outcome, RunNews};
pub use save::Save;
pub use schema::{Angle, Field, Kind, Schema};
pub use script::{Script, SimVersion};
pub use simulation::{RestoreError, Simulation, panic_message};
pub use stopwatch::Stopwatch;
pub use sync_test::{Desync, DesyncCause, SyncTest};
pub use view::{Entity, EntityMut, View};
pub use walking::walking_way;

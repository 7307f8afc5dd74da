//! A co-op physics game with its rules left out.
//!
//! The kit has people who walk, grab, carry, throw and fall as ragdolls, and props with joints that come
//! from the level. All of it is replicated and predicted. A game adds [`Rules`], which run on the host
//! alone, and [`Kit`] makes a [`Game`](tickhost_core::Game) of the two. `tickhost new` writes one.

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

pub use crate::bot::KitBot;
pub use crate::game::{Kit, KitEvent};
pub use crate::ids::GAME_IDS;
pub use crate::input::KitInput;
pub use crate::map::KitMap;
pub use crate::predictor::KitPredictor;
pub use crate::rules::Rules;
pub use crate::stage::{Crossing, Stage};

//! Deterministic physics for tickhost games, on rapier.
//!
//! [`Scenery`] is a level's static geometry, shared by every room. A [`World`] holds one room's rigid
//! bodies, and is saved with the game. A [`Mover`] is a character and a [`Car`] drives a body. Both
//! keep so little state that a client can rebuild them from a snapshot.
//!
//! ```
//! use tickhost_core::math::vec3;
//! use tickhost_level::{Block, Level};
//! use tickhost_physics::{Gait, Mover, MoverDef, Scenery, World};
//!
//! let mut level = Level::new("Yard");
//! level.boxes.push(Block { pos: vec3(0.0, -0.5, 0.0), size: vec3(40.0, 1.0, 40.0), ..Block::default() });
//! let (scenery, mut world) = (Scenery::new(&level), World::new(1.0 / 60.0));
//!
//! let mut walker = Mover::at(vec3(0.0, 1.0, 0.0));
//! for _ in 0..120 {
//!     world.step(&scenery);
//!     walker.step(&MoverDef::PERSON, Gait::towards(vec3(3.0, 0.0, 0.0)), &mut world, &scenery);
//! }
//! assert!(walker.grounded && walker.pos.y.abs() < 0.001 && walker.pos.x > 4.0);
//! ```

mod box_tree;
mod car;
mod fields;
mod hull;
mod land;
mod mover;
mod scenery;
mod shapes;
mod spiral;
mod world;

pub use box_tree::BoxTree;
pub use car::{Car, CarDef, Conditions, Controls};
pub use fields::BodyFields;
pub use hull::Hull;
pub use land::{Land, Landscape, LandscapeStats, Layout, Solid, Streaming, Survey};
pub use mover::{Gait, Mover, MoverDef, jostle};
pub use scenery::Scenery;
pub use shapes::Hit;
pub use spiral::spiral;
pub use world::{
    BodyDef, BodyState, Contact, Grip, Impact, JointDef, JointKind, Motor, Part, World,
};

//! The core of tickhost.

pub mod math;
mod rng;

pub use rng::Rng;

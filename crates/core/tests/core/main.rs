//! The core, through its public API.

mod diff;
mod rng;
mod schema;

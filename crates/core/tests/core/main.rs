//! The core, through its public API.

mod rng;
mod schema;

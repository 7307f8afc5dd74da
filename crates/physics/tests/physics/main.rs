//! Physics, through its public API.

mod bodies;
mod car;
mod mover;
mod scene;
mod walls;

//! The wilds, through their public API.

mod crowd;
mod determinism;
mod files;
mod ground;
mod land;
mod orders;
mod people;
mod prediction;
mod routing;
mod scenario;

//! The city, through its public API.

mod boarding;
mod bots;
mod desync;
mod determinism;
mod game_file;
mod lockstep;
mod prediction;
mod scenario;
mod seats;

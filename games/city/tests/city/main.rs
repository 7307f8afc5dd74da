//! The city, through its public API.

mod boarding;
mod bots;
mod classes;
mod collisions;
mod damage;
mod desync;
mod determinism;
mod driving;
mod foreseen;
mod game_file;
mod hits;
mod lockstep;
mod on_foot;
mod prediction;
mod scenario;
mod seats;
mod street;
mod water;
mod weather;

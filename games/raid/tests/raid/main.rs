//! The raid, through its public API.

mod bosses;
mod choices;
mod determinism;
mod encounters;
mod events;
mod faults;
mod files;
mod limits;
mod lobby;
mod lockstep;
mod log;
mod mechanics;
mod movement;
mod mutations;
mod prediction;
mod recording;
mod room;
mod statuses;
mod strategies;
mod targets;

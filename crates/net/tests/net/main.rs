//! The sessions, through the public harness.

mod bad_input;
mod clock;
mod debug_commands;
mod farm;
mod handover;
mod handshake;
mod link;
mod lockstep;
mod prediction;
mod presses;
mod runs;
mod seats;
mod snapshots;
mod social;
mod solo;
mod spectators;
mod sync_test;
mod toy;
mod voting;

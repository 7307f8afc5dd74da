//! Recordings of a small game, written and read in memory.

mod cost;
mod damage;
mod diff;
mod folder;
mod formats;
mod playing;
mod understudy;
mod verifying;
mod zoo;

//! All that runs on a tick worker. It has no socket, and waits for nothing but the next tick.

mod def;
mod handle;
mod recording;
mod room;
mod session;
mod status;
mod strain;
#[cfg(test)]
mod tests;
mod worker;

pub(crate) use def::Level;
pub use def::{GameDef, RoomDef};
pub(crate) use handle::{Change, Entrant, Remains, RoomHandle, Signals};
pub(crate) use recording::Recording;
pub(crate) use room::{Errand, Fittings, Follower, Frozen, Room, Verdict};
pub(crate) use session::Session;
pub(crate) use status::{RoomReport, run_summary};
pub(crate) use worker::WorkerHandle;

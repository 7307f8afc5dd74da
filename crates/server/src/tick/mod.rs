//! All that runs on a tick worker. It has no socket, and waits for nothing but the next tick.

mod pacer;
mod room;
mod session;
mod status;
#[cfg(test)]
mod tests;
mod worker;

pub(crate) use room::{Room, RoomHandle};
pub use session::RoomDef;
pub(crate) use status::RoomReport;
pub(crate) use worker::WorkerHandle;

//! A room, from outside its worker.

use std::any::Any;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use tickhost_core::Identity;
use tickhost_net::Hello;
use tokio::sync::{mpsc, oneshot, watch};

use super::session::Session;
use super::{Errand, Recording, RoomReport};
use crate::line::RoomEnd;

/// A client that has passed the gate.
pub(crate) struct Entrant {
    pub(crate) line: RoomEnd,
    pub(crate) hello: Hello,
    pub(crate) identity: Identity,
    /// When its hello arrived.
    pub(crate) arrived: Duration,
}

/// What a room is asked from outside. It looks on each tick.
#[derive(Default)]
pub(crate) struct Signals {
    /// Somebody is on the way, so the idle time starts again.
    pub(crate) expected: AtomicBool,
    /// A join token is good until then, so the room stays open for it.
    pub(crate) held_until_ms: AtomicU64,
    pub(crate) close: AtomicBool,
    /// Its level has been saved again, so it must close and reopen.
    pub(crate) reload: AtomicBool,
    pub(crate) change: Mutex<Option<Change>>,
    /// The other way: the level that the game has last asked for.
    pub(crate) next_level: watch::Sender<Option<String>>,
}

/// Another level, ready to be played.
pub(crate) struct Change {
    pub(crate) world: Box<dyn Any + Send>,
    pub(crate) recording: Option<Recording>,
}

#[derive(Clone)]
pub(crate) struct RoomHandle {
    pub(crate) door: mpsc::Sender<Entrant>,
    pub(super) errands: mpsc::Sender<Errand>,
    pub(crate) report: watch::Receiver<Arc<RoomReport>>,
}

impl RoomHandle {
    /// The answer to an errand, unless the room has ended.
    pub(crate) async fn ask<T>(
        &self,
        errand: impl FnOnce(oneshot::Sender<T>) -> Errand,
    ) -> Option<T> {
        let (answer, answered) = oneshot::channel();
        self.errands.send(errand(answer)).await.ok()?;
        answered.await.ok()
    }
}

/// Gives the world of a room that has ended, so that freeing it costs no tick.
pub(crate) type Remains = oneshot::Receiver<Box<dyn Session>>;

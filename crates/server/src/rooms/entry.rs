//! One room in the server's table, from the moment that it is asked for.

use std::net::IpAddr;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use tickhost_core::{Mode, Save};
use tokio::sync::watch;

use super::KnownLevel;
use super::ids::{new_code, new_id};
use super::runs::RunOrder;
use crate::refusal::Refusal;
use crate::tally::Share;
use crate::tick::{Level, RoomHandle, RoomReport, Signals};

/// What a room is asked to be.
pub(crate) struct Plan {
    pub(crate) level: Arc<KnownLevel>,
    /// What it plays, if the level or the game file is the room's own. Nobody is matched to such a room,
    /// here or on a server that it moves to.
    pub(crate) rules: Option<Arc<dyn Level>>,
    pub(crate) seats: Option<u16>,
    pub(crate) mode: Option<Mode>,
    /// Where its saves go, and what it starts from unless it has a `save`.
    pub(crate) save_slot: Option<String>,
    pub(crate) save: Option<Save>,
    pub(crate) private: bool,
    /// Whether everybody needs a join token. Such a room is private too.
    pub(crate) tokens_only: bool,
    /// Who asked, unless it was the server or its backend.
    pub(crate) asker: Option<IpAddr>,
    /// The name under which an allocation has taken a place for it.
    pub(crate) claim: Option<String>,
    /// For a room from another server: the name that it has on every server, and its epoch.
    pub(crate) lineage: Option<(String, u64)>,
    /// The level that it came with, if this server had none like it.
    pub(crate) brought: Option<Arc<KnownLevel>>,
    pub(crate) run: Option<RunOrder>,
    /// Its place among the rooms, from before its files are fetched until it is listed.
    pub(crate) place: Option<Share>,
}

impl Plan {
    /// A public room with the server's settings.
    pub(crate) fn on(level: &Arc<KnownLevel>, asker: Option<IpAddr>) -> Self {
        Self {
            level: level.clone(),
            rules: None,
            seats: None,
            mode: None,
            save_slot: None,
            save: None,
            private: false,
            tokens_only: false,
            asker,
            claim: None,
            lineage: None,
            brought: None,
            run: None,
            place: None,
        }
    }

    /// An id for a room that a player has asked for.
    pub(crate) fn new_id(&self) -> Result<String, Refusal> {
        if self.private { new_code() } else { new_id() }
    }
}

pub(crate) struct Entry {
    pub(crate) id: String,
    pub(crate) plan: Plan,
    pub(crate) seats: u16,
    pub(super) worker: usize,
    pub(super) signals: Arc<Signals>,
    /// `None` while it opens.
    pub(super) opened: watch::Receiver<Option<Result<RoomHandle, Refusal>>>,
}

impl Entry {
    /// Waits until it has opened.
    pub(crate) async fn ready(&self) -> Result<RoomHandle, Refusal> {
        let mut opened = self.opened.clone();
        let outcome = opened.wait_for(Option::is_some).await.ok().and_then(|it| it.clone());
        outcome.unwrap_or_else(|| Err(super::admission::draining()))
    }

    /// Starts its idle time again, for somebody who is on the way.
    pub(crate) fn expect(&self) {
        self.signals.expected.store(true, Relaxed);
    }

    /// Keeps it from closing as idle before this time on the server's clock.
    pub(crate) fn hold_until(&self, time: Duration) {
        self.signals
            .held_until_ms
            .fetch_max(time.as_millis().try_into().unwrap_or(u64::MAX), Relaxed);
    }

    /// `None` while it opens.
    pub(crate) fn report(&self) -> Option<Arc<RoomReport>> {
        Some(self.opened.borrow().as_ref()?.as_ref().ok()?.report.borrow().clone())
    }

    pub(crate) fn seats_taken(&self) -> usize {
        self.report().map_or(0, |report| report.seats_taken)
    }

    pub(crate) fn has_ended(&self) -> bool {
        let opened = self.opened.borrow();
        opened.as_ref().is_some_and(|it| it.as_ref().map_or(true, |room| room.door.is_closed()))
    }
}

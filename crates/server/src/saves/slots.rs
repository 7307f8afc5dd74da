//! Lends each slot to one room at a time, and stores what that room saves, off the tick.

use std::collections::BTreeMap;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, PoisonError, Weak};
use std::time::Duration;

use axum::http::StatusCode;
use tickhost_core::Save;
use tokio::sync::{OwnedMutexGuard, watch};
use tokio::time::{sleep, timeout};
use tokio_util::task::TaskTracker;

use super::SaveStore;
use crate::refusal::Refusal;

/// How long a room waits for the slot's last room to finish storing.
const HANDOVER: Duration = Duration::from_secs(2);
const FIRST_RETRY: Duration = Duration::from_millis(250);
const LONGEST_RETRY: Duration = Duration::from_secs(30);

type Lock = tokio::sync::Mutex<()>;

pub(crate) struct Slots {
    store: Arc<dyn SaveStore>,
    locks: Mutex<BTreeMap<(&'static str, String), Weak<Lock>>>,
    tasks: TaskTracker,
    /// How many attempts to store have failed.
    pub(crate) faults: AtomicU64,
}

pub(crate) fn is_slot_name(name: &str) -> bool {
    (1..=128).contains(&name.len()) && !name.contains(char::is_control)
}

impl Slots {
    pub(crate) fn new(store: Arc<dyn SaveStore>, tasks: TaskTracker) -> Self {
        Self { store, locks: Mutex::default(), tasks, faults: AtomicU64::new(0) }
    }

    /// Gives a slot's save, and what takes its later ones. The slot is free again once that has been
    /// dropped and its last save is stored.
    pub(crate) async fn take(
        self: &Arc<Self>,
        game: &'static str,
        slot: &str,
    ) -> Result<(Option<Save>, watch::Sender<Option<Save>>), Refusal> {
        let held = timeout(HANDOVER, self.lock(game, slot).lock_owned()).await.map_err(|_| {
            let message = "another room has that save slot, or is still storing its last save";
            Refusal::new(StatusCode::CONFLICT, "slot_in_use", message)
        })?;
        let save = self.store.load(game, slot).await.map_err(|error| {
            tracing::error!(game, slot, error, "a save did not load");
            Refusal::new(
                StatusCode::BAD_GATEWAY,
                "save_store",
                "the save could not be read: see the log",
            )
        })?;
        let (sender, saves) = watch::channel(None);
        self.tasks.spawn(self.clone().keep((game, slot.to_owned()), saves, held));
        Ok((save, sender))
    }

    fn lock(&self, game: &'static str, slot: &str) -> Arc<Lock> {
        let mut locks = self.locks.lock().unwrap_or_else(PoisonError::into_inner);
        locks.retain(|_, lock| lock.strong_count() > 0);
        let entry = locks.entry((game, slot.to_owned())).or_default();
        let lock = entry.upgrade().unwrap_or_default();
        *entry = Arc::downgrade(&lock);
        lock
    }

    /// Only the newest save waits. It is tried until it is stored, even after its room has closed.
    async fn keep(
        self: Arc<Self>,
        (game, slot): (&'static str, String),
        mut saves: watch::Receiver<Option<Save>>,
        _held: OwnedMutexGuard<()>,
    ) {
        while saves.changed().await.is_ok() {
            let mut pause = FIRST_RETRY;
            loop {
                let Some(save) = saves.borrow_and_update().clone() else { break };
                let Err(error) = self.store.store(game, &slot, &save).await else { break };
                tracing::error!(
                    game,
                    slot,
                    error,
                    "a save was not stored, and will be tried again"
                );
                self.faults.fetch_add(1, Relaxed);
                sleep(pause).await;
                pause = (pause * 2).min(LONGEST_RETRY);
            }
        }
    }
}

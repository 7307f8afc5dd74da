//! The server's folder of recordings, and the threads that write to it.

use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, SystemTime};
use std::{io, thread};

use tickhost_replay::{Folder, Retention, Subject, Tray};
use tokio::sync::Semaphore;
use tokio::task::spawn_blocking;
use tokio_util::task::TaskTracker;

use crate::RecordSettings;
use crate::refusal::Refusal;

/// With the time that a write takes, this is the most that a killed process loses.
const WRITE_INTERVAL: Duration = Duration::from_secs(1);
const SWEEP_INTERVAL: Duration = Duration::from_secs(5);
/// How many requests read files at once, so that a flood of them takes no more than a few threads.
const READERS: usize = 2;

pub(crate) struct Recordings {
    pub(crate) folder: Folder,
    retention: Retention,
    /// How many recordings have stopped early.
    pub(crate) faults: AtomicU64,
    /// Whether every room needs a join token.
    pub(crate) tokens_only: bool,
    readers: Arc<Semaphore>,
    tasks: TaskTracker,
}

impl Recordings {
    pub(crate) fn new(
        settings: RecordSettings,
        tokens_only: bool,
        tasks: TaskTracker,
    ) -> io::Result<Self> {
        let RecordSettings { folder, retention } = settings;
        let (folder, readers) = (Folder::at(folder), Arc::new(Semaphore::new(READERS)));
        folder.prepare()?;
        Ok(Self { folder, retention, faults: AtomicU64::new(0), tokens_only, readers, tasks })
    }

    /// Starts a room's writer, which runs until the tray is closed. A shutdown waits for it. Each
    /// room has its own, so that one long write costs no other room its two seconds.
    pub(crate) fn start(self: &Arc<Self>, room: &str, subject: Subject, run: u64) -> Option<Tray> {
        let (tray, room) = (Tray::default(), room.to_owned());
        let mut scribe = self.folder.scribe(subject, tray.clone(), run, self.retention);
        let (recordings, queue, token) = (self.clone(), tray.clone(), self.tasks.token());
        let name = room.clone();
        let spawned = thread::Builder::new().name("recording".to_owned()).spawn(move || {
            let mut is_open = true;
            while is_open {
                is_open = queue.wait(WRITE_INTERVAL);
                if let Err(error) = scribe.write() {
                    recordings.fault(&room, &error);
                }
            }
            if queue.has_moved()
                && let Err(error) = recordings.folder.mark_moved(run)
            {
                tracing::warn!(room, %error, "the recording shows the seed of a room that goes on");
            }
            drop((scribe, token));
        });
        spawned.inspect_err(|error| self.fault(&name, error)).ok().map(|_| tray)
    }

    fn fault(&self, room: &str, error: &io::Error) {
        self.faults.fetch_add(1, Relaxed);
        tracing::error!(room, %error, "the recording has stopped, and the room plays on");
    }

    /// Applies the retention settings, for ever.
    pub(crate) async fn sweep(self: Arc<Self>) {
        let mut last_error = None;
        loop {
            let (folder, retention) = (self.folder.clone(), self.retention);
            match spawn_blocking(move || folder.sweep(retention, SystemTime::now())).await {
                Ok(Ok(deleted)) => {
                    deleted
                        .iter()
                        .for_each(|id| tracing::info!(id, "an old recording was deleted"));
                    last_error = None;
                }
                Ok(Err(error)) if last_error.replace(error.kind()) != Some(error.kind()) => {
                    tracing::warn!(%error, "old recordings cannot be deleted");
                }
                _ => {}
            }
            let has_limits = retention != Retention::default();
            tokio::time::sleep(if has_limits { SWEEP_INTERVAL } else { SWEEP_INTERVAL * 720 })
                .await;
        }
    }

    /// Does a request's reading, away from tokio's threads.
    pub(crate) async fn read<T: Send + 'static>(
        &self,
        job: impl FnOnce(&Folder) -> Result<T, Refusal> + Send + 'static,
    ) -> Result<T, Refusal> {
        // The job holds its turn, since it goes on when its client hangs up.
        let (turn, folder) = (self.readers.clone().acquire_owned().await, self.folder.clone());
        let done = spawn_blocking(move || (job(&folder), turn).0).await;
        done.unwrap_or_else(|_| Err(Refusal::failed("the recording could not be read")))
    }
}

//! What lies between the tick and the disk.

use std::collections::BTreeMap;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use tickhost_core::{EntityId, Seat, Tick, View};

/// What may wait for a disk that has stalled. Past it the recording stops, and the room goes on.
const MAX_WAITING_BYTES: usize = 64 << 20;

pub(super) type Job = Box<dyn FnOnce(&Tray) -> Result<(), String> + Send>;

pub(super) enum Entry {
    Begin(Tick, Vec<u8>, BTreeMap<Seat, String>),
    Frame(Tick, Vec<u8>),
    Joined(Tick, Seat, String),
    Left(Tick, Seat),
    Event(Tick, EntityId, String),
    Bookmark(Tick, String),
    View(Tick, View),
    /// A checkpoint, of which the hash at least is kept.
    State(Tick, Vec<u8>),
    /// The state that a new round starts from.
    Cut(Tick, Vec<u8>),
    /// Work for the scribe's thread, which adds entries of its own, and the bytes that it holds.
    Job(usize, Job),
    /// With the last state, or the panic.
    End(Result<(Tick, Vec<u8>), String>),
}

impl Entry {
    fn bytes(&self) -> usize {
        let held = match self {
            Self::Begin(_, bytes, _) | Self::Frame(_, bytes) | Self::State(_, bytes) => bytes.len(),
            Self::Joined(.., text) | Self::Event(.., text) | Self::Bookmark(_, text) => text.len(),
            Self::View(_, view) => view.size_bytes(),
            Self::Cut(_, bytes) => bytes.len(),
            Self::Job(bytes, _) => *bytes,
            Self::Left(..) | Self::End(_) => 0,
        };
        size_of::<Self>() + held
    }
}

#[derive(Default)]
struct Load {
    entries: Vec<Entry>,
    bytes: usize,
    /// Why the newest recording stopped. Nothing more of it is taken.
    fault: Option<String>,
    is_fault_told: bool,
    is_closed: bool,
    is_urgent: bool,
    has_moved: bool,
}

/// A bounded queue from one room's [`Recorder`](crate::Recorder)s to its [`Scribe`](crate::Scribe).
/// Its lock is never held over I/O, and adding to it wakes no thread.
#[derive(Clone, Default)]
pub struct Tray(Arc<(Mutex<Load>, Condvar)>);

impl Tray {
    /// Why the newest recording stopped early, if it did.
    pub fn fault(&self) -> Option<String> {
        self.load().fault.clone()
    }

    /// Says that the room has gone.
    #[doc(hidden)]
    pub fn close(&self) {
        self.load().is_closed = true;
        self.0.1.notify_all();
    }

    /// Says that the room goes on elsewhere.
    #[doc(hidden)]
    pub fn mark_moved(&self) {
        self.load().has_moved = true;
    }

    /// Whether the room goes on elsewhere.
    #[doc(hidden)]
    pub fn has_moved(&self) -> bool {
        self.load().has_moved
    }

    /// Waits for `time`, for urgent work or until the tray closes, and returns whether it is still open.
    #[doc(hidden)]
    pub fn wait(&self, time: Duration) -> bool {
        let rests = |load: &mut Load| !load.is_closed && !std::mem::take(&mut load.is_urgent);
        let waited = self.0.1.wait_timeout_while(self.load(), time, rests);
        !waited.unwrap_or_else(PoisonError::into_inner).0.is_closed
    }

    pub(super) fn hurry(&self) {
        self.load().is_urgent = true;
        self.0.1.notify_all();
    }

    pub(super) fn is_taking(&self) -> bool {
        self.load().fault.is_none()
    }

    /// After a fault only jobs are taken, since a later recording needs them all to have run.
    pub(super) fn add(&self, entry: Entry) {
        let mut load = self.load();
        if load.bytes > MAX_WAITING_BYTES {
            load.is_fault_told &= load.fault.is_some();
            load.fault.get_or_insert_with(|| "the disk is too slow to keep up".to_owned());
        } else if load.fault.is_none() || matches!(entry, Entry::Job(..)) {
            load.bytes += entry.bytes();
            load.entries.push(entry);
        }
    }

    /// For a recording that begins.
    pub(super) fn clear_fault(&self) {
        self.load().fault = None;
    }

    /// All that waits, and a fault that has not been told of yet.
    pub(super) fn take(&self) -> (Vec<Entry>, Option<String>) {
        let mut load = self.load();
        let fresh = Vec::with_capacity(load.entries.len());
        let is_told = std::mem::replace(&mut load.is_fault_told, true);
        load.bytes = 0;
        (std::mem::replace(&mut load.entries, fresh), load.fault.clone().filter(|_| !is_told))
    }

    pub(super) fn fail(&self, fault: String) {
        let mut load = self.load();
        (load.fault, load.is_fault_told) = (Some(fault), true);
    }

    fn load(&self) -> MutexGuard<'_, Load> {
        self.0.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

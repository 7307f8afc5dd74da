use serde::Serialize;
use tickhost_core::{Difference, Seat, Tick};

/// The most characters that are kept of each text in a client's report.
const MAX_TEXT_CHARS: usize = 160;

/// How a lockstep room is doing.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct LockstepStats {
    /// Where a client that joins now starts from.
    pub checkpoint_tick: Tick,
    /// The newest tick whose hash has been decided.
    pub agreed_tick: Tick,
    /// The ticks on which two clients or more gave a hash, and all gave the true one.
    pub agreed_hashes: u64,
    /// How often a client has been found to have diverged.
    pub desyncs: u64,
    /// The checkpoints that were asked for, and came too large, too late or wrong.
    pub failed_checkpoints: u64,
    /// The newest desync.
    pub last_desync: Option<DesyncReport>,
}

/// A client that had diverged.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct DesyncReport {
    /// Its seat, unless it is a spectator.
    pub seat: Option<Seat>,
    /// The first tick whose hash was wrong.
    pub tick: Tick,
    /// Its own state against the true one, once it has compared them. This is the client's word.
    pub difference: Option<Difference>,
}

/// Cuts its texts, so that it fits a client's message and a line of a log.
pub(crate) fn shortened(mut difference: Difference) -> Difference {
    let Difference { field, path, left, right, .. } = &mut difference;
    for text in [field, path, left, right] {
        *text = text.chars().take(MAX_TEXT_CHARS).collect();
    }
    difference
}

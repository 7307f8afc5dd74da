use std::io;

use tickhost_core::{Difference, Tick};

use crate::FORMAT_VERSION;

/// Why a recording cannot be read, or does not hold.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The file could not be read.
    #[error("cannot read it: {0}")]
    Io(#[from] io::Error),
    /// It does not start as a recording does.
    #[error("it has no format version: it is not a tickhost recording")]
    Unversioned,
    /// A later release wrote it.
    #[error(
        "its format version is {0}, and this release reads up to {FORMAT_VERSION}: update tickhost"
    )]
    Newer(u16),
    /// Some of its bytes are not what was written.
    #[error("it is damaged: {0}")]
    Damaged(String),
    /// Its input track needs another build.
    #[error(
        "it was recorded on {recorded}, and this build runs {ours}. \
         Its view track still plays: open it in the page, or use `replay export`"
    )]
    OtherSimulation {
        /// The game and the simulation version in the file.
        recorded: String,
        /// Those of this build.
        ours: String,
    },
    /// Its frames no longer give its hashes.
    #[error("it does not give its stored hash at tick {tick}{}", detail(.difference))]
    Mismatch {
        /// The tick of the first hash that is wrong.
        tick: Tick,
        /// The tick of the next stored checkpoint, and how it differs from what the frames give.
        difference: Option<Box<(Tick, Difference)>>,
    },
    /// The game panicked where the room did not.
    #[error("the game panicked on tick {0}, which it did not when it was recorded: {1}")]
    Panicked(Tick, String),
}

fn detail(difference: &Option<Box<(Tick, Difference)>>) -> String {
    let detail =
        |(tick, it): &(_, _)| format!("; stored against re-simulated at tick {tick}, {it}");
    difference.as_deref().map(detail).unwrap_or_default()
}

impl Error {
    pub(crate) fn damaged(cause: impl ToString) -> Self {
        Self::Damaged(cause.to_string())
    }
}

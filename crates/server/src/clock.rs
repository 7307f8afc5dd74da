use std::sync::LazyLock;
use std::time::{Duration, Instant};

use tickhost_core::Stopwatch;

/// The time since the server started. Tests put a clock of their own in its place.
pub(crate) trait Clock {
    fn now(&self) -> Duration;
}

/// The one clock that stamps messages and paces ticks.
#[derive(Clone, Copy)]
pub(crate) struct WallClock(Instant);

impl WallClock {
    pub(crate) fn start() -> Self {
        Self(Instant::now())
    }
}

impl Clock for WallClock {
    fn now(&self) -> Duration {
        self.0.elapsed()
    }
}

/// For the parts of a room's steps that its game marks.
pub(crate) fn stopwatch() -> Stopwatch {
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    Stopwatch::new(|| START.elapsed())
}

use std::time::Duration;

/// A session's time, from the page's milliseconds.
pub(crate) struct Clock {
    start_ms: f64,
    pub(crate) now: Duration,
}

impl Clock {
    pub(crate) fn starting_at(start_ms: f64) -> Self {
        Self { start_ms, now: Duration::ZERO }
    }

    /// A time that is earlier, or is no number, leaves it where it is.
    pub(crate) fn advance(&mut self, now_ms: f64) -> Duration {
        let now = Duration::try_from_secs_f64((now_ms - self.start_ms) / 1000.0);
        self.now = self.now.max(now.unwrap_or_default());
        self.now
    }
}

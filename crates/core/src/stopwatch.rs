use std::collections::BTreeMap;
use std::time::Duration;

/// Adds up the time of the parts of a step that a game marks with
/// [`Effects::timed`](crate::Effects::timed). The default has no clock, and measures nothing.
#[derive(Debug, Default)]
#[doc(hidden)]
pub struct Stopwatch {
    clock: Option<fn() -> Duration>,
    totals: BTreeMap<&'static str, Duration>,
}

impl Stopwatch {
    /// One that reads `clock`, which gives the time since any fixed moment.
    pub fn new(clock: fn() -> Duration) -> Self {
        Self { clock: Some(clock), totals: BTreeMap::new() }
    }

    /// The running total of each part, by name.
    pub fn totals(&self) -> &BTreeMap<&'static str, Duration> {
        &self.totals
    }

    pub(crate) fn now(&self) -> Option<Duration> {
        self.clock.map(|clock| clock())
    }

    pub(crate) fn add_since(&mut self, name: &'static str, start: Option<Duration>) {
        if let Some((start, end)) = start.zip(self.now()) {
            *self.totals.entry(name).or_default() += end.saturating_sub(start);
        }
    }
}

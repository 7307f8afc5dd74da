use std::time::Duration;

/// How far behind a loop may fall and still make up every tick. Time beyond it is given up.
const CATCH_UP_MS: u64 = 250;
const NANOS_PER_S: u128 = 1_000_000_000;

/// Says when a host steps. Tick `n` is due at exactly `n / hz`, so no error builds up, and rooms of one
/// rate wake their worker together.
pub struct Pacer {
    hz: u16,
    next: u64,
    skipped: u64,
}

impl Pacer {
    /// A pacer whose first tick is the first after `now`.
    pub fn new(hz: u16, now: Duration) -> Self {
        Self { hz, next: ticks_by(hz, now), skipped: 0 }
    }

    /// Takes one tick, if one is due.
    pub fn take(&mut self, now: Duration) -> bool {
        let owed = ticks_by(self.hz, now).saturating_sub(self.next);
        let skipped = owed.saturating_sub((u64::from(self.hz) * CATCH_UP_MS).div_ceil(1000));
        self.skipped += skipped;
        self.next += skipped + u64::from(owed > 0);
        owed > 0
    }

    /// How many ticks have been given up.
    pub fn skipped(&self) -> u64 {
        self.skipped
    }

    /// When the next tick is due.
    pub fn due(&self) -> Duration {
        Duration::from_nanos((u128::from(self.next) * NANOS_PER_S).div_ceil(self.hz.into()) as u64)
    }
}

/// How many ticks have come due by `now`, counting the one at zero.
fn ticks_by(hz: u16, now: Duration) -> u64 {
    (now.as_nanos() * u128::from(hz) / NANOS_PER_S) as u64 + 1
}

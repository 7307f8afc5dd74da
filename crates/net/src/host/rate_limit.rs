use std::time::Duration;

/// A token bucket for a client's messages.
///
/// A network that stalls delivers all that was sent meanwhile at once, so silence earns its full
/// worth of tokens, even past the bucket's size.
#[derive(Debug)]
pub(super) struct RateLimit {
    per_s: f64,
    tokens: f64,
    last: Duration,
}

impl RateLimit {
    const START_S: f64 = 2.0;
    /// The backlog that a link which trickles, and is never quite silent, may build up.
    const BUCKET_S: f64 = 20.0;

    /// An honest client sends one input packet a tick, and a few commands.
    pub(super) fn new(now: Duration, tick_hz: u16) -> Self {
        let per_s = f64::from(tick_hz) * 2.0 + 30.0;
        Self { per_s, tokens: per_s * Self::START_S, last: now }
    }

    pub(super) fn per_s(&self) -> f64 {
        self.per_s
    }

    /// When the last message came.
    pub(super) fn last(&self) -> Duration {
        self.last
    }

    /// Whether one more message is allowed.
    pub(super) fn admit(&mut self, now: Duration) -> bool {
        let earned = now.saturating_sub(self.last).as_secs_f64() * self.per_s;
        self.last = self.last.max(now);
        let most = (self.per_s * Self::BUCKET_S + earned).max(self.tokens);
        self.tokens = (self.tokens + earned).min(most) - 1.0;
        self.tokens >= 0.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn burst(limit: &mut RateLimit, at_s: u64) -> usize {
        (0..1_000_000).take_while(|_| limit.admit(Duration::from_secs(at_s))).count()
    }

    #[test]
    fn stall_earns_its_burst() {
        assert!(burst(&mut RateLimit::new(Duration::ZERO, 60), 600) >= 600 * 60);
    }

    #[test]
    fn steady_play_saves_up_twenty_seconds_at_most() {
        let mut limit = RateLimit::new(Duration::ZERO, 60);
        assert!((0..=600 * 60).all(|tick| limit.admit(Duration::from_secs(tick) / 60)));
        assert!((2990..3010).contains(&burst(&mut limit, 600)));
    }
}

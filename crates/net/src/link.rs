//! A seeded stand-in for a bad network.

use std::collections::BTreeMap;
use std::time::Duration;

use tickhost_core::Rng;

use crate::Delivery;

/// The longest that a reordered message is held back.
const HOLD_BACK_MS: f32 = 50.0;

/// How bad a link is. The default is perfect.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct LinkSettings {
    /// The mean round trip, half of it each way.
    pub rtt_ms: f32,
    /// Each way takes up to half of this more or less than its mean.
    pub jitter_ms: f32,
    /// The share of messages lost each way. A reliable one is sent again, a round trip later.
    pub loss: f32,
    /// The share of unreliable messages that come twice.
    pub duplicate: f32,
    /// The share of unreliable messages that are held back by up to 50 ms.
    pub reorder: f32,
}

impl LinkSettings {
    /// A link that only delays.
    pub fn new(rtt_ms: f32) -> Self {
        Self { rtt_ms, ..Self::default() }
    }

    /// The same with jitter.
    #[must_use]
    pub fn with_jitter(self, jitter_ms: f32) -> Self {
        Self { jitter_ms, ..self }
    }

    /// The same with loss.
    #[must_use]
    pub fn with_loss(self, loss: f32) -> Self {
        Self { loss, ..self }
    }

    /// The same with duplicates and reordering.
    #[must_use]
    pub fn with_disorder(self, duplicate: f32, reorder: f32) -> Self {
        Self { duplicate, reorder, ..self }
    }
}

/// One direction of a link.
#[derive(Debug)]
#[doc(hidden)]
pub struct Link {
    /// How it treats the messages sent from now on.
    pub settings: LinkSettings,
    rng: Rng,
    /// By arrival, and then by order of sending.
    flying: BTreeMap<(Duration, u64), Vec<u8>>,
    sent: u64,
    bytes: usize,
    last_reliable: Duration,
}

impl Link {
    /// A link whose every accident follows from `rng`.
    pub fn new(settings: LinkSettings, rng: Rng) -> Self {
        let flying = BTreeMap::new();
        Self { settings, rng, flying, sent: 0, bytes: 0, last_reliable: Duration::ZERO }
    }

    /// Puts a message on the link.
    pub fn send(&mut self, now: Duration, message: Vec<u8>) {
        let lost = self.rng.chance(self.settings.loss);
        if Delivery::of(&message) == Delivery::Reliable {
            let resend_ms = if lost { self.settings.rtt_ms } else { 0.0 };
            self.last_reliable = self.last_reliable.max(now + self.delay(resend_ms));
            self.fly(self.last_reliable, message);
        } else if !lost {
            if self.rng.chance(self.settings.duplicate) {
                let held_ms = self.rng.range(0.0, HOLD_BACK_MS);
                let due = now + self.delay(held_ms);
                self.fly(due, message.clone());
            }
            let held = self.rng.chance(self.settings.reorder);
            let held_ms = if held { self.rng.range(0.0, HOLD_BACK_MS) } else { 0.0 };
            let due = now + self.delay(held_ms);
            self.fly(due, message);
        }
    }

    /// The next message that has arrived by `now`, and when it did.
    pub fn poll(&mut self, now: Duration) -> Option<(Duration, Vec<u8>)> {
        let first = self.flying.first_entry().filter(|first| first.key().0 <= now)?;
        let ((due, _), message) = first.remove_entry();
        self.bytes -= message.len();
        Some((due, message))
    }

    /// The bytes that were sent and have not been polled.
    pub(crate) fn backlog_bytes(&self) -> usize {
        self.bytes
    }

    pub(crate) fn clear(&mut self) {
        self.flying.clear();
        (self.bytes, self.last_reliable) = (0, Duration::ZERO);
    }

    fn delay(&mut self, extra_ms: f32) -> Duration {
        let jitter_ms = self.settings.jitter_ms * self.rng.range(-0.5, 0.5);
        let ms = self.settings.rtt_ms / 2.0 + jitter_ms + extra_ms;
        Duration::from_micros((ms * 1000.0) as u64)
    }

    fn fly(&mut self, due: Duration, message: Vec<u8>) {
        self.sent += 1;
        self.bytes += message.len();
        self.flying.insert((due, self.sent), message);
    }
}

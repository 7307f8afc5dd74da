//! A client's two clocks, both counted in the host's ticks. The input clock runs ahead, so that each
//! input arrives just before its tick. The playback clock runs behind, so that there is a snapshot on
//! each side of what is drawn.
//!
//! Each is the client's own time plus an offset that is measured directly, with no feedback loop to
//! oscillate: the host says on which tick a packet came, and the client knows when it left.

use std::collections::VecDeque;

/// Offsets that differ by more than this mean that a clock has jumped, or that a link has stalled.
const JUMP_S: f64 = 0.5;

/// The recent samples of an offset, and the offset in use, which follows them without a lurch.
struct Offset {
    samples: VecDeque<f64>,
    used: f64,
    jump_ticks: f64,
}

impl Offset {
    const SAMPLES: usize = 40;

    fn new(first: f64, tick_hz: f64) -> Self {
        Self { samples: [first].into(), used: first, jump_ticks: JUMP_S * tick_hz }
    }

    /// Higher samples are slower packets. One that is far quicker than the rest shows them to be
    /// from a stall, or from before the host lost time.
    fn sample(&mut self, sample: f64) {
        self.samples.retain(|old| old - sample < self.jump_ticks);
        self.samples.push_back(sample);
        if self.samples.len() > Self::SAMPLES {
            self.samples.pop_front();
        }
    }

    /// What about 95% of packets are within.
    fn slow(&self) -> f64 {
        let mut highest = [f64::MIN; 3];
        for &sample in &self.samples {
            if let Some(place) = highest.iter().position(|&high| sample > high) {
                highest[place..].rotate_right(1);
                highest[place] = sample;
            }
        }
        highest[(self.samples.len() / 4).min(2)]
    }

    fn mean(&self) -> f64 {
        self.samples.iter().sum::<f64>() / self.samples.len() as f64
    }

    /// Being short makes packets late, so it rises faster than it falls.
    fn follow(&mut self, margin: f64, elapsed: f64) {
        let error = self.slow() + margin - self.used;
        let pace = match error {
            ..-4.0 | 1.0.. => 0.3,
            ..0.0 => 0.02,
            _ => 0.08,
        };
        let most = if error.abs() > self.jump_ticks { f64::MAX } else { elapsed * pace };
        self.used += error.clamp(-most, most);
    }
}

pub(super) struct Clocks {
    tick_hz: f64,
    snapshot_ticks: f64,
    /// How often the host has halved the rate of those.
    pub(super) halvings: u8,
    /// The host's tick when a packet arrives, less the client's when it left.
    up: Offset,
    /// The client's tick when a snapshot arrives, less the snapshot's own.
    down: Offset,
    /// The time of the last update, and the longest recent wait between two.
    updated: f64,
    update_gap: f64,
    /// The most that was lost of late, fading.
    loss_up: f64,
    loss_down: f64,
}

impl Clocks {
    /// Inputs wait this long at the host, against the jitter that samples do not show.
    const SPARE_TICKS: f64 = 0.75;
    /// A longer wait between updates is a stall, which no margin should cover.
    const LONGEST_FRAME_S: f64 = 0.2;
    const FADE_S: f64 = 5.0;

    /// The clocks for a hello sent at `sent_s`, whose answer at `now_s` said that `tick` was next.
    pub(super) fn new(
        (tick_hz, snapshot_hz): (u16, u16),
        tick: u32,
        sent_s: f64,
        now_s: f64,
    ) -> Self {
        let (tick_hz, tick) = (f64::from(tick_hz), f64::from(tick));
        let mut clocks = Self {
            tick_hz,
            snapshot_ticks: tick_hz / f64::from(snapshot_hz),
            halvings: 0,
            up: Offset::new(tick - sent_s * tick_hz, tick_hz),
            down: Offset::new(now_s * tick_hz - tick, tick_hz),
            updated: now_s * tick_hz,
            update_gap: 1.0,
            loss_up: 0.0,
            loss_down: 0.0,
        };
        clocks.up.used += clocks.input_margin();
        clocks.down.used += clocks.playback_margin();
        clocks
    }

    /// A packet sent at `sent_s` came `held_s` before the step that led to `tick`.
    pub(super) fn sample_up(&mut self, sent_s: f64, held_s: f64, tick: u32, loss: f32) {
        self.up.sample(f64::from(tick) - 1.0 - (held_s + sent_s) * self.tick_hz);
        self.loss_up = self.loss_up.max(loss.into());
    }

    /// The snapshot of `tick` came at `now_s`.
    pub(super) fn sample_down(&mut self, now_s: f64, tick: u32, loss: f32) {
        self.down.sample(now_s * self.tick_hz - f64::from(tick));
        self.loss_down = self.loss_down.max(loss.into());
    }

    pub(super) fn update(&mut self, now_s: f64) {
        let elapsed = (now_s * self.tick_hz - self.updated).max(0.0);
        self.updated += elapsed;
        let fade = (1.0 - elapsed / self.tick_hz / Self::FADE_S).max(0.0);
        for peak in [&mut self.update_gap, &mut self.loss_up, &mut self.loss_down] {
            *peak *= fade;
        }
        if elapsed < Self::LONGEST_FRAME_S * self.tick_hz {
            self.update_gap = self.update_gap.max(elapsed);
        }
        self.up.follow(self.input_margin(), elapsed);
        self.down.follow(self.playback_margin(), elapsed);
    }

    /// Every input up to this tick should have been sent.
    pub(super) fn input(&self, now_s: f64) -> f64 {
        now_s * self.tick_hz + self.up.used
    }

    /// The tick at which to draw what is not predicted.
    pub(super) fn playback(&self, now_s: f64) -> f64 {
        now_s * self.tick_hz - self.down.used
    }

    pub(super) fn interpolation_delay_ms(&self) -> f64 {
        (self.down.used - self.down.mean()).max(0.0) / self.tick_hz * 1000.0
    }

    /// Each further tick lets one more repeat of an input arrive in time. There are enough of them
    /// for about one input in a thousand to miss.
    fn input_margin(&self) -> f64 {
        let repeats = [0.004, 0.03, 0.16].iter().filter(|&&loss| self.loss_up > loss).count();
        Self::SPARE_TICKS + self.update_gap + repeats as f64
    }

    fn playback_margin(&self) -> f64 {
        self.snapshot_ticks
            * f64::from(1u8 << self.halvings)
            * if self.loss_down > 0.02 { 2.0 } else { 1.0 }
            + 0.5
    }
}

//! The newest checkpoint, and the frames around it.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};
use tickhost_core::Tick;

use crate::lockstep::{CHECKPOINT_TICKS, Frames};

/// The most that is kept while no client supplies a checkpoint.
const MAX_BYTES: usize = 32 << 20;

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Log {
    pub(super) checkpoint_tick: Tick,
    /// `None` at tick zero, which every client builds for itself.
    pub(super) checkpoint: Option<Vec<u8>>,
    /// The tick of the oldest frame.
    pub(super) first: Tick,
    frames: VecDeque<Vec<u8>>,
    bytes: usize,
}

impl Log {
    /// The tick after the newest frame.
    pub(super) fn tick(&self) -> Tick {
        self.first + self.frames.len() as Tick
    }

    pub(super) fn is_full(&self) -> bool {
        self.bytes > MAX_BYTES
    }

    pub(super) fn push(&mut self, frame: Vec<u8>) {
        self.bytes += size_of_val(&frame) + frame.capacity();
        self.frames.push_back(frame);
    }

    /// Some older frames stay, for clients that are a little behind.
    pub(super) fn set_checkpoint(&mut self, tick: Tick, bytes: Vec<u8>) {
        (self.checkpoint_tick, self.checkpoint) = (tick, Some(bytes));
        let dropped = tick.saturating_sub(CHECKPOINT_TICKS).saturating_sub(self.first);
        let dropped_bytes =
            self.frames.drain(..dropped as usize).map(|it| size_of_val(&it) + it.capacity());
        self.bytes -= dropped_bytes.sum::<usize>();
        self.first += dropped;
    }

    /// Frames from `first` on: one, and then as many as fit in `budget` bytes.
    pub(super) fn from(&self, first: Tick, budget: usize) -> Frames<'_> {
        let mut spent = 0;
        let frames = self.frames.range((first - self.first) as usize..).take_while(|frame| {
            let fits = spent == 0 || spent + frame.len() < budget;
            spent += frame.len() + 1;
            fits
        });
        Frames { first, frames: frames.map(Vec::as_slice).collect() }
    }

    /// The newest frames, up to `count`, that fit in `budget` bytes.
    pub(super) fn newest(&self, count: usize, budget: usize) -> Frames<'_> {
        let mut spent = 0;
        let fitting = self.frames.iter().rev().take(count).take_while(|frame| {
            spent += frame.len() + 2;
            spent <= budget
        });
        self.from(self.tick() - fitting.count() as Tick, usize::MAX)
    }
}

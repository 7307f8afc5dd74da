//! The player's inputs: what is held now, and what was sent for each recent tick.

use std::collections::VecDeque;
use std::time::Duration;

use tickhost_core::{Input, Intent, Tick, ViewTime};

use crate::wire::{FIRST_NUMBER, INPUTS_PER_PACKET, InputPacket};

/// Four seconds at 60 ticks a second, which is longer than any rollback or useful round trip.
const HISTORY: usize = 256;

pub(super) struct Inputs<I> {
    pub(super) held: I,
    /// The time of what was last drawn.
    pub(super) seen: ViewTime,
    /// By button. A tick takes one of each, and the rest wait for the next.
    waiting: Vec<u32>,
    counters: Vec<u16>,
    /// The intents for the ticks up to `next_tick`, with no gap.
    history: VecDeque<Intent<I>>,
    pub(super) next_tick: Tick,
    /// When each packet up to `next_packet` left.
    sent: VecDeque<Duration>,
    next_packet: u16,
}

impl<I: Input> Inputs<I> {
    pub(super) fn new(first_press_count: u16) -> Self {
        Self {
            held: I::default(),
            seen: ViewTime::default(),
            waiting: vec![0; I::BUTTONS.len()],
            counters: vec![first_press_count; I::BUTTONS.len()],
            history: VecDeque::new(),
            next_tick: 0,
            sent: VecDeque::new(),
            next_packet: FIRST_NUMBER,
        }
    }

    /// Returns whether the game has such a button.
    pub(super) fn press(&mut self, button: u8) -> bool {
        self.waiting.get_mut(usize::from(button)).map(|waiting| *waiting += 1).is_some()
    }

    /// Carries on from another tick.
    pub(super) fn jump_to(&mut self, tick: Tick) {
        self.history.clear();
        self.next_tick = tick;
    }

    /// The same on a new connection, whose packets are numbered anew.
    pub(super) fn restart(&mut self, tick: Tick) {
        self.jump_to(tick);
        self.sent.clear();
        self.next_packet = FIRST_NUMBER;
    }

    /// Fixes the intent for the next tick, and returns the packet that carries it.
    pub(super) fn commit(&mut self, now: Duration, ack: (u16, u32)) -> InputPacket<I> {
        let mut intent = Intent::holding(self.held.clone());
        intent.held.stamp(self.seen);
        for (button, (waiting, counter)) in
            self.waiting.iter_mut().zip(&mut self.counters).enumerate()
        {
            if *waiting > 0 {
                (*waiting, *counter) = (*waiting - 1, counter.wrapping_add(1));
                intent.pressed.add(button as u8);
            }
        }
        push_bounded(&mut self.history, intent);
        push_bounded(&mut self.sent, now);

        let mut newer = &I::default();
        let inputs = self.history.iter().rev().take(INPUTS_PER_PACKET).map(|intent| {
            let changed = std::mem::replace(&mut newer, &intent.held) != &intent.held;
            (intent.pressed, changed.then(|| intent.held.clone()))
        });
        let (number, tick, counters) = (self.next_packet, self.next_tick, self.counters.clone());
        let packet = InputPacket { number, ack, tick, counters, inputs: inputs.collect() };
        (self.next_packet, self.next_tick) = (number.wrapping_add(1), tick.saturating_add(1));
        packet
    }

    /// What was sent for `tick`, or neutral if nothing was.
    pub(super) fn intent(&self, tick: Tick) -> Intent<I> {
        from_end(&self.history, self.next_tick.wrapping_sub(tick)).cloned().unwrap_or_default()
    }

    pub(super) fn sent_at(&self, packet: u16) -> Option<Duration> {
        from_end(&self.sent, self.next_packet.wrapping_sub(packet).into()).copied()
    }
}

fn push_bounded<T>(recent: &mut VecDeque<T>, item: T) {
    if recent.len() == HISTORY {
        recent.pop_front();
    }
    recent.push_back(item);
}

/// The last item is one from the end.
fn from_end<T>(recent: &VecDeque<T>, back: u32) -> Option<&T> {
    recent.get(recent.len().checked_sub(back as usize)?)
}

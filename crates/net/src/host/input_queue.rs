//! One client's inputs, waiting for their ticks.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};
use tickhost_core::{Input, Intent, Presses, Tick};

use crate::Close;
use crate::wire::{INPUTS_PER_PACKET, InputPacket};

type Counters = [u16; Presses::MAX_BUTTONS];

#[derive(Serialize, Deserialize)]
struct Queued<I> {
    tick: Tick,
    held: I,
    counters: Counters,
}

/// Presses are running counters, so an input can be late, lost or dropped and its presses are still
/// taken, once: they show in every later input.
#[derive(Serialize, Deserialize)]
pub(super) struct InputQueue<I> {
    /// In order of tick.
    waiting: VecDeque<Queued<I>>,
    /// A second of ticks, which is more than any margin against jitter.
    capacity: usize,
    /// The newest input whose tick has come, and the tick on which the host got to it.
    held: I,
    held_tick: Option<Tick>,
    held_since: Tick,
    neutral_after_ticks: Tick,
    due: Counters,
    taken: Counters,
    /// Ticks that ran without their input, since the first input.
    pub(super) late: u32,
    pub(super) presses_taken: u32,
}

impl<I: Input> InputQueue<I> {
    pub(super) fn new(tick_hz: u16) -> Self {
        Self {
            waiting: VecDeque::new(),
            capacity: usize::from(tick_hz).max(32),
            held: I::default(),
            held_tick: None,
            held_since: 0,
            neutral_after_ticks: Tick::from(tick_hz) / 2,
            due: Counters::default(),
            taken: Counters::default(),
            late: 0,
            presses_taken: 0,
        }
    }

    pub(super) fn counting_from(self, count: u16) -> Self {
        Self { due: [count; Presses::MAX_BUTTONS], taken: [count; Presses::MAX_BUTTONS], ..self }
    }

    pub(super) fn len(&self) -> usize {
        self.waiting.len()
    }

    /// Lets go of everything, and keeps only the count of what has been taken.
    pub(super) fn rest(&mut self) {
        self.waiting.clear();
        (self.held, self.held_tick, self.due) = (I::default(), None, self.taken);
    }

    /// Sorts a packet's inputs in. `is_newest` says that no later packet has come.
    pub(super) fn push(&mut self, packet: InputPacket<I>, is_newest: bool) -> Result<(), Close> {
        if packet.counters.len() != I::BUTTONS.len() {
            return Err(Close::malformed("it counts another number of buttons than the game has"));
        }
        if !(1..=INPUTS_PER_PACKET).contains(&packet.inputs.len()) {
            return Err(Close::malformed("a packet holds one to four inputs"));
        }
        if is_newest {
            // A client that found itself far ahead has set its clock back.
            self.waiting.retain(|queued| queued.tick <= packet.tick);
        }
        let mut counters = Counters::default();
        counters.iter_mut().zip(packet.counters).for_each(|(counter, sent)| *counter = sent);
        let mut held = I::default();
        for (tick, (pressed, change)) in (0..=packet.tick).rev().zip(packet.inputs) {
            held = change.map_or(held, I::sanitized);
            self.insert(Queued { tick, held: held.clone(), counters });
            for button in pressed.iter().map(usize::from) {
                counters[button] = counters[button].wrapping_sub(1);
            }
        }
        Ok(())
    }

    fn insert(&mut self, input: Queued<I>) {
        if Some(input.tick) > self.held_tick
            && let Err(index) = self.waiting.binary_search_by_key(&input.tick, |it| it.tick)
        {
            self.waiting.insert(index, input);
            if self.waiting.len() > self.capacity {
                self.waiting.pop_front();
            }
        }
    }

    /// What the player does on `tick`. Each button is pressed once a tick at most, so two presses
    /// that came together still act twice.
    pub(super) fn take(&mut self, tick: Tick) -> Intent<I> {
        let ready = self.waiting.partition_point(|queued| queued.tick <= tick);
        if let Some(newest) = self.waiting.drain(..ready).next_back() {
            (self.held, self.due) = (newest.held, newest.counters);
            (self.held_tick, self.held_since) = (Some(newest.tick), tick);
        }
        if self.held_tick.is_some_and(|held| held != tick) {
            self.late = self.late.wrapping_add(1);
        }
        if tick - self.held_since > self.neutral_after_ticks {
            self.held = I::default();
        }
        let mut intent = Intent::holding(self.held.clone());
        let counters = self.due.iter().zip(&mut self.taken).take(I::BUTTONS.len());
        for (button, (due, taken)) in counters.enumerate() {
            if due.wrapping_sub(*taken) as i16 > 0 {
                *taken = taken.wrapping_add(1);
                intent.pressed.add(button as u8);
            }
        }
        self.presses_taken = self.presses_taken.wrapping_add(intent.pressed.count());
        intent
    }
}

#[cfg(test)]
mod tests {
    use serde::{Deserialize, Serialize};

    use super::*;

    #[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
    struct Stick(u32);

    impl Input for Stick {
        const BUTTONS: &[&str] = &["fire"];

        fn sanitized(self) -> Self {
            Self(self.0.min(1000))
        }
    }

    /// Holds its own tick, and has pressed `count` times so far.
    fn push(queue: &mut InputQueue<Stick>, tick: Tick, count: u16, is_newest: bool) {
        let inputs = vec![(Presses::default(), Some(Stick(tick)))];
        let packet = InputPacket { number: 0, ack: (0, 0), tick, counters: vec![count], inputs };
        queue.push(packet, is_newest).unwrap();
    }

    fn take(queue: &mut InputQueue<Stick>, ticks: std::ops::Range<Tick>) -> Vec<(u32, bool)> {
        ticks.map(|tick| queue.take(tick)).map(|it| (it.held.0, it.pressed.has(0))).collect()
    }

    #[test]
    fn sorted_and_taken_once() {
        let mut queue = InputQueue::new(60);
        push(&mut queue, 3, 1, true);
        for (tick, count) in [(1, 0), (2, 1), (2, 1)] {
            push(&mut queue, tick, count, false);
        }
        assert_eq!(take(&mut queue, 1..4), [(1, false), (2, true), (3, false)]);
        assert_eq!(queue.late, 0);
    }

    #[test]
    fn missing_tick_holds_without_presses_then_goes_neutral() {
        let mut queue = InputQueue::new(60);
        push(&mut queue, 5, 1, true);
        assert_eq!(take(&mut queue, 5..6), [(5, true)]);
        assert_eq!(take(&mut queue, 6..36), [(5, false); 30]);
        assert_eq!(take(&mut queue, 36..37), [(0, false)]);
    }

    #[test]
    fn late_press_carried_once() {
        let mut queue = InputQueue::new(60);
        push(&mut queue, 1, 0, true);
        take(&mut queue, 1..4);
        push(&mut queue, 2, 1, true);
        assert_eq!(take(&mut queue, 4..5), [(2, true)]);
        push(&mut queue, 2, 1, false);
        push(&mut queue, 5, 1, true);
        assert_eq!(take(&mut queue, 5..7), [(5, false), (5, false)]);
    }

    #[test]
    fn full_queue_drops_oldest_but_no_press() {
        let mut queue = InputQueue::new(30);
        (1..=40).for_each(|tick| push(&mut queue, tick, tick.min(3) as u16, true));
        assert_eq!(queue.len(), 32);
        let taken = take(&mut queue, 1..41);
        assert_eq!(taken[7..9], [(0, false), (9, true)]);
        assert_eq!(taken.iter().filter(|(_, pressed)| *pressed).count(), 3);
    }

    #[test]
    fn counters_wrap() {
        let mut queue = InputQueue::new(60);
        queue = queue.counting_from(u16::MAX);
        push(&mut queue, 1, 1, true);
        assert_eq!(take(&mut queue, 1..4), [(1, true), (1, true), (1, false)]);
    }

    #[test]
    fn held_is_sanitized() {
        let mut queue = InputQueue::new(60);
        push(&mut queue, 5000, 0, true);
        assert_eq!(take(&mut queue, 5000..5001), [(1000, false)]);
    }
}

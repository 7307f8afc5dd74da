//! Plays each cosmetic event once, though it may be predicted several times and then confirmed.

use std::collections::VecDeque;
use std::mem::{Discriminant, discriminant};

use tickhost_core::{EntityId, Tick};

/// The most events that are remembered, and the most that wait to be played.
const CAPACITY: usize = 512;

struct Played<E> {
    entity: EntityId,
    variant: Discriminant<E>,
    tick: Tick,
    confirmed: bool,
    /// The last run of the prediction that came upon it.
    pass: u64,
}

pub(super) struct Cues<E> {
    /// How far apart two tellings of one event can be.
    window_ticks: Tick,
    played: VecDeque<Played<E>>,
    /// The current run of the prediction, and the tick that it started from.
    pass: (u64, Tick),
    /// Each with the playback time that it waits for.
    waiting: VecDeque<(Tick, (Tick, EntityId, E))>,
}

impl<E> Cues<E> {
    pub(super) fn new(tick_hz: u16) -> Self {
        let window_ticks = Tick::from(tick_hz) / 5;
        Self { window_ticks, played: VecDeque::new(), pass: (1, 0), waiting: VecDeque::new() }
    }

    /// The prediction starts again from `tick`.
    pub(super) fn rewind(&mut self, tick: Tick) {
        self.pass = (self.pass.0 + 1, tick);
    }

    pub(super) fn predicted(&mut self, tick: Tick, entity: EntityId, event: E) {
        let (pass, start) = self.pass;
        let open = |it: &Played<E>| it.pass != pass && !(it.confirmed && it.tick < start);
        match self.nearest(tick, entity, &event, open) {
            Some(same) => same.pass = pass,
            None => self.play(0, (tick, entity, event), false, pass),
        }
    }

    /// An event from the host. One on an entity that is drawn in the past waits for its tick.
    pub(super) fn confirmed(
        &mut self,
        (tick, entity, event): (Tick, EntityId, E),
        is_predicted: bool,
    ) {
        match self.nearest(tick, entity, &event, |it| !it.confirmed) {
            Some(same) => (same.confirmed, same.tick) = (true, tick),
            None => self.play(if is_predicted { 0 } else { tick }, (tick, entity, event), true, 0),
        }
    }

    /// The next event whose time has come.
    pub(super) fn poll(&mut self, playback: f64) -> Option<(Tick, EntityId, E)> {
        let index =
            self.waiting.iter().position(|(due, _)| f64::from(*due) <= playback.max(0.0))?;
        self.waiting.remove(index).map(|(_, event)| event)
    }

    fn nearest(
        &mut self,
        tick: Tick,
        entity: EntityId,
        event: &E,
        open: impl Fn(&Played<E>) -> bool,
    ) -> Option<&mut Played<E>> {
        let same = |it: &Played<E>| it.entity == entity && it.variant == discriminant(event);
        let near = |it: &Played<E>| it.tick.abs_diff(tick) <= self.window_ticks;
        let candidates = self.played.iter_mut().filter(|it| same(it) && near(it) && open(it));
        candidates.min_by_key(|it| it.tick.abs_diff(tick))
    }

    fn play(&mut self, due: Tick, event: (Tick, EntityId, E), confirmed: bool, pass: u64) {
        let (tick, entity, variant) = (event.0, event.1, discriminant(&event.2));
        self.played.push_back(Played { entity, variant, tick, confirmed, pass });
        self.waiting.push_back((due, event));
        self.played.drain(..self.played.len().saturating_sub(CAPACITY));
        self.waiting.drain(..self.waiting.len().saturating_sub(CAPACITY));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const CAR: EntityId = EntityId::FIRST;

    fn drain(cues: &mut Cues<Option<u8>>, playback: f64) -> Vec<Tick> {
        std::iter::from_fn(|| cues.poll(playback)).map(|(tick, ..)| tick).collect()
    }

    #[test]
    fn predicted_plays_once() {
        let mut cues = Cues::new(60);
        cues.predicted(100, CAR, Some(1));
        cues.rewind(95);
        cues.predicted(101, CAR, Some(2));
        cues.confirmed((102, CAR, Some(3)), true);
        assert_eq!(drain(&mut cues, 0.0), [100]);
    }

    #[test]
    fn quick_succession_plays_each() {
        let mut cues = Cues::new(60);
        cues.predicted(100, CAR, Some(1));
        cues.predicted(102, CAR, Some(1));
        [100, 102, 104].into_iter().for_each(|tick| cues.confirmed((tick, CAR, Some(1)), true));
        assert_eq!(drain(&mut cues, 0.0), [100, 102, 104]);
    }

    #[test]
    fn interpolated_waits_for_its_tick() {
        let mut cues = Cues::new(60);
        cues.confirmed((100, CAR, None), false);
        assert_eq!(drain(&mut cues, 99.5), [0; 0]);
        assert_eq!(drain(&mut cues, 100.0), [100]);
    }
}

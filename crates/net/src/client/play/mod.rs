//! A client that has a seat: its snapshots, clocks, prediction and drawing, tied together.

mod news;

use std::sync::Arc;
use std::time::Duration;

use tickhost_core::{Content, EntityId, Game, Mode, Predictor, Tick, View, ViewTime};

use super::clock::Clocks;
use super::cues::Cues;
use super::decoding::SnapshotReader;
use super::inputs::Inputs;
use super::mirror::Mirror;
use super::prediction::{Parts, Prediction};
use super::smoothing::Smoothing;
use super::{ClientStats, Room};
use crate::arrivals::Arrivals;
use crate::wire::InputPacket;

/// A client that is further than this from its input clock jumps to it, and sends no inputs for the
/// ticks in between.
const CATCH_UP_S: f64 = 0.25;
/// Corrections are smoothed only for a client that has drawn this recently.
const WATCHED_FOR: Duration = Duration::from_secs(1);

pub(super) struct Play<G: Game> {
    pub(super) room: Room<G>,
    clocks: Clocks,
    reader: SnapshotReader,
    snapshots: Arrivals,
    last_snapshot: Option<Duration>,
    last_echo: Option<u16>,
    mirror: Mirror,
    /// The newest snapshot, and whether the prediction has yet to see it.
    pub(super) host: View,
    host_is_new: bool,
    prediction: Option<Prediction<G>>,
    predicts: bool,
    event_batches: Arrivals,
    cues: Cues<G::Event>,
    smoothing: Smoothing,
    last_drawn: Option<Duration>,
    scratch: [View; 2],
}

impl<G: Game> Play<G> {
    pub(super) fn new(room: Room<G>, clocks: Clocks, predicts: bool) -> Self {
        let (schema, tick_hz) = (G::schema(), room.tick_hz);
        Self {
            clocks,
            reader: SnapshotReader::new(schema, tick_hz),
            snapshots: Arrivals::default(),
            last_snapshot: None,
            last_echo: None,
            mirror: Mirror::new(schema, room.seat, tick_hz),
            host: View::new(schema),
            host_is_new: false,
            prediction: predicts.then(|| prediction_for(&room)).flatten(),
            predicts,
            event_batches: Arrivals::default(),
            cues: Cues::new(tick_hz),
            smoothing: Smoothing::default(),
            last_drawn: None,
            scratch: [View::new(schema), View::new(schema)],
            room,
        }
    }

    pub(super) fn change_level(&mut self, content: Arc<Content<G>>) {
        self.room.content = content;
        (self.prediction, self.smoothing) =
            (self.predicts.then(|| prediction_for(&self.room)).flatten(), Smoothing::default());
    }

    /// Starts a new connection, to a host that is at `tick`. What is drawn stays.
    pub(super) fn reconnect(&mut self, clocks: Clocks, tick: Tick) {
        (self.clocks, self.reader) = (clocks, SnapshotReader::new(G::schema(), self.room.tick_hz));
        (self.snapshots, self.event_batches, self.last_echo) = Default::default();
        self.prediction.iter_mut().for_each(Prediction::stop);
        if self.room.mode == Mode::Snapshots {
            self.mirror.doubt(tick);
        }
    }

    pub(super) fn knows_round_trip(&self) -> bool {
        self.last_echo.is_some()
    }

    pub(super) fn is_whole(&self) -> bool {
        self.mirror.is_whole()
    }

    pub(super) fn host_tick(&self) -> Tick {
        self.mirror.tick
    }

    pub(super) fn poll_cue(&mut self, now: Duration) -> Option<(Tick, EntityId, G::Event)> {
        self.cues.poll(self.clocks.playback(now.as_secs_f64()))
    }

    /// Sends the inputs that are due, and brings the prediction up to them.
    pub(super) fn update(
        &mut self,
        now: Duration,
        inputs: &mut Inputs<G::Input>,
        stats: &mut ClientStats,
        mut send: impl FnMut(InputPacket<G::Input>),
    ) {
        self.clocks.update(now.as_secs_f64());
        let due = (self.clocks.input(now.as_secs_f64()) as Tick).min(Tick::MAX - 1);
        let catch_up_ticks = (CATCH_UP_S * f64::from(self.room.tick_hz)) as Tick + 2;
        if due.abs_diff(inputs.next_tick) > catch_up_ticks {
            inputs.jump_to(due);
            self.prediction.iter_mut().for_each(Prediction::stop);
        }
        while inputs.next_tick <= due {
            send(inputs.commit(now, self.reader.ack()));
            stats.inputs_sent += 1;
            self.mirror.record_staleness(now, &mut stats.staleness_ms);
        }
        self.predict(now, inputs, stats);
    }

    fn predict(&mut self, now: Duration, inputs: &Inputs<G::Input>, stats: &mut ClientStats) {
        let Some(prediction) = &mut self.prediction else { return };
        let (map, focus) = (self.room.content.map(), self.mirror.focus);
        let parts = &mut Parts { map, inputs, cues: &mut self.cues, focus };
        prediction.advance(parts);
        if !std::mem::take(&mut self.host_is_new) {
            return;
        }
        let watched = self.last_drawn.is_some_and(|drawn| now < drawn + WATCHED_FOR);
        let ([before, after], times) = (&mut self.scratch, times(&self.clocks, now));
        if watched {
            compose(&self.mirror, Some(prediction), times, before);
        }
        if prediction.reconcile(parts, self.mirror.tick, &self.host) {
            stats.rollbacks += 1;
            if watched {
                compose(&self.mirror, Some(prediction), times, after);
                self.smoothing.absorb(now, before, after);
            }
        }
        stats.predicted = prediction.newest().map_or(0, |view| view.iter().len());
    }

    /// These two give the time of what is not predicted.
    pub(super) fn present(&self, view: &mut View) -> ViewTime {
        compose(&self.mirror, self.prediction.as_ref(), (f64::MAX, self.mirror.tick.into()), view);
        ViewTime::at(self.mirror.tick.into())
    }

    pub(super) fn draw(&mut self, now: Duration, view: &mut View) -> ViewTime {
        self.last_drawn = Some(now);
        let exact = &mut self.scratch[0];
        compose(&self.mirror, self.prediction.as_ref(), times(&self.clocks, now), exact);
        view.fill(|view| {
            self.smoothing.write(now, exact, view);
            self.mirror.focus.into_iter().for_each(|focus| view.focus(self.room.seat, focus));
        });
        ViewTime::at(self.drawn_tick(now))
    }

    /// The tick at which what is not predicted is drawn.
    pub(super) fn drawn_tick(&self, now: Duration) -> f64 {
        times(&self.clocks, now).1
    }
}

fn prediction_for<G: Game>(room: &Room<G>) -> Option<Prediction<G>> {
    let seat = Some(room.seat).filter(|_| !room.is_spectator())?;
    Some(Prediction::new(G::Predictor::new(room.content.map(), room.tick_hz, seat)?, room.tick_hz))
}

/// The ticks at which predicted entities and the others are drawn.
fn times(clocks: &Clocks, now: Duration) -> (f64, f64) {
    (clocks.input(now.as_secs_f64()), clocks.playback(now.as_secs_f64()))
}

fn compose<G: Game>(
    mirror: &Mirror,
    prediction: Option<&Prediction<G>>,
    (predicted_time, host_time): (f64, f64),
    view: &mut View,
) {
    view.fill(|view| {
        let predicted = prediction.and_then(|it| Some((it, it.write(predicted_time, view)?)));
        mirror
            .write(host_time, view, |id| predicted.is_some_and(|(it, among)| it.draws(among, id)));
    });
}

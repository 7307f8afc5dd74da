//! A session and the lines to its clients.

mod errands;
mod reporting;

use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use tickhost_core::{Save, panic_message};
use tickhost_net::{Close, HostTotals, Pacer, PeerId, RunResult, Transmit};
use tokio::sync::{mpsc, oneshot, watch};

pub(crate) use self::errands::{Errand, Follower, Frozen, Verdict};
use super::session::Session;
use super::status::RoomReport;
use super::{Change, Entrant, Recording, Remains, RoomHandle, Signals};
use crate::clock::Clock;
use crate::hooks::Moderator;
use crate::line::{INBOX_MESSAGES, RoomEnd};
use crate::metrics::Meter;

/// The most connections that are let in on one tick. The rest wait.
const DOOR_CONNECTIONS: usize = 32;
const WAITING_ERRANDS: usize = 8;

/// What a room has besides its session.
pub(crate) struct Fittings {
    pub(crate) id: String,
    pub(crate) seats: u16,
    pub(crate) idle_timeout: Duration,
    pub(crate) signals: Arc<Signals>,
    pub(crate) recording: Option<Recording>,
    pub(crate) saves: Option<watch::Sender<Option<Save>>>,
    pub(crate) result: Option<oneshot::Sender<RunResult>>,
    pub(crate) moderator: Option<Moderator>,
    pub(crate) meter: Meter,
    /// It is zero unless the room has come from another server.
    pub(crate) epoch: u64,
}

pub(crate) struct Room {
    session: Box<dyn Session>,
    recording: Option<Recording>,
    saves: Option<watch::Sender<Option<Save>>>,
    result: Option<oneshot::Sender<RunResult>>,
    moderator: Option<Moderator>,
    pacer: Pacer,
    door: mpsc::Receiver<Entrant>,
    lines: BTreeMap<PeerId, RoomEnd>,
    signals: Arc<Signals>,
    errands: mpsc::Receiver<Errand>,
    /// It stands still while it waits for this.
    verdict: Option<oneshot::Receiver<Verdict>>,
    idle_timeout: Duration,
    last_used: Duration,
    meter: Meter,
    /// What has gone into the meter.
    metered: (HostTotals, u64),
    report: RoomReport,
    published: watch::Sender<Arc<RoomReport>>,
    next_report: Duration,
    remains: oneshot::Sender<Box<dyn Session>>,
}

impl Room {
    /// It calls the game, so keep it away from any tick.
    pub(crate) fn new(
        session: Box<dyn Session>,
        fittings: Fittings,
        clock: &impl Clock,
    ) -> (Self, RoomHandle, Remains) {
        let report = RoomReport::first(&*session, &fittings);
        let Fittings { idle_timeout, signals, recording, saves, result, moderator, meter, .. } =
            fittings;
        let (knock, door) = mpsc::channel(DOOR_CONNECTIONS);
        let (ask, errands) = mpsc::channel(WAITING_ERRANDS);
        let (published, reader) = watch::channel(Arc::new(report.clone()));
        let (remains, ended) = oneshot::channel();
        let room = Self {
            session,
            recording,
            saves,
            result,
            moderator,
            pacer: Pacer::new(report.tick_hz, clock.now()),
            door,
            lines: BTreeMap::new(),
            signals,
            errands,
            verdict: None,
            idle_timeout,
            last_used: clock.now(),
            meter,
            metered: Default::default(),
            report,
            published,
            next_report: Duration::ZERO,
            remains,
        };
        (room, RoomHandle { door: knock, errands: ask, report: reader }, ended)
    }

    /// When [`Room::turn`] next has work.
    pub(super) fn due(&self) -> Duration {
        self.pacer.due()
    }

    /// Runs one tick at most, on all that has arrived by now, and gives the time that its snapshots took.
    /// An error is the reason to end it.
    pub(super) fn turn(&mut self, clock: &impl Clock, halvings: u8) -> Result<Duration, Close> {
        let start = clock.now();
        if self.signals.close.load(Relaxed) {
            return Err(Close::new(Close::NO_SUCH_ROOM, "the room was closed"));
        }
        if self.signals.reload.load(Relaxed) {
            return Err(Close::new(Close::RESTARTING, "the level has been reloaded"));
        }
        let is_due = self.pacer.take(start);
        if !self.run_errands()? || !is_due {
            return Ok(Duration::ZERO);
        }
        self.change_level();
        self.admit();
        // Spectators keep a room stepping, but not open.
        if self.signals.expected.swap(false, Relaxed) || self.session.seats_taken() > 0 {
            self.last_used = start;
        } else if start.saturating_sub(self.last_used) >= self.idle_timeout
            && start >= Duration::from_millis(self.signals.held_until_ms.load(Relaxed))
        {
            return Err(Close::new(Close::NO_SUCH_ROOM, "the room was empty, and has closed"));
        }
        self.recording.iter_mut().for_each(|it| it.turn(start, &mut *self.session));
        if self.session.is_idle() {
            self.measure_rest();
            return Ok(Duration::ZERO);
        }
        self.read();
        self.moderator.iter_mut().for_each(|it| it.turn(&mut *self.session));
        self.write();

        let stepping = clock.now();
        self.session.step(stepping);
        let stepped = clock.now();
        self.report.snapshot_halvings = halvings;
        self.session.replicate(halvings);
        self.pass_wishes_on();
        self.write();
        let end = clock.now();
        self.measure(start, stepped - stepping, end - start);
        self.session.failure().map_or(Ok(end - stepped), Err)
    }

    /// Ends a room whose game has panicked. It calls nothing of the game's but its destructor.
    pub(super) fn fail(mut self, panic: String) {
        tracing::error!(room = self.report.id, panic, "the game panicked, and its room has closed");
        self.session.fail_recording(&panic);
        self.report.failure = Some(panic);
        self.end(Close::new(Close::ROOM_FAILED, "the game failed, and its room has closed"));
    }

    /// Sends everybody away, those at the door too.
    pub(super) fn end(mut self, close: Close) {
        tracing::info!(room = self.report.id, reason = close.reason, "room closed");
        // One that was frozen may be playing on elsewhere.
        if self.verdict.is_none() {
            self.session.abort_run(&close.reason);
            self.pass_result_on();
        }
        let RoomReport { id, game, level, sim_version, tick, tick_hz, failure, .. } = self.report;
        let empty = RoomReport::default();
        let last = RoomReport { id, game, level, sim_version, tick, tick_hz, failure, ..empty };
        self.published.send_replace(Arc::new(last));
        self.door.close();
        let waiting = std::iter::from_fn(|| self.door.try_recv().ok()).map(|entrant| entrant.line);
        self.lines.into_values().chain(waiting).for_each(|line| line.close(close.clone()));
        if let Err(panic) = catch_unwind(AssertUnwindSafe(|| self.session.finish_recording())) {
            self.session.fail_recording(&panic_message(&*panic));
        }
        let _ = self.remains.send(self.session);
    }

    fn change_level(&mut self) {
        let change = self.signals.change.try_lock().ok().and_then(|mut change| change.take());
        let Some(Change { world, recording }) = change else { return };
        match self.session.change_level(world) {
            Ok(()) => {
                self.recording = recording;
                self.report.set_level(self.session.level());
            }
            Err(error) => tracing::error!(room = self.report.id, error, "the level did not change"),
        }
    }

    fn pass_result_on(&mut self) {
        if let Some(result) = self.session.poll_result()
            && let Some(sender) = self.result.take()
        {
            let _ = sender.send(result);
        }
    }

    fn pass_wishes_on(&mut self) {
        self.pass_result_on();
        if let Some((saves, save)) = self.saves.as_ref().zip(self.session.poll_save()) {
            saves.send_replace(Some(save));
        }
        if let Some(level) = self.session.poll_next_level() {
            self.signals.next_level.send_replace(Some(level));
        }
    }

    fn admit(&mut self) {
        for entrant in std::iter::from_fn(|| self.door.try_recv().ok()).take(DOOR_CONNECTIONS) {
            let Entrant { line, hello, identity, arrived } = entrant;
            if line.has_quit().is_some() {
                continue;
            }
            match self.session.admit(arrived, &hello, identity) {
                Ok(peer) => {
                    line.handle.set_seated(true);
                    self.lines.insert(peer, line);
                }
                Err(close) => {
                    self.meter.refusals.count_close(&close);
                    line.close(close);
                }
            }
        }
    }

    fn read(&mut self) {
        let mut reset = false;
        self.lines.retain(|&peer, line| {
            // Asked first, so that all that the client sent before it went is read.
            let has_quit = line.has_quit();
            self.session.set_writable(peer, line.is_writable());
            for (arrived, message) in std::iter::from_fn(|| line.receive()).take(INBOX_MESSAGES) {
                self.session.handle_message(arrived, peer, &message);
            }
            reset |= line.handle.take_reset();
            match has_quit {
                Some(true) => self.session.quit(peer),
                Some(false) => self.session.disconnect(peer),
                None => {}
            }
            has_quit.is_none()
        });
        if reset {
            self.session.reset_level();
        }
    }

    fn write(&mut self) {
        while let Some((peer, transmit)) = self.session.poll_transmit() {
            match transmit {
                Transmit::Message(message) => {
                    if let Some(Err(close)) = self.lines.get_mut(&peer).map(|it| it.send(message)) {
                        self.session.disconnect(peer);
                        self.send_away(peer, close);
                    }
                }
                Transmit::Close(close) => self.send_away(peer, close),
            }
        }
    }

    fn send_away(&mut self, peer: PeerId, close: Close) {
        if let Some(line) = self.lines.remove(&peer) {
            line.close(close);
        }
    }
}

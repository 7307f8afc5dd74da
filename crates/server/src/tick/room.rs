//! A session and the lines to its clients.

use std::collections::BTreeMap;
use std::time::Duration;

use tickhost_net::{Close, PeerId, Transmit};
use tokio::sync::mpsc::error::TryRecvError;
use tokio::sync::{mpsc, watch};

use super::pacer::Pacer;
use super::session::{RoomDef, Session};
use super::status::{ClientReport, RoomReport};
use crate::clock::Clock;
use crate::line::{INBOX_MESSAGES, RoomEnd};

/// The most connections that are let in on one tick. The rest wait.
const DOOR_CONNECTIONS: usize = 32;
const REPORT_INTERVAL: Duration = Duration::from_millis(200);

/// A room, from outside its worker.
#[derive(Clone)]
pub(crate) struct RoomHandle {
    pub(crate) door: mpsc::Sender<RoomEnd>,
    pub(crate) report: watch::Receiver<RoomReport>,
}

pub(crate) struct Room {
    session: Box<dyn Session>,
    pacer: Pacer,
    door: mpsc::Receiver<RoomEnd>,
    lines: BTreeMap<PeerId, RoomEnd>,
    /// Somebody has gone, and the game has not yet had the step that tells it.
    owes_step: bool,
    report: RoomReport,
    published: watch::Sender<RoomReport>,
    next_report: Duration,
}

impl Room {
    /// Builds the game's world, which is slow: call it away from any tick.
    pub(crate) fn open(id: &str, def: &RoomDef, clock: &impl Clock) -> (Self, RoomHandle) {
        let session = (def.open)();
        let report = RoomReport {
            id: id.to_owned(),
            game: def.game,
            level: def.level.clone(),
            sim_version: session.version().to_string(),
            tick_hz: def.tick_hz,
            counters: session.counters(),
            ..RoomReport::default()
        };
        let (knock, door) = mpsc::channel(DOOR_CONNECTIONS);
        let (published, reader) = watch::channel(report.clone());
        let room = Self {
            session,
            pacer: Pacer::new(def.tick_hz, clock.now()),
            door,
            lines: BTreeMap::new(),
            owes_step: false,
            report,
            published,
            next_report: Duration::ZERO,
        };
        (room, RoomHandle { door: knock, report: reader })
    }

    /// When [`Room::turn`] next has work.
    pub(super) fn due(&self) -> Duration {
        self.pacer.due()
    }

    /// Runs one tick at most, on all that has arrived by now.
    pub(super) fn turn(&mut self, clock: &impl Clock) {
        let start = clock.now();
        if !self.pacer.take(start) {
            return;
        }
        self.admit(start);
        if self.lines.is_empty() && !self.owes_step {
            return;
        }
        self.read();
        self.write();

        self.owes_step = false;
        let stepping = clock.now();
        self.session.step(stepping);
        self.report.step_us.record(clock.now() - stepping);
        self.session.replicate();
        self.write();
        self.report.tick_us.record(clock.now() - start);

        if start >= self.next_report || self.lines.is_empty() {
            self.next_report = start + REPORT_INTERVAL;
            self.publish();
        }
    }

    /// Ends a room whose game has panicked. It calls nothing of the game's but its destructor.
    pub(super) fn fail(mut self, panic: String) {
        tracing::error!(room = self.report.id, panic, "the game panicked, and its room has closed");
        let RoomReport { id, game, level, sim_version, tick, tick_hz, .. } = self.report;
        let failure = Some(panic);
        let empty = RoomReport::default();
        let last = RoomReport { id, game, level, sim_version, tick, tick_hz, failure, ..empty };
        self.published.send_replace(last);
        self.door.close();
        let close = Close::new(Close::ROOM_FAILED, "the game failed, and its room has closed");
        self.lines.into_values().for_each(|line| line.close(close.clone()));
    }

    fn admit(&mut self, now: Duration) {
        for line in std::iter::from_fn(|| self.door.try_recv().ok()).take(DOOR_CONNECTIONS) {
            line.handle.set_seated(true);
            self.lines.insert(self.session.connect(now), line);
        }
    }

    fn read(&mut self) {
        self.lines.retain(|&peer, line| {
            self.session.set_writable(peer, line.is_writable());
            line.handle.take_reset();
            for _ in 0..INBOX_MESSAGES {
                match line.receive() {
                    Ok((arrived, message)) => self.session.handle_message(arrived, peer, &message),
                    Err(TryRecvError::Empty) => break,
                    Err(TryRecvError::Disconnected) => {
                        self.session.disconnect(peer);
                        return false;
                    }
                }
            }
            true
        });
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
            self.owes_step = true;
        }
    }

    fn publish(&mut self) {
        let report = &mut self.report;
        report.clients.clear();
        report.lanes.clear();
        for (peer, stats) in self.session.players() {
            let Some(line) = self.lines.get(&peer) else { continue };
            report.clients.push(ClientReport::new(stats, line));
            *report.lanes.entry(line.handle.lane()).or_default() += 1;
        }
        (report.connections, report.players) = (self.lines.len(), report.clients.len());
        (report.tick, report.skipped_ticks) = (self.session.tick(), self.pacer.skipped);
        report.counters = self.session.counters();
        self.published.send_replace(report.clone());
    }
}

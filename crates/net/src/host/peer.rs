//! One client that has been let in: a player, or a spectator.

use std::collections::VecDeque;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use tickhost_core::{EntityId, Game, Seat, Tick};

use super::input_queue::InputQueue;
use super::interest::Viewer;
use super::replica::Replica;
use super::scene::Scene;
use super::{HostSettings, PeerStats};
use crate::arrivals::{Arrival, Arrivals};
use crate::codec::Header;
use crate::lockstep::{Frames, Pulse};
use crate::wire::{self, InputPacket, LinkReport, SNAPSHOT_BIT, ToClient, ToHost};
use crate::{Close, Gaze};

/// The commands that may wait, which is also the largest burst of them.
const MAX_WAITING_COMMANDS: usize = 256;
const MAX_COMMANDS_PER_TICK: usize = 8;

/// With this many snapshots unacknowledged a client is taken to be stalled.
const STALLED_AT_SNAPSHOTS: usize = 48;
const STALLED_SNAPSHOT_INTERVAL: Duration = Duration::from_millis(500);

/// How far a seat's inputs and commands have been taken. It outlives a connection, so that a client
/// which carries on loses and repeats nothing.
#[derive(Serialize, Deserialize)]
#[serde(bound = "")]
pub(super) struct Cursor<G: Game> {
    pub(super) inputs: InputQueue<G::Input>,
    pub(super) commands_taken: u32,
}

impl<G: Game> Cursor<G> {
    pub(super) fn new(tick_hz: u16, first_press_count: u16) -> Self {
        Self {
            inputs: InputQueue::new(tick_hz).counting_from(first_press_count),
            commands_taken: 0,
        }
    }
}

/// What every snapshot of one tick is made from.
#[derive(Clone, Copy)]
pub(super) struct Moment<'a> {
    pub(super) scene: &'a Scene,
    pub(super) tick: Tick,
    pub(super) stepped: Duration,
    pub(super) halvings: u8,
    /// The most snapshots between two that tell of something distant.
    pub(super) longest_period: u8,
}

pub(super) struct Seated<G: Game> {
    pub(super) seat: Seat,
    pub(super) name: String,
    /// Only a spectator has one.
    pub(super) gaze: Option<Gaze>,
    pub(super) cursor: Cursor<G>,
    link: Option<LinkReport>,
    commands: VecDeque<G::Command>,
    arrivals: Arrivals,
    last_packet: Option<(u16, Duration)>,
    replica: Replica,
    last_snapshot: Duration,
    event_batches: u16,
    /// The events of earlier ticks have been sent.
    events_from: Tick,
    snapshots: u64,
    pub(super) snapshot_bytes: u64,
}

impl<G: Game> Seated<G> {
    pub(super) fn new(seat: Seat, name: String, cursor: Cursor<G>, tick_hz: u16) -> Self {
        Self {
            seat,
            name,
            gaze: (seat == Seat::NOBODY).then(Gaze::default),
            cursor,
            link: None,
            commands: VecDeque::new(),
            arrivals: Arrivals::default(),
            last_packet: None,
            replica: Replica::new(tick_hz),
            last_snapshot: Duration::ZERO,
            event_batches: wire::FIRST_NUMBER,
            events_from: 0,
            snapshots: 0,
            snapshot_bytes: 0,
        }
    }

    pub(super) fn handle_message(
        &mut self,
        now: Duration,
        message: ToHost<G>,
    ) -> Result<(), Close> {
        match message {
            ToHost::Hello | ToHost::Relay(_) | ToHost::Say(_) => {
                Err(Close::malformed("it came out of turn"))
            }
            ToHost::Inputs(packet) => self.handle_inputs(now, packet),
            ToHost::Report(link) => {
                self.link = Some(link);
                Ok(())
            }
            ToHost::Watch(Gaze::Point(point)) if !point.is_finite() => {
                Err(Close::malformed("the place to watch is not finite"))
            }
            ToHost::Watch(gaze) if self.gaze.is_some() => {
                self.gaze = Some(gaze);
                Ok(())
            }
            ToHost::Watch(_) => Err(Close::malformed("only a spectator chooses what to watch")),
            ToHost::Command(_) if self.gaze.is_some() => {
                Err(Close::malformed("a spectator gives no commands"))
            }
            ToHost::Command(_) if self.commands.len() == MAX_WAITING_COMMANDS => {
                let reason = format!("too many commands: {MAX_WAITING_COMMANDS} are waiting");
                Err(Close::new(Close::TOO_FREQUENT, reason))
            }
            ToHost::Command(command) => {
                self.commands.push_back(command);
                Ok(())
            }
        }
    }

    fn handle_inputs(&mut self, now: Duration, packet: InputPacket<G::Input>) -> Result<(), Close> {
        let arrival = self.arrivals.note(packet.number);
        if arrival == Arrival::Repeat {
            return Ok(());
        }
        self.last_packet = Some((packet.number, now));
        self.replica.acknowledge(packet.ack);
        self.cursor.inputs.push(packet, arrival == Arrival::Newest)
    }

    /// The commands for the next frame.
    pub(super) fn take_commands(&mut self) -> impl Iterator<Item = G::Command> {
        let count = self.commands.len().min(MAX_COMMANDS_PER_TICK);
        self.cursor.commands_taken = self.cursor.commands_taken.wrapping_add(count as u32);
        self.commands.drain(..count)
    }

    /// Its snapshot, unless the client is stalled.
    pub(super) fn snapshot(
        &mut self,
        Moment { scene, tick, stepped, halvings, longest_period }: Moment<'_>,
        settings: &HostSettings,
    ) -> Option<Vec<u8>> {
        // One that is silent too is sent nothing, so that a frozen client's socket never fills.
        let was_heard = self.last_packet.is_some_and(|(_, came)| came > self.last_snapshot);
        let is_due = was_heard && stepped >= self.last_snapshot + STALLED_SNAPSHOT_INTERVAL;
        if self.is_stalled() && !is_due {
            return None;
        }
        let viewer = Viewer::new(scene, self.seat, self.gaze, (settings, longest_period));
        let header = Header { tick, halvings, focus: viewer.focus, ..self.header(stepped) };
        let bytes = self.replica.snapshot(&viewer, header, settings.snapshot_budget_bytes);
        self.last_snapshot = stepped;
        self.snapshots += 1;
        self.snapshot_bytes += bytes.len() as u64;
        Some(bytes)
    }

    /// What a relay sends in place of a snapshot.
    pub(super) fn pulse(&mut self, frames: Frames<'_>, stepped: Duration) -> Vec<u8> {
        let Header { echo, input_loss_percent, late_inputs, presses_taken, .. } =
            self.header(stepped);
        self.snapshots += 1;
        let number = wire::FIRST_NUMBER.wrapping_add(self.snapshots as u16);
        wire::encode(&(
            SNAPSHOT_BIT,
            Pulse { number, frames, echo, input_loss_percent, late_inputs, presses_taken },
        ))
    }

    /// What the client is told of its own inputs.
    fn header(&self, stepped: Duration) -> Header {
        let echo = self.last_packet.map(|(number, came)| {
            (number, stepped.saturating_sub(came).as_millis().try_into().unwrap_or(u16::MAX))
        });
        Header {
            echo,
            input_loss_percent: (self.arrivals.loss() * 100.0).round() as u8,
            late_inputs: self.cursor.inputs.late,
            presses_taken: self.cursor.inputs.presses_taken,
            ..Header::default()
        }
    }

    /// The message with those of `events` that the client sees, and that fit in `budget` bytes.
    pub(super) fn events(
        &mut self,
        events: &[(Tick, EntityId, G::Event)],
        budget: usize,
    ) -> Option<Vec<u8>> {
        let fresh = &events[events.partition_point(|it| it.0 < self.events_from)..];
        self.events_from = fresh.last().map_or(self.events_from, |it| it.0 + 1);
        let seen = fresh.iter().filter(|(_, id, _)| !self.is_stalled() && self.replica.sees(*id));
        let mut seen: Vec<_> = seen.cloned().collect();
        while !seen.is_empty() {
            let number = self.event_batches;
            let bytes = wire::encode(&ToClient::<G>::Events(number, seen.clone()));
            if bytes.len() <= budget || seen.len() == 1 {
                self.event_batches = number.wrapping_add(1);
                return Some(bytes);
            }
            seen.truncate((seen.len() * budget / bytes.len()).max(1));
        }
        None
    }

    pub(super) fn stats(&self) -> PeerStats {
        PeerStats {
            seat: self.seat,
            name: self.name.clone(),
            rtt_ms: self.link.map(|it| it.rtt_ms),
            snapshot_loss: self.link.map(|it| f32::from(it.loss_percent.min(100)) / 100.0),
            input_loss: self.arrivals.loss(),
            queued_inputs: self.cursor.inputs.len(),
            late_inputs: self.cursor.inputs.late,
            presses_taken: self.cursor.inputs.presses_taken,
            snapshots: self.snapshots,
            snapshot_bytes: self.snapshot_bytes,
            unacknowledged: self.replica.in_flight(),
        }
    }

    fn is_stalled(&self) -> bool {
        self.replica.in_flight() >= STALLED_AT_SNAPSHOTS
    }
}

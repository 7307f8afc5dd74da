//! What reaches a seated client: snapshots and events or, in lockstep, pulses and its own views.

use std::time::Duration;

use tickhost_core::{Entity, EntityId, Game, Tick, View};

use super::Play;
use crate::arrivals::Arrival;
use crate::client::ClientStats;
use crate::client::decoding::{Snapshot, SnapshotReader};
use crate::client::inputs::Inputs;
use crate::codec::{Header, Tier};
use crate::lockstep::Pulse;
use crate::{Close, Gaze};

impl<G: Game> Play<G> {
    /// A snapshot that has been overtaken is dropped: the newer one says all that it did.
    pub(in crate::client) fn handle_snapshot(
        &mut self,
        now: Duration,
        bytes: &[u8],
        inputs: &Inputs<G::Input>,
        stats: &mut ClientStats,
    ) -> Result<(), Close> {
        if self.snapshots.note(SnapshotReader::number(bytes)?) != Arrival::Newest {
            return Ok(());
        }
        let snapshot = self.reader.read(bytes)?;
        self.hear_of_inputs(now, snapshot.header, inputs, stats);
        stats.snapshot_bytes += bytes.len() as u64;
        self.apply(now, snapshot, stats);
        Ok(())
    }

    /// Takes what a relay's pulse says besides its frames.
    pub(in crate::client) fn handle_pulse(
        &mut self,
        now: Duration,
        pulse: &Pulse<'_>,
        inputs: &Inputs<G::Input>,
        stats: &mut ClientStats,
    ) {
        let &Pulse { number, echo, input_loss_percent, late_inputs, presses_taken, .. } = pulse;
        if self.snapshots.note(number) == Arrival::Newest {
            let tick = pulse.frames.first.saturating_add(pulse.frames.frames.len() as Tick);
            let header = Header {
                tick,
                echo,
                input_loss_percent,
                late_inputs,
                presses_taken,
                ..Header::default()
            };
            self.hear_of_inputs(now, header, inputs, stats);
        }
    }

    /// Takes the view of a lockstep client's own simulation, as if it were a snapshot.
    pub(in crate::client) fn handle_view(
        &mut self,
        now: Duration,
        (tick, view): (Tick, &View),
        gaze: Gaze,
        stats: &mut ClientStats,
    ) {
        let focus =
            if self.room.is_spectator() { gaze.focus(view) } else { view.focus_of(self.room.seat) };
        let header =
            Header { tick, complete: true, focus: focus.map(Entity::id), ..Header::default() };
        let removed =
            self.host.iter().map(Entity::id).filter(|&id| view.get(id).is_none()).collect();
        let mut seen = Vec::new();
        let changed = view.iter().filter_map(|entity| {
            let owned = entity.owner() == Some(self.room.seat) && !self.room.is_spectator();
            let tier = Tier { rough: false, owned };
            tier.filter(entity.info(), entity.lanes(), &mut seen);
            let is_same = |it: Entity<'_>| {
                (it.kind(), it.lanes(), it.owner().is_some()) == (entity.kind(), &seen[..], owned)
            };
            let is_known = self.host.get(entity.id()).is_some_and(is_same);
            (!is_known).then(|| (entity.id(), entity.kind(), tier, seen.clone()))
        });
        let changed = changed.collect();
        self.apply(now, Snapshot { header, removed, changed }, stats);
    }

    fn apply(&mut self, now: Duration, snapshot: Snapshot, stats: &mut ClientStats) {
        let header = snapshot.header;
        self.mirror.apply(now, snapshot);
        self.host.fill(|view| self.mirror.write(header.tick.into(), view, |_| false));
        (self.host_is_new, self.clocks.halvings) =
            (true, header.halvings.min(crate::wire::MAX_HALVINGS));
        self.clocks.sample_down(now.as_secs_f64(), header.tick, stats.loss_down);
        stats.interpolation_delay_ms = self.clocks.interpolation_delay_ms();

        let player = self.host.focus_of(self.room.seat).and_then(|it| it.world_pose());
        let truth = player.map(|pose| pose.pos);
        if let Some(error) = self.prediction.as_mut().and_then(|it| it.error_m(header.tick, truth))
        {
            stats.prediction_error_m.record(error.into());
            stats.last_prediction_error_m = Some((header.tick, error));
        }
        let gap = now.saturating_sub(self.last_snapshot.replace(now).unwrap_or(now));
        stats.longest_gap = stats.longest_gap.max(gap);
        stats.snapshots += 1;
        stats.entities = self.host.iter().len();
    }

    fn hear_of_inputs(
        &mut self,
        now: Duration,
        header: Header,
        inputs: &Inputs<G::Input>,
        stats: &mut ClientStats,
    ) {
        stats.loss_down = self.snapshots.loss();
        stats.loss_up = f32::from(header.input_loss_percent) / 100.0;
        stats.lead_ticks = inputs.next_tick.saturating_sub(header.tick);
        (stats.late_inputs, stats.presses_taken) = (header.late_inputs, header.presses_taken);

        let Some((packet, held_ms)) = header.echo else { return };
        let earlier = self.last_echo.replace(packet);
        let Some(sent) = inputs.sent_at(packet).filter(|_| earlier != Some(packet)) else { return };
        let held_s = f64::from(held_ms) / 1000.0;
        self.clocks.sample_up(sent.as_secs_f64(), held_s, header.tick, stats.loss_up);
        let rtt_ms = (now.saturating_sub(sent).as_secs_f64() - held_s).max(0.0) * 1000.0;
        if earlier.is_none() || stats.rtt_ms > rtt_ms + 500.0 {
            (stats.rtt_ms, stats.jitter_ms) = (rtt_ms, 0.0);
        }
        stats.jitter_ms += ((rtt_ms - stats.rtt_ms).abs() - stats.jitter_ms) / 8.0;
        stats.rtt_ms += (rtt_ms - stats.rtt_ms) / 8.0;
    }

    pub(in crate::client) fn handle_events(
        &mut self,
        batch: u16,
        events: Vec<(Tick, EntityId, G::Event)>,
    ) {
        if self.event_batches.note(batch) != Arrival::Repeat {
            self.confirm(events);
        }
    }

    /// Takes events that have really happened.
    pub(in crate::client) fn confirm(
        &mut self,
        events: impl IntoIterator<Item = (Tick, EntityId, G::Event)>,
    ) {
        let predicted = self.prediction.as_ref().and_then(|it| Some((it, it.newest()?)));
        for event in events {
            let is_predicted = predicted.is_some_and(|(it, view)| it.draws(view, event.1));
            self.cues.confirmed(event, is_predicted);
        }
    }
}

//! How a room keeps its report and its metrics up to date.

use std::sync::Arc;
use std::time::Duration;

use tickhost_net::DesyncReport;

use super::{Fittings, Room};
use crate::tick::recording::RecordingReport;
use crate::tick::session::Session;
use crate::tick::status::{ArrivalReport, ClientReport, RoomReport};

const REPORT_INTERVAL: Duration = Duration::from_millis(200);

impl RoomReport {
    pub(super) fn first(session: &dyn Session, fittings: &Fittings) -> Self {
        let (game, tick) = (session.game(), session.tick());
        let arrival = || ArrivalReport { tick, hash: session.hash().to_string() };
        let mut report = Self {
            id: fittings.id.clone(),
            game: game.name,
            sim_version: (game.identify)().0.to_string(),
            mode: Some(session.mode()),
            lockstep: session.lockstep_stats(),
            run: session.run_status(),
            tick,
            tick_hz: session.setup().tick_hz,
            seats: fittings.seats,
            seats_taken: session.seats_taken(),
            recording: fittings.recording.as_ref().map(|it| it.report(session)),
            epoch: fittings.epoch,
            arrival: (fittings.epoch > 0).then(arrival),
            ..Self::default()
        };
        report.set_level(session.level());
        report.count(session);
        report
    }

    fn count(&mut self, session: &dyn Session) {
        let counters = session.counters().into_iter();
        self.counters = counters.map(|(name, count)| (name.to_owned(), count)).collect();
        for (&name, total) in session.timed() {
            self.counters.insert(format!("{name}_us"), total.as_micros() as u64);
            self.timed_mean_us.insert(name, total.as_secs_f64() * 1e6 / self.steps.max(1) as f64);
        }
    }
}

impl Room {
    /// After a tick that began at `start`.
    pub(super) fn measure(&mut self, start: Duration, step: Duration, tick: Duration) {
        let (report, meter) = (&mut self.report, &self.meter);
        report.step_us.record(step);
        report.tick_us.record(tick);
        report.steps += 1;
        report.step_total_us += step.as_secs_f64() * 1e6;
        meter.time(step, tick);
        meter.late_ticks.inc_by((start >= self.pacer.due()).into());
        let now @ (totals, skipped) = (self.session.totals(), self.pacer.skipped());
        let (before, skipped_before) = std::mem::replace(&mut self.metered, now);
        meter.snapshots.inc_by(totals.snapshots - before.snapshots);
        meter.late_inputs.inc_by(totals.late_inputs - before.late_inputs);
        meter.skipped_ticks.inc_by(skipped - skipped_before);
        while let Some(DesyncReport { seat, tick, difference, .. }) = self.session.poll_desync() {
            let (seat, difference) = (seat.map(|it| it.0), difference.map(|it| it.to_string()));
            tracing::warn!(room = report.id, seat, tick, difference, "a client has diverged");
            meter.desyncs.inc();
        }

        let counts = (self.lines.len(), self.session.seats_taken());
        let changed = counts != (report.connections, report.seats_taken);
        if start >= self.next_report || changed || self.session.is_idle() {
            self.next_report = start + REPORT_INTERVAL;
            self.publish();
        }
    }

    /// After a turn with nobody to step for.
    pub(super) fn measure_rest(&mut self) {
        if self.recording_report() != self.report.recording {
            self.publish();
        }
    }

    fn recording_report(&self) -> Option<RecordingReport> {
        self.recording.as_ref().map(|recording| recording.report(&*self.session))
    }

    pub(super) fn publish(&mut self) {
        self.report.recording = self.recording_report();
        let report = &mut self.report;
        report.clients.clear();
        report.lanes.clear();
        for (peer, stats) in self.session.players() {
            let Some(line) = self.lines.get(&peer) else { continue };
            report.clients.push(ClientReport::new(stats, line));
            *report.lanes.entry(line.handle.lane()).or_default() += 1;
        }
        (report.connections, report.players) = (self.lines.len(), report.clients.len());
        (report.seats_taken, report.spectators) =
            (self.session.seats_taken(), self.session.spectators());
        (report.tick, report.skipped_ticks) = (self.session.tick(), self.pacer.skipped());
        (report.lockstep, report.run) = (self.session.lockstep_stats(), self.session.run_status());
        report.count(&*self.session);
        self.published.send_replace(Arc::new(report.clone()));
    }
}

//! What a room says of itself. It publishes a copy, so a request never waits for a worker.

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;
use std::time::Duration;

use serde::{Serialize, Serializer};
use serde_json::{Value, json};
use tickhost_core::{Mode, Tick};
use tickhost_net::{Distribution, LockstepStats, PeerStats, Presence, RunStatus};

use super::Level;
use super::recording::RecordingReport;
use crate::line::RoomEnd;

/// A room's part of `/health`.
#[derive(Clone, Default, Serialize)]
pub(crate) struct RoomReport {
    pub(crate) id: String,
    pub(crate) game: &'static str,
    pub(crate) level: String,
    #[serde(skip)]
    pub(crate) content: Option<Arc<dyn Level>>,
    pub(crate) sim_version: String,
    /// It rises with each move to another server.
    pub(crate) epoch: u64,
    pub(crate) arrival: Option<ArrivalReport>,
    pub(crate) mode: Option<Mode>,
    pub(crate) lockstep: Option<LockstepStats>,
    #[serde(serialize_with = "summarise")]
    pub(crate) run: Option<RunStatus>,
    /// The message of the panic that ended it.
    pub(crate) failure: Option<String>,
    pub(crate) tick: Tick,
    pub(crate) tick_hz: u16,
    pub(crate) skipped_ticks: u64,
    /// How often its worker has halved its rate of snapshots, for want of time.
    pub(crate) snapshot_halvings: u8,
    /// How many steps it has run on this server, and their time.
    pub(crate) steps: u64,
    pub(crate) step_total_us: f64,
    pub(crate) step_us: Timings,
    pub(crate) tick_us: Timings,
    /// The game's own, and `<name>_us` for each part of the step that it times.
    pub(crate) counters: BTreeMap<String, u64>,
    /// Each such part's mean time in a step.
    pub(crate) timed_mean_us: BTreeMap<&'static str, f64>,
    pub(crate) connections: usize,
    pub(crate) players: usize,
    /// The players, and the dropped ones whose seats wait.
    pub(crate) seats_taken: usize,
    pub(crate) seats: u16,
    pub(crate) spectators: usize,
    /// `None` on a server that does not record.
    pub(crate) recording: Option<RecordingReport>,
    pub(crate) lanes: BTreeMap<&'static str, usize>,
    pub(crate) clients: Vec<ClientReport>,
}

impl RoomReport {
    pub(super) fn set_level(&mut self, level: Arc<dyn Level>) {
        (self.level, self.content) = (level.name().to_owned(), Some(level.clone()));
    }
}

/// A run, as a backend wants it: with the accounts that are free for another, and the seats that are open.
pub(crate) fn run_summary(run: &RunStatus) -> Value {
    let gone = run.seats.iter().filter(|it| it.1 == Presence::Gone).map(|it| &it.0.account);
    let seats = run.seats.iter().map(|(it, presence)| {
        json!({"account": it.account, "name": it.name, "team": it.team, "tier": it.tier, "presence": presence})
    });
    let (gone, seats): (Vec<_>, Vec<_>) = (gone.collect(), seats.collect());
    json!({"mission": run.mission, "phase": run.phase, "seats": seats, "gone": gone, "open": run.open})
}

fn summarise<S: Serializer>(run: &Option<RunStatus>, serializer: S) -> Result<S::Ok, S::Error> {
    run.as_ref().map(run_summary).serialize(serializer)
}

/// The state in which a room came from another server.
#[derive(Clone, Serialize)]
pub(crate) struct ArrivalReport {
    pub(crate) tick: Tick,
    pub(crate) hash: String,
}

#[derive(Clone, Serialize)]
pub(crate) struct ClientReport {
    seat: u16,
    name: String,
    lane: &'static str,
    rtt_ms: Option<u16>,
    snapshot_loss: Option<f32>,
    input_loss: f32,
    queued_inputs: usize,
    late_inputs: u32,
    presses_taken: u32,
    snapshots: u64,
    snapshot_bytes: u64,
    unsent_bytes: usize,
}

impl ClientReport {
    pub(super) fn new(stats: PeerStats, line: &RoomEnd) -> Self {
        Self {
            seat: stats.seat.0,
            name: stats.name,
            lane: line.handle.lane(),
            rtt_ms: stats.rtt_ms,
            snapshot_loss: stats.snapshot_loss,
            input_loss: stats.input_loss,
            queued_inputs: stats.queued_inputs,
            late_inputs: stats.late_inputs,
            presses_taken: stats.presses_taken,
            snapshots: stats.snapshots,
            snapshot_bytes: stats.snapshot_bytes,
            unsent_bytes: line.unsent_bytes(),
        }
    }
}

/// The latest samples, in microseconds. They are summed up when asked for, away from the tick.
#[derive(Clone, Default)]
pub(crate) struct Timings(VecDeque<f32>);

impl Timings {
    const SAMPLES: usize = 600;
    /// With fewer than this, one slow step would decide the p95.
    const ENOUGH: usize = 60;

    pub(crate) fn mean(&self) -> f32 {
        self.0.iter().sum::<f32>() / self.0.len().max(1) as f32
    }

    pub(crate) fn p95(&self) -> Option<f32> {
        let mut samples: Vec<f32> = self.0.iter().copied().collect();
        let rank = samples.len() * 95 / 100;
        (samples.len() >= Self::ENOUGH)
            .then(|| *samples.select_nth_unstable_by(rank, f32::total_cmp).1)
    }

    pub(super) fn record(&mut self, time: Duration) {
        if self.0.len() == Self::SAMPLES {
            self.0.pop_front();
        }
        self.0.push_back(time.as_secs_f32() * 1e6);
    }
}

impl Serialize for Timings {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut all = Distribution::default();
        self.0.iter().for_each(|&sample| all.record(sample.into()));
        let figures = [("mean", all.mean()), ("p99", all.quantile(0.99)), ("max", all.max())];
        serializer.collect_map(figures.map(|(name, us)| (name, (us * 10.0).round() / 10.0)))
    }
}

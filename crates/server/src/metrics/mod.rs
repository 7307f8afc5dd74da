//! What `/metrics` tells Prometheus. Every label's value comes from the program, and none from a room
//! or a client, so the number of series is bounded.

mod readings;

use std::time::Duration;

use prometheus::core::Collector;
use prometheus::{
    Histogram, HistogramOpts, HistogramVec, IntCounter, IntCounterVec, Opts, Registry,
};
use tickhost_lanes::Fallback;
use tickhost_net::Close;

pub(crate) use self::readings::render;

pub(crate) const LANES: [&str; 3] = ["ws", "udp", "rtc"];
const BUCKETS_S: [f64; 12] =
    [5e-5, 1e-4, 2.5e-4, 5e-4, 1e-3, 2e-3, 4e-3, 8e-3, 0.016, 0.033, 0.1, 0.25];

/// The counters, which outlive the rooms that add to them.
pub(crate) struct Metrics {
    registry: Registry,
    step: HistogramVec,
    tick: HistogramVec,
    late_ticks: IntCounterVec,
    skipped_ticks: IntCounterVec,
    snapshots: IntCounterVec,
    late_inputs: IntCounterVec,
    desyncs: IntCounterVec,
    handovers: IntCounterVec,
    fallbacks: IntCounterVec,
    traffic: [Traffic; LANES.len()],
    pub(crate) refusals: Refusals,
}

/// One game's counters, for a room to add to.
pub(crate) struct Meter {
    step: Histogram,
    tick: Histogram,
    pub(crate) late_ticks: IntCounter,
    pub(crate) skipped_ticks: IntCounter,
    pub(crate) snapshots: IntCounter,
    pub(crate) late_inputs: IntCounter,
    pub(crate) desyncs: IntCounter,
    pub(crate) refusals: Refusals,
}

/// One lane's bytes.
pub(crate) struct Traffic {
    pub(crate) up: IntCounter,
    pub(crate) down: IntCounter,
}

#[derive(Clone)]
pub(crate) struct Refusals(IntCounterVec);

/// How a hand-over ended, for this server.
#[derive(Clone, Copy)]
pub(crate) enum Outcome {
    Sent,
    Received,
    Failed,
}

impl Metrics {
    pub(crate) fn new() -> Self {
        let registry = Registry::new();
        let counter = |name, help, labels: &[&str]| {
            register(&registry, IntCounterVec::new(options(name, help), labels))
        };
        let by_game = |name, help| counter(name, help, &["game"]);
        let histogram = |name, help| {
            let options = HistogramOpts::from(options(name, help)).buckets(BUCKETS_S.to_vec());
            register(&registry, HistogramVec::new(options, &["game"]))
        };
        let help = "Bytes from clients (up) and to them (down)";
        let bytes = counter("bytes_total", help, &["lane", "direction"]);
        let traffic = LANES.map(|lane| {
            let [up, down] = ["up", "down"].map(|way| bytes.with_label_values(&[lane, way]));
            Traffic { up, down }
        });
        let help = "Requests and connections that were refused";
        let refusals = Refusals(counter("refusals_total", help, &["reason"]));
        let metrics = Self {
            step: histogram("step_seconds", "The time of one room's step"),
            tick: histogram("tick_seconds", "The time of one room's tick, with its snapshots"),
            late_ticks: by_game("late_ticks_total", "Ticks that began after the next was due"),
            skipped_ticks: by_game("skipped_ticks_total", "Ticks that were given up"),
            snapshots: by_game("snapshots_total", "Snapshots, or lockstep's pulses, sent"),
            late_inputs: by_game("late_inputs_total", "Inputs that missed their ticks"),
            desyncs: by_game("desyncs_total", "Lockstep clients that diverged"),
            handovers: counter("handovers_total", "Tries at moving a room", &["outcome"]),
            fallbacks: counter("lane_fallbacks_total", "Lanes refused or lost", &["reason"]),
            traffic,
            refusals,
            registry,
        };
        // A series that is there from the start shows its first increase.
        for outcome in [Outcome::Sent, Outcome::Received, Outcome::Failed] {
            metrics.handovers(outcome);
        }
        for cause in Fallback::ALL {
            metrics.fallbacks(cause);
        }
        metrics.refusals.0.with_label_values(&["full"]);
        metrics
    }

    pub(crate) fn meter(&self, game: &'static str) -> Meter {
        let of = |counters: &IntCounterVec| counters.with_label_values(&[game]);
        Meter {
            step: self.step.with_label_values(&[game]),
            tick: self.tick.with_label_values(&[game]),
            late_ticks: of(&self.late_ticks),
            skipped_ticks: of(&self.skipped_ticks),
            snapshots: of(&self.snapshots),
            late_inputs: of(&self.late_inputs),
            desyncs: of(&self.desyncs),
            refusals: self.refusals.clone(),
        }
    }

    pub(crate) fn traffic(&self, lane: &str) -> &Traffic {
        &self.traffic[LANES.iter().position(|&it| it == lane).unwrap_or(0)]
    }

    pub(crate) fn fallbacks(&self, cause: Fallback) -> IntCounter {
        self.fallbacks.with_label_values(&[cause.name()])
    }

    pub(crate) fn handovers(&self, outcome: Outcome) -> IntCounter {
        self.handovers.with_label_values(&[["sent", "received", "failed"][outcome as usize]])
    }
}

impl Meter {
    pub(crate) fn time(&self, step: Duration, tick: Duration) {
        self.step.observe(step.as_secs_f64());
        self.tick.observe(tick.as_secs_f64());
    }
}

impl Refusals {
    pub(crate) fn count(&self, reason: &'static str) {
        self.0.with_label_values(&[reason]).inc();
    }

    pub(crate) fn count_close(&self, close: &Close) {
        self.count(match close.code {
            Close::LOST => return,
            Close::MALFORMED | Close::TOO_LARGE => "malformed",
            Close::TOO_FREQUENT => "too_frequent",
            Close::RESTARTING => "restarting",
            Close::BAD_TOKEN => "bad_token",
            Close::FORBIDDEN => "forbidden",
            Close::NO_SUCH_ROOM => "no_such_room",
            Close::TIMED_OUT => "timeout",
            Close::FULL => "full",
            Close::OTHER_VERSION => "stale",
            _ => "room_failed",
        });
    }
}

fn options(name: &str, help: &str) -> Opts {
    Opts::new(name, help).namespace("tickhost")
}

fn register<C: Collector + Clone + 'static>(registry: &Registry, made: prometheus::Result<C>) -> C {
    let registered = made.and_then(|it| registry.register(Box::new(it.clone())).map(|()| it));
    registered.expect("each metric has a valid name of its own")
}

use std::collections::BTreeSet;
use std::time::Duration;

use tickhost_net::{ClientStats, Close, Distribution};

use crate::Lane;

/// How a swarm fared. Counts are summed over its bots.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct SwarmReport {
    /// The name of each bot that got a seat.
    pub names: Vec<String>,
    /// Why each of the others got none.
    pub refused: Vec<Close>,
    /// Why each bot that lost its connection first did, even if it then took its seat back.
    pub dropped: Vec<Close>,
    /// How often a bot took its seat back.
    pub resumed: usize,
    /// How often a bot followed its room to another server.
    pub migrations: u64,
    /// How many bots ended on UDP. The others that had a seat ended on their WebSocket.
    pub on_udp: usize,
    /// How often a UDP lane failed to open, or died.
    pub fallbacks: u64,
    /// What the server had to tell them.
    pub notices: BTreeSet<String>,
    /// See [`ClientStats::prediction_error_m`].
    pub prediction_error_m: Distribution,
    /// See [`ClientStats::staleness_ms`].
    pub staleness_ms: Distribution,
    /// Presses made.
    pub presses_sent: u64,
    /// Presses that reached the game.
    pub presses_taken: u64,
    /// Ticks that the host ran without a bot's input.
    pub late_inputs: u64,
    /// The longest that any bot went without a snapshot.
    pub longest_gap: Duration,
    /// In lockstep, the hashes that the bots reported.
    pub hashes: u64,
    /// How often one of them had diverged.
    pub resyncs: u64,
    played: Duration,
    snapshots: u64,
    bytes_down: u64,
}

/// One bot's time in a seat.
#[derive(Default)]
pub(crate) struct Stay {
    pub(crate) name: String,
    pub(crate) played: Duration,
    /// One for each connection on which it had the seat.
    pub(crate) sessions: Vec<ClientStats>,
    pub(crate) longest_gap: Duration,
    pub(crate) dropped: Option<Close>,
    pub(crate) lane: Lane,
    pub(crate) fallbacks: u32,
    pub(crate) notice: Option<String>,
}

impl SwarmReport {
    /// The report of `count` bots that could not get as far as a greeting.
    pub fn all_refused(count: usize, close: Close) -> Self {
        Self { refused: vec![close; count], ..Self::default() }
    }

    /// Snapshots a second, for one client.
    pub fn snapshots_per_s(&self) -> f64 {
        self.rate(self.snapshots)
    }

    /// The bytes of messages a second, for one client, after the one that carries the level.
    pub fn down_bytes_per_s(&self) -> f64 {
        self.rate(self.bytes_down)
    }

    pub(crate) fn add(&mut self, stay: Stay) {
        self.names.push(stay.name);
        self.dropped.extend(stay.dropped);
        self.resumed += stay.sessions.len().saturating_sub(1);
        self.on_udp += usize::from(stay.lane == Lane::Udp);
        self.fallbacks += u64::from(stay.fallbacks);
        self.notices.extend(stay.notice);
        self.longest_gap = self.longest_gap.max(stay.longest_gap);
        self.played += stay.played;
        stay.sessions.iter().for_each(|stats| self.add_session(stats));
    }

    fn add_session(&mut self, stats: &ClientStats) {
        self.prediction_error_m.merge(&stats.prediction_error_m);
        self.staleness_ms.merge(&stats.staleness_ms);
        self.presses_sent += u64::from(stats.presses_sent);
        self.presses_taken += u64::from(stats.presses_taken);
        self.migrations += u64::from(stats.moves);
        self.late_inputs += u64::from(stats.late_inputs);
        self.longest_gap = self.longest_gap.max(stats.longest_gap);
        (self.hashes, self.resyncs) = (self.hashes + stats.hashes, self.resyncs + stats.resyncs);
        self.snapshots += stats.snapshots;
        self.bytes_down += stats.bytes_down;
    }

    fn rate(&self, count: u64) -> f64 {
        if self.played.is_zero() { 0.0 } else { count as f64 / self.played.as_secs_f64() }
    }
}

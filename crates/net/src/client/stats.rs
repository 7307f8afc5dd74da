use std::time::Duration;

use tickhost_core::{Hash, Tick};

use crate::Distribution;

/// How a client's connection and prediction are doing. Counts run from the start of the session.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ClientStats {
    /// The round trip, smoothed.
    pub rtt_ms: f64,
    /// How far a round trip is from that, smoothed.
    pub jitter_ms: f64,
    /// The share of recent snapshots that never came.
    pub loss_down: f32,
    /// The share of recent input packets that never reached the host.
    pub loss_up: f32,
    /// How far the client is ahead of its newest snapshot, which is the length of a rollback.
    pub lead_ticks: u32,
    /// How long a snapshot that comes on time waits before it is drawn.
    pub interpolation_delay_ms: f64,
    /// The tick at which what is not predicted was last drawn. It may be between two.
    pub drawn_tick: f64,
    /// The entities in the area of interest.
    pub entities: usize,
    /// How many of those are predicted.
    pub predicted: usize,
    /// The bytes of every message received.
    pub bytes_down: u64,
    /// The bytes of every message sent.
    pub bytes_up: u64,
    /// Snapshots applied.
    pub snapshots: u64,
    /// The bytes of those.
    pub snapshot_bytes: u64,
    /// The longest time between two of them.
    pub longest_gap: Duration,
    /// Snapshots that the prediction had to be rewound to.
    pub rollbacks: u64,
    /// The ticks that it has sent an input for.
    pub inputs_sent: u64,
    /// Ticks that the host ran without this client's input.
    pub late_inputs: u32,
    /// In lockstep, the hashes that it has reported.
    pub hashes: u64,
    /// The newest of those, and its tick.
    pub last_hash: Option<(Tick, Hash)>,
    /// How often it has been found to have diverged, and put right.
    pub resyncs: u64,
    /// How often it has followed its room to another server.
    pub moves: u32,
    /// Presses made.
    pub presses_sent: u32,
    /// Presses that the host says have reached the game.
    pub presses_taken: u32,
    /// For each snapshot, the distance from the player as the host has them to the first prediction
    /// that was made for the same tick. No later rollback and no smoothing is counted in its favour.
    pub prediction_error_m: Distribution,
    /// The newest of those, and its tick.
    pub last_prediction_error_m: Option<(Tick, f32)>,
    /// On each tick and for each entity in motion, the time since a snapshot last gave its state.
    /// With no loss and enough budget it stays under the time between two snapshots.
    pub staleness_ms: Distribution,
}

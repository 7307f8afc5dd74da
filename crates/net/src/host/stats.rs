//! What a host reports of its clients.

use tickhost_core::Seat;

/// How a seated client is doing.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PeerStats {
    /// Its seat.
    pub seat: Seat,
    /// Its name.
    pub name: String,
    /// Its round trip, once it has reported that. This is the client's word.
    pub rtt_ms: Option<u16>,
    /// The share of recent snapshots that never reached it, in the same way.
    pub snapshot_loss: Option<f32>,
    /// The share of its recent input packets that never came.
    pub input_loss: f32,
    /// Inputs that wait for their ticks.
    pub queued_inputs: usize,
    /// Ticks that ran without its input.
    pub late_inputs: u32,
    /// Presses that reached the game.
    pub presses_taken: u32,
    /// Snapshots sent.
    pub snapshots: u64,
    /// The bytes of those.
    pub snapshot_bytes: u64,
    /// How many of the last it has not acknowledged yet.
    pub unacknowledged: usize,
}

/// What a host has done for all of its clients, past and present.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
#[doc(hidden)]
pub struct HostTotals {
    /// Snapshots or, in lockstep, pulses.
    pub snapshots: u64,
    /// How often a tick ran without a connected player's input.
    pub late_inputs: u64,
}

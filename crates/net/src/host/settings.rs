use std::num::NonZeroUsize;
use std::time::Duration;

use serde::Serialize;
use tickhost_core::Mode;

/// How a host treats its clients. None of it changes the simulation.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct HostSettings {
    /// Who steps the game. By default it is as [`Game::MODE`](tickhost_core::Game::MODE) says.
    pub mode: Option<Mode>,
    /// The largest checkpoint that a relay takes from a client.
    pub max_checkpoint_bytes: u32,
    /// Snapshots a second, up to the tick rate.
    pub snapshot_hz: u16,
    /// The most bytes in a snapshot. The default leaves room for headers and encryption within the
    /// 1,280 bytes that every IPv6 path carries.
    pub snapshot_budget_bytes: usize,
    /// The most threads that make one tick's snapshots. Only a room with dozens of clients uses more than one.
    #[serde(skip)]
    pub encoders: NonZeroUsize,
    /// How far a player sees what the game has not marked as always relevant.
    pub interest_radius_m: f32,
    /// Within this distance moving entities come with the precision that predicting them needs.
    pub detail_radius_m: f32,
    /// The most players.
    pub seats: u16,
    /// The most spectators. They can look anywhere, so a game in which that is cheating sets zero.
    pub spectators: u16,
    /// How long a new connection may take to say hello.
    pub handshake_timeout: Duration,
    /// How long a player may send nothing. It is long, because browsers stop hidden tabs.
    pub idle_timeout: Duration,
    /// How long a dropped player's seat waits for them.
    pub grace: Duration,
    /// What resume tokens are made from, together with the game's seed. A host that strangers can
    /// reach fills it with random bytes.
    #[serde(skip)]
    pub resume_key: [u8; 32],
    /// The largest level, compressed, that rides in the welcome. Clients fetch a larger one by its hash.
    pub inline_level_bytes: usize,
    /// Whether it takes the commands that [`Game::is_debug`](tickhost_core::Game::is_debug) names.
    pub debug_commands: bool,
    /// Whether players' lines wait for `HostSession::release_line`.
    #[serde(skip)]
    #[doc(hidden)]
    pub moderated: bool,
    /// What the counts of presses start from, on both sides. A storm has them near their wrap.
    #[serde(skip)]
    pub(crate) first_press_count: u16,
}

impl Default for HostSettings {
    fn default() -> Self {
        Self {
            mode: None,
            max_checkpoint_bytes: 2 << 20,
            snapshot_hz: 20,
            snapshot_budget_bytes: 1100,
            encoders: NonZeroUsize::MIN,
            interest_radius_m: 250.0,
            detail_radius_m: 50.0,
            seats: 128,
            spectators: 16,
            handshake_timeout: Duration::from_secs(10),
            idle_timeout: Duration::from_secs(30 * 60),
            grace: Duration::from_secs(30),
            resume_key: [0; 32],
            inline_level_bytes: 64 << 10,
            debug_commands: false,
            moderated: false,
            first_press_count: 0,
        }
    }
}

//! The one place where the server knows a game's type.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use tickhost_core::{Content, Game, Setup, SimVersion, Tick};
use tickhost_net::{HostSession, HostSettings, PeerId, PeerStats, Transmit};

/// What a room is opened from, whatever its game.
#[derive(Clone)]
pub struct RoomDef {
    pub(crate) game: &'static str,
    pub(crate) level: String,
    pub(crate) tick_hz: u16,
    pub(super) open: Arc<dyn Fn() -> Box<dyn Session> + Send + Sync>,
}

impl RoomDef {
    /// A room of the game `G` on a level.
    pub fn new<G: Game>(content: Arc<Content<G>>, setup: Setup, settings: HostSettings) -> Self {
        Self {
            game: G::NAME,
            level: content.name().to_owned(),
            tick_hz: setup.tick_hz,
            open: Arc::new(move || {
                Box::new(HostSession::new(content.clone(), setup, settings.clone()))
            }),
        }
    }
}

/// A [`HostSession`] of any game.
pub(super) trait Session: Send {
    fn connect(&mut self, now: Duration) -> PeerId;
    fn handle_message(&mut self, now: Duration, peer: PeerId, message: &[u8]);
    fn disconnect(&mut self, peer: PeerId);
    fn set_writable(&mut self, peer: PeerId, writable: bool);
    fn step(&mut self, now: Duration);
    fn replicate(&mut self);
    fn poll_transmit(&mut self) -> Option<(PeerId, Transmit)>;
    fn version(&self) -> SimVersion;
    fn tick(&self) -> Tick;
    fn counters(&self) -> BTreeMap<&'static str, u64>;
    fn players(&self) -> Vec<(PeerId, PeerStats)>;
}

impl<G: Game> Session for HostSession<G> {
    fn connect(&mut self, now: Duration) -> PeerId {
        self.connect(now)
    }

    fn handle_message(&mut self, now: Duration, peer: PeerId, message: &[u8]) {
        self.handle_message(now, peer, message);
    }

    fn disconnect(&mut self, peer: PeerId) {
        self.disconnect(peer);
    }

    fn set_writable(&mut self, peer: PeerId, writable: bool) {
        self.set_writable(peer, writable);
    }

    fn step(&mut self, now: Duration) {
        self.step(now);
    }

    fn replicate(&mut self) {
        self.replicate();
    }

    fn poll_transmit(&mut self) -> Option<(PeerId, Transmit)> {
        self.poll_transmit()
    }

    fn version(&self) -> SimVersion {
        SimVersion::of::<G>()
    }

    fn tick(&self) -> Tick {
        self.simulation().tick()
    }

    fn counters(&self) -> BTreeMap<&'static str, u64> {
        self.simulation().game().counters().into_iter().collect()
    }

    fn players(&self) -> Vec<(PeerId, PeerStats)> {
        self.peers().collect()
    }
}

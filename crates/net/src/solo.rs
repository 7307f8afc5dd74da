use std::sync::Arc;
use std::time::Duration;

use tickhost_core::{Content, Game, Setup};

use crate::{Close, HostSession, HostSettings, Pacer, PeerId, Transmit};

/// A [`HostSession`] that keeps its own time, for one client in the same program.
pub struct SoloHost<G: Game> {
    host: HostSession<G>,
    pacer: Pacer,
    peer: PeerId,
    level_seed: u64,
}

impl<G: Game> SoloHost<G> {
    /// Builds a room and warms it up. Its clock starts at zero, and its greeting is ready. The levels
    /// that the game goes on to are made from `level_seed`.
    pub fn new(content: Arc<Content<G>>, setup: Setup, level_seed: u64) -> Self {
        // There is nowhere to fetch a level from, and nobody else to free the seat for.
        let settings = HostSettings {
            inline_level_bytes: usize::MAX,
            handshake_timeout: Duration::MAX,
            idle_timeout: Duration::MAX,
            debug_commands: true,
            ..HostSettings::default()
        };
        let mut host = HostSession::new(content, setup, settings);
        host.warm_up();
        let peer = host.connect(Duration::ZERO);
        Self { host, pacer: Pacer::new(setup.tick_hz, Duration::ZERO), peer, level_seed }
    }

    /// Takes a message from the client.
    pub fn handle_message(&mut self, now: Duration, message: &[u8]) {
        self.host.handle_message(now, self.peer, message);
    }

    /// Runs the ticks that are due.
    pub fn update(&mut self, now: Duration) {
        while self.pacer.take(now) {
            self.host.step(now);
            self.host.replicate();
            if let Err(error) = self.host.go_to_next_level(self.level_seed) {
                self.host.close(self.peer, Close::new(Close::ROOM_FAILED, error.to_string()));
            }
        }
        if let Some(close) = self.host.failure() {
            self.host.close(self.peer, close);
        }
    }

    /// The next thing to pass on to the client.
    pub fn poll_transmit(&mut self) -> Option<Transmit> {
        self.host.poll_transmit().map(|(_, transmit)| transmit)
    }
}

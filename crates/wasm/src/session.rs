use tickhost_binding::{Controls, Holder, rows};
use tickhost_core::Game;
use tickhost_net::{ClientSession, LinkSettings, ShapedClient};

use crate::clock::Clock;
use crate::{Credentials, joining};

/// The longest delay that a simulated link takes.
const MAX_DELAY_MS: f32 = 10_000.0;

/// A client session of any game, whose clock and connection are JavaScript's.
pub trait AnySession: Controls {
    /// Takes one message from the host.
    fn receive(&mut self, now_ms: f64, bytes: Vec<u8>);
    /// Runs the ticks that are due.
    fn update(&mut self, now_ms: f64);
    /// The next message for the host.
    fn poll_transmit(&mut self) -> Option<Vec<u8>>;
    /// Answers a `need_level` event.
    fn provide_level(&mut self, now_ms: f64, text: &str);
    /// Answers a `moved` event: the next message is the new server's greeting.
    fn reconnect(&mut self);
    /// What to draw, as rows back to back: an id, a kind's index, and a number for each lane.
    fn draw(&mut self, now_ms: f64) -> Vec<f64>;
    /// The same rows for the newest snapshot, as the host sent it.
    fn draw_host(&self) -> Vec<f64>;
    /// Simulates a worse link.
    fn set_link(&mut self, rtt_ms: f32, jitter_ms: f32, loss: f32);
}

pub(crate) struct Session<G: Game> {
    client: ShapedClient<G>,
    clock: Clock,
}

impl<G: Game> Session<G> {
    pub(crate) fn new(start_ms: f64, credentials: Credentials) -> Result<Self, String> {
        let session = ClientSession::new(joining::settings(credentials)?);
        let client = ShapedClient::new(session, LinkSettings::default(), start_ms.to_bits());
        Ok(Self { client, clock: Clock::starting_at(start_ms) })
    }
}

impl<G: Game> Holder for Session<G> {
    type Game = G;

    fn session(&self) -> &ClientSession<G> {
        &self.client.session
    }

    fn session_mut(&mut self) -> &mut ClientSession<G> {
        &mut self.client.session
    }
}

impl<G: Game> AnySession for Session<G> {
    fn receive(&mut self, now_ms: f64, bytes: Vec<u8>) {
        self.client.handle_message(self.clock.advance(now_ms), bytes);
    }

    fn update(&mut self, now_ms: f64) {
        self.client.update(self.clock.advance(now_ms));
    }

    fn poll_transmit(&mut self) -> Option<Vec<u8>> {
        self.client.poll_transmit(self.clock.now)
    }

    fn provide_level(&mut self, now_ms: f64, text: &str) {
        self.client.session.provide_level(self.clock.advance(now_ms), text);
    }

    fn reconnect(&mut self) {
        self.client.reconnect();
    }

    fn draw(&mut self, now_ms: f64) -> Vec<f64> {
        rows::of(self.client.session.draw(self.clock.advance(now_ms)))
    }

    fn draw_host(&self) -> Vec<f64> {
        self.client.session.snapshot().map_or_else(Vec::new, |(_, view)| rows::of(view))
    }

    fn set_link(&mut self, rtt_ms: f32, jitter_ms: f32, loss: f32) {
        let within = |value: f32, most| if value.is_nan() { 0.0 } else { value.clamp(0.0, most) };
        let link = LinkSettings::new(within(rtt_ms, MAX_DELAY_MS))
            .with_jitter(within(jitter_ms, MAX_DELAY_MS))
            .with_loss(within(loss, 1.0));
        self.client.set_link(link);
    }
}

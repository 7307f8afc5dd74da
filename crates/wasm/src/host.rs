use std::time::Duration;

use serde_json::json;
use tickhost_core::{Content, Game, Setup};
use tickhost_net::{Close, SoloHost, Transmit};

use crate::clock::Clock;

/// A room of any game for one local client, in the terms of JavaScript.
pub trait AnyHost {
    /// Takes one message from the client.
    fn receive(&mut self, now_ms: f64, bytes: &[u8]);
    /// Runs the ticks that are due.
    fn update(&mut self, now_ms: f64);
    /// The next message for the client.
    fn poll_transmit(&mut self) -> Option<Vec<u8>>;
    /// Why the client was sent away, as JSON, once all that came before has been polled.
    fn closed(&self) -> Option<String>;
}

pub(crate) struct Host<G: Game> {
    room: SoloHost<G>,
    /// The clock starts at the first call that has a time, since building the world is slow.
    clock: Option<Clock>,
    closed: Option<Close>,
}

impl<G: Game> Host<G> {
    pub(crate) fn new(level: &str, level_seed: u64, secret: u64) -> Result<Self, String> {
        if !G::LEVELS.contains(&level) {
            let (noun, known) = (G::LEVEL_NOUN, G::LEVELS.join(", "));
            return Err(format!("{} has no {noun} named {level:?}: it has {known}.", G::NAME));
        }
        let content = Content::bundled(level, level_seed).map_err(|error| error.to_string())?;
        let room = SoloHost::new(content, Setup::new(secret), level_seed);
        Ok(Self { room, clock: None, closed: None })
    }

    fn advance(&mut self, now_ms: f64) -> Duration {
        self.clock.get_or_insert(Clock::starting_at(now_ms)).advance(now_ms)
    }
}

impl<G: Game> AnyHost for Host<G> {
    fn receive(&mut self, now_ms: f64, bytes: &[u8]) {
        let now = self.advance(now_ms);
        self.room.handle_message(now, bytes);
    }

    fn update(&mut self, now_ms: f64) {
        let now = self.advance(now_ms);
        self.room.update(now);
    }

    fn poll_transmit(&mut self) -> Option<Vec<u8>> {
        match self.room.poll_transmit()? {
            Transmit::Message(message) => Some(message),
            Transmit::Close(close) => {
                self.closed = Some(close);
                None
            }
        }
    }

    fn closed(&self) -> Option<String> {
        self.closed.as_ref().map(|it| json!({"code": it.code, "reason": it.reason}).to_string())
    }
}

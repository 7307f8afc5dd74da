use std::time::Duration;

use tickhost_core::{Game, Input};
use tickhost_net::{ClientSession, Gaze, LinkSettings, ShapedClient};

use crate::{Credentials, joining, json, rows};

/// The longest delay that a simulated link takes.
const MAX_DELAY_MS: f32 = 10_000.0;

/// A client session of any game, in the terms of JavaScript: milliseconds, JSON and flat numbers.
pub trait AnySession {
    /// Takes one message from the host.
    fn receive(&mut self, now_ms: f64, bytes: Vec<u8>);
    /// Runs the ticks that are due.
    fn update(&mut self, now_ms: f64);
    /// The next message for the host.
    fn poll_transmit(&mut self) -> Option<Vec<u8>>;
    /// The next event, as JSON.
    fn poll_event(&mut self) -> Option<String>;
    /// Answers a `need_level` event.
    fn provide_level(&mut self, now_ms: f64, text: &str);
    /// Answers a `moved` event: the next message is the new server's greeting.
    fn reconnect(&mut self);
    /// Sets the held input, from JSON.
    fn set_input(&mut self, json: &str) -> Result<(), String>;
    /// Counts one press of a button.
    fn press(&mut self, name: &str) -> Result<(), String>;
    /// Sends a command, from JSON. Returns whether there was a seat to send it from.
    fn command(&mut self, json: &str) -> Result<bool, String>;
    /// Chats or votes, from JSON. Returns whether there was a room to say it in.
    fn say(&mut self, json: &str) -> Result<bool, String>;
    /// Says where a spectator looks.
    fn watch(&mut self, gaze: Gaze);
    /// The game's kinds of entity, as JSON.
    fn schema(&self) -> String;
    /// What to draw, as rows back to back: an id, a kind's index, and a number for each lane.
    fn draw(&mut self, now_ms: f64) -> Vec<f64>;
    /// The same rows for the newest snapshot, as the host sent it.
    fn draw_host(&self) -> Vec<f64>;
    /// The id of the player's own entity, or of the one that a spectator watches, or zero.
    fn focus(&self) -> u32;
    /// The session's measurements, as JSON.
    fn stats(&self) -> String;
    /// Simulates a worse link.
    fn set_link(&mut self, rtt_ms: f32, jitter_ms: f32, loss: f32);
}

pub(crate) struct Session<G: Game> {
    client: ShapedClient<G>,
    start_ms: f64,
    now: Duration,
}

impl<G: Game> Session<G> {
    pub(crate) fn new(start_ms: f64, credentials: Credentials) -> Result<Self, String> {
        let session = ClientSession::new(joining::settings(credentials)?);
        let (link, seed) = (LinkSettings::default(), start_ms.to_bits());
        let client = ShapedClient::new(session, link, seed);
        Ok(Self { client, start_ms, now: Duration::ZERO })
    }

    /// Moves the clock on. A time that is earlier, or is no number, leaves it where it is.
    fn advance(&mut self, now_ms: f64) -> Duration {
        let now = Duration::try_from_secs_f64((now_ms - self.start_ms) / 1000.0);
        self.now = self.now.max(now.unwrap_or_default());
        self.now
    }
}

impl<G: Game> AnySession for Session<G> {
    fn receive(&mut self, now_ms: f64, bytes: Vec<u8>) {
        let now = self.advance(now_ms);
        self.client.handle_message(now, bytes);
    }

    fn update(&mut self, now_ms: f64) {
        let now = self.advance(now_ms);
        self.client.update(now);
    }

    fn poll_transmit(&mut self) -> Option<Vec<u8>> {
        self.client.poll_transmit(self.now)
    }

    fn poll_event(&mut self) -> Option<String> {
        let session = &mut self.client.session;
        loop {
            if let Some(event) = json::event(session.poll_event()?, session.room()) {
                return Some(event.to_string());
            }
        }
    }

    fn provide_level(&mut self, now_ms: f64, text: &str) {
        let now = self.advance(now_ms);
        self.client.session.provide_level(now, text);
    }

    fn reconnect(&mut self) {
        self.client.reconnect();
    }

    fn set_input(&mut self, json: &str) -> Result<(), String> {
        let held = serde_json::from_str(json)
            .map_err(|error| format!("That is not an input of {}: {error}.", G::NAME))?;
        self.client.session.set_input(held);
        Ok(())
    }

    fn press(&mut self, name: &str) -> Result<(), String> {
        let button = G::Input::button(name).ok_or_else(|| {
            format!("{} has no button {name:?}: it has {}.", G::NAME, G::Input::BUTTONS.join(", "))
        })?;
        self.client.session.press(button);
        Ok(())
    }

    fn command(&mut self, json: &str) -> Result<bool, String> {
        let command = serde_json::from_str(json)
            .map_err(|error| format!("That is not a command of {}: {error}.", G::NAME))?;
        Ok(self.client.session.command(command))
    }

    fn say(&mut self, json: &str) -> Result<bool, String> {
        let say =
            serde_json::from_str(json).map_err(|error| format!("That cannot be said: {error}."))?;
        Ok(self.client.session.say(say))
    }

    fn watch(&mut self, gaze: Gaze) {
        self.client.session.watch(gaze);
    }

    fn schema(&self) -> String {
        G::schema().to_json()
    }

    fn draw(&mut self, now_ms: f64) -> Vec<f64> {
        let now = self.advance(now_ms);
        rows::of(self.client.session.draw(now))
    }

    fn draw_host(&self) -> Vec<f64> {
        self.client.session.snapshot().map_or_else(Vec::new, |(_, view)| rows::of(view))
    }

    fn focus(&self) -> u32 {
        let session = &self.client.session;
        let seen = session.snapshot().zip(session.room());
        seen.and_then(|((_, view), room)| view.focus_of(room.seat)).map_or(0, |it| it.id().get())
    }

    fn stats(&self) -> String {
        json::stats(self.client.session.stats()).to_string()
    }

    fn set_link(&mut self, rtt_ms: f32, jitter_ms: f32, loss: f32) {
        let within = |value: f32, most| if value.is_nan() { 0.0 } else { value.clamp(0.0, most) };
        let link = LinkSettings::new(within(rtt_ms, MAX_DELAY_MS))
            .with_jitter(within(jitter_ms, MAX_DELAY_MS))
            .with_loss(within(loss, 1.0));
        self.client.set_link(link);
    }
}

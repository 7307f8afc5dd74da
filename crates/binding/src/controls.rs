use tickhost_core::{Game, Input};
use tickhost_net::{ClientSession, Gaze};

use crate::json;

/// Whatever has a client session, and so has [`Controls`].
pub trait Holder {
    /// The session's game.
    type Game: Game;
    /// The session.
    fn session(&self) -> &ClientSession<Self::Game>;
    /// The same, to change.
    fn session_mut(&mut self) -> &mut ClientSession<Self::Game>;
}

/// What a player does with a session of any game. Each error is a sentence.
pub trait Controls {
    /// The game's name.
    fn game(&self) -> &'static str;
    /// The game's kinds of entity, as JSON.
    fn schema(&self) -> String;
    /// The next event, as JSON.
    fn poll_event(&mut self) -> Option<String>;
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
    /// The id of the player's own entity, or of the one that a spectator watches, or zero.
    fn focus(&self) -> u32;
    /// The session's measurements, as JSON.
    fn stats(&self) -> String;
}

impl<G: Game, T: Holder<Game = G>> Controls for T {
    fn game(&self) -> &'static str {
        G::NAME
    }

    fn schema(&self) -> String {
        G::schema().to_json()
    }

    fn poll_event(&mut self) -> Option<String> {
        let session = self.session_mut();
        loop {
            if let Some(event) = json::event(session.poll_event()?, session.room()) {
                return Some(event.to_string());
            }
        }
    }

    fn set_input(&mut self, json: &str) -> Result<(), String> {
        let held = serde_json::from_str(json)
            .map_err(|error| format!("That is not an input of {}: {error}.", G::NAME))?;
        self.session_mut().set_input(held);
        Ok(())
    }

    fn press(&mut self, name: &str) -> Result<(), String> {
        let button = G::Input::button(name).ok_or_else(|| {
            format!("{} has no button {name:?}: it has {}.", G::NAME, G::Input::BUTTONS.join(", "))
        })?;
        self.session_mut().press(button);
        Ok(())
    }

    fn command(&mut self, json: &str) -> Result<bool, String> {
        let command = serde_json::from_str(json)
            .map_err(|error| format!("That is not a command of {}: {error}.", G::NAME))?;
        Ok(self.session_mut().command(command))
    }

    fn say(&mut self, json: &str) -> Result<bool, String> {
        let say =
            serde_json::from_str(json).map_err(|error| format!("That cannot be said: {error}."))?;
        Ok(self.session_mut().say(say))
    }

    fn watch(&mut self, gaze: Gaze) {
        self.session_mut().watch(gaze);
    }

    fn focus(&self) -> u32 {
        let session = self.session();
        let seen = session.snapshot().zip(session.room());
        seen.and_then(|((_, view), room)| view.focus_of(room.seat)).map_or(0, |it| it.id().get())
    }

    fn stats(&self) -> String {
        json::stats(self.session().stats()).to_string()
    }
}

use std::time::Duration;

use tickhost_core::{Game, Rng};

use crate::{ClientSession, Link, LinkSettings};

/// A client behind a simulated link, on top of whatever really carries its messages.
pub struct ShapedClient<G: Game> {
    /// The client. Hand messages, updates and polls for messages to the wrapper instead.
    pub session: ClientSession<G>,
    pub(crate) up: Link,
    pub(crate) down: Link,
}

impl<G: Game> ShapedClient<G> {
    /// Wraps `session` in a link whose accidents follow from `seed`.
    pub fn new(session: ClientSession<G>, link: LinkSettings, seed: u64) -> Self {
        let way = |name| Link::new(link, Rng::stream(seed, name));
        Self { session, up: way("up"), down: way("down") }
    }

    /// Changes the link for the messages sent from now on.
    pub fn set_link(&mut self, link: LinkSettings) {
        self.up.settings = link;
        self.down.settings = link;
    }

    /// Takes a message from the host. The session sees it in a later update.
    pub fn handle_message(&mut self, now: Duration, message: Vec<u8>) {
        self.down.send(now, message);
    }

    /// Hands the session what has arrived, and updates it.
    pub fn update(&mut self, now: Duration) {
        while let Some((_, message)) = self.down.poll(now) {
            self.session.handle_message(now, &message);
        }
        self.session.update(now);
        while let Some(message) = self.session.poll_transmit() {
            self.up.send(now, message);
        }
    }

    /// Hands the session all that is still on its way, as must happen before a close.
    pub fn flush(&mut self, now: Duration) {
        while let Some((_, message)) = self.down.poll(Duration::MAX) {
            self.session.handle_message(now, &message);
        }
    }

    /// As [`ClientSession::reconnect`]. What is on its way over the old connection is lost.
    pub fn reconnect(&mut self) {
        self.session.reconnect();
        self.up.clear();
        self.down.clear();
    }

    /// The next message that has made it through to the host.
    pub fn poll_transmit(&mut self, now: Duration) -> Option<Vec<u8>> {
        self.up.poll(now).map(|(_, message)| message)
    }
}

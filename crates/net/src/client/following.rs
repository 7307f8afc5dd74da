//! Following a room to another server. The session goes on, with its presses, its commands and all
//! that it draws, and only what belongs to a connection starts again.

use std::sync::Arc;

use tickhost_core::{Content, Game};

use super::clock::Clocks;
use super::{ClientEvent, ClientSession};
use crate::wire::Welcome;
use crate::{Close, Gaze};

/// How often a client may be sent on without a welcome in between.
const MAX_HOPS: u8 = 4;

impl<G: Game> ClientSession<G> {
    /// The URL that the room has moved to, from [`ClientEvent::Moved`] until
    /// [`ClientSession::reconnect`].
    pub fn moved_to(&self) -> Option<&str> {
        self.moved_to.as_deref()
    }

    /// Whether the host at the other end of this connection has let the client in.
    pub fn is_welcome(&self) -> bool {
        self.is_welcome
    }

    /// Starts the handshake again, for a new connection to a room that has moved. Call it before each
    /// try, and do not pass the old connection's close on.
    pub fn reconnect(&mut self) {
        (self.moved_to, self.hello_sent, self.loading) = (None, None, None);
        self.is_welcome = false;
        self.outbox.clear();
    }

    pub(super) fn handle_move(&mut self, url: String) -> Result<(), Close> {
        self.hops += 1;
        if self.hops > MAX_HOPS {
            return Err(Close::new(Close::NO_SUCH_ROOM, "the servers send the client in a circle"));
        }
        (self.moved_to, self.is_welcome) = (Some(url.clone()), false);
        self.events.push_back(ClientEvent::Moved(url));
        Ok(())
    }

    /// Takes the new server's welcome.
    pub(super) fn carry_on(&mut self, welcome: Welcome, clocks: Clocks, content: Arc<Content<G>>) {
        let Some(play) = &mut self.play else { return };
        play.reconnect(clocks, welcome.tick);
        self.stepper.iter_mut().for_each(|stepper| stepper.reconnect());
        self.outbox.extend(self.commands.untaken(welcome.commands_taken));
        self.gaze_sent.0 = Gaze::default();
        self.stats.moves += 1;
        self.events.push_back(ClientEvent::Followed);
        if !Arc::ptr_eq(&play.room.content, &content) {
            play.change_level(content);
            self.events.push_back(ClientEvent::Level);
        }
        play.room.snapshot_hz = welcome.snapshot_hz;
        let (old, new) =
            (std::mem::replace(&mut play.room.roster, welcome.roster), &play.room.roster);
        let left = old.iter().filter(|&(seat, name)| new.get(seat) != Some(name));
        self.events.extend(left.map(|(&seat, _)| ClientEvent::Left(seat)));
        let joined = new.iter().filter(|&(seat, name)| old.get(seat) != Some(name));
        self.events.extend(joined.map(|(&seat, it)| ClientEvent::Joined(seat, it.name.clone())));
    }
}

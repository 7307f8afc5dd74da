//! What a client tells its player of the room.

use std::collections::BTreeMap;
use std::sync::Arc;

use tickhost_core::{Content, Difference, EntityId, Game, Hash, Mode, Seat, Tick};

use crate::{Close, Heard, Member, ResumeToken, RunStatus};

/// The room that a client plays in, or watches.
#[non_exhaustive]
pub struct Room<G: Game> {
    /// The client's seat. A spectator's is [`Seat::NOBODY`], whose focus is the player that they watch.
    pub seat: Seat,
    /// The name that the host gave it.
    pub name: String,
    /// What takes the seat back after a drop, as [`ClientSettings::resume`](crate::ClientSettings::resume).
    pub resume: ResumeToken,
    /// The level.
    pub content: Arc<Content<G>>,
    /// Who steps the game.
    pub mode: Mode,
    /// Ticks a second.
    pub tick_hz: u16,
    /// Snapshots a second.
    pub snapshot_hz: u16,
    /// Who has each taken seat.
    pub roster: BTreeMap<Seat, Member>,
}

impl<G: Game> Room<G> {
    /// Whether the client has no seat.
    pub fn is_spectator(&self) -> bool {
        self.seat == Seat::NOBODY
    }
}

/// Something for the player to see or hear.
#[non_exhaustive]
pub enum ClientEvent<G: Game> {
    /// The level is too large for the welcome. Fetch it, from a server's `/levels/{hash}.json`, and
    /// call [`ClientSession::provide_level`](crate::ClientSession::provide_level).
    NeedLevel(Hash),
    /// The client has a seat, and [`ClientSession::room`](crate::ClientSession::room) tells of it.
    Welcome,
    /// The room has gone on to another level, or to other rules, which [`ClientSession::room`](crate::ClientSession::room) now has.
    Level,
    /// A seat is taken. Those taken earlier, and the client's own, are told of too.
    Joined(Seat, String),
    /// A seat is free again.
    Left(Seat),
    /// Somebody has said something, or voted.
    Heard(Heard),
    /// The room is a run, which now stands so.
    Run(RunStatus),
    /// A reliable message from the game.
    Message(G::Message),
    /// A cosmetic event on an entity, whose time to be shown has come.
    Event(Tick, EntityId, G::Event),
    /// In lockstep: the client had diverged by this tick, and has been put right. With the first field
    /// in which its own state differed from the true one, if it still had that state.
    Resynced(Tick, Option<Difference>),
    /// The room is at this URL. Connect to it, with [`ClientSession::reconnect`](crate::ClientSession::reconnect).
    Moved(String),
    /// A client that had been welcomed plays on at the server that its room has moved to.
    Followed,
    /// The session is over. If the client ended it, the transport should close the connection.
    Closed(Close),
}

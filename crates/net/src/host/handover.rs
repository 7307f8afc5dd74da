//! A room on its way from one host to another.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use tickhost_core::{Content, Game, Hash, Mode, Seat, Setup, Simulation, Tick};

use super::peer::Cursor;
use super::{HostSession, HostSettings};
use crate::wire;

/// All of a room but its level and its connections, between two ticks. It holds the room's secrets.
#[non_exhaustive]
#[doc(hidden)]
pub struct Handover {
    /// The tick that comes next.
    pub tick: Tick,
    /// See [`HostSession::hash`].
    pub hash: Hash,
    /// For [`HostSession::take_over`], on the same simulation version and protocol.
    pub bytes: Vec<u8>,
}

/// The level's hash, and what the game is built from. A relay has no checkpoint of its own.
type Head = (Hash, Mode, Setup, Option<Vec<u8>>);

impl<G: Game> HostSession<G> {
    /// The hash of the game's state. A relay steps nothing, so its hash is that of its log.
    pub fn hash(&self) -> Hash {
        if self.steps_game() {
            self.simulation.hash()
        } else {
            Hash::of(&wire::encode(&self.relay))
        }
    }

    /// Copies the room, for another host to take over. This one can carry on if that fails. If it does
    /// not fail, send each client a [`moved_notice`](crate::moved_notice).
    #[doc(hidden)]
    pub fn hand_over(&self) -> Handover {
        let checkpoint = self.steps_game().then(|| self.simulation.checkpoint());
        let hash = checkpoint.as_deref().map_or_else(|| self.hash(), Hash::of);
        let (level, setup) = (self.simulation.content().hash(), self.simulation.setup());
        let head: Head = (level, self.mode, setup, checkpoint);
        let players = self.seated().filter(|(_, it)| it.gaze.is_none());
        let connected = players.map(|(_, it)| (it.seat, &it.cursor));
        let cursors: BTreeMap<Seat, &Cursor<G>> =
            self.cursors.iter().map(|(&seat, cursor)| (seat, cursor)).chain(connected).collect();
        let Self { tick, opens, relay, seats, happenings, wishes, run, .. } = self;
        let rest = (tick, opens, relay, seats, happenings, wishes, run, cursors);
        Handover { tick: self.tick, hash, bytes: wire::encode(&(head, rest)) }
    }

    /// Carries on with a room that another host has handed over. Every seat waits for its player from
    /// `now`, for the grace time and no less than a handshake may take. Trust the source of `bytes`.
    #[doc(hidden)]
    pub fn take_over(
        now: Duration,
        content: Arc<Content<G>>,
        mut settings: HostSettings,
        bytes: &[u8],
    ) -> Result<Self, String> {
        let damaged = |error: postcard::Error| format!("the room's state is damaged: {error}");
        let ((level, mode, setup, checkpoint), rest): (Head, _) =
            postcard::take_from_bytes(bytes).map_err(damaged)?;
        if level != content.hash() {
            return Err("the room is on another level".to_owned());
        }
        let simulation = match checkpoint {
            Some(bytes) => Simulation::restore(content, &bytes).map_err(|it| it.to_string())?,
            None => Simulation::new(content, setup),
        };
        settings.mode = Some(mode);
        let since = now.saturating_add(settings.handshake_timeout.saturating_sub(settings.grace));
        let mut host = Self::around(simulation, settings);
        let Self { tick, opens, relay, seats, happenings, wishes, run, cursors, .. } = &mut host;
        (*tick, *opens, *relay, *seats, *happenings, *wishes, *run, *cursors) =
            postcard::from_bytes(rest).map_err(damaged)?;
        seats.taken.values_mut().for_each(|occupant| occupant.since = since);
        host.stepped = now;
        Ok(host)
    }
}

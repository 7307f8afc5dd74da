//! How peers come into a room and go out of it.

use std::time::Duration;

use tickhost_core::{Game, Happening, Identity, Seat};

use super::peer::{Cursor, Seated};
use super::rate_limit::RateLimit;
use super::seats::Claim;
use super::{HostSession, Peer, PeerId, Transmit};
use crate::wire::{LevelName, ToClient, Welcome};
use crate::{Close, Hello, ResumeToken};

impl<G: Game> HostSession<G> {
    /// Takes a new connection, greets it, and seats it as a guest when its hello comes.
    pub fn connect(&mut self, now: Duration) -> PeerId {
        self.connect_as(now, Identity::default())
    }

    /// The same for somebody whom the caller already knows, as a platform's own transport does.
    pub fn connect_as(&mut self, now: Duration, identity: Identity) -> PeerId {
        let id = self.add_peer(now, identity);
        self.outbox.push_back((id, Transmit::Message(self.greeting.to_bytes())));
        id
    }

    /// Seats a connection whose hello arrived at `now`, or gives it back the seat that it had. The
    /// caller vouches for `identity`. A refusal changes nothing.
    #[doc(hidden)]
    pub fn admit(
        &mut self,
        now: Duration,
        hello: &Hello,
        identity: Identity,
    ) -> Result<PeerId, Close> {
        let id = self.add_peer(now, Identity::default());
        self.seat(now, id, hello, identity).inspect_err(|_| drop(self.peers.remove(&id)))?;
        Ok(id)
    }

    /// Forgets a peer whose connection has broken. Its seat and its body wait for the grace time.
    pub fn disconnect(&mut self, id: PeerId) {
        let Some(Peer { seated: Some(seated), limit, .. }) = self.peers.remove(&id) else { return };
        let Seated { seat, mut cursor, .. } = seated;
        if let Some(occupant) = self.seats.taken.get_mut(&seat) {
            (occupant.peer, occupant.since) = (None, self.stepped.max(limit.last()));
            cursor.inputs.rest();
            self.cursors.insert(seat, cursor);
        }
    }

    /// Forgets a peer whose player has quit. They leave on the next tick.
    pub fn quit(&mut self, id: PeerId) {
        if let Some(Peer { seated: Some(seated), .. }) = self.peers.remove(&id)
            && seated.gaze.is_none()
        {
            self.vacate(seated.seat);
        }
    }

    /// Sends a peer away, with a reason. Its player leaves on the next tick.
    pub fn close(&mut self, id: PeerId, close: Close) {
        if self.peers.contains_key(&id) {
            self.quit(id);
            self.outbox.push_back((id, Transmit::Close(close)));
        }
    }

    /// Puts a player out, connected or not, and keeps their account out of the room from now on.
    /// Returns whether the seat was taken.
    pub fn remove(&mut self, seat: Seat) -> bool {
        let Some(occupant) = self.seats.taken.get(&seat) else { return false };
        occupant.account.clone().into_iter().for_each(|account| self.seats.ban(account));
        self.put_out(seat, removed());
        true
    }

    /// Frees a seat that is taken.
    pub(super) fn put_out(&mut self, seat: Seat, close: Close) {
        match self.seats.taken[&seat].peer {
            Some(id) => self.close(id, close),
            None => self.vacate(seat),
        }
    }

    /// How many seats are taken, counting those that wait for a dropped player.
    pub fn seats_taken(&self) -> usize {
        self.seats.taken.len()
    }

    /// Whether nobody plays, watches or is expected back, and the game has been told. The room then
    /// needs no steps. A run always does.
    pub fn is_idle(&self) -> bool {
        self.peers.is_empty()
            && self.seats.taken.is_empty()
            && self.happenings.is_empty()
            && self.run.is_none()
    }

    pub(super) fn handle_hello(
        &mut self,
        now: Duration,
        id: PeerId,
        message: &[u8],
    ) -> Result<(), Close> {
        let hello = Hello::read(message, &self.greeting)?;
        if hello.token.is_some() {
            return Err(Close::new(Close::BAD_TOKEN, "this host takes guests only"));
        }
        let identity = self.peers.get_mut(&id).map(|it| std::mem::take(&mut it.identity));
        self.seat(now, id, &hello, identity.unwrap_or_default())
    }

    /// Closes those that have been silent for too long, and frees the seats whose grace is over.
    pub(super) fn expire(&mut self, now: Duration) {
        let silent = self.peers.iter().filter_map(|(&id, peer)| {
            let (timeout, what) = match peer.seated {
                Some(_) => (self.settings.idle_timeout, "nothing"),
                None => (self.settings.handshake_timeout, "no hello"),
            };
            (now.saturating_sub(peer.limit.last()) > timeout)
                .then(|| (id, format!("the client sent {what} for {} s", timeout.as_secs())))
        });
        for (id, reason) in silent.collect::<Vec<_>>() {
            self.close(id, Close::new(Close::TIMED_OUT, reason));
        }
        let expired = self.seats.expired(now, self.settings.grace);
        // When a whole run has dropped, all its seats go together, or whoever dropped last would win.
        let is_deserted =
            self.run.is_some() && self.seats.taken.values().all(|it| it.peer.is_none());
        if !is_deserted || expired.len() == self.seats.taken.len() {
            expired.into_iter().for_each(|seat| self.vacate(seat));
        }
        self.expire_vote(now);
    }

    fn add_peer(&mut self, now: Duration, identity: Identity) -> PeerId {
        let id = PeerId(self.next_peer);
        self.next_peer += 1;
        let limit = RateLimit::new(now, self.simulation.setup().tick_hz);
        self.peers.insert(id, Peer { limit, writable: true, identity, seated: None });
        id
    }

    fn seat(
        &mut self,
        now: Duration,
        id: PeerId,
        hello: &Hello,
        identity: Identity,
    ) -> Result<(), Close> {
        if self.seats.is_banned(&identity) {
            return Err(removed());
        }
        if hello.spectate {
            return self.let_watch(id);
        }
        let run = self.run.as_ref().filter(|_| hello.resume.is_none());
        let (reserved, listed) = run.map(|run| run.seat_of(&identity)).transpose()?.unzip();
        let identity = listed.unwrap_or(identity);
        let claim = self.seats.claim(now, (hello, &identity), reserved, &self.settings)?;
        let (Claim::New(seat) | Claim::Returning(seat)) = claim;
        let occupant = self.seats.taken.get_mut(&seat).expect("a claim is to a taken seat");
        let (name, resume) = (occupant.name.clone(), occupant.resume);
        let held = std::mem::take(&mut occupant.held);
        occupant.since = now;
        let mut cursor = self.cursors.remove(&seat);
        if let Some(old) = occupant.peer.replace(id) {
            cursor = self.peers.remove(&old).and_then(|it| Some(it.seated?.cursor));
            let close = Close::new(Close::FULL, "another connection has taken this seat back");
            self.outbox.push_back((old, Transmit::Close(close)));
        }
        if let Claim::New(seat) = claim {
            self.broadcast(&ToClient::Joined(seat, self.seats.taken[&seat].member()));
            let Identity { account, party, .. } = identity;
            self.happenings.push(Happening::Join { seat, name: name.clone(), account, party });
        }
        let carries_on = hello.carries_on && hello.resume.is_some();
        self.welcome(id, (seat, name, resume), cursor.filter(|_| carries_on));
        self.outbox.extend(held.into_iter().map(|message| (id, Transmit::Message(message))));
        Ok(())
    }

    fn let_watch(&mut self, id: PeerId) -> Result<(), Close> {
        // A spectator could tell one team where the other is.
        match if self.run.is_some() { 0 } else { self.settings.spectators } {
            0 => Err(Close::new(Close::FORBIDDEN, "this room takes no spectators")),
            most if self.spectators() >= most.into() => {
                Err(Close::new(Close::FULL, format!("the room has its {most} spectators")))
            }
            _ => {
                self.welcome(id, (Seat::NOBODY, String::new(), ResumeToken::NONE), None);
                Ok(())
            }
        }
    }

    fn welcome(
        &mut self,
        id: PeerId,
        (seat, name, resume): (Seat, String, ResumeToken),
        cursor: Option<Cursor<G>>,
    ) {
        let (content, tick_hz) =
            (self.simulation.content().clone(), self.simulation.setup().tick_hz);
        let cursor =
            cursor.unwrap_or_else(|| Cursor::new(tick_hz, self.settings.first_press_count));
        let welcome = Welcome {
            seat,
            name: name.clone(),
            resume,
            roster: self.seats.taken.iter().map(|(&seat, it)| (seat, it.member())).collect(),
            tick: self.tick,
            tick_hz,
            snapshot_hz: self.settings.snapshot_hz,
            level: LevelName::of(&content),
            mode: self.mode,
            seed: self.relay.is_some().then_some(self.simulation.setup().seed),
            commands_taken: cursor.commands_taken,
        };
        self.send(id, &ToClient::Welcome(welcome, self.inline(&content)));
        self.run_status().into_iter().for_each(|status| self.send(id, &ToClient::Run(status)));
        if let Some(vote) = self.poll.as_ref().map(|it| it.news(self.stepped, None)) {
            self.send(id, &ToClient::Heard(vote));
        }
        if let Some(peer) = self.peers.get_mut(&id) {
            peer.seated = Some(Seated::new(seat, name, cursor, tick_hz));
        }
        let player = self.seats.taken.get(&seat).map(|occupant| (seat, occupant.seniority));
        self.relay.iter_mut().for_each(|relay| relay.add(id, player));
    }

    fn vacate(&mut self, seat: Seat) {
        self.seats.taken.remove(&seat);
        self.cursors.remove(&seat);
        self.happenings.push(Happening::Leave(seat));
        self.happenings
            .extend(self.run.as_mut().and_then(|run| run.note_gone(seat)).map(Happening::Run));
        self.broadcast(&ToClient::Left(seat));
    }
}

fn removed() -> Close {
    Close::new(Close::FORBIDDEN, "you have been removed from this room")
}

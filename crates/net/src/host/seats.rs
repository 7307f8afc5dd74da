//! Who holds each seat. A seat outlives its connection by a grace time.

use std::collections::{BTreeMap, VecDeque};
use std::time::Duration;

use serde::{Deserialize, Serialize};
use tickhost_core::{Identity, Rng, Seat};

use super::chat::Allowance;
use super::{HostSettings, PeerId};
use crate::{Close, Hello, Member, ResumeToken};

/// The game's messages that are kept for a dropped player. Older ones are lost.
const MAX_HELD_MESSAGES: usize = 256;
/// The accounts that a room keeps out. Beyond this, the first are forgiven.
const MAX_BANS: usize = 4096;

#[derive(Serialize, Deserialize)]
pub(super) struct Occupant {
    pub(super) name: String,
    pub(super) account: Option<String>,
    pub(super) party: Option<String>,
    pub(super) resume: ResumeToken,
    /// It is lower for those who came earlier. In lockstep, the lowest is the host client's.
    pub(super) seniority: u64,
    /// It is `None` while the seat waits.
    #[serde(skip)]
    pub(super) peer: Option<PeerId>,
    /// When the player dropped, or else when they last sent something.
    #[serde(skip)]
    pub(super) since: Duration,
    pub(super) held: VecDeque<Vec<u8>>,
    #[serde(skip)]
    pub(super) allowance: Allowance,
    /// When they may next call a vote.
    #[serde(skip)]
    pub(super) next_vote: Duration,
}

impl Occupant {
    pub(super) fn member(&self) -> Member {
        Member { name: self.name.clone(), account: self.account.clone(), party: self.party.clone() }
    }

    /// Keeps a message until the player is back.
    pub(super) fn hold(&mut self, message: Vec<u8>) {
        self.held.push_back(message);
        self.held.drain(..self.held.len().saturating_sub(MAX_HELD_MESSAGES));
    }
}

/// The seat that a hello leads to.
pub(super) enum Claim {
    New(Seat),
    Returning(Seat),
}

#[derive(Serialize, Deserialize)]
pub(super) struct Seats {
    pub(super) taken: BTreeMap<Seat, Occupant>,
    seed: u64,
    names: Rng,
    issued: u64,
    banned: VecDeque<String>,
}

impl Seats {
    pub(super) fn new(seed: u64) -> Self {
        let names = Rng::stream(seed, "guest names");
        Self { taken: BTreeMap::new(), seed, names, issued: 0, banned: VecDeque::new() }
    }

    pub(super) fn ban(&mut self, account: String) {
        self.banned.push_back(account);
        self.banned.drain(..self.banned.len().saturating_sub(MAX_BANS));
    }

    pub(super) fn is_banned(&self, identity: &Identity) -> bool {
        identity.account.as_ref().is_some_and(|account| self.banned.contains(account))
    }

    /// Finds the seat that a player left, or gives them a new one, which may be `reserved`. A refusal changes nothing.
    pub(super) fn claim(
        &mut self,
        now: Duration,
        (hello, identity): (&Hello, &Identity),
        reserved: Option<Seat>,
        settings: &HostSettings,
    ) -> Result<Claim, Close> {
        let is_theirs = |it: &Occupant| it.account.is_some() && it.account == identity.account;
        if let Some(token) = &hello.resume {
            let found = self.taken.iter().find(|(_, it)| it.resume.matches(token));
            return match found.filter(|(_, it)| identity.account.is_none() || is_theirs(it)) {
                Some((&seat, _)) => Ok(Claim::Returning(seat)),
                None => {
                    Err(Close::new(Close::BAD_TOKEN, "no seat is waiting for that resume token"))
                }
            };
        }
        self.issued += 1;
        let resume = ResumeToken::derive(&settings.resume_key, self.seed, self.issued);
        if let Some((&seat, it)) = self.taken.iter_mut().find(|(_, it)| is_theirs(it)) {
            // A connection that is open but long silent is half open, and must not lock its owner out.
            let silence = settings.grace.max(settings.handshake_timeout);
            return match it.peer {
                Some(_) if now.saturating_sub(it.since) < silence => {
                    Err(Close::new(Close::FULL, "this account is already in the room"))
                }
                _ => {
                    // Or the device that went silent would take the seat away again when it woke.
                    it.resume = resume;
                    Ok(Claim::Returning(seat))
                }
            };
        }

        let seats = settings.seats;
        let seat =
            reserved.or_else(|| (0..seats).map(Seat).find(|seat| !self.taken.contains_key(seat)));
        let full = || Close::new(Close::FULL, format!("the room is full: it has {seats} seats"));
        let seat = seat.ok_or_else(full)?;
        let occupant = Occupant {
            name: identity.name.clone().unwrap_or_else(|| self.guest_name()),
            account: identity.account.clone(),
            party: identity.party.clone(),
            resume,
            seniority: self.issued,
            peer: None,
            since: now,
            held: VecDeque::new(),
            allowance: Allowance::default(),
            next_vote: Duration::ZERO,
        };
        self.taken.insert(seat, occupant);
        Ok(Claim::New(seat))
    }

    /// The seats whose grace is over.
    pub(super) fn expired(&self, now: Duration, grace: Duration) -> Vec<Seat> {
        let is_over = |it: &Occupant| it.peer.is_none() && now.saturating_sub(it.since) >= grace;
        self.taken.iter().filter(|(_, it)| is_over(it)).map(|(&seat, _)| seat).collect()
    }

    fn guest_name(&mut self) -> String {
        loop {
            let name = format!("Anon-{:04X}", self.names.below(1 << 16));
            if self.taken.values().all(|it| it.name != name) {
                return name;
            }
        }
    }
}

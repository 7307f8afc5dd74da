//! Votes to put a player out. Only those who were seated when one was called have a say in it and, in a run,
//! only the player's own team, or the larger side could vote itself a forfeit.

use std::collections::BTreeSet;
use std::time::Duration;

use tickhost_core::{Game, Seat};

use super::HostSession;
use crate::Close;
use crate::social::{Heard, Member, Vote};
use crate::wire::ToClient;

const OPEN_FOR: Duration = Duration::from_secs(30);
/// Between two votes that one player calls.
const PAUSE: Duration = Duration::from_secs(60);

/// A player is known by their seniority, since a seat may change hands.
pub(super) struct Poll {
    seat: Seat,
    target: (u64, Member),
    undecided: BTreeSet<u64>,
    yes: Vec<Member>,
    no: Vec<String>,
    needed: usize,
    ends: Duration,
}

impl Poll {
    pub(super) fn news(&self, now: Duration, passed: Option<bool>) -> Heard {
        Heard::Vote(Vote {
            seat: self.seat,
            name: self.target.1.name.clone(),
            yes: self.yes.iter().map(|it| it.name.clone()).collect(),
            no: self.no.clone(),
            needed: self.needed as u16,
            left_s: self.ends.saturating_sub(now).as_secs() as u16,
            passed,
        })
    }
}

impl<G: Game> HostSession<G> {
    pub(super) fn call_vote(&mut self, now: Duration, by: Seat, seat: Seat) -> Result<(), String> {
        let team = |seat: Seat| self.run.as_ref().map(|run| run.team_of(seat));
        let taken = &mut self.seats.taken;
        let target = taken.get(&seat).filter(|_| seat != by).ok_or("Choose another player.")?;
        let caller = taken.get(&by).ok_or("Only players can vote.").map(|_| by)?;
        if team(caller) != team(seat) {
            return Err("In a run, only their own team can vote a player out.".into());
        }
        let others = taken.iter().filter(|it| *it.0 != seat && team(*it.0) == team(seat));
        let undecided: BTreeSet<_> = others.map(|it| it.1.seniority).collect();
        let (target, needed) =
            ((target.seniority, target.member()), undecided.len().div_ceil(2) + 1);
        let caller = taken.get_mut(&by).ok_or("Only players can vote.")?;
        if self.poll.is_some() {
            return Err("A vote is open already.".into());
        } else if undecided.len() < needed {
            return Err("A vote takes three players.".into());
        } else if now < caller.next_vote {
            return Err("You have called a vote in the last minute.".into());
        }
        caller.next_vote = now + PAUSE;
        let (yes, no, ends) = (Vec::new(), Vec::new(), now + OPEN_FOR);
        self.poll = Some(Poll { seat, target, undecided, yes, no, needed, ends });
        self.cast_vote(now, by, true)
    }

    pub(super) fn cast_vote(
        &mut self,
        now: Duration,
        by: Seat,
        is_yes: bool,
    ) -> Result<(), String> {
        let (poll, voter) =
            self.poll.as_mut().zip(self.seats.taken.get(&by)).ok_or("No vote is open.")?;
        if !poll.undecided.remove(&voter.seniority) {
            return Err("You have no say in this vote, or have had it.".into());
        } else if is_yes {
            poll.yes.push(voter.member());
        } else {
            poll.no.push(voter.name.clone());
        }
        self.count_votes(now);
        Ok(())
    }

    pub(super) fn expire_vote(&mut self, now: Duration) {
        if self.poll.as_ref().is_some_and(|it| now >= it.ends) {
            self.count_votes(now);
        }
    }

    /// Tells the room how the vote stands, and acts on one that has passed.
    fn count_votes(&mut self, now: Duration) {
        let Some(poll) = self.poll.take() else { return };
        let Poll { seat, target: (seniority, ref target), needed, .. } = poll;
        let has_passed = poll.yes.len() >= needed;
        let is_over =
            has_passed || now >= poll.ends || poll.yes.len() + poll.undecided.len() < needed;
        self.broadcast(&ToClient::Heard(poll.news(now, is_over.then_some(has_passed))));
        if !has_passed {
            self.poll = Some(poll).filter(|_| !is_over);
            return;
        }
        let outsiders = poll.yes.iter().filter(|it| it.party.is_none() || it.party != target.party);
        let outsiders = outsiders.count() as u16;
        self.run.iter_mut().for_each(|run| run.note_voted_out(seat, outsiders));
        // Leaving during the vote, or coming back to another seat, is no way round it.
        target.account.iter().for_each(|account| self.seats.ban(account.clone()));
        let found = self.seats.taken.iter().find(|(_, it)| {
            it.seniority == seniority || it.account.is_some() && it.account == target.account
        });
        if let Some((&seat, _)) = found {
            self.put_out(seat, Close::new(Close::FORBIDDEN, "the room has voted you out"));
        }
    }
}

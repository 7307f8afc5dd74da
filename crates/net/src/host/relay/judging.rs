//! Clients' hashes, and what becomes of a client whose hash is wrong.

use tickhost_core::{Difference, Game, Hash, Tick};

use super::ballot::Ballot;
use super::{DesyncReport, Relay, shortened};
use crate::PeerId;
use crate::lockstep::HASH_TICKS;

/// How long a ballot waits for players who have not voted.
const VOTING_TICKS: Tick = HASH_TICKS;
const KEPT_BALLOTS: usize = 16;
/// The most reports that wait to be polled.
const KEPT_REPORTS: usize = 64;

impl<G: Game> Relay<G> {
    /// With `truth`, a referee's own state, the ballot is decided as it opens.
    pub(super) fn open_ballot(&mut self, truth: Option<Vec<u8>>) {
        let tick = self.log.tick();
        let able =
            self.followers.iter().filter(|(_, it)| it.next.is_some() && it.diverged.is_none());
        let voters = able.filter_map(|(&peer, it)| Some((peer, it.player?.1))).collect();
        let verdict = truth.as_deref().map(Hash::of);
        self.ballots.insert(tick, Ballot { voters, verdict, ..Ballot::default() });
        if self.ballots.len() > KEPT_BALLOTS {
            let oldest = self.ballots.pop_first();
            self.stats.agreed_hashes += u64::from(oldest.is_some_and(|(_, it)| it.is_unanimous()));
        }
        truth.into_iter().for_each(|bytes| self.log.set_checkpoint(tick, bytes));
    }

    /// A hash for a tick that has no ballot, as one that is long past, is ignored.
    pub(super) fn take_vote(&mut self, peer: PeerId, (epoch, tick): (u8, Tick), hash: Hash) {
        let follower =
            self.followers.get(&peer).filter(|it| it.epoch == epoch && it.diverged.is_none());
        let Some((follower, ballot)) = follower.zip(self.ballots.get_mut(&tick)) else { return };
        ballot.voters.extend(follower.player.map(|(_, seniority)| (peer, seniority)));
        ballot.votes.entry(peer).or_insert(hash);
    }

    pub(super) fn judge(&mut self) {
        let now = self.log.tick();
        let mut wrong = Vec::new();
        for (&tick, ballot) in &mut self.ballots {
            ballot.count(now >= tick + VOTING_TICKS);
            wrong.extend(ballot.take_dissenters().into_iter().map(|peer| (peer, tick)));
        }
        for (peer, tick) in wrong {
            // Its other votes follow from the same fault.
            for (_, ballot) in self.ballots.range_mut(tick..) {
                ballot.forget(peer);
            }
            let Some(follower) = self.followers.get_mut(&peer).filter(|it| it.diverged.is_none())
            else {
                continue;
            };
            (follower.diverged, follower.blamed) = (Some(tick), now);
            self.stats.desyncs += 1;
            let seat = follower.player.map(|(seat, _)| seat);
            self.report(DesyncReport { seat, tick, difference: None });
        }
    }

    pub(super) fn take_report(&mut self, peer: PeerId, tick: Tick, difference: Difference) {
        let follower = self.followers.get_mut(&peer);
        let Some(follower) = follower.filter(|it| it.owes_report == Some(tick)) else { return };
        follower.owes_report = None;
        let seat = follower.player.map(|(seat, _)| seat);
        self.report(DesyncReport { seat, tick, difference: Some(shortened(difference)) });
    }

    fn report(&mut self, report: DesyncReport) {
        self.stats.last_desync = Some(report.clone());
        self.reports.push_back(report);
        self.reports.drain(..self.reports.len().saturating_sub(KEPT_REPORTS));
    }
}

//! Which hash is the true one for a tick.

use std::collections::{BTreeMap, BTreeSet};

use tickhost_core::Hash;

use crate::PeerId;

#[derive(Default)]
pub(super) struct Ballot {
    /// The players whose votes count, each with their seniority. The lowest is the host's.
    pub(super) voters: BTreeMap<PeerId, u64>,
    /// Spectators' too, which are judged and not counted.
    pub(super) votes: BTreeMap<PeerId, Hash>,
    pub(super) verdict: Option<Hash>,
    /// Those who have been asked for its state.
    pub(super) asked: BTreeSet<PeerId>,
    /// How many right votes have been forgotten, and whether any vote was wrong.
    pub(super) gone: usize,
    pub(super) has_dissent: bool,
}

impl Ballot {
    /// Gives the verdict once a majority agrees. Once everybody has voted, or time is up, the largest
    /// group does, and of equal groups the one with the host or else the most senior player.
    pub(super) fn count(&mut self, is_late: bool) {
        let mut groups: BTreeMap<Hash, (usize, u64)> = BTreeMap::new();
        for (peer, &seniority) in self.voters.iter().filter(|_| self.verdict.is_none()) {
            if let Some(&hash) = self.votes.get(peer) {
                let group = groups.entry(hash).or_insert((0, seniority));
                *group = (group.0 + 1, group.1.min(seniority));
            }
        }
        let is_over =
            is_late || groups.values().map(|group| group.0).sum::<usize>() == self.voters.len();
        let largest =
            groups.into_iter().max_by_key(|&(_, (size, seniority))| (size, u64::MAX - seniority));
        let winner = largest.filter(|(_, (size, _))| is_over || size * 2 > self.voters.len());
        self.verdict = self.verdict.or(winner.map(|(hash, _)| hash));
    }

    /// Takes out the votes that the verdict has gone against.
    pub(super) fn take_dissenters(&mut self) -> Vec<PeerId> {
        let is_wrong = |hash: &Hash| self.verdict.is_some_and(|verdict| verdict != *hash);
        let wrong: Vec<_> =
            self.votes.iter().filter(|(_, it)| is_wrong(it)).map(|(&peer, _)| peer).collect();
        wrong.iter().for_each(|peer| _ = self.votes.remove(peer));
        self.has_dissent |= !wrong.is_empty();
        wrong
    }

    pub(super) fn forget(&mut self, peer: PeerId) {
        self.voters.remove(&peer);
        self.asked.remove(&peer);
        self.gone +=
            usize::from(self.votes.remove(&peer).is_some_and(|it| Some(it) == self.verdict));
    }

    pub(super) fn is_unanimous(&self) -> bool {
        self.verdict.is_some() && !self.has_dissent && self.votes.len() + self.gone >= 2
    }
}

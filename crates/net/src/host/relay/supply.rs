//! Getting a checkpoint from a client. Its bytes are hashed, and never decoded.

use tickhost_core::{Game, Hash, Tick};

use super::Relay;
use crate::lockstep::{CHECKPOINT_TICKS, FromRelay, HASH_TICKS};
use crate::{Close, PeerId};

/// How long the host client's vote is waited for, before another client is asked.
const HOST_WAIT_TICKS: Tick = 120;
/// How long a client may send no piece, and how long it may take over all of them.
const PIECE_WAIT_TICKS: Tick = 180;
const UPLOAD_TICKS: Tick = 2 * CHECKPOINT_TICKS;
/// Clients keep a state for longer than this.
const OLDEST_ASKED_TICKS: Tick = 2 * HASH_TICKS;

pub(super) struct Upload {
    peer: PeerId,
    tick: Tick,
    hash: Hash,
    bytes: Vec<u8>,
    asked: Tick,
    heard: Tick,
}

impl<G: Game> Relay<G> {
    /// Gives up on a client that is too slow, and asks the next if a checkpoint is wanted.
    pub(super) fn ask_for_checkpoint(&mut self) {
        let now = self.log.tick();
        let is_slow =
            |it: &Upload| now > it.heard + PIECE_WAIT_TICKS || now > it.asked + UPLOAD_TICKS;
        if self
            .upload
            .as_ref()
            .is_some_and(|it| is_slow(it) || !self.followers.contains_key(&it.peer))
        {
            self.give_up();
        }
        let Some((peer, tick, hash)) =
            self.upload.is_none().then(|| self.next_supplier()).flatten()
        else {
            return;
        };
        self.ballots.entry(tick).and_modify(|ballot| _ = ballot.asked.insert(peer));
        self.upload = Some(Upload { peer, tick, hash, bytes: Vec::new(), asked: now, heard: now });
        self.send(peer, FromRelay::Supply(tick, self.max_checkpoint_bytes));
    }

    /// A piece that nobody waits for is ignored: its sender may have been given up on.
    pub(super) fn take_piece(
        &mut self,
        peer: PeerId,
        (tick, total): (Tick, u32),
        bytes: &[u8],
    ) -> Result<(), Close> {
        let Some(upload) = self.upload.as_mut().filter(|it| (it.peer, it.tick) == (peer, tick))
        else {
            return Ok(());
        };
        if total > self.max_checkpoint_bytes {
            self.give_up();
            return Ok(());
        }
        upload.bytes.extend_from_slice(bytes);
        upload.heard = self.log.tick();
        if upload.bytes.len() < total as usize {
            return Ok(());
        }
        if Hash::of(&upload.bytes) != upload.hash {
            self.give_up();
            return Err(Close::malformed(
                "the checkpoint does not have the hash that the client gave",
            ));
        }
        self.log.set_checkpoint(tick, std::mem::take(&mut upload.bytes));
        self.upload = None;
        Ok(())
    }

    fn give_up(&mut self) {
        self.stats.failed_checkpoints += 1;
        let follower = self.upload.take().and_then(|upload| self.followers.get_mut(&upload.peer));
        follower.into_iter().for_each(|follower| follower.has_failed = true);
    }

    /// A state is wanted every so often, and from the tick on which somebody diverged.
    fn next_supplier(&self) -> Option<(PeerId, Tick, Hash)> {
        let (now, have) = (self.log.tick(), self.log.checkpoint_tick);
        let blames =
            self.followers.values().filter_map(|it| it.diverged).filter(|&tick| tick > have);
        let needed = blames.min().unwrap_or(Tick::MAX);
        let recent =
            self.ballots.range((have + 1).max(now.saturating_sub(OLDEST_ASKED_TICKS))..).rev();
        let mut wanted =
            recent.filter(|(tick, _)| tick.is_multiple_of(CHECKPOINT_TICKS) || **tick >= needed);
        wanted.find_map(|(&tick, ballot)| {
            let unasked = ballot.voters.iter().filter(|(peer, _)| !ballot.asked.contains(peer));
            let hopeful = unasked.filter_map(|(peer, seniority)| {
                let follower = self.followers.get(peer).filter(|it| it.diverged.is_none())?;
                let may_yet_vote = now < tick + HOST_WAIT_TICKS;
                (ballot.votes.contains_key(peer) || may_yet_vote).then_some((
                    follower.has_failed,
                    seniority,
                    *peer,
                ))
            });
            let (.., peer) = hopeful.min()?;
            ballot
                .verdict
                .filter(|_| ballot.votes.contains_key(&peer))
                .map(|hash| (peer, tick, hash))
        })
    }
}

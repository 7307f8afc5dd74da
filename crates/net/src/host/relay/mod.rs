//! The host's side of lockstep. It logs frames and hands them out, and never waits for anybody.

mod ballot;
mod judging;
mod log;
mod report;
mod supply;

use std::collections::{BTreeMap, VecDeque};

use serde::{Deserialize, Serialize};
use tickhost_core::{Frame, Game, Seat, Tick};

use self::ballot::Ballot;
use self::log::Log;
pub(crate) use self::report::shortened;
pub use self::report::{DesyncReport, LockstepStats};
use self::supply::Upload;
use crate::lockstep::{FrameCoder, Frames, FromRelay, HASH_TICKS, ToRelay};
use crate::wire::{self, ToClient};
use crate::{Close, PeerId};

/// Pulses bring frames first. These many are then sent again reliably, for whoever lost some.
const BATCH_TICKS: Tick = 12;
const BATCH_BYTES: usize = 32 << 10;
const FRAMES_PER_PULSE: usize = 3;
/// How long a client that has diverged waits for the state of that tick, before an older one does.
const RESYNC_WAIT_TICKS: Tick = 2 * HASH_TICKS;

/// One client, as the relay knows it.
#[derive(Default)]
struct Follower {
    /// Its seat and its seniority, unless it is a spectator.
    player: Option<(Seat, u64)>,
    /// The next frame to send it reliably. `None` until it has been given a start.
    next: Option<Tick>,
    epoch: u8,
    /// When it was last resynced.
    resynced: Option<Tick>,
    /// The tick of a wrong hash, from its discovery at `blamed` until the resync.
    diverged: Option<Tick>,
    blamed: Tick,
    owes_report: Option<Tick>,
    /// Whether it has failed to supply a checkpoint, which puts it last.
    has_failed: bool,
}

/// What belongs to its connections does not go with it to another host.
#[derive(Serialize, Deserialize)]
#[serde(bound = "")]
pub(super) struct Relay<G: Game> {
    coder: FrameCoder<G>,
    log: Log,
    #[serde(skip)]
    followers: BTreeMap<PeerId, Follower>,
    #[serde(skip)]
    ballots: BTreeMap<Tick, Ballot>,
    #[serde(skip)]
    upload: Option<Upload>,
    max_checkpoint_bytes: u32,
    /// Its `agreed_hashes` counts the ballots that have been dropped.
    #[serde(skip)]
    stats: LockstepStats,
    #[serde(skip)]
    pub(super) reports: VecDeque<DesyncReport>,
    #[serde(skip)]
    pub(super) outbox: Vec<(PeerId, Vec<u8>)>,
}

impl<G: Game> Relay<G> {
    pub(super) fn new(max_checkpoint_bytes: u32) -> Self {
        Self {
            coder: FrameCoder::new(),
            log: Log::default(),
            followers: BTreeMap::new(),
            ballots: BTreeMap::new(),
            upload: None,
            max_checkpoint_bytes,
            stats: LockstepStats::default(),
            reports: VecDeque::new(),
            outbox: Vec::new(),
        }
    }

    pub(super) fn clients(&self) -> usize {
        self.followers.len()
    }

    pub(super) fn add(&mut self, peer: PeerId, player: Option<(Seat, u64)>) {
        self.followers.insert(peer, Follower { player, ..Follower::default() });
    }

    /// Forgets the clients that have gone. Their votes no longer count.
    pub(super) fn retain(&mut self, is_here: impl Fn(&PeerId) -> bool) {
        let gone: Vec<_> = self.followers.keys().copied().filter(|peer| !is_here(peer)).collect();
        for peer in gone {
            self.followers.remove(&peer);
            self.ballots.values_mut().for_each(|ballot| ballot.forget(peer));
        }
    }

    /// Logs a frame. A referee gives the state after it, if that is asked for.
    pub(super) fn push(&mut self, frame: &Frame<G>, truth: impl FnOnce() -> Option<Vec<u8>>) {
        self.log.push(self.coder.write(frame));
        if self.log.tick().is_multiple_of(HASH_TICKS) {
            self.open_ballot(truth());
        }
    }

    pub(super) fn handle(&mut self, peer: PeerId, message: ToRelay) -> Result<(), Close> {
        match message {
            ToRelay::Hash { epoch, tick, hash } => self.take_vote(peer, (epoch, tick), hash),
            ToRelay::Piece { tick, total, bytes } => {
                self.take_piece(peer, (tick, total), &bytes)?
            }
            ToRelay::Diverged(tick, difference) => self.take_report(peer, tick, difference),
        }
        Ok(())
    }

    /// Counts the votes, and sees to the next checkpoint.
    pub(super) fn deliberate(&mut self) {
        self.judge();
        self.ask_for_checkpoint();
    }

    /// Sends a client that can take more what it lacks. `flush` leaves no frame for a later batch.
    pub(super) fn serve(&mut self, peer: PeerId, flush: bool) {
        let (log, now) = (&self.log, self.log.tick());
        let Some(follower) = self.followers.get_mut(&peer) else { return };
        // A client that lies can cost no more than one checkpoint for each hash.
        let has_rested = follower.resynced.is_none_or(|last| now >= last + HASH_TICKS);
        let can_heal =
            |tick| tick <= log.checkpoint_tick || now >= follower.blamed + RESYNC_WAIT_TICKS;
        let resyncs = follower.diverged.is_some_and(|tick| has_rested && can_heal(tick));
        let starts = resyncs || follower.next.is_none_or(|next| next < log.first);
        let mut send =
            |message| self.outbox.push((peer, wire::encode(&ToClient::<G>::Relay(message))));
        if starts {
            let diverged = follower.diverged.take();
            (follower.epoch, follower.owes_report) = (follower.epoch.wrapping_add(1), diverged);
            (follower.next, follower.resynced) =
                (Some(log.checkpoint_tick), diverged.and(Some(now)));
            send(FromRelay::Start {
                epoch: follower.epoch,
                checkpoint: log.checkpoint.as_deref(),
                diverged,
            });
        }
        let Some(next) = follower.next.as_mut().filter(|next| **next < now) else { return };
        if starts || flush || now - *next >= BATCH_TICKS {
            let frames = log.from(*next, BATCH_BYTES);
            *next += frames.frames.len() as Tick;
            send(FromRelay::Frames(frames));
        }
    }

    pub(super) fn newest_frames(&self, budget: usize) -> Frames<'_> {
        self.log.newest(FRAMES_PER_PULSE, budget)
    }

    /// Whether it has had to keep more frames than it may, for want of a checkpoint.
    pub(super) fn is_lost(&self) -> bool {
        self.log.is_full()
    }

    pub(super) fn stats(&self) -> LockstepStats {
        let decided = self.ballots.iter().rev().find(|(_, ballot)| ballot.verdict.is_some());
        let unanimous = self.ballots.values().filter(|ballot| ballot.is_unanimous()).count();
        LockstepStats {
            checkpoint_tick: self.log.checkpoint_tick,
            agreed_tick: decided.map_or(0, |(&tick, _)| tick),
            agreed_hashes: self.stats.agreed_hashes + unanimous as u64,
            ..self.stats.clone()
        }
    }

    fn send(&mut self, peer: PeerId, message: FromRelay<'_>) {
        self.outbox.push((peer, wire::encode(&ToClient::<G>::Relay(message))));
    }
}

//! A host's part in a lockstep room, which takes the place of its snapshots.

use std::time::Duration;

use tickhost_core::Game;

use super::{DesyncReport, HostSession, LockstepStats, Transmit};
use crate::Close;

/// A client that has been silent for this long is sent nothing, so that its socket never fills. It
/// catches up from the log when it is heard again.
const SILENCE: Duration = Duration::from_secs(2);
/// What a pulse takes besides its frames.
const PULSE_BYTES: usize = 32;

/// Ticks do not wrap. At 60 a second, a room gets here after two years and three months of play.
const LAST_TICK: tickhost_core::Tick = u32::MAX - (1 << 20);

impl<G: Game> HostSession<G> {
    /// How the clients agree, in a lockstep room.
    pub fn lockstep_stats(&self) -> Option<LockstepStats> {
        self.relay.as_ref().map(|relay| relay.stats())
    }

    /// The next news of a client that has diverged: once as it is found, and once more when it has
    /// named the field.
    pub fn poll_desync(&mut self) -> Option<DesyncReport> {
        self.relay.as_mut()?.reports.pop_front()
    }

    /// Why the room cannot go on, if it cannot. It then takes no more steps, and should be closed.
    pub fn failure(&self) -> Option<Close> {
        let reason = "no player has supplied a checkpoint for too long, and the room has closed";
        let lost = self.relay.as_ref().filter(|it| it.is_lost());
        lost.map(|_| Close::new(Close::ROOM_FAILED, reason))
            .or_else(|| self.run.as_ref()?.closing())
            .or_else(|| {
                (self.tick >= LAST_TICK)
                    .then(|| Close::new(Close::RESTARTING, "the room has run out of ticks"))
            })
    }

    pub(super) fn relay_frames(&mut self) {
        let is_resting = self.is_resting();
        let Some(relay) = &mut self.relay else { return };
        relay.retain(|id| self.peers.contains_key(id));
        relay.deliberate();
        let budget = self.settings.snapshot_budget_bytes.saturating_sub(PULSE_BYTES);
        for (&id, peer) in &mut self.peers {
            let listens = peer.writable && self.stepped < peer.limit.last() + SILENCE;
            let Some(seated) = peer.seated.as_mut().filter(|_| listens) else { continue };
            relay.serve(id, is_resting);
            let pulse = seated.pulse(relay.newest_frames(budget), self.stepped);
            relay.outbox.push((id, pulse));
            self.totals.snapshots += 1;
        }
        for (id, bytes) in relay.outbox.drain(..) {
            let seated = self.peers.get_mut(&id).and_then(|peer| peer.seated.as_mut());
            seated.into_iter().for_each(|seated| seated.snapshot_bytes += bytes.len() as u64);
            self.outbox.push_back((id, Transmit::Message(bytes)));
        }
    }

    /// A relay with nobody seated makes no frames, since nobody would supply their checkpoints.
    pub(super) fn is_resting(&self) -> bool {
        let is_empty = self.seats.taken.is_empty() && self.happenings.is_empty();
        !self.steps_game() && is_empty || self.failure().is_some()
    }
}

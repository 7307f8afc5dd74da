//! What a relay and its clients both know: their messages, and how a frame is written.

use serde::{Deserialize, Serialize};
use tickhost_core::{Difference, Frame, Game, Happening, Hash, Intent, Seat, Tick};

use crate::{Close, wire};

/// Clients report the hash of each state whose tick is a multiple of this.
pub(crate) const HASH_TICKS: Tick = 300;
/// And the relay asks for each state whose tick is a multiple of this.
pub(crate) const CHECKPOINT_TICKS: Tick = 600;
/// A checkpoint goes up in pieces of this size, one a tick.
pub(crate) const PIECE_BYTES: usize = 4000;

/// The relay's reliable messages.
#[derive(Serialize, Deserialize)]
pub(crate) enum FromRelay<'a> {
    /// Step from this checkpoint or, with none, from tick zero. The frames since then follow.
    Start {
        /// Counts the client's starts, so that hashes from before this one can be told apart.
        epoch: u8,
        checkpoint: Option<&'a [u8]>,
        /// The tick on which the client had diverged, if that is why.
        diverged: Option<Tick>,
    },
    Frames(#[serde(borrow)] Frames<'a>),
    /// Send the state of this tick, unless it has more bytes than this.
    Supply(Tick, u32),
}

/// A client's reliable messages.
#[derive(Serialize, Deserialize)]
pub(crate) enum ToRelay {
    Hash {
        epoch: u8,
        tick: Tick,
        hash: Hash,
    },
    /// The next part of a state that was asked for, and the size of the whole.
    Piece {
        tick: Tick,
        total: u32,
        bytes: Vec<u8>,
    },
    /// How the state that it had differs from the true one.
    Diverged(Tick, Difference),
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Frames<'a> {
    pub(crate) first: Tick,
    #[serde(borrow)]
    pub(crate) frames: Vec<&'a [u8]>,
}

/// What the relay sends on each tick, unreliably, where a host would send snapshots.
#[derive(Serialize, Deserialize)]
pub(crate) struct Pulse<'a> {
    pub(crate) number: u16,
    /// The last few, so that one lost pulse costs nothing. They end at the relay's tick.
    #[serde(borrow)]
    pub(crate) frames: Frames<'a>,
    /// As in a snapshot's header.
    pub(crate) echo: Option<(u16, u16)>,
    pub(crate) input_loss_percent: u8,
    pub(crate) late_inputs: u32,
    pub(crate) presses_taken: u32,
}

type Changes<G> = Vec<(Seat, Option<Intent<<G as Game>::Input>>)>;

/// Writes or reads frames in order. A frame lists the intents that have changed, except on a tick
/// that a client can start from, when it lists them all.
#[derive(Serialize, Deserialize)]
#[serde(bound = "")]
pub(crate) struct FrameCoder<G: Game> {
    last: Frame<G>,
}

impl<G: Game> FrameCoder<G> {
    pub(crate) fn new() -> Self {
        Self { last: Frame::new(0) }
    }

    pub(crate) fn write(&mut self, frame: &Frame<G>) -> Vec<u8> {
        self.begin(frame.tick);
        // By their bytes, since 0.0 equals -0.0 and a game can tell them apart.
        let is_same =
            |seat, intent| self.last.intent(seat).map(wire::encode) == Some(wire::encode(intent));
        let changed = frame.intents.iter().filter(|(seat, intent)| !is_same(*seat, intent));
        let gone = self.last.intents.iter().filter(|(seat, _)| frame.intent(*seat).is_none());
        let changed = changed.map(|(seat, intent)| (*seat, Some(intent.clone())));
        let changes: Changes<G> = changed.chain(gone.map(|(seat, _)| (*seat, None))).collect();
        self.last.intents.clone_from(&frame.intents);
        wire::encode(&(&frame.happenings, changes))
    }

    pub(crate) fn read(&mut self, tick: Tick, bytes: &[u8]) -> Result<&Frame<G>, Close> {
        self.begin(tick);
        let (happenings, changes): (Vec<Happening<G::Command>>, Changes<G>) = wire::decode(bytes)?;
        let intents = &mut self.last.intents;
        for (seat, change) in changes {
            match (intents.binary_search_by_key(&seat, |(seat, _)| *seat), change) {
                (Ok(index), Some(intent)) => intents[index].1 = intent,
                (Ok(index), None) => drop(intents.remove(index)),
                (Err(index), Some(intent)) => intents.insert(index, (seat, intent)),
                (Err(_), None) => {}
            }
        }
        (self.last.tick, self.last.happenings) = (tick, happenings);
        Ok(&self.last)
    }

    fn begin(&mut self, tick: Tick) {
        if tick.is_multiple_of(HASH_TICKS) {
            self.last.intents.clear();
        }
    }
}

//! The messages. Each is postcard, except for snapshots and a relay's pulses, whose first byte has its
//! top bit set.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use tickhost_core::{Content, EntityId, Game, Hash, Mode, Presses, Seat, Tick};

use crate::lockstep::{FromRelay, ToRelay};
use crate::{Close, Gaze, Heard, Member, ResumeToken, RunStatus, Say};

/// The version of the messages, of the snapshot codec, and of the state that one server hands to another.
pub const PROTOCOL_VERSION: u16 = 1;

/// The largest message that a client may send.
pub const MAX_CLIENT_MESSAGE_BYTES: usize = 4096;

/// How many ticks' inputs a packet repeats.
pub(crate) const INPUTS_PER_PACKET: usize = 4;

/// What a connection's packets, snapshots and batches of events are numbered from. Every connection meets the
/// wrap within seconds, so a fault there cannot hide for an hour.
pub(crate) const FIRST_NUMBER: u16 = u16::MAX - 24;
/// How often a host may halve its rate of snapshots.
#[doc(hidden)]
pub const MAX_HALVINGS: u8 = 2;
pub(crate) const SNAPSHOT_BIT: u8 = 0x80;

/// What a transport must promise for a message.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Delivery {
    /// It arrives once, in order with the other reliable ones.
    Reliable,
    /// It may be lost, repeated or overtaken.
    Unreliable,
}

impl Delivery {
    /// What a message from either side needs.
    pub fn of(message: &[u8]) -> Self {
        match message.first() {
            Some(1 | SNAPSHOT_BIT..) => Self::Unreliable,
            _ => Self::Reliable,
        }
    }
}

#[derive(Serialize, Deserialize)]
#[serde(bound = "")]
pub(crate) enum ToHost<G: Game> {
    /// The handshake's, which has its own form.
    Hello,
    Inputs(InputPacket<G::Input>),
    Command(G::Command),
    /// A spectator's.
    Watch(Gaze),
    Relay(ToRelay),
    Report(LinkReport),
    Say(Say),
}

#[derive(Serialize, Deserialize)]
#[serde(bound = "")]
pub(crate) enum ToClient<'a, G: Game> {
    /// The handshake's, which has its own form.
    Greeting,
    /// The cosmetic events since the last snapshot. They are numbered to tell repeats apart.
    Events(u16, Vec<(Tick, EntityId, G::Event)>),
    /// With the level's text as a zlib stream, if that is small.
    Welcome(Welcome, #[serde(borrow)] Option<&'a [u8]>),
    Joined(Seat, Member),
    Left(Seat),
    Message(G::Message),
    Relay(#[serde(borrow)] FromRelay<'a>),
    /// The room has gone on to another level, whose text comes as in a welcome.
    Level(LevelName, #[serde(borrow)] Option<&'a [u8]>),
    /// The room is at this URL. [`moved_notice`] writes it.
    Moved(String),
    Heard(Heard),
    Run(RunStatus),
}

/// The message that sends a client which has said hello on to a room's URL, whatever its game.
#[doc(hidden)]
pub fn moved_notice(url: &str) -> Vec<u8> {
    encode(&(8u8, url))
}

/// What only the client can measure of its link. The host shows it, and does not act on it.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct LinkReport {
    pub(crate) rtt_ms: u16,
    pub(crate) loss_percent: u8,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Welcome {
    pub(crate) seat: Seat,
    pub(crate) name: String,
    pub(crate) resume: ResumeToken,
    pub(crate) roster: BTreeMap<Seat, Member>,
    /// The tick that the host was about to step when the hello came.
    pub(crate) tick: Tick,
    pub(crate) tick_hz: u16,
    pub(crate) snapshot_hz: u16,
    pub(crate) level: LevelName,
    pub(crate) mode: Mode,
    /// The game's, for a client that steps it.
    pub(crate) seed: Option<u64>,
    /// How many of the session's commands have reached the game.
    pub(crate) commands_taken: u32,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct LevelName {
    pub(crate) hash: Hash,
    pub(crate) game_file: Option<String>,
}

impl LevelName {
    pub(crate) fn of<G: Game>(content: &Content<G>) -> Self {
        Self { hash: content.hash(), game_file: content.game_file().map(str::to_owned) }
    }
}

/// A client's newest inputs, and what it has received.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct InputPacket<I> {
    pub(crate) number: u16,
    /// The newest snapshot, and a bit for it and each one before it, from the lowest up.
    pub(crate) ack: (u16, u32),
    /// The tick of the first input below. Each later one is a tick older.
    pub(crate) tick: Tick,
    /// How often each button has been pressed, up to and including `tick`. A press that was in
    /// nothing but lost packets still shows here.
    pub(crate) counters: Vec<u16>,
    /// What is held is left out where it is the same as in the entry before.
    pub(crate) inputs: Vec<(Presses, Option<I>)>,
}

pub(crate) fn encode(message: &impl Serialize) -> Vec<u8> {
    postcard::to_stdvec(message).expect("a game's inputs and messages must be serialisable")
}

pub(crate) fn decode<'a, T: Deserialize<'a>>(bytes: &'a [u8]) -> Result<T, Close> {
    use postcard::Error::DeserializeUnexpectedEnd;
    match postcard::take_from_bytes(bytes) {
        Ok((message, [])) => Ok(message),
        Ok((_, rest)) => Err(Close::malformed(format_args!("{} bytes follow its end", rest.len()))),
        Err(DeserializeUnexpectedEnd) => Err(Close::malformed("it ends early")),
        Err(_) => Err(Close::malformed("it holds a kind or a value that does not exist")),
    }
}

/// Whether the state after `tick` steps is one that clients are shown.
pub(crate) fn is_snapshot_tick(tick: Tick, tick_hz: u16, snapshot_hz: u16) -> bool {
    u64::from(tick) * u64::from(snapshot_hz) % u64::from(tick_hz) < u64::from(snapshot_hz)
}

/// The number nearest to `near` whose low 16 bits are `low`.
pub(crate) fn widen(low: u16, near: u32) -> u32 {
    near.wrapping_add_signed(i32::from(low.wrapping_sub(near as u16) as i16))
}

//! The input track from some point on.

use std::collections::VecDeque;
use std::io::{Read, Seek};
use std::sync::Arc;

use tickhost_core::{Content, Frame, Game, Hash, Setup, SimVersion, Simulation, Tick};

use crate::format::{Bytes, Kind, PREAMBLE_BYTES, Secrets, from_json};
use crate::{Error, Recording};

/// On one tick they come in this order.
#[derive(PartialEq)]
pub(super) enum Item {
    Hash(Hash),
    Checkpoint(Vec<u8>),
    Frame(Vec<u8>),
}

impl Item {
    pub(super) fn rank(&self) -> u8 {
        match self {
            Self::Hash(_) => 0,
            Self::Checkpoint(_) => 1,
            Self::Frame(_) => 2,
        }
    }
}

/// It checks every chunk on its way, those of the view track too.
pub(super) struct Inputs {
    offset: u64,
    waiting: VecDeque<(Tick, Item)>,
}

impl Inputs {
    pub(super) fn from_start() -> Self {
        Self::from(PREAMBLE_BYTES as u64)
    }

    pub(super) fn from(offset: u64) -> Self {
        Self { offset, waiting: VecDeque::new() }
    }

    pub(super) fn next<R: Read + Seek>(
        &mut self,
        recording: &mut Recording<R>,
    ) -> Result<Option<(Tick, Item)>, Error> {
        while self.waiting.is_empty() {
            let Some(head) = recording.next(&mut self.offset)? else { break };
            let stored = recording.chunks.stored(head)?;
            if !matches!(head.kind, Kind::FRAMES | Kind::HASH | Kind::CHECKPOINT) {
                continue;
            }
            let payload = stored.unpack()?;
            let bytes = &mut Bytes(&payload);
            let mut tick: Tick = bytes.number()?;
            match head.kind {
                Kind::HASH => {
                    let hash = bytes.0.try_into().map_err(|_| Error::damaged("a hash is cut"))?;
                    self.waiting.push_back((tick, Item::Hash(Hash::from_bytes(hash))));
                }
                Kind::CHECKPOINT => {
                    self.waiting.push_back((tick, Item::Checkpoint(bytes.0.into())))
                }
                _ => {
                    while !bytes.0.is_empty() {
                        self.waiting.push_back((tick, Item::Frame(bytes.counted()?.into())));
                        tick = tick
                            .checked_add(1)
                            .ok_or_else(|| Error::damaged("its ticks overflow"))?;
                    }
                }
            }
        }
        Ok(self.waiting.pop_front())
    }
}

impl<R: Read + Seek> Recording<R> {
    /// What its room was opened with. The seed is the game's secret one.
    pub fn setup(&mut self) -> Result<Setup, Error> {
        let secrets: Secrets = from_json(&self.opening(Kind::SECRETS)?)?;
        Ok(Setup::new(secrets.seed).with_tick_hz(self.head().tick_hz))
    }

    /// Its level under its game file, if this build can step its input track.
    pub fn content<G: Game>(&mut self) -> Result<Arc<Content<G>>, Error> {
        let recorded = format!("{} {}", self.head().game, self.head().sim_version);
        let ours = format!("{} {}", G::NAME, SimVersion::of::<G>());
        if recorded != ours {
            return Err(Error::OtherSimulation { recorded, ours });
        }
        let (text, game_file) = (self.level()?, self.scene()?.game_file);
        let content = Content::load(&self.head().level_name, text);
        let content = content.and_then(|level| match game_file {
            Some(text) => level.with_game_file("its game file", text),
            None => Ok(level),
        });
        content.map_err(Error::damaged)
    }
}

pub(super) fn frame<G: Game>(tick: Tick, bytes: &[u8]) -> Result<Frame<G>, Error> {
    let mut frame = Frame::new(tick);
    (frame.happenings, frame.intents) = postcard::from_bytes(bytes).map_err(|error| {
        Error::damaged(format!("the frame of tick {tick} cannot be read: {error}"))
    })?;
    Ok(frame)
}

pub(super) fn restore<G: Game>(
    content: &Arc<Content<G>>,
    bytes: &[u8],
) -> Result<Simulation<G>, Error> {
    Simulation::restore(content.clone(), bytes).map_err(Error::damaged)
}

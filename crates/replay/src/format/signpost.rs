//! The index. Each block of chunks ends in a signpost, so a file that was cut has one too.

use tickhost_core::Tick;

use super::{Bytes, put};
use crate::Error;

/// Where a segment of the view track starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Start {
    /// The tick of its first sample.
    pub(crate) tick: Tick,
    /// The offset of the signpost before its first chunk.
    pub(crate) offset: u64,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Signpost {
    /// How many steps the room has taken after the frames so far.
    pub(crate) tick: Tick,
    /// The tick of the last sample so far.
    pub(crate) view_tick: Tick,
    /// The offset of the newest facts.
    pub(crate) facts: u64,
    /// The offset of the newest checkpoint, or zero.
    pub(crate) checkpoint: u64,
    /// How many segments have begun.
    pub(crate) segments: u32,
    /// A skip list, oldest first: the newest segment, and each whose number is the newest's with
    /// some low bits cleared. Any segment is reached in a logarithmic number of hops.
    pub(crate) starts: Vec<Start>,
}

impl Signpost {
    pub(crate) fn begin_segment(&mut self, start: Start) {
        self.starts.truncate(self.segments.count_ones() as usize);
        self.starts.push(start);
        self.segments += 1;
    }

    pub(crate) fn to_bytes(&self) -> Vec<u8> {
        let Self { tick, view_tick, facts, checkpoint, segments, starts } = self;
        let fields = [(*tick).into(), (*view_tick).into(), *facts, *checkpoint, (*segments).into()];
        let starts = starts.iter().flat_map(|start| [start.tick.into(), start.offset]);
        let mut bytes = Vec::new();
        fields.into_iter().chain(starts).for_each(|number| put(&mut bytes, number));
        bytes
    }

    /// Reads the signpost that lies at `offset`. It points backwards only, so every search ends.
    pub(crate) fn read(offset: u64, payload: &[u8]) -> Result<Self, Error> {
        let bytes = &mut Bytes(payload);
        let mut post = Self {
            tick: bytes.number()?,
            view_tick: bytes.number()?,
            facts: bytes.number()?,
            checkpoint: bytes.number()?,
            segments: bytes.number()?,
            starts: Vec::new(),
        };
        while !bytes.0.is_empty() {
            post.starts.push(Start { tick: bytes.number()?, offset: bytes.number()? });
        }
        let targets = post.starts.iter().map(|start| start.offset);
        match targets.chain([post.facts, post.checkpoint]).all(|target| target < offset) {
            true => Ok(post),
            false => Err(Error::damaged(format!("the signpost at byte {offset} points forwards"))),
        }
    }
}

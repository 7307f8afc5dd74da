//! A stretch of the view track that can be drawn on its own, as it goes from a file to a player.

use std::io::{Read, Seek};

use tickhost_core::Tick;

use crate::format::{self, Bytes, Kind, Stored, from_json, put};
use crate::{Error, Note, Recording};

/// The most that a segment's samples inflate to.
const MAX_SEGMENT_BYTES: usize = 256 << 20;

impl<R: Read + Seek> Recording<R> {
    /// The segment that holds `tick`, or the nearest one, for [`Playback::load`](crate::Playback::load).
    /// It holds nothing of the input track. If it is damaged, it is what comes before the damage.
    pub fn segment(&mut self, tick: Tick) -> Result<Vec<u8>, Error> {
        let start =
            self.find(tick)?.ok_or_else(|| Error::damaged("it ends before its first sample"))?;
        let (mut segment, mut offset) = (Vec::new(), start.offset);
        put(&mut segment, self.version);
        // The length and the last sample's tick as of the last whole block.
        let mut whole = (segment.len(), None);
        let mut copy = || -> Result<(), Error> {
            let mut has_key = false;
            while let Some(head) = self.next(&mut offset)? {
                if head.kind == Kind::KEY_SAMPLES && has_key {
                    break;
                }
                if let Some(stored) = self.chunks.of_view_track(head)? {
                    has_key = true;
                    segment.extend([stored.kind.0, stored.is_zlib.into()]);
                    put(&mut segment, stored.bytes.len() as u64);
                    segment.extend_from_slice(&stored.bytes);
                } else if head.kind == Kind::SIGNPOST && has_key {
                    match self.chunks.signpost(head.offset) {
                        Ok(post) => whole = (segment.len(), Some(post.view_tick)),
                        Err(Error::Damaged(_)) => {}
                        Err(other) => return Err(other),
                    }
                }
            }
            Ok(())
        };
        match copy() {
            Err(Error::Damaged(_)) if Some(tick) < whole.1 => segment.truncate(whole.0),
            other => other?,
        }
        Ok(segment)
    }
}

/// A segment's samples, back to back, and its notes.
pub(super) fn unpack(segment: &[u8]) -> Result<(Vec<u8>, Vec<Note>), Error> {
    let (bytes, mut samples, mut notes) = (&mut Bytes(segment), Vec::new(), Vec::new());
    format::supported(bytes.number()?)?;
    let mut inflated = 0;
    while !bytes.0.is_empty() {
        let flags = bytes.take(2)?;
        let (kind, is_zlib) = (Kind(flags[0]), flags[1] != 0);
        let payload = Stored { kind, is_zlib, bytes: bytes.counted()?.into() }.unpack()?;
        inflated += payload.len();
        match kind {
            _ if inflated > MAX_SEGMENT_BYTES => {
                return Err(Error::damaged("a segment is too large"));
            }
            Kind::NOTES => notes.extend(from_json::<Vec<Note>>(&payload)?),
            _ => samples.extend(payload),
        }
    }
    Ok((samples, notes))
}

//! A file as chunks at offsets.

use std::io::{Read, Seek, SeekFrom};

use crate::Error;
use crate::format::{CHUNK_HEAD_BYTES, ChunkHead, Kind, Signpost, Stored};

/// How far back a signpost is looked for. A block is far smaller, unless its level is huge, and then
/// there is no signpost before it.
const MAX_SEARCH_BYTES: u64 = 64 << 20;
const SCAN_BYTES: usize = 16 << 10;
const MAX_SIGNPOST_BYTES: usize = 1024;

pub(super) struct Chunks<R> {
    source: R,
    /// As it was at the start: a file that grows is read as of then.
    pub(super) length: u64,
}

impl<R: Read + Seek> Chunks<R> {
    pub(super) fn new(mut source: R) -> Result<Self, Error> {
        Ok(Self { length: source.seek(SeekFrom::End(0))?, source })
    }

    /// Up to `count` bytes, and fewer at the end of the file.
    pub(super) fn bytes(&mut self, offset: u64, count: usize) -> Result<Vec<u8>, Error> {
        let mut bytes = vec![0; self.length.saturating_sub(offset).min(count as u64) as usize];
        if !bytes.is_empty() {
            self.source.seek(SeekFrom::Start(offset))?;
            self.source.read_exact(&mut bytes)?;
        }
        Ok(bytes)
    }

    pub(super) fn head(&mut self, offset: u64) -> Result<ChunkHead, Error> {
        let cut = || Error::damaged(format!("it ends within the chunk at byte {offset}"));
        let bytes = self.bytes(offset, CHUNK_HEAD_BYTES)?.try_into().map_err(|_| cut())?;
        let head = ChunkHead::read(offset, bytes);
        let head =
            head.ok_or_else(|| Error::damaged(format!("no chunk starts at byte {offset}")))?;
        if head.end() <= self.length { Ok(head) } else { Err(cut()) }
    }

    pub(super) fn stored(&mut self, head: ChunkHead) -> Result<Stored<'static>, Error> {
        head.check(self.bytes(head.offset + CHUNK_HEAD_BYTES as u64, head.length)?)
    }

    /// A chunk of the view track, or `None` for any other. Damage inside another costs that track nothing.
    pub(super) fn of_view_track(
        &mut self,
        head: ChunkHead,
    ) -> Result<Option<Stored<'static>>, Error> {
        let payload = self.bytes(head.offset + CHUNK_HEAD_BYTES as u64, head.length)?;
        if Kind::VIEW_TRACK.contains(&head.kind) {
            return head.check(payload).map(Some);
        }
        // A damaged kind could hide a chunk of the track, and a damaged length could pass over one.
        let is_whole = head.passes_as(head.kind, &payload);
        let hides_one = || {
            Kind::VIEW_TRACK.iter().any(|kind| head.passes_as(*kind, &payload))
                || payload
                    .windows(CHUNK_HEAD_BYTES)
                    .filter_map(|it| ChunkHead::read(0, it.try_into().ok()?))
                    .any(|it| Kind::VIEW_TRACK.contains(&it.kind))
        };
        if !is_whole && hides_one() { head.check(payload).map(Some) } else { Ok(None) }
    }

    /// The offset of the first whole chunk that starts after `offset` and before `limit`, or else `limit`.
    pub(super) fn whole_after(&mut self, offset: u64, limit: u64) -> Result<u64, Error> {
        for start in (offset + 1..limit).step_by(SCAN_BYTES) {
            let bytes = self.bytes(start, SCAN_BYTES + CHUNK_HEAD_BYTES - 1)?;
            for (at, window) in (start..limit).zip(bytes.windows(CHUNK_HEAD_BYTES)) {
                let head = window.try_into().ok().and_then(|it| ChunkHead::read(at, it));
                match head.filter(|head| head.end() <= limit).map(|head| self.stored(head)) {
                    Some(Ok(_)) => return Ok(at),
                    None | Some(Err(Error::Damaged(_))) => {}
                    Some(Err(other)) => return Err(other),
                }
            }
        }
        Ok(limit)
    }

    /// The payload of the chunk of this kind at `offset`.
    pub(super) fn payload(&mut self, offset: u64, kind: Kind) -> Result<Vec<u8>, Error> {
        let head = self.head(offset)?;
        match self.stored(head)? {
            stored if stored.kind == kind => stored.unpack(),
            _ => Err(Error::damaged(format!("the chunk at byte {offset} is of the wrong kind"))),
        }
    }

    pub(super) fn signpost(&mut self, offset: u64) -> Result<Signpost, Error> {
        Signpost::read(offset, &self.payload(offset, Kind::SIGNPOST)?)
    }

    /// The last whole signpost that starts before `limit`, and its chunk.
    pub(super) fn signpost_before(
        &mut self,
        limit: u64,
    ) -> Result<Option<(ChunkHead, Signpost)>, Error> {
        let (mut end, mut span) = (limit, 256);
        while end > limit.saturating_sub(MAX_SEARCH_BYTES) {
            let start = end.saturating_sub(span);
            let bytes = self.bytes(start, (end - start) as usize + CHUNK_HEAD_BYTES - 1)?;
            for (at, window) in bytes.windows(CHUNK_HEAD_BYTES).enumerate().rev() {
                let head =
                    window.try_into().ok().and_then(|it| ChunkHead::read(start + at as u64, it));
                let fits =
                    |it: &ChunkHead| it.kind == Kind::SIGNPOST && it.length <= MAX_SIGNPOST_BYTES;
                let Some(head) = head.filter(fits) else { continue };
                match self.signpost(head.offset) {
                    Ok(post) => return Ok(Some((head, post))),
                    Err(Error::Damaged(_)) => {}
                    Err(other) => return Err(other),
                }
            }
            (end, span) = (start, (span * 4).min(64 << 10));
        }
        Ok(None)
    }
}

//! An open file: its header and its index.

use std::io::{Read, Seek};

use tickhost_core::{Schema, Tick};

use super::Summary;
use super::chunks::Chunks;
use crate::format::{
    self, ChunkHead, Facts, Kind, PREAMBLE_BYTES, Scene, Signpost, Start, Stored, from_json,
};
use crate::{Error, Head};

/// A recording, up to its last whole block. Opening one reads its header and its end, and no more.
///
/// Its view track is read with no game:
///
/// ```
/// use std::fs::File;
/// use tickhost_replay::{Recording, Samples};
/// # let path = "tests/formats/v1.tkr";
///
/// let mut recording = Recording::open(File::open(path)?)?;
/// assert!(!recording.is_truncated());
///
/// let (mut samples, mut most_entities) = (Samples::new(&mut recording)?, 0);
/// while let Some(_tick) = samples.advance()? {
///     most_entities = samples.view().iter().len().max(most_entities);
/// }
/// assert!(most_entities > 0);
/// # Ok::<(), tickhost_replay::Error>(())
/// ```
pub struct Recording<R> {
    pub(super) chunks: Chunks<R>,
    pub(super) version: u16,
    head: Head,
    pub(super) facts: Facts,
    /// The last signpost, and where it ends.
    last: Signpost,
    end: u64,
}

/// A file that did not open, with as much as could be read of it.
pub(super) struct Unopened {
    pub(super) version: Option<u16>,
    pub(super) head: Option<Head>,
    pub(super) error: Error,
}

impl<R: Read + Seek> Recording<R> {
    /// Opens a file, or anything else that can seek.
    pub fn open(source: R) -> Result<Self, Error> {
        Self::try_open(source).map_err(|unopened| unopened.error)
    }

    pub(super) fn try_open(source: R) -> Result<Self, Box<Unopened>> {
        let (mut known_version, mut known_head) = (None, None);
        let open = || {
            let mut chunks = Chunks::new(source)?;
            let version =
                *known_version.insert(format::version(&chunks.bytes(0, PREAMBLE_BYTES)?)?);
            let head: Head = from_json(&chunks.payload(PREAMBLE_BYTES as u64, Kind::HEAD)?)?;
            known_head = Some(head.clone());
            let scene = chunks.head(PREAMBLE_BYTES as u64)?.end();
            chunks.head(scene).and_then(|scene| chunks.stored(scene))?;
            let last = chunks.signpost_before(chunks.length)?;
            let (chunk, last) = last.ok_or_else(|| Error::damaged("it has no whole block"))?;
            if head.tick_hz == 0 || last.tick < head.first_tick {
                return Err(Error::damaged("its ticks are impossible"));
            }
            let facts = match chunks.payload(last.facts, Kind::FACTS) {
                // Both tracks do without them.
                Err(Error::Damaged(_)) => Facts::default(),
                facts => from_json(&facts?)?,
            };
            Ok(Self { chunks, version, head, facts, last, end: chunk.end() })
        };
        open()
            .map_err(|error| Box::new(Unopened { version: known_version, head: known_head, error }))
    }

    /// What it is of.
    pub fn head(&self) -> &Head {
        &self.head
    }

    /// How many steps the room had taken after its last frame.
    pub fn last_tick(&self) -> Tick {
        self.last.tick
    }

    /// Whether it lacks its end, because it was cut or is still being written.
    pub fn is_truncated(&self) -> bool {
        !self.facts.ended
    }

    /// The kinds of entity in its view track, with their public fields.
    pub fn schema(&mut self) -> Result<&'static Schema, Error> {
        self.scene()?.schema.build()
    }

    /// The text of its level.
    pub fn level(&mut self) -> Result<String, Error> {
        String::from_utf8(self.opening(Kind::LEVEL)?)
            .map_err(|_| Error::damaged("its level is not text"))
    }

    /// What a [`Playback`](crate::Playback) is made from, as JSON: `summary`, and the level, the game
    /// file and the schema.
    pub fn manifest(&mut self, summary: &Summary) -> Result<String, Error> {
        #[derive(serde::Serialize)]
        struct Manifest<'a> {
            #[serde(flatten)]
            summary: &'a Summary,
            #[serde(flatten)]
            scene: Scene,
            level: String,
        }
        let manifest = Manifest { summary, scene: self.scene()?, level: self.level()? };
        Ok(serde_json::to_string(&manifest).expect("a manifest is plain data"))
    }

    pub(super) fn scene(&mut self) -> Result<Scene, Error> {
        from_json(&self.opening(Kind::SCENE)?)
    }

    /// The payload of one of the chunks before the first signpost.
    pub(super) fn opening(&mut self, kind: Kind) -> Result<Vec<u8>, Error> {
        let mut offset = PREAMBLE_BYTES as u64;
        while let Some(head) = self.next(&mut offset)?.filter(|it| it.kind != Kind::SIGNPOST) {
            if head.kind == kind {
                return self.chunks.stored(head)?.unpack();
            }
        }
        Err(Error::damaged("a part of its header is missing"))
    }

    /// The next chunk of the view track from `offset` on, which is moved past it. After damage it is
    /// moved to the next whole chunk, and after any other error it is where the read can start again.
    pub(super) fn next_of_view_track(
        &mut self,
        offset: &mut u64,
    ) -> Result<Option<Stored<'static>>, Error> {
        loop {
            let mut next = *offset;
            let read = self
                .next(&mut next)
                .and_then(|it| it.map(|head| self.chunks.of_view_track(head)).transpose());
            match read {
                Ok(Some(None)) => *offset = next,
                Ok(found) => {
                    *offset = next;
                    return Ok(found.flatten());
                }
                Err(error @ Error::Damaged(_)) => {
                    *offset = self.chunks.whole_after(*offset, self.end)?;
                    return Err(error);
                }
                Err(other) => return Err(other),
            }
        }
    }

    /// The chunk at `offset`, which is moved past it.
    pub(super) fn next(&mut self, offset: &mut u64) -> Result<Option<ChunkHead>, Error> {
        if *offset == self.end {
            return Ok(None);
        }
        let head = self.chunks.head(*offset)?;
        if head.end() > self.end {
            return Err(Error::damaged(format!("the chunk at byte {offset} runs past the end")));
        }
        *offset = head.end();
        Ok(Some(head))
    }

    /// The last segment that starts by `tick`, or else the first.
    pub(super) fn find(&mut self, tick: Tick) -> Result<Option<Start>, Error> {
        let (mut starts, mut found) = (self.last.starts.clone(), None);
        while let Some(&later) = starts.iter().find(|start| start.tick > tick) {
            found = Some(later);
            // If the signpost is damaged, the one before it does as well.
            let post = self.chunks.signpost_before(later.offset + 1)?;
            starts = post.map(|(_, post)| post.starts).unwrap_or_default();
        }
        Ok(starts.last().copied().or(found))
    }
}

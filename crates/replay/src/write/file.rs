//! One file that is being written, a block of chunks at a time.

use std::io::{self, Write};
use std::mem::take;

use tickhost_core::{Hash, Schema, Tick, View};

use super::{Blank, Subject};
use crate::format::{self, Facts, Kind, SampleWriter, Signpost, Start, Stored, put, to_json};
use crate::{Head, Note, Player, What};

/// The length of a segment of the view track, which is the most that a seek decodes.
const SEGMENT_S: Tick = 10;
/// The time between two stored checkpoints.
const CHECKPOINT_INTERVAL_S: Tick = 30;
const SHORTEST_ROUND_S: Tick = 3;
/// The most names that a list shows.
const LISTED_PLAYERS: usize = 16;

pub(super) struct OpenFile {
    out: Box<dyn Write + Send>,
    schema: &'static Schema,
    tick_hz: Tick,
    first_tick: Tick,
    /// The bytes before `block`.
    written: u64,
    /// Whole chunks that wait for their signpost.
    block: Vec<u8>,
    post: Signpost,
    post_offset: u64,
    facts: Facts,
    written_facts: Option<Facts>,
    checkpoint_tick: Option<Tick>,
    frames: Vec<u8>,
    notes: Vec<Note>,
    samples: Vec<u8>,
    samples_kind: Kind,
    sampler: SampleWriter,
    last_sample: Option<(View, Vec<Player>)>,
}

impl OpenFile {
    pub(super) fn begin(
        (out, started_ms): Blank,
        subject: &Subject,
        (tick, checkpoint): (Tick, &[u8]),
    ) -> io::Result<Self> {
        let mut file = Self {
            out,
            schema: subject.schema,
            tick_hz: subject.head.tick_hz.into(),
            first_tick: tick,
            written: 0,
            block: format::preamble(),
            post: Signpost { tick, ..Signpost::default() },
            post_offset: 0,
            facts: Facts::default(),
            written_facts: None,
            checkpoint_tick: None,
            frames: Vec::new(),
            notes: Vec::new(),
            samples: Vec::new(),
            samples_kind: Kind::KEY_SAMPLES,
            sampler: SampleWriter::new(subject.schema),
            last_sample: None,
        };
        file.chunk(
            Kind::HEAD,
            &to_json(&Head { first_tick: tick, started_ms, ..subject.head.clone() }),
        );
        file.chunk(Kind::SCENE, &to_json(&subject.scene));
        file.stored(&Stored {
            kind: Kind::LEVEL,
            is_zlib: true,
            bytes: subject.level.zlib().into(),
        });
        file.chunk(Kind::SECRETS, &to_json(&subject.secrets));
        file.state(tick, checkpoint);
        file.flush().map(|()| file)
    }

    pub(super) fn bytes(&self) -> u64 {
        self.written + self.block.len() as u64
    }

    /// Whether it is too short to end for a new round, which a player can ask for on every tick.
    pub(super) fn is_young(&self) -> bool {
        self.post.tick - self.first_tick < SHORTEST_ROUND_S * self.tick_hz
    }

    pub(super) fn frame(&mut self, tick: Tick, bytes: &[u8]) {
        if self.frames.is_empty() {
            put(&mut self.frames, tick);
        }
        put(&mut self.frames, bytes.len() as u64);
        self.frames.extend_from_slice(bytes);
        self.post.tick = tick + 1;
    }

    /// Stores a state's hash, and the state itself if the last one is old.
    pub(super) fn state(&mut self, tick: Tick, checkpoint: &[u8]) {
        let period = |tick| tick / (CHECKPOINT_INTERVAL_S * self.tick_hz);
        let is_due = self.checkpoint_tick.is_none_or(|last| period(last) < period(tick));
        self.store_state(tick, checkpoint, is_due);
    }

    pub(super) fn mention(&mut self, name: &str) {
        let players = &mut self.facts.players;
        if players.len() < LISTED_PLAYERS && players.iter().all(|known| known != name) {
            players.push(name.to_owned());
        }
    }

    /// A new segment starts with the last sample of the old one, so each can be drawn on its own.
    pub(super) fn sample(
        &mut self,
        tick: Tick,
        view: View,
        players: Vec<Player>,
    ) -> io::Result<()> {
        let (last, last_tick) = (self.last_sample.take(), self.post.view_tick);
        let is_full = |start: &Start| last_tick - start.tick >= SEGMENT_S * self.tick_hz;
        if self.post.starts.last().is_none_or(is_full) {
            self.flush()?;
            let first = if last.is_some() { last_tick } else { tick };
            self.post.begin_segment(Start { tick: first, offset: self.post_offset });
            (self.sampler, self.samples_kind) = (SampleWriter::new(self.schema), Kind::KEY_SAMPLES);
            if let Some((view, players)) = last {
                self.sampler.write(last_tick, &view, &players, &mut self.samples);
            }
        }
        self.sampler.write(tick, &view, &players, &mut self.samples);
        (self.post.view_tick, self.last_sample) = (tick, Some((view, players)));
        Ok(())
    }

    /// Adds notes that the last sample is the first to show.
    pub(super) fn note(&mut self, notes: impl Iterator<Item = (Tick, What)>) {
        let view_tick = self.post.view_tick;
        self.notes.extend(notes.map(|(tick, what)| Note { tick, view_tick, what }));
    }

    pub(super) fn end(&mut self, ending: Result<(Tick, &[u8]), &str>) -> io::Result<()> {
        match ending {
            Ok((tick, _)) if self.checkpoint_tick == Some(tick) => {}
            Ok((tick, checkpoint)) => self.store_state(tick, checkpoint, true),
            Err(panic) => self.facts.panic = Some(panic.to_owned()),
        }
        self.facts.ended = true;
        self.flush()
    }

    /// Ends the block, if there is anything in it, and writes it in one piece.
    pub(super) fn flush(&mut self) -> io::Result<()> {
        self.store_frames();
        if !self.samples.is_empty() {
            let (kind, samples) = (self.samples_kind, take(&mut self.samples));
            self.chunk(kind, &samples);
            self.samples_kind = Kind::SAMPLES;
        }
        if !self.notes.is_empty() {
            let notes = take(&mut self.notes);
            self.chunk(Kind::NOTES, &to_json(&notes));
        }
        if self.written_facts.as_ref() != Some(&self.facts) {
            self.post.facts = self.chunk(Kind::FACTS, &to_json(&self.facts));
            self.written_facts = Some(self.facts.clone());
        }
        if self.block.is_empty() {
            return Ok(());
        }
        let bytes = self.post.to_bytes().into();
        self.post_offset = self.stored(&Stored { kind: Kind::SIGNPOST, is_zlib: false, bytes });
        let block = take(&mut self.block);
        self.written += block.len() as u64;
        self.out.write_all(&block)?;
        self.out.flush()
    }

    fn store_state(&mut self, tick: Tick, checkpoint: &[u8], is_kept: bool) {
        self.store_frames();
        let mut stamp = Vec::new();
        put(&mut stamp, tick);
        self.chunk(Kind::HASH, &[&stamp[..], &Hash::of(checkpoint).to_bytes()].concat());
        if is_kept {
            self.post.checkpoint = self.chunk(Kind::CHECKPOINT, &[&stamp, checkpoint].concat());
            self.checkpoint_tick = Some(tick);
        }
    }

    fn store_frames(&mut self) {
        let frames = take(&mut self.frames);
        if !frames.is_empty() {
            self.chunk(Kind::FRAMES, &frames);
        }
    }

    fn chunk(&mut self, kind: Kind, payload: &[u8]) -> u64 {
        self.stored(&Stored::pack(kind, payload))
    }

    /// Returns the chunk's offset.
    fn stored(&mut self, stored: &Stored<'_>) -> u64 {
        let offset = self.bytes();
        stored.write(offset, &mut self.block);
        offset
    }
}

//! Draws the view track at any moment, from the segments near it.

use std::collections::VecDeque;
use std::ops::RangeInclusive;

use tickhost_core::schema::blend;
use tickhost_core::{Schema, Tick, View};

use super::segment;
use crate::format::{Bytes, SampleReader, Scene, from_json};
use crate::{Error, Note, Player};

/// The one that plays, and its neighbours.
const KEPT_SEGMENTS: usize = 3;

struct Segment {
    /// Of its samples. There is one at least.
    ticks: Vec<Tick>,
    samples: Vec<u8>,
    notes: Vec<Note>,
}

impl Segment {
    fn span(&self) -> RangeInclusive<Tick> {
        self.ticks[0]..=self.ticks[self.ticks.len() - 1]
    }
}

/// How far one segment has been decoded.
struct Cursor {
    /// The segment's first tick.
    segment: Tick,
    reader: SampleReader,
    bytes_read: usize,
    samples_read: usize,
    /// The index of the sample in `before`. `after` is the next, or the same at the end.
    index: Option<usize>,
    before: View,
    after: View,
    players: Vec<Player>,
}

/// A player of the view track. It needs no game, and no file: segments are handed to it.
pub struct Playback {
    schema: &'static Schema,
    /// The last to be loaded comes last.
    segments: VecDeque<Segment>,
    cursor: Option<Cursor>,
    shown: View,
}

impl Playback {
    /// A player for the recording that gave this [manifest](crate::Recording::manifest).
    pub fn new(manifest: &str) -> Result<Self, Error> {
        from_json::<Scene>(manifest.as_bytes())?.schema.build().map(Self::of)
    }

    /// A player for the recording with this [schema](crate::Recording::schema).
    pub fn of(schema: &'static Schema) -> Self {
        Self { schema, segments: VecDeque::new(), cursor: None, shown: View::new(schema) }
    }

    /// The kinds of entity that it draws.
    pub fn schema(&self) -> &'static Schema {
        self.schema
    }

    /// Takes a [segment](crate::Recording::segment), and returns the ticks that it covers. The last
    /// three are kept.
    pub fn load(&mut self, segment: &[u8]) -> Result<RangeInclusive<Tick>, Error> {
        let (samples, notes) = segment::unpack(segment)?;
        let (mut reader, mut bytes) = (SampleReader::new(self.schema), Bytes(&samples));
        let mut ticks = vec![reader.read(&mut bytes)?];
        while !bytes.0.is_empty() {
            ticks.push(reader.read(&mut bytes)?);
        }
        self.cursor.take_if(|cursor| cursor.segment == ticks[0]);
        self.segments.retain(|old| old.ticks[0] != ticks[0]);
        self.segments.drain(..self.segments.len().saturating_sub(KEPT_SEGMENTS - 1));
        self.segments.push_back(Segment { ticks, samples, notes });
        Ok(self.segments[self.segments.len() - 1].span())
    }

    /// The ticks of the loaded segment that holds `tick`. Of two that share it, it is the later.
    pub fn span(&self, tick: f64) -> Option<RangeInclusive<Tick>> {
        holding(&self.segments, tick).map(Segment::span)
    }

    /// The tick of the first sample after `tick`, if a loaded segment reaches that far.
    pub fn next(&self, tick: f64) -> Option<Tick> {
        holding(&self.segments, tick)?.ticks.iter().copied().find(|&it| f64::from(it) > tick)
    }

    /// The tick of the last sample before `tick`, if a loaded segment reaches that far.
    pub fn previous(&self, tick: f64) -> Option<Tick> {
        let holders = self.segments.iter().filter(|it| holds(it, tick));
        holders.flat_map(|it| &it.ticks).copied().filter(|&it| f64::from(it) < tick).max()
    }

    /// The loaded notes whose ticks are past `after`, and no later than `up_to`.
    pub fn notes(&self, after: f64, up_to: f64) -> Vec<&Note> {
        let is_within = |it: &&Note| f64::from(it.tick) > after && f64::from(it.tick) <= up_to;
        let mut notes: Vec<_> =
            self.segments.iter().flat_map(|it| &it.notes).filter(is_within).collect();
        notes.sort_by_key(|note| note.tick);
        notes
    }

    /// Those who had seats at the moment that was last drawn.
    pub fn players(&self) -> &[Player] {
        self.cursor.as_ref().map_or(&[], |cursor| &cursor.players)
    }

    /// The room at `tick`, between its samples, if a loaded segment holds it.
    pub fn draw(&mut self, tick: f64) -> Option<&View> {
        let segment = holding(&self.segments, tick)?;
        let index = segment.ticks.partition_point(|&it| f64::from(it) <= tick) - 1;
        self.cursor.take_if(|it| it.segment != segment.ticks[0] || it.index > Some(index));
        let cursor = self.cursor.get_or_insert_with(|| Cursor::new(self.schema, segment));
        cursor.move_to(segment, index).ok()?;

        let from = f64::from(segment.ticks[index]);
        let share =
            segment.ticks.get(index + 1).map_or(0.0, |&to| (tick - from) / (f64::from(to) - from));
        let mut lanes = Vec::new();
        self.shown.fill(|view| {
            for entity in cursor.before.iter() {
                lanes.clear();
                lanes.extend_from_slice(entity.lanes());
                if let Some(next) =
                    cursor.after.get(entity.id()).filter(|it| it.kind() == entity.kind())
                {
                    blend::interpolate(
                        entity.info(),
                        &mut lanes,
                        entity.lanes(),
                        next.lanes(),
                        share,
                    );
                }
                view.add(entity.id(), entity.kind()).set_lanes(&lanes);
            }
            cursor.before.focuses().iter().for_each(|&(seat, id)| view.focus(seat, id));
        });
        Some(&self.shown)
    }
}

fn holds(segment: &Segment, tick: f64) -> bool {
    (f64::from(*segment.span().start())..=f64::from(*segment.span().end())).contains(&tick)
}

fn holding(segments: &VecDeque<Segment>, tick: f64) -> Option<&Segment> {
    segments.iter().filter(|it| holds(it, tick)).max_by_key(|it| it.ticks[0])
}

impl Cursor {
    fn new(schema: &'static Schema, segment: &Segment) -> Self {
        Self {
            segment: segment.ticks[0],
            reader: SampleReader::new(schema),
            bytes_read: 0,
            samples_read: 0,
            index: None,
            before: View::new(schema),
            after: View::new(schema),
            players: Vec::new(),
        }
    }

    /// It moves forwards only.
    fn move_to(&mut self, segment: &Segment, index: usize) -> Result<(), Error> {
        if self.index.replace(index) != Some(index) {
            self.read_up_to(segment, index)?;
            self.reader.fill(&mut self.before);
            self.players = self.reader.players().to_vec();
            self.read_up_to(segment, (index + 1).min(segment.ticks.len() - 1))?;
            self.reader.fill(&mut self.after);
        }
        Ok(())
    }

    fn read_up_to(&mut self, segment: &Segment, index: usize) -> Result<(), Error> {
        let mut bytes = Bytes(&segment.samples[self.bytes_read..]);
        while self.samples_read <= index {
            self.reader.read(&mut bytes)?;
            self.samples_read += 1;
        }
        self.bytes_read = segment.samples.len() - bytes.0.len();
        Ok(())
    }
}

//! The view track from end to end.

use std::io::{Read, Seek};

use tickhost_core::{Tick, View};

use crate::format::{Bytes, Kind, PREAMBLE_BYTES, SampleReader};
use crate::{Error, Recording};

/// Reads each sample of a view track once, in order. It passes over damage to the next segment, and
/// gives that error in place of the end.
pub struct Samples<'a, R> {
    recording: &'a mut Recording<R>,
    offset: u64,
    reader: SampleReader,
    payload: Vec<u8>,
    bytes_read: usize,
    tick: Option<Tick>,
    view: View,
    damage: Option<Error>,
    /// Whether it waits for a segment to start.
    is_lost: bool,
}

impl<'a, R: Read + Seek> Samples<'a, R> {
    /// Starts at the first sample.
    pub fn new(recording: &'a mut Recording<R>) -> Result<Self, Error> {
        let schema = recording.schema()?;
        Ok(Self {
            recording,
            offset: PREAMBLE_BYTES as u64,
            reader: SampleReader::new(schema),
            payload: Vec::new(),
            bytes_read: 0,
            tick: None,
            view: View::new(schema),
            damage: None,
            is_lost: false,
        })
    }

    /// Moves to the next sample, and gives its tick.
    pub fn advance(&mut self) -> Result<Option<Tick>, Error> {
        loop {
            while self.bytes_read == self.payload.len() {
                let stored = match self.recording.next_of_view_track(&mut self.offset) {
                    Ok(Some(stored)) => stored,
                    Ok(None) => return self.damage.take().map_or(Ok(None), Err),
                    Err(error @ Error::Damaged(_)) => {
                        self.damage.get_or_insert(error);
                        self.is_lost = true;
                        continue;
                    }
                    Err(other) => return Err(other),
                };
                if stored.kind == Kind::KEY_SAMPLES {
                    (self.reader, self.is_lost) = (SampleReader::new(self.view.schema()), false);
                }
                if stored.kind != Kind::NOTES && !self.is_lost {
                    (self.payload, self.bytes_read) = (stored.unpack()?, 0);
                }
            }
            let mut bytes = Bytes(&self.payload[self.bytes_read..]);
            let tick = Some(self.reader.read(&mut bytes)?);
            self.bytes_read = self.payload.len() - bytes.0.len();
            // A segment repeats the last sample of the one before.
            if tick > self.tick {
                self.tick = tick;
                self.reader.fill(&mut self.view);
                return Ok(tick);
            }
        }
    }

    /// The room in the sample that it has moved to.
    pub fn view(&self) -> &View {
        &self.view
    }
}

//! The view track from end to end.

use std::io::{Read, Seek};

use tickhost_core::{Tick, View};

use crate::format::{Bytes, Kind, PREAMBLE_BYTES, SampleReader};
use crate::{Error, Recording};

/// Reads each sample of a view track once, in order. It checks every chunk on its way.
pub struct Samples<'a, R> {
    recording: &'a mut Recording<R>,
    offset: u64,
    reader: SampleReader,
    payload: Vec<u8>,
    bytes_read: usize,
    tick: Option<Tick>,
    view: View,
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
        })
    }

    /// Moves to the next sample, and gives its tick.
    pub fn advance(&mut self) -> Result<Option<Tick>, Error> {
        loop {
            while self.bytes_read == self.payload.len() {
                let Some(head) = self.recording.next(&mut self.offset)? else { return Ok(None) };
                let stored = self.recording.chunks.stored(head)?;
                match head.kind {
                    Kind::KEY_SAMPLES => self.reader = SampleReader::new(self.view.schema()),
                    Kind::SAMPLES => {}
                    _ => continue,
                }
                (self.payload, self.bytes_read) = (stored.unpack()?, 0);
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

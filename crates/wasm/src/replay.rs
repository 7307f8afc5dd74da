//! Recordings, in the terms of JavaScript. None of it needs a game.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::io::{self, Read, Seek, SeekFrom};
use std::rc::Rc;

use serde_json::json;
use tickhost_binding::rows;
use tickhost_core::Tick;
use tickhost_replay::{Error, Recording, Timeline};
use wasm_bindgen::prelude::*;

/// How much of a local file is asked for at once.
const PAGE_BYTES: u64 = 256 << 10;

fn thrown(error: Error) -> JsError {
    JsError::new(&format!("The recording has a fault: {error}."))
}

/// Draws a view track from the segments that it is given.
#[wasm_bindgen]
pub struct Playback(tickhost_replay::Playback);

#[wasm_bindgen]
impl Playback {
    /// A player for the recording with this manifest.
    #[wasm_bindgen(constructor)]
    pub fn new(manifest: &str) -> Result<Playback, JsError> {
        tickhost_replay::Playback::new(manifest).map(Self).map_err(thrown)
    }

    /// The recording's kinds of entity, as JSON.
    pub fn schema(&self) -> String {
        self.0.schema().to_json()
    }

    /// Takes a segment, and gives its first and last tick.
    pub fn load(&mut self, segment: &[u8]) -> Result<Vec<Tick>, JsError> {
        self.0.load(segment).map(|span| vec![*span.start(), *span.end()]).map_err(thrown)
    }

    /// The first and last tick of the loaded segment that holds `tick`.
    pub fn span(&self, tick: f64) -> Option<Vec<Tick>> {
        self.0.span(tick).map(|span| vec![*span.start(), *span.end()])
    }

    /// The rows of the room at `tick`, if a loaded segment holds it.
    pub fn draw(&mut self, tick: f64) -> Option<Vec<f64>> {
        self.0.draw(tick).map(rows::of)
    }

    /// Those who had seats at the moment last drawn, as JSON.
    pub fn players(&self) -> String {
        json!(self.0.players()).to_string()
    }

    /// The tick of the first sample after `tick`.
    pub fn next(&self, tick: f64) -> Option<Tick> {
        self.0.next(tick)
    }

    /// The tick of the last sample before `tick`.
    pub fn previous(&self, tick: f64) -> Option<Tick> {
        self.0.previous(tick)
    }

    /// The loaded notes between two ticks, as JSON.
    pub fn notes(&self, after: f64, up_to: f64) -> String {
        json!(self.0.notes(after, up_to)).to_string()
    }
}

/// The parts of a file that the page has read for the job in hand.
#[derive(Default)]
struct Pages {
    held: BTreeMap<u64, Vec<u8>>,
    wanted: u64,
}

/// A browser reads files asynchronously, so a read of what is not at hand fails, and is tried again.
struct Paged {
    pages: Rc<RefCell<Pages>>,
    size: u64,
    position: u64,
}

impl Read for Paged {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        let (mut pages, within) = (self.pages.borrow_mut(), self.position % PAGE_BYTES);
        pages.wanted = self.position - within;
        let page = pages.held.get(&pages.wanted).ok_or(io::ErrorKind::WouldBlock)?;
        let count = page.get(within as usize..).unwrap_or_default().read(out)?;
        self.position += count as u64;
        Ok(count)
    }
}

impl Seek for Paged {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.position = match to {
            SeekFrom::Start(offset) => offset,
            SeekFrom::End(by) => self.size.saturating_add_signed(by),
            SeekFrom::Current(by) => self.position.saturating_add_signed(by),
        };
        Ok(self.position)
    }
}

/// Gives of a local file what a server's routes give of its own. A method that returns nothing needs
/// bytes: see `need` and `provide`, and call it again.
#[wasm_bindgen]
pub struct RecordingFile {
    name: String,
    size: u64,
    pages: Rc<RefCell<Pages>>,
    recording: Option<Recording<Paged>>,
    timeline: Timeline,
}

#[wasm_bindgen]
impl RecordingFile {
    /// A file of which nothing has been read.
    #[wasm_bindgen(constructor)]
    pub fn new(name: &str, size: f64) -> RecordingFile {
        let name = name.strip_suffix(".tkr").unwrap_or(name).to_owned();
        let (pages, timeline) = (Rc::default(), Timeline::default());
        Self { name, size: size as u64, pages, recording: None, timeline }
    }

    /// The offset and the length of the bytes that the last call lacked.
    pub fn need(&self) -> Vec<f64> {
        let offset = self.pages.borrow().wanted;
        vec![offset as f64, PAGE_BYTES.min(self.size.saturating_sub(offset)) as f64]
    }

    /// Takes the bytes that were needed.
    pub fn provide(&mut self, offset: f64, bytes: Vec<u8>) {
        self.pages.borrow_mut().held.insert(offset as u64, bytes);
    }

    /// Its manifest, as JSON.
    pub fn manifest(&mut self) -> Result<Option<String>, JsError> {
        let name = self.name.clone();
        self.attempt(|recording, _| recording.manifest(&recording.summary(&name)))
    }

    /// Its timeline, as JSON.
    pub fn timeline(&mut self) -> Result<Option<String>, JsError> {
        let json = self
            .attempt(|recording, timeline| timeline.read(recording).map(|()| timeline.to_json()));
        let done = self.timeline.progress();
        if self.recording.is_some() {
            self.pages.borrow_mut().held.retain(|offset, _| offset + PAGE_BYTES > done);
        }
        json
    }

    /// The segment that holds `tick`.
    pub fn segment(&mut self, tick: Tick) -> Result<Option<Vec<u8>>, JsError> {
        self.attempt(|recording, _| recording.segment(tick))
    }
}

impl RecordingFile {
    fn attempt<T>(
        &mut self,
        job: impl FnOnce(&mut Recording<Paged>, &mut Timeline) -> Result<T, Error>,
    ) -> Result<Option<T>, JsError> {
        let source = || Paged { pages: self.pages.clone(), size: self.size, position: 0 };
        let opened = self.recording.take().map_or_else(|| Recording::open(source()), Ok);
        match opened.and_then(|it| job(self.recording.insert(it), &mut self.timeline)) {
            Err(Error::Io(error)) if error.kind() == io::ErrorKind::WouldBlock => Ok(None),
            ended => {
                self.pages.borrow_mut().held.clear();
                ended.map(Some).map_err(thrown)
            }
        }
    }
}

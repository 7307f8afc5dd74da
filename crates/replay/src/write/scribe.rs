//! The part of recording that runs off the tick.

use std::collections::BTreeMap;
use std::io::{self, Write};

use tickhost_core::{Seat, Tick, View};

use super::file::OpenFile;
use super::tray::Entry;
use super::{Subject, Tray};
use crate::{Player, What};

/// An empty file, and when it was made in Unix milliseconds.
pub(crate) type Blank = (Box<dyn Write + Send>, Option<u64>);

/// Turns what a room leaves in its tray into files.
pub struct Scribe {
    subject: Subject,
    tray: Tray,
    create: Box<dyn FnMut() -> io::Result<Blank> + Send>,
    /// A file that has grown past this ends at the next hash, and another takes over.
    part_bytes: u64,
    file: Option<OpenFile>,
    roster: BTreeMap<Seat, String>,
    /// What waits for the sample that shows it.
    notes: Vec<(Tick, What)>,
}

impl Scribe {
    /// A scribe for one recording.
    pub fn to_file(subject: Subject, tray: Tray, file: impl Write + Send + 'static) -> Self {
        let mut file = Some((Box::new(file) as Box<dyn Write + Send>, None));
        let create = move || file.take().ok_or_else(|| io::Error::other("the file has been used"));
        Self::new(subject, tray, u64::MAX, create)
    }

    pub(crate) fn new(
        subject: Subject,
        tray: Tray,
        part_bytes: u64,
        create: impl FnMut() -> io::Result<Blank> + Send + 'static,
    ) -> Self {
        let (create, roster, notes) = (Box::new(create), BTreeMap::new(), Vec::new());
        Self { subject, tray, create, part_bytes, file: None, roster, notes }
    }

    /// Writes all that is in the tray. What has been written survives the end of the process.
    ///
    /// An error stops the recording, whose file then reads as one that was cut. It is returned once,
    /// and stays in [`Tray::fault`] until another recording begins.
    pub fn write(&mut self) -> io::Result<()> {
        let (entries, fault) = self.tray.take();
        let written = entries.into_iter().try_for_each(|entry| self.take(entry));
        let written = written.and_then(|()| self.file.as_mut().map_or(Ok(()), OpenFile::flush));
        written.and(fault.map_or(Ok(()), |fault| Err(io::Error::other(fault)))).inspect_err(
            |error| {
                self.file = None;
                self.tray.fail(error.to_string());
            },
        )
    }

    fn take(&mut self, entry: Entry) -> io::Result<()> {
        let Some(file) = self.file.as_mut().filter(|_| !matches!(entry, Entry::Begin(..))) else {
            let Entry::Begin(tick, checkpoint, roster) = entry else { return Ok(()) };
            (self.roster, self.notes) = (roster, Vec::new());
            return self.begin(tick, &checkpoint);
        };
        match entry {
            Entry::Begin(..) => {}
            Entry::Frame(tick, bytes) => file.frame(tick, &bytes),
            Entry::Joined(tick, seat, name) => {
                self.roster.insert(seat, name.clone());
                file.mention(&name);
                self.notes.push((tick, What::Joined { seat: seat.0, name }));
            }
            Entry::Left(tick, seat) => {
                let name = self.roster.remove(&seat).unwrap_or_default();
                self.notes.push((tick, What::Left { seat: seat.0, name }));
            }
            Entry::Event(tick, entity, json) => {
                let event = serde_json::from_str(&json).unwrap_or_default();
                self.notes.push((tick, What::Event { entity: entity.get(), event }));
            }
            Entry::Bookmark(tick, label) => self.notes.push((tick, What::Bookmark { label })),
            Entry::View(tick, view) => {
                let players = players(&self.roster, &view);
                file.sample(tick, view, players)?;
                file.note(self.notes.drain(..));
            }
            Entry::State(tick, checkpoint) if file.bytes() >= self.part_bytes => {
                file.end(Ok((tick, &checkpoint)))?;
                self.begin(tick, &checkpoint)?;
            }
            Entry::State(tick, checkpoint) => file.state(tick, &checkpoint),
            Entry::End(ending) => {
                file.note(self.notes.drain(..));
                file.end(
                    ending.as_ref().map(|(tick, it)| (*tick, &it[..])).map_err(String::as_str),
                )?;
                self.file = None;
            }
        }
        Ok(())
    }

    fn begin(&mut self, tick: Tick, checkpoint: &[u8]) -> io::Result<()> {
        self.file.take().map_or(Ok(()), |mut unfinished| unfinished.flush())?;
        let file = OpenFile::begin((self.create)()?, &self.subject, (tick, checkpoint))?;
        let file = self.file.insert(file);
        self.roster.values().for_each(|name| file.mention(name));
        Ok(())
    }
}

fn players(roster: &BTreeMap<Seat, String>, view: &View) -> Vec<Player> {
    let players = roster.iter().map(|(&seat, name)| Player {
        seat: seat.0,
        name: name.clone(),
        entity: view.focus_of(seat).map_or(0, |it| it.id().get()),
    });
    players.collect()
}

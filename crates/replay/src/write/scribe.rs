//! The part of recording that runs off the tick.

use std::collections::BTreeMap;
use std::io::{self, Write};

use tickhost_core::{Seat, Tick, View};

use super::file::OpenFile;
use super::tray::{Entry, Job};
use super::{Subject, Tray};
use crate::{Player, What};

/// An empty file, and when it was made in Unix milliseconds.
pub(crate) type Blank = (Box<dyn Write + Send>, Option<u64>);

/// Turns what a room leaves in its tray into files.
pub struct Scribe {
    subject: Subject,
    tray: Tray,
    create: Box<dyn FnMut() -> io::Result<Blank> + Send>,
    /// A file that has grown past this ends at the next hash, and another takes over. With none,
    /// there is only one file, whatever the game asks.
    part_bytes: Option<u64>,
    /// Where jobs leave their entries.
    backstage: Tray,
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
        Self::new(subject, tray, None, create)
    }

    pub(crate) fn new(
        subject: Subject,
        tray: Tray,
        part_bytes: Option<u64>,
        create: impl FnMut() -> io::Result<Blank> + Send + 'static,
    ) -> Self {
        let (create, roster, notes) = (Box::new(create), BTreeMap::new(), Vec::new());
        Self {
            subject,
            tray,
            create,
            part_bytes,
            backstage: Tray::default(),
            file: None,
            roster,
            notes,
        }
    }

    /// Writes all that is in the tray. What has been written survives the end of the process.
    ///
    /// An error stops the recording, whose file then reads as one that was cut. It is returned once,
    /// and stays in [`Tray::fault`] until another recording begins.
    pub fn write(&mut self) -> io::Result<()> {
        let (entries, fault) = self.tray.take();
        let mut first_error = None;
        for entry in entries {
            let taken = self.take(entry);
            first_error = first_error.or(self.stop_on(taken));
        }
        let flushed = self.file.as_mut().map_or(Ok(()), OpenFile::flush);
        let flushed = flushed.and(fault.map_or(Ok(()), |fault| Err(io::Error::other(fault))));
        first_error.or(self.stop_on(flushed)).map_or(Ok(()), Err)
    }

    fn stop_on(&mut self, outcome: io::Result<()>) -> Option<io::Error> {
        let error = outcome.err()?;
        self.file = None;
        self.tray.fail(error.to_string());
        Some(error)
    }

    fn run(&mut self, job: Job) -> io::Result<()> {
        let outcome = job(&self.backstage);
        self.backstage.take().0.into_iter().try_for_each(|entry| self.take(entry))?;
        // Every job after one that has failed fails too, and there is no more to say.
        outcome.or_else(
            |fault| if self.tray.is_taking() { Err(io::Error::other(fault)) } else { Ok(()) },
        )
    }

    fn take(&mut self, entry: Entry) -> io::Result<()> {
        if let Entry::Job(_, job) = entry {
            return self.run(job);
        }
        let Some(file) = self.file.as_mut().filter(|_| !matches!(entry, Entry::Begin(..))) else {
            let Entry::Begin(tick, checkpoint, roster) = entry else { return Ok(()) };
            (self.roster, self.notes) = (roster, Vec::new());
            return self.begin(tick, &checkpoint);
        };
        match entry {
            Entry::Begin(..) | Entry::Job(..) => {}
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
            Entry::State(tick, checkpoint)
                if self.part_bytes.is_none_or(|most| file.bytes() < most) =>
            {
                file.state(tick, &checkpoint);
            }
            Entry::Cut(tick, checkpoint) if self.part_bytes.is_none() || file.is_young() => {
                file.state(tick, &checkpoint);
            }
            Entry::State(tick, checkpoint) | Entry::Cut(tick, checkpoint) => {
                file.end(Ok((tick, &checkpoint)))?;
                self.begin(tick, &checkpoint)?;
            }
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

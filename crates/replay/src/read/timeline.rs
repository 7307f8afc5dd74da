//! A recording's notes, thinned to a size that does not grow with its length.

use std::collections::BTreeMap;
use std::io::{Read, Seek};

use serde_json::{Value, json};
use tickhost_core::Tick;

use crate::format::{Kind, PREAMBLE_BYTES, from_json};
use crate::{Error, Note, Recording, What};

const MAX_NOTES_OF_A_SORT: usize = 1000;
/// Any further sorts are thinned together.
const MAX_SORTS: usize = 32;

#[derive(Default)]
struct Sort {
    /// Each with its place among all notes.
    kept: Vec<(u64, Note)>,
    seen: u64,
    /// One in two to the power of this is kept.
    thinning: u32,
}

/// The notes of a whole recording. Each sort of event is thinned on its own, so that a flood of one
/// costs a rare one nothing.
pub struct Timeline {
    offset: u64,
    after: Option<Tick>,
    sorts: BTreeMap<String, Sort>,
    seen: u64,
    damage: Option<String>,
}

impl Default for Timeline {
    fn default() -> Self {
        Self {
            offset: PREAMBLE_BYTES as u64,
            after: None,
            sorts: BTreeMap::new(),
            seen: 0,
            damage: None,
        }
    }
}

impl Timeline {
    /// For the notes after `tick` alone, which are read without those before.
    pub fn after<R: Read + Seek>(recording: &mut Recording<R>, tick: Tick) -> Result<Self, Error> {
        let offset = recording.find(tick)?.map_or(PREAMBLE_BYTES as u64, |start| start.offset);
        Ok(Self { offset, after: Some(tick), ..Self::default() })
    }

    /// Reads on to the end. After an I/O error another call carries on from where this one stopped.
    pub fn read<R: Read + Seek>(&mut self, recording: &mut Recording<R>) -> Result<(), Error> {
        loop {
            let notes = match recording.next_of_view_track(&mut self.offset) {
                Ok(None) => return Ok(()),
                Ok(Some(stored)) if stored.kind != Kind::NOTES => continue,
                Ok(Some(stored)) => stored.unpack().and_then(|json| from_json::<Vec<Note>>(&json)),
                Err(error) => Err(error),
            };
            match notes {
                Ok(notes) => notes.into_iter().for_each(|note| self.add(note)),
                Err(error @ Error::Damaged(_)) => self.damage = Some(error.to_string()),
                Err(other) => return Err(other),
            }
        }
    }

    /// How many bytes of the file it is done with.
    pub fn progress(&self) -> u64 {
        self.offset
    }

    /// The notes that are kept, in order.
    pub fn notes(&self) -> Vec<&Note> {
        let mut notes: Vec<_> = self.sorts.values().flat_map(|sort| &sort.kept).collect();
        notes.sort_unstable_by_key(|(place, _)| *place);
        notes.into_iter().map(|(_, note)| note).collect()
    }

    /// As `{"notes", "thinned", "damage"}`.
    pub fn to_json(&self) -> String {
        let thinned = self.sorts.iter().filter(|(_, sort)| sort.thinning > 0);
        let thinned: Vec<_> = thinned.map(|(name, _)| name).collect();
        json!({"notes": self.notes(), "thinned": thinned, "damage": self.damage}).to_string()
    }

    fn add(&mut self, note: Note) {
        let name = match &note.what {
            _ if Some(note.tick) <= self.after => return,
            What::Event { event: Value::String(variant), .. } => variant,
            What::Event { event: Value::Object(it), .. } if it.len() == 1 => {
                it.keys().next().map_or("event", String::as_str)
            }
            What::Event { .. } => "event",
            What::Bookmark { .. } => "bookmark",
            What::Joined { .. } => "joined",
            What::Left { .. } => "left",
            What::Unknown => return,
        };
        let has_room = self.sorts.len() < MAX_SORTS || self.sorts.contains_key(name);
        let sort = self.sorts.entry(if has_room { name } else { "event" }.to_owned()).or_default();
        if sort.seen.is_multiple_of(1 << sort.thinning) {
            sort.kept.push((self.seen, note));
        }
        if sort.kept.len() > MAX_NOTES_OF_A_SORT {
            sort.kept = std::mem::take(&mut sort.kept).into_iter().step_by(2).collect();
            sort.thinning += 1;
        }
        (sort.seen, self.seen) = (sort.seen + 1, self.seen + 1);
    }
}

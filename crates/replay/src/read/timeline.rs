//! A recording's notes, thinned to a size that does not grow with its length.

use std::collections::BTreeMap;
use std::io::{Read, Seek};

use serde_json::{Value, json};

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
    sorts: BTreeMap<String, Sort>,
    seen: u64,
    damage: Option<String>,
}

impl Default for Timeline {
    fn default() -> Self {
        Self { offset: PREAMBLE_BYTES as u64, sorts: BTreeMap::new(), seen: 0, damage: None }
    }
}

impl Timeline {
    /// Reads on to the end. After an I/O error another call carries on from where this one stopped.
    pub fn read<R: Read + Seek>(&mut self, recording: &mut Recording<R>) -> Result<(), Error> {
        loop {
            let mut next = self.offset;
            let notes = recording.next(&mut next).and_then(|head| match head {
                Some(head) if head.kind == Kind::NOTES => {
                    from_json(&recording.chunks.stored(head)?.unpack()?)
                }
                _ => Ok(Vec::new()),
            });
            match notes {
                Ok(notes) => notes.into_iter().for_each(|note| self.add(note)),
                Err(error @ Error::Damaged(_)) => self.damage = Some(error.to_string()),
                Err(other) => return Err(other),
            }
            if std::mem::replace(&mut self.offset, next) == next {
                return Ok(());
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

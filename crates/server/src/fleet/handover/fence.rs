//! The highest epoch that a server has met for each room.

use std::collections::VecDeque;

use crate::rooms::Arriving;

/// A message is never so late that this many rooms have come since.
const REMEMBERED_ROOMS: usize = 4096;

#[derive(Default)]
pub(crate) struct Fence(VecDeque<Record>);

pub(super) struct Record {
    lineage: String,
    pub(super) epoch: u64,
    pub(super) stage: Stage,
}

#[derive(Default)]
pub(super) enum Stage {
    /// Nothing waits.
    #[default]
    Quiet,
    /// Its offer is being read.
    Offered,
    Prepared(Arriving),
    Restored(Arriving),
    Committed,
}

impl Fence {
    /// The record of an attempt, unless a later one has replaced it.
    pub(super) fn at(&mut self, (lineage, epoch): (&str, u64)) -> Option<&mut Record> {
        self.0.iter_mut().find(|it| it.lineage == lineage && it.epoch == epoch)
    }

    pub(super) fn of(&mut self, lineage: &str) -> &mut Record {
        let index = self.0.iter().position(|it| it.lineage == lineage).unwrap_or_else(|| {
            self.0.drain(..self.0.len().saturating_sub(REMEMBERED_ROOMS - 1));
            self.0.push_back(Record { lineage: lineage.to_owned(), epoch: 0, stage: Stage::Quiet });
            self.0.len() - 1
        });
        &mut self.0[index]
    }
}

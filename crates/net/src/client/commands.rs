//! The newest commands, kept so that those which one host did not take can go to the next.

use std::collections::VecDeque;

/// As many as a host lets wait.
const KEPT: usize = 256;

#[derive(Default)]
pub(super) struct Commands {
    newest: VecDeque<Vec<u8>>,
    given: u32,
}

impl Commands {
    pub(super) fn push(&mut self, message: Vec<u8>) {
        self.newest.push_back(message);
        self.newest.drain(..self.newest.len().saturating_sub(KEPT));
        self.given = self.given.wrapping_add(1);
    }

    /// Those after the first `taken`.
    pub(super) fn untaken(&mut self, taken: u32) -> impl Iterator<Item = Vec<u8>> {
        let count = self.newest.len().min(self.given.wrapping_sub(taken) as usize);
        self.given = taken.wrapping_add(count as u32);
        self.newest.range(self.newest.len() - count..).cloned()
    }
}

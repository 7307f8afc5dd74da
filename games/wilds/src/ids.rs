//! Each kind of entity has a band of ids to itself.

use std::ops::Range;

use serde::{Deserialize, Serialize};
use tickhost_core::EntityId;

pub(crate) const CAPS_ID: EntityId = EntityId::FIRST;
/// A prop's id follows from its camp and its place there.
pub(crate) const PROP_IDS: Range<u32> = 2..1 << 10;
pub(crate) const PLAYER_IDS: Range<u32> = 1 << 10..1 << 20;
/// The ids of pets, and of nothing else.
pub const PET_IDS: Range<u32> = 1 << 20..1 << 31;

/// Hands out a band's ids in turn. It starts again at its end, so that no client can use them up.
#[derive(Serialize, Deserialize)]
pub(crate) struct Band {
    ids: Range<u32>,
    next: u32,
}

impl Band {
    pub(crate) fn new(ids: Range<u32>) -> Self {
        Self { next: ids.start, ids }
    }

    pub(crate) fn take(&mut self, is_in_use: impl Fn(&EntityId) -> bool) -> EntityId {
        loop {
            let id = EntityId::new(self.next);
            self.next = if self.next + 1 == self.ids.end { self.ids.start } else { self.next + 1 };
            if let Some(id) = id.filter(|id| !is_in_use(id)) {
                return id;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn band_starts_again_and_skips_what_lives() {
        let mut band = Band::new(5..8);
        let ids: Vec<_> = (0..4).map(|_| band.take(|id| id.get() == 6).get()).collect();
        assert_eq!(ids, [5, 7, 5, 7]);
    }
}

//! Which entities a client should have, and how urgently.

use super::{Replica, Tracked};
use crate::host::interest::{Sight, Viewer};
use crate::host::scene::Place;

/// What one is taken to cost until it has been coded.
const NEW_ENTITY_BITS: u32 = 48;

impl Replica {
    /// Brings what is wanted of each entity up to the view, but for those that are resting. Returns whether any is.
    pub(super) fn track(&mut self, viewer: &Viewer) -> bool {
        let has_jumped = viewer.has_jumped_from(std::mem::replace(&mut self.centre, viewer.centre));
        let (number, mut new, mut is_any_resting) = (self.number, Vec::new(), false);
        let mut known = self.tracked.iter_mut().peekable();
        for (index, place) in (0..).zip(&viewer.scene.places) {
            while let Some(gone) = known.next_if(|it| it.id < place.id) {
                gone.leave(number);
            }
            match known.next_if(|it| it.id == place.id) {
                Some(it) if it.rests > 0 && !has_jumped => {
                    (it.rests, it.is_due, is_any_resting) = (it.rests - 1, false, true)
                }
                Some(it) => match viewer.sight(place, it.wanted) {
                    Some(sight) => it.want((index, place), sight, number),
                    None => it.leave(number),
                },
                None => new.extend(viewer.sight(place, None).map(|sight| {
                    let mut it = Tracked::new(place, number);
                    it.want((index, place), sight, number);
                    it
                })),
            }
        }
        known.for_each(|gone| gone.leave(number));
        // The client cannot have what was never sent.
        self.tracked.retain(|it| it.wanted.is_some() || !it.confirmed && it.sends > 0);
        if !new.is_empty() {
            // This merges the two runs.
            self.tracked.append(&mut new);
            self.tracked.sort_by_key(|it| it.id);
        }
        is_any_resting
    }
}

impl Tracked {
    fn new(place: &Place, number: u32) -> Self {
        Self {
            id: place.id,
            kind: place.kind,
            index: 0,
            baseline: None,
            sends: 0,
            since: number,
            wanted: None,
            changed: 0,
            wanted_since: number,
            confirmed: false,
            period: 1,
            rests: 0,
            is_due: true,
            priority: 0.0,
            cost_bits: NEW_ENTITY_BITS,
        }
    }

    fn want(&mut self, (index, place): (u32, &Place), sight: Sight, number: u32) {
        if self.kind != place.kind {
            *self = Self { sends: self.sends, ..Self::new(place, number) };
        }
        let [changed, _] = place.changes(sight.tier);
        self.index = index;
        if std::mem::replace(&mut self.changed, changed) != changed
            || self.wanted != Some(sight.tier)
        {
            (self.wanted, self.wanted_since, self.confirmed) = (Some(sight.tier), number, false);
        }
        (self.period, self.is_due) = (sight.period, true);
        self.rests = if self.confirmed { sight.period - 1 } else { 0 };
        self.priority = if self.confirmed { 0.0 } else { self.priority + sight.weight };
    }

    /// It is out of sight.
    fn leave(&mut self, number: u32) {
        if self.wanted.take().is_some() {
            (self.baseline, self.confirmed, self.rests) = (None, false, 0);
            (self.since, self.wanted_since) = (number, number);
        }
    }
}

use serde::{Deserialize, Serialize};
use tickhost_core::math::Vec3;
use tickhost_core::{Entity, Seat, View};

/// Where a spectator looks. They are sent what a player there would see, less what is private.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Gaze {
    /// At the player in this seat or, while it is free, at the one in the lowest.
    Seat(Seat),
    /// At a place.
    Point(Vec3),
}

impl Gaze {
    /// The player that it is on.
    pub(crate) fn focus(self, view: &View) -> Option<Entity<'_>> {
        let Self::Seat(seat) = self else { return None };
        view.focus_of(seat).or_else(|| view.get(view.focuses().first()?.1))
    }
}

impl Default for Gaze {
    fn default() -> Self {
        Self::Seat(Seat(0))
    }
}

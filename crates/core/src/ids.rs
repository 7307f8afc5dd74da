use std::fmt;
use std::num::NonZeroU32;

use serde::{Deserialize, Serialize};

/// A count of steps since a room opened. At 60 a second it lasts for two years.
pub type Tick = u32;

/// A player's place in a room. It is given out again after its player has left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Seat(pub u16);

impl Seat {
    /// What a spectator has. It is in no frame, and owns nothing.
    pub const NOBODY: Self = Self(u16::MAX);
}

/// The name of one thing in a room. A game never uses one for two things.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct EntityId(NonZeroU32);

impl EntityId {
    /// The lowest id.
    pub const FIRST: Self = Self(NonZeroU32::MIN);

    /// The id with this number. Zero stands for no entity.
    pub fn new(number: u32) -> Option<Self> {
        NonZeroU32::new(number).map(Self)
    }

    /// Its number, which is never zero.
    pub fn get(self) -> u32 {
        self.0.get()
    }

    /// Returns this id and moves on to the next, for a game that keeps its next free id.
    pub fn take(&mut self) -> Self {
        let next = self.0.checked_add(1).expect("the room has used up its entity ids");
        std::mem::replace(self, Self(next))
    }
}

impl fmt::Display for Seat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl fmt::Display for EntityId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

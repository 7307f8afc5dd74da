use serde::{Deserialize, Serialize};

use crate::{Data, ViewTime, math};

/// What a player holds during a tick: sticks, pedals, keys that are down. The default is neutral.
///
/// A held input may be skipped or repeated on a bad link. Whatever must happen exactly once is a
/// button instead.
pub trait Input: Data + Default + PartialEq {
    /// The names of the buttons, 16 at most. A button's number is its place here.
    const BUTTONS: &'static [&'static str];

    /// This input within its limits, with zero for whatever is not finite. The host applies it to
    /// all that arrives, and clients to all that they send, so applying it twice must change nothing.
    fn sanitized(self) -> Self;

    /// A client calls this on each tick's input, with the time of what it last drew. A game with lag
    /// compensation keeps that, and looks it up in a [`Rewind`](crate::Rewind). An input that changes
    /// costs bytes, so keep it only while the player aims.
    fn stamp(&mut self, _seen: ViewTime) {}

    /// The number of the button with this name.
    fn button(name: &str) -> Option<u8> {
        Self::BUTTONS.iter().position(|button| *button == name).map(|index| index as u8)
    }
}

/// A stick's axis as [`Input::sanitized`] wants it: from -1 to 1, in steps of 1/64 so that a stick which
/// is held still sends nothing new.
pub fn axis(value: f32) -> f32 {
    // Adding zero turns a negative zero into the one that compares and hashes as neutral.
    (math::finite_or_zero(value).clamp(-1.0, 1.0) * 64.0).round() / 64.0 + 0.0
}

/// The buttons that were pressed on one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Presses(u16);

impl Presses {
    /// The most buttons that a game can have.
    pub const MAX_BUTTONS: usize = 16;

    /// Whether `button` was pressed.
    pub fn has(self, button: u8) -> bool {
        self.0 & Self::bit(button) != 0
    }

    /// Marks `button` as pressed.
    pub fn add(&mut self, button: u8) {
        self.0 |= Self::bit(button);
    }

    /// How many buttons were pressed.
    pub fn count(self) -> u32 {
        self.0.count_ones()
    }

    /// The buttons that were pressed.
    pub fn iter(self) -> impl Iterator<Item = u8> {
        (0..Self::MAX_BUTTONS as u8).filter(move |&button| self.has(button))
    }

    fn bit(button: u8) -> u16 {
        1u16.checked_shl(button.into()).unwrap_or(0)
    }
}

/// All that one player does on one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Intent<I> {
    /// What they hold.
    pub held: I,
    /// What they press.
    pub pressed: Presses,
}

impl<I> Intent<I> {
    /// Holding `held` and pressing nothing.
    pub fn holding(held: I) -> Self {
        Self { held, pressed: Presses::default() }
    }

    /// The same, and pressing `button`.
    #[must_use]
    pub fn pressing(mut self, button: u8) -> Self {
        self.pressed.add(button);
        self
    }
}

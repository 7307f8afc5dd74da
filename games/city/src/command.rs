use serde::{Deserialize, Serialize};
use tickhost_core::EntityId;
use tickhost_core::math::Vec3;

use crate::Profile;
use crate::schema::Class;

/// What a player does in a panel. One that cannot be done changes nothing.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum CityCommand {
    /// Takes from what is open, or buys if that is a shop.
    Take {
        /// What is open.
        from: EntityId,
        /// Its slot.
        slot: i32,
        /// How many.
        count: i32,
    },
    /// Puts into what is open.
    Put {
        /// What is open.
        into: EntityId,
        /// The player's slot.
        slot: i32,
        /// How many.
        count: i32,
    },
    /// Swaps two of the player's slots, or joins their stacks.
    Move {
        /// One.
        from: i32,
        /// The other.
        to: i32,
    },
    /// Uses the item in this slot.
    Use(i32),
    /// Leaves items on the ground.
    Drop {
        /// The player's slot.
        slot: i32,
        /// How many.
        count: i32,
    },
    /// Leaves this many dollars on the ground.
    DropCash(i32),
    /// At a cash machine, banks all of the purse but the fee.
    PayIn,
    /// At a cash machine, takes $100 out.
    TakeOut,
    /// At a keypad, tries a code.
    Code(i32),
    /// Closes what is open.
    Close,
    /// Something about a mission.
    Phone(PhoneCommand),
    /// Only a server that allows debug commands passes it on.
    Debug(DebugCommand),
}

/// What a player does about missions.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum PhoneCommand {
    /// Takes the one with this number, counted from one, with those of their party who are free.
    Accept(u16),
    /// Leaves it, outside a run.
    Abandon,
    /// Gives one of the last line's replies, counted from zero.
    Reply(u8),
    /// Takes a photograph in this direction.
    Photo(Vec3),
    /// One who is out of a run turns to the next teammate.
    WatchNext,
}

/// A way to try the chasers, the police and the vehicles.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum DebugCommand {
    /// Puts a chaser behind the player.
    Chaser {
        /// Whether they drive a tuned car.
        in_car: bool,
        /// How good they are.
        profile: Profile,
    },
    /// Removes every chaser and officer, and the player's heat.
    Clear,
    /// Sets the player's stars, up to five.
    Stars(u8),
    /// Turns the vehicle that the player drives into one of this class.
    Class(Class),
}

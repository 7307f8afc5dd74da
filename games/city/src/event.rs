use serde::{Deserialize, Serialize};
use tickhost_core::EntityId;
use tickhost_core::math::Vec3;

use crate::schema::Weapon;

/// A cosmetic event.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum CityEvent {
    /// A body hit something hard.
    Crash {
        /// Where.
        pos: Vec3,
        /// How much its velocity changed, in metres a second.
        strength: f32,
    },
    /// A vehicle, a rocket or a grenade exploded.
    Blast {
        /// Where.
        pos: Vec3,
        /// How far it reached.
        radius: f32,
    },
    /// A person was hit by a vehicle, or by the ground.
    Thud {
        /// Where.
        pos: Vec3,
        /// How fast, in metres a second.
        strength: f32,
    },
    /// A tyre burst.
    Pop {
        /// Where.
        pos: Vec3,
    },
    /// A piece of furniture came loose.
    Snap {
        /// Where it stood.
        pos: Vec3,
    },
    /// A person fired, threw or punched.
    Shot {
        /// What.
        weapon: Weapon,
        /// From where.
        from: Vec3,
        /// Where the middle of the shot ended.
        to: Vec3,
        /// Whether it ended on something.
        lands: bool,
    },
    /// A person was struck by a shot or a fist.
    Wound {
        /// Where.
        pos: Vec3,
    },
    /// A player did something to this entity.
    Deed {
        /// What.
        act: Act,
        /// Who.
        by: EntityId,
    },
}

/// What a player did.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Act {
    /// Spoke to a contact.
    Talk,
    /// Used a terminal.
    Use,
    /// Hacked one.
    Hack,
    /// Unlocked something, with a key or a code.
    Unlock,
    /// Picked a vehicle's lock.
    Pick,
    /// Found something locked.
    Rattle,
    /// Pulled a driver out.
    Carjack,
    /// Picked an item up. It is shown on the player.
    PickUp,
    /// Bought from a shop.
    Buy,
    /// Had a vehicle resprayed.
    Respray,
    /// Filled one up.
    Refuel,
    /// Stored one. It is shown on the garage.
    Store,
    /// Took one out of storage.
    Fetch,
    /// Switched cameras or lights, at a kiosk.
    Switch,
    /// Was arrested. It is shown on the player.
    Arrest,
    /// Handed a person an item.
    Hand,
    /// Arrested a mission's target.
    Detain,
}

/// What one player is told.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum CityMessage {
    /// Their shot, punch or blast has done harm.
    Hit {
        /// To a person, a vehicle or a camera.
        target: EntityId,
        /// The health that it took.
        damage: u16,
        /// Whether it struck a head.
        head: bool,
        /// Whether it killed or wrecked.
        fatal: bool,
        /// Whether it would have killed, had it been lethal.
        spared: bool,
    },
    /// A line to show, as plain text.
    Notice(String),
    /// Their mission is over.
    Ending {
        /// Which, counted from one.
        mission: u16,
        /// Whether their team has won.
        won: bool,
        /// The dollars that they have been paid for that.
        reward: u32,
        /// Why, if the mission says.
        reason: String,
    },
    /// They have taken a photograph.
    Photo {
        /// How many of their mission's actors are in it.
        subjects: u16,
    },
}

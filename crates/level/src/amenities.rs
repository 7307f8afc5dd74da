//! What people open, use, pick up and talk to. Items and tags go by the game's names for them.

use serde::{Deserialize, Serialize};
use tickhost_core::math::{Pose, Vec2, Vec3, vec3};

use crate::Block;
use crate::fixtures::{placed, standing};
use crate::format::is_default;

/// A panel in a gap. Shut, it reaches from its hinge along its own +X.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Door {
    /// How it opens.
    #[serde(default, skip_serializing_if = "is_default")]
    pub sort: DoorSort,
    /// What others call it by.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// The foot of its hinge.
    pub pos: Vec3,
    /// The turn about +Y.
    #[serde(default, skip_serializing_if = "is_default")]
    pub yaw_deg: f32,
    /// Its width and its height.
    pub size: Vec2,
    /// It is locked, and an item with this tag opens it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub key: Option<String>,
    /// It is locked, and a code opens it. Clients are sent the level, so each room draws its own code.
    #[serde(default, skip_serializing_if = "is_default")]
    pub keypad: bool,
}

/// How a [`Door`] opens.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum DoorSort {
    /// It swings a quarter turn, either way.
    #[default]
    Door,
    /// It slides back past its hinge.
    Gate,
    /// It is an arm, which lifts.
    Barrier,
}

/// Something that stays where it is, and is used from its own +Z side.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Station {
    /// What it is.
    pub sort: StationSort,
    /// What players see it called, and others call it by.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// The point under its middle.
    pub pos: Vec3,
    /// The turn about +Y.
    #[serde(default, skip_serializing_if = "is_default")]
    pub yaw_deg: f32,
    /// What it holds, or sells.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub items: Vec<Lot>,
    /// It is locked, and an item with this tag opens it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub key: Option<String>,
    /// Whether a kiosk, a keypad, a cash machine or a vending machine is hacked, in place of its usual use.
    #[serde(default, skip_serializing_if = "is_default")]
    pub hack: bool,
    /// The door that a keypad works, or whose code a kiosk gives away.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub door: Option<String>,
    /// What a kiosk switches.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub switches: Option<Switched>,
    /// What a kiosk shows.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub says: Option<String>,
    /// What a pump asks for fuel, or a garage for a respray.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub price: Option<u32>,
    /// What a garage asks to store a vehicle.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub storage_price: Option<u32>,
}

/// What a kiosk switches.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Switched {
    /// The cameras within 120 m, off and on.
    Cameras,
    /// The nearest lights: green for each way in turn, and then back to their plan.
    Lights,
}

/// What a [`Station`] is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum StationSort {
    /// A chest.
    #[default]
    Crate,
    /// An upright one.
    Locker,
    /// A screen on a stand.
    Kiosk,
    /// A door's keypad, on a post.
    Keypad,
    /// A way to the bank.
    CashMachine,
    /// A small shop.
    VendingMachine,
    /// A counter.
    Shop,
    /// A petrol pump.
    Pump,
    /// A marked bay, which is not solid.
    Garage,
}

impl StationSort {
    /// Its width, height and depth.
    pub fn size(self) -> Vec3 {
        match self {
            Self::Crate => vec3(1.1, 0.7, 0.7),
            Self::Locker => vec3(0.7, 1.9, 0.55),
            Self::Kiosk => vec3(0.7, 1.5, 0.5),
            Self::Keypad => vec3(0.3, 1.4, 0.2),
            Self::CashMachine => vec3(0.9, 1.8, 0.7),
            Self::VendingMachine => vec3(1.0, 1.9, 0.8),
            Self::Shop => vec3(2.6, 1.05, 0.8),
            Self::Pump => vec3(0.9, 1.7, 0.5),
            Self::Garage => vec3(6.0, 4.0, 10.0),
        }
    }
}

impl Station {
    /// The box that it collides as, if it does.
    pub fn block(&self) -> Option<Block> {
        (self.sort != StationSort::Garage).then(|| standing(self.pose(), self.sort.size()))
    }
}

/// A number of one item.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Lot {
    /// The item.
    pub item: String,
    /// How many.
    #[serde(default = "one")]
    pub count: u16,
    /// What a shop asks for one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub price: Option<u32>,
}

impl Default for Lot {
    fn default() -> Self {
        Self { item: String::new(), count: 1, price: None }
    }
}

/// An item that lies on the ground.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Pickup {
    /// The item.
    pub item: String,
    /// How many.
    #[serde(default = "one")]
    pub count: u16,
    /// Where.
    pub pos: Vec3,
}

impl Default for Pickup {
    fn default() -> Self {
        Self { item: String::new(), count: 1, pos: Vec3::ZERO }
    }
}

/// A person whom no player plays.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Figure {
    /// The game's name for what they do.
    pub role: String,
    /// What players see them called, and others call them by.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// Their post, on the ground.
    pub pos: Vec3,
    /// The turn about +Y.
    #[serde(default, skip_serializing_if = "is_default")]
    pub yaw_deg: f32,
    /// What they answer when spoken to.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub says: Option<String>,
    /// The points that they walk round, from their post and back to it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub patrol: Vec<Vec3>,
    /// What is in their pockets.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub items: Vec<Lot>,
}

/// A box in which other rules hold.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Zone {
    /// Which rules.
    pub sort: ZoneSort,
    /// The middle of its floor.
    pub pos: Vec3,
    /// The turn about +Y.
    #[serde(default, skip_serializing_if = "is_default")]
    pub yaw_deg: f32,
    /// Its width, height and depth.
    pub size: Vec3,
}

/// The rules of a [`Zone`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ZoneSort {
    /// Nobody in it can harm or be harmed.
    #[default]
    Safe,
    /// Being seen in it alerts the guards.
    Guarded,
    /// Being seen in it, by anybody, brings the police.
    Restricted,
}

impl Zone {
    /// The space that it takes.
    pub fn block(&self) -> Block {
        standing(self.pose(), self.size)
    }
}

placed!(Door, Station, Figure, Zone);

fn one() -> u16 {
    1
}

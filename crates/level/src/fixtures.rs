//! The things in a street that people and vehicles use or run into. Each position is on the ground.

use serde::{Deserialize, Serialize};
use tickhost_core::math::{Pose, Vec2, Vec3, vec3};

use crate::format::is_default;
use crate::{Block, Spot};

/// A bay that is kept filled with a vehicle.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Parking {
    /// The point under the vehicle's middle.
    pub pos: Vec3,
    /// The turn about +Y.
    #[serde(default, skip_serializing_if = "is_default")]
    pub yaw_deg: f32,
    /// The game's names for what stands there, in turn. With none, the game chooses.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub classes: Vec<String>,
    /// Whether its vehicles are tuned for a chase.
    #[serde(default, skip_serializing_if = "is_default")]
    pub pursuit: bool,
    /// Whether they are somebody's, and so do not become their first driver's.
    #[serde(default, skip_serializing_if = "is_default")]
    pub owned: bool,
    /// Whether they are locked.
    #[serde(default, skip_serializing_if = "is_default")]
    pub locked: bool,
    /// The tag of their key.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub key: Option<String>,
}

impl From<Spot> for Parking {
    fn from(Spot { pos, yaw_deg }: Spot) -> Self {
        Self { pos, yaw_deg, ..Self::default() }
    }
}

/// A light thing that is solid until something knocks it loose.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Furniture {
    /// What it is.
    pub sort: FurnitureSort,
    /// The middle of its foot.
    pub pos: Vec3,
    /// The turn about +Y.
    #[serde(default, skip_serializing_if = "is_default")]
    pub yaw_deg: f32,
    /// Its mass once it is loose, in place of its sort's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub mass_kg: Option<f32>,
}

/// What a piece of [`Furniture`] is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum FurnitureSort {
    /// A street lamp, which reaches out along its own +Z.
    #[default]
    Lamp,
    /// A road sign on a post.
    Sign,
    /// A fire hydrant.
    Hydrant,
    /// A litter bin.
    Bin,
    /// A short post.
    Bollard,
    /// A post box.
    Mailbox,
}

impl Furniture {
    /// The box that it collides as, while it stands.
    pub fn block(&self) -> Block {
        standing(self.pose(), self.build().0)
    }

    /// Its mass, once it is loose.
    pub fn mass_kg(&self) -> f32 {
        self.mass_kg.unwrap_or(self.build().1)
    }

    fn build(&self) -> (Vec3, f32) {
        match self.sort {
            FurnitureSort::Lamp => (vec3(0.2, 6.0, 0.2), 70.0),
            FurnitureSort::Sign => (vec3(0.15, 2.6, 0.15), 20.0),
            FurnitureSort::Hydrant => (vec3(0.35, 0.8, 0.35), 60.0),
            FurnitureSort::Bin => (vec3(0.55, 1.0, 0.55), 25.0),
            FurnitureSort::Bollard => (vec3(0.22, 0.95, 0.22), 35.0),
            FurnitureSort::Mailbox => (vec3(0.55, 1.3, 0.45), 55.0),
        }
    }
}

/// A seat for two, who face its own +Z.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Bench {
    /// The point under its middle.
    pub pos: Vec3,
    /// The turn about +Y.
    #[serde(default, skip_serializing_if = "is_default")]
    pub yaw_deg: f32,
}

impl Bench {
    /// The box that it collides as.
    pub fn block(&self) -> Block {
        standing(self.pose(), vec3(1.7, 0.45, 0.5))
    }
}

/// A ladder on a wall. A climber faces its own +Z, and steps off that way at the top.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Ladder {
    /// Where its foot meets the wall.
    pub pos: Vec3,
    /// The turn about +Y.
    #[serde(default, skip_serializing_if = "is_default")]
    pub yaw_deg: f32,
    /// From its foot to its landing.
    pub height: f32,
}

/// A platform that goes up through its stops and down again, for ever.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Lift {
    /// The middle of its top, at its lowest stop.
    pub pos: Vec3,
    /// The turn about +Y.
    #[serde(default, skip_serializing_if = "is_default")]
    pub yaw_deg: f32,
    /// Its width and its depth.
    pub size: Vec2,
    /// How far above that each other stop is, from the lowest up.
    pub stops: Vec<f32>,
    /// How long it waits at each.
    #[serde(default = "usual_wait_s")]
    pub wait_s: f32,
}

/// A moving stair, which rises along its own +Z.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Escalator {
    /// The middle of its lower end.
    pub pos: Vec3,
    /// The turn about +Y.
    #[serde(default, skip_serializing_if = "is_default")]
    pub yaw_deg: f32,
    /// Its width, its rise and its run.
    pub size: Vec3,
    /// Whether it carries people down.
    #[serde(default, skip_serializing_if = "is_default")]
    pub down: bool,
}

impl Escalator {
    /// The ramp that it collides as.
    pub fn ramp(&self) -> Block {
        let foot = self.pose();
        standing(Pose { pos: foot.to_world(Vec3::Z * self.size.z / 2.0), ..foot }, self.size)
    }
}

/// A strip of nails, which unrolls along its own +Z.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct NailStrip {
    /// The end at the kerb.
    pub pos: Vec3,
    /// The turn about +Y.
    #[serde(default, skip_serializing_if = "is_default")]
    pub yaw_deg: f32,
    /// How far it reaches.
    pub length: f32,
}

macro_rules! placed {
    ($($type:ty),+) => {$(
        impl $type {
            /// Where it is and which way it faces.
            pub fn pose(&self) -> Pose {
                Pose::upright(self.pos, self.yaw_deg.to_radians())
            }
        }
    )+};
}

pub(crate) use placed;

placed!(Parking, Furniture, Bench, Ladder, Lift, Escalator, NailStrip);

pub(crate) fn standing(foot: Pose, size: Vec3) -> Block {
    let (pos, yaw_deg) = (foot.pos + Vec3::Y * size.y / 2.0, foot.yaw().to_degrees());
    Block { pos, size, yaw_deg, ..Block::default() }
}

fn usual_wait_s() -> f32 {
    4.0
}

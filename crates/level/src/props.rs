//! Things that move, as data: prefabs, the props that are made of them, and trigger volumes.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use tickhost_core::math::{Pose, Quat, Vec3};

use crate::Block;
use crate::format::is_default;

/// An author's own keys and values, for game code.
pub type Properties = BTreeMap<String, serde_json::Value>;

/// A kind of prop: one body or several, with joints. Every position in it is in its own frame.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Prefab {
    /// The first is the one that stands for the whole.
    pub bodies: Vec<PrefabBody>,
    /// What holds them together, or to the world.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub joints: Vec<PrefabJoint>,
    /// Volumes that move with the first body.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub triggers: Vec<Trigger>,
    /// What each of its props has, unless that says otherwise.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub properties: Properties,
}

/// A rigid body of boxes and convex hulls.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PrefabBody {
    /// What a page may know it by.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub name: String,
    /// With none, nothing can move it but the game, which gives it a velocity.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub mass_kg: Option<f32>,
    /// By default 0.6.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub friction: Option<f32>,
    /// From zero, the default, to one.
    #[serde(default, skip_serializing_if = "is_default")]
    pub bounce: f32,
    /// Its boxes.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub boxes: Vec<Block>,
    /// Each is the points that a convex solid is wrapped around.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub hulls: Vec<Vec<Vec3>>,
}

/// What a [`PrefabJoint`] allows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum JointSort {
    /// Nothing.
    #[default]
    Fixed,
    /// Turning about its axis.
    Hinge,
    /// Turning any way.
    Ball,
    /// Any distance up to its length.
    Rope,
    /// Any distance, with a pull towards its length.
    Spring,
}

/// A joint of a prefab, as it is when a prop is placed.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PrefabJoint {
    /// What it allows.
    pub joint: JointSort,
    /// The index of the body that it holds.
    pub body: u8,
    /// The index of the body that it holds that to. By default it is the world.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub to: Option<u8>,
    /// Where it holds `body`.
    pub pos: Vec3,
    /// The other end of a rope or a spring. By default it is at `pos` too.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub to_pos: Option<Vec3>,
    /// What a hinge turns about. By default +Y.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub axis: Option<Vec3>,
    /// The least and the greatest angle of a hinge, or of a ball about each axis.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub limits_deg: Option<[f32; 2]>,
    /// A rope's or a spring's. By default it is the distance between its ends.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub length_m: Option<f32>,
    /// A spring's force for each metre.
    #[serde(default, skip_serializing_if = "is_default")]
    pub stiffness_n_m: f32,
    /// A spring's force for each metre a second.
    #[serde(default, skip_serializing_if = "is_default")]
    pub damping_n_s_m: f32,
    /// The speed that a hinge's or a ball's motor tries for.
    #[serde(default, skip_serializing_if = "is_default")]
    pub motor_deg_s: f32,
    /// That motor's torque. With no speed it is friction.
    #[serde(default, skip_serializing_if = "is_default")]
    pub motor_n_m: f32,
    /// The force at which it breaks.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub breaks_n: Option<f32>,
}

/// A prefab, placed.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Prop {
    /// The prefab's name.
    pub prefab: String,
    /// Where the prefab's origin goes.
    pub pos: Vec3,
    /// The turn about +Y.
    #[serde(default, skip_serializing_if = "is_default")]
    pub yaw_deg: f32,
    /// Any other rotation, before that turn, as a quaternion.
    #[serde(default, skip_serializing_if = "is_default")]
    pub rot: Quat,
    /// For game code.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub properties: Properties,
}

impl Prop {
    /// The prefab's frame, in the world.
    pub fn pose(&self) -> Pose {
        let turn = Quat::from_rotation_y(self.yaw_deg.to_radians());
        Pose { pos: self.pos, rot: turn * self.rot.normalize() }
    }
}

/// A box that nothing collides with, and that game code can ask about.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Trigger {
    /// Several may share one.
    pub name: String,
    /// Its middle.
    pub pos: Vec3,
    /// Its whole width, height and depth.
    pub size: Vec3,
    /// The turn about +Y.
    #[serde(default, skip_serializing_if = "is_default")]
    pub yaw_deg: f32,
    /// For game code.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub properties: Properties,
}

impl Trigger {
    /// Its middle and its orientation.
    pub fn pose(&self) -> Pose {
        Pose::upright(self.pos, self.yaw_deg.to_radians())
    }
}

impl Prefab {
    /// The most bodies in one.
    pub const MAX_BODIES: usize = 32;
    /// The most joints in one.
    pub const MAX_JOINTS: usize = 64;
}

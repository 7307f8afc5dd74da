//! Places that watch, and places that a town's life starts from.

use serde::{Deserialize, Serialize};
use tickhost_core::math::{Pose, Vec3};

use crate::fixtures::placed;
use crate::format::is_default;

/// A spawn point for somebody other than a new player.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RoleSpawn {
    /// For whom.
    pub role: SpawnRole,
    /// The point on the ground.
    pub pos: Vec3,
    /// The turn about +Y.
    #[serde(default, skip_serializing_if = "is_default")]
    pub yaw_deg: f32,
}

/// Whom a [`RoleSpawn`] is for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum SpawnRole {
    /// Players who have died.
    #[default]
    Hospital,
    /// Officers, and players who have been arrested.
    Police,
    /// Vehicles, which join the nearest lane.
    Traffic,
    /// Guards who answer an alarm.
    Guard,
}

/// A security camera, which sweeps from side to side.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Camera {
    /// What others call it by.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// Its lens, clear of any wall.
    pub pos: Vec3,
    /// The middle of its sweep.
    #[serde(default, skip_serializing_if = "is_default")]
    pub yaw_deg: f32,
    /// How far it turns to each side.
    #[serde(default, skip_serializing_if = "is_default")]
    pub sweep_deg: f32,
}

/// A gate of a race, which is driven through along its own +Z.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RaceGate {
    /// The point under its middle.
    pub pos: Vec3,
    /// The turn about +Y.
    #[serde(default, skip_serializing_if = "is_default")]
    pub yaw_deg: f32,
    /// From post to post.
    pub width: f32,
}

placed!(RoleSpawn, Camera, RaceGate);

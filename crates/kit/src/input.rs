use serde::{Deserialize, Serialize};
use tickhost_core::math::{Vec3, vec3};
use tickhost_core::{Input, axis};

/// What a player holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct KitInput {
    /// The way to go along the world's X, from -1 to 1.
    pub move_x: f32,
    /// The same along Z.
    pub move_z: f32,
    /// Whether to run.
    pub run: bool,
}

impl KitInput {
    /// The button that jumps.
    pub const JUMP: u8 = 0;
    /// The button that takes hold of what is in reach, or lets go.
    pub const GRAB: u8 = 1;
    /// The button that throws what is held or, with empty hands, a new throwable.
    pub const THROW: u8 = 2;
    /// The button that drops the player as a ragdoll.
    pub const FLOP: u8 = 3;

    /// Walking along a direction, at most a metre long.
    pub fn towards(way: Vec3) -> Self {
        let way = way.with_y(0.0).clamp_length_max(1.0);
        Self { move_x: way.x, move_z: way.z, run: false }.sanitized()
    }

    pub(crate) fn way(&self) -> Vec3 {
        vec3(self.move_x, 0.0, self.move_z).clamp_length_max(1.0)
    }
}

impl Input for KitInput {
    const BUTTONS: &[&str] = &["jump", "grab", "throw", "flop"];

    fn sanitized(self) -> Self {
        Self { move_x: axis(self.move_x), move_z: axis(self.move_z), ..self }
    }
}

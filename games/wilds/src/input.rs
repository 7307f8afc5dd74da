use serde::{Deserialize, Serialize};
use tickhost_core::math::Vec3;
use tickhost_core::{Input, axis, walking_way};

/// What a player holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct WildsInput {
    /// The way to go along the world's X, from -1 to 1.
    pub move_x: f32,
    /// The same along Z.
    pub move_z: f32,
    /// Whether to run.
    pub run: bool,
}

impl WildsInput {
    /// The button that jumps.
    pub const JUMP: u8 = 0;

    pub(crate) fn way(&self) -> Vec3 {
        walking_way(self.move_x, self.move_z)
    }
}

impl Input for WildsInput {
    const BUTTONS: &[&str] = &["jump"];

    fn sanitized(self) -> Self {
        Self { move_x: axis(self.move_x), move_z: axis(self.move_z), ..self }
    }
}

use serde::{Deserialize, Serialize};
use tickhost_core::math::Vec3;
use tickhost_core::{Input, axis, walking_way};

/// What a player holds.
///
/// ```
/// use tickhost_core::Intent;
/// use tickhost_kit::KitInput;
/// use tickhost_kit::math::Vec3;
///
/// let intent = Intent::holding(KitInput::towards(Vec3::Z * 5.0)).pressing(KitInput::GRAB);
/// assert_eq!(intent.held, KitInput { move_x: 0.0, move_z: 1.0, run: false });
/// ```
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

    /// Walking along `way`, whose height is ignored. From a length of one it is at full pace.
    pub fn towards(way: Vec3) -> Self {
        let way = walking_way(way.x, way.z);
        Self { move_x: way.x, move_z: way.z, run: false }.sanitized()
    }

    pub(crate) fn way(&self) -> Vec3 {
        walking_way(self.move_x, self.move_z)
    }
}

impl Input for KitInput {
    const BUTTONS: &[&str] = &["jump", "grab", "throw", "flop"];

    fn sanitized(self) -> Self {
        Self { move_x: axis(self.move_x), move_z: axis(self.move_z), ..self }
    }
}

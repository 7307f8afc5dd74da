use serde::{Deserialize, Serialize};
use tickhost_core::math::{Vec2, Vec3Swizzles, finite_or_zero};
use tickhost_core::{Input, walking_way};

/// What a player holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct RaidInput {
    /// The way to run, in the arena's frame: east.
    pub move_x: f32,
    /// And south.
    pub move_z: f32,
    /// The yaw to face. With none, a raider faces the way that they run.
    pub face: Option<f32>,
    /// Leaves the slot to the strategy, as if a bot had it.
    pub autopilot: bool,
}

impl RaidInput {
    /// Jumps.
    pub const JUMP: u8 = 0;
    /// Runs faster for a while.
    pub const SPRINT: u8 = 1;
    /// Ignores knockbacks for a while.
    pub const BRACE: u8 = 2;
    /// A tank takes the nearest boss's attention.
    pub const PROVOKE: u8 = 3;
    /// The host starts a pull, if none is under way.
    pub const START: u8 = 4;

    pub(crate) fn wish(self) -> Vec2 {
        walking_way(self.move_x, self.move_z).xz()
    }
}

impl Input for RaidInput {
    const BUTTONS: &[&str] = &["jump", "sprint", "brace", "provoke", "start"];

    fn sanitized(self) -> Self {
        let [move_x, move_z] =
            [self.move_x, self.move_z].map(|it| finite_or_zero(it).clamp(-1.0, 1.0));
        let face = self.face.map(|yaw| finite_or_zero(yaw).clamp(-1000.0, 1000.0));
        Self { move_x, move_z, face, ..self }
    }
}

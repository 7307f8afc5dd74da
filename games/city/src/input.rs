use serde::{Deserialize, Serialize};
use tickhost_core::math::{self, Vec3};
use tickhost_core::{Input, ViewTime, axis, walking_way};

use crate::items::belongings::SLOTS;

/// No level reaches further from the origin.
const FURTHEST_M: f32 = 4200.0;

/// What a player holds. Walking and driving have their own controls, and both are always sent.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct CityInput {
    /// The way to walk along the world's X, from -1 to 1.
    pub move_x: f32,
    /// The same along Z.
    pub move_z: f32,
    /// Whether to run.
    pub run: bool,
    /// From -1, which brakes and then reverses, to 1.
    pub throttle: f32,
    /// From -1 for right to 1 for left.
    pub steer: f32,
    /// Whether the handbrake is on.
    pub handbrake: bool,
    /// Whether to fire the boost.
    pub boost: bool,
    /// Whether the siren should be on, in a vehicle that has one.
    pub siren: bool,
    /// The slot whose item is in hand, from 0 to 15.
    pub slot: u8,
    /// Whether to fire as fast as the weapon allows.
    pub trigger: bool,
    /// Whether `aim` counts. If not, a shot goes the way that the player faces.
    pub aims: bool,
    /// The point in the world that is under the crosshair.
    pub aim: Vec3,
    /// The client's session fills this in.
    pub seen: ViewTime,
}

impl CityInput {
    /// The button that jumps.
    pub const JUMP: u8 = 0;
    /// The button that does what the prompt says.
    pub const INTERACT: u8 = 1;
    /// The button that puts a vehicle on the nearest free spawn.
    pub const RESET: u8 = 2;
    /// The button that gets in as a passenger, even where the wheel is free, or wakes a sleeper.
    pub const RIDE: u8 = 3;
    /// The button that takes cover, or leaves it.
    pub const COVER: u8 = 4;
    /// The button that fires once.
    pub const FIRE: u8 = 5;
    /// The button that buys a respray in a garage, or fuel at a pump.
    pub const SERVICE: u8 = 6;
    /// The button that stores a vehicle in a garage.
    pub const STORE: u8 = 7;

    pub(crate) fn way(&self) -> Vec3 {
        walking_way(self.move_x, self.move_z)
    }
}

impl Input for CityInput {
    const BUTTONS: &[&str] =
        &["jump", "interact", "reset", "ride", "cover", "fire", "service", "store"];

    fn sanitized(self) -> Self {
        let [move_x, move_z, throttle, steer] =
            [self.move_x, self.move_z, self.throttle, self.steer].map(axis);
        let tame = |m: f32| {
            (math::finite_or_zero(m).clamp(-FURTHEST_M, FURTHEST_M) * 64.0).round() / 64.0 + 0.0
        };
        let (aim, seen) =
            if self.aims { (self.aim.map(tame), self.seen) } else { Default::default() };
        let slot = if usize::from(self.slot) < SLOTS { self.slot } else { 0 };
        Self { move_x, move_z, throttle, steer, slot, aim, seen, ..self }
    }

    fn stamp(&mut self, seen: ViewTime) {
        if self.aims {
            self.seen = seen;
        }
    }
}

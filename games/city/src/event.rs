use serde::{Deserialize, Serialize};
use tickhost_core::math::Vec3;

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
    /// A vehicle exploded.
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
}

//! What clients see of the wilds.
//!
//! Pets are never predicted and there are many of them, so they are sent more coarsely than the rest.

use tickhost_core::math::{Quat, Vec3};
use tickhost_core::{Angle, Seat, choice, schema};

const POSITION_M: f64 = 1.0 / 256.0;
const VELOCITY_M_S: f64 = 1.0 / 16.0;

choice! {
    /// What a pet looks like.
    #[derive(serde::Serialize, serde::Deserialize)]
    #[serde(rename_all = "snake_case")]
    pub enum Chassis {
        /// Two legs.
        Walker,
        /// Wheels.
        Rover,
        /// Six legs.
        Crawler,
    }
}

impl Chassis {
    /// Each of them.
    pub const ALL: [Self; 3] = [Self::Walker, Self::Rover, Self::Crawler];
}

choice! {
    /// How a pet stands to its owner.
    #[derive(serde::Serialize, serde::Deserialize)]
    pub enum Pace {
        /// Within 6 m.
        Rest,
        /// Further.
        Follow,
        /// At 10 m or more.
        Sprint,
    }
}

choice! {
    /// What a prop is.
    #[derive(serde::Serialize, serde::Deserialize)]
    pub enum Sort {
        /// A wooden cube.
        Crate,
        /// A bale of straw.
        Bale,
        /// A squared log, long in Z.
        Log,
    }
}

schema! {
    /// The kinds of the wilds.
    pub static SCHEMA;

    /// A player's character.
    pub mod player {
        /// Whose it is.
        SEAT: Seat;
        /// Where its feet are.
        POS: Vec3, step(POSITION_M), fine(3), rate("vel");
        /// Which way it faces.
        YAW: Angle, step(0.014), fine(2);
        /// Its velocity.
        VEL: Vec3, step(VELOCITY_M_S), fine(4);
        /// Whether it stands on something.
        GROUNDED: bool;
        /// Whether it swims.
        SWIMMING: bool;
        /// The velocity that it is trying for.
        WISH: Vec3, step(VELOCITY_M_S), near_only();
        /// Counts its respawns.
        WARPS: u8, warp();
    }

    /// A pet robot. Every client has all of them.
    pub mod pet {
        /// Whose it is.
        OWNER: Seat;
        /// What it looks like.
        CHASSIS: Chassis;
        /// How hard it is trying to keep up.
        PACE: Pace;
        /// Where its feet are.
        POS: Vec3, step(1.0 / 64.0), rate("vel");
        /// Which way it faces.
        YAW: Angle, step(0.05);
        /// Its velocity.
        VEL: Vec3, step(1.0 / 4.0);
        /// Counts the times that it was brought to its owner.
        WARPS: u8, warp();
    }

    /// A loose box.
    pub mod prop {
        /// What it is.
        SORT: Sort;
        /// Its whole width, height and depth.
        SIZE: Vec3, step(0.01);
        /// Its middle.
        POS: Vec3, step(POSITION_M), fine(3), rate("vel");
        /// Its orientation.
        ROT: Quat, step(0.0035), fine(3);
        /// Its velocity.
        VEL: Vec3, step(VELOCITY_M_S), fine(2);
        /// Its angular velocity.
        SPIN: Vec3, step(1.0 / 16.0), fine(2), near_only();
        /// Whether it is asleep.
        RESTING: bool;
        /// Counts its returns to where it started.
        WARPS: u8, warp();
    }

    /// The most pets that there may be.
    pub mod caps {
        /// Of one player.
        PER_PLAYER: u16;
        /// In the world.
        TOTAL: u16;
    }
}

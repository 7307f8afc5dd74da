//! What clients see of the city.
//!
//! Far things are drawn to 4 mm, 0.2° and 6 cm/s. Near things have finer steps, since predictions
//! start from them.

use tickhost_core::math::{Quat, Vec3};
use tickhost_core::{Angle, EntityId, Seat, choice, schema};

const POSITION_M: f64 = 1.0 / 256.0;
const VELOCITY_M_S: f64 = 1.0 / 16.0;
const ANGLE_RAD: f64 = 0.0035;
const SPIN_RAD_S: f64 = 1.0 / 32.0;

choice! {
    /// How a player stands to a car.
    #[derive(serde::Serialize, serde::Deserialize)]
    pub enum Stance {
        /// Not in one.
        Foot,
        /// On the way to the seat.
        Entering,
        /// Driving.
        Seated,
        /// Stopping the car, or on the way out.
        Leaving,
    }
}

choice! {
    /// What the interact button would do.
    #[derive(serde::Serialize, serde::Deserialize)]
    pub enum Prompt {
        /// Nothing.
        None,
        /// Get into the nearest car.
        GetIn,
        /// Get out.
        GetOut,
    }
}

schema! {
    /// The city's kinds.
    pub static SCHEMA;

    /// A player's character.
    pub mod player {
        /// Whose it is.
        SEAT: Seat;
        /// The car that it is in. While there is one, its pose is in that car's frame.
        RIDE: Option<EntityId>, parent();
        /// How it stands to that car.
        STANCE: Stance;
        /// Where its feet are.
        POS: Vec3, step(POSITION_M), fine(3), rate("vel");
        /// Which way it faces.
        YAW: Angle, step(ANGLE_RAD * 4.0), fine(2);
        /// Its velocity on foot.
        VEL: Vec3, step(VELOCITY_M_S), fine(4);
        /// Whether it stands on something.
        GROUNDED: bool;
        /// The velocity that it is trying for.
        WISH: Vec3, step(VELOCITY_M_S), near_only();
        /// What the interact button would do.
        PROMPT: Prompt, owner_only();
        /// Counts its respawns.
        WARPS: u8, warp();
    }

    /// A car.
    pub mod vehicle {
        /// Its origin.
        POS: Vec3, step(POSITION_M), fine(3), rate("vel");
        /// Its orientation.
        ROT: Quat, step(ANGLE_RAD), fine(5);
        /// The velocity of its centre of mass.
        VEL: Vec3, step(VELOCITY_M_S), fine(4);
        /// Its angular velocity.
        SPIN: Vec3, step(SPIN_RAD_S), fine(4), near_only();
        /// The angle of its front wheels.
        STEER: f32, step(1.0 / 64.0), fine(6);
        /// Where its driver holds the steering wheel, from -1 to 1.
        WHEEL: f32, step(1.0 / 64.0), near_only();
        /// Its pedals, from -1 to 1.
        THROTTLE: f32, step(1.0 / 8.0), fine(3);
        /// Whether its handbrake is on.
        HANDBRAKE: bool;
        /// The player in it.
        DRIVER: Option<EntityId>;
        /// Which of eight colours it is.
        PAINT: u8;
        /// Whether a tyre is sliding.
        SKID: bool;
        /// Whether it is asleep.
        RESTING: bool;
        /// The ticks until it is put back on its wheels, or zero.
        RESET_TICKS: u8, near_only();
        /// Where it is then put.
        RESET_POS: Vec3, step(POSITION_M), fine(3), near_only();
        /// Which way it then faces.
        RESET_ROT: Quat, step(ANGLE_RAD), fine(5), near_only();
        /// Counts its resets.
        WARPS: u8, warp();
    }

    /// The room's time of day.
    pub mod clock {
        /// Minutes since midnight.
        MINUTE: u16;
    }

    /// A loose cube.
    pub mod cube as "crate" {
        /// Its middle.
        POS: Vec3, step(POSITION_M), fine(3), rate("vel");
        /// Its orientation.
        ROT: Quat, step(ANGLE_RAD), fine(3);
        /// Its velocity.
        VEL: Vec3, step(VELOCITY_M_S), fine(2);
        /// Its angular velocity.
        SPIN: Vec3, step(SPIN_RAD_S * 2.0), fine(2), near_only();
        /// The length of an edge.
        SIZE: f32, step(0.001);
        /// Whether it is asleep.
        RESTING: bool;
        /// Counts its returns to where it started.
        WARPS: u8, warp();
    }
}

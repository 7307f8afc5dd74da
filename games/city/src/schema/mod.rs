//! What clients see of the city.
//!
//! Far things are drawn to 4 mm, 0.2° and 6 cm/s. Near things have finer steps, since predictions
//! start from them.

mod choices;

use tickhost_core::math::{Quat, Vec3};
use tickhost_core::{Angle, EntityId, Seat, schema};

pub use self::choices::*;

const POSITION_M: f64 = 1.0 / 256.0;
const VELOCITY_M_S: f64 = 1.0 / 16.0;
const ANGLE_RAD: f64 = 0.0035;
const SPIN_RAD_S: f64 = 1.0 / 32.0;

schema! {
    /// The city's kinds.
    pub static SCHEMA;

    /// A player's character.
    pub mod player {
        /// Whose it is.
        SEAT: Seat;
        /// The vehicle that it is in, or at. While there is one, its pose is in that car's frame.
        RIDE: Option<EntityId>, parent();
        /// What it is doing with its body.
        STANCE: Stance;
        /// Which of that vehicle's seats is its own. The driver's is zero.
        PLACE: u8;
        /// The seat whose door it uses.
        DOOR: u8;
        /// Whether it is on its way to pull the driver out.
        HOSTILE: bool;
        /// Which of the level's ladders it is on, or twice its bench's number plus its side.
        SPOT: u16;
        /// The ticks until its stance moves on.
        BEAT_TICKS: u16, near_only();
        /// Whether its cover is low.
        CROUCHED: bool;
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
        /// How far it is in water.
        DEPTH: Depth;
        /// Out of 100.
        HEALTH: u8;
        /// Whether it can act.
        STATUS: Status;
        /// The ticks until that status ends.
        STATUS_TICKS: u16, near_only();
        /// Whoever hurt it last.
        BLAME: Option<EntityId>;
        /// Its breath, out of 10,000.
        STAMINA: u16, owner_only();
        /// Whether it has run out of breath, and cannot sprint yet.
        WINDED: bool, owner_only();
        /// Whether the place of its respawn has been chosen.
        RESPAWNS: bool, near_only();
        /// That place.
        RESPAWN_POS: Vec3, step(POSITION_M), fine(3), near_only();
        /// Which way it will face there.
        RESPAWN_YAW: Angle, step(ANGLE_RAD * 4.0), fine(2), near_only();
        /// Counts its respawns.
        WARPS: u8, warp();
    }

    /// A vehicle, or a trailer.
    pub mod vehicle {
        /// Its class. A trailer has its rig's.
        CLASS: Class;
        /// Whether it is tuned for a chase.
        PURSUIT: bool;
        /// For a trailer, its rig.
        TOWED_BY: Option<EntityId>;
        /// For a rig, its trailer.
        TRAILER: Option<EntityId>;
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
        /// The person in its driver's seat.
        DRIVER: Option<EntityId>;
        /// Which of eight colours it is.
        PAINT: u8;
        /// Whether a tyre is sliding.
        SKID: bool;
        /// Whether a driven one is spinning.
        WHEELSPIN: bool;
        /// Whether no wheel touches anything.
        AIRBORNE: bool;
        /// A bit for each flat tyre: front left, front right, rear left, rear right.
        FLATS: u8;
        /// Whether its boost is firing.
        BOOSTING: bool;
        /// What is left of that, out of 10,000.
        BOOST: u16, near_only();
        /// Whether its siren sounds and its light bar flashes.
        SIREN: bool;
        /// Out of 1,000.
        HEALTH: u16;
        /// What has become of it.
        CONDITION: Condition;
        /// Whether it is on fire.
        BURNING: bool;
        /// The ticks until it explodes or, if it has, until the fire goes out.
        FIRE_TICKS: u16, near_only();
        /// Whoever damaged it last, or began its fire.
        BLAME: Option<EntityId>;
        /// Whether it is asleep.
        RESTING: bool;
        /// The ticks until it is reset, or zero.
        RESET_TICKS: u8, near_only();
        /// Where it is then put.
        RESET_POS: Vec3, step(POSITION_M), fine(3), near_only();
        /// Which way it then faces.
        RESET_ROT: Quat, step(ANGLE_RAD), fine(5), near_only();
        /// Counts its resets.
        WARPS: u8, warp();
    }

    /// The room's time of day, and its weather. Each part of that is from 0 to 64.
    pub mod clock {
        /// Minutes since midnight.
        MINUTE: u16;
        /// How overcast it is.
        CLOUD: u8;
        /// How hard it rains.
        RAIN: u8;
        /// How hard it snows.
        SNOW: u8;
        /// How wet the ground is.
        WET: u8;
        /// How much snow lies on it.
        SNOW_COVER: u8;
    }

    /// A piece of furniture that has been knocked loose.
    pub mod piece {
        /// Its place in the level's list.
        INDEX: u16;
        /// The middle of its box.
        POS: Vec3, step(POSITION_M), fine(3), rate("vel");
        /// Its orientation.
        ROT: Quat, step(ANGLE_RAD), fine(4);
        /// Its velocity.
        VEL: Vec3, step(VELOCITY_M_S), fine(2);
        /// Its angular velocity.
        SPIN: Vec3, step(SPIN_RAD_S * 2.0), fine(3), near_only();
        /// Whether it is asleep.
        RESTING: bool;
    }

    /// A lift's platform.
    pub mod lift {
        /// Its place in the level's list.
        INDEX: u16;
        /// The middle of its top.
        POS: Vec3, step(POSITION_M), fine(3), rate("vel");
        /// Which way it faces.
        YAW: Angle, step(ANGLE_RAD);
        /// Its velocity.
        VEL: Vec3, step(VELOCITY_M_S), fine(2);
    }

    /// A nail strip.
    pub mod strip {
        /// Its end at the kerb.
        POS: Vec3, step(POSITION_M);
        /// The way that it unrolls.
        YAW: Angle, step(ANGLE_RAD);
        /// How much of it is out.
        LENGTH: f32, step(1.0 / 64.0), fine(6);
        /// How much there is.
        FULL_LENGTH: f32, step(1.0 / 64.0);
        /// Whether it is out or unrolling, and not being reeled in.
        THROWN: bool;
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

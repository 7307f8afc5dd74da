//! What clients see of the kit. A game's own kinds follow these.

use tickhost_core::math::{Quat, Vec3};
use tickhost_core::{Angle, EntityId, Seat, choice, schema};

const POSITION_M: f64 = 1.0 / 256.0;
const VELOCITY_M_S: f64 = 1.0 / 16.0;
/// A joint is sent once, so its numbers can be as good as exact.
const EXACT: f64 = 1.0 / 16384.0;

choice! {
    /// What a joint allows.
    #[non_exhaustive]
    pub enum JointSort {
        /// Nothing.
        Fixed,
        /// Turning about its axis.
        Hinge,
        /// Turning any way.
        Ball,
        /// Any distance up to its length.
        Rope,
        /// Any distance, with a pull towards its length.
        Spring,
    }
}

schema! {
    /// The kit's kinds.
    pub static SCHEMA;

    /// A player's character.
    pub mod player {
        /// Whose it is.
        SEAT: Seat;
        /// Where its feet are or, while it is down, its torso.
        POS: Vec3, step(POSITION_M), fine(3), rate("vel");
        /// Which way it faces.
        YAW: Angle, step(0.014), fine(4);
        /// Its velocity.
        VEL: Vec3, step(VELOCITY_M_S), fine(4);
        /// The velocity that it is trying for, over whatever it stands on.
        WISH: Vec3, step(VELOCITY_M_S), fine(3);
        /// Whether it stands on something.
        GROUNDED: bool;
        /// The ticks for which it stays a ragdoll, at least.
        DOWN: u16;
        /// The body that it holds.
        GRIP: Option<EntityId>;
        /// The point that it holds, in that body's frame.
        GRIP_AT: Vec3, step(POSITION_M), fine(3);
        /// The body that it would take hold of.
        REACH: Option<EntityId>, owner_only();
        /// Counts the throwables that it has thrown.
        THROWS: u8, near_only();
        /// Counts the times that it was moved at a stroke.
        WARPS: u8, warp();
    }

    /// One rigid body of a prop.
    pub mod body {
        /// The index of its prefab, among the level's in order of name.
        PREFAB: u16;
        /// Its index among that prefab's bodies.
        PART: u8;
        /// The prop's first body, whose id is the prop's.
        ROOT: Option<EntityId>;
        /// The player whose ragdoll it is of.
        PERSON: Option<EntityId>;
        /// Its middle.
        POS: Vec3, step(POSITION_M), fine(3), rate("vel");
        /// Its orientation.
        ROT: Quat, step(0.0035), fine(3);
        /// Its velocity.
        VEL: Vec3, step(VELOCITY_M_S), fine(3);
        /// Its angular velocity.
        SPIN: Vec3, step(1.0 / 16.0), fine(3), near_only();
        /// Whether it is asleep.
        RESTING: bool;
        /// Counts its returns to where it started.
        WARPS: u8, warp();
    }

    /// A joint.
    pub mod joint {
        /// What it allows.
        SORT: JointSort;
        /// Its first body, or none for the world.
        A: Option<EntityId>;
        /// Its second body.
        B: Option<EntityId>;
        /// Its anchor in the first.
        POS_A: Vec3, step(EXACT);
        /// Its anchor in the second.
        POS_B: Vec3, step(EXACT);
        /// Its frame in the first.
        ROT_A: Quat, step(EXACT);
        /// Its frame in the second.
        ROT_B: Quat, step(EXACT);
        /// Whether it has limits.
        LIMITED: bool;
        /// Its least angle.
        LEAST: f32, step(EXACT);
        /// Its greatest angle.
        MOST: f32, step(EXACT);
        /// A rope's or a spring's length.
        LENGTH: f32, step(EXACT);
        /// A spring's stiffness.
        STIFFNESS: f32, step(0.01);
        /// A spring's damping.
        DAMPING: f32, step(0.001);
        /// Its motor's speed.
        MOTOR_SPEED: f32, step(EXACT);
        /// Its motor's torque, or zero for none.
        MOTOR_TORQUE: f32, step(0.001);
        /// The force at which it breaks, or zero.
        BREAKS: f32, step(0.1);
    }
}

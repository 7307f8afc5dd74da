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

/// Declares the kinds. Players and pedestrians both begin with the fields that it is given.
macro_rules! kinds { ($($person:tt)*) => { schema! {
    /// The city's kinds.
    pub static SCHEMA;

    /// A player's character.
    pub mod player {
        $($person)*
        /// Whose it is.
        SEAT: Seat;
        /// What the interact button would do.
        PROMPT: Prompt, owner_only();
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
        /// What the prompt is about, or what it is working on.
        TARGET: Option<EntityId>, owner_only();
        /// The garage or the pump at which its vehicle stands.
        SERVICE_AT: Option<EntityId>, owner_only();
        /// The ticks until it can fire again.
        COOLDOWN_TICKS: u16, owner_only();
        /// The ticks for which it is still a ghost.
        GHOST_TICKS: u16;
        /// A number that its party shares, or zero.
        PARTY: u16;
        /// Whether a countdown holds it still.
        HELD: bool, owner_only();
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
        /// Whose it is.
        OWNER: Owner;
        /// Which player's.
        OWNER_ID: Option<EntityId>;
        /// Whether it is locked.
        LOCKED: bool;
        /// Its key's tag, counted from one in the room's list.
        KEY: u16;
        /// Whether somebody has its trunk open.
        TRUNK_OPEN: bool;
        /// Whether there is anything in it.
        LADEN: bool;
        /// Whether it has been to a pump of late, so that its boost comes back twice as fast.
        FUELLED: bool;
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
        /// Whether a compound's alarm sounds.
        ALARM: bool;
        /// Where it was raised.
        ALARM_POS: Vec3, step(1.0);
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

    /// A person whom no player plays.
    pub mod pedestrian {
        $($person)*
        /// What it does.
        ROLE: Role;
        /// Its place in the level's list, counted from one.
        POST: u16;
        /// What it is about.
        MOOD: Mood;
        /// A dog's walker, or the player that it is after.
        LINK: Option<EntityId>;
        /// Where one who hunts or guards is making for.
        GOAL: Vec3, step(1.0);
        /// How near one who guards is to raising the alarm, out of 8.
        SUSPICION: u8;
        /// The item that it asks to be handed.
        WANTS: u16;
    }

    /// What a player has. A stack is its item times 65,536, plus its count.
    pub mod belongings {
        /// The player.
        OF: Option<EntityId>;
        /// Their sixteen slots.
        STACKS: Vec<u32>, capacity(16), owner_only();
        /// The one that they have chosen.
        SLOT: u8, owner_only();
        /// The dollars in their purse.
        CASH: u32, owner_only();
        /// And in the bank.
        BANK: u32, owner_only();
        /// What they have open.
        OPEN: Option<EntityId>, owner_only();
        /// What that is.
        PANEL: Panel, owner_only();
        /// What is in it.
        OPEN_STACKS: Vec<u32>, capacity(16), owner_only();
        /// How many vehicles they have in storage.
        STORED: u8, owner_only();
    }

    /// An item on the ground.
    pub mod pickup {
        /// Where it lies.
        POS: Vec3, step(POSITION_M);
        /// What it is.
        ITEM: u16;
        /// How many. With none, a prediction has it taken.
        COUNT: u16;
    }

    /// A door, a gate or a barrier.
    pub mod door {
        /// Its place in the level's list.
        INDEX: u16;
        /// The foot of its hinge.
        POS: Vec3, step(POSITION_M);
        /// From zero for shut to one for open. A door that is below zero has swung towards its own +Z.
        OPENNESS: f32, step(1.0 / 1024.0);
        /// The openness that it is moving to.
        GOAL: i32;
        /// The ticks until a gate or a barrier shuts.
        CLEAR_TICKS: u16, near_only();
        /// Whether it is locked.
        LOCKED: bool;
        /// Its keypad's.
        CODE: u16, host_only();
    }

    /// A container, a terminal, a shop, a pump or a garage.
    pub mod station {
        /// Its place in the level's list, counted from one.
        INDEX: u16;
        /// What it is.
        SORT: Sort;
        /// The point under its middle.
        POS: Vec3, step(POSITION_M);
        /// Which way it faces.
        YAW: Angle, step(ANGLE_RAD);
        /// The tag that it is locked by, or zero.
        LOCK: u16;
        /// Whether it is hacked, and not just used.
        HACK: bool;
        /// Whether somebody has it open.
        OPEN: bool;
    }

    /// What the police and the guards have on a player.
    pub mod record {
        /// The player.
        OF: Option<EntityId>;
        /// From zero to five.
        STARS: u8;
        /// What the stars follow from.
        HEAT: u16, owner_only();
        /// Whether the police see them.
        SPOTTED: bool, owner_only();
        /// How near they are to being arrested, out of 8.
        ARREST: u8, owner_only();
        /// Whether a guard, a civilian or a camera is near enough to matter.
        NEAR_SENTRIES: bool, owner_only();
        /// Whether one of those sees them.
        SEEN: bool, owner_only();
        /// Whether they are where they must not be seen.
        TRESPASSING: bool, owner_only();
        /// The guards and civilians that they have killed.
        KILLS: u16, owner_only();
        /// The alarms that they have caused.
        ALARMS: u16, owner_only();
        /// How often they have been seen trespassing.
        SIGHTINGS: u16, owner_only();
    }

    /// A security camera. Where it looks follows from the tick.
    pub mod camera {
        /// Its place in the level's list.
        INDEX: u16;
        /// Its lens.
        POS: Vec3, step(POSITION_M);
        /// Whether it works.
        LENS: Lens;
        /// The trespasser that it sees.
        SEES: Option<EntityId>;
    }

    /// A junction whose lights have been switched by hand. The others follow from the tick.
    pub mod junction {
        /// Its place in the room's list of lights.
        INDEX: u16;
        /// The group that has green.
        GREEN: u8;
    }

    /// How a player stands with the game file's missions.
    pub mod task {
        /// Whose it is.
        SEAT: Seat;
        /// The one that they are on, counted from one.
        MISSION: u16;
        /// Their team's place in its list.
        TEAM: u8;
        /// That team's.
        SCORE: i32;
        /// Whether they are out of it.
        OUT: bool;
        /// How many they have left, in a mission that counts them.
        LIVES: u8;
        /// Where they lie in a race, from one.
        POSITION: u8;
        /// Counted from one. It is zero before the start and after the end.
        STAGE: u16, owner_only();
        /// A bit for each of its objectives that the team has met.
        MET: u8, owner_only();
        /// What is left on its timer.
        TIMER_S: u16, owner_only();
        /// Until a race starts.
        COUNTDOWN_S: u8, owner_only();
        /// The last lines on their phone, by their place in the mission's list.
        LINES: Vec<u16>, capacity(8), owner_only();
        /// Whether the last waits for a reply.
        ASKS: bool, owner_only();
        /// A bit for each mission that they can accept.
        OFFERS: Vec<u32>, capacity(2), owner_only();
        /// The gates of a race that they have passed.
        PASSED: u16, owner_only();
        /// How many it has.
        GATES: u16, owner_only();
        /// How many take part.
        RACERS: u8, owner_only();
    }

    /// Something that a mission points out to its owner, who alone is sent it.
    pub mod marker {
        /// What.
        MARK: Mark;
        /// Where.
        SPOT: Vec3, step(0.25);
        /// A place's or a gate's.
        RADIUS: f32, step(0.25);
        /// The entity that it is on, which may be out of sight.
        ON: Option<EntityId>;
    }

    /// A rocket or a grenade.
    pub mod projectile {
        /// Which.
        WEAPON: Weapon;
        /// Where it is.
        POS: Vec3, step(POSITION_M * 4.0), rate("vel");
        /// Its velocity.
        VEL: Vec3, step(VELOCITY_M_S);
    }
}}}

kinds! {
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
    /// Counts its respawns.
    WARPS: u8, warp();
    /// Whether it stands on a lift.
    LIFTED: bool;
    /// The item in its hand, counted from one in the room's list.
    HAND: u16;
    /// Whether it aims.
    AIMS: bool;
    /// Which way, in the world.
    AIM_YAW: Angle, step(ANGLE_RAD * 8.0);
    /// How far up.
    AIM_PITCH: Angle, step(ANGLE_RAD * 8.0);
    /// The ticks until a dart takes, or zero.
    DART_TICKS: u16, near_only();
    /// Whether it is in a safe zone.
    SAFE: bool;
}

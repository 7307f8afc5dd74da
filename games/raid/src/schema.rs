//! What clients draw. Numbers such as `MECHANIC` are places, from zero, in the lists and maps of the
//! room's current encounter, which is in the level. Every time is on the room's `TIME`.

use tickhost_core::math::Vec3;
use tickhost_core::{Angle, EntityId, Seat, choice, schema};

use crate::Slot;

const POSITION: f64 = 1.0 / 128.0;
const ANGLE_RAD: f64 = 0.01;
const TIME_S: f64 = 0.005;

choice! {
    /// How far a pull has come.
    #[derive(serde::Serialize, serde::Deserialize)]
    pub enum Phase {
        /// None has begun on this encounter. Raiders can walk about.
        Lobby,
        /// It is about to begin.
        Countdown,
        /// The timeline runs.
        Fight,
        /// Somebody lasted to the end.
        Cleared,
        /// Everybody died.
        Wiped,
    }
}

choice! {
    /// What moves a raider.
    pub enum Control {
        /// Their player.
        Free,
        /// The strategy.
        Bot,
        /// A status: they sleep, march or are confused.
        Compelled,
        /// A knockback.
        Pushed,
        /// Gravity.
        Falling,
        /// Nothing.
        Dead,
    }
}

schema! {
    /// The raid's kinds.
    pub static SCHEMA;

    /// The room. There is one.
    pub mod room {
        /// The encounter, among the level's.
        ENCOUNTER: u8;
        /// The strategy that bots follow.
        STRATEGY: u8;
        /// The section that the next pull starts from, counted from 1. Zero is the beginning.
        SECTION: u8;
        /// Whether the next pull makes the same random choices as the last.
        KEEP_SEED: bool;
        /// The seat of the host, if there is anybody.
        HOST: Seat;
        /// How far the pull has come.
        PHASE: Phase;
        /// Whether time stands still.
        PAUSED: bool;
        /// How many pulls have begun.
        PULLS: u32;
        /// Seconds on the encounter's timeline. It runs on in every phase.
        TIME: f32, step(TIME_S);
        /// When the countdown ends.
        STARTS: f32, step(TIME_S);
        /// When the pull ended, once it has.
        ENDED: f32, step(TIME_S);
        /// Counts the jumps of `TIME`.
        WARPS: u8, warp();
    }

    /// One of the encounter's random choices that the host has pinned.
    pub mod pin {
        /// Which choice.
        CHOICE: u8;
        /// The options that come first, in order.
        OPTIONS: Vec<u8>, capacity(8);
    }

    /// One of the eight. Whoever has a seat and plays none of them is an observer.
    pub mod raider {
        /// Their place in the party.
        SLOT: Slot;
        /// Whether a player has the slot.
        HUMAN: bool;
        /// That player's seat.
        SEAT: Seat;
        /// Where their feet are.
        POS: Vec3, step(POSITION), fine(4);
        /// Which way they face.
        YAW: Angle, step(ANGLE_RAD), fine(2);
        /// How fast they rise.
        RISE: f32, step(1.0 / 64.0), fine(4), near_only();
        /// What moves them.
        CONTROL: Control;
        /// How fast they would run without a sprint.
        SPEED: f32, step(1.0 / 64.0), fine(4);
        /// What they have left.
        HEALTH: f32, step(0.1);
        /// What they start with.
        MAX_HEALTH: f32, step(0.1);
        /// Their statuses, oldest first.
        STATUSES: Vec<u8>, capacity(8);
        /// The stacks of each.
        STACKS: Vec<u8>, capacity(8);
        /// When each ends, in hundredths of a second.
        STATUS_ENDS: Vec<i32>, capacity(8);
        /// When their sprint ends.
        SPRINT_ENDS: f32, step(TIME_S);
        /// When they can sprint again.
        SPRINT_READY: f32, step(TIME_S);
        /// When their immunity to knockbacks ends.
        BRACE_ENDS: f32, step(TIME_S);
        /// When they can brace again.
        BRACE_READY: f32, step(TIME_S);
        /// When they can provoke again.
        PROVOKE_READY: f32, step(TIME_S);
        /// Counts their returns to the start.
        WARPS: u8, warp();
    }

    /// A boss that is in the arena.
    pub mod boss {
        /// Which.
        INDEX: u8;
        /// Where it stands.
        POS: Vec3, step(POSITION);
        /// Which way it faces.
        YAW: Angle, step(ANGLE_RAD);
        /// The raider who has its attention.
        AGGRO: Option<EntityId>;
        /// The step of the timeline whose `cast` it is at, counted from 1, or zero.
        CAST: u16;
        /// When that began.
        CAST_STARTS: f32, step(TIME_S);
        /// When that ends.
        CAST_ENDS: f32, step(TIME_S);
        /// Counts its teleports.
        WARPS: u8, warp();
    }

    /// A mechanic under way, from the moment that it shows.
    pub mod area {
        /// Which.
        MECHANIC: u16;
        /// The origin of its shape.
        POS: Vec3, step(POSITION);
        /// Which way its shape faces.
        YAW: Angle, step(ANGLE_RAD);
        /// The raider that it moves with, while it does.
        FOLLOWS: Option<EntityId>;
        /// How far it then is from them.
        OFFSET: Vec3, step(POSITION);
        /// The boss that it comes from.
        BOSS: Option<EntityId>;
        /// The raider that it is meant for.
        TARGET: Option<EntityId>;
        /// The other end of a chain.
        PARTNER: Option<EntityId>;
        /// Its place in a numbered order, from 1, or zero.
        NUMBER: u8;
        /// How many of those whom it needs stand in it.
        SOAKERS: u8;
        /// When it showed, or last repeated.
        STARTS: f32, step(TIME_S);
        /// When it resolves, or did.
        RESOLVES: f32, step(TIME_S);
        /// Whether it has resolved, and lasts as a hazard.
        LASTING: bool;
        /// Counts its repeats.
        WARPS: u8, warp();
    }
}

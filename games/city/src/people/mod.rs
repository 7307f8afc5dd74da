//! People, whether players play them or not.

pub(crate) mod boarding;
mod cover;
pub(crate) mod deeds;
mod doors;
pub(crate) mod fair;
pub(crate) mod figures;
pub(crate) mod hits;
pub(crate) mod intents;
pub(crate) mod leaving;
pub(crate) mod offers;
pub(crate) mod perches;
pub(crate) mod spawning;
pub(crate) mod status;
pub(crate) mod walking;
mod wire;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use tickhost_core::math::{self, Pose, Vec3};
use tickhost_core::{EntityId, Seat};
use tickhost_physics::{Mover, World};

use crate::FULL;
use crate::items::belongings::Belongings;
use crate::items::goods::Item;
use crate::schema::{Depth, Mood, Prompt, Role, Stance, Status};
use crate::vehicles::build::Build;

pub(crate) type People = BTreeMap<EntityId, Person>;

const FULL_HEALTH: u8 = 100;
const TURN_RAD_S: f32 = 12.0;

/// [`player`](crate::schema::player) describes its fields.
#[derive(Serialize, Deserialize)]
pub(crate) struct Person {
    /// A player has the first, and anybody else the second.
    pub(crate) seat: Option<Seat>,
    pub(crate) role: Option<Role>,
    pub(crate) post: u16,
    pub(crate) mood: Mood,
    pub(crate) link: Option<EntityId>,
    pub(crate) goal: Vec3,
    pub(crate) suspicion: u8,
    /// While there is one, the position and the yaw are in its frame.
    pub(crate) ride: Option<EntityId>,
    pub(crate) stance: Stance,
    place: u8,
    door: u8,
    hostile: bool,
    spot: u16,
    beat_ticks: u16,
    crouched: bool,
    pub(crate) mover: Mover,
    pub(crate) yaw: f32,
    pub(crate) wish_m_s: Vec3,
    /// Set by a press, and taken on the same tick.
    jumps: bool,
    prompt: Prompt,
    pub(crate) depth: Depth,
    pub(crate) health: u8,
    pub(crate) status: Status,
    status_ticks: u16,
    pub(crate) blame: Option<EntityId>,
    stamina: u16,
    winded: bool,
    respawn: Option<(Vec3, f32)>,
    warps: u8,
    is_lifted: bool,
    pub(crate) hand: Item,
    /// A unit vector in the world.
    pub(crate) aim: Option<Vec3>,
    pub(crate) cooldown_ticks: u16,
    dart_ticks: u16,
    pub(crate) ghost_ticks: u16,
    pub(crate) is_safe: bool,
    pub(crate) party: u16,
    pub(crate) is_held: bool,
    pub(crate) wants: Item,
    /// For the host alone: the mission that they play or belong to, counted from one.
    pub(crate) badge: u16,
    target: Option<EntityId>,
    service_at: Option<EntityId>,
    pub(crate) belongings: Belongings,
}

impl Person {
    pub(crate) fn new((pos, yaw): (Vec3, f32)) -> Self {
        Self {
            seat: None,
            role: None,
            post: 0,
            mood: Mood::Calm,
            link: None,
            goal: Vec3::ZERO,
            suspicion: 0,
            ride: None,
            stance: Stance::Foot,
            place: 0,
            door: 0,
            hostile: false,
            spot: 0,
            beat_ticks: 0,
            crouched: false,
            mover: Mover::at(pos),
            yaw,
            wish_m_s: Vec3::ZERO,
            jumps: false,
            prompt: Prompt::None,
            depth: Depth::Dry,
            health: FULL_HEALTH,
            status: Status::Awake,
            status_ticks: 0,
            blame: None,
            stamina: FULL,
            winded: false,
            respawn: None,
            warps: 0,
            is_lifted: false,
            hand: 0,
            aim: None,
            cooldown_ticks: 0,
            dart_ticks: 0,
            ghost_ticks: 0,
            is_safe: false,
            party: 0,
            is_held: false,
            wants: 0,
            badge: 0,
            target: None,
            service_at: None,
            belongings: Belongings::default(),
        }
    }

    pub(crate) fn is_indoors(&self) -> bool {
        self.mood == Mood::Indoors
    }

    pub(crate) fn head(&self, world: &World) -> Vec3 {
        self.world_pos(world) + Vec3::Y * (self.height_m() - 0.15)
    }

    /// Puts one who has just appeared straight into a driver's seat.
    pub(crate) fn take_the_wheel(&mut self, vehicle: EntityId, build: &Build) {
        (self.ride, self.stance, self.mover, self.yaw) =
            (Some(vehicle), Stance::Seated, Mover::at(build.seat(0)), 0.0);
    }

    /// Puts one who is seated straight into the same seat of another vehicle.
    pub(crate) fn reseat(&mut self, vehicle: EntityId, build: &Build) {
        (self.ride, self.mover) = (Some(vehicle), Mover::at(build.seat(self.place)));
    }

    /// Jumps off at a level velocity, if they are on the ground.
    pub(crate) fn leap(&mut self, vel: Vec3) {
        if self.mover.grounded {
            (self.mover.vel, self.mover.grounded) = (vel.with_y(4.0), false);
        }
    }

    /// Whether a shot can strike them.
    pub(crate) fn is_exposed(&self) -> bool {
        !self.is_ghost() && !self.is_indoors() && !self.ride.is_some_and(|ride| self.is_in(ride))
    }

    /// Whether others near them draw them as predicted. One who can dodge is drawn from the snapshots.
    pub(crate) fn is_drawn_ahead(&self) -> bool {
        self.ride.is_some() || self.is_lying() || self.is_lifted
    }

    pub(crate) fn world_pose(&self, world: &World) -> Pose {
        let (own, ride) =
            (Pose::upright(self.mover.pos, self.yaw), self.ride.and_then(|it| world.state(it)));
        ride.map_or(own, |ride| ride.pose.carry(own))
    }

    pub(crate) fn world_vel(&self, world: &World) -> Vec3 {
        self.ride.and_then(|ride| world.state(ride)).map_or(self.mover.vel, |ride| ride.vel)
    }

    /// Whether they have a seat in this vehicle.
    pub(crate) fn is_in(&self, vehicle: EntityId) -> bool {
        self.ride == Some(vehicle)
            && matches!(self.stance, Stance::Entering | Stance::Seated | Stance::Leaving)
    }

    pub(crate) fn world_pos(&self, world: &World) -> Vec3 {
        let ride = self.ride.and_then(|ride| world.state(ride));
        ride.map_or(self.mover.pos, |ride| ride.pose.to_world(self.mover.pos))
    }

    /// Of one who has no ride.
    pub(crate) fn waist(&self) -> Vec3 {
        self.mover.pos + Vec3::Y * 0.9
    }

    /// One who aims from low cover stands up to do it.
    pub(crate) fn height_m(&self) -> f32 {
        match self.stance {
            _ if self.is_lying() => 0.5,
            Stance::Cover if self.crouched && self.aim.is_none() => 1.0,
            Stance::Bench | Stance::Seated => 1.35,
            _ if self.role == Some(Role::Dog) => 0.7,
            _ => 1.8,
        }
    }

    /// Takes them out of any vehicle's frame, off any bench or ladder and out of cover, where they are.
    pub(crate) fn alight(&mut self, world: &World) {
        if let Some(ride) = self.ride.take().and_then(|ride| world.state(ride)) {
            let pos = ride.pose.to_world(self.mover.pos);
            self.mover = Mover { pos, vel: ride.vel, grounded: false };
            self.yaw = math::wrap_angle(self.yaw + ride.pose.yaw());
        }
        self.take_stance(Stance::Foot, 0);
        (self.place, self.door, self.hostile, self.spot) = (0, 0, false, 0);
    }

    /// The other way: puts one who is on foot into a vehicle's frame.
    fn attach(&mut self, ride: EntityId, pose: Pose) {
        (self.ride, self.mover) = (Some(ride), Mover::at(pose.to_local(self.mover.pos)));
        (self.yaw, self.depth) = (math::wrap_angle(self.yaw - pose.yaw()), Depth::Dry);
    }

    fn take_stance(&mut self, stance: Stance, beat_ticks: u16) {
        (self.stance, self.beat_ticks) = (stance, beat_ticks);
        (self.crouched, self.wish_m_s) = (false, Vec3::ZERO);
    }

    pub(crate) fn turn_to(&mut self, yaw: f32, seconds: f32) {
        self.yaw = math::turn_towards(self.yaw, yaw, TURN_RAD_S * seconds);
    }

    /// Moves straight towards a place, out of the physics. Returns whether they are there.
    fn glide(&mut self, target: Vec3, m_s: f32, seconds: f32) -> bool {
        let from = self.mover.pos;
        self.mover.pos = from.move_towards(target, m_s * seconds);
        let is_there = self.mover.pos == target;
        self.mover.vel = if is_there { Vec3::ZERO } else { (self.mover.pos - from) / seconds };
        is_there
    }
}

//! Players' characters.

pub(crate) mod boarding;
mod cover;
mod doors;
pub(crate) mod hits;
pub(crate) mod intents;
pub(crate) mod leaving;
pub(crate) mod perches;
pub(crate) mod spawning;
pub(crate) mod status;
pub(crate) mod walking;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use tickhost_core::math::{self, Pose, Vec3};
use tickhost_core::{Angle, Entity, EntityId, Seat, View};
use tickhost_physics::{Mover, World};

use crate::FULL;
use crate::schema::{Depth, Prompt, Stance, Status, player};

pub(crate) type Players = BTreeMap<EntityId, Player>;

const FULL_HEALTH: u8 = 100;
const TURN_RAD_S: f32 = 12.0;

/// [`player`] describes its fields.
#[derive(Serialize, Deserialize)]
pub(crate) struct Player {
    seat: Seat,
    /// While there is one, the position and the yaw are in its frame.
    pub(crate) ride: Option<EntityId>,
    stance: Stance,
    place: u8,
    door: u8,
    hostile: bool,
    spot: u16,
    beat_ticks: u16,
    crouched: bool,
    pub(crate) mover: Mover,
    yaw: f32,
    wish_m_s: Vec3,
    /// Set by a press, and taken on the same tick.
    jumps: bool,
    prompt: Prompt,
    depth: Depth,
    health: u8,
    status: Status,
    status_ticks: u16,
    blame: Option<EntityId>,
    stamina: u16,
    winded: bool,
    respawn: Option<(Vec3, f32)>,
    warps: u8,
}

impl Player {
    fn new(seat: Seat, (pos, yaw): (Vec3, f32), warps: u8) -> Self {
        Self {
            seat,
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
            warps,
        }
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

    /// The height that a blast must reach.
    pub(crate) fn chest_m(&self) -> f32 {
        if self.crouched || self.is_lying() { 0.5 } else { 1.3 }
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

    fn turn_to(&mut self, yaw: f32, seconds: f32) {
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

    pub(crate) fn write(&self, id: EntityId, view: &mut View) {
        let (respawn_pos, respawn_yaw) = self.respawn.unwrap_or_default();
        view.focus(self.seat, id);
        view.add(id, player::KIND)
            .always(true)
            .owner(self.seat)
            .set(player::SEAT, self.seat)
            .set(player::RIDE, self.ride)
            .set(player::STANCE, self.stance)
            .set(player::PLACE, self.place)
            .set(player::DOOR, self.door)
            .set(player::HOSTILE, self.hostile)
            .set(player::SPOT, self.spot)
            .set(player::BEAT_TICKS, self.beat_ticks)
            .set(player::CROUCHED, self.crouched)
            .set(player::POS, self.mover.pos)
            .set(player::YAW, Angle(self.yaw))
            .set(player::VEL, self.mover.vel)
            .set(player::GROUNDED, self.mover.grounded)
            .set(player::WISH, self.wish_m_s)
            .set(player::PROMPT, self.prompt)
            .set(player::DEPTH, self.depth)
            .set(player::HEALTH, self.health)
            .set(player::STATUS, self.status)
            .set(player::STATUS_TICKS, self.status_ticks)
            .set(player::BLAME, self.blame)
            .set(player::STAMINA, self.stamina)
            .set(player::WINDED, self.winded)
            .set(player::RESPAWNS, self.respawn.is_some())
            .set(player::RESPAWN_POS, respawn_pos)
            .set(player::RESPAWN_YAW, Angle(respawn_yaw))
            .set(player::WARPS, self.warps);
    }

    pub(crate) fn read(it: Entity<'_>) -> Self {
        let (pos, vel) = (it.get(player::POS), it.get(player::VEL));
        let respawn = (it.get(player::RESPAWN_POS), it.get(player::RESPAWN_YAW).0);
        Self {
            seat: it.get(player::SEAT),
            ride: it.get(player::RIDE),
            stance: it.get(player::STANCE),
            place: it.get(player::PLACE),
            door: it.get(player::DOOR),
            hostile: it.get(player::HOSTILE),
            spot: it.get(player::SPOT),
            beat_ticks: it.get(player::BEAT_TICKS),
            crouched: it.get(player::CROUCHED),
            mover: Mover { pos, vel, grounded: it.get(player::GROUNDED) },
            yaw: it.get(player::YAW).0,
            wish_m_s: it.get(player::WISH),
            jumps: false,
            prompt: it.get(player::PROMPT),
            depth: it.get(player::DEPTH),
            health: it.get(player::HEALTH),
            status: it.get(player::STATUS),
            status_ticks: it.get(player::STATUS_TICKS),
            blame: it.get(player::BLAME),
            stamina: it.get(player::STAMINA),
            winded: it.get(player::WINDED),
            respawn: it.get(player::RESPAWNS).then_some(respawn),
            warps: it.get(player::WARPS),
        }
    }
}

use serde::{Deserialize, Serialize};
use tickhost_core::Seat;
use tickhost_core::math::Vec2;

use super::harm::Cause;
use super::movement::{Body, Timer};
use super::statuses::Held;
use crate::Slot;
use crate::encounter::{Party, Point};
use crate::geometry::{NORTH, Place};

/// One of the eight.
#[derive(Serialize, Deserialize)]
pub(crate) struct Raider {
    pub(crate) slot: Slot,
    /// With none, a bot plays.
    pub(crate) seat: Option<Seat>,
    pub(crate) body: Body,
    pub(crate) health: f32,
    pub(crate) max_health: f32,
    pub(crate) statuses: Vec<Held>,
    pub(crate) brace: Timer,
    pub(crate) provoke: Timer,
    pub(crate) warps: u8,
    // How they were moved on the last tick.
    pub(crate) speed: f32,
    pub(crate) is_bot: bool,
    pub(crate) is_compelled: bool,
    pub(super) has_moved: bool,
    /// A knockback's velocity, and the ticks that are left of it.
    pub(crate) push: Option<(Vec2, i32)>,
    pub(crate) is_falling: bool,
    /// What has killed them on this tick. They count as living until its end, so that what resolves
    /// together does not depend on its order.
    pub(super) doom: Option<Cause>,
    pub(super) is_dead: bool,
}

/// Where a slot stands in the ring around `at`.
pub(crate) fn start_point(at: Point, slot: Slot) -> Vec2 {
    Place::at(at.into()).turned(f32::from(slot as u8) * 45.0).world(NORTH * 1.5)
}

impl Raider {
    pub(super) fn new(slot: Slot) -> Self {
        Self {
            slot,
            seat: None,
            body: Body::standing(Vec2::ZERO, 0),
            health: 0.0,
            max_health: 0.0,
            statuses: Vec::new(),
            brace: Timer::ready_at(0),
            provoke: Timer::ready_at(0),
            warps: 0,
            speed: 0.0,
            is_bot: true,
            is_compelled: false,
            has_moved: false,
            push: None,
            is_falling: false,
            doom: None,
            is_dead: false,
        }
    }

    pub(super) fn revive(&mut self, party: &Party, at: Point, clock: i32) {
        let health = if self.slot.is_tank() { party.tank_health.0 } else { party.health.0 };
        *self = Self {
            seat: self.seat,
            body: Body::standing(start_point(at, self.slot), clock),
            health,
            max_health: health,
            brace: Timer::ready_at(clock),
            provoke: Timer::ready_at(clock),
            warps: self.warps.wrapping_add(1),
            ..Self::new(self.slot)
        };
    }

    pub(crate) fn is_alive(&self) -> bool {
        !self.is_dead
    }

    pub(crate) fn pos(&self) -> Vec2 {
        self.body.place.origin
    }
}

//! Players' characters.

pub(crate) mod boarding;
pub(crate) mod seats;
pub(crate) mod walking;

use serde::{Deserialize, Serialize};
use tickhost_core::math::Vec3;
use tickhost_core::{Angle, Entity, EntityId, Intent, Seat, View};
use tickhost_physics::{Controls, Mover};

use crate::schema::{Prompt, Stance, player};
use crate::{City, CityInput, CityMap};

#[derive(Serialize, Deserialize)]
pub(crate) struct Player {
    seat: Seat,
    /// While there is one, the position and the yaw are in its frame.
    ride: Option<EntityId>,
    stance: Stance,
    mover: Mover,
    yaw: f32,
    wish_m_s: Vec3,
    /// Set by a press, and taken on the same tick.
    jumps: bool,
    prompt: Prompt,
    warps: u8,
}

impl Player {
    pub(crate) fn write(&self, id: EntityId, view: &mut View) {
        view.focus(self.seat, id);
        view.add(id, player::KIND)
            .always(true)
            .owner(self.seat)
            .set(player::SEAT, self.seat)
            .set(player::RIDE, self.ride)
            .set(player::STANCE, self.stance)
            .set(player::POS, self.mover.pos)
            .set(player::YAW, Angle(self.yaw))
            .set(player::VEL, self.mover.vel)
            .set(player::GROUNDED, self.mover.grounded)
            .set(player::WISH, self.wish_m_s)
            .set(player::PROMPT, self.prompt)
            .set(player::WARPS, self.warps);
    }

    pub(crate) fn read(it: Entity<'_>) -> Self {
        let (pos, vel) = (it.get(player::POS), it.get(player::VEL));
        Self {
            seat: it.get(player::SEAT),
            ride: it.get(player::RIDE),
            stance: it.get(player::STANCE),
            mover: Mover { pos, vel, grounded: it.get(player::GROUNDED) },
            yaw: it.get(player::YAW).0,
            wish_m_s: it.get(player::WISH),
            jumps: false,
            prompt: it.get(player::PROMPT),
            warps: it.get(player::WARPS),
        }
    }
}

/// Turns each player's intent into the controls of their legs or of their car.
pub(crate) fn obey(
    city: &mut City,
    map: &CityMap,
    intent_of: impl Fn(Seat) -> Option<Intent<CityInput>>,
) {
    let City { players, vehicles, world, .. } = city;
    for (&id, player) in players {
        let Some(Intent { held, pressed }) = intent_of(player.seat) else { continue };
        if pressed.has(CityInput::INTERACT) {
            boarding::interact((id, player), vehicles, world, map);
        }
        let pace_m_s = if held.run { map.rules.run_m_s } else { map.rules.walk_m_s };
        let on_foot = player.stance == Stance::Foot;
        player.wish_m_s = if on_foot { held.way() * pace_m_s } else { Vec3::ZERO };
        player.jumps = on_foot && pressed.has(CityInput::JUMP);
        if let Some(car) = player.ride.filter(|_| player.stance == Stance::Seated)
            && let Some(vehicle) = vehicles.get_mut(&car)
        {
            let CityInput { throttle, steer, handbrake, .. } = held;
            vehicle.controls = Controls { throttle, steer, handbrake };
            if pressed.has(CityInput::RESET) {
                vehicle.reset(car, world, map);
            }
        }
    }
}

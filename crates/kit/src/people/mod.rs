//! Players' characters.

pub(crate) mod hands;
pub(crate) mod ragdoll;
pub(crate) mod seats;

use serde::{Deserialize, Serialize};
use tickhost_core::math::{self, Vec3};
use tickhost_core::{Angle, Entity, EntityId, Intent, Seat, View};
use tickhost_physics::{Gait, Mover, MoverDef, jostle};

use crate::KitInput;
use crate::kinds::player;
use crate::map::Laws;
use crate::scene::{Scene, Show};

const TURN_RAD_S: f32 = 12.0;
const LADEN_TURN_RAD_S: f32 = 6.0;
/// A blow that changes a person's speed by this much in one step knocks them down.
const BLOW_M_S: f32 = 3.5;

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Person {
    pub(crate) seat: u16,
    pub(crate) mover: Mover,
    pub(crate) yaw: f32,
    wish_m_s: Vec3,
    /// Set by a press, and taken on the same tick.
    jumps: bool,
    pub(crate) down_ticks: u16,
    pub(crate) grip: Option<(EntityId, Vec3)>,
    reach: Option<EntityId>,
    throws: u8,
    warps: u8,
}

impl Person {
    pub(crate) fn write(&self, id: EntityId, view: &mut View) {
        view.focus(Seat(self.seat), id);
        view.add(id, player::KIND)
            .always(true)
            .owner(Seat(self.seat))
            .set(player::SEAT, Seat(self.seat))
            .set(player::POS, self.mover.pos)
            .set(player::YAW, Angle(self.yaw))
            .set(player::VEL, self.mover.vel)
            .set(player::WISH, self.wish_m_s)
            .set(player::GROUNDED, self.mover.grounded)
            .set(player::DOWN, self.down_ticks)
            .set(player::GRIP, self.grip.map(|(body, _)| body))
            .set(player::GRIP_AT, self.grip.map_or(Vec3::ZERO, |(_, point)| point))
            .set(player::REACH, self.reach)
            .set(player::THROWS, self.throws)
            .set(player::WARPS, self.warps);
    }

    pub(crate) fn read(it: Entity<'_>) -> Self {
        let (pos, vel) = (it.get(player::POS), it.get(player::VEL));
        Self {
            seat: it.get(player::SEAT).0,
            mover: Mover { pos, vel, grounded: it.get(player::GROUNDED) },
            yaw: it.get(player::YAW).0,
            wish_m_s: it.get(player::WISH),
            jumps: false,
            down_ticks: it.get(player::DOWN),
            grip: it.get(player::GRIP).map(|body| (body, it.get(player::GRIP_AT))),
            reach: it.get(player::REACH),
            throws: it.get(player::THROWS),
            warps: it.get(player::WARPS),
        }
    }
}

/// Carries out each player's intent.
pub(crate) fn obey(
    scene: &mut Scene,
    laws: Laws<'_>,
    intent_of: &dyn Fn(Seat) -> Option<Intent<KitInput>>,
    show: Show<'_>,
) {
    let standing = scene.people.iter().filter(|(_, it)| it.down_ticks == 0);
    let intents: Vec<_> =
        standing.filter_map(|(&id, it)| Some((id, intent_of(Seat(it.seat))?))).collect();
    for (id, Intent { held, pressed }) in intents {
        let runs = held.run && hands::burden(scene, laws, id).is_none();
        if let Some(person) = scene.people.get_mut(&id) {
            person.wish_m_s =
                held.way() * if runs { laws.people.run_m_s } else { laws.people.walk_m_s };
            person.jumps = pressed.has(KitInput::JUMP);
        }
        if pressed.has(KitInput::GRAB) {
            hands::grab(scene, laws.site, id, show);
        }
        if pressed.has(KitInput::THROW) {
            hands::throw(scene, laws, id, show);
        }
        if pressed.has(KitInput::FLOP) {
            ragdoll::fall(scene, laws, (id, Vec3::ZERO), show);
        }
    }
}

/// Moves everybody who is on their feet.
pub(crate) fn walk(scene: &mut Scene, laws: Laws<'_>, show: Show<'_>) {
    let standing = scene.people.iter().filter(|(_, it)| it.down_ticks == 0);
    let (ids, feet): (Vec<_>, Vec<_>) = standing.map(|(&id, it)| (id, it.mover.pos)).unzip();
    for (id, shove) in ids.into_iter().zip(jostle(&MoverDef::PERSON, &feet)) {
        let (burden, tug) = (hands::burden(scene, laws, id), hands::tug(scene, id));
        let Some(person) = scene.people.get_mut(&id) else { continue };
        let (mut gait, before_m_s) =
            (Gait::towards(person.wish_m_s), person.mover.vel.with_y(0.0).length());
        (gait.jump, gait.shove) = (std::mem::take(&mut person.jumps), shove + tug);
        person.mover.step(&MoverDef::PERSON, gait, &mut scene.world, &laws.site.scenery);

        // A burden is faced, so that two can carry it with one of them walking backwards.
        let facing =
            burden.map_or(person.wish_m_s, |middle| (middle - person.mover.pos).with_y(0.0));
        if facing != Vec3::ZERO {
            let rate = if person.grip.is_some() { LADEN_TURN_RAD_S } else { TURN_RAD_S };
            person.yaw =
                math::turn_towards(person.yaw, math::yaw_of(facing), rate * scene.world.tick_s());
        }
        let own_m_s = MoverDef::PERSON.ground_acceleration_m_s2 * scene.world.tick_s();
        if person.mover.vel.with_y(0.0).length() > before_m_s + own_m_s + BLOW_M_S {
            ragdoll::fall(scene, laws, (id, Vec3::ZERO), show);
        }
    }
}

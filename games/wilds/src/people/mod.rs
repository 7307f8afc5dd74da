//! Players' characters.

pub(crate) mod seats;

use serde::{Deserialize, Serialize};
use tickhost_core::math::{self, Vec3};
use tickhost_core::{Angle, Effects, Entity, EntityId, Intent, Seat, View};
use tickhost_physics::{Gait, Mover, MoverDef, jostle};

use crate::land::WATER_Y;
use crate::schema::player;
use crate::{Wilds, WildsEvent, WildsInput, WildsMap};

const WALK_M_S: f32 = 3.0;
const RUN_M_S: f32 = 7.0;
const TURN_RAD_S: f32 = 12.0;

#[derive(Serialize, Deserialize)]
pub(crate) struct Player {
    pub(crate) seat: Seat,
    pub(crate) mover: Mover,
    pub(crate) yaw: f32,
    wish_m_s: Vec3,
    warps: u8,
}

impl Player {
    pub(crate) fn write(&self, id: EntityId, view: &mut View) {
        view.focus(self.seat, id);
        view.add(id, player::KIND)
            .always(true)
            .owner(self.seat)
            .set(player::SEAT, self.seat)
            .set(player::POS, self.mover.pos)
            .set(player::YAW, Angle(self.yaw))
            .set(player::VEL, self.mover.vel)
            .set(player::GROUNDED, self.mover.grounded)
            .set(player::SWIMMING, self.swims())
            .set(player::WISH, self.wish_m_s)
            .set(player::WARPS, self.warps);
    }

    pub(crate) fn read(it: Entity<'_>) -> Self {
        let (pos, vel) = (it.get(player::POS), it.get(player::VEL));
        Self {
            seat: it.get(player::SEAT),
            mover: Mover { pos, vel, grounded: it.get(player::GROUNDED) },
            yaw: it.get(player::YAW).0,
            wish_m_s: it.get(player::WISH),
            warps: it.get(player::WARPS),
        }
    }

    fn swims(&self) -> bool {
        self.mover.swims(&MoverDef::PERSON, WATER_Y)
    }
}

/// Walks, runs, jumps and swims. A player with no intent carries on as before.
pub(crate) fn walk(
    wilds: &mut Wilds,
    map: &WildsMap,
    intent_of: impl Fn(Seat) -> Option<Intent<WildsInput>>,
    out: &mut Effects<Wilds>,
) {
    let Wilds { world, ground, players, .. } = wilds;
    let feet: Vec<_> = players.values().map(|it| it.mover.pos).collect();
    for ((&id, player), shove) in players.iter_mut().zip(jostle(&MoverDef::PERSON, &feet)) {
        let intent = intent_of(player.seat);
        if let Some(Intent { held, .. }) = intent {
            player.wish_m_s = held.way() * if held.run { RUN_M_S } else { WALK_M_S };
        }
        let mut gait = Gait::towards(player.wish_m_s);
        gait.jump = intent.is_some_and(|it| it.pressed.has(WildsInput::JUMP));
        (gait.shove, gait.water_y) = (shove, Some(WATER_Y));
        let swam = player.swims();
        player.mover.step(&MoverDef::PERSON, gait, world, ground.scenery(&map.landscape));
        if player.swims() && !swam {
            out.show(id, WildsEvent::Splash { pos: player.mover.pos.with_y(WATER_Y) });
        }
        if player.wish_m_s != Vec3::ZERO {
            let most = TURN_RAD_S * world.tick_s();
            player.yaw = math::turn_towards(player.yaw, math::yaw_of(player.wish_m_s), most);
        }
    }
}

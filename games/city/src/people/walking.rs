use tickhost_core::math::{self, Vec3};
use tickhost_physics::{Gait, MoverDef, jostle};

use super::Player;
use crate::{City, CityMap};

const TURN_RAD_S: f32 = 12.0;

/// Moves everybody who is on foot.
pub(crate) fn walk(city: &mut City, map: &CityMap) {
    let on_foot = |player: &Player| player.ride.is_none();
    let feet: Vec<_> =
        city.players.values().filter(|it| on_foot(it)).map(|it| it.mover.pos).collect();
    let shoves = jostle(&MoverDef::PERSON, &feet);
    for (player, shove) in city.players.values_mut().filter(|it| on_foot(it)).zip(shoves) {
        let mut gait = Gait::towards(player.wish_m_s);
        (gait.jump, gait.shove) = (std::mem::take(&mut player.jumps), shove);
        player.mover.step(&MoverDef::PERSON, gait, &mut city.world, &map.scenery);
        if player.wish_m_s != Vec3::ZERO {
            player.turn_to(math::yaw_of(player.wish_m_s), city.world.tick_s());
        }
    }
}

impl Player {
    pub(super) fn turn_to(&mut self, yaw: f32, seconds: f32) {
        self.yaw = math::turn_towards(self.yaw, yaw, TURN_RAD_S * seconds);
    }
}

//! Where players come into the world, and come back to it.

use tickhost_core::math::{PI, Vec3, vec3};
use tickhost_core::{EntityId, Seat};
use tickhost_physics::{Land, Mover, MoverDef};

use super::Player;
use crate::placing::{Search, spiral};
use crate::{Wilds, WildsMap};

/// The spiral of these reaches 60 m, which is past the river and any boulder.
const TRIES: usize = 1600;
const SPACING_M: f32 = 1.5;
const REACH_M: f32 = 64.0;

pub(crate) fn join(wilds: &mut Wilds, map: &WildsMap, seat: Seat) {
    let mover = Mover::at(spawn_point(wilds, map));
    let id = wilds.player_ids.take(|id| wilds.players.contains_key(id));
    wilds.players.insert(id, Player { seat, mover, yaw: PI / 2.0, wish_m_s: Vec3::ZERO, warps: 0 });
}

pub(crate) fn leave(wilds: &mut Wilds, seat: Seat) {
    wilds.players.retain(|_, player| player.seat != seat);
}

pub(crate) fn respawn_all(wilds: &mut Wilds, map: &WildsMap) {
    let ids: Vec<_> = wilds.players.keys().copied().collect();
    ids.into_iter().for_each(|id| respawn(wilds, map, id));
}

/// Brings back those that have left the world.
pub(crate) fn rescue(wilds: &mut Wilds, map: &WildsMap) {
    let scenery = wilds.ground.scenery(&map.landscape);
    if let Some((&id, _)) = wilds.players.iter().find(|(_, it)| scenery.is_outside(it.mover.pos)) {
        respawn(wilds, map, id);
        wilds.out_of_world += 1;
    }
}

fn respawn(wilds: &mut Wilds, map: &WildsMap, id: EntityId) {
    let mover = Mover::at(spawn_point(wilds, map));
    if let Some(player) = wilds.players.get_mut(&id) {
        (player.mover, player.warps) = (mover, player.warps.wrapping_add(1));
    }
}

/// The nearest free place to the level's spawn that is on dry, bare ground.
fn spawn_point(wilds: &mut Wilds, map: &WildsMap) -> Vec3 {
    let Wilds { world, ground, players, .. } = wilds;
    let centre = vec3(map.spawn().x, map.terrain.height(map.spawn()), map.spawn().y);
    ground.keep(&map.landscape, centre, REACH_M);
    let taken: Vec<_> = players.values().map(|it| it.mover.pos).collect();
    let scenery = ground.scenery(&map.landscape);
    let mut search = Search { def: &MoverDef::PERSON, world, scenery, taken: &taken };
    let free = spiral(map.spawn(), SPACING_M)
        .take(TRIES)
        .find_map(|at| search.stand(vec3(at.x, map.terrain.height(at), at.y), 0.3));
    free.unwrap_or(centre + Vec3::Y * 8.0)
}

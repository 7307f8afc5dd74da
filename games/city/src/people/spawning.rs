//! Players coming, going and being brought back.

use tickhost_core::math::Vec3;
use tickhost_core::{EntityId, Seat};
use tickhost_physics::MoverDef;

use super::Player;
use crate::schema::Status;
use crate::{City, CityMap, ticks};

/// A spawn point with somebody this near is taken.
const TAKEN_M: f32 = 1.0;
/// A respawn's place is chosen this early, so that a client hears of it before it moves there.
const NOTICE_S: f32 = 0.8;

pub(crate) fn join(city: &mut City, map: &CityMap, seat: Seat) {
    let (id, spot) = (city.next_id.take(), free_spawn(city, map));
    city.players.insert(id, Player::new(seat, spot, 0));
}

pub(crate) fn leave(city: &mut City, seat: Seat) {
    city.players.retain(|_, player| player.seat != seat);
}

pub(crate) fn choose_respawns(city: &mut City, map: &CityMap) {
    let notice = ticks(NOTICE_S, city.world.tick_s());
    let is_due = |it: &Player| {
        it.status == Status::Dead && it.respawn.is_none() && it.status_ticks <= notice
    };
    for id in ids(city, is_due) {
        let spot = free_spawn(city, map);
        city.players.entry(id).and_modify(|it| it.respawn = Some(spot));
    }
}

/// Respawns those who have left the world on foot.
pub(crate) fn rescue(city: &mut City, map: &CityMap) {
    let lost = ids(city, |it| it.ride.is_none() && map.scenery.is_outside(it.mover.pos));
    city.out_of_world += lost.len() as u64;
    respawn(city, map, &lost);
}

pub(crate) fn respawn_all(city: &mut City, map: &CityMap) {
    let everybody = ids(city, |_| true);
    respawn(city, map, &everybody);
}

fn ids(city: &City, chosen: impl Fn(&Player) -> bool) -> Vec<EntityId> {
    city.players.iter().filter(|(_, it)| chosen(it)).map(|(&id, _)| id).collect()
}

fn respawn(city: &mut City, map: &CityMap, ids: &[EntityId]) {
    let players: Vec<_> = ids.iter().filter_map(|id| city.players.remove_entry(id)).collect();
    for (id, Player { seat, warps, .. }) in players {
        let spot = free_spawn(city, map);
        city.players.insert(id, Player::new(seat, spot, warps.wrapping_add(1)));
    }
}

/// The place and the yaw of the first spawn point with nobody and nothing on it. Once all are taken they
/// are shared in turn, and those who share one push each other apart.
fn free_spawn(city: &mut City, map: &CityMap) -> (Vec3, f32) {
    let spawns = map.spawn_points();
    let free = spawns.iter().find(|spawn| {
        let on_foot = city.players.values().filter(|it| it.ride.is_none()).map(|it| it.mover.pos);
        let coming = city.players.values().filter_map(|it| Some(it.respawn?.0));
        on_foot.chain(coming).all(|pos| pos.distance(spawn.pos) > TAKEN_M)
            && MoverDef::PERSON.fits(spawn.pos, &mut city.world, &map.scenery)
    });
    let pose = free.unwrap_or(&spawns[city.players.len() % spawns.len()]).pose();
    (pose.pos, pose.yaw())
}

//! Players coming, going and being brought back.

use tickhost_core::math::{Pose, Vec3};
use tickhost_core::{EntityId, Seat};
use tickhost_physics::{Mover, MoverDef};

use super::Player;
use crate::schema::{Prompt, Stance};
use crate::vehicles::PARKED;
use crate::{City, CityMap};

/// A spawn point with somebody this near is taken.
const TAKEN_M: f32 = 1.0;

pub(crate) fn join(city: &mut City, map: &CityMap, seat: Seat) {
    let id = city.next_id.take();
    spawn(city, map, (id, seat), 0);
}

pub(crate) fn leave(city: &mut City, seat: Seat) {
    for (_, player) in take(city, |player| player.seat == seat) {
        if let Some(vehicle) = player.ride.and_then(|car| city.vehicles.get_mut(&car)) {
            (vehicle.driver, vehicle.controls) = (None, PARKED);
        }
    }
}

/// Respawns those who have left the world on foot.
pub(crate) fn rescue(city: &mut City, map: &CityMap) {
    let is_lost = |it: &Player| it.ride.is_none() && map.scenery.is_outside(it.mover.pos);
    let lost = take(city, is_lost);
    city.out_of_world += lost.len() as u64;
    respawn(city, map, lost);
}

/// Respawns everybody. The cars must have been emptied.
pub(crate) fn respawn_all(city: &mut City, map: &CityMap) {
    let everybody = std::mem::take(&mut city.players);
    respawn(city, map, everybody);
}

fn take(city: &mut City, chosen: impl Fn(&Player) -> bool) -> Vec<(EntityId, Player)> {
    let ids: Vec<_> = city.players.iter().filter(|(_, it)| chosen(it)).map(|(&id, _)| id).collect();
    ids.iter().filter_map(|id| city.players.remove_entry(id)).collect()
}

fn respawn(city: &mut City, map: &CityMap, players: impl IntoIterator<Item = (EntityId, Player)>) {
    for (id, player) in players {
        spawn(city, map, (id, player.seat), player.warps.wrapping_add(1));
    }
}

fn spawn(city: &mut City, map: &CityMap, (id, seat): (EntityId, Seat), warps: u8) {
    let spawn = free_spawn(city, map);
    let player = Player {
        seat,
        ride: None,
        stance: Stance::Foot,
        mover: Mover::at(spawn.pos),
        yaw: spawn.yaw(),
        wish_m_s: Vec3::ZERO,
        jumps: false,
        prompt: Prompt::None,
        warps,
    };
    city.players.insert(id, player);
}

/// The first spawn point with nobody and nothing on it. Once all are taken they are shared in turn,
/// and those who share one push each other apart.
fn free_spawn(city: &mut City, map: &CityMap) -> Pose {
    let spawns = map.spawn_points();
    let free = spawns.iter().find(|spawn| {
        let mut on_foot = city.players.values().filter(|player| player.ride.is_none());
        on_foot.all(|player| player.mover.pos.distance(spawn.pos) > TAKEN_M)
            && MoverDef::PERSON.fits(spawn.pos, &mut city.world, &map.scenery)
    });
    free.unwrap_or(&spawns[city.players.len() % spawns.len()]).pose()
}

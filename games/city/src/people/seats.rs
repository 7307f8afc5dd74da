//! Players coming, going and being brought back.

use tickhost_core::math::{Pose, Vec3};
use tickhost_core::{EntityId, Happening};
use tickhost_physics::{Mover, MoverDef};

use super::Player;
use crate::schema::{Prompt, Stance};
use crate::vehicles::PARKED;
use crate::{City, CityMap};

/// A spawn point with somebody this near is taken.
const TAKEN_M: f32 = 1.0;

pub(crate) fn admit(city: &mut City, map: &CityMap, happenings: &[Happening<()>]) {
    for happening in happenings {
        match *happening {
            Happening::Join { seat, .. } => {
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
                    warps: 0,
                };
                city.players.insert(city.next_id.take(), player);
            }
            Happening::Leave(seat) => city.players.retain(|_, player| {
                let car = player.ride.filter(|_| player.seat == seat);
                if let Some(vehicle) = car.and_then(|car| city.vehicles.get_mut(&car)) {
                    (vehicle.driver, vehicle.controls) = (None, PARKED);
                }
                player.seat != seat
            }),
            _ => {}
        }
    }
}

/// Respawns those who have left the world on foot.
pub(crate) fn rescue(city: &mut City, map: &CityMap) {
    let is_lost = |it: &Player| it.ride.is_none() && map.scenery.is_outside(it.mover.pos);
    let lost: Vec<EntityId> =
        city.players.iter().filter(|(_, it)| is_lost(it)).map(|(&id, _)| id).collect();
    for id in lost {
        let spawn = free_spawn(city, map);
        city.out_of_world += 1;
        city.players.entry(id).and_modify(|player| {
            (player.mover, player.yaw) = (Mover::at(spawn.pos), spawn.yaw());
            player.warps = player.warps.wrapping_add(1);
        });
    }
}

/// The first spawn point with nobody and nothing on it. Once all are taken they are shared in turn,
/// and those who share one push each other apart.
fn free_spawn(city: &mut City, map: &CityMap) -> Pose {
    let free = map.spawns.iter().find(|spawn| {
        let mut on_foot = city.players.values().filter(|player| player.ride.is_none());
        on_foot.all(|player| player.mover.pos.distance(spawn.pos) > TAKEN_M)
            && MoverDef::PERSON.fits(spawn.pos, &mut city.world, &map.scenery)
    });
    free.unwrap_or(&map.spawns[city.players.len() % map.spawns.len()]).pose()
}

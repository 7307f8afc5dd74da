//! The host's care of vehicles: each bay has one at a time, and gets the next once that has gone.

use serde::{Deserialize, Serialize};
use tickhost_core::EntityId;
use tickhost_physics::BodyState;

use super::build::Build;
use super::reset::{fits, trailer_pose};
use super::{FULL_HEALTH, Vehicle};
use crate::schema::{Class, Condition};
use crate::{City, CityMap, count_down, ticks};

const PAINTS: usize = 8;
/// How long a bay stays empty, and then how often it looks whether it is clear.
const REFILL_S: f32 = 5.0;
const RETRY_S: f32 = 1.0;
/// How long an empty wreck lies once it has stopped burning.
const WRECK_S: f32 = 20.0;
/// A vehicle that is damaged or out of its bay goes after this long with nobody this near.
const ABANDONED_S: f32 = 120.0;
const WATCHED_M: f32 = 60.0;
const BAY_M: f32 = 3.0;

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Bay {
    vehicle: Option<EntityId>,
    /// How many it has had.
    made: u32,
    /// Until it is refilled.
    wait_ticks: u16,
    /// How long its vehicle has been of no use to anybody.
    idle_ticks: u16,
    /// The player who drove its vehicle last, and has driven no other since.
    keeper: Option<EntityId>,
}

/// Removes every vehicle, and gives each bay its first.
pub(crate) fn fill_all(city: &mut City, map: &CityMap) {
    std::mem::take(&mut city.vehicles).into_keys().for_each(|id| city.world.remove(id));
    let count = map.rules.cars.unwrap_or(map.bays.len());
    city.bays = (0..count).map(|_| Bay::default()).collect();
    (0..count).for_each(|index| fill(city, map, index));
}

pub(crate) fn refill(city: &mut City, map: &CityMap) {
    for index in 0..city.bays.len() {
        if count_down(&mut city.bays[index].wait_ticks) {
            let build = Build::of(next_class(city, map, index));
            if fits(city, map, (build, build.defs[0].parked(map.bays[index].pose)), None) {
                fill(city, map, index);
            } else {
                city.bays[index].wait_ticks = ticks(RETRY_S, city.world.tick_s());
            }
        }
    }
}

/// Removes old wrecks, abandoned vehicles, and a leaver's once nobody is in it.
pub(crate) fn clear_away(city: &mut City, map: &CityMap) {
    let City { bays, vehicles, players, world, .. } = city;
    for (bay, plan) in bays.iter_mut().zip(&map.bays) {
        let Some(id) = bay.vehicle else { continue };
        let (it, dt) = (&vehicles[&id], world.tick_s());
        let has_another = |keeper: &mut EntityId| {
            let ride = players.get(keeper).and_then(|it| it.ride).filter(|&ride| ride != id);
            ride.is_some_and(|ride| {
                vehicles.get(&ride).is_some_and(|it| it.driver == Some(*keeper))
            })
        };
        bay.keeper.take_if(has_another);
        bay.keeper = it.driver.or(bay.keeper);
        let pos = world.state(id).map_or(plan.pose.pos, |state| state.pose.pos);
        let is_spoilt =
            it.health < FULL_HEALTH || it.flats != 0 || pos.distance(plan.pose.pos) > BAY_M;
        let is_watched =
            || players.values().any(|it| it.world_pos(world).distance(pos) < WATCHED_M);
        let burns = |id: EntityId| vehicles[&id].fire_ticks > 0;
        let patience_s = if it.taken != 0 || burns(id) || it.trailer.is_some_and(burns) {
            None
        } else if bay.keeper.is_some_and(|keeper| !players.contains_key(&keeper)) {
            Some(0.0)
        } else if it.condition != Condition::Sound {
            Some(WRECK_S)
        } else {
            (is_spoilt && !is_watched()).then_some(ABANDONED_S)
        };
        bay.idle_ticks = patience_s.map_or(0, |_| bay.idle_ticks.saturating_add(1));
        let is_at_it = || players.values().any(|it| it.ride == Some(id));
        if patience_s.is_some_and(|seconds| bay.idle_ticks >= ticks(seconds, dt)) && !is_at_it() {
            for id in [id].into_iter().chain(it.trailer) {
                vehicles.remove(&id);
                world.remove(id);
            }
            *bay = Bay { made: bay.made, wait_ticks: ticks(REFILL_S, dt), ..Bay::default() };
        }
    }
}

fn next_class(city: &City, map: &CityMap, index: usize) -> Class {
    let classes = &map.bays[index].classes;
    classes[city.bays[index].made as usize % classes.len()]
}

fn fill(city: &mut City, map: &CityMap, index: usize) {
    let (class, plan, bay) =
        (next_class(city, map, index), &map.bays[index], &mut city.bays[index]);
    let paint = ((index + bay.made as usize * 3) % PAINTS) as u8;
    let (id, mut vehicle) = (city.next_id.take(), Vehicle::new(class, plan.pursuit, paint));
    let pose = vehicle.def().parked(plan.pose);
    (bay.vehicle, bay.made) = (Some(id), bay.made + 1);
    city.world.add(id, &vehicle.def().body, BodyState::at(pose));
    if let Some(pose) = trailer_pose(vehicle.build(), pose) {
        let trailer = Vehicle { towed_by: Some(id), ..Vehicle::new(class, plan.pursuit, paint) };
        let id = *vehicle.trailer.insert(city.next_id.take());
        city.world.add(id, &trailer.def().body, BodyState::at(pose));
        trailer.hitch(id, &mut city.world);
        city.vehicles.insert(id, trailer);
    }
    city.vehicles.insert(id, vehicle);
}

//! The host's care of vehicles: each bay has one at a time, and gets the next once that has gone.

use serde::{Deserialize, Serialize};
use tickhost_core::EntityId;
use tickhost_core::math::Pose;
use tickhost_physics::BodyState;

use super::build::Build;
use super::locks::Title;
use super::reset::{fits, trailer_pose};
use super::{FULL_HEALTH, Hire, PAINTS, Vehicle};
use crate::items::ledger::Flow;
use crate::items::pickups;
use crate::point_index::PointIndex;
use crate::schema::{Class, Condition, Owner};
use crate::{City, CityMap, count_down, ticks};

/// How long a bay stays empty, and then how often it looks whether it is clear.
const REFILL_S: f32 = 5.0;
const RETRY_S: f32 = 1.0;
/// How long an empty wreck lies once it has stopped burning.
const WRECK_S: f32 = 20.0;
/// A vehicle that is damaged or out of its bay goes after this long with nobody this near.
const ABANDONED_S: f32 = 120.0;
/// The same for one that an NPC has left in the street.
const LEFT_S: f32 = 2.0;
const WATCHED_M: f32 = 60.0;
const BAY_M: f32 = 3.0;

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Bay {
    /// How many it has had.
    made: u32,
    /// Until it is refilled.
    wait_ticks: u16,
}

/// Adds a vehicle, with a trailer if it tows one.
pub(crate) fn add(city: &mut City, mut vehicle: Vehicle, pose: Pose) -> EntityId {
    let id = city.next_id.take();
    city.world.add(id, &vehicle.def().body, BodyState::at(pose));
    if let Some(pose) = trailer_pose(vehicle.build(), pose) {
        let Vehicle { class, pursuit, paint, bay, .. } = vehicle;
        let trailer = Vehicle { towed_by: Some(id), bay, ..Vehicle::new(class, pursuit, paint) };
        let id = *vehicle.trailer.insert(city.next_id.take());
        city.world.add(id, &trailer.def().body, BodyState::at(pose));
        trailer.hitch(id, &mut city.world);
        city.vehicles.insert(id, trailer);
    }
    city.vehicles.insert(id, vehicle);
    id
}

/// Adds a mission's vehicle, at the first of some spots on the ground where it fits.
pub(crate) fn lend(
    city: &mut City,
    map: &CityMap,
    vehicle: Vehicle,
    spots: impl Iterator<Item = Pose>,
) -> Option<EntityId> {
    let build = vehicle.build();
    let pose =
        spots.flat_map(|it| build.drops(it)).find(|&pose| fits(city, map, (build, pose), None))?;
    Some(add(city, vehicle, pose))
}

/// Makes a mission's vehicle an ordinary one, which is its driver's if a player is at the wheel.
pub(crate) fn release(city: &mut City, id: EntityId) {
    let Some(it) = city.vehicles.get_mut(&id) else { return };
    it.hire = Hire::None;
    match it.driver.filter(|id| city.people.get(id).is_some_and(|it| it.seat.is_some())) {
        Some(driver) => it.title.seize(driver),
        None if it.title.owner == Owner::Mission => it.title.owner = Owner::Nobody,
        None => {}
    }
}

/// Removes a mission's vehicle now or, if a player is in it, once it is empty.
pub(crate) fn recall(city: &mut City, map: &CityMap, id: EntityId) {
    match city.people.values().any(|it| it.ride == Some(id) && it.seat.is_some()) {
        true => _ = city.vehicles.entry(id).and_modify(|it| it.hire = Hire::Recalled),
        false => scrap(city, map, id),
    }
}

/// Removes a vehicle and its trailer. Whoever is in it is left standing, and `flow` takes what is in its trunk.
pub(crate) fn remove(city: &mut City, id: EntityId, flow: Flow) {
    city.people.values_mut().filter(|it| it.ride == Some(id)).for_each(|it| it.alight(&city.world));
    let Some(it) = city.vehicles.remove(&id) else { return };
    city.world.remove(id);
    city.ledger.write_off(flow, &it.trunk);
    it.trailer.into_iter().for_each(|trailer| remove(city, trailer, flow));
    if let Some(bay) = it.bay.and_then(|bay| city.bays.get_mut(usize::from(bay))) {
        bay.wait_ticks = ticks(REFILL_S, city.world.tick_s());
    }
}

/// Removes every vehicle, and gives each bay its first.
pub(crate) fn fill_all(city: &mut City, map: &CityMap) {
    while let Some((&id, _)) = city.vehicles.first_key_value() {
        remove(city, id, Flow::Reset);
    }
    let count = map.rules.cars.unwrap_or(map.bays.len());
    city.bays = (0..count).map(|_| Bay::default()).collect();
    (0..count).for_each(|index| fill(city, map, index));
}

pub(crate) fn refill(city: &mut City, map: &CityMap) {
    for index in 0..city.bays.len() {
        if count_down(&mut city.bays[index].wait_ticks) {
            fill(city, map, index);
        }
    }
}

/// Removes old wrecks, abandoned vehicles, and a leaver's once nobody is in it.
pub(crate) fn clear_away(city: &mut City, map: &CityMap) {
    let (mut due, dt) = (Vec::new(), city.world.tick_s());
    let rigs = city.vehicles.iter().filter(|(_, it)| it.towed_by.is_none());
    let players = city.people.values().filter(|it| it.seat.is_some());
    let players = players.map(|it| (it.world_pos(&city.world), ())).collect();
    let verdicts: Vec<_> = rigs
        .map(|(&id, it)| (id, keeper(city, (id, it)), patience_s(city, (map, &players), (id, it))))
        .collect();
    for (id, keeper, patience_s) in verdicts {
        let Some(it) = city.vehicles.get_mut(&id) else { continue };
        (it.keeper, it.idle_ticks) =
            (keeper, patience_s.map_or(0, |_| it.idle_ticks.saturating_add(1)));
        let is_at_it = || city.people.values().any(|it| it.ride == Some(id));
        if patience_s.is_some_and(|seconds| it.idle_ticks >= ticks(seconds, dt)) && !is_at_it() {
            due.push(id);
        }
    }
    due.into_iter().for_each(|id| scrap(city, map, id));
}

/// Removes a vehicle, and leaves a mission's items where it stood.
pub(crate) fn scrap(city: &mut City, map: &CityMap, id: EntityId) {
    let (Some(it), Some(state)) = (city.vehicles.get_mut(&id), city.world.state(id)) else {
        return;
    };
    let mut trunk = std::mem::take(&mut it.trunk);
    pickups::rescue(city, map, (id, state.pose.pos), &mut trunk);
    city.ledger.write_off(Flow::Cleared, &trunk);
    remove(city, id, Flow::Cleared);
}

/// The player who drove it last, and has driven no other since.
fn keeper(city: &City, (id, it): (EntityId, &Vehicle)) -> Option<EntityId> {
    let has_another = |keeper: &EntityId| {
        city.people.get(keeper).and_then(|it| it.driving()).is_some_and(|ride| ride != id)
    };
    let player = it.driver.filter(|id| city.people.get(id).is_some_and(|it| it.seat.is_some()));
    player.or(it.keeper.filter(|keeper| !has_another(keeper)))
}

/// How long it is left as it is, if not for ever.
fn patience_s(
    city: &City,
    (map, players): (&CityMap, &PointIndex<()>),
    (id, it): (EntityId, &Vehicle),
) -> Option<f32> {
    let burns = |id: EntityId| city.vehicles[&id].fire_ticks > 0;
    if it.taken != 0 || it.fire_ticks > 0 || it.trailer.is_some_and(burns) || it.hire == Hire::Lent
    {
        return None;
    } else if it.hire == Hire::Recalled
        || it.keeper.is_some_and(|keeper| !city.people.contains_key(&keeper))
    {
        return Some(0.0);
    } else if it.condition != Condition::Sound {
        return Some(WRECK_S);
    }
    let pos = city.world.state(id)?.pose.pos;
    let is_home =
        it.bay.is_some_and(|bay| pos.distance(map.bays[usize::from(bay)].pose.pos) <= BAY_M);
    ((it.health < FULL_HEALTH || it.flats != 0 || !is_home)
        && !players.has_any_within(pos, WATCHED_M))
    .then_some(if it.bay.is_none() && it.title.player.is_none() { LEFT_S } else { ABANDONED_S })
}

fn next_class(city: &City, map: &CityMap, index: usize) -> Class {
    let classes = &map.bays[index].classes;
    classes[city.bays[index].made as usize % classes.len()]
}

/// Or has it look again later, if it is not clear.
fn fill(city: &mut City, map: &CityMap, index: usize) {
    let (class, plan) = (next_class(city, map, index), &map.bays[index]);
    let build = Build::of(class);
    let pose = build.drops(plan.pose).find(|&pose| fits(city, map, (build, pose), None));
    let bay = &mut city.bays[index];
    let Some(pose) = pose else {
        bay.wait_ticks = ticks(RETRY_S, city.world.tick_s());
        return;
    };
    let paint = ((index + bay.made as usize * 3) % usize::from(PAINTS)) as u8;
    bay.made += 1;
    let owner = if plan.is_owned || plan.is_locked { Owner::Npc } else { Owner::Nobody };
    let title =
        Title { owner, player: None, is_locked: plan.is_locked, key: map.layout.bay_keys[index] };
    let vehicle =
        Vehicle { bay: Some(index as u16), title, ..Vehicle::new(class, plan.pursuit, paint) };
    add(city, vehicle, pose);
}

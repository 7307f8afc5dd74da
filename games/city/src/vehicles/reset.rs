//! Putting a vehicle on the nearest free spawn.

use tickhost_core::EntityId;
use tickhost_core::math::{Pose, Vec3};
use tickhost_physics::{BodyState, Car};

use super::build::Build;
use crate::schema::Condition;
use crate::{City, CityMap, ticks};

/// A reset stops a vehicle dead, so it is no brake for one that is going faster than this.
const FASTEST_M_S: f32 = 8.0;
/// A reset takes this long, so that a client hears which spot the host chose before it moves there.
const DELAY_S: f32 = 0.6;
const SPAWNS_TRIED: usize = 48;
/// The gap that is left to a person.
const CLEARANCE_M: f32 = 0.5;

/// Starts a reset, if the vehicle is slow, sound and not on fire, and there is room.
pub(crate) fn start(city: &mut City, map: &CityMap, id: EntityId) {
    let slow = city.world.state(id).is_some_and(|state| state.vel.length() < FASTEST_M_S);
    let may = city.vehicles.get(&id).is_some_and(|it| {
        it.reset.is_none() && it.fire_ticks == 0 && it.condition == Condition::Sound
    });
    if slow && may {
        let delay = ticks(DELAY_S, city.world.tick_s()) as u8;
        let reset = free_spot(city, map, id).map(|spot| (spot, delay));
        city.vehicles.entry(id).and_modify(|it| it.reset = reset);
    }
}

pub(crate) fn advance(city: &mut City) {
    let mut due = Vec::new();
    for (&id, it) in &mut city.vehicles {
        match &mut it.reset {
            &mut Some((spot, 1)) => due.push((id, spot)),
            Some((_, ticks)) => *ticks -= 1,
            None => {}
        }
    }
    due.into_iter().for_each(|(id, spot)| put(city, id, spot));
}

/// Brings back those that have left the world, with whoever is in them.
pub(crate) fn rescue(city: &mut City, map: &CityMap) {
    let is_lost =
        |&id: &EntityId| city.world.state(id).is_some_and(|it| map.scenery.is_outside(it.pose.pos));
    let lost = city.vehicles.iter().filter(|(id, _)| is_lost(id));
    let mut lost: Vec<_> = lost.map(|(&id, it)| it.towed_by.unwrap_or(id)).collect();
    lost.dedup();
    for id in lost {
        let anywhere = city.vehicles[&id].def().parked(map.spawn_points()[0].pose());
        let spot = free_spot(city, map, id).unwrap_or(anywhere);
        put(city, id, spot);
        city.out_of_world += 1;
    }
}

/// Where the trailer of a rig at `pose` is, in line with it.
pub(crate) fn trailer_pose(rig: &Build, pose: Pose) -> Option<Pose> {
    Some(Pose { pos: pose.to_world(rig.hitch()? - Build::trailer().hitch()?), ..pose })
}

/// Whether a vehicle and any trailer would be clear of everybody and everything at `pose`, apart from
/// the vehicle `own`.
pub(crate) fn fits(
    city: &mut City,
    map: &CityMap,
    (build, pose): (&Build, Pose),
    own: Option<EntityId>,
) -> bool {
    let trailer = trailer_pose(build, pose).map(|pose| (Build::trailer(), pose));
    let own_trailer = own.and_then(|id| city.vehicles.get(&id)?.trailer);
    [(build, pose)].into_iter().chain(trailer).zip([own, own_trailer]).all(
        |((build, pose), own)| {
            let is_clear_of =
                |point: Vec3, gap_m: f32| build.nearest(pose, point).distance(point) > gap_m;
            let mut on_foot = city.people.values().filter(|it| it.ride.is_none());
            let mut coming =
                city.vehicles.values().filter_map(|it| Some((it.reset?.0, it.build())));
            on_foot.all(|it| is_clear_of(it.waist(), CLEARANCE_M))
                && coming.all(|(spot, other)| is_clear_of(spot.pos, other.size_m() / 2.0))
                && city.world.has_room(&map.scenery, (&build.defs[0].body.parts, pose), own)
        },
    )
}

/// On the nearest spawn point or bay that is free, or else on the nearest free ground.
fn free_spot(city: &mut City, map: &CityMap, id: EntityId) -> Option<Pose> {
    let (vehicle, from) = (city.vehicles.get(&id)?, city.world.state(id)?.pose.pos);
    let (build, def) = (vehicle.build(), vehicle.def());
    let spawns = map.spawn_points().into_iter().map(|spot| spot.pose());
    let mut spots: Vec<_> = spawns.chain(map.bays.iter().map(|bay| bay.pose)).collect();
    spots.sort_by(|a, b| a.pos.distance_squared(from).total_cmp(&b.pos.distance_squared(from)));
    let mut spots = spots.into_iter().take(SPAWNS_TRIED).map(|spot| def.parked(spot));
    let spot = spots.find(|&spot| fits(city, map, (build, spot), Some(id)));
    spot.or_else(|| {
        let upright = Car::upright_spot((id, def), &mut city.world, &map.scenery);
        upright.filter(|&spot| fits(city, map, (build, spot), Some(id)))
    })
}

fn put(city: &mut City, id: EntityId, pose: Pose) {
    let Some(vehicle) = city.vehicles.get(&id) else { return };
    let trailer = vehicle.trailer.zip(trailer_pose(vehicle.build(), pose));
    for (id, pose) in [(id, pose)].into_iter().chain(trailer) {
        let Some(it) = city.vehicles.get_mut(&id) else { continue };
        city.world.set_state(id, BodyState::at(pose));
        (it.car, it.reset, it.warps) = (Car::default(), None, it.warps.wrapping_add(1));
        // One that is brought back into the world must not bring its fuse to a spawn point.
        it.fire_ticks = 0;
    }
}

//! Turning a player's vehicle into one of another class, to try that.

use tickhost_core::EntityId;
use tickhost_core::math::{Pose, Vec3};
use tickhost_physics::BodyState;

use super::build::Build;
use super::reset::fits;
use super::{Vehicle, bays};
use crate::items::orders::Done;
use crate::people::boarding;
use crate::schema::{Class, Stance};
use crate::{City, CityMap};

/// The new vehicle is whole, and has the old one's pose, velocity, title, paint, trunk and sitters.
pub(crate) fn switch_class(city: &mut City, map: &CityMap, id: EntityId, class: Class) -> Done {
    let ride = city.people[&id].driving().ok_or("You are not driving.")?;
    let (old, state) = city.vehicles.get(&ride).zip(city.world.state(ride)).ok_or("")?;
    let (build, sitters) = (Build::of(class), city.people_who(|it| it.ride == Some(ride)));
    if sitters.iter().any(|id| city.people[id].stance != Stance::Seated) {
        return Err("Somebody is at a door.".into());
    } else if u32::from(old.taken) >> build.places().end != 0 {
        return Err("That class has too few seats.".into());
    }
    let ground = Pose { pos: state.pose.to_world(Vec3::Y * old.build().ground_y()), ..state.pose };
    let parts = [ride].into_iter().chain(old.trailer);
    let bodies: Vec<_> = parts.filter_map(|id| Some((id, city.world.state(id)?))).collect();

    // The old bodies are out of the way while the new ones are tried for room.
    bodies.iter().for_each(|it| city.world.remove(it.0));
    let Some(pose) = build.drops(ground).find(|&pose| fits(city, map, (build, pose), None)) else {
        for (id, state) in bodies {
            city.world.add(id, &city.vehicles[&id].def().body, state);
            city.vehicles[&id].hitch(id, &mut city.world);
        }
        return Err("There is no room for that class here.".into());
    };
    let Vehicle { pursuit, paint, title, trunk, bay, trailer, .. } =
        city.vehicles.remove(&ride).ok_or("")?;
    trailer.into_iter().for_each(|id| _ = city.vehicles.remove(&id));
    let new =
        bays::add(city, Vehicle { title, trunk, bay, ..Vehicle::new(class, pursuit, paint) }, pose);
    for id in [new].into_iter().chain(city.vehicles[&new].trailer) {
        let parked = city.world.state(id).ok_or("")?;
        city.world.set_state(id, BodyState { vel: state.vel, ..parked });
    }
    sitters.into_iter().for_each(|id| city.person(id).reseat(new, build));
    boarding::count_heads(city);
    Ok(())
}

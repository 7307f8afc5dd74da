//! Garages and pumps.

use serde::{Deserialize, Serialize};
use tickhost_core::EntityId;
use tickhost_core::math::Vec3;
use tickhost_physics::{Mover, MoverDef};

use super::build::Build;
use super::reset::fits;
use super::{FULL_HEALTH, Hire, PAINTS, Vehicle, bays};
use crate::items::holder::Holder;
use crate::items::ledger::Flow;
use crate::items::orders::Done;
use crate::missions::format::Deed;
use crate::schema::{Class, Condition, Sort};
use crate::{Act, City, CityMap, FULL, Out, ticks};

const STILL_M_S: f32 = 0.5;
/// From a pump to a vehicle's side.
const HOSE_M: f32 = 3.0;
const BAY_SIDE_M: f32 = 2.4;
const FUELLED_S: f32 = 120.0;
const MAX_STORED: usize = 3;
/// The most vehicles that are out of storage at once.
const MAX_FETCHED: usize = 64;

#[derive(Serialize, Deserialize)]
pub(crate) struct Stored {
    class: Class,
    pursuit: bool,
    paint: u8,
    health: u16,
    flats: u8,
    pub(crate) trunk: Holder,
}

impl Stored {
    /// A client is told only how many there are.
    pub(crate) fn unknown() -> Self {
        Self {
            class: Class::Compact,
            pursuit: false,
            paint: 0,
            health: 0,
            flats: 0,
            trunk: Holder::default(),
        }
    }
}

/// The garage that a driver's vehicle stands in, or the pump that it stands by.
pub(crate) fn service_at(city: &City, id: EntityId) -> Option<EntityId> {
    let ride = city.people.get(&id)?.driving()?;
    let state = city.world.state(ride).filter(|it| it.vel.length() < STILL_M_S)?;
    let vehicle = city.vehicles.get(&ride).filter(|it| it.condition == Condition::Sound)?;
    let mut stations = city.stations.iter().filter(|(_, it)| match it.sort {
        Sort::Garage => it.nearest(state.pose.pos, 0.01).is_some(),
        Sort::Pump => {
            it.nearest(vehicle.build().nearest(state.pose, it.pose().pos), HOSE_M).is_some()
        }
        _ => false,
    });
    stations.next().map(|(&station, _)| station)
}

/// Fuel, a respray or storage, for its price.
pub(crate) fn serve(
    city: &mut City,
    map: &CityMap,
    id: EntityId,
    stores: bool,
    out: &mut Out,
) -> Done {
    let (at, ride) = service_at(city, id).zip(city.people[&id].ride).ok_or("")?;
    let (station, dt) = (&city.stations[&at], city.world.tick_s());
    let own = &mut city.people.get_mut(&id).ok_or("")?.belongings;
    let it = city.vehicles.get_mut(&ride).ok_or("")?;
    // A mission's vehicle is handed in, for nothing.
    let is_kept = it.hire == Hire::None;
    let act = match (station.sort, stores) {
        (Sort::Pump, true) => return Ok(()),
        (Sort::Pump, false) if it.boost == FULL && it.fuel_ticks > ticks(FUELLED_S - 10.0, dt) => {
            return Err("It is full.".into());
        }
        (Sort::Pump, false) => Act::Refuel,
        (_, false) => Act::Respray,
        _ if is_kept && own.stored.len() >= MAX_STORED => {
            return Err(format!("You have {MAX_STORED} vehicles in storage already."));
        }
        _ if is_kept && it.title.player.is_some_and(|owner| owner != id) => {
            return Err("It is another player's.".into());
        }
        _ if it.taken != 1 => return Err("Your passengers must get out first.".into()),
        _ if it.fire_ticks > 0 => return Err("It cannot be stored while it burns.".into()),
        _ => Act::Store,
    };
    own.pay(
        if stores && !is_kept { 0 } else { station.price(stores.into(), map) },
        Flow::Spent,
        &mut city.ledger,
    )?;
    match act {
        Act::Refuel => (it.boost, it.fuel_ticks) = (FULL, ticks(FUELLED_S, dt)),
        Act::Respray => {
            let paint = (it.paint + 1) % PAINTS;
            for id in [ride].into_iter().chain(it.trailer) {
                let it = city.vehicles.get_mut(&id).ok_or("")?;
                (it.paint, it.health, it.flats, it.fire_ticks) = (paint, FULL_HEALTH, 0, 0);
                it.condition = Condition::Sound;
            }
        }
        _ => {
            let Vehicle { class, pursuit, paint, health, flats, .. } = *it;
            own.stored.extend(is_kept.then(|| Stored {
                class,
                pursuit,
                paint,
                health,
                flats,
                trunk: std::mem::take(&mut it.trunk),
            }));
            let side = station.pose().to_world(Vec3::X * BAY_SIDE_M);
            bays::scrap(city, map, ride);
            city.witness(id, Deed::Store, ride, 0);
            // So that the bay is clear for the next.
            if city.is_clear(map, city.people[&id].waist(), side + Vec3::Y)
                && MoverDef::PERSON.fits(side, &mut city.world, &map.scenery)
            {
                city.person(id).mover = Mover::at(side);
            }
        }
    }
    city.note(act, id, if stores { at } else { ride }, out);
    Ok(())
}

/// Puts the vehicle that a player stored last in a garage's bay.
pub(crate) fn fetch(
    city: &mut City,
    map: &CityMap,
    (id, garage): (EntityId, EntityId),
    out: &mut Out,
) -> Done {
    let build = Build::of(city.people[&id].belongings.stored.last().ok_or("")?.class);
    let pose = build.defs[0].parked(city.stations.get(&garage).ok_or("")?.pose());
    if city.vehicles.values().filter(|it| it.bay.is_none() && it.title.player.is_some()).count()
        >= MAX_FETCHED
    {
        return Err("The streets are full. Try again later.".into());
    } else if !fits(city, map, (build, pose), None) {
        return Err("The bay is not clear. Stand at its side.".into());
    }
    let Stored { class, pursuit, paint, health, flats, trunk } =
        city.person(id).belongings.stored.pop().ok_or("")?;
    let mut vehicle =
        Vehicle { health, flats, trunk, keeper: Some(id), ..Vehicle::new(class, pursuit, paint) };
    vehicle.title.seize(id);
    let vehicle = bays::add(city, vehicle, pose);
    city.note(Act::Fetch, id, vehicle, out);
    Ok(())
}

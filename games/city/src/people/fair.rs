//! Who may harm whom.

use serde::Deserialize;
use tickhost_core::EntityId;

use super::{People, Person};
use crate::{City, CityMap};

/// Whom a player may do something to. Each includes those before it.
#[derive(Clone, Copy, PartialEq, PartialOrd, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub(crate) enum Whom {
    Nobody,
    Npcs,
    /// Players outside their party.
    Rivals,
    Everybody,
}

impl Person {
    pub(crate) fn is_ghost(&self) -> bool {
        self.ghost_ticks > 0
    }

    fn is_sheltered(&self) -> bool {
        self.is_safe || self.is_ghost()
    }
}

/// What nobody is to blame for always harms. One who has left is taken to be a player with no party.
pub(crate) fn allows(people: &People, rule: Whom, by: Option<EntityId>, victim: EntityId) -> bool {
    let (Some(by_id), Some(victim_is)) = (by, people.get(&victim)) else { return by.is_none() };
    let by = people.get(&by_id);
    if victim_is.is_sheltered() || by.is_some_and(Person::is_sheltered) {
        return false;
    }
    rule >= match by {
        _ if by_id == victim => Whom::Nobody,
        Some(by) if by.seat.is_none() => Whom::Nobody,
        _ if victim_is.seat.is_none() => Whom::Npcs,
        Some(by) if by.party != 0 && by.party == victim_is.party => Whom::Everybody,
        _ => Whom::Rivals,
    }
}

pub(crate) fn may_hurt(city: &City, map: &CityMap, by: Option<EntityId>, victim: EntityId) -> bool {
    allows(&city.people, map.rules.damage, by, victim)
}

/// Nobody searches one of their own party, whatever else they may do to them.
pub(crate) fn may_rob(city: &City, map: &CityMap, by: EntityId, victim: EntityId) -> bool {
    let rule = if map.rules.damage == Whom::Everybody { Whom::Rivals } else { map.rules.damage };
    allows(&city.people, rule, Some(by), victim)
}

/// A vehicle is as safe as the safest person in it, and as its place.
pub(crate) fn may_damage(
    city: &City,
    map: &CityMap,
    by: Option<EntityId>,
    vehicle: EntityId,
) -> bool {
    let Some(by_id) = by else { return true };
    let rig = city.vehicles.get(&vehicle).and_then(|it| it.towed_by).unwrap_or(vehicle);
    let mut aboard = city.people.iter().filter(|(_, it)| it.is_in(rig));
    !city.world.state(vehicle).is_some_and(|it| map.is_safe(it.pose.pos))
        && !city.people.get(&by_id).is_some_and(Person::is_sheltered)
        && aboard.all(|(&id, _)| may_hurt(city, map, by, id))
}

/// Notes who is in a safe zone, and lets ghosts fade. One who is inside something stays a ghost.
pub(crate) fn advance(city: &mut City, map: &CityMap) {
    for person in city.people.values_mut() {
        let pos = person.world_pos(&city.world);
        person.is_safe = map.is_safe(pos);
        let mut has_room =
            || tickhost_physics::MoverDef::PERSON.fits(pos, &mut city.world, &map.scenery);
        person.ghost_ticks = match person.ghost_ticks {
            _ if person.ride.is_some() => 0,
            1 if !has_room() => 1,
            ticks => ticks.saturating_sub(1),
        };
    }
}

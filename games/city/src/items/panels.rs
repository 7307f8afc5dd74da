//! What each player has open. It closes when they can no longer reach it.

use tickhost_core::EntityId;

use tickhost_core::math::Vec3;

use super::goods::Item;
use super::holder::Holder;
use crate::people::{Person, fair};
use crate::schema::{Panel, Stance, Status};
use crate::{City, CityMap};

/// Further than it can be opened from, so that a step aside does not close it.
const KEPT_WITHIN_M: f32 = 2.5;

impl City {
    /// The slots of a station, a vehicle or a person.
    pub(crate) fn holder(&mut self, id: EntityId) -> Option<&mut Holder> {
        (self.stations.get_mut(&id).map(|it| &mut it.holder))
            .or(self.vehicles.get_mut(&id).map(|it| &mut it.trunk))
            .or(self.people.get_mut(&id).map(|it| &mut it.belongings.holder))
    }

    /// The people, vehicles and stations that have an item, and where they are.
    pub(crate) fn holders_of(&self, item: Item) -> impl Iterator<Item = (EntityId, Vec3)> {
        let people = self.people.iter().filter(move |it| it.1.belongings.holder.count(item) > 0);
        let vehicles = self.vehicles.iter().filter(move |it| it.1.trunk.count(item) > 0);
        let stations = self.stations.iter().filter(move |it| it.1.holder.count(item) > 0);
        (people.map(|(&id, it)| (id, it.world_pos(&self.world))))
            .chain(vehicles.filter_map(|(&id, _)| Some((id, self.world.state(id)?.pose.pos))))
            .chain(stations.map(|(&id, it)| (id, it.pose().pos)))
    }
}

/// What a player has open, if they still may.
pub(crate) fn open(city: &City, map: &CityMap, id: EntityId) -> Option<(EntityId, Panel)> {
    let person = city
        .people
        .get(&id)
        .filter(|it| it.status == Status::Awake && it.stance == Stance::Foot)?;
    let ((target, panel), waist) = (person.belongings.open?, person.waist());
    let may_search = |body: &&Person| body.is_senseless() && fair::may_rob(city, map, id, target);
    let nearest = match panel {
        Panel::Trunk => {
            city.vehicles.get(&target)?.build().nearest(city.world.state(target)?.pose, waist)
        }
        Panel::Pockets => city.people.get(&target).filter(may_search)?.world_pos(&city.world),
        _ => match city.stations.get(&target) {
            Some(station) => station.nearest(waist, KEPT_WITHIN_M)?,
            None => city.doors.get(&target)?.nearest(waist, map),
        },
    };
    (nearest.distance(waist) <= KEPT_WITHIN_M).then_some((target, panel))
}

/// Brings each player's copy up to date, and marks what is open.
pub(crate) fn refresh(city: &mut City, map: &CityMap) {
    city.stations.values_mut().for_each(|it| it.is_open = false);
    for it in city.vehicles.values_mut() {
        (it.is_trunk_open, it.is_laden) = (false, it.trunk.stacks().next().is_some());
    }
    let is_busy = |it: &Person| it.belongings.open.is_some() || !it.belongings.shown.0.is_empty();
    for id in city.people_who(is_busy) {
        let open = open(city, map, id);
        let shown = open.and_then(|(target, _)| {
            city.stations.entry(target).and_modify(|it| it.is_open = true);
            city.vehicles.entry(target).and_modify(|it| it.is_trunk_open = true);
            city.holder(target).cloned()
        });
        let own = &mut city.person(id).belongings;
        (own.open, own.shown) = (open, shown.unwrap_or_default());
    }
    for own in city.people.values_mut().map(|it| &mut it.belongings) {
        own.wait_ticks = own.wait_ticks.saturating_sub(1);
    }
}

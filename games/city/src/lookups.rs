//! What most systems ask of a city, or tell its players.

use tickhost_core::math::Vec3;
use tickhost_core::{EntityId, Seat};

use crate::items::orders::Done;
use crate::missions::format::Deed;
use crate::people::Person;
use crate::{Act, City, CityEvent, CityMap, CityMessage, Out};

impl City {
    /// Whether it is the room's own, and not a prediction.
    pub(crate) fn is_host(&self) -> bool {
        self.clock.is_some()
    }

    /// One whom the caller has just found among the people.
    pub(crate) fn person(&mut self, id: EntityId) -> &mut Person {
        self.people.get_mut(&id).expect("the person is in the city")
    }

    pub(crate) fn people_who(&self, chosen: impl Fn(&Person) -> bool) -> Vec<EntityId> {
        self.people.iter().filter(|(_, it)| chosen(it)).map(|(&id, _)| id).collect()
    }

    pub(crate) fn take_people(
        &mut self,
        chosen: impl Fn(&Person) -> bool,
    ) -> Vec<(EntityId, Person)> {
        self.people_who(chosen).iter().filter_map(|id| self.people.remove_entry(id)).collect()
    }

    pub(crate) fn player_in(&self, seat: Seat) -> Option<EntityId> {
        self.people.iter().find(|(_, it)| it.seat == Some(seat)).map(|(&id, _)| id)
    }

    /// Whether no scenery and no door is between two points.
    pub(crate) fn is_clear(&mut self, map: &CityMap, from: Vec3, to: Vec3) -> bool {
        let ray = (from, (to - from).normalize_or(Vec3::Y));
        let mut meets_a_door =
            || self.world.cast_ray(ray, from.distance(to), |id| self.doors.contains_key(&id));
        map.is_clear(from, to) && (self.doors.is_empty() || meets_a_door().is_none())
    }

    pub(crate) fn tell(&self, id: EntityId, message: CityMessage, out: &mut Out) {
        if let Some(seat) = self.people.get(&id).and_then(|it| it.seat) {
            out.tell(seat, message);
        }
    }

    /// Tells a player why something could not be done.
    pub(crate) fn report(&self, id: EntityId, done: Done, out: &mut Out) {
        if let Some(cause) = done.err().filter(|cause| !cause.is_empty()) {
            self.tell(id, CityMessage::Notice(cause), out);
        }
    }

    /// Makes it known that a player has done something to `target`.
    pub(crate) fn note(&mut self, act: Act, by: EntityId, target: EntityId, out: &mut Out) {
        if matches!(act, Act::Carjack | Act::Pick) {
            self.life.crimes.push((by, crate::ai::Crime::Theft));
        }
        let deed = match act {
            Act::Talk => Some(Deed::Talk),
            Act::Use => Some(Deed::Use),
            Act::Hack => Some(Deed::Hack),
            Act::Unlock => Some(Deed::Unlock),
            Act::Pick => Some(Deed::Pick),
            Act::Carjack => Some(Deed::Carjack),
            Act::Respray => Some(Deed::Respray),
            Act::Refuel => Some(Deed::Refuel),
            Act::Store => Some(Deed::Store),
            Act::Detain => Some(Deed::Arrest),
            Act::Arrest => Some(Deed::Busted),
            _ => None,
        };
        deed.into_iter().for_each(|deed| self.witness(by, deed, target, 0));
        out.show(target, CityEvent::Deed { act, by });
    }
}

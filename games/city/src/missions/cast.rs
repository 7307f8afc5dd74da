//! A job's actors, from their spawning to their removal.

use serde::{Deserialize, Serialize};
use tickhost_core::EntityId;
use tickhost_core::math::{Pose, Vec3};

use super::crew::{spots, standing_room};
use super::format::{Actor, Casting, Mission, Ownership};
use super::job::Job;
use super::props::{self, Loan};
use super::{Set, wares};
use crate::ai::{self, Errand, Round};
use crate::items::belongings::SLOTS;
use crate::items::holder::Holder;
use crate::schema::{Condition, Lens, Role, Status};
use crate::vehicles::{TRUNK_SLOTS, Vehicle, bays, classes};
use crate::{City, CityMap, Profile};

/// The room that a vehicle takes beside and behind another.
pub(super) const GRID_M: [f32; 2] = [3.5, 8.0];

/// An actor that has been spawned.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Part {
    pub(super) ids: Vec<EntityId>,
    /// How many are yet to come, for want of room.
    owed: u8,
    pub(super) is_stored: bool,
    /// Whether its destruction has been looked into.
    pub(super) is_mourned: bool,
    pub(super) loan: Option<Loan>,
    /// What it has last been told, which holds for one that is yet to come too.
    pub(super) errand: Option<Errand>,
    pub(super) is_locked: Option<bool>,
    /// A group's.
    cars: Vec<EntityId>,
}

impl Part {
    /// Passes on what it has been told, if it is there.
    pub(super) fn instruct(&mut self, set: &mut Set<'_>) {
        let Some(&id) = self.ids.first() else { return };
        self.errand.take().into_iter().for_each(|errand| ai::order(set.city, id, errand));
        self.is_locked.take().into_iter().for_each(|is_locked| props::lock(set, id, is_locked));
    }

    pub(super) fn standing(&self, city: &City) -> usize {
        let is_alive =
            |id: &&EntityId| city.people.get(id).is_some_and(|it| it.status != Status::Dead);
        usize::from(self.owed) + self.ids.iter().filter(is_alive).count()
    }
}

impl Job {
    pub(super) fn ids(&self, name: &str) -> &[EntityId] {
        self.cast.get(name).map_or(&[], |it| &it.ids)
    }

    /// Each of an actor's entities that is in the world, and where. The dead of a group are left out.
    pub(super) fn whereabouts(
        &self,
        city: &City,
        map: &CityMap,
        name: &str,
    ) -> impl Iterator<Item = (EntityId, Vec3)> {
        let ids = self.ids(name);
        ids.iter().filter_map(move |&id| match city.people.get(&id) {
            Some(it) => (ids.len() == 1 || it.status != Status::Dead)
                .then(|| (id, it.world_pos(&city.world))),
            None => Some((id, props::position(city, map, id)?)),
        })
    }

    pub(super) fn is_destroyed(&self, city: &City, mission: &Mission, name: &str) -> bool {
        let Some(part) = self.cast.get(name).filter(|it| it.owed == 0 && !it.is_stored) else {
            return false;
        };
        part.ids.iter().all(|id| match mission.actors[name] {
            Actor::Vehicle { .. } => {
                city.vehicles.get(id).is_none_or(|it| it.condition != Condition::Sound)
            }
            Actor::Camera { .. } => city.life.camera(*id).is_none_or(|it| it.0 == Lens::Destroyed),
            Actor::Piece { .. } => city.pieces.contains_key(id),
            _ => part.standing(city) == 0,
        })
    }

    pub(super) fn spawn(&mut self, set: &mut Set<'_>, name: &str) {
        self.remove(set, name);
        let owed =
            if let Actor::Group { count, .. } = set.mission.actors[name] { count } else { 1 };
        self.cast.insert(name.into(), Part { owed, ..Part::default() });
        self.fill(set, name);
    }

    /// Tries again for those that had no room, and notes the vehicles that have been handed in.
    pub(super) fn fill_cast(&mut self, set: &mut Set<'_>) {
        let stored =
            self.deeds.iter().filter(|it| it.1 == super::format::Deed::Store).filter_map(|it| it.2);
        for id in stored.filter(|id| !set.city.stations.contains_key(id)) {
            self.cast.values_mut().for_each(|it| it.is_stored |= it.ids.contains(&id));
        }
        self.traces.vehicles.retain(|id| set.city.vehicles.contains_key(id));
        let owing: Vec<_> =
            self.cast.iter().filter(|it| it.1.owed > 0).map(|it| it.0.clone()).collect();
        owing.iter().for_each(|name| self.fill(set, name));
    }

    fn fill(&mut self, set: &mut Set<'_>, name: &str) {
        while self.cast[name].owed > 0
            && let Some((id, loan)) = self.make(set, name)
            && let Some(part) = self.cast.get_mut(name)
        {
            part.ids.push(id);
            (part.owed, part.loan) = (part.owed - 1, loan);
            let enemy = set.city.people.get(&id).filter(|it| it.role == Some(Role::Chaser));
            part.cars.extend(enemy.and_then(|it| it.ride));
            part.instruct(set);
        }
    }

    fn make(&mut self, set: &mut Set<'_>, name: &str) -> Option<(EntityId, Option<Loan>)> {
        let (actor, map) = (&set.mission.actors[name], set.map);
        let place = actor.at().map(|at| &set.mission.places[at]);
        let id = match actor {
            Actor::Vehicle { class, owner, locked, key, pursuit, items, .. } => {
                let mut vehicle = Vehicle::a_missions(
                    classes::named(class).ok()?,
                    *pursuit,
                    set.city.rng.below(8) as u8,
                );
                if *owner == Some(Ownership::Player) {
                    vehicle.title.seize(self.nearest_player(set.city, place?.pos)?);
                }
                (vehicle.title.is_locked, vehicle.title.key) =
                    (*locked, map.goods.find_tag(key.as_ref()));
                let id = bays::lend(set.city, map, vehicle, spots(map, place?.pose(), GRID_M))?;
                *set.city.holder(id)? = self.pack(set, items, TRUNK_SLOTS);
                id
            }
            Actor::Person { .. } => self.hire(set, actor)?,
            Actor::Group { class, profile, .. } => {
                self.enlist(set, place.map(|it| it.pose()), class.as_deref(), *profile)?
            }
            Actor::Terminal { .. } | Actor::Container { .. } | Actor::Shop { .. } => {
                let id = props::install(set, self.index, name)?;
                wares::note_made(&mut self.traces, map, &set.city.stations[&id].holder);
                id
            }
            _ => return props::borrow(set, actor, place?).map(|(id, loan)| (id, Some(loan))),
        };
        Some((id, None))
    }

    fn nearest_player(&self, city: &City, pos: Vec3) -> Option<EntityId> {
        let distance_m = |id: &EntityId| city.people[id].world_pos(&city.world).distance(pos);
        let players = self.players(city, None).into_iter().map(|it| it.1);
        players.min_by(|a, b| distance_m(a).total_cmp(&distance_m(b)))
    }

    fn hire(&mut self, set: &mut Set<'_>, actor: &Actor) -> Option<EntityId> {
        let Actor::Person { role, at, drives, patrol, guards, items } = actor else { return None };
        let (places, map) = (&set.mission.places, set.map);
        let car = match drives {
            Some(name) => Some(
                self.ids(name)
                    .first()
                    .copied()
                    .filter(|id| set.city.vehicles.get(id).is_some_and(|it| it.is_free(0)))?,
            ),
            None => None,
        };
        let spot = if car.is_some() {
            places[at].pose()
        } else {
            standing_room(set.city, map, places[at].pose())?
        };
        let round = || Round {
            post: spot,
            patrol: patrol.iter().map(|it| places[it].pos).collect(),
            ground: guards.as_ref().map(|it| (places[it].pos, places[it].radius)),
        };
        let id = match role {
            Casting::Guard => ai::hire_sentry(set.city, Role::Guard, round()),
            Casting::Civilian => ai::hire_sentry(set.city, Role::Civilian, round()),
            Casting::Contact => ai::hire_extra(set.city, Role::Contact, spot, car),
            Casting::Driver => ai::hire_extra(set.city, Role::Driver, spot, car),
            Casting::Target => ai::hire_extra(set.city, Role::Target, spot, car),
            Casting::Vip => ai::hire_extra(set.city, Role::Vip, spot, car),
        };
        let pockets: Holder = self.pack(set, items, SLOTS);
        let person = set.city.person(id);
        (person.badge, person.belongings.holder) = (self.badge(), pockets);
        Some(id)
    }

    /// One enemy, at a place or at one of the three guard spawn points that are nearest to the players.
    fn enlist(
        &mut self,
        set: &mut Set<'_>,
        at: Option<Pose>,
        class: Option<&str>,
        profile: Profile,
    ) -> Option<EntityId> {
        let Set { city, map, .. } = set;
        let quarry = self.players(city, None).first()?.1;
        let near = city.people[&quarry].world_pos(&city.world);
        let mut posts: Vec<_> = map.guard_posts().filter(|_| at.is_none()).chain(at).collect();
        posts.sort_by(|a, b| a.pos.distance(near).total_cmp(&b.pos.distance(near)));
        let front = *city
            .rng
            .pick(&posts[..posts.len().min(3)])
            .filter(|_| ai::has_room_for_enemy(city))?;
        let class = class.and_then(|it| classes::named(it).ok());
        let candidates: Vec<_> = match class {
            Some(_) => spots(map, front, GRID_M).collect(),
            None => standing_room(city, map, front).into_iter().collect(),
        };
        let id = candidates.into_iter().find_map(|spot| {
            ai::send_hunter(city, map, (Role::Chaser, class, profile), spot, quarry)
        })?;
        city.person(id).badge = self.badge();
        Some(id)
    }

    pub(super) fn remove(&mut self, set: &mut Set<'_>, name: &str) {
        let Some(part) = self.cast.remove(name) else { return };
        for id in part.ids.into_iter().chain(part.cars) {
            match part.loan {
                Some(loan) => props::give_back(set, id, loan),
                None => props::strike(set, &mut self.traces, id),
            }
        }
    }

    /// Removes all that the job has made, and gives back all that it has borrowed.
    pub(super) fn clear_up(&mut self, set: &mut Set<'_>) {
        let names: Vec<_> = self.cast.keys().cloned().collect();
        names.iter().for_each(|name| self.remove(set, name));
        self.stop_race(set);
        for id in std::mem::take(&mut self.traces.vehicles) {
            props::strike(set, &mut self.traces, id);
        }
        let traces = std::mem::take(&mut self.traces);
        traces.lights.iter().for_each(|&light| ai::set_light(set.city, light, None));
        if traces.has_alarmed {
            ai::set_alarm(set.city, None, &[]);
        }
        wares::take_back(set.city, self, traces);
    }
}

//! Whether a condition holds for a team.

use tickhost_core::math::Vec3;
use tickhost_core::{EntityId, Seat};

use super::Set;
use super::format::{Amount, Condition, Mission, Phase};
use super::job::Job;
use super::props::Loan;
use crate::people::Person;
use crate::schema::{Lens, Mood, Status};
use crate::{City, CityMap};

#[derive(Clone)]
pub(super) struct Facts<'a> {
    job: &'a Job,
    city: &'a City,
    map: &'a CityMap,
    mission: &'a Mission,
    team: u8,
    /// Those whom a condition is about.
    players: Vec<(Seat, EntityId)>,
}

impl Job {
    pub(super) fn facts<'a>(&'a self, set: &'a Set<'_>, team: u8) -> Facts<'a> {
        let players = self.players(set.city, Some(team));
        Facts { job: self, city: set.city, map: set.map, mission: set.mission, team, players }
    }
}

impl Facts<'_> {
    pub(super) fn hold(&self, condition: &Condition) -> bool {
        use Condition::*;
        let Self { job, city, map, .. } = *self;
        let ids = |name: &str| job.ids(name).iter().copied();
        let one = |name: &str| ids(name).next();
        let (vehicle, station) =
            (|name| city.vehicles.get(&one(name)?), |name| city.stations.get(&one(name)?));
        let (door, person) =
            (|name| city.doors.get(&one(name)?), |name| city.people.get(&one(name)?));
        let item = |name: &Option<String>| name.as_ref().and_then(|it| map.goods.find(it));
        let alone = |player: &(Seat, EntityId)| Self { players: vec![*player], ..self.clone() };
        let side = &job.sides[usize::from(self.team)];
        match condition {
            All(list) => list.iter().all(|it| self.hold(it)),
            Any(list) => list.iter().any(|it| self.hold(it)),
            Not(it) => !self.hold(it),
            Everybody(it) => {
                !self.players.is_empty() && self.players.iter().all(|player| alone(player).hold(it))
            }
            Somebody(list) => {
                self.players.iter().map(alone).any(|facts| list.iter().all(|it| facts.hold(it)))
            }
            At { place, actor } => {
                self.mission.place_for(place, self.team).is_some_and(|place| match actor {
                    Some(name) => job.whereabouts(city, map, name).any(|it| place.holds(it.1)),
                    None => self.positions().any(|it| place.holds(it)),
                })
            }
            Near { actor, metres } => job
                .whereabouts(city, map, actor)
                .any(|there| self.positions().any(|it| it.distance(there.1) <= *metres)),
            Aboard(name) => one(name).is_some_and(|id| self.people().any(|it| it.is_in(id))),
            Driving(name) => self
                .people()
                .filter_map(Person::driving)
                .any(|id| name.as_ref().is_none_or(|it| one(it) == Some(id))),
            Driven(name) => vehicle(name).is_some_and(|it| it.driver.is_some()),
            Inside(name) => station(name)
                .is_some_and(|garage| self.positions().any(|it| garage.nearest(it, 0.3).is_some())),
            Locked(name) => {
                vehicle(name).is_some_and(|it| it.title.is_locked)
                    || station(name).is_some_and(|it| it.lock != 0)
                    || door(name).is_some_and(|it| it.is_locked)
            }
            Open(name) => {
                station(name).is_some_and(|it| it.is_open)
                    || door(name).is_some_and(|it| it.is_open())
            }
            Destroyed(name) => job.is_destroyed(city, self.mission, name),
            Stored(name) => job.cast.get(name).is_some_and(|it| it.is_stored),
            Working(name) => {
                one(name).and_then(|id| city.life.camera(id)).is_some_and(|it| it.0 == Lens::On)
            }
            Sees(name) => {
                let seen = one(name).and_then(|id| city.life.camera(id)?.1);
                self.players.iter().any(|it| Some(it.1) == seen)
            }
            Phase { actor, is } => person(actor).is_some_and(|it| phase(it) == *is),
            Alarm(sounds) => city.life.alarm().is_some() == *sounds,
            Did { deed, actor, item: name } => {
                job.deeds.iter().any(|&(seat, done, target, used)| {
                    done == *deed
                        && self.players.iter().any(|it| it.0 == seat)
                        && actor.as_ref().is_none_or(|name| ids(name).any(|id| Some(id) == target))
                        && item(name).is_none_or(|it| it == used)
                })
            }
            Replied(reply) => side.reply.as_ref() == Some(reply),
            Health(it @ Amount { actor: Some(name), .. }) => {
                let health = vehicle(name)
                    .map(|it| f32::from(it.health) / 10.0)
                    .or(person(name).map(|it| it.health.into()));
                health.is_some_and(|health| it.holds(health))
            }
            Health(it) => self.people().any(|player| it.holds(player.health.into())),
            Stars(it) => {
                self.players.iter().any(|player| it.holds(city.life.record_of(player.1).0.into()))
            }
            Cash(it) => self.people().any(|player| it.holds(player.belongings.cash as f32)),
            Items(it @ Amount { actor: Some(name), .. }) => {
                let holder =
                    vehicle(name).map(|it| &it.trunk).or(station(name).map(|it| &it.holder));
                let holder = holder.or(person(name).map(|it| &it.belongings.holder));
                holder
                    .zip(item(&it.item))
                    .is_some_and(|(holder, item)| it.holds(holder.count(item) as f32))
            }
            Items(it) => item(&it.item).is_some_and(|item| {
                self.people().any(|player| it.holds(player.belongings.holder.count(item) as f32))
            }),
            Lying(it) => {
                let wanted = item(&it.item);
                let lying = city.pickups.values().filter(|it| Some(it.stack.item) == wanted);
                it.holds(lying.map(|it| f32::from(it.stack.count)).sum())
            }
            Standing(it) => it
                .actor
                .as_ref()
                .and_then(|name| job.cast.get(name))
                .is_some_and(|part| it.holds(part.standing(city) as f32)),
            Kills(it) => self.has_on_record(0, it),
            Alarms(it) => self.has_on_record(1, it),
            Sightings(it @ Amount { actor: Some(name), .. }) => {
                let spots = match job.cast.get(name).and_then(|it| it.loan) {
                    Some(Loan::Camera(loan)) => {
                        one(name).and_then(|id| city.life.spots_since(id, loan))
                    }
                    _ => None,
                };
                spots.is_some_and(|spots| it.holds(spots as f32))
            }
            Sightings(it) => self.has_on_record(2, it),
            Score(it) => it.holds(side.score as f32),
            Players(it) => it.holds(job.players(city, Some(self.team)).len() as f32),
            Gone(it) => it
                .holds(job.crew.values().filter(|it| it.team == self.team && it.is_gone).count()
                    as f32),
            Finished(it) => self
                .players
                .iter()
                .filter_map(|player| job.crew[&player.0].place)
                .any(|place| it.holds(place.into())),
            RivalsHome(it) => {
                job.race.as_ref().is_some_and(|race| it.holds(race.rivals_home() as f32))
            }
            Seconds(it) => it.holds(job.seconds(city)),
            Hour(it) => city.clock.as_ref().is_some_and(|clock| it.holds(clock.hour())),
        }
    }

    fn people(&self) -> impl Iterator<Item = &Person> {
        self.players.iter().map(|it| &self.city.people[&it.1])
    }

    /// The dead are nowhere.
    fn positions(&self) -> impl Iterator<Item = Vec3> {
        self.people()
            .filter(|it| it.status != Status::Dead)
            .map(|it| it.world_pos(&self.city.world))
    }

    fn has_on_record(&self, which: usize, amount: &Amount) -> bool {
        self.players.iter().any(|(seat, id)| {
            let (now, before) = (self.city.life.record_of(*id).1, self.job.crew[seat].record);
            amount.holds(now[which].saturating_sub(before[which]).into())
        })
    }
}

fn phase(it: &Person) -> Phase {
    match it.mood {
        _ if it.status == Status::Dead => Phase::Dead,
        _ if it.is_senseless() => Phase::Senseless,
        Mood::Suspicious => Phase::Suspicious,
        Mood::Searching => Phase::Searching,
        Mood::Chasing | Mood::Fleeing => Phase::Alert,
        _ => Phase::Calm,
    }
}

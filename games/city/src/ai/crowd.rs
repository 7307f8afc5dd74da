//! The people on the pavements, or on open ground where there are none.

use serde::{Deserialize, Serialize};
use tickhost_core::EntityId;
use tickhost_core::math::{Pose, Vec3, vec3};
use tickhost_level::StationSort;
use tickhost_physics::MoverDef;

use super::roaming::{self, Leg};
use super::surroundings::UNSEEN_M;
use super::{Moment, dogs, legs, population};
use crate::City;
use crate::items::goods::CASH;
use crate::items::holder::{Holder, Stack};
use crate::items::ledger::Flow;
use crate::schema::{Mood, Role, Status};
use crate::streets::line::right_of;

/// They appear within the first distance of a player, and go beyond the second.
const FURTHEST_M: f32 = 130.0;
pub(super) const GONE_M: f32 = 160.0;
/// 30 km/h.
pub(super) const FLEEING_M_S: f32 = 30.0 / 3.6;
const FRIGHT_S: f32 = 7.0;
/// A noise that carries this far is gunfire, or worse.
const FRIGHTENS_M: f32 = 45.0;
/// Where a shopkeeper stands, in their counter's frame.
const DOORSTEP: Vec3 = vec3(1.9, 0.0, 0.3);
const ROLES: [Role; 10] = {
    use Role::*;
    [Stroller, Stroller, Stroller, Stroller, Commuter, Commuter, Commuter, Jogger, Jogger, Dog]
};

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Walker {
    /// The place on the pavements that they have left, and the one that they are making for.
    link: Option<[u32; 2]>,
    /// Where they are going while they have no pavement.
    leg: Leg,
    /// A commuter's way, and how far along it they are.
    route: (Vec<u32>, u16),
    /// A shopkeeper's station.
    shop: Option<u16>,
    pub(super) fright: Fright,
    at_kerb_s: Option<f32>,
    /// How long they have tried to get away from the place after it.
    held_up_s: f32,
    last_mark: Vec3,
    pub(super) dog: Option<EntityId>,
    /// A stray's.
    nose: dogs::Nose,
}

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Fright {
    pub(super) from: Vec3,
    pub(super) left_s: f32,
}

impl Fright {
    pub(super) fn of(from: Vec3) -> Self {
        Self { from, left_s: FRIGHT_S }
    }
}

pub(super) fn hear(city: &mut City, pos: Vec3, heard_m: f32) {
    let walkers = city.life.walkers.iter_mut().map(|(id, it)| (id, &mut it.fright));
    for (id, fright) in
        walkers.chain(city.life.dogs.iter_mut().map(|(id, it)| (id, &mut it.fright)))
    {
        if heard_m >= FRIGHTENS_M
            && city.people.get(id).is_some_and(|it| it.mover.pos.distance(pos) < heard_m)
        {
            *fright = Fright::of(pos);
        }
    }
}

/// Makes one of the crowd of somebody who has lost their vehicle.
pub(super) fn adopt(city: &mut City, id: EntityId, flees: bool) {
    let person = &city.people[&id];
    let from =
        person.ride.and_then(|it| city.world.state(it)).map_or(person.mover.pos, |it| it.pose.pos);
    let fright = if flees { Fright::of(from) } else { Fright::default() };
    city.life.walkers.insert(id, Walker { fright, ..Walker::default() });
}

pub(super) fn add(city: &mut City, now: &Moment<'_>) {
    let mut walker = Walker::default();
    let is_due = |pos: Vec3| now.around.is_unseen(pos) && !now.around.is_beyond(pos, FURTHEST_M);
    let shops = (0..)
        .zip(&now.map.stations)
        .filter(|(_, it)| it.sort == StationSort::Shop && is_due(it.pos));
    let mut unkept =
        shops.filter(|(index, _)| city.life.walkers.values().all(|it| it.shop != Some(*index)));
    let shop = unkept.next().filter(|_| city.rng.chance(0.5));
    let (role, spot) = if let Some((index, shop)) = shop {
        walker.shop = Some(index);
        (Role::Shopkeeper, Pose { pos: shop.pose().to_world(DOORSTEP), ..shop.pose() })
    } else {
        let point = population::somewhere(city, now, [UNSEEN_M, FURTHEST_M]);
        let Some(pos) = walker.start_near(city, point, now) else { return };
        (ROLES[city.rng.below(ROLES.len() as u32) as usize], Pose::upright(pos, 0.0))
    };
    if !is_due(spot.pos) || !MoverDef::PERSON.fits(spot.pos, &mut city.world, &now.map.scenery) {
        return;
    }
    let id = population::enlist(city, role, spot);
    if role != Role::Dog {
        let pockets = Holder(vec![Stack { item: CASH, count: 5 + city.rng.below(40) as u16 }]);
        city.ledger.bring(Flow::Level, &pockets);
        city.person(id).belongings.holder = pockets;
    }
    let has_room =
        city.life.walkers.len() + city.life.dogs.len() + 1 < population::wanted(city, now.map)[1];
    walker.dog = (role == Role::Stroller && has_room && city.rng.chance(0.25))
        .then(|| dogs::add(city, id, spot));
    city.life.walkers.insert(id, walker);
}

impl Walker {
    /// A newcomer's place.
    fn start_near(&mut self, city: &mut City, point: Vec3, now: &Moment<'_>) -> Option<Vec3> {
        let (pavements, streets) = (&now.map.navigation().pavements, &now.map.streets);
        if !streets.has_pavements() {
            return roaming::ground_towards(city, point, now);
        }
        let from = *city.rng.pick(&pavements.near(point, 30.0))?;
        let to =
            *city.rng.pick(pavements.links(from)).filter(|&&to| !streets.is_crossing(from, to))?;
        self.link = Some([from, to]);
        Some(pavements.point(from).lerp(pavements.point(to), city.rng.unit()))
    }

    pub(super) fn think(&mut self, id: EntityId, city: &mut City, now: &Moment<'_>) -> bool {
        let (person, dog) = (&city.people[&id], self.dog.and_then(|it| city.people.get(&it)));
        let (pos, role, status) = (person.world_pos(&city.world), person.role, person.status);
        let is_spare =
            status == Status::Dead || role == Some(Role::Driver) && self.fright.left_s <= 0.0;
        if now.around.is_beyond(pos, GONE_M) || is_spare && now.around.is_unseen(pos) {
            population::dismiss(city, now.map, id);
            return false;
        }
        let waits_for_dog = dog.is_some_and(|it| {
            it.status == Status::Awake
                && it.link == Some(id)
                && it.mover.pos.distance(pos) > dogs::LEAD_M * 0.8
        });
        if status != Status::Awake || person.ride.is_some() {
            // Whatever has felled them frightens them once they are up.
            let culprit = person.blame.and_then(|it| city.people.get(&it));
            self.fright = culprit.map_or(std::mem::take(&mut self.fright), |it| {
                Fright::of(it.world_pos(&city.world))
            });
            city.person(id).wish_m_s = Vec3::ZERO;
            return true;
        }
        self.fright.left_s -= now.seconds;
        let flees = self.fright.left_s > 0.0;
        let (point, mood) = match self.shop {
            Some(shop) => self.keep_shop(city, id, shop, now),
            None if role == Some(Role::Dog) && !flees => self
                .nose
                .distract(city, (id, None), now)
                .unwrap_or_else(|| self.follow_pavement(city, id, now)),
            None => self.follow_pavement(city, id, now),
        };
        let m_s = match role {
            _ if flees => FLEEING_M_S,
            _ if waits_for_dog => 0.3,
            Some(Role::Jogger) => 3.2,
            Some(Role::Commuter | Role::Dog) => 1.7,
            _ => 1.2,
        };
        legs::head_for(city, id, point, m_s, now);
        city.person(id).mood = if flees && mood == Mood::Calm { Mood::Fleeing } else { mood };
        if role == Some(Role::Dog) {
            dogs::jump_clear(city, id, now);
        }
        true
    }

    fn keep_shop(
        &mut self,
        city: &mut City,
        id: EntityId,
        shop: u16,
        now: &Moment<'_>,
    ) -> (Vec3, Mood) {
        let (counter, person) = (now.map.stations[usize::from(shop)].pose(), city.person(id));
        let door = counter.to_world(DOORSTEP);
        let is_there = person.mover.pos.distance(door) < 0.8;
        if is_there {
            person.turn_to(counter.yaw(), now.seconds);
        }
        // They stay in for a while after the others have calmed down.
        let hides = self.fright.left_s > 0.0
            || person.mood == Mood::Indoors && self.fright.left_s > -2.0 * FRIGHT_S;
        (door, if hides && is_there { Mood::Indoors } else { Mood::Calm })
    }

    fn follow_pavement(&mut self, city: &mut City, id: EntityId, now: &Moment<'_>) -> (Vec3, Mood) {
        let (pavements, person, flees) =
            (&now.map.navigation().pavements, &city.people[&id], self.fright.left_s > 0.0);
        let (pos, role) = (person.mover.pos, person.role);
        let joining = || {
            pavements
                .near(pos, 60.0)
                .into_iter()
                .take(6)
                .find(|&it| now.map.is_walkable(pos, pavements.point(it)))
        };
        let Some([mut from, mut to]) = self.link.or_else(|| joining().map(|it| [it; 2])) else {
            let danger = flees.then_some(self.fright.from);
            let bolt = danger.map_or(pos, |it| pos + (pos - it).normalize_or(Vec3::X) * 9.0);
            return (self.leg.next(city, (pos, danger), now).unwrap_or(bolt), Mood::Calm);
        };
        // One who dodges to and fro between two cars is held up too.
        if person.wish_m_s == Vec3::ZERO || pos.distance(self.last_mark) > 0.8 {
            (self.held_up_s, self.last_mark) = (0.0, pos);
        }
        self.held_up_s += now.seconds;
        let nears_danger =
            |from: Vec3, to: u32| (pavements.point(to) - from).dot(self.fright.from - from) > 0.0;
        if self.held_up_s > 3.0
            || flees
                && nears_danger(pos, to)
                && !nears_danger(pos, from)
                && self.fright.left_s > FRIGHT_S - 0.3
        {
            (from, to, self.held_up_s, self.at_kerb_s) = (to, from, 0.0, None);
        }
        if (pavements.point(to) - pos).with_y(0.0).length() < if flees { 1.5 } else { 0.9 } {
            (from, to) = (to, self.choose(city, role, [from, to], now));
            self.at_kerb_s = now.map.streets.is_crossing(from, to).then_some(0.0);
        }
        self.link = Some([from, to]);
        let [start, end] = [from, to].map(|it| pavements.point(it));
        self.at_kerb_s = self.at_kerb_s.map(|it| it + now.seconds).filter(|&waited_s| {
            let (least_s, most_s) =
                if role == Some(Role::Commuter) { (1.5, 25.0) } else { (0.0, 8.0) };
            let middle = start.midpoint(end);
            let is_coming = now
                .around
                .near(middle, 30.0)
                .any(|it| it.is_vehicle && it.vel.dot((middle - it.pos).normalize_or_zero()) > 1.0);
            !flees && (waited_s < least_s || is_coming && waited_s < most_s)
        });
        match self.at_kerb_s {
            Some(_) => (pos, Mood::Waiting),
            None => (end + right_of(end - start) * 0.35, Mood::Calm),
        }
    }

    /// The place after `at`.
    fn choose(
        &mut self,
        city: &mut City,
        role: Option<Role>,
        [from, at]: [u32; 2],
        now: &Moment<'_>,
    ) -> u32 {
        let (pavements, streets) = (&now.map.navigation().pavements, &now.map.streets);
        let mut onward: Vec<u32> =
            pavements.links(at).iter().copied().filter(|&it| it != from).collect();
        if self.fright.left_s > 0.0 {
            let distance_m = |it: &u32| pavements.point(*it).distance(self.fright.from);
            return onward
                .into_iter()
                .max_by(|a, b| distance_m(a).total_cmp(&distance_m(b)))
                .unwrap_or(from);
        } else if role == Some(Role::Commuter) {
            let (route, step) = &mut self.route;
            if route.get(usize::from(*step)) != Some(&at) {
                let work = city.rng.pick(&pavements.near(pavements.point(at), 110.0)).copied();
                (*route, *step) = (pavements.route(at, work.unwrap_or(at), 300), 0);
            } else if usize::from(*step) + 1 == route.len() {
                route.reverse();
                *step = 0;
            }
            *step += 1;
            if let Some(&next) = route.get(usize::from(*step)) {
                return next;
            }
        } else if role == Some(Role::Jogger) || city.rng.chance(0.6) {
            // One who never crosses a road goes round a block.
            onward.retain(|&it| !streets.is_crossing(at, it));
        }
        city.rng.pick(&onward).copied().unwrap_or(from)
    }
}

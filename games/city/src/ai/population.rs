//! Keeps the streets around the players filled, and counts what is in them.

use serde::{Deserialize, Serialize};
use tickhost_core::EntityId;
use tickhost_core::math::{self, Pose, TAU, Vec3};

use super::{Moment, crowd, dispatch, traffic};
use crate::items::ledger::Flow;
use crate::items::pickups;
use crate::people::{People, Person};
use crate::schema::{Class, Role, Status};
use crate::vehicles::build::Build;
use crate::vehicles::reset::fits;
use crate::vehicles::{Vehicle, bays};
use crate::{City, CityMap, ticks};

/// Between two newcomers, in a town of so many cars and people. A larger gets them faster, and a room that has just
/// started on each tick.
const PAUSE_S: f32 = 0.25;
const SMALL_TOWN: usize = 150;
/// One more person is tried at a time for each so many that are wanted.
const CROWD_A_TRY: usize = 250;
/// A room is warm after this long, even if its streets have no room for all that it wants.
const FILLING_S: f32 = 4.0;
/// The most vehicles from no bay, those that have been left in the street included.
const MAX_STRAYS: usize = 640;

pub(crate) const TALLIES: [&str; 16] = [
    "road_lanes",
    "road_junctions",
    "road_lights",
    "traffic",
    "crowd",
    "hunters",
    "sentries",
    "traffic_wanted",
    "drivers_on_foot",
    "traffic_made",
    "traffic_m",
    "traffic_crashes",
    "traffic_stalled",
    "traffic_given_up",
    "red_lights_run",
    "arrests",
];

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Tally {
    roads: [u32; 3],
    filling_s: f32,
    traffic_wanted: u16,
    pub(super) chasers_sent: u8,
    pub(super) made: u64,
    pub(super) driven_m: f64,
    pub(super) crashes: u64,
    /// Those that have stood for over a minute.
    pub(super) stalled: u64,
    pub(super) given_up: u64,
    pub(super) red_lights_run: u64,
    pub(super) arrests: u64,
}

impl Tally {
    pub(super) fn restart(&mut self, map: &CityMap) {
        let streets = &map.streets;
        self.roads =
            [streets.lanes().count() as u32, streets.junctions, streets.lights.len() as u32];
        (self.filling_s, self.chasers_sent) =
            (if map.traffic + map.crowd > 0 { FILLING_S } else { 0.0 }, 0);
    }
}

impl super::Life {
    pub(crate) fn is_filled(&self) -> bool {
        self.tally.filling_s <= 0.0
    }

    /// In the order of [`TALLIES`].
    pub(crate) fn tallies(&self, people: &People) -> impl Iterator<Item = u64> {
        let walkers = self.walkers.keys().filter_map(|id| people.get(id));
        let on_foot =
            walkers.filter(|it| it.role == Some(Role::Driver) && it.status != Status::Dead);
        let counts = [
            self.drivers.len(),
            self.walkers.len() + self.dogs.len(),
            self.hunters.len(),
            self.sentries.len(),
            self.tally.traffic_wanted.into(),
            on_foot.count(),
        ];
        let Tally {
            roads,
            made,
            driven_m,
            crashes,
            stalled,
            given_up,
            red_lights_run,
            arrests,
            ..
        } = self.tally;
        let totals = [made, driven_m as u64, crashes, stalled, given_up, red_lights_run, arrests];
        roads.map(u64::from).into_iter().chain(counts.map(|it| it as u64)).chain(totals)
    }
}

/// How many cars and people. A run has a quarter.
pub(super) fn wanted(city: &City, map: &CityMap) -> [usize; 2] {
    [map.traffic, map.crowd].map(|it| if city.missions.is_run() { it.div_ceil(4) } else { it })
}

pub(super) fn keep_up(city: &mut City, now: &Moment<'_>) {
    let is_filling = !city.life.is_filled();
    let [traffic, crowd] = wanted(city, now.map);
    city.life.tally.traffic_wanted = traffic as u16;
    let pause_s = PAUSE_S / (traffic + crowd).div_ceil(SMALL_TOWN).max(1) as f32;
    if !is_filling && !now.tick.is_multiple_of(ticks(pause_s, now.seconds).into()) {
        return;
    }
    let lacks =
        [city.life.drivers.len() < traffic, city.life.walkers.len() + city.life.dogs.len() < crowd];
    if lacks[0] {
        traffic::add(city, now);
    }
    for _ in 0..crowd.div_ceil(CROWD_A_TRY) {
        if city.life.walkers.len() + city.life.dogs.len() < crowd {
            crowd::add(city, now);
        }
    }
    dispatch::send_starters(city, now);
    // Once all are there, they are given a moment to get going.
    let left_s = &mut city.life.tally.filling_s;
    *left_s = math::max(
        math::min(*left_s, if lacks == [false; 2] { 1.0 } else { FILLING_S }) - now.seconds,
        0.0,
    );
}

/// A point at random, between two distances from a player.
pub(super) fn somewhere(city: &mut City, now: &Moment<'_>, [near_m, far_m]: [f32; 2]) -> Vec3 {
    let centre =
        now.around.centres().nth(city.rng.below(now.around.centres().count() as u32) as usize);
    let near_m = if now.around.players.is_empty() { 0.0 } else { near_m };
    centre.unwrap_or_default()
        + math::heading(city.rng.range(0.0, TAU)) * city.rng.range(near_m, far_m)
}

pub(super) fn enlist(city: &mut City, role: Role, feet: Pose) -> EntityId {
    let (id, mut person) = (city.next_id.take(), Person::new((feet.pos, feet.yaw())));
    person.role = Some(role);
    city.people.insert(id, person);
    id
}

/// Puts a vehicle on the ground with somebody at its wheel, if there is room, and gives both.
pub(super) fn enlist_driver(
    city: &mut City,
    map: &CityMap,
    (role, class): (Role, Class),
    spot: Pose,
) -> Option<(EntityId, EntityId)> {
    let build = Build::of(class);
    let pose = build.drops(spot).find(|&pose| fits(city, map, (build, pose), None))?;
    if city.vehicles.values().filter(|it| it.bay.is_none()).count() >= MAX_STRAYS {
        return None;
    }
    let vehicle = Vehicle::an_npcs(class, role != Role::Driver, city.rng.below(8) as u8);
    let (car, id) = (bays::add(city, vehicle, pose), enlist(city, role, spot));
    city.person(id).take_the_wheel(car, build);
    Some((id, car))
}

/// Removes somebody, and the vehicle that they drive unless a player is at it.
pub(crate) fn dismiss(city: &mut City, map: &CityMap, id: EntityId) {
    let Some(mut person) = city.people.remove(&id) else { return };
    let feet = person.world_pos(&city.world);
    pickups::rescue(city, map, (id, feet), &mut person.belongings.holder);
    city.ledger.write_off(Flow::Cleared, &person.belongings.holder);
    let car = person.driving().filter(|&car| city.people.values().all(|it| it.ride != Some(car)));
    car.into_iter().for_each(|car| bays::scrap(city, map, car));
}

/// Removes one of a mission's people, and nothing else.
pub(crate) fn let_go(city: &mut City, id: EntityId) {
    let life = &mut city.life;
    _ = (
        city.people.remove(&id),
        life.extras.remove(&id),
        life.hunters.remove(&id),
        life.sentries.remove(&id),
    );
    crate::people::boarding::count_heads(city);
}

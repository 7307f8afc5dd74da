//! Those whom no player plays. Only the host has their minds, and a client predicts a near one on their
//! last controls. Each thinks on a tick of their own, a few times a second.

mod alarm;
mod cameras;
mod crowd;
mod dispatch;
mod dogs;
mod driver;
mod extras;
mod helm;
mod hunters;
mod junctions;
mod legs;
mod police;
mod population;
mod records;
mod roaming;
mod sentries;
mod surroundings;
mod traffic;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use tickhost_core::math::Vec3;
use tickhost_core::{EntityId, Tick, View};

pub(crate) use self::alarm::set_alarm;
pub(crate) use self::cameras::{CameraLoan, SIGHT};
pub(crate) use self::dispatch::{
    Chasers, MAX_CHASERS, debug, has_room_for_enemy, send as send_hunter,
};
pub(crate) use self::extras::{Errand, hire as hire_extra, order};
pub use self::hunters::Profile;
pub(crate) use self::junctions::set as set_light;
pub(crate) use self::police::{Crime, set_stars};
pub(crate) use self::population::{TALLIES, let_go};
pub(crate) use self::sentries::{Round, hire as hire_sentry};
use self::surroundings::Surroundings;
use crate::schema::{Lens, Status};
use crate::{City, CityMap, Out, ticks};

/// The time between two thoughts, at the wheel and on foot.
const DRIVING_S: f32 = 1.0 / 15.0;
const WALKING_S: f32 = 1.0 / 7.5;

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Life {
    drivers: BTreeMap<EntityId, driver::Driver>,
    walkers: BTreeMap<EntityId, crowd::Walker>,
    dogs: BTreeMap<EntityId, dogs::Dog>,
    hunters: BTreeMap<EntityId, hunters::Hunter>,
    sentries: BTreeMap<EntityId, sentries::Sentry>,
    extras: BTreeMap<EntityId, extras::Extra>,
    cameras: BTreeMap<EntityId, cameras::Camera>,
    /// By the player's id.
    records: BTreeMap<EntityId, records::Record>,
    /// By the light's index: an entity, and the group that has green.
    switched: BTreeMap<u16, (EntityId, u8)>,
    alarm: Option<alarm::Alarm>,
    /// What has happened since the last thoughts. A noise has its place, and how far it carries.
    pub(crate) noises: Vec<(Vec3, f32)>,
    pub(crate) crimes: Vec<(EntityId, Crime)>,
    tally: population::Tally,
}

/// What a thought is given.
struct Moment<'a> {
    map: &'a CityMap,
    tick: Tick,
    /// Since the thinker's last.
    seconds: f32,
    around: &'a Surroundings,
}

pub(crate) fn think(city: &mut City, map: &CityMap, tick: Tick, out: &mut Out) {
    let (around, dt) = (Surroundings::of(city, map), city.world.tick_s());
    let [driving, walking] = [DRIVING_S, WALKING_S].map(|seconds| Tick::from(ticks(seconds, dt)));
    let every = |period: Tick| Moment { map, tick, seconds: period as f32 * dt, around: &around };
    for (pos, heard_m) in std::mem::take(&mut city.life.noises) {
        crowd::hear(city, pos, heard_m);
        sentries::hear(city, pos, heard_m);
    }
    police::take_reports(city, map);
    population::keep_up(city, &every(1));

    // A mind is out of its list while it thinks, and stays out if it has no more to do.
    macro_rules! run {
        ($minds:ident, $period:ident $(, $out:ident)?) => {
            let is_due = |id: &&EntityId| id.get().wrapping_add(tick).is_multiple_of($period);
            for id in city.life.$minds.keys().filter(is_due).copied().collect::<Vec<_>>() {
                let Some(mut mind) = city.life.$minds.remove(&id).filter(|_| city.people.contains_key(&id)) else { continue };
                if mind.think(id, city, &every($period) $(, $out)?) {
                    city.life.$minds.insert(id, mind);
                }
            }
        };
    }
    run!(drivers, driving);
    run!(hunters, driving, out);
    run!(extras, driving);
    run!(walkers, walking);
    run!(dogs, walking);
    run!(sentries, walking, out);
    if tick.is_multiple_of(walking) {
        records::keep(city, &every(walking));
        cameras::watch(city, &every(walking));
        alarm::count_down(city, &every(walking));
        police::work(city, &every(walking), out);
    }
}

/// Clears the streets and the records, and puts the level's guards and cameras to work.
pub(crate) fn start(city: &mut City, map: &CityMap) {
    for id in city.people_who(|it| it.seat.is_none() && it.post == 0) {
        population::dismiss(city, map, id);
    }
    city.life = Life { tally: std::mem::take(&mut city.life.tally), ..Life::default() };
    city.life.tally.restart(map);
    sentries::post(city);
    cameras::install(city, map);
    if map.has_life() {
        map.navigation();
    }
}

impl Life {
    pub(crate) fn write(&self, view: &mut View) {
        self.cameras.iter().for_each(|(&id, it)| it.write(id, view));
        self.records.iter().for_each(|(&of, it)| it.write(of, view));
        self.switched.iter().for_each(|(&index, &it)| junctions::write(index, it, view));
    }

    /// Where it was raised.
    pub(crate) fn alarm(&self) -> Option<Vec3> {
        self.alarm.as_ref().map(|it| it.pos)
    }

    /// The cameras that are whole, and where they are.
    pub(crate) fn cameras(&self) -> impl Iterator<Item = (EntityId, Vec3)> {
        self.cameras
            .iter()
            .filter(|(_, it)| it.lens != Lens::Destroyed)
            .map(|(&id, it)| (id, it.pos))
    }

    /// A camera's state, whom it sees, and where it is.
    pub(crate) fn camera(&self, id: EntityId) -> Option<(Lens, Option<EntityId>, Vec3)> {
        self.cameras.get(&id).map(|it| (it.lens, it.sees, it.pos))
    }

    /// The camera that has this place in the level's list.
    pub(crate) fn camera_at(&self, index: u16) -> Option<EntityId> {
        self.cameras.keys().nth(index.into()).copied()
    }

    /// A player's stars, and their kills, alarms and sightings.
    pub(crate) fn record_of(&self, id: EntityId) -> (u8, [u16; 3]) {
        self.records
            .get(&id)
            .map_or_else(Default::default, |it| (it.stars(), [it.kills, it.alarms, it.sightings]))
    }

    /// Turns a camera on or off, unless it is destroyed.
    pub(crate) fn switch_camera(&mut self, id: EntityId, is_on: bool) {
        if let Some(it) = self.cameras.get_mut(&id).filter(|it| it.lens != Lens::Destroyed) {
            it.lens = if is_on { Lens::On } else { Lens::Off };
        }
    }
}

/// What a kiosk at `pos` does.
pub(crate) fn switch(city: &mut City, map: &CityMap, what: tickhost_level::Switched, pos: Vec3) {
    match what {
        tickhost_level::Switched::Cameras => cameras::switch(city, pos),
        tickhost_level::Switched::Lights => junctions::switch(city, map, pos),
    }
}

fn is_awake(city: &City, id: EntityId) -> bool {
    city.people.get(&id).is_some_and(|it| it.status == Status::Awake)
}

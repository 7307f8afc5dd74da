//! Missions: what a game file says of them, and the interpreter that plays them. Only the host has either.

mod book;
mod cast;
mod check;
mod commands;
mod crew;
mod facts;
pub(crate) mod format;
mod job;
mod phone;
mod props;
mod race;
mod run;
mod tracker;
pub(crate) mod verbs;
mod wares;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use tickhost_core::{EntityId, Seat, Tick, View};

pub(crate) use self::book::Book;
pub(crate) use self::crew::{entrance, note_join, note_leave};
use self::format::{Deed, Mission};
use self::job::Job;
pub(crate) use self::phone::obey;
pub(crate) use self::run::hear;
use crate::items::goods::Item;
use crate::{City, CityMap, Out};

/// The names of the missions that come with the main town.
pub(crate) const BUNDLED: [&str; 6] = ["delivery", "respray", "race", "chase", "heist", "snatch"];

/// The interpreter takes one step in so many ticks.
const PERIOD: Tick = 6;

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Missions {
    /// By the mission's place in the book. Each is played by one crew at a time, since it has its places to itself.
    jobs: BTreeMap<u16, Job>,
    run: Option<run::Run>,
    trackers: BTreeMap<Seat, tracker::Tracker>,
}

/// What a job works on. The job is out of the city's list meanwhile.
struct Set<'a> {
    city: &'a mut City,
    map: &'a CityMap,
    mission: &'a Mission,
    out: &'a mut Out,
}

pub(crate) fn step(city: &mut City, map: &CityMap, tick: Tick, out: &mut Out) {
    run::keep_account(city, map);
    if tick.is_multiple_of(PERIOD) && !map.book.missions.is_empty() {
        each_job(city, map, out, Job::step);
        tracker::refresh(city, map);
    }
}

/// Fails every job, as a level reset is about to take its things away.
pub(crate) fn call_off(city: &mut City, map: &CityMap, out: &mut Out) {
    each_job(city, map, out, |job, set| job.end(set, None, "The level was reset."));
}

fn each_job(city: &mut City, map: &CityMap, out: &mut Out, work: impl Fn(&mut Job, &mut Set<'_>)) {
    for index in city.missions.jobs.keys().copied().collect::<Vec<_>>() {
        with_job(city, map, index, out, &work);
    }
}

/// A run's job stays when it is over, for its scores.
fn with_job(
    city: &mut City,
    map: &CityMap,
    index: u16,
    out: &mut Out,
    work: impl FnOnce(&mut Job, &mut Set<'_>),
) {
    let Some(mut job) = city.missions.jobs.remove(&index) else { return };
    work(&mut job, &mut Set { city, map, mission: map.book.get(index), out });
    if !job.is_over || city.missions.is_run() {
        city.missions.jobs.insert(index, job);
    }
}

impl Missions {
    pub(crate) fn is_run(&self) -> bool {
        self.run.is_some()
    }

    pub(crate) fn is_out(&self, seat: Seat) -> bool {
        self.job_of(seat).is_some_and(|it| it.crew[&seat].is_out)
    }

    pub(crate) fn write(&self, view: &mut View) {
        self.trackers.iter().for_each(|(&seat, it)| it.write(seat, view));
    }

    fn job_of(&self, seat: Seat) -> Option<&Job> {
        self.jobs.values().find(|it| it.crew.contains_key(&seat))
    }
}

impl City {
    /// Tells a player's mission, if they are on one, what they have done.
    pub(crate) fn witness(&mut self, by: EntityId, deed: Deed, target: EntityId, item: Item) {
        if let Some(seat) = self.people.get(&by).and_then(|it| it.seat) {
            self.missions.jobs.values_mut().for_each(|job| job.witness(seat, deed, target, item));
        }
    }
}

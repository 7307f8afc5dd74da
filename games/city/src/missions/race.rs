//! A race through gates, for a job's players and their rivals.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use tickhost_core::math::{self, Vec3};
use tickhost_core::{EntityId, Seat};

use super::cast::GRID_M;
use super::crew::spots;
use super::format::Course;
use super::job::Job;
use super::{PERIOD, Set, props};
use crate::ai::{self, Errand};
use crate::schema::{Role, Status};
use crate::vehicles::{Vehicle, bays, classes};
use crate::{City, CityMessage};

const COUNTDOWN_S: f32 = 3.0;
/// A gate is at least so wide that nothing passes through it between two looks, and that a rival hits it.
const LEAST_RADIUS_M: f32 = 8.0;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) enum Racer {
    Player(Seat),
    Rival(EntityId),
}

#[derive(Serialize, Deserialize)]
pub(super) struct Race {
    /// Each with its radius, for all of the laps.
    pub(super) gates: Vec<(Vec3, f32)>,
    /// How many of those each has passed, and how far they are from the next.
    progress: BTreeMap<Racer, (u16, f32)>,
    home: Vec<Racer>,
    countdown_s: f32,
    rival_m_s: f32,
}

impl Race {
    pub(super) fn rivals_home(&self) -> usize {
        self.home.iter().filter(|it| matches!(it, Racer::Rival(_))).count()
    }

    /// The gates that a player has passed, their position from one, and how many race.
    pub(super) fn standing(&self, seat: Seat) -> (u16, u8, u8) {
        let (me, count) = (Racer::Player(seat), self.progress.len() as u8);
        let (passed, left_m) = self.progress.get(&me).copied().unwrap_or_default();
        let ahead =
            self.progress.values().filter(|it| it.0 > passed || it.0 == passed && it.1 < left_m);
        (
            passed,
            self.home.iter().position(|it| *it == me).unwrap_or_else(|| ahead.count()) as u8 + 1,
            count,
        )
    }

    fn rivals(&self) -> impl Iterator<Item = EntityId> {
        self.progress
            .keys()
            .filter_map(|it| if let Racer::Rival(id) = it { Some(*id) } else { None })
    }

    /// Returns their place, if they have just finished.
    fn advance(&mut self, city: &City, racer: Racer, id: EntityId) -> Option<u16> {
        let pos =
            city.people.get(&id).filter(|it| it.status != Status::Dead)?.world_pos(&city.world);
        let (passed, left_m) = self.progress.entry(racer).or_default();
        let &(gate, radius_m) = self.gates.get(usize::from(*passed))?;
        *passed += u16::from(pos.distance(gate) <= radius_m && self.countdown_s == 0.0);
        let next = self.gates.get(usize::from(*passed));
        *left_m = next.map_or(0.0, |it| it.0.distance(pos));
        self.home.extend(next.is_none().then_some(racer));
        next.is_none().then_some(self.home.len() as u16)
    }
}

impl Job {
    pub(super) fn countdown_s(&self) -> u8 {
        self.race.as_ref().map_or(0, |it| it.countdown_s.ceil() as u8)
    }

    pub(super) fn start_race(&mut self, set: &mut Set<'_>, course: &Course) {
        self.stop_race(set);
        self.crew.values_mut().for_each(|it| it.place = None);
        let (places, map) = (&set.mission.places, set.map);
        let own = course.through.iter().map(|it| (places[it].pos, places[it].radius));
        let levels = map
            .race_gates
            .iter()
            .filter(|_| course.through.is_empty())
            .map(|it| (it.pos, it.width / 2.0));
        let lap: Vec<_> =
            own.chain(levels).map(|(pos, m)| (pos, math::max(m, LEAST_RADIUS_M))).collect();
        let count =
            if course.laps == 0 { lap.len() } else { lap.len() * usize::from(course.laps) + 1 };
        let mut progress = BTreeMap::new();
        for (rivals, paint) in
            course.rivals.iter().flat_map(|it| (0..it.count).map(move |n| (it, n)))
        {
            let (Ok(class), front) = (classes::named(&rivals.class), places[&rivals.at].pose())
            else {
                continue;
            };
            let Some(car) = bays::lend(
                set.city,
                map,
                Vehicle::a_missions(class, false, paint),
                spots(map, front, GRID_M),
            ) else {
                continue;
            };
            self.traces.vehicles.push(car);
            progress.insert(
                Racer::Rival(ai::hire_extra(set.city, Role::Driver, front, Some(car))),
                (0, 0.0),
            );
        }
        let (gates, rival_m_s) = (
            lap.into_iter().cycle().take(count).collect(),
            course.rivals.as_ref().map_or(0.0, |it| it.speed_m_s),
        );
        self.race =
            Some(Race { gates, progress, home: Vec::new(), countdown_s: COUNTDOWN_S, rival_m_s });
    }

    pub(super) fn follow_race(&mut self, set: &mut Set<'_>) {
        let players = self.players(set.city, None);
        let Some(race) = &mut self.race else { return };
        let (rivals, was_s): (Vec<_>, _) = (race.rivals().collect(), race.countdown_s);
        race.countdown_s = math::max(was_s - PERIOD as f32 * set.city.world.tick_s(), 0.0);
        if was_s > 0.0 && race.countdown_s == 0.0 {
            // Each is a little slower than the one before, so that they string out.
            for (n, &id) in rivals.iter().enumerate() {
                ai::order(
                    set.city,
                    id,
                    Errand::Go(
                        race.gates.iter().map(|it| it.0).collect(),
                        race.rival_m_s * (1.0 - 0.04 * n as f32),
                    ),
                );
            }
        }
        rivals.into_iter().for_each(|id| _ = race.advance(set.city, Racer::Rival(id), id));
        for (seat, id) in players {
            if let Some(place) = race.advance(set.city, Racer::Player(seat), id) {
                self.crew.entry(seat).and_modify(|it| it.place = Some(place));
                set.out.tell(
                    seat,
                    CityMessage::Notice(format!(
                        "You finished in place {place} of {}.",
                        race.progress.len()
                    )),
                );
            }
        }
    }

    pub(super) fn stop_race(&mut self, set: &mut Set<'_>) {
        for id in self.race.take().iter().flat_map(Race::rivals) {
            let car = set.city.people.get(&id).and_then(|it| it.ride);
            [id].into_iter().chain(car).for_each(|id| props::strike(set, &mut self.traces, id));
        }
    }
}

//! What each player is shown of missions.

use serde::{Deserialize, Serialize};
use tickhost_core::math::Vec3;
use tickhost_core::{EntityId, Seat, View};

use super::book::MAX_MISSIONS;
use super::format::Mission;
use super::job::Job;
use super::phone::is_on_offer;
use crate::schema::{Mark, marker, task};
use crate::{City, CityMap};

const MAX_MARKERS: usize = 8;

/// [`task`] describes its fields.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Tracker {
    /// Its own, and then one for each marker that it has ever had at once.
    ids: Vec<EntityId>,
    mission: u16,
    team: u8,
    score: i32,
    is_out: bool,
    lives: u8,
    stage: u16,
    met: u8,
    timer_s: u16,
    countdown_s: u8,
    lines: Vec<u16>,
    asks: bool,
    offers: Vec<u32>,
    /// The gates passed, the position, the racers and the gates in all.
    race: ((u16, u8, u8), u16),
    markers: Vec<Marker>,
    watches: Option<EntityId>,
}

#[derive(Serialize, Deserialize)]
struct Marker {
    mark: Mark,
    pos: Vec3,
    radius_m: f32,
    on: Option<EntityId>,
}

pub(super) fn refresh(city: &mut City, map: &CityMap) {
    let mut offers = vec![0; MAX_MISSIONS / 32];
    for index in (0..map.book.missions.len()).filter(|&it| is_on_offer(city, map, it as u16)) {
        offers[index / 32] |= 1 << (index % 32);
    }
    let watchers = city.missions.jobs.values().flat_map(Job::present);
    let seats: std::collections::BTreeSet<_> =
        city.people.values().filter_map(|it| it.seat).chain(watchers).collect();
    for seat in seats {
        let mut tracker = match city.missions.job_of(seat) {
            Some(job) => job.tracker(city, map, seat),
            None => Tracker { offers: offers.clone(), ..Tracker::default() },
        };
        tracker.ids = city.missions.trackers.remove(&seat).map(|it| it.ids).unwrap_or_default();
        while tracker.ids.len() <= tracker.markers.len() {
            tracker.ids.push(city.next_id.take());
        }
        city.missions.trackers.insert(seat, tracker);
    }
}

impl Job {
    fn tracker(&self, city: &City, map: &CityMap, seat: Seat) -> Tracker {
        let (mission, member) = (map.book.get(self.index), &self.crew[&seat]);
        let (side, stage) = (&self.sides[usize::from(member.team)], self.current(mission));
        let timer = stage.and_then(|it| it.timer.as_ref());
        let race = self.race.as_ref().map(|it| (it.standing(seat), it.gates.len() as u16));
        Tracker {
            mission: self.badge(),
            team: member.team,
            score: side.score,
            is_out: member.is_out,
            lives: mission.lives.saturating_sub(member.lives_lost),
            stage: stage.and(self.stage).map_or(0, |it| it + 1),
            met: side.met,
            timer_s: timer
                .map_or(0, |it| (f32::from(it.seconds) - self.seconds(city)).ceil() as u16),
            countdown_s: self.countdown_s(),
            lines: self.lines.clone(),
            asks: self.asks && side.reply.is_none() && stage.is_some(),
            race: race.unwrap_or_default(),
            markers: city
                .player_in(seat)
                .filter(|_| !member.is_out)
                .map_or_else(Vec::new, |id| self.markers(city, map, mission, (seat, id))),
            watches: self.watched_by(city, seat),
            ..Tracker::default()
        }
    }

    /// One who has left the world watches a teammate or, with none, whoever is left.
    fn watched_by(&self, city: &City, seat: Seat) -> Option<EntityId> {
        let member = Some(&self.crew[&seat]).filter(|_| city.player_in(seat).is_none())?;
        let mut choice: Vec<_> =
            self.players(city, Some(member.team)).into_iter().map(|it| it.1).collect();
        if choice.is_empty() {
            choice = city.people_who(|it| it.seat.is_some());
        }
        choice.get(usize::from(member.turns).checked_rem(choice.len())?).copied()
    }

    fn markers(
        &self,
        city: &City,
        map: &CityMap,
        mission: &Mission,
        (seat, id): (Seat, EntityId),
    ) -> Vec<Marker> {
        let (team, me) = (self.crew[&seat].team, &city.people[&id]);
        let gates =
            self.race.iter().flat_map(|it| it.gates.iter().skip(it.standing(seat).0.into()));
        let gates = gates
            .zip([Mark::Gate, Mark::NextGate])
            .map(|(&(pos, radius_m), mark)| Marker { mark, pos, radius_m, on: None });
        let objectives =
            self.current(mission).into_iter().flat_map(|it| it.objectives.iter().enumerate());
        let open = objectives.filter(|(bit, it)| {
            self.sides[usize::from(team)].met >> bit & 1 == 0
                && mission.is_for(it.team.as_ref(), team)
        });
        let marker = |name: &String| {
            if let Some(place) = mission.place_for(name, team) {
                return Some(Marker {
                    mark: Mark::Place,
                    pos: place.pos,
                    radius_m: place.radius,
                    on: None,
                });
            }
            let item = map.goods.find(name).filter(|_| !mission.actors.contains_key(name));
            let lying = city
                .pickups
                .iter()
                .filter(|it| Some(it.1.stack.item) == item)
                .map(|(&id, it)| (id, it.pos));
            let holders = item.into_iter().flat_map(|item| city.holders_of(item));
            let from = me.world_pos(&city.world);
            let things = self.whereabouts(city, map, name).chain(lying).chain(holders);
            let nearest = things.min_by(|a, b| a.1.distance(from).total_cmp(&b.1.distance(from)));
            // What the player has, or sits in, needs no pointing at.
            let (on, pos) = nearest.filter(|it| it.0 != id && Some(it.0) != me.ride)?;
            Some(Marker {
                mark: if item.is_some() { Mark::Item } else { Mark::Actor },
                pos,
                radius_m: 0.0,
                on: Some(on),
            })
        };
        gates
            .chain(open.flat_map(|it| &it.1.markers).filter_map(marker))
            .take(MAX_MARKERS)
            .collect()
    }
}

impl Tracker {
    pub(super) fn write(&self, seat: Seat, view: &mut View) {
        let ((passed, position, racers), gates) = self.race;
        self.watches.into_iter().for_each(|id| view.focus(seat, id));
        view.add(self.ids[0], task::KIND)
            .owner(seat)
            .set(task::SEAT, seat)
            .set(task::MISSION, self.mission)
            .set(task::TEAM, self.team)
            .set(task::SCORE, self.score)
            .set(task::OUT, self.is_out)
            .set(task::LIVES, self.lives)
            .set(task::POSITION, position)
            .set(task::STAGE, self.stage)
            .set(task::MET, self.met)
            .set(task::TIMER_S, self.timer_s)
            .set(task::COUNTDOWN_S, self.countdown_s)
            .set(task::LINES, self.lines.clone())
            .set(task::ASKS, self.asks)
            .set(task::OFFERS, self.offers.clone())
            .set(task::PASSED, passed)
            .set(task::GATES, gates)
            .set(task::RACERS, racers);
        for (&id, it) in self.ids[1..].iter().zip(&self.markers) {
            view.add(id, marker::KIND)
                .owner(seat)
                .private(true)
                .set(marker::MARK, it.mark)
                .set(marker::SPOT, it.pos)
                .set(marker::RADIUS, it.radius_m)
                .set(marker::ON, it.on);
        }
    }
}

//! A job's players: their lives, and where they come in.

use serde::{Deserialize, Serialize};
use tickhost_core::math::{Pose, Vec3, vec3};
use tickhost_core::{EntityId, Seat};
use tickhost_physics::MoverDef;

use super::format::Mission;
use super::job::Job;
use super::{Set, with_job};
use crate::people::spawning;
use crate::schema::Status;
use crate::vehicles::{Vehicle, bays, classes};
use crate::{City, CityMap, CityMessage, Out};

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Member {
    pub(super) team: u8,
    pub(super) lives_lost: u8,
    pub(super) is_out: bool,
    /// These two are for a run's seats.
    pub(super) is_gone: bool,
    has_come: bool,
    was_dead: bool,
    pub(super) is_busted: bool,
    /// Their kills, alarms and sightings from before the mission.
    pub(super) record: [u16; 3],
    /// How often they have asked to watch somebody else.
    pub(super) turns: u8,
    pub(super) place: Option<u16>,
}

impl Member {
    pub(super) fn of(team: u8) -> Self {
        Self { team, ..Self::default() }
    }
}

/// Poses in rows of three behind one, with their ground, for as many as can share a place.
pub(super) fn spots(
    map: &CityMap,
    front: Pose,
    [side_m, back_m]: [f32; 2],
) -> impl Iterator<Item = Pose> {
    let ground = map.footing(front.pos).unwrap_or(front.pos);
    (0..48).filter_map(move |n| {
        let offset = vec3([0.0, 1.0, -1.0][n % 3] * side_m, 0.0, (n / 3) as f32 * -back_m);
        let pos = map.footing(front.to_world(offset))?;
        map.is_clear(ground + Vec3::Y, pos + Vec3::Y).then_some(Pose { pos, ..front })
    })
}

/// The first of those that a person fits at.
pub(super) fn standing_room(city: &mut City, map: &CityMap, front: Pose) -> Option<Pose> {
    spots(map, front, [1.5; 2]).find(|spot| {
        city.people.values().all(|it| it.ride.is_some() || it.mover.pos.distance(spot.pos) > 1.0)
            && MoverDef::PERSON.fits(spot.pos, &mut city.world, &map.scenery)
    })
}

/// Where a run's player comes back from the dead.
pub(crate) fn entrance(city: &mut City, map: &CityMap, id: EntityId) -> Option<Pose> {
    let seat = city.people[&id].seat.filter(|_| city.missions.is_run())?;
    let job = city.missions.job_of(seat)?;
    let front = job.front(map.book.get(job.index), seat)?;
    standing_room(city, map, front).or(Some(front))
}

/// A run's player has just been put in the world.
pub(crate) fn note_join(city: &mut City, map: &CityMap, seat: Seat, out: &mut Out) {
    if let Some(index) = city.missions.job_of(seat).map(|it| it.index) {
        with_job(city, map, index, out, |job, set| {
            job.bring_in(set, seat);
            job.dress_crew(set);
        });
    }
}

/// A run is told of those who have gone by its host.
pub(crate) fn note_leave(city: &mut City, seat: Seat) {
    if !city.missions.is_run() {
        city.missions.jobs.values_mut().for_each(|it| _ = it.crew.remove(&seat));
    }
    city.missions.trackers.remove(&seat);
}

impl Job {
    /// Those who are in the world and not out, of one team or of all.
    pub(super) fn players(&self, city: &City, team: Option<u8>) -> Vec<(Seat, EntityId)> {
        let plays = |it: &Member| !it.is_out && team.is_none_or(|team| it.team == team);
        let seated = city.people.iter().filter_map(|(&id, it)| Some((it.seat?, id)));
        seated.filter(|(seat, _)| self.crew.get(seat).is_some_and(plays)).collect()
    }

    /// The seats that have a tracker.
    pub(super) fn present(&self) -> impl Iterator<Item = Seat> {
        self.crew.iter().filter(|(_, it)| it.has_come && !it.is_gone).map(|(&seat, _)| seat)
    }

    /// The last checkpoint, which two teams could not share, or else the team's spawn.
    fn front(&self, mission: &Mission, seat: Seat) -> Option<Pose> {
        let checkpoint = self.checkpoint.filter(|_| mission.teams.len() == 1);
        let checkpoint =
            checkpoint.and_then(|it| mission.stages[usize::from(it)].checkpoint.as_ref());
        let spawn = mission.teams[usize::from(self.crew[&seat].team)].spawn.as_ref();
        Some(mission.places[checkpoint.map(|it| &it.at).or(spawn)?].pose())
    }

    fn bring_in(&mut self, set: &mut Set<'_>, seat: Seat) {
        let Set { city, map, mission, .. } = set;
        let (front, Some(member)) = (self.front(mission, seat), self.crew.get_mut(&seat)) else {
            return;
        };
        let Some(id) = city.player_in(seat) else { return };
        (member.has_come, member.record) = (true, city.life.record_of(id).1);
        member.is_out |= self.sides[usize::from(member.team)].has_lost;
        let front = front.unwrap_or_else(|| map.spawn_points()[0].pose());
        let spot = standing_room(city, map, front).unwrap_or(front);
        city.person(id).revive((spot.pos, spot.yaw()));
        let class = mission.teams[usize::from(member.team)]
            .vehicle
            .as_ref()
            .filter(|_| city.missions.is_run());
        if let Some(class) = class.and_then(|it| classes::named(it).ok()) {
            // They are not in the way of their own vehicle.
            let Some(mut player) = city.people.remove(&id) else { return };
            let car = bays::lend(
                city,
                map,
                Vehicle::a_missions(class, false, member.team),
                spots(map, front, [3.5, 8.0]),
            );
            car.into_iter().for_each(|car| player.take_the_wheel(car, city.vehicles[&car].build()));
            self.traces.vehicles.extend(car);
            city.people.insert(id, player);
        }
    }

    /// Puts everybody at the checkpoint, with all of their lives.
    pub(super) fn bring_back(&mut self, set: &mut Set<'_>) {
        let is_run = set.city.missions.is_run();
        let seats: Vec<_> =
            if is_run { self.present().collect() } else { self.crew.keys().copied().collect() };
        for seat in seats {
            if set.city.player_in(seat).is_none() {
                spawning::join(set.city, set.map, seat, None);
            }
            self.crew.entry(seat).and_modify(|it| *it = Member::of(it.team));
            self.bring_in(set, seat);
        }
        for (_, id) in self.players(set.city, None) {
            let City { people, ledger, .. } = &mut *set.city;
            people.entry(id).and_modify(|it| it.belongings.outfit(set.map, ledger));
            crate::ai::set_stars(set.city, id, 0);
        }
    }

    /// Counts deaths and arrests. In a run, one who is out leaves the world in place of coming back.
    pub(super) fn tend_crew(&mut self, set: &mut Set<'_>) {
        let (lives, is_live) = (set.mission.lives, self.current(set.mission).is_some());
        for (&seat, member) in self.crew.iter_mut().filter(|_| is_live) {
            let Some(player) = set.city.player_in(seat).map(|id| &set.city.people[&id]) else {
                continue;
            };
            let is_dead = player.status == Status::Dead;
            let has_died = !std::mem::replace(&mut member.was_dead, is_dead) && is_dead;
            if member.is_out
                && set.city.missions.is_run()
                && (!is_dead || player.is_about_to_respawn())
            {
                spawning::leave(set.city, set.map, seat);
            } else if (std::mem::take(&mut member.is_busted) || has_died)
                && lives > 0
                && !member.is_out
            {
                member.lives_lost += 1;
                member.is_out = member.lives_lost >= lives;
                let left = lives - member.lives_lost;
                let notice = if member.is_out {
                    "You are out.".into()
                } else {
                    format!("Lives left: {left}.")
                };
                set.out.tell(seat, CityMessage::Notice(notice));
            }
        }
    }

    /// Marks each player as the job's or not, holds them for a countdown, and in a run makes a party of a team.
    pub(super) fn dress_crew(&self, set: &mut Set<'_>) {
        let is_held = !self.is_over && (self.stage.is_none() || self.countdown_s() > 0);
        let is_run = set.city.missions.is_run();
        for player in set.city.people.values_mut() {
            let member = player.seat.and_then(|seat| self.crew.get(&seat));
            let Some(member) = member else { continue };
            let plays = !member.is_out && !self.is_over;
            (player.badge, player.is_held) =
                (if plays { self.badge() } else { 0 }, plays && is_held);
            if is_run {
                player.party =
                    if set.mission.friendly_fire { 0 } else { u16::from(member.team) + 1 };
            }
        }
    }
}

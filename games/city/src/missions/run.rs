//! A room that is one mission, and what its players' conduct is in it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use tickhost_core::{Conduct, EntityId, Outcome, RunNews, Seat};

use super::crew::Member;
use super::format::Exit;
use super::job::Job;
use super::{Set, each_job};
use crate::schema::Role;
use crate::{City, CityMap, Out};

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Run {
    /// Of the players and of their enemies, on the last tick.
    health: BTreeMap<EntityId, u16>,
    conduct: BTreeMap<Seat, Conduct>,
    /// What the first has taken from the second.
    harm: BTreeMap<(Seat, Seat), u32>,
}

pub(crate) fn hear(city: &mut City, map: &CityMap, news: &RunNews, out: &mut Out) {
    if let RunNews::Opened(id) = news
        && let Ok(index) = map.book.find(id)
    {
        city.missions.run = Some(Run::default());
        city.missions.jobs.insert(index, Job::new(index, map.book.get(index)));
    }
    each_job(city, map, out, |job, set| match news {
        RunNews::Seated(seat, team) => {
            let team = set.mission.teams.iter().position(|it| it.name == *team).unwrap_or(0);
            job.crew.insert(*seat, Member::of(team as u8));
        }
        RunNews::Gone(seat) => _ = job.crew.entry(*seat).and_modify(|it| it.is_gone = true),
        RunNews::Live if !job.is_over => {
            job.enter(set, 0);
            job.dress_crew(set);
        }
        RunNews::TimeUp => {
            let exit = if job.sides.len() > 1 { Exit::Scores } else { Exit::Fail };
            job.checkpoint = None;
            job.go(set, Some(exit), &job.teams(), "The run has reached its time limit.");
        }
        _ => {}
    });
}

/// Puts each loss of health down to whoever is to blame for it, whatever the weapon.
pub(super) fn keep_account(city: &mut City, map: &CityMap) {
    let Some(mut run) = city.missions.run.take() else { return };
    let mut jobs = std::mem::take(&mut city.missions.jobs);
    for job in jobs.values_mut().filter(|it| !it.is_over) {
        run.count_harm(city, job);
        run.count_sabotage(city, map, job);
    }
    (city.missions.run, city.missions.jobs) = (Some(run), jobs);
}

impl Run {
    fn count_harm(&mut self, city: &City, job: &Job) {
        let before = std::mem::take(&mut self.health);
        let player = |id: EntityId| {
            city.people.get(&id)?.seat.and_then(|seat| Some((seat, job.crew.get(&seat)?.team)))
        };
        for (&id, it) in &city.people {
            let is_enemy = matches!(it.role, Some(Role::Chaser | Role::Guard | Role::Target));
            let car =
                it.driving().filter(|_| is_enemy).and_then(|id| city.vehicles.get_key_value(&id));
            let own = (is_enemy || it.seat.is_some()).then_some((id, it.health.into(), it.blame));
            for (hurt, health, blame) in
                own.into_iter().chain(car.map(|(&id, it)| (id, it.health, it.blame)))
            {
                self.health.insert(hurt, health);
                let lost = before.get(&hurt).map_or(0, |it| it.saturating_sub(health));
                let Some((by, team)) = blame.filter(|&by| lost > 0 && by != id).and_then(player)
                else {
                    continue;
                };
                match player(id).filter(|it| it.1 == team) {
                    Some((mate, _)) => *self.harm.entry((by, mate)).or_default() += u32::from(lost),
                    None => self.conduct.entry(by).or_default().enemy_hits += 1,
                }
            }
        }
    }

    fn count_sabotage(&mut self, city: &City, map: &CityMap, job: &mut Job) {
        let mission = map.book.get(job.index);
        for name in &mission.sabotage {
            let is_destroyed = job.is_destroyed(city, mission, name);
            let Some(part) = job.cast.get_mut(name).filter(|it| is_destroyed && !it.is_mourned)
            else {
                continue;
            };
            part.is_mourned = true;
            let blame = |id: &EntityId| {
                city.people.get(id).map_or_else(|| city.vehicles.get(id)?.blame, |it| it.blame)
            };
            for seat in part.ids.iter().filter_map(|id| city.people.get(&blame(id)?)?.seat) {
                self.conduct.entry(seat).or_default().sabotage += 1;
            }
        }
    }
}

pub(super) fn finish(job: &Job, set: &mut Set<'_>, winner: Option<u8>, because: &str) {
    let Some(run) = &set.city.missions.run else { return };
    let name = |team: u8| set.mission.teams[usize::from(team)].name.clone();
    let conduct = |(&seat, member): (&Seat, &Member)| {
        let harm = run.harm.iter().filter(|it| it.0.0 == seat).map(|it| *it.1);
        let (team_harm, worst_team_harm) = (harm.clone().sum(), harm.max().unwrap_or(0));
        let own = run.conduct.get(&seat).copied().unwrap_or_default();
        (
            seat,
            Conduct { place: member.place, out: member.is_out, team_harm, worst_team_harm, ..own },
        )
    };
    let is_empty = |&team: &u8| job.crew.values().all(|it| it.team != team || it.is_gone);
    set.out.finish(Outcome {
        winner: winner.map(name),
        forfeit: (0..job.sides.len() as u8).filter(is_empty).map(name).collect(),
        reason: because.into(),
        scores: (0..).zip(&job.sides).map(|(team, it)| (name(team), it.score)).collect(),
        seats: job.crew.iter().map(conduct).collect(),
    });
}

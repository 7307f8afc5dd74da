//! What players ask of missions.

use tickhost_core::Seat;

use super::crew::Member;
use super::job::Job;
use super::{Set, verbs, with_job};
use crate::command::PhoneCommand;
use crate::schema::Status;
use crate::{City, CityMap, CityMessage, Out};

/// Whether anybody who is on no mission can take this one.
pub(super) fn is_on_offer(city: &City, map: &CityMap, index: u16) -> bool {
    let is_for_one_crew = map
        .book
        .missions
        .get(usize::from(index))
        .is_some_and(|it| it.offered && it.teams.len() == 1);
    is_for_one_crew && !city.missions.is_run() && !city.missions.jobs.contains_key(&index)
}

pub(crate) fn obey(
    city: &mut City,
    map: &CityMap,
    seat: Seat,
    command: PhoneCommand,
    out: &mut Out,
) {
    match (command, city.missions.job_of(seat).map(|it| it.index)) {
        (PhoneCommand::Accept(number), None) => {
            accept(city, map, seat, number.wrapping_sub(1), out)
        }
        (_, Some(index)) => {
            with_job(city, map, index, out, |job, set| job.answer(set, seat, command))
        }
        (PhoneCommand::Photo(_), None) => out.tell(seat, CityMessage::Photo { subjects: 0 }),
        _ => {}
    }
}

/// Those of the player's party who are free come along.
fn accept(city: &mut City, map: &CityMap, seat: Seat, index: u16, out: &mut Out) {
    let Some(player) =
        city.player_in(seat).map(|id| &city.people[&id]).filter(|it| it.status == Status::Awake)
    else {
        return;
    };
    if !is_on_offer(city, map, index) {
        return out.tell(seat, CityMessage::Notice("That job is not on offer.".into()));
    }
    let mut job = Job::new(index, map.book.get(index));
    for (&id, it) in city.people.iter().filter(|(_, it)| it.status != Status::Dead) {
        let is_mate = it.seat == Some(seat) || it.party != 0 && it.party == player.party;
        let seat = it.seat.filter(|&seat| is_mate && city.missions.job_of(seat).is_none());
        let mut member = Member::of(0);
        member.record = city.life.record_of(id).1;
        job.crew.extend(seat.map(|seat| (seat, member)));
    }
    city.missions.jobs.insert(index, job);
    with_job(city, map, index, out, |job, set| {
        job.enter(set, 0);
        job.dress_crew(set);
    });
}

impl Job {
    fn answer(&mut self, set: &mut Set<'_>, seat: Seat, command: PhoneCommand) {
        let is_awake = |id: &_| set.city.people[id].status == Status::Awake;
        let player = set.city.player_in(seat).filter(is_awake).filter(|_| !self.crew[&seat].is_out);
        match (command, player) {
            (PhoneCommand::Abandon, _) if set.city.missions.is_run() => {}
            (PhoneCommand::Abandon, _) if self.crew.len() == 1 => {
                self.end(set, None, "You gave up.")
            }
            (PhoneCommand::Abandon, _) => {
                self.crew.entry(seat).and_modify(|it| it.is_out = true);
                self.dress_crew(set);
                self.crew.remove(&seat);
            }
            (PhoneCommand::Reply(choice), Some(_)) if self.asks => {
                let line = self.lines.last().and_then(|&it| set.mission.lines().nth(it.into()));
                let side = &mut self.sides[usize::from(self.crew[&seat].team)];
                side.reply =
                    side.reply.take().or_else(|| line?.replies.get(usize::from(choice)).cloned());
            }
            (PhoneCommand::Photo(way), Some(id)) => verbs::photograph(self, set, id, way),
            (PhoneCommand::WatchNext, _) => {
                _ = self.crew.entry(seat).and_modify(|it| it.turns = it.turns.wrapping_add(1))
            }
            _ => {}
        }
    }
}

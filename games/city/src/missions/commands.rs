//! Carries out what a mission says.

use super::cast::Part;
use super::format::{Command, Line};
use super::job::Job;
use super::{Set, wares};
use crate::CityMessage;
use crate::ai::{self, Errand};
use crate::fixtures::doors::CODES;
use crate::vehicles::bays;

/// How many lines a phone keeps.
const LINES: usize = 8;

impl Job {
    /// For one team, or for all.
    pub(super) fn carry_out(&mut self, set: &mut Set<'_>, commands: &[Command], team: Option<u8>) {
        commands.iter().for_each(|it| self.obey(set, it, team));
    }

    fn obey(&mut self, set: &mut Set<'_>, command: &Command, team: Option<u8>) {
        let (places, map) = (&set.mission.places, set.map);
        let players: Vec<_> = self.players(set.city, team).into_iter().map(|it| it.1).collect();
        let one = |name: &str| self.ids(name).first().copied();
        match command {
            Command::Send { actor, through, speed_m_s } => {
                let route = through.iter().map(|it| places[it].pos).collect();
                self.instruct(set, actor, |it| it.errand = Some(Errand::Go(route, *speed_m_s)));
            }
            Command::Follow(name) => {
                self.instruct(set, name, |it| it.errand = Some(Errand::Follow))
            }
            Command::Stop(name) => self.instruct(set, name, |it| it.errand = Some(Errand::Stop)),
            Command::Spawn(names) => names.iter().for_each(|it| self.spawn(set, it)),
            Command::Remove(names) => names.iter().for_each(|it| self.remove(set, it)),
            Command::Release(name) => self
                .cast
                .remove(name)
                .into_iter()
                .flat_map(|it| it.ids)
                .for_each(|id| bays::release(set.city, id)),
            Command::Lock(name) => self.instruct(set, name, |it| it.is_locked = Some(true)),
            Command::Unlock(name) => self.instruct(set, name, |it| it.is_locked = Some(false)),
            Command::Code { actor, code } => {
                let code = code.unwrap_or_else(|| set.city.rng.below(CODES) as u16);
                if let Some(door) = one(actor).and_then(|id| set.city.doors.get_mut(&id)) {
                    door.set_lock(true);
                    door.code = code;
                }
            }
            Command::Switch { actor, on } => {
                one(actor).into_iter().for_each(|id| set.city.life.switch_camera(id, *on));
            }
            Command::Lay { item, count, at } => self.lay(set, (item, *count), at),
            Command::Give { item, count, each } => {
                players
                    .iter()
                    .take(if *each { usize::MAX } else { 1 })
                    .for_each(|&id| self.give(set, (item, *count), id));
            }
            Command::Take { item, count } => self.take(set, (item, *count), &players),
            Command::Stars(stars) => {
                players.iter().for_each(|&id| ai::set_stars(set.city, id, *stars))
            }
            Command::Alarm(at) => {
                self.traces.has_alarmed = at.is_some();
                ai::set_alarm(set.city, at.as_ref().map(|it| places[it].pos), &players);
            }
            Command::Clock(hour) => set.city.clock.iter_mut().for_each(|it| it.set_hour(*hour)),
            Command::Junction { at, green } => {
                let light = map.streets.nearest_light(places[at].pos);
                light.into_iter().for_each(|it| ai::set_light(set.city, it, *green));
                self.traces.lights.extend(light);
            }
            Command::Race(course) => self.start_race(set, course),
            Command::Pay(dollars) => {
                players.iter().for_each(|&id| _ = wares::pay(set.city, id, *dollars))
            }
            Command::Score(points) => {
                let sides =
                    (0..).zip(&mut self.sides).filter(|it| team.is_none_or(|team| it.0 == team));
                sides.for_each(|(_, it)| it.score = it.score.saturating_add((*points).into()));
            }
            Command::Notice(line) => self.tell(set, team, &CityMessage::Notice(line.clone())),
            Command::Say(line) => self.say(set, line),
        }
    }

    fn instruct(&mut self, set: &mut Set<'_>, name: &str, tell: impl FnOnce(&mut Part)) {
        if let Some(part) = self.cast.get_mut(name) {
            tell(part);
            part.instruct(set);
        }
    }

    fn say(&mut self, set: &Set<'_>, line: &Line) {
        self.lines.extend(set.mission.lines().position(|it| it == line).map(|it| it as u16));
        self.lines.drain(..self.lines.len().saturating_sub(LINES));
        self.asks = !line.replies.is_empty();
        self.sides.iter_mut().filter(|_| self.asks).for_each(|it| it.reply = None);
    }
}

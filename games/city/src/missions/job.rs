//! One playing of a mission: its stages, and how it ends.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use tickhost_core::{EntityId, Seat};

use super::cast::Part;
use super::crew::Member;
use super::format::{Command, Condition, Deed, Exit, Mission, Stage};
use super::race::Race;
use super::{PERIOD, Set, run, verbs, wares};
use crate::CityMessage;
use crate::items::goods::Item;

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Job {
    pub(super) index: u16,
    /// A run's has none until it is live.
    pub(super) stage: Option<u16>,
    /// The ticks since that began.
    pub(super) ticks: u32,
    pub(super) is_over: bool,
    pub(super) crew: BTreeMap<Seat, Member>,
    pub(super) sides: Vec<Side>,
    pub(super) cast: BTreeMap<String, Part>,
    /// What each seat has done in this stage. A target counts only if it is in the cast.
    pub(super) deeds: BTreeSet<(Seat, Deed, Option<EntityId>, Item)>,
    /// The last lines on the phone, by their place in the mission's list, and whether the last can be answered.
    pub(super) lines: Vec<u16>,
    pub(super) asks: bool,
    pub(super) checkpoint: Option<u16>,
    retries: u8,
    pub(super) race: Option<Race>,
    pub(super) traces: Traces,
}

/// How a team stands.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Side {
    pub(super) score: i32,
    /// What that was as the last checkpoint was reached.
    saved_score: i32,
    /// A bit for each objective that it has met.
    pub(super) met: u8,
    pub(super) reply: Option<String>,
    pub(super) has_lost: bool,
}

/// What a job must clear up, besides its cast.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Traces {
    /// How many of each of the missions' own items it has brought in, less those that it has taken.
    pub(super) items: BTreeMap<Item, u32>,
    pub(super) pickups: Vec<EntityId>,
    pub(super) vehicles: Vec<EntityId>,
    pub(super) lights: BTreeSet<u16>,
    pub(super) has_alarmed: bool,
}

impl Job {
    pub(super) fn new(index: u16, mission: &Mission) -> Self {
        Self {
            index,
            sides: vec![Side::default(); mission.teams.len()],
            retries: mission.retries,
            ..Self::default()
        }
    }

    /// What its people carry to be known by.
    pub(super) fn badge(&self) -> u16 {
        self.index + 1
    }

    pub(super) fn current<'a>(&self, mission: &'a Mission) -> Option<&'a Stage> {
        self.stage.filter(|_| !self.is_over).map(|it| &mission.stages[usize::from(it)])
    }

    /// The teams that have not lost.
    pub(super) fn teams(&self) -> Vec<u8> {
        (0..).zip(&self.sides).filter(|(_, it)| !it.has_lost).map(|it| it.0).collect()
    }

    pub(super) fn witness(&mut self, seat: Seat, deed: Deed, target: EntityId, item: Item) {
        let Some(member) = self.crew.get_mut(&seat).filter(|it| !it.is_out) else { return };
        member.is_busted |= deed == Deed::Busted;
        let is_cast = self.cast.values().any(|it| it.ids.contains(&target));
        self.deeds.insert((seat, deed, is_cast.then_some(target), item));
    }

    /// It leaves one stage at most, so that a loop of stages cannot hang the tick.
    pub(super) fn step(&mut self, set: &mut Set<'_>) {
        self.tend_crew(set);
        if let Some(stage) = self.current(set.mission) {
            self.ticks = self.ticks.saturating_add(PERIOD);
            self.fill_cast(set);
            self.follow_race(set);
            _ = self.judge_crews(set)
                || self.take_branch(set, stage)
                || self.meet_objectives(set, stage)
                || self.time_out(set, stage);
            verbs::ask_for_items(self, set);
        }
        self.dress_crew(set);
    }

    pub(super) fn enter(&mut self, set: &mut Set<'_>, index: u16) {
        let stage = &set.mission.stages[usize::from(index)];
        (self.stage, self.ticks, self.asks) = (Some(index), 0, false);
        self.deeds.clear();
        self.sides.iter_mut().for_each(|it| (it.met, it.reply) = (0, None));
        if stage.checkpoint.is_some() {
            self.checkpoint = Some(index);
            self.sides.iter_mut().for_each(|it| it.saved_score = it.score);
        }
        self.carry_out(set, &stage.commands, None);
    }

    /// Each of these four says whether the stage has been left.
    fn judge_crews(&mut self, set: &mut Set<'_>) -> bool {
        let is_empty = |job: &Self, team: u8, counts: fn(&Member) -> bool| {
            !job.crew.values().any(|it| it.team == team && counts(it))
        };
        let empty: Vec<_> =
            self.teams().into_iter().filter(|&it| is_empty(self, it, |it| !it.is_gone)).collect();
        if !empty.is_empty() {
            self.retries = 0;
            if self.lose(set, &empty, "A team had nobody left.") {
                return true;
            }
        }
        let out: Vec<_> = self
            .teams()
            .into_iter()
            .filter(|&it| is_empty(self, it, |it| !it.is_gone && !it.is_out))
            .collect();
        self.lose(set, &out, "Everybody is out.")
            || set
                .mission
                .fails
                .iter()
                .any(|it| self.lose(set, &self.teams_where(set, &it.when, None), &it.because))
    }

    fn take_branch(&mut self, set: &mut Set<'_>, stage: &Stage) -> bool {
        stage.branches.iter().any(|it| {
            let teams = self.teams_where(set, &it.when, it.team.as_ref());
            self.reward(set, &teams, &it.then);
            self.go(set, set.mission.exit(&it.go), &teams, &it.because)
        })
    }

    fn meet_objectives(&mut self, set: &mut Set<'_>, stage: &Stage) -> bool {
        for (bit, it) in stage.objectives.iter().enumerate() {
            let mut teams = self.teams_where(set, &it.when, it.team.as_ref());
            teams.retain(|&team| self.sides[usize::from(team)].met >> bit & 1 == 0);
            teams.iter().for_each(|&team| self.sides[usize::from(team)].met |= 1 << bit);
            self.reward(set, &teams, &it.then);
        }
        let has_any = stage.objectives.iter().any(|it| !it.optional);
        let is_through = |&team: &u8| {
            let needed = stage
                .objectives
                .iter()
                .enumerate()
                .filter(|(_, it)| !it.optional && set.mission.is_for(it.team.as_ref(), team));
            let needed = needed.fold(0, |bits, (bit, _)| bits | 1 << bit);
            // A team with nothing to do is there to stop one that has.
            self.sides[usize::from(team)].met & needed == needed && (needed != 0 || !has_any)
        };
        let teams: Vec<_> = self.teams().into_iter().filter(is_through).collect();
        self.go(set, self.stage.and_then(|it| set.mission.after(it)), &teams, "")
    }

    fn time_out(&mut self, set: &mut Set<'_>, stage: &Stage) -> bool {
        let timer = stage.timer.as_ref().filter(|it| self.seconds(set.city) >= it.seconds.into());
        timer.is_some_and(|it| self.go(set, set.mission.exit(&it.go), &self.teams(), &it.because))
    }

    fn teams_where(&self, set: &Set<'_>, when: &Condition, only: Option<&String>) -> Vec<u8> {
        let holds = |&team: &u8| set.mission.is_for(only, team) && self.facts(set, team).hold(when);
        self.teams().into_iter().filter(holds).collect()
    }

    fn reward(&mut self, set: &mut Set<'_>, teams: &[u8], commands: &[Command]) {
        teams.iter().for_each(|&team| self.carry_out(set, commands, Some(team)));
    }

    /// Takes an exit for some teams, if there are any. Two that win at once have drawn.
    pub(super) fn go(
        &mut self,
        set: &mut Set<'_>,
        exit: Option<Exit>,
        teams: &[u8],
        because: &str,
    ) -> bool {
        let sole = |teams: &[u8]| if let [team] = *teams { Some(team) } else { None };
        match exit.filter(|_| !teams.is_empty()) {
            None => return false,
            Some(Exit::Fail) => return self.lose(set, teams, because),
            Some(Exit::Stage(index)) => self.enter(set, index),
            Some(Exit::Win) => self.end(set, sole(teams), because),
            Some(Exit::Scores) => {
                let (mut leaders, score) =
                    (self.teams(), |team: &u8| self.sides[usize::from(*team)].score);
                let best = leaders.iter().map(score).max();
                leaders.retain(|it| Some(score(it)) == best);
                self.end(set, sole(&leaders), because);
            }
        }
        true
    }

    /// The last team that stands has won. With none, it is tried again or it is over.
    fn lose(&mut self, set: &mut Set<'_>, losers: &[u8], because: &str) -> bool {
        let rest: Vec<_> = self.teams().into_iter().filter(|it| !losers.contains(it)).collect();
        match (&*rest, self.checkpoint.filter(|_| self.retries > 0)) {
            _ if losers.is_empty() => return false,
            ([], Some(stage)) => self.retry(set, stage, because),
            ([], None) => self.end(set, None, because),
            (&[winner], _) => self.end(set, Some(winner), because),
            _ => {
                for &team in losers {
                    self.sides[usize::from(team)].has_lost = true;
                    self.tell(set, Some(team), &CityMessage::Notice(because.into()));
                    self.crew
                        .values_mut()
                        .filter(|it| it.team == team)
                        .for_each(|it| it.is_out = true);
                }
                return false;
            }
        }
        true
    }

    fn retry(&mut self, set: &mut Set<'_>, stage: u16, because: &str) {
        self.retries -= 1;
        self.sides.iter_mut().for_each(|it| it.score = it.saved_score);
        self.clear_up(set);
        self.bring_back(set);
        let notice = format!("{because} Back to the checkpoint. Retries left: {}.", self.retries);
        self.tell(set, None, &CityMessage::Notice(notice.trim_start().into()));
        let checkpoint = set.mission.stages[usize::from(stage)].checkpoint.iter();
        checkpoint.for_each(|it| self.carry_out(set, &it.commands, None));
        self.enter(set, stage);
    }

    pub(super) fn end(&mut self, set: &mut Set<'_>, winner: Option<u8>, because: &str) {
        if std::mem::replace(&mut self.is_over, true) {
            return;
        }
        for (&seat, member) in &self.crew {
            let won = Some(member.team) == winner;
            let reward = set
                .city
                .player_in(seat)
                .filter(|_| won)
                .map_or(0, |id| wares::pay(set.city, id, set.mission.reward));
            set.out.tell(
                seat,
                CityMessage::Ending { mission: self.badge(), won, reward, reason: because.into() },
            );
        }
        set.out.bookmark(format!(
            "{}: {}",
            set.mission.name,
            if winner.is_some() { "won" } else { "over" }
        ));
        run::finish(self, set, winner, because);
        self.clear_up(set);
        self.dress_crew(set);
    }

    pub(super) fn tell(&self, set: &mut Set<'_>, team: Option<u8>, message: &CityMessage) {
        let told = self.crew.iter().filter(|(_, it)| team.is_none_or(|team| it.team == team));
        told.for_each(|(&seat, _)| set.out.tell(seat, message.clone()));
    }

    /// Since the stage began.
    pub(super) fn seconds(&self, city: &crate::City) -> f32 {
        self.ticks as f32 / (1.0 / city.world.tick_s()).round()
    }
}

//! A room that is a run. Its clock is the tick, so that it carries on across a hand-over.

mod hosting;
mod ledger;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use tickhost_core::{Game, Identity, Outcome, RunNews, Seat};

use self::ledger::{Entry, seconds};
use crate::Close;
use crate::run::{MAX_RUN_SEATS, Phase, Presence, RunResult, RunSeat, RunStatus};

#[derive(Serialize, Deserialize)]
#[serde(bound = "")]
pub(super) struct Run<G: Game> {
    mission: String,
    teams: Vec<String>,
    team_sizes: BTreeMap<String, u16>,
    least_players: u16,
    /// How many ticks each phase may last.
    lengths: [u32; 4],
    tick_hz: u32,
    phase: Phase,
    left: u32,
    /// The ticks for which it has been live.
    played: u32,
    entries: Vec<Entry<G::Input>>,
    result: Option<RunResult>,
    is_result_taken: bool,
    has_changed: bool,
}

impl<G: Game> Run<G> {
    /// The seat that belongs to somebody, and who the roster says they are.
    pub(super) fn seat_of(&self, who: &Identity) -> Result<(Seat, Identity), Close> {
        let forbidden = |reason| Err(Close::new(Close::FORBIDDEN, reason));
        let mut entries = (0..).map(Seat).zip(&self.entries);
        match entries.find(|(_, it)| who.account.as_ref() == Some(&it.player.account)) {
            None => forbidden("you are not on this run's roster"),
            Some((_, it)) if it.presence == Presence::Gone => {
                forbidden("your seat in this run has gone")
            }
            Some((_, it)) if it.presence == Presence::Expected && self.phase == Phase::Ended => {
                forbidden("the run is over")
            }
            Some((seat, it)) => {
                let RunSeat { account, name, party, .. } = it.player.clone();
                Ok((seat, Identity { account: Some(account), name: Some(name), party }))
            }
        }
    }

    pub(super) fn team_of(&self, seat: Seat) -> &str {
        &self.entries[usize::from(seat.0)].player.team
    }

    pub(super) fn note_voted_out(&mut self, seat: Seat, outside_yes_votes: u16) {
        self.entries[usize::from(seat.0)].outside_yes_votes = Some(outside_yes_votes);
    }

    /// Returns the news, unless the game has had it.
    pub(super) fn note_gone(&mut self, seat: Seat) -> Option<RunNews> {
        let was =
            std::mem::replace(&mut self.entries[usize::from(seat.0)].presence, Presence::Gone);
        self.has_changed = true;
        (was != Presence::Gone).then_some(RunNews::Gone(seat))
    }

    pub(super) fn status(&self) -> RunStatus {
        RunStatus {
            mission: self.mission.clone(),
            phase: self.phase,
            left_s: seconds(self.left, self.tick_hz),
            seats: self.entries.iter().map(|it| (it.player.clone(), it.presence)).collect(),
            open: self.open(),
            result: self.result.clone(),
        }
    }

    pub(super) fn closing(&self) -> Option<Close> {
        (self.phase == Phase::Ended && self.left == 0)
            .then(|| Close::new(Close::RUN_OVER, "the run is over"))
    }

    fn open(&self) -> BTreeMap<String, u16> {
        let takes_more = self.phase != Phase::Ended && self.entries.len() < MAX_RUN_SEATS;
        let open = self.team_sizes.iter().map(|(team, &size)| {
            let players = self
                .entries
                .iter()
                .filter(|it| it.player.team == *team && it.presence != Presence::Gone);
            (team.clone(), size.saturating_sub(players.count() as u16))
        });
        open.filter(|it| takes_more && it.1 > 0).collect()
    }

    fn add(&mut self, player: RunSeat) -> RunNews {
        let news = RunNews::Seated(Seat(self.entries.len() as u16), player.team.clone());
        self.entries.push(Entry::new(player, self.played));
        self.has_changed = true;
        news
    }

    fn enter(&mut self, phase: Phase) {
        (self.phase, self.left, self.has_changed) = (phase, self.lengths[phase as usize], true);
    }

    fn finish(&mut self, outcome: Outcome, aborted: bool) {
        if self.phase == Phase::Ended {
            return;
        }
        let Outcome { winner, forfeit, reason, scores, seats } = outcome;
        let seats = (0..).map(Seat).zip(&self.entries).map(|(seat, it)| {
            it.result(seat, seats.get(&seat).copied().unwrap_or_default(), self.tick_hz)
        });
        let (mission, duration_s) = (self.mission.clone(), seconds(self.played, self.tick_hz));
        self.result = Some(RunResult {
            mission,
            aborted,
            winner,
            forfeit,
            reason,
            scores,
            duration_s,
            seats: seats.collect(),
        });
        self.enter(Phase::Ended);
    }

    fn abort(&mut self, reason: &str) {
        self.finish(Outcome { reason: reason.to_owned(), ..Outcome::default() }, true);
    }

    /// Moves on by a tick, and gives what the game must be told. A late joiner has `grace` ticks to come.
    fn advance(&mut self, grace: u32) -> Vec<RunNews> {
        self.left = self.left.saturating_sub(1);
        self.played += u32::from(self.phase == Phase::Live);
        let count = |wanted| self.entries.iter().filter(|it| it.presence == wanted).count();
        let (here, away) = (count(Presence::Here), count(Presence::Away));
        let is_manned = |team: &_| self.entries.iter().any(|it| it.player.team == *team);
        let has_gathered = self.open().keys().all(is_manned)
            && away + count(Presence::Expected) == 0
            && here >= self.least_players.into();
        let stops_waiting = self.phase == Phase::Gathering && (has_gathered || self.left == 0);
        let is_overdue = |it: &Entry<G::Input>| {
            it.presence == Presence::Expected
                && (stops_waiting || self.played - it.last_here > grace)
        };
        let overdue: Vec<_> = (0..)
            .map(Seat)
            .zip(&self.entries)
            .filter(|(_, it)| is_overdue(it))
            .map(|it| it.0)
            .collect();
        let mut news: Vec<_> =
            overdue.into_iter().filter_map(|seat| self.note_gone(seat)).collect();
        match self.phase {
            Phase::Gathering if stops_waiting && here + away == 0 => self.abort("Nobody came."),
            Phase::Gathering if stops_waiting => self.enter(Phase::Countdown),
            Phase::Countdown if self.left == 0 => {
                self.enter(Phase::Live);
                news.push(RunNews::Live);
            }
            Phase::Live if self.left == 0 => news.push(RunNews::TimeUp),
            _ => {}
        }
        news
    }
}

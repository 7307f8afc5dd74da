//! What a host does for its run.

use tickhost_core::{Game, Happening, Identity, Mode, RunNews};

use super::Run;
use crate::HostSession;
use crate::run::{MAX_RUN_SEATS, Phase, Presence, RunPlan, RunResult, RunSeat, RunStatus};
use crate::wire::ToClient;

/// How long the room stays open with its result.
const LINGERS_S: u32 = 15;

impl<G: Game> HostSession<G> {
    /// Makes a new room a run. Call it before the warm-up. An error names the cause, and changes nothing.
    pub fn start_run(&mut self, plan: RunPlan) -> Result<(), String> {
        let teams = G::teams(self.simulation.content().map(), &plan.mission)?;
        let RunPlan { mission, roster, team_sizes, least_players, gather_s, countdown_s, limit_s } =
            plan;
        let mut named =
            roster.iter().map(|it| &it.team).filter(|it| !it.is_empty()).chain(team_sizes.keys());
        let is_repeat = |at: usize| roster[..at].iter().any(|it| it.account == roster[at].account);
        if self.mode != Mode::Snapshots {
            return Err("a run needs a room with snapshots".into());
        } else if let Some(team) = named.find(|it| !teams.contains(it)) {
            return Err(format!(
                "the mission has no team {team:.40?}: it has {}",
                teams.join(", ")
            ));
        } else if roster.len() > MAX_RUN_SEATS || roster.is_empty() && team_sizes.is_empty() {
            return Err(format!("a roster has from 1 to {MAX_RUN_SEATS} players"));
        } else if (0..roster.len()).any(is_repeat) {
            return Err("an account is on the roster twice".into());
        }
        let tick_hz = u32::from(self.simulation.setup().tick_hz);
        let lengths =
            [gather_s, countdown_s, limit_s, LINGERS_S].map(|it| it.saturating_mul(tick_hz));
        self.happenings.push(Happening::Run(RunNews::Opened(mission.clone())));
        let run = self.run.insert(Run {
            mission,
            teams,
            team_sizes,
            least_players,
            lengths,
            tick_hz,
            phase: Phase::Gathering,
            left: lengths[0],
            played: 0,
            entries: Vec::new(),
            result: None,
            is_result_taken: false,
            has_changed: false,
        });
        for mut player in roster {
            let size =
                |team: &&String| run.entries.iter().filter(|it| it.player.team == **team).count();
            if player.team.is_empty() {
                player.team = run.teams.iter().min_by_key(size).cloned().unwrap_or_default();
            }
            self.happenings.push(Happening::Run(run.add(player)));
        }
        Ok(())
    }

    /// Gives a late joiner one of a run's open seats, in the team with the most if they name none. One who
    /// is on the roster keeps the seat that they have.
    pub fn add_to_run(&mut self, mut player: RunSeat) -> Result<(), String> {
        let run = self.run.as_mut().ok_or("the room is not a run")?;
        if run.entries.iter().any(|it| it.player.account == player.account) {
            let who = Identity { account: Some(player.account), ..Identity::default() };
            return run.seat_of(&who).map(drop).map_err(|_| "that account's seat has gone".into());
        }
        let open =
            run.open().into_iter().filter(|it| player.team.is_empty() || it.0 == player.team);
        player.team = open
            .rev()
            .max_by_key(|it| it.1)
            .ok_or(if run.phase == Phase::Ended {
                "the run is over"
            } else {
                "the run has no open seat in that team"
            })?
            .0;
        self.happenings.push(Happening::Run(run.add(player)));
        Ok(())
    }

    /// How the room's run stands.
    pub fn run_status(&self) -> Option<RunStatus> {
        self.run.as_ref().map(Run::status)
    }

    /// Ends a run that has no result yet, with none of the game's.
    pub fn abort_run(&mut self, reason: &str) {
        self.run.iter_mut().for_each(|run| run.abort(reason));
    }

    /// The run's result, once.
    pub fn poll_result(&mut self) -> Option<RunResult> {
        let run = self.run.as_mut().filter(|it| it.phase == Phase::Ended)?;
        run.result.clone().filter(|_| !std::mem::replace(&mut run.is_result_taken, true))
    }

    /// Before a frame is gathered.
    pub(in crate::host) fn advance_run(&mut self) {
        let Some(run) = &mut self.run else { return };
        for (seat, occupant) in &self.seats.taken {
            let entry = &mut run.entries[usize::from(seat.0)];
            let presence = if occupant.peer.is_some() { Presence::Here } else { Presence::Away };
            run.has_changed |= std::mem::replace(&mut entry.presence, presence) != presence;
            entry.joined.get_or_insert(run.played);
        }
        let grace = self.settings.grace.as_secs_f32() * run.tick_hz as f32;
        self.happenings.extend(run.advance(grace as u32).into_iter().map(Happening::Run));
    }

    /// After its step.
    pub(in crate::host) fn follow_run(&mut self) {
        let Some(run) = &mut self.run else { return };
        for (seat, intent) in
            self.frame.intents.iter().filter(|_| run.phase == Phase::Live && run.played > 0)
        {
            let entry = &mut run.entries[usize::from(seat.0)];
            let is_theirs =
                |it: &Happening<_>| matches!(it, Happening::Command(by, _) if by == seat);
            if entry.presence == Presence::Here {
                entry.measure(
                    intent,
                    self.frame.happenings.iter().any(is_theirs)
                        || self.simulation.game().is_out(*seat),
                    (run.played, run.tick_hz),
                );
            }
        }
        self.simulation
            .effects()
            .outcome()
            .into_iter()
            .for_each(|it| run.finish(it.clone(), false));
        if run.phase == Phase::Live && run.left == 0 {
            run.abort("The run has reached its time limit.");
        }
        if std::mem::take(&mut run.has_changed) {
            let status = run.status();
            self.broadcast(&ToClient::Run(status));
        }
    }
}

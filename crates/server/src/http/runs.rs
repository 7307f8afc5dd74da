//! Runs: what a backend asks for, how one stands, and those that debugging opens with no backend.

use std::collections::BTreeMap;
use std::sync::Arc;

use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;
use serde::Deserialize;
use serde_json::{Value, json};
use tickhost_core::Identity;
use tickhost_net::{RunPlan, RunSeat};
use utoipa::ToSchema;

use super::Shared;
use super::admin::{SeatRequest, is_plain_id};
use super::extract::{Admin, PathId};
use crate::hooks::RunTicket;
use crate::refusal::Refusal;
use crate::rooms::{Plan, new_id};
use crate::tick::run_summary;

const DEBUG_TEAM_SIZE: u16 = 8;

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct RunRequest {
    mission: String,
    roster: Vec<SeatRequest>,
    /// The bearer token that its result is posted with.
    token: Option<String>,
    /// A team with fewer players than this takes late joiners.
    #[serde(default)]
    team_sizes: BTreeMap<String, u16>,
    /// The longest that it waits for its roster. By default 60.
    gather_s: Option<u16>,
    /// By default 5.
    countdown_s: Option<u8>,
    /// The longest that it is live. By default 3,600.
    limit_s: Option<u16>,
}

/// The query of a connection that asks for a seat in a debug run.
pub(super) struct DebugSeat {
    pub(super) mission: String,
    pub(super) team: Option<String>,
    pub(super) tag: Option<String>,
    pub(super) players: Option<u16>,
}

impl RunRequest {
    pub(super) fn checked(self) -> Result<(RunPlan, RunTicket), Refusal> {
        let is_sendable = |it: &String| {
            (1..=4096).contains(&it.len()) && it.bytes().all(|byte| byte.is_ascii_graphic())
        };
        if !self.token.iter().all(is_sendable) {
            return Err(Refusal::bad(
                "bad_run",
                "a run's token is from 1 to 4,096 bytes of ASCII, with no spaces",
            ));
        }
        let roster = self.roster.into_iter().map(SeatRequest::checked).collect::<Result<_, _>>()?;
        let mut plan = RunPlan::new(self.mission, roster);
        plan.team_sizes = self.team_sizes;
        plan.gather_s = self.gather_s.map_or(plan.gather_s, u32::from);
        plan.countdown_s = self.countdown_s.map_or(plan.countdown_s, u32::from);
        plan.limit_s = self.limit_s.map_or(plan.limit_s, u32::from);
        Ok((plan, RunTicket::new(self.token, false)?))
    }
}

impl DebugSeat {
    /// Opens the run if it must, and gives its id and who the player is. One who resumes has a seat already.
    pub(super) async fn take(
        self,
        shared: &Shared,
        resumes: bool,
    ) -> Result<(String, Identity), Refusal> {
        let id = ["run", &self.mission]
            .into_iter()
            .chain(self.tag.as_deref())
            .collect::<Vec<_>>()
            .join("-");
        if !shared.debug_commands {
            return Err(Refusal::new(
                StatusCode::FORBIDDEN,
                "debug_off",
                "only a server with debug commands opens a run on demand",
            ));
        } else if !is_plain_id(&id) {
            return Err(Refusal::bad(
                "bad_run",
                "a mission and a tag are short, of letters, digits, - and _",
            ));
        }
        let (rooms, level) = (&shared.rooms, shared.rooms.catalog.own_level());
        let teams = rooms
            .catalog
            .load(level)
            .await?
            .teams(&self.mission)
            .map_err(|why| Refusal::bad("bad_run", why))?;
        if let Some(team) = self.team.as_ref().filter(|it| !teams.contains(it)) {
            return Err(Refusal::bad(
                "bad_run",
                format!("the mission has no team {team:.40?}: it has {}", teams.join(", ")),
            ));
        }
        if rooms.find(&id).is_none() && !resumes {
            let (mut room, mut run) =
                (Plan::on(level, None), RunPlan::new(self.mission, Vec::new()));
            run.least_players = self.players.unwrap_or(teams.len() as u16);
            run.team_sizes = teams.into_iter().map(|team| (team, DEBUG_TEAM_SIZE)).collect();
            room.claim = Some(id.clone());
            let opened = rooms
                .reserve_run(&mut room, Some(run), RunTicket::new(None, true)?)
                .and_then(|()| rooms.open(room));
            // Another connection may have been quicker.
            opened.or_else(|refusal| rooms.find(&id).ok_or(refusal))?;
        }
        let is_debug = |plan: &Plan| plan.run.as_ref().is_some_and(|it| it.ticket.is_debug);
        let room =
            rooms.find(&id).filter(|it| is_debug(&it.plan)).ok_or_else(Refusal::no_such_room)?;
        if resumes {
            return Ok((id, Identity::default()));
        }
        let account = new_id()?;
        let (name, team) =
            (format!("Anon-{}", account[..4].to_uppercase()), self.team.unwrap_or_default());
        room.add_to_run(RunSeat { account: account.clone(), name, team, ..RunSeat::default() })
            .await?;
        Ok((id, Identity { account: Some(account), ..Identity::default() }))
    }
}

/// How a run stands and, once it has ended, its result. With debug commands on, a debug run needs no secret.
#[utoipa::path(
    get, path = "/runs/{id}", params(("id" = String, Path)), security(("room_secret" = [])),
    responses(
        (status = 200, description = "Its status, whose `result` is null until it ends", body = Object),
        (status = 401, description = "Not the room secret", body = Refusal),
        (status = 403, description = "The server has no room secret", body = Refusal),
        (status = 404, description = "No such run", body = Refusal),
    )
)]
pub(super) async fn run(
    admin: Result<Admin, Refusal>,
    State(shared): State<Arc<Shared>>,
    PathId(id): PathId,
) -> Result<Json<Value>, Refusal> {
    let room = shared.rooms.find(&id).filter(|it| it.plan.run.is_some());
    let key = room.as_ref().and_then(|it| it.plan.run.as_ref()).map(|it| &it.ticket.key);
    // An earlier run may have had the same id.
    let result =
        shared.rooms.results.recall(&id).filter(|it| key.is_none_or(|key| it["key"] == **key));
    let is_debug = room.as_ref().and_then(|it| it.plan.run.as_ref()).map(|it| it.ticket.is_debug);
    if !(shared.debug_commands
        && is_debug.or(result.as_ref().map(|it| it["debug"] == true)).unwrap_or(true))
    {
        admin?;
    }
    let live = room.and_then(|it| it.report()?.run.as_ref().map(run_summary));
    let closed = || result.as_ref().map(|it| json!({"mission": it["mission"], "phase": "ended"}));
    let missing = || Refusal::new(StatusCode::NOT_FOUND, "no_such_run", "there is no such run");
    let mut status = live.or_else(closed).ok_or_else(missing)?;
    (status["id"], status["result"]) = (json!(id), json!(result));
    Ok(Json(status))
}

//! The routes that a studio's backend calls with the room secret.

use std::sync::Arc;

use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;
use serde::{Deserialize, Serialize};
use tickhost_core::{Identity, Mode};
use tickhost_net::RunSeat;
use utoipa::ToSchema;

use super::Shared;
use super::extract::{Admin, Body, PathId};
use super::runs::RunRequest;
use crate::clock::Clock;
use crate::fleet::Reception;
use crate::refusal::Refusal;
use crate::rooms::Plan;
use crate::saves::{SaveBody, is_slot_name};

const MAX_SEATS: u16 = 1024;
const MAX_ID_BYTES: usize = 128;

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct RoomRequest {
    /// Up to 64 letters, digits, `-` and `_`. Under Agones, the value that the allocation added to
    /// the list `rooms`. By default one that cannot be guessed.
    id: Option<String>,
    /// By default the first game that has the level.
    game: Option<String>,
    /// A bundled level or the server's own, by name. By default the server's own.
    level: Option<String>,
    /// In place of `level`: the URL of a level in the game's own text format, of up to 16 MiB, on one of
    /// the server's game file origins. It is for the server's own game, unless `game` names another.
    level_file: Option<String>,
    /// The URL of a game file, on one of the server's game file origins.
    game_file: Option<String>,
    /// From 1 to 1,024. By default the server's setting.
    seats: Option<u16>,
    /// `snapshots`, `lockstep` or `referee`. By default the server's setting, or else the game's.
    #[schema(value_type = Option<String>)]
    mode: Option<Mode>,
    /// The slot that its saves go to, and that it starts from. Up to 128 bytes.
    save_slot: Option<String>,
    /// `{"version", "data"}`: a save to start from, in place of the slot's.
    #[schema(value_type = Option<Object>)]
    save: Option<SaveBody>,
    /// Keeps the room out of the list and of matchmaking.
    #[serde(default)]
    private: bool,
    /// With `token`, the room is private and takes only players with a join token.
    #[serde(default)]
    join: Join,
    /// Makes it a run, which is private and takes its roster alone.
    run: Option<RunRequest>,
}

#[derive(Default, PartialEq, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
enum Join {
    #[default]
    Open,
    Token,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct LevelRequest {
    /// One of the levels of the room's game.
    level: String,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct SeatRequest {
    /// The player's id in the backend, or the subject of their JWT. Up to 128 bytes.
    account: String,
    /// What others see. It is cleaned as a name from a JWT is.
    name: String,
    /// The id of the group that they came with. Up to 128 bytes.
    party: Option<String>,
    /// In a run. By default the one that most needs a player.
    team: Option<String>,
    /// In a run: a rank to show beside the name.
    tier: Option<String>,
}

impl SeatRequest {
    pub(super) fn checked(self) -> Result<RunSeat, Refusal> {
        let Self { account, name, party, team, tier } = self;
        let mut words = std::iter::once(&account).chain(&party).chain(&team).chain(&tier);
        if words.any(|it| it.is_empty() || it.len() > MAX_ID_BYTES) {
            let message =
                format!("an account, a party, a team or a tier is from 1 to {MAX_ID_BYTES} bytes");
            return Err(Refusal::bad("bad_request", message));
        }
        let name = tickhost_auth::clean_name(&name).ok_or_else(|| {
            Refusal::bad(
                "bad_name",
                "a name needs ASCII letters or digits, and cannot be all digits",
            )
        })?;
        Ok(RunSeat { account, name, party, team: team.unwrap_or_default(), tier })
    }
}

pub(super) fn is_plain_id(id: &str) -> bool {
    let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b"-_".contains(&byte);
    (1..=64).contains(&id.len()) && id.bytes().all(is_plain)
}

#[derive(Serialize, ToSchema)]
pub(super) struct IssuedSeat {
    /// For `/rooms/{id}?token=`.
    token: String,
    /// In Unix seconds.
    expires: u64,
}

/// Open a room. It answers once the room is warm.
#[utoipa::path(
    post, path = "/rooms", request_body = RoomRequest, security(("room_secret" = [])),
    responses(
        (status = 201, description = "It is open", body = Reception),
        (status = 400, description = "A bad game, level, level file, game file, save or run", body = Refusal),
        (status = 401, description = "Not the room secret", body = Refusal),
        (status = 403, description = "The server has no room secret", body = Refusal),
        (status = 409, description = "Another room has the id or the save slot", body = Refusal),
        (status = 502, description = "The level file, the game file or the save could not be fetched", body = Refusal),
        (status = 503, description = "draining, capacity, room_cap, run_cap, overloaded or step_time", body = Refusal),
    )
)]
pub(super) async fn open_room(
    _: Admin,
    State(shared): State<Arc<Shared>>,
    Body(request): Body<RoomRequest>,
) -> Result<(StatusCode, Json<Reception>), Refusal> {
    let RoomRequest {
        id,
        game,
        level,
        level_file,
        game_file,
        seats,
        mode,
        save_slot,
        save,
        private,
        join,
        run,
    } = request;
    if !id.as_deref().is_none_or(is_plain_id) {
        return Err(Refusal::bad("bad_request", "an id is from 1 to 64 letters, digits, - and _"));
    }
    if save_slot.as_ref().is_some_and(|slot| !is_slot_name(slot)) {
        return Err(Refusal::bad("bad_request", "a save slot is from 1 to 128 bytes, on one line"));
    }
    if seats.is_some_and(|seats| !(1..=MAX_SEATS).contains(&seats)) {
        return Err(Refusal::bad("bad_request", format!("seats must be from 1 to {MAX_SEATS}")));
    }
    if level.is_some() && level_file.is_some() {
        return Err(Refusal::bad("bad_request", "give level or level_file, and not both"));
    }
    let level = shared.rooms.catalog.find(game.as_deref(), level.as_deref())?;
    let tokens_only = join == Join::Token;
    let mut plan =
        Plan { seats, mode, private: private || tokens_only, tokens_only, ..Plan::on(level, None) };
    (plan.claim, plan.save_slot, plan.save) = (id, save_slot, save.map(Into::into));
    if let Some((run, ticket)) = run.map(RunRequest::checked).transpose()? {
        shared.rooms.reserve_run(&mut plan, Some(run), ticket)?;
    }
    shared.rooms.fetch_files(&mut plan, level_file.as_deref(), game_file.as_deref()).await?;
    let room = shared.rooms.open(plan)?;
    room.ready().await?;
    Ok((StatusCode::CREATED, Json(Reception::at(&shared, &room.id))))
}

/// Close a room. Its clients are closed with 4404.
#[utoipa::path(
    delete, path = "/rooms/{id}", params(("id" = String, Path)), security(("room_secret" = [])),
    responses(
        (status = 204, description = "It has closed"),
        (status = 400, description = "The id does not decode", body = Refusal),
        (status = 401, description = "Not the room secret", body = Refusal),
        (status = 403, description = "The server has no room secret", body = Refusal),
        (status = 404, description = "No such room", body = Refusal),
        (status = 409, description = "It is the default room", body = Refusal),
    )
)]
pub(super) async fn close_room(
    _: Admin,
    State(shared): State<Arc<Shared>>,
    PathId(id): PathId,
) -> Result<StatusCode, Refusal> {
    shared.rooms.close(&id).map(|()| StatusCode::NO_CONTENT)
}

/// Send a room on to another level. Everybody keeps their seat.
#[utoipa::path(
    post, path = "/rooms/{id}/level", params(("id" = String, Path)), request_body = LevelRequest,
    security(("room_secret" = [])),
    responses(
        (status = 204, description = "It changes on its next tick"),
        (status = 400, description = "A bad id or level", body = Refusal),
        (status = 401, description = "Not the room secret", body = Refusal),
        (status = 403, description = "The server has no room secret", body = Refusal),
        (status = 404, description = "No such room", body = Refusal),
        (status = 409, description = "It is in lockstep", body = Refusal),
    )
)]
pub(super) async fn change_level(
    _: Admin,
    State(shared): State<Arc<Shared>>,
    PathId(id): PathId,
    Body(LevelRequest { level }): Body<LevelRequest>,
) -> Result<StatusCode, Refusal> {
    let room = shared.rooms.find(&id).ok_or_else(Refusal::no_such_room)?;
    shared.rooms.change_level(&room, &level).await.map(|()| StatusCode::NO_CONTENT)
}

/// Make a join token for one account in one room.
#[utoipa::path(
    post, path = "/rooms/{id}/seats", params(("id" = String, Path)), request_body = SeatRequest,
    security(("room_secret" = [])),
    responses(
        (status = 201, description = "The token", body = IssuedSeat),
        (status = 400, description = "A bad id, account, name or party", body = Refusal),
        (status = 409, description = "The run has no seat for them", body = Refusal),
        (status = 401, description = "Not the room secret", body = Refusal),
        (status = 403, description = "The server has no room secret", body = Refusal),
        (status = 404, description = "No such room", body = Refusal),
    )
)]
pub(super) async fn issue_seat(
    _: Admin,
    State(shared): State<Arc<Shared>>,
    PathId(id): PathId,
    Body(request): Body<SeatRequest>,
) -> Result<(StatusCode, Json<IssuedSeat>), Refusal> {
    shared.rooms.expect(&id)?;
    let player = request.checked()?;
    match shared.rooms.find(&id).filter(|it| it.plan.run.is_some()) {
        Some(run) => run.add_to_run(player.clone()).await?,
        None if player.team.is_empty() && player.tier.is_none() => {}
        None => return Err(Refusal::bad("bad_request", "only a run's seat has a team or a tier")),
    }
    let RunSeat { account, name, party, .. } = player;
    let identity = Identity { account: Some(account), name: Some(name), party };
    let (token, expires) = shared.access.issue(&id, &identity);
    if let Some(room) = shared.rooms.find(&id) {
        room.hold_until(
            shared.rooms.clock.now().saturating_add(shared.access.settings.token_lifetime),
        );
    }
    Ok((StatusCode::CREATED, Json(IssuedSeat { token, expires })))
}

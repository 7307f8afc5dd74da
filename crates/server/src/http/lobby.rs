//! The routes that a page calls before it joins a room.

use std::sync::Arc;

use axum::extract::State;
use axum::http::{HeaderMap, StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};
use axum::{Extension, Json};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use utoipa::ToSchema;

use super::caller::Caller;
use super::extract::{Admin, Body};
use super::{Shared, room_path};
use crate::fleet::{Listing, placing};
use crate::refusal::Refusal;
use crate::rooms::Plan;
use crate::tick::run_summary;

#[derive(Serialize, ToSchema)]
pub(super) struct Offer {
    /// The server's own game comes first.
    games: Vec<OfferedGame>,
    default_room: bool,
    /// `open`, or `token` where every connection needs a join token.
    join: String,
    /// Whether accounts can sign in.
    sign_in: bool,
    debug_commands: bool,
    /// Whether it records its rooms.
    replays: bool,
    /// Whether rooms can be watched with no seat.
    spectators: bool,
    /// Set on a server that reloads its level when that is saved.
    dev: Option<Dev>,
}

#[derive(Serialize, ToSchema)]
struct Dev {
    /// What is wrong with the level as it was last saved.
    error: Option<String>,
}

#[derive(Serialize, ToSchema)]
struct OfferedGame {
    name: String,
    sim_version: String,
    /// Those that open on demand. The server's own comes first.
    levels: Vec<String>,
}

#[derive(Serialize, ToSchema)]
pub(super) struct RoomList {
    rooms: Vec<ListedRoom>,
}

#[derive(Serialize, ToSchema)]
struct ListedRoom {
    #[serde(flatten)]
    listing: Listing,
    /// It is left out for a public room.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    private: bool,
    /// For a run: its `mission`, `phase` and `seats`, the accounts that have `gone`, and the `open` seats by team.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<Object>)]
    run: Option<Value>,
}

/// Unknown keys are ignored, so that a page of another version can still be told to reload.
#[derive(Deserialize, ToSchema)]
pub(super) struct MatchRequest {
    /// By default the first game that has the level.
    game: Option<String>,
    /// Not a `test-*` level. By default the server's own level.
    level: Option<String>,
    /// The client's simulation version.
    sim_version: Option<String>,
    /// Opens an unlisted room.
    private: Option<bool>,
}

#[derive(Serialize, ToSchema)]
pub(super) struct Match {
    id: String,
    /// Where to open the WebSocket.
    path: String,
    /// The room's own address, if it is on another server. A client at `path` is sent on there.
    url: Option<String>,
    game: String,
    level: String,
}

/// What this server offers.
#[utoipa::path(get, path = "/games", responses((status = 200, description = "OK", body = Offer)))]
pub(super) async fn games(State(shared): State<Arc<Shared>>) -> Json<Offer> {
    let games = shared.rooms.catalog.games.iter().map(|game| OfferedGame {
        name: game.def.name.to_owned(),
        sim_version: game.sim_version.clone(),
        levels: shared.rooms.catalog.offered(game),
    });
    let access = &shared.access.settings;
    Json(Offer {
        games: games.collect(),
        default_room: shared.rooms.settings.default_room,
        join: if access.tokens_only { "token" } else { "open" }.to_owned(),
        sign_in: access.verifier.is_some(),
        debug_commands: shared.debug_commands,
        replays: shared.rooms.recordings.is_some(),
        spectators: shared.rooms.takes_spectators(),
        dev: shared.dev_error.as_ref().map(|error| Dev { error: error.borrow().clone() }),
    })
}

/// The public rooms, with those that it has placed on other servers. The room secret adds this server's
/// private rooms and runs.
#[utoipa::path(
    get, path = "/rooms", security((), ("room_secret" = [])),
    responses((status = 200, description = "OK", body = RoomList))
)]
pub(super) async fn list_rooms(
    admin: Result<Admin, Refusal>,
    State(shared): State<Arc<Shared>>,
) -> Json<RoomList> {
    let mut shown = shared.rooms.all();
    shown.retain(|room| (admin.is_ok() || !room.plan.private) && !room.has_ended());
    let here = shown.iter().filter_map(|room| {
        let report = room.report()?;
        let listing = Listing {
            id: report.id.clone(),
            game: report.game.to_owned(),
            level: report.level.clone(),
            sim_version: report.sim_version.clone(),
            players: report.seats_taken,
            seats: report.seats,
            spectators: report.spectators,
        };
        let run = report.run.as_ref().map(run_summary);
        Some(ListedRoom { listing, private: room.plan.private, run })
    });
    let placed = shared.fleet.placed.listings().into_iter();
    let elsewhere = placed.filter(|room| shared.rooms.find(&room.id).is_none());
    let elsewhere = elsewhere.map(|listing| ListedRoom { listing, private: false, run: None });
    Json(RoomList { rooms: here.chain(elsewhere).collect() })
}

/// Find a public room with a free seat, or open one.
#[utoipa::path(
    post, path = "/matchmake", request_body = MatchRequest,
    responses(
        (status = 200, description = "The room is open", body = Match),
        (status = 400, description = "An unknown game or level, or a test level", body = Refusal),
        (status = 403, description = "The server needs join tokens", body = Refusal),
        (status = 409, description = "The client is stale, and must reload", body = Refusal),
        (status = 429, description = "This address has opened too many rooms", body = Refusal),
        (status = 503, description = "draining, capacity, room_cap, overloaded, step_time or no_server", body = Refusal),
    )
)]
pub(super) async fn matchmake(
    State(shared): State<Arc<Shared>>,
    Extension(caller): Extension<Caller>,
    Body(request): Body<MatchRequest>,
) -> Result<Json<Match>, Refusal> {
    if shared.access.settings.tokens_only {
        let message = "this server needs a join token, and does no matchmaking";
        return Err(Refusal::new(StatusCode::FORBIDDEN, "token_required", message));
    }
    let (catalog, game) = (&shared.rooms.catalog, request.game.as_deref());
    let level = catalog.find_public(game, request.level.as_deref());
    // A stale page may well ask for a level that has gone.
    let ours = &level.clone().or_else(|_| catalog.find(game, None))?.game.sim_version;
    if request.sim_version.is_some_and(|theirs| theirs != *ours) {
        let message = format!("the server runs version {ours}: reload the page");
        return Err(Refusal::new(StatusCode::CONFLICT, "stale", message));
    }
    let (level, private) = (level?, request.private.unwrap_or(false));
    let plan = Plan { private, ..Plan::on(level, Some(caller.remote.ip())) };
    let (id, url) = placing::matchmake(shared.clone(), plan).await?;
    let (game, level) = (level.game.def.name.to_owned(), level.name.clone());
    Ok(Json(Match { path: room_path(&id), id, url, game, level }))
}

/// A level that a room has loaded, by its hash. It never changes, and any origin may read it.
#[utoipa::path(
    get, path = "/levels/{hash}.json", params(("hash" = String, Path)),
    responses(
        (status = 200, description = "The level", body = Object),
        (status = 404, description = "No level has that hash", body = Refusal),
    )
)]
pub(super) async fn level(shared: State<Arc<Shared>>, uri: Uri, headers: HeaderMap) -> Response {
    let path = uri.path().trim_start_matches('/');
    let hash = path.strip_prefix("levels/").and_then(|file| file.strip_suffix(".json"));
    let missing = || Refusal::new(StatusCode::NOT_FOUND, "no_such_level", "no level has that hash");
    let file = shared.rooms.level_file(hash.unwrap_or_default()).await.ok_or_else(missing);
    let response = file.map(|file| file.respond(path, true, &headers));
    ([(header::ACCESS_CONTROL_ALLOW_ORIGIN, "*")], response).into_response()
}

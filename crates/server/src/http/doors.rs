//! The routes that become WebSockets. A refusal upgrades first and then closes, because a page
//! can read a close code and cannot read a failed upgrade.

use std::sync::Arc;

use axum::extract::State;
use axum::extract::{FromRequestParts, WebSocketUpgrade};
use axum::http::request::Parts;
use axum::http::{HeaderMap, Uri};
use axum::response::Response;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use tickhost_core::Identity;

use super::caller::{self, Caller};
use super::extract::PathId;
use super::listener::Local;
use super::runs::DebugSeat;
use super::{Shared, websocket};
use crate::Visit;
use crate::refusal::Refusal;
use crate::rooms::DEFAULT_ROOM;

/// A request for a WebSocket.
pub(super) struct Knock {
    upgrade: WebSocketUpgrade,
    caller: Caller,
    local: Local,
    uri: Uri,
    shared: Arc<Shared>,
}

impl FromRequestParts<Arc<Shared>> for Knock {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, shared: &Arc<Shared>) -> Result<Self, Refusal> {
        let upgrade = WebSocketUpgrade::from_request_parts(parts, shared).await.ok();
        let (Some(upgrade), Some(&caller), Some(&local)) =
            (upgrade, parts.extensions.get(), parts.extensions.get())
        else {
            return Err(Refusal::bad("not_websocket", "this route takes only WebSockets"));
        };
        Ok(Self { upgrade, caller, local, uri: parts.uri.clone(), shared: shared.clone() })
    }
}

impl Knock {
    fn query(&self, name: &str) -> Option<String> {
        let mut pairs = form_urlencoded::parse(self.uri.query()?.as_bytes());
        pairs.find(|(key, _)| key == name).map(|(_, value)| value.into_owned())
    }

    fn resumes(&self) -> bool {
        self.query("resume").is_some_and(|it| it == "1")
    }

    fn enter(self, room: Result<String, Refusal>, identity: Option<Identity>) -> Response {
        let pass = room.as_ref().ok().zip(self.query("pass"));
        let pass = pass.and_then(|(room, text)| self.shared.access.read_pass(room, &text));
        let is_foreign = self.caller.is_foreign && pass.is_none();
        let room = if is_foreign { Err(caller::foreign()) } else { room };
        let mut visit = Visit::new(self.caller.remote, room.as_deref().unwrap_or_default());
        visit.refusal = room.err().map(Into::into);
        (visit.token, visit.pass) = (self.query("token"), pass);
        (visit.resuming, visit.identity) = (self.resumes(), identity);
        websocket::accept(self.upgrade, self.shared, visit, self.local.0.ip())
    }
}

/// The page. With an `Upgrade` header, as `/ws`.
#[utoipa::path(get, path = "/", responses((status = 200, description = "The page")))]
pub(super) async fn page(
    shared: State<Arc<Shared>>,
    headers: HeaderMap,
    knock: Result<Knock, Refusal>,
) -> Response {
    match knock {
        Ok(knock) => join_default(knock).await,
        Err(_) => shared.page.respond("/", &headers).await,
    }
}

/// A WebSocket into the default room.
#[utoipa::path(
    get, path = "/ws",
    params(
        ("run" = Option<String>, Query, description = "With debug commands on: a mission to run"),
        ("team" = Option<String>, Query, description = "The team to join in that run"),
        ("tag" = Option<String>, Query, description = "Tells two runs of one mission apart"),
        ("roster" = Option<u16>, Query, description = "How many players it waits for"),
        ("token" = Option<String>, Query, description = "A join token"),
        ("resume" = Option<u8>, Query, description = "1 when taking a seat back"),
    ),
    responses((status = 101, description = "A WebSocket. A refusal is its close code"))
)]
pub(super) async fn join_default(knock: Knock) -> Response {
    let Some(mission) = knock.query("run").filter(|_| !knock.caller.is_foreign) else {
        return knock.enter(Ok(DEFAULT_ROOM.to_owned()), None);
    };
    let players = knock.query("roster").and_then(|it| it.parse().ok());
    let seat = DebugSeat { mission, team: knock.query("team"), tag: knock.query("tag"), players };
    let taken = seat.take(&knock.shared, knock.resumes()).await;
    let identity = taken.as_ref().ok().map(|it| it.1.clone());
    knock.enter(taken.map(|it| it.0), identity)
}

/// A WebSocket into a room.
#[utoipa::path(
    get, path = "/rooms/{id}",
    params(
        ("id" = String, Path),
        ("pass" = Option<String>, Query, description = "From the server that sent the client on"),
        ("token" = Option<String>, Query, description = "A join token"),
        ("resume" = Option<u8>, Query, description = "1 when taking a seat back"),
    ),
    responses(
        (status = 101, description = "A WebSocket. A refusal is its close code"),
        (status = 400, description = "The id does not decode", body = Refusal),
    )
)]
pub(super) async fn join_room(PathId(id): PathId, knock: Knock) -> Response {
    knock.enter(Ok(id), None)
}

/// A WebSocket into a bundled level's room, which opens on demand.
#[utoipa::path(
    get, path = "/game",
    params(
        ("level" = String, Query, description = "A bundled level, other than a test-* one"),
        ("game" = Option<String>, Query, description = "By default the first that has the level"),
        ("token" = Option<String>, Query, description = "A join token"),
        ("resume" = Option<u8>, Query, description = "1 when taking a seat back"),
    ),
    responses((status = 101, description = "A WebSocket. A refusal is its close code"))
)]
pub(super) async fn join_level(knock: Knock) -> Response {
    let (catalog, game) = (&knock.shared.rooms.catalog, knock.query("game"));
    let level = catalog.find_public(game.as_deref(), knock.query("level").as_deref());
    let room = level.map(|level| level.room_id());
    knock.enter(room, None)
}

/// The path of a room's WebSocket.
pub(crate) fn room_path(id: &str) -> String {
    // The id of a level's room holds the level's name, which may be a file's.
    const UNSAFE: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_');
    format!("/rooms/{}", utf8_percent_encode(id, UNSAFE))
}

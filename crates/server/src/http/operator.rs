//! The operator's page, and the routes that only it needs.

use std::collections::BTreeMap;
use std::sync::Arc;

use axum::Json;
use axum::extract::State;
use axum::http::{HeaderMap, StatusCode, Uri};
use axum::response::Response;
use serde::Serialize;
use tickhost_core::Seat;

use super::Shared;
use super::extract::{Admin, PathId, path_number};
use super::health::Health;
use crate::clock::Clock;
use crate::metrics::LANES;
use crate::refusal::Refusal;
use crate::tick::Errand;

#[derive(Serialize)]
pub(super) struct Overview {
    #[serde(flatten)]
    health: Health,
    server_id: String,
    version: &'static str,
    draining: bool,
    capacity: usize,
    default_room: bool,
    uptime_ms: u128,
    bytes: BTreeMap<&'static str, Bytes>,
}

#[derive(Serialize)]
struct Bytes {
    up: u64,
    down: u64,
}

/// The operator's page. It holds no data, and asks for the room secret.
#[utoipa::path(get, path = "/admin", responses((status = 200, description = "The page")))]
pub(super) async fn page(shared: State<Arc<Shared>>, headers: HeaderMap) -> Response {
    shared.page.respond("/admin.html", &headers).await
}

/// All that the operator's page shows.
#[utoipa::path(
    get, path = "/admin/state", security(("room_secret" = [])),
    responses(
        (status = 200, description = "OK", body = Object),
        (status = 401, description = "Not the room secret", body = Refusal),
        (status = 403, description = "The server has no room secret", body = Refusal),
    )
)]
pub(super) async fn state(admin: Admin, State(shared): State<Arc<Shared>>) -> Json<Overview> {
    let rooms = &shared.rooms;
    let bytes = LANES.map(|lane| {
        let traffic = rooms.metrics.traffic(lane);
        (lane, Bytes { up: traffic.up.get(), down: traffic.down.get() })
    });
    Json(Overview {
        health: Health::of(&shared, Some(admin)),
        server_id: shared.fleet.id(),
        version: env!("CARGO_PKG_VERSION"),
        draining: rooms.draining.is_cancelled(),
        capacity: rooms.settings.capacity,
        default_room: rooms.settings.default_room,
        uptime_ms: rooms.clock.now().as_millis(),
        bytes: bytes.into(),
    })
}

/// Put a player out, with 4403. An account is kept out of the room from then on.
#[utoipa::path(
    delete, path = "/rooms/{id}/seats/{seat}", security(("room_secret" = [])),
    params(("id" = String, Path), ("seat" = u16, Path)),
    responses(
        (status = 204, description = "The seat is free"),
        (status = 400, description = "A bad id or seat", body = Refusal),
        (status = 401, description = "Not the room secret", body = Refusal),
        (status = 403, description = "The server has no room secret", body = Refusal),
        (status = 404, description = "no_such_room or no_such_seat", body = Refusal),
    )
)]
pub(super) async fn remove_player(
    _: Admin,
    State(shared): State<Arc<Shared>>,
    PathId(id): PathId,
    uri: Uri,
) -> Result<StatusCode, Refusal> {
    let seat = Seat(path_number(&uri, 4, "seat")?);
    let room = shared.rooms.find(&id).ok_or_else(Refusal::no_such_room)?.ready().await?;
    if !room.ask(|answer| Errand::Remove(seat, answer)).await.ok_or_else(Refusal::no_such_room)? {
        return Err(Refusal::new(StatusCode::NOT_FOUND, "no_such_seat", "nobody has that seat"));
    }
    tracing::info!(room = id, seat = seat.0, "a player was removed");
    Ok(StatusCode::NO_CONTENT)
}

/// Drain the server, as SIGTERM does.
#[utoipa::path(
    post, path = "/drain", security(("room_secret" = [])),
    responses(
        (status = 202, description = "It is draining"),
        (status = 401, description = "Not the room secret", body = Refusal),
        (status = 403, description = "The server has no room secret", body = Refusal),
    )
)]
pub(super) async fn drain(_: Admin, shared: State<Arc<Shared>>) -> StatusCode {
    shared.rooms.draining.cancel();
    StatusCode::ACCEPTED
}

//! The routes by which one server hands a room to another.

use std::sync::Arc;

use axum::Json;
use axum::extract::{FromRequestParts, Request, State};
use axum::http::StatusCode;
use axum::http::request::Parts;

use super::Shared;
use super::extract::{Admin, Body, PathId, path_number, read_body};
use crate::fleet::{Offer, Receipt, Reception, receiving};
use crate::refusal::Refusal;

const MAX_BYTES: usize = 256 << 20;
const MAX_LINEAGE_BYTES: usize = 64;

/// A room's lineage and an epoch, from a caller with the room secret.
pub(super) struct Attempt(String, u64);

impl FromRequestParts<Arc<Shared>> for Attempt {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, shared: &Arc<Shared>) -> Result<Self, Refusal> {
        Admin::from_request_parts(parts, shared).await?;
        let PathId(lineage) = PathId::from_request_parts(parts, shared).await?;
        if lineage.len() > MAX_LINEAGE_BYTES {
            let message = format!("a lineage is up to {MAX_LINEAGE_BYTES} bytes");
            return Err(Refusal::bad("bad_id", message));
        }
        // It has room to rise, and zero is a room's that has never moved.
        let epoch: std::num::NonZeroU32 = path_number(&parts.uri, 3, "epoch")?;
        Ok(Self(lineage, epoch.get().into()))
    }
}

/// Between servers: offer a room.
#[utoipa::path(
    put, path = "/handovers/{lineage}/{epoch}", security(("room_secret" = [])),
    params(("lineage" = String, Path), ("epoch" = u32, Path)), request_body = Object,
    responses(
        (status = 200, description = "It has a place", body = Object),
        (status = 409, description = "other_version, stale_epoch or slot_in_use", body = Refusal),
        (status = 503, description = "draining, capacity, room_cap, overloaded or step_time", body = Refusal),
    )
)]
pub(super) async fn offer(
    Attempt(lineage, epoch): Attempt,
    State(shared): State<Arc<Shared>>,
    Body(offer): Body<Offer, MAX_BYTES>,
) -> Result<Json<Reception>, Refusal> {
    receiving::offer(&shared, (lineage, epoch), offer).await.map(Json)
}

/// Between servers: send the state of a room that stands still.
#[utoipa::path(
    put, path = "/handovers/{lineage}/{epoch}/state", security(("room_secret" = [])),
    params(("lineage" = String, Path), ("epoch" = u32, Path)),
    request_body(content_type = "application/octet-stream"),
    responses(
        (status = 200, description = "Its tick and hash, as restored", body = Object),
        (status = 400, description = "It is damaged", body = Refusal),
        (status = 404, description = "No such offer stands", body = Refusal),
    )
)]
pub(super) async fn state(
    Attempt(lineage, epoch): Attempt,
    State(shared): State<Arc<Shared>>,
    request: Request,
) -> Result<Json<Receipt>, Refusal> {
    let body = read_body(request, MAX_BYTES, &shared).await?;
    receiving::state(&shared, (&lineage, epoch), &body).await.map(Json)
}

/// Between servers: give the room up. It may be sent again.
#[utoipa::path(
    post, path = "/handovers/{lineage}/{epoch}/commit", security(("room_secret" = [])),
    params(("lineage" = String, Path), ("epoch" = u32, Path)),
    responses(
        (status = 204, description = "This server owns the room"),
        (status = 404, description = "No such state waits", body = Refusal),
    )
)]
pub(super) async fn commit(
    Attempt(lineage, epoch): Attempt,
    State(shared): State<Arc<Shared>>,
) -> Result<StatusCode, Refusal> {
    receiving::commit(&shared, (&lineage, epoch)).map(|()| StatusCode::NO_CONTENT)
}

/// Between servers: withdraw an offer. After its commit, this does nothing.
#[utoipa::path(
    delete, path = "/handovers/{lineage}/{epoch}", security(("room_secret" = [])),
    params(("lineage" = String, Path), ("epoch" = u32, Path)),
    responses((status = 204, description = "No such offer stands now"))
)]
pub(super) async fn call_off(
    Attempt(lineage, epoch): Attempt,
    State(shared): State<Arc<Shared>>,
) -> StatusCode {
    receiving::call_off(&shared, (&lineage, epoch));
    StatusCode::NO_CONTENT
}

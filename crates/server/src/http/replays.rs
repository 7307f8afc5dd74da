//! The routes that list recordings and hand out their tracks.

use axum::Json;
use axum::body::Body;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value, json};
use tickhost_replay::{Folder, Summary, Timeline};
use tokio::io::AsyncReadExt;
use tokio_util::io::ReaderStream;

use super::extract::PathId;
use super::replay_reader::Reader;
use crate::refusal::Refusal;

const PAGE_LENGTH: usize = 100;

fn respond(content_type: &'static str, body: impl Into<Body>) -> Response {
    let headers =
        [(header::CONTENT_TYPE, content_type), (header::CACHE_CONTROL, "private, no-cache")];
    (headers, body.into()).into_response()
}

/// The recordings that the caller may see, newest first. Each of these routes takes `room`, `token`
/// and the room secret.
#[utoipa::path(
    get, path = "/replays",
    params(
        ("room" = Option<String>, Query, description = "A private room's id, from its link"),
        ("token" = Option<String>, Query, description = "A join token for it, if it needs one"),
        ("before" = Option<String>, Query, description = "The last id of the page before"),
    ),
    responses(
        (status = 200, description = "A hundred at most", body = Object),
        (status = 401, description = "Not the room secret", body = Refusal),
    )
)]
pub(super) async fn list(reader: Reader) -> Result<Json<Value>, Refusal> {
    let Reader { recordings, query, pass } = reader;
    let list = move |folder: &Folder| {
        let ids = folder.ids().map_err(|error| {
            Refusal::failed(format!("the recordings cannot be listed: {error}"))
        })?;
        let before = query.get("before");
        let skipped = before
            .map_or(0, |it| ids.iter().position(|id| id == it).map_or(ids.len(), |at| at + 1));
        let summaries = ids[skipped..].iter().filter_map(|id| folder.summary(id));
        Ok(summaries.filter(|it| pass.allows(it)).take(PAGE_LENGTH + 1).collect())
    };
    let found: Vec<Summary> = match recordings {
        Some(recordings) => recordings.read(list).await?,
        None => Vec::new(),
    };
    let (page, rest) = found.split_at(found.len().min(PAGE_LENGTH));
    Ok(Json(json!({"replays": page, "more": !rest.is_empty()})))
}

/// A recording's line in the list, with its level, its game file and its schema.
#[utoipa::path(
    get, path = "/replays/{id}", params(("id" = String, Path)),
    responses(
        (status = 200, description = "OK", body = Object),
        (status = 404, description = "There is none that the caller may see", body = Refusal),
        (status = 422, description = "It cannot be read", body = Refusal),
    )
)]
pub(super) async fn manifest(reader: Reader, PathId(id): PathId) -> Result<Response, Refusal> {
    let manifest =
        reader.with(id, |summary, mut recording, _| recording.manifest(&summary)).await?;
    Ok(respond("application/json", manifest))
}

/// Its line in the list alone, for following one that grows.
#[utoipa::path(
    get, path = "/replays/{id}/summary", params(("id" = String, Path)),
    responses(
        (status = 200, description = "OK", body = Object),
        (status = 404, description = "There is none that the caller may see", body = Refusal),
        (status = 422, description = "It cannot be read", body = Refusal),
    )
)]
pub(super) async fn line(reader: Reader, PathId(id): PathId) -> Result<Response, Refusal> {
    let json = reader.with(id, |summary, _, _| Ok(json!(summary).to_string())).await?;
    Ok(respond("application/json", json))
}

/// Its events and bookmarks, a thousand of each sort at most.
#[utoipa::path(
    get, path = "/replays/{id}/timeline",
    params(("id" = String, Path), ("after" = Option<u32>, Query, description = "A tick")),
    responses(
        (status = 200, description = "OK", body = Object),
        (status = 404, description = "There is none that the caller may see", body = Refusal),
        (status = 422, description = "It cannot be read", body = Refusal),
    )
)]
pub(super) async fn timeline(reader: Reader, PathId(id): PathId) -> Result<Response, Refusal> {
    let after = reader.tick("after")?;
    let read = reader.with(id, move |_, mut recording, _| {
        let later = after.map(|tick| Timeline::after(&mut recording, tick)).transpose()?;
        let mut timeline = later.unwrap_or_default();
        timeline.read(&mut recording).map(|()| timeline.to_json())
    });
    Ok(respond("application/json", read.await?))
}

/// The ten seconds of its view track that hold a tick.
#[utoipa::path(
    get, path = "/replays/{id}/view", params(("id" = String, Path), ("tick" = u32, Query)),
    responses(
        (status = 200, description = "A segment", content_type = "application/octet-stream"),
        (status = 400, description = "The tick is missing, or no whole number", body = Refusal),
        (status = 404, description = "There is none that the caller may see", body = Refusal),
        (status = 422, description = "That part cannot be read", body = Refusal),
    )
)]
pub(super) async fn view(reader: Reader, PathId(id): PathId) -> Result<Response, Refusal> {
    let tick = reader.tick("tick")?.ok_or_else(|| Refusal::bad("bad_request", "give a `tick`"))?;
    let segment = reader.with(id, move |_, mut recording, _| recording.segment(tick)).await?;
    Ok(respond("application/octet-stream", segment))
}

/// The whole file, with its input track, once its room has closed.
#[utoipa::path(
    get, path = "/replays/{id}/file", params(("id" = String, Path)),
    responses(
        (status = 200, description = "The .tkr file", content_type = "application/octet-stream"),
        (status = 404, description = "There is none that the caller may see", body = Refusal),
        (status = 409, description = "Its room is live", body = Refusal),
        (status = 422, description = "It cannot be read", body = Refusal),
    )
)]
pub(super) async fn file(reader: Reader, PathId(id): PathId) -> Result<Response, Refusal> {
    let (summary, file) =
        reader.with(id, |it, _, folder| Ok((it.clone(), folder.file(&it.id)?))).await?;
    if summary.room_is_live {
        let message = "the input track holds its room's secrets, and that room is still open";
        return Err(Refusal::new(StatusCode::CONFLICT, "live", message));
    }
    let name = utf8_percent_encode(&summary.id, NON_ALPHANUMERIC);
    let headers = [
        (header::CONTENT_DISPOSITION, format!("attachment; filename*=UTF-8''{name}.tkr")),
        (header::CONTENT_LENGTH, summary.bytes.to_string()),
    ];
    let bytes =
        ReaderStream::with_capacity(tokio::fs::File::from_std(file).take(summary.bytes), 64 << 10);
    Ok((headers, respond("application/octet-stream", Body::from_stream(bytes))).into_response())
}

//! The routes that list recordings and hand out their tracks.

use std::collections::BTreeMap;
use std::fs::File;
use std::sync::Arc;

use axum::Json;
use axum::body::Body;
use axum::extract::FromRequestParts;
use axum::http::request::Parts;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value, json};
use tickhost_replay::{Access, Error, Folder, Recording, Summary, Timeline};
use tokio::io::AsyncReadExt;
use tokio_util::io::ReaderStream;

use super::Shared;
use super::extract::{Admin, PathId};
use crate::recordings::Recordings;
use crate::refusal::Refusal;

const PAGE_LENGTH: usize = 100;

/// A request for recordings, and what it has to show for them.
pub(super) struct Reader {
    recordings: Option<Arc<Recordings>>,
    query: BTreeMap<String, String>,
    pass: Pass,
}

#[derive(Clone)]
struct Pass {
    is_admin: bool,
    room: Option<String>,
    /// Whether it has a join token for that room. An expired one does.
    has_token: bool,
    server_needs_token: bool,
}

impl FromRequestParts<Arc<Shared>> for Reader {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, shared: &Arc<Shared>) -> Result<Self, Refusal> {
        let is_admin = parts.headers.contains_key(header::AUTHORIZATION);
        if is_admin {
            Admin::from_request_parts(parts, shared).await?;
        }
        let pairs = form_urlencoded::parse(parts.uri.query().unwrap_or_default().as_bytes());
        let query: BTreeMap<String, String> = pairs.into_owned().collect();
        let room = query.get("room").cloned();
        let ticket = room.as_ref().zip(query.get("token"));
        let has_token = ticket.is_some_and(|(room, token)| shared.access.has_issued(room, token));
        let server_needs_token = shared.access.settings.tokens_only;
        let pass = Pass { is_admin, room, has_token, server_needs_token };
        Ok(Self { recordings: shared.rooms.recordings.clone(), query, pass })
    }
}

impl Pass {
    /// A file with no readable head shows its name and its fault, and has nothing else to give.
    fn allows(&self, summary: &Summary) -> bool {
        let head = summary.head.as_ref();
        let rooms = self.room.as_ref().zip(head.and_then(|head| head.room.as_ref()));
        let has_link = rooms.is_some_and(|(given, room)| tickhost_auth::secrets_match(given, room));
        match head.map_or(Access::Public, |head| head.access) {
            _ if self.is_admin => true,
            Access::Public if !self.server_needs_token => true,
            Access::Link if !self.server_needs_token => has_link,
            _ => has_link && self.has_token,
        }
    }
}

impl Reader {
    async fn with<T: Send + 'static>(
        &self,
        id: String,
        job: impl FnOnce(Summary, Recording<File>, &Folder) -> Result<T, Error> + Send + 'static,
    ) -> Result<T, Refusal> {
        let missing =
            || Refusal::new(StatusCode::NOT_FOUND, "no_such_replay", "there is no such recording");
        let pass = self.pass.clone();
        let read = move |folder: &Folder| {
            let summary = folder.summary(&id).filter(|it| pass.allows(it)).ok_or_else(missing)?;
            folder.open(&id).and_then(|recording| job(summary, recording, folder)).map_err(
                |error| {
                    let message = format!("there is a fault in the recording: {error}");
                    Refusal::new(StatusCode::UNPROCESSABLE_ENTITY, "unreadable", message)
                },
            )
        };
        self.recordings.as_ref().ok_or_else(missing)?.read(read).await
    }
}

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

/// Its events and bookmarks, a thousand of each sort at most.
#[utoipa::path(
    get, path = "/replays/{id}/timeline", params(("id" = String, Path)),
    responses(
        (status = 200, description = "OK", body = Object),
        (status = 404, description = "There is none that the caller may see", body = Refusal),
        (status = 422, description = "It cannot be read", body = Refusal),
    )
)]
pub(super) async fn timeline(reader: Reader, PathId(id): PathId) -> Result<Response, Refusal> {
    let read = reader.with(id, |_, mut recording, _| {
        let mut timeline = Timeline::default();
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
    let tick = reader.query.get("tick").and_then(|tick| tick.parse().ok());
    let tick = tick.ok_or_else(|| Refusal::bad("bad_request", "give a whole number as `tick`"))?;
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

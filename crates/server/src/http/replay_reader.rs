//! Who may read which recording.

use std::collections::BTreeMap;
use std::fs::File;
use std::sync::Arc;

use axum::extract::FromRequestParts;
use axum::http::request::Parts;
use axum::http::{StatusCode, header};
use tickhost_replay::{Access, Error, Folder, Recording, Summary};

use super::Shared;
use super::extract::Admin;
use crate::recordings::Recordings;
use crate::refusal::Refusal;

/// A request for recordings, and what it has to show for them.
pub(super) struct Reader {
    pub(super) recordings: Option<Arc<Recordings>>,
    pub(super) query: BTreeMap<String, String>,
    pub(super) pass: Pass,
}

#[derive(Clone)]
pub(super) struct Pass {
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
    pub(super) fn allows(&self, summary: &Summary) -> bool {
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
    pub(super) fn tick(&self, name: &str) -> Result<Option<u32>, Refusal> {
        let tick = self.query.get(name).map(|text| text.parse()).transpose();
        tick.map_err(|_| Refusal::bad("bad_request", format!("`{name}` must be a whole number")))
    }

    pub(super) async fn with<T: Send + 'static>(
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
                    let message = format!("the recording has a fault: {error}");
                    Refusal::new(StatusCode::UNPROCESSABLE_ENTITY, "unreadable", message)
                },
            )
        };
        self.recordings.as_ref().ok_or_else(missing)?.read(read).await
    }
}

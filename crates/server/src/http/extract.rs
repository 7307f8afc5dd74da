//! The parts of a request that more than one route reads.

use std::sync::Arc;

use axum::extract::{FromRequest, FromRequestParts, Request};
use axum::http::request::Parts;
use axum::http::{StatusCode, header};
use percent_encoding::percent_decode_str;
use serde::de::DeserializeOwned;

use super::Shared;
use crate::refusal::Refusal;

const BODY_BYTES: usize = 16 * 1024;

/// Proof that the request carries the room secret.
pub(super) struct Admin;

impl FromRequestParts<Arc<Shared>> for Admin {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, shared: &Arc<Shared>) -> Result<Self, Refusal> {
        let Some(secret) = &shared.access.settings.room_secret else {
            let message = "the admin routes are off, because the server has no room secret";
            return Err(Refusal::new(StatusCode::FORBIDDEN, "admin_off", message));
        };
        let given = parts.headers.get(header::AUTHORIZATION).and_then(|it| it.to_str().ok());
        let is_right = given.and_then(|it| it.split_once(' ')).is_some_and(|(scheme, given)| {
            scheme.eq_ignore_ascii_case("bearer")
                && tickhost_auth::secrets_match(given.trim_start(), secret)
        });
        is_right.then_some(Self).ok_or_else(|| {
            let message = "send the room secret as `Authorization: Bearer <secret>`";
            Refusal::new(StatusCode::UNAUTHORIZED, "unauthorized", message)
        })
    }
}

/// The id in `/rooms/{id}` or `/replays/{id}`.
pub(super) struct PathId(pub(super) String);

impl<S: Sync> FromRequestParts<S> for PathId {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Refusal> {
        let raw = parts.uri.path().split('/').nth(2).unwrap_or_default();
        let is_escape =
            |rest: &str| rest.bytes().take(2).filter(u8::is_ascii_hexdigit).count() == 2;
        match percent_decode_str(raw).decode_utf8() {
            Ok(id) if raw.split('%').skip(1).all(is_escape) => Ok(Self(id.into_owned())),
            _ => Err(Refusal::bad("bad_id", "the id is not percent-encoded UTF-8")),
        }
    }
}

/// A small JSON body that came in time. No body counts as `{}`.
pub(super) struct Body<T>(pub(super) T);

impl<T: DeserializeOwned> FromRequest<Arc<Shared>> for Body<T> {
    type Rejection = Refusal;

    async fn from_request(request: Request, shared: &Arc<Shared>) -> Result<Self, Refusal> {
        let read = axum::body::to_bytes(request.into_body(), BODY_BYTES);
        let read = tokio::time::timeout(shared.limits.handshake_timeout, read).await;
        let bytes = read
            .map_err(|_| {
                Refusal::new(StatusCode::REQUEST_TIMEOUT, "timeout", "the body came too slowly")
            })?
            .map_err(|_| {
                let message = format!("the body is cut short, or over {BODY_BYTES} bytes");
                Refusal::new(StatusCode::PAYLOAD_TOO_LARGE, "too_large", message)
            })?;
        let parsed = serde_json::from_slice(if bytes.is_empty() { b"{}" } else { &bytes });
        parsed.map(Self).map_err(|error| {
            Refusal::bad("bad_request", format!("the body is not the JSON expected: {error}"))
        })
    }
}

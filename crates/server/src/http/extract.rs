//! The parts of a request that more than one route reads.

use std::str::FromStr;
use std::sync::Arc;

use axum::body::Bytes;
use axum::extract::{FromRequest, FromRequestParts, Request};
use axum::http::request::Parts;
use axum::http::{HeaderMap, StatusCode, Uri, header};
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
        demand_bearer(&parts.headers, secret, "room secret").map(|()| Self)
    }
}

pub(super) fn demand_bearer(headers: &HeaderMap, secret: &str, name: &str) -> Result<(), Refusal> {
    let given = headers.get(header::AUTHORIZATION).and_then(|it| it.to_str().ok());
    let is_right = given.and_then(|it| it.split_once(' ')).is_some_and(|(scheme, given)| {
        scheme.eq_ignore_ascii_case("bearer")
            && tickhost_auth::secrets_match(given.trim_start(), secret)
    });
    is_right.then_some(()).ok_or_else(|| {
        let message = format!("send the {name} as `Authorization: Bearer <secret>`");
        Refusal::new(StatusCode::UNAUTHORIZED, "unauthorized", message)
    })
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

/// The number that is the part of the path at `index`, from 1.
pub(super) fn path_number<T: FromStr>(uri: &Uri, index: usize, name: &str) -> Result<T, Refusal> {
    let number = uri.path().split('/').nth(index).and_then(|part| part.parse().ok());
    number.ok_or_else(|| Refusal::bad("bad_request", format!("the {name} is not a valid number")))
}

/// A JSON body that came in time. No body counts as `{}`.
pub(super) struct Body<T, const MAX_BYTES: usize = BODY_BYTES>(pub(super) T);

impl<T: DeserializeOwned, const MAX_BYTES: usize> FromRequest<Arc<Shared>> for Body<T, MAX_BYTES> {
    type Rejection = Refusal;

    async fn from_request(request: Request, shared: &Arc<Shared>) -> Result<Self, Refusal> {
        let bytes = read_body(request, MAX_BYTES, shared).await?;
        let parsed = serde_json::from_slice(if bytes.is_empty() { b"{}" } else { &bytes });
        parsed.map(Self).map_err(|error| {
            Refusal::bad("bad_request", format!("the body is not the JSON expected: {error}"))
        })
    }
}

pub(super) async fn read_body(
    request: Request,
    max_bytes: usize,
    shared: &Shared,
) -> Result<Bytes, Refusal> {
    let read = axum::body::to_bytes(request.into_body(), max_bytes);
    let read = tokio::time::timeout(shared.limits.handshake_timeout, read).await;
    let slow = |_| Refusal::new(StatusCode::REQUEST_TIMEOUT, "timeout", "the body came too slowly");
    read.map_err(slow)?.map_err(|_| {
        let message = format!("the body is cut short, or over {max_bytes} bytes");
        Refusal::new(StatusCode::PAYLOAD_TOO_LARGE, "too_large", message)
    })
}

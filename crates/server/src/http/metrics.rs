//! `/metrics`, and who may read it.

use std::sync::Arc;

use axum::Extension;
use axum::extract::State;
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{IntoResponse, Response};

use super::Shared;
use super::extract::demand_bearer;
use super::listener::Peer;
use crate::refusal::{Refusal, Refused};

/// A proxy on this machine adds one of these to what it passes on.
const PROXY_HEADERS: [&str; 4] = ["x-forwarded-for", "forwarded", "x-real-ip", "via"];

/// Metrics for Prometheus. Loopback needs no token.
#[utoipa::path(
    get, path = "/metrics", security((), ("metrics_token" = [])),
    responses(
        (status = 200, description = "Prometheus's text format"),
        (status = 401, description = "Not the metrics token", body = Refusal),
        (status = 403, description = "The server has no metrics token", body = Refusal),
    )
)]
pub(super) async fn metrics(
    State(shared): State<Arc<Shared>>,
    Extension(Peer(peer)): Extension<Peer>,
    headers: HeaderMap,
) -> Result<Response, Refusal> {
    let is_proxied = PROXY_HEADERS.iter().any(|&name| headers.contains_key(name));
    if is_proxied || !peer.ip().to_canonical().is_loopback() {
        let token = shared.access.settings.metrics_token.as_ref().ok_or_else(|| {
            let message = "metrics are for loopback only, because the server has no metrics token";
            Refusal::new(StatusCode::FORBIDDEN, "metrics_off", message)
        })?;
        demand_bearer(&headers, token, "metrics token")?;
    }
    let format = [(header::CONTENT_TYPE, "text/plain; version=0.0.4; charset=utf-8")];
    Ok((format, crate::metrics::render(&shared.rooms, shared.lanes.counts())).into_response())
}

pub(super) async fn count_refusal(shared: State<Arc<Shared>>, response: Response) -> Response {
    if let Some(&Refused(reason)) = response.extensions().get() {
        shared.rooms.metrics.refusals.count(reason);
    }
    response
}

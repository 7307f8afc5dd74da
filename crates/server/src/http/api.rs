//! The table of routes, which `/openapi.json` is made from.

use std::sync::Arc;

use axum::Json;
use axum::routing::get;
use utoipa::OpenApi;
use utoipa::openapi::security::{Http, HttpAuthScheme, SecurityScheme};
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::{Shared, admin, doors, handovers, health, lobby, metrics, operator, replays, runs};

// The router cannot match a part of a segment, so `/levels/{hash}.json` is routed by hand.
#[derive(OpenApi)]
#[openapi(info(title = "tickhost"), paths(lobby::level))]
struct Base;

pub(super) fn api() -> OpenApiRouter<Arc<Shared>> {
    let mut base = Base::openapi();
    for name in ["room_secret", "metrics_token"] {
        let bearer = SecurityScheme::Http(Http::new(HttpAuthScheme::Bearer));
        base.components.get_or_insert_default().add_security_scheme(name, bearer);
    }
    OpenApiRouter::with_openapi(base)
        .route("/levels/{file}", get(lobby::level))
        .routes(routes!(doors::page))
        .routes(routes!(doors::join_default))
        .routes(routes!(doors::join_level))
        .routes(routes!(doors::join_room, admin::close_room))
        .routes(routes!(lobby::list_rooms, admin::open_room))
        .routes(routes!(admin::change_level))
        .routes(routes!(admin::issue_seat))
        .routes(routes!(runs::run))
        .routes(routes!(lobby::games))
        .routes(routes!(lobby::matchmake))
        .routes(routes!(replays::list))
        .routes(routes!(replays::manifest))
        .routes(routes!(replays::line))
        .routes(routes!(replays::timeline))
        .routes(routes!(replays::view))
        .routes(routes!(replays::file))
        .routes(routes!(health::healthz))
        .routes(routes!(health::health))
        .routes(routes!(health::stats))
        .routes(routes!(metrics::metrics))
        .routes(routes!(operator::page))
        .routes(routes!(operator::state))
        .routes(routes!(operator::remove_player))
        .routes(routes!(operator::drain))
        .routes(routes!(handovers::offer, handovers::call_off))
        .routes(routes!(handovers::state))
        .routes(routes!(handovers::commit))
        .routes(routes!(describe))
}

/// This document.
#[utoipa::path(
    get, path = "/openapi.json", responses((status = 200, description = "OK", body = Object))
)]
async fn describe() -> Json<utoipa::openapi::OpenApi> {
    Json(api().into_openapi())
}

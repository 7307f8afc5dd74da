//! `/healthz`, `/health` and `/stats`.

use std::collections::BTreeMap;
use std::sync::Arc;

use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;
use serde::Serialize;

use super::Shared;
use crate::clock::Clock;
use crate::rooms::DEFAULT_ROOM;
use crate::tick::RoomReport;

#[derive(Serialize)]
pub(super) struct Health {
    ok: bool,
    uptime_s: u64,
    workers: usize,
    #[serde(flatten)]
    default_room: Option<RoomReport>,
    rooms: Vec<RoomReport>,
}

pub(super) async fn healthz(shared: State<Arc<Shared>>) -> (StatusCode, &'static str) {
    if shared.rooms.are_turning() {
        (StatusCode::OK, "ok\n")
    } else {
        (StatusCode::SERVICE_UNAVAILABLE, "a tick worker has stopped turning\n")
    }
}

pub(super) async fn health(shared: State<Arc<Shared>>) -> Json<Health> {
    let rooms = shared.rooms.reports();
    Json(Health {
        ok: shared.rooms.are_turning(),
        uptime_s: shared.rooms.clock.now().as_secs(),
        workers: shared.rooms.workers.len(),
        default_room: rooms.iter().find(|room| room.id == DEFAULT_ROOM).cloned(),
        rooms,
    })
}

/// The games' counters stand beside the server's own, each summed over the rooms.
pub(super) async fn stats(shared: State<Arc<Shared>>) -> Json<BTreeMap<&'static str, u64>> {
    let (rooms, mut stats) = (shared.rooms.reports(), BTreeMap::new());
    for (&name, &count) in rooms.iter().flat_map(|room| &room.counters) {
        *stats.entry(name).or_default() += count;
    }
    stats.insert("tick", shared.rooms.workers.first().map_or(0, |worker| worker.ticks()));
    stats.insert("peers", rooms.iter().map(|room| room.players as u64).sum());
    Json(stats)
}

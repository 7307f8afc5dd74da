//! `/healthz`, `/health` and `/stats`.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;
use serde::Serialize;
use tickhost_lanes::Fallback;

use super::Shared;
use super::extract::Admin;
use crate::clock::Clock;
use crate::refusal::Refusal;
use crate::rooms::DEFAULT_ROOM;
use crate::tick::RoomReport;

#[derive(Serialize)]
pub(super) struct Health {
    ok: bool,
    uptime_s: u64,
    workers: usize,
    worker_loads: Vec<f64>,
    /// `open`, or why no room would open.
    admission: &'static str,
    sockets: usize,
    /// On any transport, with those that are still in their handshake.
    all_connections: usize,
    rtc_peers: usize,
    /// Those of the peers that have not yet sent a message.
    rtc_handshakes: usize,
    /// How many lanes have been refused or lost, by reason.
    lane_fallbacks: BTreeMap<&'static str, u64>,
    /// How many recordings have stopped early, as on a full disk.
    recording_faults: u64,
    /// How many attempts to store a save have failed.
    save_faults: u64,
    #[serde(flatten)]
    default_room: Option<RoomReport>,
    rooms: Vec<ShownRoom>,
}

#[derive(Serialize)]
struct ShownRoom {
    #[serde(flatten)]
    report: RoomReport,
    private: bool,
    tokens_only: bool,
}

impl Health {
    pub(super) fn of(shared: &Shared, admin: Option<Admin>) -> Self {
        let (rooms, port) = (&shared.rooms, shared.lanes.counts());
        let fallbacks = Fallback::ALL.map(|it| (it.name(), rooms.metrics.fallbacks(it).get()));
        let shown = rooms.all().into_iter().filter_map(|room| {
            let (mut report, private) = (Arc::unwrap_or_clone(room.report()?), room.plan.private);
            if private && admin.is_none() {
                (report.id, report.clients, report.run) = ("private".to_owned(), Vec::new(), None);
            }
            let tokens_only = room.plan.tokens_only || shared.access.settings.tokens_only;
            Some(ShownRoom { report, private, tokens_only })
        });
        Self {
            ok: rooms.are_turning(),
            uptime_s: rooms.clock.now().as_secs(),
            workers: rooms.workers.len(),
            worker_loads: rooms.workers.iter().map(|it| it.load()).collect(),
            admission: rooms.admission_code(),
            sockets: shared.sockets.total(),
            all_connections: shared.connections.total(),
            rtc_peers: port.rtc_peers,
            rtc_handshakes: port.rtc_handshakes,
            lane_fallbacks: fallbacks.into(),
            recording_faults: rooms.recordings.as_ref().map_or(0, |it| it.faults.load(Relaxed)),
            save_faults: rooms.slots.as_ref().map_or(0, |it| it.faults.load(Relaxed)),
            default_room: None,
            rooms: shown.collect(),
        }
    }
}

/// Whether the tick workers turn.
#[utoipa::path(
    get, path = "/healthz",
    responses(
        (status = 200, description = "They do"),
        (status = 503, description = "One has not turned for 2 s"),
    )
)]
pub(super) async fn healthz(shared: State<Arc<Shared>>) -> (StatusCode, &'static str) {
    if shared.rooms.are_turning() {
        (StatusCode::OK, "ok\n")
    } else {
        (StatusCode::SERVICE_UNAVAILABLE, "a tick worker has stopped turning\n")
    }
}

/// Step times, counters, lanes and clients. Private rooms show their ids and clients to the room secret only.
#[utoipa::path(get, path = "/health", responses((status = 200, description = "OK", body = Object)))]
pub(super) async fn health(
    admin: Result<Admin, Refusal>,
    shared: State<Arc<Shared>>,
) -> Json<Health> {
    let mut health = Health::of(&shared, admin.ok());
    let default = health.rooms.iter().find(|room| room.report.id == DEFAULT_ROOM);
    health.default_room = default.map(|room| room.report.clone());
    Json(health)
}

/// The games' counters stand beside the server's own, each summed over the rooms.
#[utoipa::path(get, path = "/stats", responses((status = 200, description = "OK", body = Object)))]
pub(super) async fn stats(shared: State<Arc<Shared>>) -> Json<BTreeMap<String, u64>> {
    let rooms: Vec<_> = shared.rooms.all().iter().filter_map(|room| room.report()).collect();
    let always = shared.rooms.catalog.games.iter().flat_map(|game| game.def.counters);
    let mut stats: BTreeMap<_, _> = always.map(|&name| (name, 0)).collect();
    for (name, &count) in rooms.iter().flat_map(|room| &room.counters) {
        *stats.entry(name.as_str()).or_default() += count;
    }
    stats.insert("tick", shared.rooms.workers.first().map_or(0, |worker| worker.ticks()));
    stats.insert("peers", rooms.iter().map(|room| room.players as u64).sum());
    stats.insert("rooms", rooms.len() as u64);
    Json(stats.into_iter().map(|(name, count)| (name.to_owned(), count)).collect())
}

//! Tells a registry how the server is doing.

use reqwest::Method;
use serde_json::{Value, json};
use tokio::time::{MissedTickBehavior, interval};

use super::RegistrySettings;
use super::calls::{Calls, Vigil, send};
use crate::http::Shared;
use crate::tick::run_summary;

/// Runs for ever. The start of a drain is told at once.
pub(super) async fn run(shared: &Shared, calls: &Calls, registry: &RegistrySettings) {
    let (mut beats, mut vigil) = (interval(registry.interval), Vigil::new("the heartbeat"));
    beats.set_missed_tick_behavior(MissedTickBehavior::Delay);
    let mut was_draining = false;
    loop {
        tokio::select! {
            _ = beats.tick() => {}
            () = shared.rooms.draining.cancelled(), if !was_draining => {}
        }
        was_draining = shared.rooms.draining.is_cancelled();
        vigil.note(send(calls.json(Method::POST, &registry.url, &describe(shared))).await);
    }
}

fn describe(Shared { fleet, rooms, .. }: &Shared) -> Value {
    let mut open = rooms.all();
    open.retain(|room| !room.has_ended());
    let listed = open.iter().filter_map(|room| {
        let report = room.report()?;
        Some(json!({
            "id": room.id,
            "game": report.game,
            "level": report.level,
            "players": report.seats_taken,
            "seats": report.seats,
            "private": room.plan.private,
            "run": report.run.as_ref().map(run_summary),
        }))
    });
    let games =
        rooms.catalog.games.iter().map(|it| (it.def.name.to_owned(), json!(it.sim_version)));
    json!({
        "id": fleet.id(),
        "url": fleet.public_url().unwrap_or_else(|| fleet.internal_url()),
        "internal_url": fleet.internal_url(),
        "version": env!("CARGO_PKG_VERSION"),
        "games": Value::Object(games.collect()),
        "rooms": listed.collect::<Vec<_>>(),
        "max_rooms": rooms.settings.max_rooms,
        "players": open.iter().map(|room| room.seats_taken()).sum::<usize>(),
        "capacity": rooms.settings.capacity,
        "step_p95_ms": (f64::from(rooms.step_p95_ms()) * 1e3).round() / 1e3,
        "ok": rooms.are_turning(),
        "admission": rooms.admission_code(),
        "draining": rooms.draining.is_cancelled(),
    })
}

//! Moves an open room on to another level. The new world is built away from the tick.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, PoisonError};

use axum::http::StatusCode;
use tickhost_core::Mode;
use tokio::task::spawn_blocking;

use super::{DEFAULT_ROOM, Entry, Rooms, random};
use crate::RoomDef;
use crate::refusal::Refusal;
use crate::tick::{Change, Level};

impl Rooms {
    /// Sends a room to one of its game's levels, by name.
    pub(crate) async fn change_level(&self, entry: &Entry, name: &str) -> Result<(), Refusal> {
        let known = self.catalog.find(Some(entry.plan.level.game.def.name), Some(name))?;
        self.change_to(entry, self.catalog.load(known).await?).await
    }

    /// Puts another level in place of the server's own, and the default room on it. A room that cannot
    /// change its level closes, and opens again.
    pub(crate) fn reload(self: &Arc<Self>, room: RoomDef) {
        self.catalog.own_level().replace(room.level.clone());
        let (rooms, Some(entry)) = (self.clone(), self.find(DEFAULT_ROOM)) else { return };
        self.runtime.spawn(async move {
            if rooms.change_to(&entry, room.level).await.is_err() {
                entry.signals.reload.store(true, Relaxed);
            }
        });
    }

    async fn change_to(&self, entry: &Entry, level: Arc<dyn Level>) -> Result<(), Refusal> {
        entry.ready().await?;
        if entry.plan.run.is_some() {
            return Err(Refusal::new(StatusCode::CONFLICT, "run", "a run cannot change its level"));
        }
        let Some(report) = entry.report().filter(|it| it.mode == Some(Mode::Snapshots)) else {
            let message = "only a room with snapshots can change its level";
            return Err(Refusal::new(StatusCode::CONFLICT, "lockstep", message));
        };
        let _turn = self.builders.acquire().await;
        let mut def = RoomDef { game: entry.plan.level.game.def, level, ..self.own.clone() };
        (def.setup.seed, def.setup.tick_hz) = (u64::from_le_bytes(random()?), report.tick_hz);
        let recording = self.recording(entry, &def)?;
        let world = spawn_blocking(move || def.level.prepare(def.setup)).await;
        let world =
            world.map_err(|_| Refusal::failed("the game failed while it built its world"))?;
        let change = Some(Change { world, recording });
        *entry.signals.change.lock().unwrap_or_else(PoisonError::into_inner) = change;
        Ok(())
    }
}

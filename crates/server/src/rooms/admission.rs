//! Whether the server can take on another room.

use axum::http::StatusCode;

use super::{Rooms, Table, too_many_rooms};
use crate::RoomSettings;
use crate::refusal::Refusal;
use crate::tally::Share;

const LEAST_ROOM_US: f32 = 200.0;

impl Rooms {
    /// Why no room would open now.
    pub(crate) fn admission(&self) -> Result<(), Refusal> {
        self.admits(&self.table())
    }

    /// `open`, or the code of that reason.
    pub(crate) fn admission_code(&self) -> &'static str {
        self.admission().map_or_else(|refusal| refusal.error, |()| "open")
    }

    /// A place among the rooms, for one that cannot be listed yet.
    pub(super) fn reserve(&self) -> Result<Share, Refusal> {
        let table = self.table();
        self.admits(&table)?;
        self.shares.take(None).ok_or_else(too_many_rooms)
    }

    pub(super) fn admits(&self, table: &Table) -> Result<(), Refusal> {
        let RoomSettings { capacity, max_rooms, max_step, .. } = self.settings;
        if self.draining.is_cancelled() {
            return Err(draining());
        }
        if table.values().map(|room| room.seats_taken()).sum::<usize>() >= capacity {
            return Err(busy("capacity", format!("the server is at its {capacity} players")));
        }
        // A closed room keeps its share until its world is freed, though it has left the table.
        if self.shares.total() >= max_rooms {
            return Err(busy("room_cap", format!("the server is at its {max_rooms} rooms")));
        }
        if let Some(worker) = self.workers.iter().find(|it| it.is_overloaded()) {
            let message =
                format!("snapshots are slowed, and a worker is {:.0}% busy", worker.load() * 100.0);
            return Err(busy("overloaded", message));
        }
        let (step_ms, limit_ms) = (self.busiest_ms(table), max_step.as_secs_f32() * 1e3);
        if step_ms > limit_ms {
            let message = format!("the p95 step is {step_ms:.1} ms, which is over {limit_ms:.1}");
            return Err(busy("step_time", message));
        }
        Ok(())
    }

    /// What the busiest worker's rooms with players take to step, at p95.
    pub(crate) fn step_p95_ms(&self) -> f32 {
        self.busiest_ms(&self.table())
    }

    /// The worker whose rooms cost least. A room counts for something while it is empty, as it may fill.
    pub(super) fn idlest_worker(&self, table: &Table) -> usize {
        let mut tick_us = vec![0.0; self.workers.len()];
        for room in table.values() {
            let report = room.report().filter(|report| report.players > 0);
            tick_us[room.worker] += LEAST_ROOM_US + report.map_or(0.0, |it| it.tick_us.mean());
        }
        (0..tick_us.len()).min_by(|&a, &b| tick_us[a].total_cmp(&tick_us[b])).unwrap_or(0)
    }

    fn busiest_ms(&self, table: &Table) -> f32 {
        let mut step_us = vec![0.0; self.workers.len()];
        for room in table.values() {
            let report = room.report().filter(|report| report.players > 0);
            step_us[room.worker] += report.and_then(|it| it.step_us.p95()).unwrap_or(0.0);
        }
        step_us.into_iter().max_by(f32::total_cmp).unwrap_or(0.0) / 1e3
    }
}

pub(super) fn draining() -> Refusal {
    busy("draining", "the server is draining".to_owned())
}

fn busy(cause: &'static str, why: String) -> Refusal {
    Refusal::new(StatusCode::SERVICE_UNAVAILABLE, cause, format!("no room can open: {why}"))
}

//! The rooms that are runs.

use std::sync::Arc;

use axum::http::StatusCode;
use tickhost_net::{RunPlan, RunSeat};
use tokio::sync::OwnedSemaphorePermit;

use super::{Entry, Plan, Rooms, new_id};
use crate::hooks::RunTicket;
use crate::refusal::Refusal;
use crate::tick::Errand;

/// What a run's room has that others do not.
pub(crate) struct RunOrder {
    /// One that comes from another server has none, since it is under way.
    pub(super) plan: Option<RunPlan>,
    pub(crate) ticket: RunTicket,
    _place: OwnedSemaphorePermit,
}

impl Rooms {
    /// Makes a room's plan that of a run, and holds one of the places for runs as long as that plan lives.
    pub(crate) fn reserve_run(
        &self,
        room: &mut Plan,
        plan: Option<RunPlan>,
        ticket: RunTicket,
    ) -> Result<(), Refusal> {
        let place = self.run_places.clone().try_acquire_owned().map_err(|_| {
            let message =
                format!("no run can open: the server is at its {} runs", self.settings.max_runs);
            Refusal::new(StatusCode::SERVICE_UNAVAILABLE, "run_cap", message)
        })?;
        (room.private, room.tokens_only) = (true, true);
        room.run = Some(RunOrder { plan, ticket, _place: place });
        Ok(())
    }
}

impl RunTicket {
    pub(crate) fn new(token: Option<String>, is_debug: bool) -> Result<Self, Refusal> {
        Ok(Self { key: new_id()?, token, is_debug })
    }
}

impl Entry {
    /// Finds a player on the run's roster, or gives them an open seat.
    pub(crate) async fn add_to_run(self: Arc<Self>, player: RunSeat) -> Result<(), Refusal> {
        let added = self.ready().await?.ask(|answer| Errand::AddToRun(player, answer)).await;
        added
            .ok_or_else(Refusal::no_such_room)?
            .map_err(|why| Refusal::new(StatusCode::CONFLICT, "no_open_seat", why))
    }
}

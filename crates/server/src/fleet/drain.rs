//! Empties a server that is going away.

use std::sync::Arc;
use std::time::Duration;

use futures_util::StreamExt;
use futures_util::stream::FuturesUnordered;
use tokio::sync::Semaphore;
use tokio::time::{Instant, sleep, sleep_until, timeout};

use super::calls::Calls;
use super::handover::sending::{Attempt, Setback};
use super::lock;
use crate::http::Shared;
use crate::metrics::Outcome;
use crate::rooms::{Entry, new_id};

const LOOK_INTERVAL: Duration = Duration::from_millis(50);
/// More at once would make each room stand still for longer.
const MOVES_AT_ONCE: usize = 4;
const FIRST_RETRY: Duration = Duration::from_millis(500);
const LONGEST_RETRY: Duration = Duration::from_secs(8);

/// Waits for a drain to begin, and returns when it is over.
pub(super) async fn run(shared: &Shared) {
    shared.rooms.draining.cancelled().await;
    let limit = shared.fleet.settings.drain_time;
    tracing::info!(limit_s = limit.as_secs_f32(), "draining");
    if timeout(limit, empty(shared)).await.is_err() {
        let rooms = shared.rooms.all().iter().filter(|room| is_in_use(room)).count();
        tracing::info!(rooms, "the time to drain is up");
    }
}

async fn empty(shared: &Shared) {
    let turns = Semaphore::new(MOVES_AT_ONCE);
    let (mut leaving, mut seen) = (FuturesUnordered::new(), Vec::<Arc<Entry>>::new());
    loop {
        // A player who was at the door as the drain began may take a seat in an empty room.
        tokio::select! {
            Some(()) = leaving.next() => {}
            () = sleep(LOOK_INTERVAL) => {}
        }
        let mut in_use = shared.rooms.all();
        in_use.retain(|room| is_in_use(room));
        if in_use.is_empty() && leaving.is_empty() {
            return;
        }
        let Some(peers) = &shared.fleet.peers else { continue };
        for room in in_use {
            if !seen.iter().any(|it| Arc::ptr_eq(it, &room)) {
                seen.push(room.clone());
                leaving.push(see_off(shared, peers, room, &turns));
            }
        }
    }
}

/// A room that is opening may be one that another server has already given up.
fn is_in_use(room: &Entry) -> bool {
    !room.has_ended() && room.report().is_none_or(|report| report.seats_taken > 0)
}

/// Tries until the room has moved or emptied.
async fn see_off(shared: &Shared, peers: &Calls, entry: Arc<Entry>, turns: &Semaphore) {
    let inherited = entry.plan.lineage.as_ref().map(|(lineage, _)| Ok(lineage.clone()));
    let (Ok(_), Ok(lineage)) = (entry.ready().await, inherited.unwrap_or_else(new_id)) else {
        return;
    };
    let mut pause = FIRST_RETRY;
    while is_in_use(&entry) {
        let attempt = async {
            let _turn = turns.acquire().await;
            let (server, claim) = target(shared).await?;
            Attempt { shared, peers, entry: &entry, lineage: &lineage, server, claim }.run().await
        };
        match attempt.await {
            Ok(has_absentees) => {
                shared.rooms.metrics.handovers(Outcome::Sent).inc();
                // They know only this server, so it stays to send them on.
                return sleep(shared.rooms.grace() * has_absentees.into()).await;
            }
            Err(Setback { cause: error, is_final }) => {
                shared.rooms.metrics.handovers(Outcome::Failed).inc();
                tracing::warn!(room = entry.id, error, "a room did not move, and plays on here");
                // Each try would hold another place in the fleet.
                if is_final && shared.fleet.settings.drain_to.is_none() {
                    return;
                }
            }
        }
        let retry = Instant::now() + pause;
        while is_in_use(&entry) && Instant::now() < retry {
            sleep_until(retry.min(Instant::now() + LOOK_INTERVAL)).await;
        }
        pause = (pause * 2).min(LONGEST_RETRY);
    }
}

/// A server's URL, and the name of the place that has been taken there.
async fn target(shared: &Shared) -> Result<(String, Option<String>), String> {
    match (&shared.fleet.settings.drain_to, &shared.fleet.allocator) {
        (Some(url), _) => Ok((url.at(&lock(&shared.fleet.place)), None)),
        (None, Some(allocator)) => {
            let claim = new_id().map_err(|refusal| refusal.message)?;
            let server = allocator.allocate(&claim).await;
            Ok((server.map_err(|fault| format!("the allocator: {fault}"))?, Some(claim)))
        }
        (None, None) => Err("there is no server to move it to".to_owned()),
    }
}

//! The target's side.

use std::mem;

use axum::http::StatusCode;
use tokio::sync::oneshot;

use super::fence::Stage;
use super::{Offer, Receipt, unpack, version};
use crate::fleet::{Reception, lock};
use crate::http::Shared;
use crate::metrics::Outcome;
use crate::refusal::Refusal;
use crate::rooms::{Newcomer, State};

pub(crate) async fn offer(
    shared: &Shared,
    (lineage, epoch): (String, u64),
    offer: Offer,
) -> Result<Reception, Refusal> {
    let rooms = &shared.rooms;
    // An allocator may not know yet, and send a draining server to itself, whose fence would refuse for good.
    if rooms.draining.is_cancelled() {
        rooms.admission()?;
    }
    let ours = version(&rooms.catalog.find(Some(&offer.game), None)?.game.sim_version);
    if offer.version != ours {
        let message = format!("this server runs {ours}, and the room {:.64}", offer.version);
        return Err(Refusal::new(StatusCode::CONFLICT, "other_version", message));
    }
    let earlier = {
        let mut fence = lock(&shared.fleet.fence);
        let record = fence.of(&lineage);
        let runs_here = matches!(record.stage, Stage::Committed) && rooms.has_lineage(&lineage);
        if epoch <= record.epoch || runs_here {
            return Err(stale());
        }
        record.epoch = epoch;
        match mem::replace(&mut record.stage, Stage::Offered) {
            Stage::Prepared(it) | Stage::Restored(it) => Some(it.entry),
            _ => None,
        }
    };
    if let Some(entry) = earlier {
        // It is giving up its id and its slot.
        let _ = entry.ready().await;
    }

    let files = (offer.level, offer.level_text, offer.game_file);
    let (mut plan, level) = rooms.plan_for((&offer.game, &offer.home), files).await?;
    (plan.seats, plan.mode, plan.save_slot) = (Some(offer.seats), offer.mode, offer.save_slot);
    plan.tokens_only = offer.tokens_only && !shared.access.settings.tokens_only;
    (plan.private, plan.claim) = (offer.private || plan.tokens_only, offer.claim);
    offer.run.into_iter().try_for_each(|ticket| rooms.reserve_run(&mut plan, None, ticket))?;
    plan.rules = offer.has_rules.then(|| level.clone());
    plan.lineage = Some((lineage.clone(), epoch));
    let newcomer = Newcomer { id: offer.id, plan, level, own_slot: offer.own_slot };
    let arriving = rooms.receive(newcomer).await?;
    let reception = Reception::at(shared, &arriving.entry.id);
    let mut fence = lock(&shared.fleet.fence);
    let record = fence.at((&lineage, epoch)).filter(|it| matches!(it.stage, Stage::Offered));
    record.ok_or_else(stale)?.stage = Stage::Prepared(arriving);
    Ok(reception)
}

pub(crate) async fn state(
    shared: &Shared,
    attempt: (&str, u64),
    body: &[u8],
) -> Result<Receipt, Refusal> {
    let (room, recorded) =
        unpack(body).ok_or_else(|| Refusal::bad("bad_state", "the state is cut short"))?;
    let (entry, sender) = match lock(&shared.fleet.fence).at(attempt).map(|it| &mut it.stage) {
        Some(Stage::Prepared(it)) => (it.entry.clone(), it.state.take().ok_or_else(unknown)?),
        _ => return Err(unknown()),
    };
    let (restored, answer) = oneshot::channel();
    let recorded = (!recorded.is_empty()).then(|| recorded.to_vec());
    let _ = sender.send(State { room: room.to_vec(), recorded, restored });
    let Ok((tick, hash)) = answer.await else {
        return Err(entry.ready().await.err().unwrap_or_else(unknown));
    };
    let mut fence = lock(&shared.fleet.fence);
    let stage = &mut fence.at(attempt).ok_or_else(unknown)?.stage;
    let Stage::Prepared(arriving) = mem::take(stage) else { return Err(unknown()) };
    *stage = Stage::Restored(arriving);
    Ok(Receipt { tick, hash: hash.to_string() })
}

pub(crate) fn commit(shared: &Shared, attempt: (&str, u64)) -> Result<(), Refusal> {
    let mut fence = lock(&shared.fleet.fence);
    let stage = &mut fence.at(attempt).ok_or_else(unknown)?.stage;
    match mem::take(stage) {
        Stage::Restored(arriving) => {
            arriving.commit.send(()).map_err(|()| unknown())?;
            shared.rooms.metrics.handovers(Outcome::Received).inc();
        }
        Stage::Committed => {}
        _ => return Err(unknown()),
    }
    *stage = Stage::Committed;
    Ok(())
}

/// An offer that comes after it is stale.
pub(crate) fn call_off(shared: &Shared, (lineage, epoch): (&str, u64)) {
    let mut fence = lock(&shared.fleet.fence);
    let record = fence.of(lineage);
    if epoch >= record.epoch && !matches!(record.stage, Stage::Committed) {
        (record.epoch, record.stage) = (epoch, Stage::Quiet);
    }
}

fn stale() -> Refusal {
    let message = "this server has the room, or has met a later epoch of it";
    Refusal::new(StatusCode::CONFLICT, "stale_epoch", message)
}

fn unknown() -> Refusal {
    Refusal::new(StatusCode::NOT_FOUND, "no_such_handover", "no hand-over waits for that message")
}

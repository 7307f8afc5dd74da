//! Opens a room that another server hands over. It is listed from the offer on, so that clients who
//! come early wait for it, and it reaches a worker only after the commit.

use std::sync::Arc;
use std::time::Duration;

use axum::http::StatusCode;
use tickhost_core::{Hash, Mode, Save, Tick};
use tokio::sync::oneshot;
use tokio::task::spawn_blocking;
use tokio::time::timeout;

use super::life::Saves;
use super::{DEFAULT_ROOM, Entry, KnownLevel, Plan, Rooms, admission, new_id};
use crate::clock::Clock;
use crate::refusal::Refusal;
use crate::tick::{Errand, Level, Remains, RoomHandle};

/// How long it waits for the state, and then for the commit. The source gives up sooner.
const PATIENCE: Duration = Duration::from_secs(15);

/// A room that is offered.
pub(crate) struct Newcomer {
    /// It keeps this if it can.
    pub(crate) id: String,
    pub(crate) plan: Plan,
    pub(crate) level: Arc<dyn Level>,
    /// The slot that it had on account of its id.
    pub(crate) own_slot: Option<String>,
}

pub(crate) struct State {
    pub(crate) room: Vec<u8>,
    /// What a relay's recording goes on from.
    pub(crate) recorded: Option<Vec<u8>>,
    pub(crate) restored: oneshot::Sender<(Tick, Hash)>,
}

/// The room's end of a hand-over.
pub(crate) struct Arrival {
    level: Arc<dyn Level>,
    prepared: oneshot::Sender<()>,
    state: oneshot::Receiver<State>,
    commit: oneshot::Receiver<()>,
}

/// The source's end. Dropping it calls the hand-over off.
pub(crate) struct Arriving {
    pub(crate) entry: Arc<Entry>,
    pub(crate) state: Option<oneshot::Sender<State>>,
    pub(crate) commit: oneshot::Sender<()>,
}

impl Rooms {
    /// The level of an offered room, and a plan on it. `home` names the level that it opened on.
    pub(crate) async fn plan_for(
        &self,
        (game, home): (&str, &str),
        (name, text, game_file): (String, String, Option<String>),
    ) -> Result<(Plan, Arc<dyn Level>), Refusal> {
        let known = self.catalog.find(Some(game), None)?.game.clone();
        let ours = match self.catalog.find(Some(game), Some(&name)) {
            Ok(level) => self.catalog.load(level).await.ok().filter(|it| it.text() == text),
            Err(_) => None,
        };
        let (is_ours, load) = (ours.is_some(), known.def.load);
        let loaded = spawn_blocking(move || {
            let usable = ours.filter(|it| it.game_file().is_none() || game_file.is_some());
            let level = usable.map_or_else(|| load(&name, text), Ok)?;
            let level = match game_file.filter(|text| level.game_file() != Some(text)) {
                Some(text) => level.with_game_file("the room's game file", text),
                None => Ok(level),
            };
            // Now, since the room still plays on its source.
            level.inspect(|it| it.fill_caches())
        });
        let loaded = loaded.await.map_err(|_| Refusal::failed("the game failed on the level"))?;
        let level = loaded.map_err(|error| Refusal::bad("bad_level", error.to_string()))?;
        let stray = KnownLevel::stray(known, level.clone());
        let plan = Plan::on(self.catalog.find(Some(game), Some(home)).unwrap_or(&stray), None);
        Ok((Plan { brought: (!is_ours).then_some(stray), ..plan }, level))
    }

    /// Whether a room that has come under this name is open or opening.
    pub(crate) fn has_lineage(&self, lineage: &str) -> bool {
        let is_it = |room: &Entry| room.plan.lineage.as_ref().is_some_and(|it| it.0 == lineage);
        self.table().values().any(|room| is_it(room) && !room.has_ended())
    }

    /// Takes a place and a save slot for a room.
    pub(crate) async fn receive(self: &Arc<Self>, room: Newcomer) -> Result<Arriving, Refusal> {
        let Newcomer { mut id, mut plan, level, own_slot } = room;
        // A standing room's id means one level and one save slot, and an empty room gives it up.
        let home = match &*id {
            DEFAULT_ROOM => Some(self.catalog.own_level()).filter(|_| self.settings.default_room),
            _ => self.catalog.of_room(&id),
        };
        let is_home = home.is_some_and(|level| Arc::ptr_eq(level, &plan.level))
            && own_slot.as_ref().is_none_or(|it| *it == id.clone() + &self.settings.slot_suffix);
        let may_keep_id = is_home || id != DEFAULT_ROOM && home.is_none();
        self.admission().or_else(|it| if it.error == "room_cap" { Ok(()) } else { Err(it) })?;
        let mut has_place = false;
        if let Some(old) = self.find(&id).filter(|it| is_home && it.report().is_some())
            && let Ok(old) = old.ready().await
            && old.ask(Errand::Retire).await == Some(true)
        {
            old.door.closed().await;
            has_place = true;
        }

        let ((prepared, is_prepared), (commit, committed)) =
            (oneshot::channel(), oneshot::channel());
        let (state, stated) = oneshot::channel();
        let arrival = Arrival { level, prepared, state: stated, commit: committed };
        let entry = {
            let mut table = self.table();
            let is_free = |id: &String| table.get(id).is_none_or(|it| it.has_ended());
            if !may_keep_id || !is_free(&id) {
                id = plan.claim.clone().filter(is_free).map_or_else(new_id, Ok)?;
                plan.save_slot = plan.save_slot.or(own_slot.map(|slot| format!("{slot}.{id}")));
            }
            match has_place.then(|| self.shares.take(None)).flatten() {
                Some(share) => self.launch(&mut table, (id, plan, Some(arrival)), share),
                None => self.add(&mut table, id, plan, Some(arrival))?,
            }
        };
        match is_prepared.await {
            Ok(()) => Ok(Arriving { entry, state: Some(state), commit }),
            Err(_) => Err(entry.ready().await.err().unwrap_or_else(called_off)),
        }
    }

    pub(super) async fn land(
        &self,
        entry: &Entry,
        Arrival { level, prepared, state, commit }: Arrival,
    ) -> Result<(RoomHandle, Remains), Refusal> {
        let Saves { stored, later } = self.saves(entry).await?;
        let mut def = self.def_of(entry, level.clone())?;
        let _ = prepared.send(());
        let State { room, recorded, restored } = next(state).await?;
        if self.draining.is_cancelled() {
            return Err(admission::draining());
        }
        let (now, settings) = (self.clock.now(), def.settings.clone());
        let taken = spawn_blocking(move || {
            level.take_over(now, settings, &room).map(|session| (session.hash(), session))
        });
        let taken = taken.await.map_err(|_| Refusal::failed("the game failed on the state"))?;
        let (hash, mut session) = taken.map_err(|error| Refusal::bad("bad_state", error))?;
        let _ = restored.send((session.tick(), hash));
        next(commit).await?;

        let (room, tick) = (&entry.id, session.tick());
        tracing::info!(room, tick, %hash, "a room has come from another server");
        let newest = session.poll_save();
        if let Some(old) = stored.filter(|old| Some(old) != newest.as_ref()) {
            self.set_aside(entry, old);
        }
        later.iter().zip(newest).for_each(|(later, save)| _ = later.send_replace(Some(save)));
        (def.setup, def.settings.mode) = (session.setup(), Some(session.mode()));
        let can_record = session.mode() != Mode::Lockstep || recorded.is_some();
        let recording = if can_record { self.recording(entry, &def)? } else { None };
        recorded.into_iter().for_each(|state| session.take_recording_over(state));
        self.install(entry, (recording, later), || Ok(session)).await
    }

    /// Keeps the save that a newcomer's is about to overwrite.
    fn set_aside(&self, entry: &Entry, save: Save) {
        let Some((slots, slot)) = self.slots.clone().zip(self.slot_of(entry)) else { return };
        let (game, slot) = (entry.plan.level.game.def.name, format!("{slot}.replaced"));
        tracing::warn!(game, slot, "the slot's earlier save is kept under this name");
        tokio::spawn(async move {
            if let Ok((_, later)) = slots.take(game, &slot).await {
                later.send_replace(Some(save));
            }
        });
    }
}

/// A message whose sender was told that it had been taken is never lost to the timeout.
async fn next<T>(mut message: oneshot::Receiver<T>) -> Result<T, Refusal> {
    let waited = timeout(PATIENCE, &mut message).await.map(Result::ok);
    let at_the_last = |_| {
        message.close();
        message.try_recv().ok()
    };
    waited.unwrap_or_else(at_the_last).ok_or_else(called_off)
}

fn called_off() -> Refusal {
    Refusal::new(StatusCode::NOT_FOUND, "no_such_handover", "the hand-over has been called off")
}

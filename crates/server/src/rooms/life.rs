//! A room's life away from the tick: building it, handing it to a worker, and freeing it.

use std::convert::Infallible;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use tickhost_core::Save;
use tickhost_replay::Access;
use tokio::sync::watch;
use tokio::task::spawn_blocking;

use super::{Arrival, DEFAULT_ROOM, Entry, Plan, Rooms, random};
use crate::RoomDef;
use crate::refusal::Refusal;
use crate::tally::Share;
use crate::tick::{Fittings, Level, Recording, Remains, Room, RoomHandle, Session};

/// How long a default room that has failed stays closed.
const REOPEN_DELAY: Duration = Duration::from_secs(1);

/// What a room's slot holds, and what takes its later saves.
#[derive(Default)]
pub(super) struct Saves {
    pub(super) stored: Option<Save>,
    pub(super) later: Option<watch::Sender<Option<Save>>>,
}

impl Rooms {
    /// Runs in a task of its own, so that it does not depend on whoever asked for the room.
    pub(super) async fn live(
        self: Arc<Self>,
        entry: Arc<Entry>,
        arrival: Option<Arrival>,
        opened: watch::Sender<Option<Result<RoomHandle, Refusal>>>,
        share: Share,
    ) {
        let pauses = arrival.is_none();
        let built = match arrival {
            Some(arrival) => self.land(&entry, arrival).await,
            None => self.build(&entry).await,
        };
        match built {
            Ok((handle, remains)) => {
                opened.send_replace(Some(Ok(handle)));
                let world = tokio::select! {
                    world = remains => world,
                    never = self.follow_levels(&entry) => match never {},
                };
                let _ = spawn_blocking(|| drop(world)).await;
            }
            Err(refusal) => drop(opened.send_replace(Some(Err(refusal)))),
        }
        let is_default = entry.id == DEFAULT_ROOM;
        if is_default && pauses && !entry.signals.reload.load(Relaxed) {
            tokio::time::sleep(REOPEN_DELAY).await;
        }
        let mut table = self.table();
        if table.get(&entry.id).is_some_and(|listed| Arc::ptr_eq(listed, &entry)) {
            table.remove(&entry.id);
            // Without a new one the server would be of no use.
            if is_default && !self.draining.is_cancelled() {
                let plan = Plan::on(&entry.plan.level, None);
                self.launch(&mut table, (entry.id.clone(), plan, None), share);
            }
        }
    }

    /// Loads each level that the game asks for.
    async fn follow_levels(&self, entry: &Entry) -> Infallible {
        let mut wishes = entry.signals.next_level.subscribe();
        wishes.mark_changed();
        loop {
            let _ = wishes.changed().await;
            let Some(map) = wishes.borrow_and_update().clone() else { continue };
            if let Err(refusal) = self.change_level(entry, &map).await {
                tracing::error!(
                    room = entry.id,
                    map,
                    error = refusal.message,
                    "the level did not change"
                );
            }
        }
    }

    /// Where a room's saves go. One that always has the same id has a slot of that name.
    pub(crate) fn slot_of(&self, Entry { id, plan, .. }: &Entry) -> Option<String> {
        let is_standing = id == DEFAULT_ROOM || *id == plan.level.room_id();
        let own = is_standing.then(|| format!("{id}{}", self.settings.slot_suffix));
        plan.save_slot.clone().or(own).filter(|_| plan.level.game.def.has_saves)
    }

    pub(super) async fn saves(&self, entry: &Entry) -> Result<Saves, Refusal> {
        let (game, mut saves) = (entry.plan.level.game.def, Saves::default());
        if let Some((slots, slot)) = self.slots.as_ref().zip(self.slot_of(entry)) {
            let (stored, later) = slots.take(game.name, &slot).await?;
            saves = Saves { stored, later: Some(later) };
        }
        // The slot's own must be readable even where another takes its place, or it would be lost.
        let checked = entry.plan.save.iter().chain(&saves.stored).try_for_each(game.check_save);
        checked.map(|()| saves).map_err(|error| Refusal::bad("bad_save", error))
    }

    /// The server's settings, as they apply to one room.
    pub(super) fn def_of(&self, entry: &Entry, level: Arc<dyn Level>) -> Result<RoomDef, Refusal> {
        let mut def = RoomDef { game: entry.plan.level.game.def, level, ..self.own.clone() };
        (def.settings.seats, def.settings.resume_key) = (entry.seats, random()?);
        let is_own_game = def.game.name == self.own.game.name;
        def.settings.mode = entry.plan.mode.or(def.settings.mode.filter(|_| is_own_game));
        def.settings.encoders = self.workers.len().try_into().unwrap_or(def.settings.encoders);
        def.settings.moderated = self.settings.moderation.is_some() && !entry.plan.private;
        if entry.plan.run.is_some() {
            def.settings.grace = self.settings.run_grace;
        }
        Ok(def)
    }

    async fn build(&self, entry: &Entry) -> Result<(RoomHandle, Remains), Refusal> {
        let Saves { stored, later } = self.saves(entry).await?;
        let _turn = self.builders.acquire().await;
        let level = match &entry.plan.rules {
            Some(level) => level.clone(),
            None => self.catalog.load(&entry.plan.level).await?,
        };
        let mut def = self.def_of(entry, level)?;
        // A seed serves one room, since a room that has closed gives its seed away in its recording.
        if entry.id != DEFAULT_ROOM || self.has_used_seed.swap(true, Relaxed) {
            def.setup.seed = u64::from_le_bytes(random()?);
        }
        let (recording, save) = (self.recording(entry, &def)?, entry.plan.save.clone().or(stored));
        let run = entry.plan.run.as_ref().and_then(|it| it.plan.clone());
        let open = move || def.level.open(def.setup, def.settings, (save, run));
        self.install(entry, (recording, later), open).await
    }

    /// Makes a room of a session, away from the tick, and gives it to its worker.
    pub(super) async fn install(
        &self,
        entry: &Entry,
        (recording, saves): (Option<Recording>, Option<watch::Sender<Option<Save>>>),
        session: impl FnOnce() -> Result<Box<dyn Session>, String> + Send + 'static,
    ) -> Result<(RoomHandle, Remains), Refusal> {
        let Entry { id, plan, .. } = entry;
        let (game, clock) = (plan.level.game.def.name, self.clock);
        let idle_timeout = match id == DEFAULT_ROOM {
            // It has the settings of the server that it came from.
            true if plan.lineage.is_some() => REOPEN_DELAY,
            true => Duration::MAX,
            false if plan.run.is_some() => Duration::MAX,
            false => self.settings.idle_timeout,
        };
        let fittings = Fittings {
            id: id.clone(),
            seats: entry.seats,
            idle_timeout,
            signals: entry.signals.clone(),
            recording,
            saves,
            result: plan.run.as_ref().map(|run| self.results.expect(id, game, run.ticket.clone())),
            moderator: self
                .settings
                .moderation
                .as_ref()
                .filter(|_| !plan.private)
                .map(|it| it.serve(id, game)),
            meter: self.metrics.meter(game),
            epoch: plan.lineage.as_ref().map_or(0, |(_, epoch)| *epoch),
        };
        let built = spawn_blocking(move || session().map(|it| Room::new(it, fittings, &clock)));
        let built = built.await.map_err(|error| {
            tracing::error!(room = id, error = error.to_string(), "a room did not open");
            Refusal::failed("the game failed while it built its world")
        })?;
        let (room, handle, remains) = built.map_err(|why| Refusal::bad("bad_run", why))?;
        let handed = self.workers[entry.worker].new_rooms.send(room).await;
        handed.map_err(|_| Refusal::failed("the tick worker has stopped"))?;
        tracing::info!(room = id, game, map = plan.level.name, "room opened");
        Ok((handle, remains))
    }

    /// A room whose writer cannot start plays unrecorded.
    pub(super) fn recording(
        &self,
        entry: &Entry,
        def: &RoomDef,
    ) -> Result<Option<Recording>, Refusal> {
        let Some(recordings) = &self.recordings else { return Ok(None) };
        let access = match &entry.plan {
            plan if plan.tokens_only || recordings.tokens_only => Access::Token,
            plan if plan.private => Access::Link,
            _ => Access::Public,
        };
        let subject =
            def.level.subject(def.setup).in_room(&entry.id, access).with_settings(&def.settings);
        let tray = recordings.start(&entry.id, subject, u64::from_le_bytes(random()?));
        Ok(tray.map(|tray| Recording::new(tray, self.settings.idle_timeout)))
    }
}

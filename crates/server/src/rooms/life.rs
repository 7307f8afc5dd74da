//! A room's life away from the tick: building it, handing it to a worker, and freeing it.

use std::convert::Infallible;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use tickhost_replay::Access;
use tokio::sync::watch;
use tokio::task::spawn_blocking;

use super::{DEFAULT_ROOM, Entry, Plan, Rooms, random};
use crate::RoomDef;
use crate::refusal::Refusal;
use crate::tally::Share;
use crate::tick::{Recording, Remains, Room, RoomHandle, Saves};

/// How long a default room that has failed stays closed.
const REOPEN_DELAY: Duration = Duration::from_secs(1);

impl Rooms {
    /// Runs in a task of its own, so that it does not depend on whoever asked for the room.
    pub(super) async fn live(
        self: Arc<Self>,
        entry: Arc<Entry>,
        opened: watch::Sender<Option<Result<RoomHandle, Refusal>>>,
        share: Share,
    ) {
        match self.build(&entry).await {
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
        if entry.id == DEFAULT_ROOM {
            // Without a new one the server would be of no use.
            if !entry.signals.reload.load(Relaxed) {
                tokio::time::sleep(REOPEN_DELAY).await;
            }
            let plan = Plan::on(&entry.plan.level, None);
            self.launch(&mut self.table(), entry.id.clone(), plan, share);
            return;
        }
        let mut table = self.table();
        if table.get(&entry.id).is_some_and(|listed| Arc::ptr_eq(listed, &entry)) {
            table.remove(&entry.id);
        }
        drop(share);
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

    /// The save that a room starts from, and what takes its later ones.
    async fn saves(&self, Entry { id, plan, .. }: &Entry) -> Result<Saves, Refusal> {
        let game = plan.level.game.def;
        let is_standing = id == DEFAULT_ROOM || *id == plan.level.room_id();
        let slot = plan.save_slot.as_ref().or(is_standing.then_some(id)).filter(|_| game.has_saves);
        let (stored, later) = match self.slots.as_ref().zip(slot) {
            Some((slots, slot)) => {
                slots.take(game.name, slot).await.map(|(it, later)| (it, Some(later)))?
            }
            None => (None, None),
        };
        // The slot's own must be readable even where another takes its place, or it would be lost.
        let checked = plan.save.iter().chain(&stored).try_for_each(game.check_save);
        checked.map_err(|error| Refusal::bad("bad_save", error))?;
        let first = plan.save.clone().or(stored);
        Ok(Saves { first, later })
    }

    async fn build(&self, entry: &Entry) -> Result<(RoomHandle, Remains), Refusal> {
        let saves = self.saves(entry).await?;
        let _turn = self.builders.acquire().await;
        let Entry { id, plan, .. } = entry;
        let mut def = self.own.clone();
        (def.game, def.saves) = (plan.level.game.def, saves);
        def.level = match &plan.rules {
            Some(level) => level.clone(),
            None => self.catalog.load(&plan.level).await?,
        };
        (def.settings.seats, def.settings.resume_key) = (entry.seats, random()?);
        let is_own_game = def.game.name == self.own.game.name;
        def.settings.mode = plan.mode.or(def.settings.mode.filter(|_| is_own_game));
        // A seed serves one room, since a room that has closed gives its seed away in its recording.
        if id != DEFAULT_ROOM || self.has_used_seed.swap(true, Relaxed) {
            def.setup.seed = u64::from_le_bytes(random()?);
        }
        let idle_timeout =
            if id == DEFAULT_ROOM { Duration::MAX } else { self.settings.idle_timeout };

        let (name, signals, clock) = (id.clone(), entry.signals.clone(), self.clock);
        let recording = self.recording(entry, &def)?;
        let built = spawn_blocking(move || {
            Room::open(&name, def, idle_timeout, (signals, recording), &clock)
        });
        let (room, handle, remains) = built.await.map_err(|error| {
            tracing::error!(room = id, error = error.to_string(), "a room did not open");
            Refusal::failed("the game failed while it built its world")
        })?;
        let handed = self.workers[entry.worker].new_rooms.send(room).await;
        handed.map_err(|_| Refusal::failed("the tick worker has stopped"))?;
        let (game, map) = (plan.level.game.def.name, &plan.level.name);
        tracing::info!(room = id, game, map, "room opened");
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

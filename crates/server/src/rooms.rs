//! The workers, and which rooms are on them.

use std::collections::BTreeMap;
use std::io;
use std::sync::{Mutex, MutexGuard, PoisonError};

use tickhost_net::Close;
use tokio_util::sync::CancellationToken;

use crate::RoomDef;
use crate::clock::{Clock, WallClock};
use crate::line::RoomEnd;
use crate::tick::{Room, RoomHandle, RoomReport, WorkerHandle};

/// The id of the room that `/ws` leads to.
pub(crate) const DEFAULT_ROOM: &str = "default";

pub(crate) struct Rooms {
    pub(crate) clock: WallClock,
    pub(crate) workers: Vec<WorkerHandle>,
    by_id: Mutex<BTreeMap<String, RoomHandle>>,
}

impl Rooms {
    /// Starts the workers, which run until `stop`.
    pub(crate) fn start(
        workers: usize,
        tick_hz: u16,
        stop: &CancellationToken,
    ) -> io::Result<Self> {
        let clock = WallClock::start();
        let spawn = |index| WorkerHandle::spawn(index, tick_hz, clock, stop.clone());
        let workers = (0..workers).map(spawn).collect::<io::Result<_>>()?;
        Ok(Self { clock, workers, by_id: Mutex::default() })
    }

    /// Builds a room away from any tick, and gives it to the worker with the fewest.
    pub(crate) async fn open(&self, id: &str, def: &RoomDef) -> Result<RoomHandle, String> {
        let (name, plan, clock) = (id.to_owned(), def.clone(), self.clock);
        let building = tokio::task::spawn_blocking(move || Room::open(&name, &plan, &clock));
        let (room, handle) = building.await.map_err(|error| error.to_string())?;
        let worker = self.workers.iter().min_by_key(|worker| worker.rooms());
        let worker = worker.ok_or("there is no tick worker")?;
        worker.new_rooms.send(room).await.map_err(|_| "the tick worker has stopped")?;
        self.by_id().insert(id.to_owned(), handle.clone());
        tracing::info!(room = id, game = def.game, map = def.level, "room opened");
        Ok(handle)
    }

    /// Connects a client to a room. Dropping its line tells it that there is none.
    pub(crate) async fn join(&self, id: &str, line: RoomEnd) {
        let door = self.by_id().get(id).map(|room| room.door.clone());
        if let Some(door) = door {
            let _ = door.send(line).await;
        }
    }

    pub(crate) fn reports(&self) -> Vec<RoomReport> {
        self.by_id().values().map(|room| room.report.borrow().clone()).collect()
    }

    pub(crate) fn are_turning(&self) -> bool {
        self.workers.iter().all(|worker| worker.is_turning(self.clock.now()))
    }

    fn by_id(&self) -> MutexGuard<'_, BTreeMap<String, RoomHandle>> {
        self.by_id.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// What a client is told whose room has gone without a word.
pub(crate) fn room_closed() -> Close {
    Close::new(Close::ROOM_FAILED, "the room has closed: try again in a moment")
}

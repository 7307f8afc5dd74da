//! The workers, and which rooms are on them.

mod admission;
mod arrival;
mod catalog;
mod changing;
mod entry;
mod files;
mod ids;
mod life;
mod runs;

use std::collections::BTreeMap;
use std::net::IpAddr;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use axum::http::StatusCode;
use tickhost_net::Close;
use tokio::sync::{OnceCell, Semaphore, watch};
use tokio::task::spawn_blocking;
use tokio_util::sync::CancellationToken;

pub(crate) use self::arrival::{Arrival, Arriving, Newcomer, State};
pub(crate) use self::catalog::{Catalog, KnownLevel};
pub(crate) use self::entry::{Entry, Plan};
pub(crate) use self::ids::{new_id, random};
use crate::clock::{Clock, WallClock};
use crate::hooks::Results;
use crate::http::Asset;
use crate::metrics::Metrics;
use crate::recordings::Recordings;
use crate::refusal::Refusal;
use crate::saves::Slots;
use crate::tally::{Share, Tally};
use crate::tick::{RoomHandle, WorkerHandle};
use crate::{Limits, RoomDef, RoomSettings, StartError};

/// The id of the room that `/ws` leads to.
pub(crate) const DEFAULT_ROOM: &str = "default";

type Table = BTreeMap<String, Arc<Entry>>;

pub(crate) struct Rooms {
    pub(crate) clock: WallClock,
    pub(crate) workers: Vec<WorkerHandle>,
    pub(crate) catalog: Catalog,
    pub(crate) settings: RoomSettings,
    pub(crate) draining: CancellationToken,
    pub(crate) metrics: Metrics,
    pub(crate) recordings: Option<Arc<Recordings>>,
    pub(crate) slots: Option<Arc<Slots>>,
    pub(crate) results: Arc<Results>,
    run_places: Arc<Semaphore>,
    runtime: tokio::runtime::Handle,
    own: RoomDef,
    has_used_seed: AtomicBool,
    table: Mutex<Table>,
    /// One for each room that is open, opening, being freed or waiting for its files.
    shares: Tally,
    /// Keeps a rush of openings from taking every core from the workers.
    builders: Arc<Semaphore>,
    fetcher: OnceCell<reqwest::Client>,
    fetch_timeout: Duration,
    stop: CancellationToken,
}

impl Rooms {
    /// Starts the workers, which run until `stop`, and opens the default room.
    pub(crate) async fn start(
        workers: usize,
        own: RoomDef,
        settings: RoomSettings,
        (recordings, slots, results): (Option<Arc<Recordings>>, Option<Arc<Slots>>, Arc<Results>),
        limits: &Limits,
        stop: &CancellationToken,
    ) -> Result<Arc<Self>, StartError> {
        let (def, offered) = (own.clone(), settings.clone());
        let catalog = spawn_blocking(move || Catalog::new(&def, &offered)).await;
        let catalog = catalog.map_err(|error| StartError::Room(error.to_string()))?;
        let (clock, tick_hz) = (WallClock::start(), own.setup.tick_hz.max(1));
        let max_load = settings.max_load;
        let spawn = |index| WorkerHandle::spawn(index, (tick_hz, max_load), clock, stop.clone());
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let rooms = Arc::new(Self {
            clock,
            workers: (0..workers)
                .map(spawn)
                .collect::<Result<_, _>>()
                .map_err(StartError::Worker)?,
            catalog,
            results,
            run_places: Arc::new(Semaphore::new(settings.max_runs)),
            settings,
            draining: CancellationToken::new(),
            metrics: Metrics::new(),
            recordings,
            slots,
            runtime: tokio::runtime::Handle::current(),
            own,
            has_used_seed: AtomicBool::new(false),
            table: Mutex::default(),
            shares: Tally::new(limits.rooms_per_address),
            builders: Arc::new(Semaphore::new((cores / 2).max(2))),
            fetcher: OnceCell::new(),
            fetch_timeout: limits.handshake_timeout,
            stop: stop.clone(),
        });
        if rooms.settings.default_room {
            let plan = Plan::on(rooms.catalog.own_level(), None);
            let entry = rooms.add(&mut rooms.table(), DEFAULT_ROOM.to_owned(), plan, None);
            let opened = async { entry?.ready().await };
            opened.await.map_err(|refusal| StartError::Room(refusal.message))?;
        }
        Ok(rooms)
    }

    /// Starts to open a room, under its claim or else under an id that cannot be guessed.
    pub(crate) fn open(self: &Arc<Self>, mut plan: Plan) -> Result<Arc<Entry>, Refusal> {
        let (id, mut table) = (plan.claim.clone().map_or_else(new_id, Ok)?, self.table());
        if table.contains_key(&id) || id == DEFAULT_ROOM {
            return Err(Refusal::new(
                StatusCode::CONFLICT,
                "id_in_use",
                "another room has that id",
            ));
        }
        // No other room can take the place while the table is locked.
        plan.place = None;
        self.add(&mut table, id, plan, None)
    }

    /// The fullest public room on a level that has a free seat, or else a new one.
    pub(crate) fn matchmake(self: &Arc<Self>, plan: Plan) -> Result<Arc<Entry>, Refusal> {
        let mut table = self.table();
        match self.fitting(&table, &plan)? {
            Some(room) => Ok(room),
            None => self.add(&mut table, plan.new_id()?, plan, None),
        }
    }

    /// As [`Rooms::matchmake`], but it opens none.
    pub(crate) fn find_match(&self, plan: &Plan) -> Result<Option<Arc<Entry>>, Refusal> {
        self.fitting(&self.table(), plan)
    }

    fn fitting(&self, table: &Table, plan: &Plan) -> Result<Option<Arc<Entry>>, Refusal> {
        if self.draining.is_cancelled() {
            return Err(admission::draining());
        }
        let fitting = table.values().filter(|room| {
            !(plan.private || room.plan.private || room.has_ended())
                && Arc::ptr_eq(&room.plan.level, &plan.level)
                && room.plan.rules.is_none()
                && room.plan.mode.is_none()
                && room.plan.save_slot.is_none()
                && room.seats_taken() < room.seats.into()
        });
        let fullest = fitting.max_by_key(|room| (room.seats_taken(), room.id == DEFAULT_ROOM));
        Ok(fullest.inspect(|room| room.expect()).cloned())
    }

    /// The level of the room with this id, which is open or would open on demand. Somebody is
    /// taken to be on the way there.
    pub(crate) fn expect(&self, id: &str) -> Result<Arc<KnownLevel>, Refusal> {
        let open = self.table().get(id).inspect(|it| it.expect()).map(|it| it.plan.level.clone());
        open.or_else(|| self.catalog.of_room(id).cloned()).ok_or_else(Refusal::no_such_room)
    }

    /// The room with this id, if it is open or opening.
    pub(crate) fn find(&self, id: &str) -> Option<Arc<Entry>> {
        self.table().get(id).cloned()
    }

    /// The room with this id, once it is open. A level's room is opened if there is an `asker`.
    pub(crate) async fn enter(
        self: &Arc<Self>,
        id: &str,
        asker: Option<IpAddr>,
    ) -> Result<RoomHandle, Refusal> {
        loop {
            let room = self.reach(id, asker)?;
            match room.ready().await {
                // It was on offer from another server, and this server's own takes its place again.
                Err(_) if room.plan.lineage.is_some() => tokio::task::yield_now().await,
                outcome => return outcome,
            }
        }
    }

    fn reach(self: &Arc<Self>, id: &str, asker: Option<IpAddr>) -> Result<Arc<Entry>, Refusal> {
        let mut table = self.table();
        let level = self.catalog.of_room(id).filter(|_| asker.is_some());
        match (table.get(id), level) {
            (Some(room), _) if level.is_none() || !room.has_ended() => Ok(room.clone()),
            (_, Some(level)) => self.add(&mut table, id.to_owned(), Plan::on(level, asker), None),
            _ => Err(Refusal::no_such_room()),
        }
    }

    /// Forgets a room at once. Its worker sends its clients away on its next turn.
    pub(crate) fn close(&self, id: &str) -> Result<(), Refusal> {
        if id == DEFAULT_ROOM && self.settings.default_room {
            let message = "the default room stays open: start the server without one";
            return Err(Refusal::new(StatusCode::CONFLICT, "default_room", message));
        }
        let room = self.table().remove(id).ok_or_else(Refusal::no_such_room)?;
        room.signals.close.store(true, Relaxed);
        Ok(())
    }

    pub(crate) fn all(&self) -> Vec<Arc<Entry>> {
        self.table().values().cloned().collect()
    }

    /// The text of a level that has been loaded, ready to be served.
    pub(crate) async fn level_file(&self, hash: &str) -> Option<Asset> {
        let brought = self.all().into_iter().filter_map(|room| room.plan.brought.clone());
        self.catalog.file(hash, brought.collect()).await
    }

    /// How long a dropped player's seat waits.
    pub(crate) fn grace(&self) -> Duration {
        self.own.settings.grace
    }

    pub(crate) fn takes_spectators(&self) -> bool {
        self.own.settings.spectators > 0
    }

    pub(crate) fn are_turning(&self) -> bool {
        self.workers.iter().all(|worker| worker.is_turning(self.clock.now()))
    }

    fn add(
        self: &Arc<Self>,
        table: &mut Table,
        id: String,
        plan: Plan,
        arrival: Option<Arrival>,
    ) -> Result<Arc<Entry>, Refusal> {
        self.admits(table)?;
        let share = self.shares.take(plan.asker).ok_or_else(too_many_rooms)?;
        Ok(self.launch(table, (id, plan, arrival), share))
    }

    /// Lists a room, and starts to build it for the worker with the least to do.
    fn launch(
        self: &Arc<Self>,
        table: &mut Table,
        (id, plan, arrival): (String, Plan, Option<Arrival>),
        share: Share,
    ) -> Arc<Entry> {
        let worker = self.idlest_worker(table);
        let (outcome, opened) = watch::channel(None);
        let seats =
            plan.seats.unwrap_or(self.own.settings.seats).min(plan.level.game.def.max_seats);
        let entry = Arc::new(Entry { id, plan, seats, worker, signals: Arc::default(), opened });
        table.insert(entry.id.clone(), entry.clone());
        let life = self.clone().live(entry.clone(), arrival, outcome, share);
        tokio::spawn(self.stop.clone().run_until_cancelled_owned(life));
        entry
    }

    fn table(&self) -> MutexGuard<'_, Table> {
        self.table.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// What a client is told whose room has gone without a word.
pub(crate) fn room_closed() -> Close {
    Close::new(Close::ROOM_FAILED, "the room has closed: try again in a moment")
}

pub(crate) fn too_many_rooms() -> Refusal {
    let message = "this address has opened too many rooms: join one, or let one close";
    Refusal::new(StatusCode::TOO_MANY_REQUESTS, "too_many_rooms", message)
}

//! Starting and stopping.

use std::net::SocketAddr;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;
use std::{io, thread};

use tickhost_net::Close;
use tokio_util::sync::{CancellationToken, DropGuard};
use tokio_util::task::TaskTracker;

use crate::fleet::{self, Fleet};
use crate::gate::{self, Access, Visit};
use crate::hooks::Results;
use crate::http::{self, Shared};
use crate::lanes;
use crate::recordings::Recordings;
use crate::rooms::{Rooms, random};
use crate::saves::Slots;
use crate::tally::Tally;
use crate::{
    AccessSettings, FleetSettings, LaneSettings, Limits, Page, RecordSettings, RoomDef,
    RoomSettings, SaveStore, TlsFiles, Transport,
};

/// How long a shutdown waits for clients to take their close frames, and for recordings and saves.
const SHUTDOWN_GRACE: Duration = Duration::from_secs(2);
/// A browser opens several sockets for the page, besides the one that it plays on.
const SOCKETS_PER_CONNECTION: usize = 8;

/// What a server is started with, besides its own game and level.
#[non_exhaustive]
pub struct ServerSettings {
    /// Where it listens. Port zero takes any free one.
    pub addr: SocketAddr,
    /// How many threads step rooms.
    pub workers: NonZeroUsize,
    /// What it serves at `/`.
    pub page: Page,
    /// Whether clients may send debug commands, such as the one that resets the level.
    pub debug_commands: bool,
    /// Tells pages that [`Server::reload`] may be called, so that they rejoin and show its errors.
    #[doc(hidden)]
    pub dev: bool,
    /// Which rooms it opens.
    pub rooms: RoomSettings,
    /// Who may come in.
    pub access: AccessSettings,
    /// What clients may use up.
    pub limits: Limits,
    /// With these it speaks HTTPS and WSS only.
    pub tls: Option<TlsFiles>,
    /// Its UDP port, for native datagrams and WebRTC.
    pub lanes: LaneSettings,
    /// With these it records every room.
    pub record: Option<RecordSettings>,
    /// Where games' saves are kept. Without one they last as long as their rooms.
    pub saves: Option<Arc<dyn SaveStore>>,
    /// How it drains, and what it tells those who run it among others.
    pub fleet: FleetSettings,
}

impl ServerSettings {
    /// One worker a core, and no page.
    pub fn new(addr: SocketAddr) -> Self {
        let workers = thread::available_parallelism().unwrap_or(NonZeroUsize::MIN);
        Self {
            addr,
            workers,
            page: Page::none(),
            debug_commands: false,
            dev: false,
            rooms: RoomSettings::default(),
            access: AccessSettings::default(),
            limits: Limits::default(),
            tls: None,
            lanes: LaneSettings::default(),
            record: None,
            saves: None,
            fleet: FleetSettings::default(),
        }
    }
}

/// Why a server did not start.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum StartError {
    /// Something else listens there.
    #[error("cannot listen on {0}: the port is already in use")]
    PortInUse(SocketAddr),
    /// Something else has the UDP port.
    #[error("cannot listen on {0}: the UDP port is already in use")]
    UdpPortInUse(SocketAddr),
    /// The address is not this machine's, or is not allowed.
    #[error("cannot listen on {0}: {1}")]
    Listen(SocketAddr, io::Error),
    /// The system refused a thread.
    #[error("cannot start a tick worker: {0}")]
    Worker(io::Error),
    /// The game panicked while it built its world.
    #[error("the default room did not open: {0}")]
    Room(String),
    /// The certificate or its key cannot be used.
    #[error("cannot serve TLS: {0}")]
    Tls(String),
    /// The folder for recordings cannot be made, or takes no files.
    #[error("cannot record into {folder}: {1}", folder = .0.display())]
    Record(PathBuf, io::Error),
    /// The database cannot be read or made.
    #[error("cannot keep runs' results: {0}")]
    Results(String),
    /// A setting of [`FleetSettings`] cannot be used.
    #[error("cannot join the fleet: {0}")]
    Fleet(String),
}

/// A running server. Dropping it stops it without waiting.
///
/// ```no_run
/// use tickhost_core::{Content, LoadError, Setup};
/// use tickhost_net::HostSettings;
/// use tickhost_server::{RecordSettings, RoomDef, Server, ServerSettings};
/// # use tickhost_toy::Toy as MyGame;
///
/// # #[tokio::main] async fn main() -> Result<(), LoadError> {
/// let mut settings = ServerSettings::new("127.0.0.1:7777".parse()?);
/// settings.record = Some(RecordSettings::new("replays"));
/// let level = Content::<MyGame>::bundled("line", 0)?;
/// let room = RoomDef::new(level, Setup::new(7), HostSettings::default());
/// let server = Server::start(settings, room).await?;
///
/// tokio::signal::ctrl_c().await?;
/// server.drain();
/// server.drained().await;
/// server.shutdown().await;
/// # Ok(())
/// # }
/// ```
pub struct Server {
    addr: SocketAddr,
    pub(crate) shared: Arc<Shared>,
    stop: DropGuard,
}

impl Server {
    /// Listens, starts the workers and opens the default room, on the caller's tokio runtime.
    pub async fn start(settings: ServerSettings, room: RoomDef) -> Result<Self, StartError> {
        let ServerSettings {
            addr,
            workers,
            page,
            debug_commands,
            dev,
            rooms,
            access,
            limits,
            tls,
            lanes,
            record,
            saves,
            fleet,
        } = settings;
        let tls = tls.as_ref().map(TlsFiles::acceptor).transpose()?;
        let (listener, addr, lanes) = lanes::bind(addr, lanes).await?;
        let fleet = Fleet::new(fleet, (addr, tls.is_some()), &access, &limits).await;
        let fleet = fleet.map_err(StartError::Fleet)?;

        let (stop, tasks) = (CancellationToken::new(), TaskTracker::new());
        let guard = stop.clone().drop_guard();
        let key = random().map_err(|refusal| StartError::Room(refusal.message))?;
        let recordings = record.map(|settings| {
            let folder = settings.folder.clone();
            let recordings = Recordings::new(settings, access.tokens_only, tasks.clone());
            recordings.map(Arc::new).map_err(|error| StartError::Record(folder, error))
        });
        let recordings = recordings.transpose()?;
        if let Some(recordings) = recordings.clone() {
            tasks.spawn(stop.clone().run_until_cancelled_owned(recordings.sweep()));
        }
        let slots = saves.map(|store| Arc::new(Slots::new(store, tasks.clone())));
        let results = Results::start(rooms.run_webhook.clone(), tasks.clone(), stop.clone());
        let results = results.await.map_err(StartError::Results)?;
        let rooms =
            Rooms::start(workers.get(), room, rooms, (recordings, slots, results), &limits, &stop)
                .await?;

        let shared = Arc::new(Shared {
            rooms,
            fleet,
            access: Access::new(access, key),
            limits,
            sockets: Tally::new(
                limits.connections_per_address.saturating_mul(SOCKETS_PER_CONNECTION),
            ),
            connections: Tally::new(limits.connections_per_address),
            lanes: lanes.clone(),
            page,
            debug_commands,
            dev_error: dev.then(|| tokio::sync::watch::Sender::new(None)),
            stop: stop.clone(),
            tasks: tasks.clone(),
        });
        tasks.spawn(stop.clone().run_until_cancelled_owned(lanes.serve()));
        tasks.spawn(http::serve(listener, tls, shared.clone()));
        tasks.spawn(stop.run_until_cancelled_owned(fleet::run(shared.clone())));
        tracing::info!(%addr, udp_addr = %shared.lanes.addr, workers, "listening");
        Ok(Self { addr, shared, stop: guard })
    }

    /// Where it listens.
    pub fn addr(&self) -> SocketAddr {
        self.addr
    }

    /// Where it listens for native datagrams and WebRTC.
    pub fn udp_addr(&self) -> SocketAddr {
        self.shared.lanes.addr
    }

    /// Connects a client to a room over any transport. The future carries the client
    /// until it has gone, and gives the reason.
    pub fn attach<T: Transport>(
        &self,
        transport: T,
        visit: Visit,
    ) -> impl Future<Output = Close> + Send + use<T> {
        let shared = self.shared.clone();
        self.shared.tasks.track_future(async move { gate::carry(transport, &shared, visit).await })
    }

    /// Takes the server's own level as it has been saved again, which must be of the same game. The
    /// default room changes to it with everybody seated or, in lockstep, closes as restarting and
    /// reopens on it. An error changes no room.
    #[doc(hidden)]
    pub fn reload(&self, room: Result<RoomDef, String>) {
        self.shared
            .dev_error
            .iter()
            .for_each(|it| _ = it.send_replace(room.as_ref().err().cloned()));
        match room {
            Ok(room) => self.shared.rooms.reload(room),
            Err(error) => tracing::error!(error, "the level was not reloaded"),
        }
    }

    /// Refuses new players and rooms from now on. The rooms that are open move to another server if
    /// there is one, or else play on.
    pub fn drain(&self) {
        self.shared.rooms.draining.cancel();
    }

    /// Waits until a drain has emptied the server or run out of time, and Agones has been told. The
    /// drain may also be begun by `POST /drain`, or by the server itself when it is idle under Agones.
    /// Call [`Server::shutdown`] next.
    pub async fn drained(&self) {
        self.shared.fleet.drained.cancelled().await;
    }

    /// Stops listening, closes every client as restarting and ends every recording. It takes two
    /// seconds at most.
    pub async fn shutdown(self) {
        drop(self.stop);
        self.shared.rooms.draining.cancel();
        self.shared.tasks.close();
        let _ = tokio::time::timeout(SHUTDOWN_GRACE, self.shared.tasks.wait()).await;
        tracing::info!("stopped");
    }
}

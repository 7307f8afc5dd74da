//! Starting and stopping.

use std::net::SocketAddr;
use std::num::NonZeroUsize;
use std::sync::Arc;
use std::time::Duration;
use std::{io, thread};

use tickhost_net::Close;
use tokio::net::TcpListener;
use tokio_util::sync::{CancellationToken, DropGuard};
use tokio_util::task::TaskTracker;

use crate::gate::{self, Visit};
use crate::http::{self, Shared};
use crate::rooms::{DEFAULT_ROOM, Rooms};
use crate::tick::RoomHandle;
use crate::{Page, RoomDef, Transport};

/// How long a shutdown waits for clients to take their close frames.
const SHUTDOWN_GRACE: Duration = Duration::from_secs(2);
/// How long a default room that has failed stays closed.
const REOPEN_DELAY: Duration = Duration::from_secs(1);

/// What a server is started with, besides its default room.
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
}

impl ServerSettings {
    /// One worker a core, and no page.
    pub fn new(addr: SocketAddr) -> Self {
        let workers = thread::available_parallelism().unwrap_or(NonZeroUsize::MIN);
        Self { addr, workers, page: Page::none(), debug_commands: false }
    }
}

/// Why a server did not start.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum StartError {
    /// Something else listens there.
    #[error("cannot listen on {0}: the port is already in use")]
    PortInUse(SocketAddr),
    /// The address is not this machine's, or is not allowed.
    #[error("cannot listen on {0}: {1}")]
    Listen(SocketAddr, io::Error),
    /// The system refused a thread.
    #[error("cannot start a tick worker: {0}")]
    Worker(io::Error),
    /// The game panicked while it built its world.
    #[error("the default room did not open: {0}")]
    Room(String),
}

/// A running server. Dropping it stops it without waiting.
pub struct Server {
    addr: SocketAddr,
    shared: Arc<Shared>,
    stop: DropGuard,
}

impl Server {
    /// Listens, starts the workers and opens the default room, on the caller's tokio runtime.
    pub async fn start(settings: ServerSettings, room: RoomDef) -> Result<Self, StartError> {
        let ServerSettings { addr, workers, page, debug_commands } = settings;
        let refused = |error: io::Error| match error.kind() {
            io::ErrorKind::AddrInUse => StartError::PortInUse(addr),
            _ => StartError::Listen(addr, error),
        };
        let listener = TcpListener::bind(addr).await.map_err(refused)?;
        let addr = listener.local_addr().map_err(refused)?;

        let (stop, tasks) = (CancellationToken::new(), TaskTracker::new());
        let guard = stop.clone().drop_guard();
        let rooms =
            Rooms::start(workers.get(), room.tick_hz.max(1), &stop).map_err(StartError::Worker)?;
        let opened = rooms.open(DEFAULT_ROOM, &room).await.map_err(StartError::Room)?;

        let shared = Arc::new(Shared {
            rooms,
            page,
            debug_commands,
            stop: stop.clone(),
            tasks: tasks.clone(),
        });
        tasks.spawn(stop.run_until_cancelled_owned(keep_open(shared.clone(), room, opened)));
        tasks.spawn(http::serve(listener, shared.clone()));
        tracing::info!(%addr, workers, "listening");
        Ok(Self { addr, shared, stop: guard })
    }

    /// Where it listens.
    pub fn addr(&self) -> SocketAddr {
        self.addr
    }

    /// Connects a client at `remote` to a room over any transport. The future carries the client
    /// until it has gone, and gives the reason.
    pub fn attach<T: Transport>(
        &self,
        transport: T,
        remote: SocketAddr,
        room: &str,
    ) -> impl Future<Output = Close> + Send + use<T> {
        let (shared, visit) = (self.shared.clone(), Visit { remote, room: room.to_owned() });
        self.shared.tasks.track_future(async move { gate::carry(transport, &shared, visit).await })
    }

    /// Stops listening and closes every client as restarting. It takes two seconds at most.
    pub async fn shutdown(self) {
        drop(self.stop);
        self.shared.tasks.close();
        let _ = tokio::time::timeout(SHUTDOWN_GRACE, self.shared.tasks.wait()).await;
        tracing::info!("stopped");
    }
}

/// Puts a new default room in the place of one that has failed, or the server would be of no use.
async fn keep_open(shared: Arc<Shared>, def: RoomDef, mut room: RoomHandle) {
    loop {
        room.door.closed().await;
        tokio::time::sleep(REOPEN_DELAY).await;
        match shared.rooms.open(DEFAULT_ROOM, &def).await {
            Ok(new) => room = new,
            Err(error) => tracing::error!(error, "the default room did not open"),
        }
    }
}

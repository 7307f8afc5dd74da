//! The routes.

mod asset;
mod health;
mod listener;
mod page;
mod websocket;

use std::sync::Arc;

use axum::Router;
use axum::extract::ws::rejection::WebSocketUpgradeRejection;
use axum::extract::{ConnectInfo, State, WebSocketUpgrade};
use axum::http::{HeaderMap, Uri};
use axum::response::Response;
use axum::routing::get;
use tokio::net::TcpListener;
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

use self::listener::{Listener, Remote};
pub use self::page::Page;
use crate::gate::Visit;
use crate::rooms::{DEFAULT_ROOM, Rooms};

/// What every request can reach.
pub(crate) struct Shared {
    pub(crate) rooms: Rooms,
    pub(crate) page: Page,
    /// Whether clients may send debug commands.
    pub(crate) debug_commands: bool,
    pub(crate) stop: CancellationToken,
    /// What a shutdown waits for.
    pub(crate) tasks: TaskTracker,
}

/// Answers requests until the server stops.
pub(crate) async fn serve(listener: TcpListener, shared: Arc<Shared>) {
    let listener = Listener { inner: listener, tasks: shared.tasks.clone() };
    let stop = shared.stop.clone().cancelled_owned();
    let routes = Router::new()
        .route("/", get(root))
        .route("/ws", get(default_room))
        .route("/healthz", get(health::healthz))
        .route("/health", get(health::health))
        .route("/stats", get(health::stats))
        .fallback(get(file))
        .with_state(shared);
    let service = routes.into_make_service_with_connect_info::<Remote>();
    if let Err(error) = axum::serve(listener, service).with_graceful_shutdown(stop).await {
        tracing::error!(%error, "the listener failed");
    }
}

async fn root(
    shared: State<Arc<Shared>>,
    remote: ConnectInfo<Remote>,
    headers: HeaderMap,
    upgrade: Result<WebSocketUpgrade, WebSocketUpgradeRejection>,
) -> Response {
    match upgrade {
        Ok(upgrade) => default_room(shared, remote, upgrade).await,
        Err(_) => shared.page.respond("/", &headers).await,
    }
}

async fn default_room(
    State(shared): State<Arc<Shared>>,
    ConnectInfo(Remote(remote)): ConnectInfo<Remote>,
    upgrade: WebSocketUpgrade,
) -> Response {
    websocket::accept(upgrade, shared, Visit { remote, room: DEFAULT_ROOM.to_owned() })
}

async fn file(shared: State<Arc<Shared>>, uri: Uri, headers: HeaderMap) -> Response {
    shared.page.respond(uri.path(), &headers).await
}

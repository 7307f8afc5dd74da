//! The routes.

mod admin;
mod api;
mod asset;
mod caller;
mod doors;
mod extract;
mod handovers;
mod health;
mod listener;
mod lobby;
mod metrics;
mod operator;
mod page;
mod replay_reader;
mod replays;
mod runs;
mod socket;
mod tls;
mod websocket;

use std::sync::Arc;

use axum::Router;
use axum::extract::State;
use axum::http::{HeaderMap, Uri};
use axum::response::Response;
use axum::routing::get;
use tokio::sync::watch;
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

pub(crate) use self::asset::Asset;
pub(crate) use self::doors::room_path;
pub(crate) use self::listener::serve;
pub use self::page::Page;
use crate::Limits;
use crate::fleet::Fleet;
use crate::gate::Access;
use crate::lanes::Lanes;
use crate::rooms::Rooms;
use crate::tally::Tally;

/// What every request can reach.
pub(crate) struct Shared {
    pub(crate) rooms: Arc<Rooms>,
    pub(crate) fleet: Fleet,
    pub(crate) access: Access,
    pub(crate) limits: Limits,
    /// TCP sockets, by their peers.
    pub(crate) sockets: Tally,
    /// Clients on any transport, seated or not, by their addresses behind any proxy.
    pub(crate) connections: Tally,
    pub(crate) lanes: Arc<Lanes>,
    pub(crate) page: Page,
    /// Whether clients may send debug commands.
    pub(crate) debug_commands: bool,
    /// On a dev server, what is wrong with its level as that was last saved.
    pub(crate) dev_error: Option<watch::Sender<Option<String>>>,
    pub(crate) stop: CancellationToken,
    /// What a shutdown waits for.
    pub(crate) tasks: TaskTracker,
}

fn routes(shared: Arc<Shared>) -> Router {
    let identify = axum::middleware::from_fn_with_state(shared.clone(), caller::identify);
    let count = axum::middleware::map_response_with_state(shared.clone(), metrics::count_refusal);
    Router::from(api::api()).fallback(get(file)).layer(identify).layer(count).with_state(shared)
}

async fn file(shared: State<Arc<Shared>>, uri: Uri, headers: HeaderMap) -> Response {
    shared.page.respond(uri.path(), &headers).await
}

//! A server as one of many: draining, moving rooms, placing them, and reporting to whatever runs it.

mod agones;
mod allocator;
mod calls;
mod drain;
mod forward;
mod handover;
mod heartbeat;
pub(crate) mod placing;
mod settings;
mod url;

use std::collections::BTreeMap;
use std::net::SocketAddr;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use futures_util::future::OptionFuture;
use tokio::task::spawn_blocking;
use tokio_util::sync::CancellationToken;

use self::agones::Sidecar;
use self::allocator::Allocator;
use self::calls::Calls;
pub(crate) use self::forward::{Forward, Reception};
use self::handover::Fence;
pub(crate) use self::handover::{Offer, Receipt, receiving};
pub(crate) use self::placing::Listing;
use self::placing::Placed;
pub use self::settings::{AgonesSettings, AllocatorSettings, FleetSettings, RegistrySettings};
use self::url::Place;
pub use self::url::ServerUrl;
use crate::http::Shared;
use crate::rooms::{Rooms, new_id};
use crate::{AccessSettings, Limits};

pub(crate) struct Fleet {
    settings: FleetSettings,
    /// Where this server is. Agones may know better than its socket.
    place: Mutex<Place>,
    is_secure: bool,
    /// For other servers, with the room secret. It is there if the settings name any.
    peers: Option<Calls>,
    registry: Option<Calls>,
    allocator: Option<Allocator>,
    sidecar: Option<Sidecar>,
    fence: Mutex<Fence>,
    /// Only a drain adds to it, and no room opens in one.
    moved: Mutex<BTreeMap<String, Arc<Forward>>>,
    pub(crate) placed: Placed,
    pub(crate) drained: CancellationToken,
}

impl Fleet {
    pub(crate) async fn new(
        settings: FleetSettings,
        (addr, is_secure): (SocketAddr, bool),
        access: &AccessSettings,
        limits: &Limits,
    ) -> Result<Self, String> {
        let secret = access.room_secret.clone().filter(|secret| !secret.is_empty());
        let has_peers = settings.drain_to.is_some() || settings.allocator.is_some();
        if has_peers && secret.is_none() {
            return Err("servers need a room secret to trust each other".to_owned());
        }
        let name = settings.id.clone().map_or_else(new_id, Ok).map_err(|it| it.message)?;
        let address = addr.ip().to_string();
        let place = Place { name, pod_ip: address.clone(), address, port: addr.port() };
        let placed = Placed::new(limits.rooms_per_address);
        // Clients read certificates as they are built.
        let built = spawn_blocking(move || {
            let registry = settings.registry.as_ref().map(|it| Calls::new(Some(it.secret.clone())));
            Ok(Self {
                place: Mutex::new(place),
                is_secure,
                peers: has_peers.then(|| Calls::new(secret)).transpose()?,
                registry: registry.transpose()?,
                allocator: settings.allocator.clone().map(Allocator::new).transpose()?,
                sidecar: settings.agones.map(|it| Sidecar::new(it.port)).transpose()?,
                fence: Mutex::default(),
                moved: Mutex::default(),
                placed,
                drained: CancellationToken::new(),
                settings,
            })
        });
        built.await.map_err(|error| error.to_string())?
    }

    pub(crate) fn id(&self) -> String {
        self.settings.id.clone().unwrap_or_else(|| lock(&self.place).name.clone())
    }

    /// Where a room is that is not here.
    pub(crate) fn forward(&self, room: &str, rooms: &Rooms) -> Option<Arc<Forward>> {
        let moved = lock(&self.moved).get(room).cloned();
        // The allocator may have chosen this very server.
        moved.or_else(|| self.placed.forward(room).filter(|_| rooms.find(room).is_none()))
    }

    fn public_url(&self) -> Option<String> {
        self.settings.public_url.as_ref().map(|url| url.at(&lock(&self.place)))
    }

    fn internal_url(&self) -> String {
        let direct = || ServerUrl::direct(self.is_secure);
        self.settings.internal_url.clone().unwrap_or_else(direct).at(&lock(&self.place))
    }
}

/// Does all that the settings ask for, until it is dropped.
pub(crate) async fn run(shared: Arc<Shared>) {
    let fleet = &shared.fleet;
    let agones = fleet.sidecar.as_ref().zip(fleet.settings.agones);
    let registry = fleet.registry.as_ref().zip(fleet.settings.registry.as_ref());
    let drain = async {
        drain::run(&shared).await;
        OptionFuture::from(fleet.sidecar.as_ref().map(agones::shut_down)).await;
        fleet.drained.cancel();
    };
    tokio::join!(
        drain,
        OptionFuture::from(agones.map(|(sidecar, it)| agones::run(&shared, sidecar, it))),
        OptionFuture::from(registry.map(|(calls, it)| heartbeat::run(&shared, calls, it))),
        OptionFuture::from(fleet.peers.as_ref().map(|peers| fleet.placed.keep_fresh(peers))),
    );
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

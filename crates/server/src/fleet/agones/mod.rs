//! A server's life under Agones.

mod game_server;
mod ledger;
mod sidecar;

use std::collections::BTreeMap;
use std::time::Duration;

use tokio::sync::watch;
use tokio::time::{Instant, sleep, timeout};

use self::game_server::GameServer;
pub(super) use self::game_server::Whereabouts;
use self::ledger::Ledger;
pub(super) use self::sidecar::Sidecar;
use super::calls::{Fault, Vigil};
use super::{AgonesSettings, lock};
use crate::http::Shared;
use crate::rooms::{DEFAULT_ROOM, Entry};

/// The name of the counter and of the list.
pub(super) const ROOMS: &str = "rooms";
/// The label that says whether another room would open.
pub(super) const OPEN_LABEL: &str = "open";

const HEALTH_INTERVAL: Duration = Duration::from_secs(2);
const RETRY_PAUSE: Duration = Duration::from_millis(500);
const LOOK_INTERVAL: Duration = Duration::from_millis(250);
const SHUTDOWN_PATIENCE: Duration = Duration::from_secs(3);

/// Runs for ever. The server can take players by now.
pub(super) async fn run(shared: &Shared, sidecar: &Sidecar, settings: AgonesSettings) {
    let news = watch::Sender::new(GameServer::default());
    let take = |server: GameServer| {
        let whereabouts = &server.status.whereabouts;
        shared.lanes.publish(whereabouts.published());
        *lock(&shared.fleet.place) = whereabouts.place(server.object_meta.name.clone());
        news.send_replace(server);
    };
    let mut vigil = Vigil::new("the first call to the Agones sidecar");
    while vigil.note(sidecar.game_server().await.map(take)).is_none() {
        sleep(RETRY_PAUSE).await;
    }
    let follow = async {
        let mut vigil = Vigil::new("watching the GameServer");
        loop {
            vigil.note(sidecar.watch(take).await);
            sleep(RETRY_PAUSE).await;
        }
    };
    let report = async {
        let mut reporter = Reporter::new(shared, sidecar, settings);
        let mut vigil = Vigil::new("a call to the Agones sidecar");
        loop {
            let server = news.borrow().clone();
            vigil.note(reporter.report(&server).await);
            sleep(LOOK_INTERVAL).await;
        }
    };
    tokio::join!(stay_healthy(shared, sidecar), follow, report);
}

/// Tells Agones that the server has done its work.
pub(super) async fn shut_down(sidecar: &Sidecar) {
    let tries = async {
        while sidecar.say("shutdown").await.is_err() {
            sleep(RETRY_PAUSE).await;
        }
    };
    if timeout(SHUTDOWN_PATIENCE, tries).await.is_err() {
        tracing::warn!("the Agones sidecar could not be told of the shutdown");
    }
}

async fn stay_healthy(shared: &Shared, sidecar: &Sidecar) {
    let mut vigil = Vigil::new("the Agones health call");
    loop {
        if shared.rooms.are_turning() {
            vigil.note(sidecar.say("health").await);
        }
        sleep(HEALTH_INTERVAL).await;
    }
}

/// Tells Agones what has changed since it was last told.
struct Reporter<'a> {
    shared: &'a Shared,
    sidecar: &'a Sidecar,
    settings: AgonesSettings,
    ledger: Ledger,
    is_open: Option<bool>,
    is_ready: bool,
    is_allocated: bool,
    last_used: Instant,
}

impl<'a> Reporter<'a> {
    fn new(shared: &'a Shared, sidecar: &'a Sidecar, settings: AgonesSettings) -> Self {
        let (ledger, is_open, is_ready, is_allocated) = Default::default();
        let last_used = Instant::now();
        Self { shared, sidecar, settings, ledger, is_open, is_ready, is_allocated, last_used }
    }

    async fn report(&mut self, server: &GameServer) -> Result<(), Fault> {
        let (rooms, sidecar, status) = (self.rooms(), self.sidecar, &server.status);
        let is_open = !server.object_meta.is_retired() && self.shared.rooms.admission().is_ok();
        if self.is_open != Some(is_open) {
            sidecar.label(OPEN_LABEL, is_open).await?;
            self.is_open = Some(is_open);
        }
        self.is_allocated |= status.state == "Allocated";
        // Ready would put an allocated server back in the pool.
        if !self.is_ready && !self.is_allocated && !self.shared.rooms.draining.is_cancelled() {
            sidecar.say("ready").await?;
            self.is_ready = true;
            tracing::info!("ready, as Agones has been told");
        }
        // Players who came with no allocation must not be scaled away.
        if !self.is_allocated && status.state == "Ready" && !rooms.is_empty() {
            sidecar.say("allocate").await?;
            self.is_allocated = true;
        }

        let is_expected = status.rooms().is_some_and(|listed| !listed.is_empty());
        if !self.is_allocated || !rooms.is_empty() || is_expected {
            self.last_used = Instant::now();
        } else if self.last_used.elapsed() >= self.settings.idle_timeout {
            self.shared.rooms.draining.cancel();
        }
        let Some(listed) = status.rooms() else { return Ok(()) };
        self.ledger.balance(sidecar, (&rooms, listed), self.settings.idle_timeout).await
    }

    /// The name of each room that takes up a place, and whether an allocation has given it that.
    fn rooms(&self) -> BTreeMap<String, bool> {
        let mut rooms = self.shared.rooms.all();
        let is_spare =
            |it: &Entry| it.id == DEFAULT_ROOM && it.report().is_some_and(|it| it.seats_taken == 0);
        rooms.retain(|room| !room.has_ended() && !is_spare(room));
        let name = |room: &Entry| room.plan.claim.clone().unwrap_or_else(|| room.id.clone());
        rooms.iter().map(|room| (name(room), room.plan.claim.is_some())).collect()
    }
}

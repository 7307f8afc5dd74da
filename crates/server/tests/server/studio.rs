//! A server with both games and a room secret, and the calls that a backend makes to it.

use std::ops::Deref;
use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::SeqCst;
use std::time::Duration;

use serde_json::{Value, json};
use tickhost_net::HostSettings;
use tickhost_server::{GameDef, Server, ServerSettings};

use crate::lab::{Gauges, Lab};
use crate::support::{Player, Reply, quick_host, request, room_with};

pub(crate) const ADMIN: &str = "authorization: Bearer sesame\r\n";

pub(crate) struct Studio {
    server: Server,
    pub(crate) gauges: Arc<Gauges>,
}

impl Deref for Studio {
    type Target = Server;

    fn deref(&self) -> &Server {
        &self.server
    }
}

impl Studio {
    pub(crate) async fn start() -> Self {
        Self::with(|_, _| {}).await
    }

    pub(crate) async fn with(change: impl FnOnce(&mut ServerSettings, &mut HostSettings)) -> Self {
        static SEEDS: AtomicU64 = AtomicU64::new(1000);
        let mut settings = ServerSettings::new(([127, 0, 0, 1], 0).into());
        // One worker, so that a room that held it up would hold up every other.
        settings.workers = 1.try_into().unwrap();
        settings.rooms.games = vec![GameDef::of::<Lab>()];
        settings.rooms.level_seed = SEEDS.fetch_add(1, SeqCst);
        (settings.rooms.max_step, settings.rooms.max_load) = (Duration::MAX, f32::MAX);
        settings.access.room_secret = Some("sesame".to_owned());
        let (gauges, mut host) = (Gauges::of(settings.rooms.level_seed), quick_host());
        change(&mut settings, &mut host);
        Self { server: Server::start(settings, room_with(host)).await.unwrap(), gauges }
    }

    pub(crate) async fn shutdown(self) {
        self.server.shutdown().await;
    }

    /// A server that drains to this one.
    pub(crate) async fn source(
        &self,
        change: impl FnOnce(&mut ServerSettings, &mut HostSettings),
    ) -> Self {
        Self::with(|settings, host| {
            settings.fleet.drain_to = format!("http://{}", self.addr()).parse().ok();
            change(settings, host);
        })
        .await
    }

    /// A POST with the room secret.
    pub(crate) async fn post(&self, path: &str, body: Value) -> Reply {
        request(self, &format!("POST {path}"), ADMIN, &body.to_string()).await
    }

    pub(crate) async fn matchmake(&self, body: Value) -> Reply {
        request(self, "POST /matchmake", "", &body.to_string()).await
    }

    /// Opens a room, and gives its path.
    pub(crate) async fn open(&self, body: Value) -> String {
        format!("/rooms/{}", self.post("/rooms", body).await.json(201)["id"].as_str().unwrap())
    }

    pub(crate) async fn token(&self, room: &str, account: &str) -> String {
        let seat = json!({"account": account, "name": account, "party": "red"});
        let issued = self.post(&format!("{room}/seats"), seat).await.json(201);
        issued["token"].as_str().unwrap().to_owned()
    }

    /// A player of the second game who has had snapshots.
    pub(crate) async fn join(&self, path: &str) -> Player<Lab> {
        let mut player = Player::open(self, path, &[], Default::default()).await;
        player.gets_snapshots().await;
        player
    }

    /// The code that a guest of the second game is refused with.
    pub(crate) async fn refusal(&self, path: &str) -> u16 {
        Player::<Lab>::open(self, path, &[], Default::default()).await.refused().await.code
    }
}

//! Rooms that go from one server to another.

use std::sync::Arc;
use std::sync::atomic::Ordering::SeqCst;
use std::time::Duration;

use axum::extract::Request;
use axum::http::StatusCode;
use futures_util::FutureExt;
use serde_json::{Value, json};
use tickhost_core::Save;
use tickhost_net::ClientSettings;
use tickhost_replay::{Folder, verify};
use tickhost_server::{RecordSettings, SaveStore, ServerSettings, SqliteSaves};
use tickhost_toy::Toy;
use tokio::sync::mpsc;
use tokio::time::{sleep, timeout};

use crate::lab::Lab;
use crate::metrics::scrape;
use crate::studio::{ADMIN, Studio};
use crate::support::{PATIENCE, Player, get, poll, request, stand_in};

async fn room_of(studio: &Studio, id: &str) -> Value {
    let health = get(studio, "/health", ADMIN).await.json(200);
    health["rooms"]
        .as_array()
        .unwrap()
        .iter()
        .find(|it| it["id"] == id)
        .cloned()
        .unwrap_or_default()
}

#[tokio::test]
async fn token_room_moves_twice_with_its_level_its_ban_and_its_spectator() {
    let third = Studio::start().await;
    let second = third.source(|_, _| {}).await;
    let first = second.source(|_, _| {}).await;
    let room = first.open(json!({"id": "a", "game": "lab", "join": "token", "seats": 3})).await;
    let path = async |account| format!("{room}?token={}", first.token(&room, account).await);
    let (_banned, mut player) =
        (first.join(&path("bob").await).await, first.join(&path("ada").await).await);
    let mut watching = ClientSettings::<Lab>::default();
    watching.spectate = true;
    let mut spectator = Player::open(&first, &path("eve").await, &[], watching).await;
    spectator.gets_snapshots().await;
    request(&first, "DELETE /rooms/a/seats/0", ADMIN, "").await;

    let mut urls = Default::default();
    for source in [&first, &second] {
        source.drain();
        urls = tokio::join!(player.follow(), spectator.follow());
        timeout(PATIENCE, source.drained()).await.unwrap();
    }
    let shown = room_of(&third, "a").await;
    let facts = ["epoch", "seats", "players", "spectators", "tokens_only"].map(|it| &shown[it]);
    assert_eq!(json!([facts, shown["counters"]["joins"]]), json!([[2, 3, 1, 1, true], 2]));
    assert_eq!((&*player.session.room().unwrap().name, player.session.stats().moves), ("ada", 2));
    // Each server makes its levels from another seed.
    let level = &player.session.room().unwrap().content;
    let served = get(&third, &format!("/levels/{}.json", level.hash()), "").await;
    assert_eq!(served.body, level.text().as_bytes());

    let banned = format!("{room}?token={}", third.token(&room, "bob").await);
    assert_eq!(third.refusal(&banned).await, 4403);
    for url in [urls.0, urls.1] {
        assert_eq!(third.refusal(&url[url.find("/rooms").unwrap()..]).await, 4403, "a pass seats");
    }
}

#[tokio::test]
async fn map_is_prepared_off_the_tick_to_open_to_change_and_to_arrive() {
    let target = Studio::start().await;
    let source = target.source(|_, _| {}).await;
    // The level's text names the source's gauges, on either server.
    let prepares = || source.gauges.prepares.load(SeqCst);
    let room = source.open(json!({"game": "lab"})).await;
    assert_eq!(prepares(), 1);
    let mut player = source.join(&room).await;
    source.post(&format!("{room}/level"), json!({"level": "main-hill"})).await;
    player.gets_snapshots().await;
    assert_eq!(prepares(), 2);
    source.drain();
    player.follow().await;
    assert_eq!((prepares(), source.gauges.on_tick.load(SeqCst)), (3, 0));
}

#[tokio::test]
async fn default_room_replaces_an_empty_one_and_stands_beside_a_busy_one() {
    let target = Studio::start().await;
    let mut players = Vec::new();
    for is_first in [true, false] {
        let source = target.source(|_, _| {}).await;
        let mut player = Player::join(&source).await;
        source.drain();
        assert_eq!(player.follow().await.contains("/rooms/default?"), is_first);
        players.push(player);
    }
    poll(&target, "/stats", |it| it["rooms"] == 2 && it["dots"] == 2).await;
    assert_eq!(Player::join(&target).await.session.room().unwrap().roster.len(), 2);
}

#[tokio::test]
async fn player_who_was_away_is_sent_on_by_the_source() {
    let target = Studio::start().await;
    let source = target.source(|_, host| host.grace = PATIENCE).await;
    let mut back = ClientSettings::<Toy>::default();
    back.resume = Some(Player::join(&source).await.session.room().unwrap().resume);
    poll(&source, "/health", |it| it["players"] == 0).await;
    source.drain();
    poll(&target, "/health", |it| it["epoch"] == 1).await;
    sleep(Duration::from_millis(300)).await;
    assert!(source.drained().now_or_never().is_none());
    Player::open(&source, "/ws?resume=1", &[], back).await.follow().await;
    poll(&target, "/health", |it| it["players"] == 1 && it["seats_taken"] == 1).await;
}

#[tokio::test]
async fn room_plays_on_while_the_target_refuses() {
    let faults: [fn(&mut ServerSettings); 3] = [
        |it| it.access.room_secret = Some("other".to_owned()),
        |it| it.rooms.max_rooms = 1,
        |it| it.rooms.games.clear(),
    ];
    for fault in faults {
        let target = Studio::with(|it, _| fault(it)).await;
        let source = target.source(|_, _| {}).await;
        let mut player = source.join(&source.open(json!({"game": "lab"})).await).await;
        source.drain();
        while scrape(&source).await[r#"handovers_total{outcome="failed"}"#] < 2.0 {
            player.gets_snapshots().await;
        }
        assert_eq!(get(&target, "/stats", "").await.json(200)["rooms"], 1);
    }
}

/// A source's first messages, as a target that restores another state hears them.
async fn overheard() -> Vec<(String, Vec<u8>)> {
    let (tell, mut told) = mpsc::unbounded_channel();
    let listen = async move |request: Request| {
        let line = format!("{} {}", request.method(), request.uri());
        let body = axum::body::to_bytes(request.into_body(), usize::MAX).await.unwrap();
        let _ = tell.send((line, body.to_vec()));
        json!({"id": "a", "seat_pass": "", "watch_pass": "", "tick": 0, "hash": "0"}).to_string()
    };
    let url = stand_in(axum::Router::new().fallback(listen)).await;
    let source = Studio::with(|it, _| it.fleet.drain_to = url.parse().ok()).await;
    let mut player = Player::connect(&source, &source.open(json!({"id": "a"})).await).await;
    player.gets_snapshots().await;
    source.drain();
    let mut messages = Vec::new();
    for _ in 0..4 {
        messages.push(timeout(PATIENCE, told.recv()).await.unwrap().unwrap());
    }
    player.gets_snapshots().await;
    messages
}

#[tokio::test]
async fn other_hash_gets_no_commit_and_the_next_try_has_the_next_epoch() {
    let messages = overheard().await;
    let lineage = messages[0].0.split('/').nth(2).unwrap();
    let lines: Vec<_> =
        messages.iter().map(|it| it.0.replace(&format!("/handovers/{lineage}"), "")).collect();
    assert_eq!(lines, ["PUT /1", "PUT /1/state", "DELETE /1", "PUT /2"]);
}

#[tokio::test]
async fn target_takes_only_its_own_version_and_the_newest_epoch_in_order() {
    let (messages, target) = (overheard().await, Studio::start().await);
    let (offer, state) = (&messages[0].1, &messages[1].1);
    let send = async |line: &str, body: &[u8]| {
        let (method, path) = line.split_once(' ').unwrap();
        let url = format!("http://{}/handovers/x{path}", target.addr());
        let client = reqwest::Client::builder().no_proxy().tls_certs_only([]).build().unwrap();
        let request = client.request(method.parse().unwrap(), url).bearer_auth("sesame");
        request.body(body.to_vec()).send().await.unwrap().status()
    };
    let mut other: Value = serde_json::from_slice(offer).unwrap();
    other["version"] = json!("2");
    assert_eq!(send("PUT /1", other.to_string().as_bytes()).await, StatusCode::CONFLICT);
    for line in ["PUT /handovers/x/1", "PUT /handovers/x/1/state", "POST /handovers/x/1/commit"] {
        assert_eq!(request(&target, line, "", "").await.status, 401);
    }

    let (none, cut) = (&Vec::new(), &[&9u64.to_le_bytes()[..], &state[8..17]].concat());
    for (line, body, status) in [
        ("PUT /1", offer, 200),
        ("POST /1/commit", none, 404),
        ("PUT /2", offer, 200),
        ("PUT /2/state", cut, 400),
        ("POST /2/commit", none, 404),
        ("DELETE /3", none, 204),
        ("PUT /3", offer, 409),
        ("PUT /4", offer, 200),
        ("PUT /4/state", state, 200),
        ("PUT /5", offer, 200),
        ("POST /4/commit", none, 404),
        ("PUT /4", offer, 409),
        ("PUT /5/state", state, 200),
    ] {
        assert_eq!(send(line, body).await, status, "{line}");
        assert!(room_of(&target, "a").await.is_null(), "{line}");
    }
    for (line, status) in
        [("POST /5/commit", 204), ("DELETE /5", 204), ("POST /5/commit", 204), ("PUT /6", 409)]
    {
        assert_eq!(send(line, offer).await, status, "{line}");
    }
    poll(&target, "/health", |it| it["rooms"][0]["id"] == "a" && it["rooms"][0]["epoch"] == 5)
        .await;
}

#[tokio::test]
async fn save_goes_along_and_the_one_that_it_replaces_is_kept() {
    let folder = tempfile::tempdir().unwrap();
    let store: Arc<dyn SaveStore> = Arc::new(SqliteSaves::new(folder.path().join("saves")));
    store.store("lab", "crew", &Save { version: 1, json: "77".to_owned() }).await.unwrap();
    let target = Studio::with(|it, _| it.saves = Some(store.clone())).await;
    let source = target.source(|_, _| {}).await;
    let room = source.open(json!({"game": "lab", "save_slot": "crew"})).await;
    let mut player = source.join(&room).await;
    source.drain();
    player.follow().await;
    target.shutdown().await;
    for (slot, joins) in [("crew", "1"), ("crew.replaced", "77")] {
        assert_eq!(store.load("lab", slot).await.unwrap().unwrap().json, joins);
    }
}

#[tokio::test]
async fn both_halves_of_a_recording_verify_and_the_first_keeps_its_secrets() {
    for mode in ["snapshots", "lockstep", "referee"] {
        let folders = [(); 2].map(|()| tempfile::tempdir().unwrap());
        let record = |index: usize| Some(RecordSettings::new(folders[index].path()));
        let target = Studio::with(|it, _| it.record = record(1)).await;
        let source = target.source(|it, _| it.record = record(0)).await;
        let mut player = Player::connect(&source, &source.open(json!({"mode": mode})).await).await;
        player.gets_snapshots().await;
        source.drain();
        player.follow().await;
        drop(player);
        tokio::join!(source.shutdown(), target.shutdown());
        for (folder, is_live) in folders.iter().zip([true, false]) {
            let folder = Folder::at(folder.path());
            let id = &folder.ids().unwrap()[0];
            assert_eq!(folder.summary(id).unwrap().room_is_live, is_live, "{mode}");
            let verdict = verify::<Toy>(folder.open(id).unwrap(), 0, |_| {}).unwrap();
            assert!(!verdict.truncated, "{mode}");
        }
    }
}

#[tokio::test]
async fn source_waits_for_a_player_who_does_not_answer_the_notice() {
    let target = Studio::start().await;
    let source = target.source(|_, host| host.grace = PATIENCE).await;
    let _silent = Player::join(&source).await;
    source.drain();
    poll(&source, "/health", |it| it["all_connections"] == 0).await;
    sleep(Duration::from_millis(500)).await;
    assert!(source.drained().now_or_never().is_none());
}

#[tokio::test]
async fn default_room_moves_to_a_full_server_and_gives_way_once_it_is_empty() {
    let target = Studio::with(|it, host| (it.rooms.max_rooms, host.seats) = (1, 64)).await;
    let source = target.source(|it, host| (it.access.tokens_only, host.seats) = (true, 2)).await;
    let path = format!("/ws?token={}", source.token("/rooms/default", "ada").await);
    let mut player = Player::connect(&source, &path).await;
    player.gets_snapshots().await;
    source.drain();
    player.follow().await;
    assert_eq!(get(&target, "/rooms", "").await.json(200)["rooms"], json!([]));
    player.quit().await;
    poll(&target, "/health", |it| it["seats"] == 64 && it["epoch"] == 0).await;
    Player::join(&target).await;
}

#[tokio::test]
async fn standing_room_with_another_slot_does_not_take_the_targets() {
    let target = Studio::start().await;
    let source = target.source(|it, _| it.rooms.slot_suffix = ".1".to_owned()).await;
    let mut player = source.join("/game?level=main-yard").await;
    source.drain();
    assert!(!player.follow().await.contains("lab.main-yard"));
}

#[tokio::test]
async fn newcomer_gets_the_default_room_back_when_an_offer_is_called_off() {
    let mut offer: Value = serde_json::from_slice(&overheard().await[0].1).unwrap();
    offer["id"] = json!("default");
    let target = Studio::start().await;
    request(&target, "PUT /handovers/x/1", ADMIN, &offer.to_string()).await.json(200);
    let mut player = Player::connect(&target, "/ws").await;
    player.answers_greeting().await;
    sleep(Duration::from_millis(200)).await;
    request(&target, "DELETE /handovers/x/1", ADMIN, "").await;
    player.gets_snapshots().await;
}

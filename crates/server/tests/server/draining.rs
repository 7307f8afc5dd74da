//! A drain with nowhere to go, the operator's routes, and the heartbeat.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use axum::http::{HeaderMap, StatusCode};
use futures_util::FutureExt;
use serde_json::{Value, json};
use tickhost_net::ClientSettings;
use tickhost_server::RegistrySettings;
use tickhost_toy::Toy;
use tokio::time::timeout;

use crate::studio::{ADMIN, Studio};
use crate::support::{PATIENCE, Player, get, poll, request, stand_in, until};

#[tokio::test]
async fn new_players_are_refused_and_a_resume_passes_until_the_rooms_are_empty() {
    let studio = Studio::with(|_, host| host.grace = PATIENCE).await;
    let mut back = ClientSettings::<Toy>::default();
    back.resume = Some(Player::join(&studio).await.session.room().unwrap().resume);
    assert_eq!(request(&studio, "POST /drain", "", "").await.status, 401);
    assert_eq!(studio.post("/drain", json!({})).await.status, 202);

    assert_eq!(Player::connect(&studio, "/ws").await.refused().await.code, 1012);
    let mut player = Player::open(&studio, "/ws?resume=1", &[], back).await;
    player.gets_snapshots().await;
    assert_eq!(get(&studio, "/healthz", "").await.status, 200);
    assert!(studio.drained().now_or_never().is_none());
    player.quit().await;
    timeout(PATIENCE, studio.drained()).await.unwrap();
}

#[tokio::test]
async fn drain_ends_when_its_time_is_up() {
    let studio = Studio::with(|it, _| it.fleet.drain_time = Duration::from_millis(300)).await;
    let mut player = Player::join(&studio).await;
    studio.drain();
    timeout(PATIENCE, studio.drained()).await.unwrap();
    player.gets_snapshots().await;
    assert_eq!(tokio::join!(studio.shutdown(), player.closed()).1.code, 1012);
}

#[tokio::test]
async fn operator_sees_a_link_and_removes_its_player() {
    let studio = Studio::start().await;
    let room = studio.open(json!({"game": "lab", "join": "token"})).await;
    let path = format!("{room}?token={}", studio.token(&room, "ada").await);
    let mut player = studio.join(&path).await;
    assert_eq!(get(&studio, "/admin/state", "").await.status, 401);
    let client = loop {
        player.gets_snapshots().await;
        let state = get(&studio, "/admin/state", ADMIN).await.json(200);
        let room = state["rooms"].as_array().unwrap().iter().find(|it| it["tokens_only"] == true);
        let client = room.unwrap()["clients"][0].clone();
        if client["rtt_ms"].is_number() {
            assert!(state["bytes"]["ws"]["down"].as_u64() > client["snapshot_bytes"].as_u64());
            break client;
        }
        assert!(player.now() < PATIENCE);
    };
    assert_eq!(json!([client["lane"], client["snapshot_loss"]]), json!(["ws", 0.0]));

    for (seat, headers, status) in
        [("0", "", 401), ("x", ADMIN, 400), ("1", ADMIN, 404), ("0", ADMIN, 204)]
    {
        let line = format!("DELETE {room}/seats/{seat}");
        assert_eq!(request(&studio, &line, headers, "").await.status, status);
    }
    assert_eq!([player.closed().await.code, studio.refusal(&path).await], [4403; 2]);
}

#[tokio::test]
async fn heartbeat_outlasts_a_failing_registry_and_tells_of_a_drain() {
    let beats = Arc::new(Mutex::new(Vec::<Value>::new()));
    let heard = beats.clone();
    let take = async move |headers: HeaderMap, body: String| {
        assert_eq!(headers["authorization"], "Bearer hush");
        heard.lock().unwrap().push(body.parse().unwrap());
        StatusCode::INTERNAL_SERVER_ERROR
    };
    let url = stand_in(axum::Router::new().route("/beats", axum::routing::post(take))).await;
    let mut registry = RegistrySettings::new(format!("{url}/beats"), "hush");
    assert_eq!(registry.interval, Duration::from_secs(5));
    registry.interval /= 50;
    let studio = Studio::with(|it, _| {
        (it.fleet.registry, it.fleet.id) = (Some(registry), Some("one".to_owned()));
        it.fleet.public_url = "https://{name}.example.test".parse().ok();
    });
    let studio = studio.await;
    let _player = Player::join(&studio).await;
    poll(&studio, "/health", |it| it["steps"].as_u64() > Some(60)).await;
    studio.drain();
    until(|| beats.lock().unwrap().last().is_some_and(|it| it["draining"] == true)).await;

    let mut beat = beats.lock().unwrap().pop().unwrap();
    assert!(beat["step_p95_ms"].take().is_number() && beat["games"].take()["lab"].is_string());
    let room = json!({"id": "default", "game": "toy", "level": "line", "players": 1,
        "seats": tickhost_net::HostSettings::default().seats, "private": false, "run": null});
    let expected = json!({
        "id": "one", "url": "https://one.example.test", "version": env!("CARGO_PKG_VERSION"),
        "internal_url": format!("http://{}", studio.addr()), "games": null, "rooms": [room],
        "max_rooms": 64, "players": 1, "capacity": 128, "step_p95_ms": null, "ok": true,
        "admission": "draining", "draining": true,
    });
    assert_eq!(beat, expected);
}

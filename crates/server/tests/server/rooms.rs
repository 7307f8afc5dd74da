use std::io::Read;
use std::sync::atomic::Ordering::SeqCst;
use std::time::Duration;

use futures_util::future::join_all;
use serde_json::json;
use tickhost_net::Close;
use tickhost_toy::Order;

use crate::lab::{Lab, WARM_TICKS};
use crate::studio::{ADMIN, Studio};
use crate::support::{Player, get, poll, request};

#[tokio::test]
async fn room_opens_lists_fills_and_closes() {
    let studio = Studio::start().await;
    let room = studio.open(json!({"game": "lab", "level": "test-pit", "seats": 1})).await;
    let player = studio.join(&room).await;
    assert_eq!(studio.refusal(&room).await, Close::FULL);

    let list = get(&studio, "/rooms", "").await.json(200);
    let listed = list["rooms"].as_array().unwrap().iter().find(|it| it["game"] == "lab").unwrap();
    let version = &get(&studio, "/games", "").await.json(200)["games"][1]["sim_version"];
    let expected = json!({
        "id": room[7..], "game": "lab", "level": "test-pit", "sim_version": version,
        "players": 1, "seats": 1, "spectators": 0,
    });
    assert_eq!(*listed, expected);

    let delete = async |path| request(&studio, &format!("DELETE {path}"), ADMIN, "").await.status;
    assert_eq!([delete(&*room).await, delete(&*room).await], [204, 404]);
    assert_eq!(player.closed().await, Close::new(4404, "the room was closed"));
    assert_eq!(studio.refusal(&room).await, 4404);
    assert_eq!(delete("/rooms/default").await, 409);
}

#[tokio::test]
async fn bad_requests_say_what_is_wrong() {
    let studio = Studio::start().await;
    for (body, error) in [
        (json!({"game": "chess"}), "unknown_game"),
        (json!({"level": "../Cargo.toml"}), "unknown_level"),
        (json!({"game": "toy", "level": "main-yard"}), "unknown_level"),
        (json!({"seats": 0}), "bad_request"),
        (json!({"lvl": "main-yard"}), "bad_request"),
        (json!(7), "bad_request"),
    ] {
        assert_eq!(studio.post("/rooms", body).await.json(400)["error"], error);
    }
    assert_eq!(studio.post("/rooms", json!({"game": "a".repeat(17_000)})).await.status, 413);
    for line in ["DELETE /rooms/%E0%A4%A", "POST /rooms/%zz/seats", "GET /rooms/%ff"] {
        assert_eq!(request(&studio, line, ADMIN, "").await.json(400)["error"], "bad_id");
    }
}

#[tokio::test]
async fn default_room_can_be_off_and_levels_open_on_demand() {
    let studio = Studio::with(|settings, _| settings.rooms.default_room = false).await;
    let offer = get(&studio, "/games", "").await.json(200);
    assert_eq!(offer["games"][1]["levels"], json!(["main-yard", "main-hill"]));
    assert_eq!(offer["default_room"], false);
    for path in ["/ws", "/game?level=test-pit", "/game?level=moon", "/rooms/lab.test-pit"] {
        assert_eq!(studio.refusal(path).await, 4404, "{path}");
    }
    assert_eq!(studio.gauges.loads.load(SeqCst), 0);
    let path = "/game?level=main-hill";
    let _players = tokio::join!(studio.join(path), studio.join(path));
    let list = poll(&studio, "/rooms", |it| it["rooms"][0]["players"] == 2).await;
    assert_eq!(list["rooms"][0]["id"], "lab.main-hill");
    assert_eq!(studio.gauges.worlds.load(SeqCst), 1);
}

#[tokio::test]
async fn opening_is_shared_warm_and_stalls_nobody() {
    let studio = Studio::start().await;
    let (mut bystander, gauges) = (Player::join(&studio).await, &studio.gauges);
    gauges.hold.store(true, SeqCst);
    let asking = join_all((0..8).map(|_| studio.matchmake(json!({"level": "main-yard"}))));
    let playing = async {
        bystander.play_until(|_| gauges.worlds.load(SeqCst) > 0).await;
        bystander.gets_snapshots().await;
        assert_eq!(get(&studio, "/stats", "").await.json(200)["rooms"], 1);
        gauges.hold.store(false, SeqCst);
    };
    let (replies, ()) = tokio::join!(asking, playing);
    let found = replies[0].json(200);
    assert!(replies.iter().all(|reply| reply.json(200) == found));

    let health = get(&studio, "/health", "").await.json(200);
    let room = health["rooms"].as_array().unwrap().iter().find(|it| it["id"] == found["id"]);
    assert_eq!(room.unwrap()["tick"], WARM_TICKS + 1);
    studio.open(json!({"level": "main-yard"})).await;
    let counts = [&gauges.loads, &gauges.worlds, &gauges.on_tick].map(|it| it.load(SeqCst));
    assert_eq!(counts, [1, 2, 0]);
}

#[tokio::test]
async fn matchmaking_fills_public_rooms_and_hides_private_ones() {
    let studio = Studio::with(|_, host| host.seats = 1).await;
    assert_eq!(studio.matchmake(json!({})).await.json(200)["path"], "/rooms/default");
    let private = studio.matchmake(json!({"game": "lab", "private": true})).await.json(200);
    let first = studio.matchmake(json!({"game": "lab"})).await.json(200);
    let _player = studio.join(first["path"].as_str().unwrap()).await;
    let second = studio.matchmake(json!({"game": "lab"})).await.json(200);
    assert!(first["id"] != private["id"] && ![&first, &private].contains(&&second));

    let _friend = studio.join(private["path"].as_str().unwrap()).await;
    for (path, headers, shown) in
        [("/rooms", "", false), ("/health", "", false), ("/health", ADMIN, true)]
    {
        let text = get(&studio, path, headers).await.json(200).to_string();
        assert_eq!(text.contains(private["id"].as_str().unwrap()), shown, "{text}");
    }
}

#[tokio::test]
async fn matchmaking_refuses_stale_pages_and_test_levels() {
    let studio = Studio::start().await;
    let version = &get(&studio, "/games", "").await.json(200)["games"][0]["sim_version"];
    assert_eq!(studio.matchmake(json!({"sim_version": version})).await.status, 200);
    for level in ["main-yard", "main-gone"] {
        let stale = studio.matchmake(json!({"level": level, "sim_version": "0"})).await.json(409);
        assert!(stale["error"] == "stale" && stale["message"].to_string().contains("reload"));
    }
    assert_eq!(studio.matchmake(json!({"level": "test-pit"})).await.status, 400);
    assert_eq!(studio.matchmake(json!({"level": "main-gone"})).await.status, 400);
}

#[tokio::test]
async fn empty_room_closes_and_the_default_one_does_not() {
    let idle = Duration::from_millis(300);
    let studio = Studio::with(|settings, _| settings.rooms.idle_timeout = idle).await;
    studio.open(json!({"game": "lab"})).await;
    let list = poll(&studio, "/rooms", |it| it["rooms"].as_array().unwrap().len() == 1).await;
    assert_eq!(list["rooms"][0]["id"], "default");
}

#[tokio::test]
async fn admission_names_its_cause() {
    let studio = Studio::with(|settings, _| {
        (settings.rooms.capacity, settings.rooms.max_rooms) = (1, 2);
    });
    let studio = studio.await;
    let cause = async || studio.post("/rooms", json!({})).await.json(503)["error"].clone();
    let player = Player::join(&studio).await;
    assert_eq!(cause().await, "capacity");
    player.quit().await;
    poll(&studio, "/health", |it| it["admission"] == "open").await;

    let room = studio.open(json!({})).await;
    assert_eq!(cause().await, "room_cap");
    assert_eq!(studio.refusal("/game?level=main-yard").await, Close::FULL);
    request(&studio, &format!("DELETE {room}"), ADMIN, "").await;
    poll(&studio, "/health", |it| it["admission"] == "open").await;

    studio.drain();
    assert_eq!(cause().await, "draining");
    assert_eq!(studio.matchmake(json!({})).await.json(503)["error"], "draining");
}

#[tokio::test]
async fn slow_steps_refuse_rooms_only_while_players_are_on() {
    let limit = Duration::from_millis(8);
    let studio = Studio::with(|settings, _| settings.rooms.max_step = limit).await;
    let player = studio.join("/game?level=main-yard").await;
    studio.gauges.step_ms.store(9, SeqCst);
    poll(&studio, "/health", |it| it["admission"] == "step_time").await;
    assert_eq!(studio.post("/rooms", json!({})).await.json(503)["error"], "step_time");
    player.quit().await;
    poll(&studio, "/health", |it| it["admission"] == "open").await;
}

#[tokio::test]
async fn panic_closes_one_room_and_the_others_tick() {
    let studio = Studio::start().await;
    let mut neighbour = studio.join("/game?level=main-yard").await;
    let mut breaker = Player::connect(&studio, &studio.open(json!({"game": "toy"})).await).await;
    breaker.gets_snapshots().await;
    breaker.session.command(Order::Panic);
    breaker.flush().await;
    assert_eq!(
        breaker.closed().await,
        Close::new(1011, "the game failed, and its room has closed")
    );

    studio.gauges.broken.store(true, SeqCst);
    assert_eq!(
        studio.post("/rooms", json!({"game": "lab"})).await.json(500)["error"],
        "room_failed"
    );
    neighbour.gets_snapshots().await;
    poll(&studio, "/stats", |it| it["rooms"] == 2 && it["peers"] == 1).await;
}

#[tokio::test]
async fn big_level_goes_by_its_hash() {
    let studio = Studio::with(|_, host| host.inline_level_bytes = 0).await;
    let path = "/game?level=main-yard";
    let mut player = Player::<Lab>::open(&studio, path, &[], Default::default()).await;
    player.play_until(|session| session.needed_level().is_some()).await;
    let path = format!("/levels/{}.json", player.session.needed_level().unwrap());
    let reply = get(&studio, &path, "accept-encoding: gzip\r\norigin: https://far.test\r\n").await;
    assert_eq!(reply.headers["access-control-allow-origin"], "*");
    assert!(reply.headers["cache-control"].contains("immutable"));
    let mut text = String::new();
    flate2::read::GzDecoder::new(&*reply.body).read_to_string(&mut text).unwrap();
    player.session.provide_level(player.now(), &text);
    player.gets_snapshots().await;
    assert_eq!(get(&studio, "/levels/00.json", "").await.json(404)["error"], "no_such_level");
}

#[tokio::test]
async fn openapi_has_the_routes_and_no_loose_reference() {
    let api = get(&*Studio::start().await, "/openapi.json", "").await.json(200);
    for (path, method) in [
        ("/rooms", "get"),
        ("/rooms", "post"),
        ("/rooms/{id}", "delete"),
        ("/rooms/{id}/seats", "post"),
        ("/matchmake", "post"),
        ("/levels/{hash}.json", "get"),
        ("/health", "get"),
        ("/replays", "get"),
    ] {
        assert!(api["paths"][path][method]["responses"].is_object(), "{method} {path}");
    }
    let text = api.to_string();
    let references: Vec<_> =
        text.split("\"#").skip(1).flat_map(|it| it.split('"').next()).collect();
    assert!(references.len() > 10);
    references.iter().for_each(|it| assert!(api.pointer(it).is_some(), "{it}"));
}

#[tokio::test]
async fn overloaded_worker_refuses_rooms_until_it_has_recovered() {
    let studio = Studio::with(|it, _| it.rooms.max_load = 0.8).await;
    let _player = studio.join(&studio.open(json!({"game": "lab"})).await).await;
    studio.gauges.step_ms.store(16, SeqCst);
    poll(&studio, "/health", |it| it["admission"] == "overloaded").await;
    assert_eq!(studio.post("/rooms", json!({})).await.json(503)["error"], "overloaded");
    studio.gauges.step_ms.store(0, SeqCst);
    poll(&studio, "/health", |it| it["admission"] == "open").await;
    studio.open(json!({})).await;
}

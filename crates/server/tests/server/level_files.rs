//! Levels that a backend brings.

use std::sync::Arc;
use std::sync::atomic::Ordering::SeqCst;

use axum::Router;
use axum::response::Redirect;
use axum::routing::get as route;
use serde_json::{Value, json};
use tokio::sync::Notify;

use crate::lab::Gauges;
use crate::studio::Studio;
use crate::support::{get, poll, stand_in};

fn on(origin: &str, file: &str) -> Value {
    json!({"game": "lab", "level_file": format!("{origin}/{file}?signature=hush")})
}

#[tokio::test]
async fn room_plays_its_own_level_and_is_never_matched_by_that_name() {
    let routes = Router::new().route("/main-yard", route("\u{feff}lab 77 pond"));
    let origin = stand_in(routes.route("/rules.json", route("7"))).await;
    let target = Studio::start().await;
    let source = target.source(|it, _| it.rooms.game_file_origins = vec![origin.parse().unwrap()]);
    let source = source.await;
    let room = source.open(on(&origin, "main-yard")).await;
    let mut player = source.join(&room).await;
    let file = format!("/levels/{}.json", player.session.room().unwrap().content.hash());
    let mut ruled = on(&origin, "main-yard");
    ruled["game_file"] = json!(format!("{origin}/rules.json"));
    source.open(ruled).await;
    poll(&source, "/stats", |it| it["rule"] == 7).await;

    let check = async |studio: &Studio| {
        assert_eq!(get(studio, &file, "").await.body, b"77 pond");
        assert_ne!(studio.matchmake(json!({"level": "main-yard"})).await.json(200)["path"], room);
    };
    check(&source).await;
    source.drain();
    assert!(player.follow().await.contains(&room));
    check(&target).await;
    assert_eq!(Gauges::of(77).on_tick.load(SeqCst), 0);
}

#[tokio::test]
async fn bad_level_file_is_refused_with_its_cause() {
    let other = stand_in(Router::new().fallback(async || "lab 78 pond")).await;
    let routes = Router::new()
        .route("/good", route("lab 78 pond"))
        .route("/away", route(Redirect::temporary(&other)))
        .route("/town.gltf", route("{}"))
        .route("/town.glb", route(async || vec![0xff_u8]))
        .route("/big", route(async || vec![b' '; (16 << 20) + 1]));
    let origin = stand_in(routes).await;
    let studio = Studio::with(|it, _| it.rooms.game_file_origins = vec![origin.parse().unwrap()]);
    let studio = studio.await;
    let with = |key: &str, value: &str| {
        let mut request = on(&origin, "good");
        request[key] = json!(value);
        request
    };
    for (request, status, error, words) in [
        (with("level", "main-yard"), 400, "bad_request", "not both"),
        (with("game_file", &format!("{origin}/good")), 400, "bad_game_file", "not a number"),
        (on(&other, "good"), 400, "level_file_origin", "level_file must be a URL"),
        (on(&origin, "town.gltf"), 400, "bad_level_file", "town.gltf: it is not a lab"),
        (on(&origin, "town.glb"), 400, "bad_level_file", "not UTF-8"),
        (on(&origin, "away"), 502, "level_file_fetch", "redirects"),
        (on(&origin, "big"), 502, "level_file_fetch", "larger than 16777216"),
    ] {
        let refusal = studio.post("/rooms", request).await.json(status);
        let message = refusal["message"].to_string();
        assert_eq!(refusal["error"], error);
        assert!(message.contains(words) && !message.contains("hush"), "{message}");
    }
}

#[tokio::test]
async fn places_are_held_while_the_level_comes() {
    let signals = Arc::new([Notify::new(), Notify::new()]);
    let ([asked, release], own) = (&*signals, signals.clone());
    let slow = async move || {
        own[0].notify_one();
        own[1].notified().await;
        "lab 79 pond"
    };
    let origin = stand_in(Router::new().route("/slow", route(slow))).await;
    let studio = Studio::with(|it, _| {
        it.rooms.game_file_origins = vec![origin.parse().unwrap()];
        (it.rooms.max_rooms, it.rooms.max_runs) = (2, 1);
    });
    let studio = studio.await;
    studio.post("/rooms", on(&origin, "none")).await.json(502);

    let mut run = on(&origin, "slow");
    run["run"] = json!({"mission": "duel", "roster": [{"account": "ann", "name": "ann"}]});
    let meanwhile = async {
        asked.notified().await;
        for (request, error) in [(run.clone(), "run_cap"), (on(&origin, "slow"), "room_cap")] {
            assert_eq!(studio.post("/rooms", request).await.json(503)["error"], error);
        }
        release.notify_one();
    };
    tokio::join!(studio.open(run.clone()), meanwhile);
}

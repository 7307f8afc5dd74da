use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::SeqCst;
use std::time::Duration;

use axum::Router;
use axum::response::Redirect;
use axum::routing::get;
use serde_json::json;
use tickhost_core::{Content, Setup};
use tickhost_server::{RoomDef, Server, ServerSettings};
use tokio::net::TcpListener;

use crate::lab::Lab;
use crate::studio::Studio;
use crate::support::{Player, poll, quick_host, request};

/// Serves on loopback until the test ends, and gives the origin.
async fn host(routes: Router) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let origin = format!("http://{}", listener.local_addr().unwrap());
    tokio::spawn(axum::serve(listener, routes).into_future());
    origin
}

#[tokio::test]
async fn game_file_comes_from_a_configured_origin_only() {
    let visits = Arc::new(AtomicU64::new(0));
    let counter = visits.clone();
    let count = move || std::future::ready(counter.fetch_add(1, SeqCst).to_string());
    let other = host(Router::new().fallback(count)).await;
    let away = Redirect::temporary(&other);
    let routes = Router::new()
        .route("/a.json", get("7"))
        .route("/moved.json", get(Redirect::temporary("/a.json")))
        .route("/away.json", get(away))
        .route("/bad.json", get("seven"))
        .route("/big.json", get("7".repeat((1 << 20) + 1)))
        .route("/slow.json", get(std::future::pending::<()>));
    let origin = host(routes).await;
    let studio = Studio::with(|settings, _| {
        settings.rooms.game_file_origins = vec![origin.parse().unwrap()];
        settings.limits.handshake_timeout = Duration::from_secs(3);
    });
    let studio = studio.await;

    for (url, status, words) in [
        (format!("{other}/a.json"), 400, "game file origins"),
        ("a.json".to_owned(), 400, "must be a URL"),
        (format!("{origin}/away.json"), 502, "redirects"),
        (format!("{origin}/bad.json?signature=hush"), 400, "bad.json: it is not a number"),
        (format!("{origin}/big.json"), 502, "larger than"),
        (format!("{origin}/none.json"), 502, "404"),
        (format!("{origin}/slow.json?signature=hush"), 502, "timed out"),
    ] {
        let reply = studio.post("/rooms", json!({"game": "lab", "game_file": url})).await;
        let message = reply.json(status)["message"].to_string();
        assert!(message.contains(words) && !message.contains("hush"), "{message}");
    }
    assert_eq!(visits.load(SeqCst), 0);

    let room =
        studio.open(json!({"game": "lab", "game_file": format!("{origin}/moved.json")})).await;
    assert_ne!(studio.matchmake(json!({"game": "lab"})).await.json(200)["path"], room);
    poll(&studio, "/stats", |it| it["rule"] == 7).await;
    assert_eq!(studio.gauges.loads.load(SeqCst), 1);
}

#[tokio::test]
async fn amendment_reaches_the_own_games_levels_that_can_take_it() {
    let calls = Arc::new(AtomicU64::new(0));
    let amend = move |_: Option<&str>| -> Result<String, String> {
        Ok(if calls.fetch_add(1, SeqCst) == 0 { "5" } else { "five" }.to_owned())
    };
    let studio = Studio::with(|it, _| it.rooms.amend_game_files = Some(Arc::new(amend.clone())));
    let studio = studio.await;
    let player = studio.join("/game?level=main-hill").await;
    assert_eq!(player.session.room().unwrap().content.game_file(), None);

    let mut settings = ServerSettings::new(([127, 0, 0, 1], 0).into());
    settings.rooms.amend_game_files = Some(Arc::new(amend));
    let own = Content::<Lab>::load("own", "80 own".to_owned()).unwrap();
    let server = Server::start(settings, RoomDef::new(own, Setup::new(1), quick_host()));
    let server = server.await.unwrap();
    request(&server, "POST /matchmake", "", r#"{"level": "main-hill"}"#).await.json(200);
    poll(&server, "/stats", |it| it["rule"] == 5).await;
    let path = "/game?level=main-yard";
    let mut player = Player::<Lab>::open(&server, path, &[], Default::default()).await;
    player.gets_snapshots().await;
    assert_eq!(player.session.room().unwrap().content.game_file(), None);
}

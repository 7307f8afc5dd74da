//! Saves, and rooms that change their level.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use axum::extract::RawQuery;
use axum::http::{HeaderMap, StatusCode};
use serde_json::{Value, json};
use tickhost_core::Save;
use tickhost_server::{SaveStore, SqliteSaves, WebhookSaves};

use crate::studio::{ADMIN, Studio};
use crate::support::{get, poll, request};

async fn studio(store: impl SaveStore) -> Studio {
    let store: Arc<dyn SaveStore> = Arc::new(store);
    Studio::with(|it, _| (it.saves, it.rooms.default_room) = (Some(store), false)).await
}

/// The lab counts the joins that it has ever had, and saves that at each one.
async fn visit(studio: &Studio, room: &str, joins: u64) {
    let _player = studio.join(room).await;
    poll(studio, "/stats", |it| it["joins"] == joins).await;
}

#[tokio::test]
async fn slot_outlasts_its_room_and_its_server() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("saves.sqlite");
    let wish = json!({"game": "lab", "save_slot": "crew 'é'"});
    for joins in [1, 3] {
        let studio = studio(SqliteSaves::new(&path)).await;
        let room = studio.open(wish.clone()).await;
        assert_eq!(path.exists(), joins > 1);
        visit(&studio, &room, joins).await;
        assert_eq!(studio.post("/rooms", wish.clone()).await.json(409)["error"], "slot_in_use");
        request(&studio, &format!("DELETE {room}"), ADMIN, "").await;
        visit(&studio, &studio.open(wish.clone()).await, joins + 1).await;
        studio.shutdown().await;
    }
}

#[tokio::test]
async fn room_starts_from_a_given_save_and_never_from_one_that_it_cannot_read() {
    let folder = tempfile::tempdir().unwrap();
    let store = || SqliteSaves::new(folder.path().join("saves.sqlite"));
    let newer = Save { version: 2, json: "{}".to_owned() };
    store().store("lab", "next", &newer).await.unwrap();
    let studio = studio(store()).await;
    let refusal =
        studio.post("/rooms", json!({"game": "lab", "save_slot": "next"})).await.json(400);
    assert_eq!(refusal["message"], "the save is version 2, and this build of lab reads up to 1");
    let both = json!({"game": "lab", "save_slot": "next", "save": {"version": 1, "data": 1}});
    assert_eq!(studio.post("/rooms", both).await.json(400)["error"], "bad_save");
    assert_eq!(store().load("lab", "next").await, Ok(Some(newer)));
    let room = studio.open(json!({"game": "lab", "save": {"version": 1, "data": 41}})).await;
    visit(&studio, &room, 42).await;
}

#[tokio::test]
async fn file_of_version_1_is_migrated_with_its_saves_and_a_later_one_is_refused() {
    const VERSION_1: &str = "CREATE TABLE saves (
            game TEXT NOT NULL, slot TEXT NOT NULL, version INTEGER NOT NULL, data TEXT NOT NULL,
            saved_at TEXT NOT NULL DEFAULT CURRENT_TIMESTAMP, PRIMARY KEY (game, slot));
        INSERT INTO saves (game, slot, version, data) VALUES ('lab', 'crew', 1, '41');
        PRAGMA user_version = 1;";
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("saves.sqlite");
    let (file, store) = (rusqlite::Connection::open(&path).unwrap(), SqliteSaves::new(&path));
    file.execute_batch(VERSION_1).unwrap();
    let save = Save { version: 1, json: "41".to_owned() };
    assert_eq!(store.load("lab", "crew").await, Ok(Some(save)));
    let number = |query| file.query_row(query, [], |row| row.get::<_, u32>(0)).unwrap();
    assert_eq!(["PRAGMA user_version", "SELECT count(*) FROM unsent_results"].map(number), [2, 0]);

    file.execute_batch("PRAGMA user_version = 3").unwrap();
    assert!(store.load("lab", "crew").await.unwrap_err().contains("version 3"));
}

#[tokio::test]
async fn webhook_gives_the_save_and_is_tried_until_it_takes_the_next() {
    let (calls, stored) = (Arc::new(AtomicU32::new(0)), Arc::new(Mutex::new(Value::Null)));
    let kept = stored.clone();
    let load = async |RawQuery(query): RawQuery| {
        assert_eq!(query.unwrap(), "game=lab&slot=a+b");
        r#"{"version": 1, "data": 6}"#
    };
    let store = async move |headers: HeaderMap, body: String| {
        assert_eq!(headers["authorization"], "Bearer hush");
        if calls.fetch_add(1, SeqCst) == 0 {
            return StatusCode::SERVICE_UNAVAILABLE;
        }
        *kept.lock().unwrap() = body.parse().unwrap();
        StatusCode::NO_CONTENT
    };
    let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
    let url = format!("http://{}/saves", listener.local_addr().unwrap());
    let backend = axum::Router::new().route("/saves", axum::routing::get(load).post(store));
    tokio::spawn(axum::serve(listener, backend).into_future());

    let studio = studio(WebhookSaves::new(&url, Some("hush".to_owned())).unwrap()).await;
    visit(&studio, &studio.open(json!({"game": "lab", "save_slot": "a b"})).await, 7).await;
    poll(&studio, "/health", |it| it["save_faults"] == 1 && !stored.lock().unwrap().is_null())
        .await;
    assert_eq!(
        *stored.lock().unwrap(),
        json!({"game": "lab", "slot": "a b", "version": 1, "data": 7})
    );
}

#[tokio::test]
async fn level_changes_under_seated_players_and_is_built_off_the_tick() {
    let studio = Studio::with(|it, _| it.rooms.default_room = false).await;
    let room = studio.open(json!({"game": "lab", "level": "main-yard"})).await;
    let mut player = studio.join(&room).await;
    let (seat, change) = (player.session.room().unwrap().seat, format!("{room}/level"));
    assert_eq!(
        studio.post(&change, json!({"level": "moon"})).await.json(400)["error"],
        "unknown_level"
    );
    studio.post(&change, json!({"level": "main-hill"})).await;
    while !player.session.room().unwrap().content.text().contains("main-hill") {
        player.gets_snapshots().await;
    }
    poll(&studio, "/stats", |it| it["joins"] == 2 && it["members"] == 1).await;
    assert_eq!(get(&studio, "/rooms", "").await.json(200)["rooms"][0]["level"], "main-hill");
    assert_eq!(
        (player.session.room().unwrap().seat, studio.gauges.on_tick.load(SeqCst)),
        (seat, 0)
    );
}

/// A large save, all of one digit.
fn numbered(number: u32) -> Save {
    Save { version: number, json: (number % 9 + 1).to_string().repeat(2 << 20) }
}

/// It runs itself as the process that is killed, which saves over and over.
#[tokio::test]
async fn kill_during_a_save_leaves_the_old_one_or_the_new_one() {
    if let Some(path) = std::env::var_os("SAVE_INTO") {
        for number in 1..200 {
            SqliteSaves::new(&path).store("lab", "slot", &numbered(number)).await.unwrap();
            println!("\nstored {number}");
        }
        return;
    }
    let mut caught_midway = 0;
    for round in 0..200 {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("saves.sqlite");
        let mut saver = Command::new(std::env::current_exe().unwrap())
            .args(["kill_during_a_save", "--nocapture"])
            .env("SAVE_INTO", &path)
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let lines = BufReader::new(saver.stdout.take().unwrap()).lines().map_while(Result::ok);
        let mut stored = lines.filter_map(|line| line.strip_prefix("stored ")?.parse::<u32>().ok());
        let first = stored.next().unwrap();
        std::thread::sleep(Duration::from_millis(round * 3 % 40));
        saver.kill().unwrap();
        saver.wait().unwrap();
        let last = stored.last().unwrap_or(first);
        caught_midway += u32::from(path.with_extension("sqlite-journal").exists());
        let save = SqliteSaves::new(&path).load("lab", "slot").await.unwrap().unwrap();
        assert!(
            save == numbered(last) || save == numbered(last + 1),
            "after {last}: {}",
            save.version
        );
        if caught_midway == 5 {
            return;
        }
    }
    panic!("only {caught_midway} kills came during a save");
}

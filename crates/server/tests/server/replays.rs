use std::fs::File;
use std::io::Cursor;
use std::time::Duration;

use serde_json::{Value, json};
use tempfile::TempDir;
use tickhost_net::ClientSettings;
use tickhost_replay::{Folder, Playback, Recording, Status, verify};
use tickhost_server::{RecordSettings, Server, ServerSettings, StartError};
use tickhost_toy::{Order, Toy};

use crate::lab::Lab;
use crate::studio::{ADMIN, Studio};
use crate::support::{Player, get, poll, request, room, start};

async fn recording_studio(change: fn(&mut ServerSettings)) -> (Studio, TempDir) {
    let dir = tempfile::tempdir().unwrap();
    let studio = Studio::with(|settings, _| {
        settings.record = Some(RecordSettings::new(dir.path()));
        change(settings);
    });
    (studio.await, dir)
}

/// Waits for the newest recording to be as wanted, and gives its path.
async fn newest(server: &Server, query: &str, done: impl Fn(&Value) -> bool) -> String {
    let list = poll(server, &format!("/replays{query}"), |it| done(&it["replays"][0])).await;
    format!("/replays/{}", list["replays"][0]["id"].as_str().unwrap())
}

fn has_played(summary: &Value) -> bool {
    summary["last_tick"].as_u64() > summary["first_tick"].as_u64().map(|first| first + 10)
}

#[tokio::test]
async fn live_room_shows_its_view_track_and_keeps_its_input_track() {
    let (studio, _dir) = recording_studio(|_| {}).await;
    let room = studio.open(json!({"game": "lab"})).await;
    assert_eq!(get(&studio, "/replays", "").await.json(200), json!({"replays": [], "more": false}));
    let player = studio.join(&room).await;
    let path = newest(&studio, "", |it| it["status"] == "live" && has_played(it)).await;

    let manifest = String::from_utf8(get(&studio, &path, "").await.body).unwrap();
    let mut playback = Playback::new(&manifest).unwrap();
    let span = playback.load(&get(&studio, &format!("{path}/view?tick=0"), "").await.body).unwrap();
    playback.draw((*span.end()).into()).unwrap();
    assert_eq!(playback.players()[0].name, player.session.room().unwrap().name);
    let timeline = get(&studio, &format!("{path}/timeline"), "").await.json(200);
    assert_eq!(timeline["notes"][0]["type"], "joined");
    for headers in ["", ADMIN] {
        assert_eq!(get(&studio, &format!("{path}/file"), headers).await.json(409)["error"], "live");
    }

    request(&studio, &format!("DELETE {room}"), ADMIN, "").await;
    newest(&studio, "", |it| it["status"] == "complete" && it["room_is_live"] == false).await;
    let file = get(&studio, &format!("{path}/file"), "").await;
    assert!(file.headers["content-disposition"].starts_with("attachment"));
    let verdict = verify::<Lab>(Recording::open(Cursor::new(file.body)).unwrap(), 0, |_| {});
    assert!(!verdict.unwrap().truncated);
}

#[tokio::test]
async fn room_that_never_closes_ends_its_file_but_keeps_its_secrets() {
    let (studio, dir) =
        recording_studio(|it| it.rooms.idle_timeout = Duration::from_millis(100)).await;
    Player::join(&studio).await.quit().await;
    let path = newest(&studio, "", |it| it["status"] == "complete").await;
    poll(&studio, "/health", |it| it["recording"]["state"] == "waiting").await;
    assert_eq!(get(&studio, &format!("{path}/file"), "").await.status, 409);

    // Nor does another server on the same folder give them away.
    let other = Studio::with(|it, _| it.record = Some(RecordSettings::new(dir.path()))).await;
    assert_eq!(get(&other, &format!("{path}/file"), "").await.status, 409);
    let _player = Player::join(&studio).await;
    assert_ne!(newest(&studio, "", |it| it["status"] == "live").await, path);
}

#[tokio::test]
async fn private_room_needs_its_link_or_the_secret() {
    let (studio, _dir) = recording_studio(|_| {}).await;
    let private = studio.open(json!({"game": "lab", "private": true})).await;
    let roster = studio.open(json!({"game": "lab", "join": "token"})).await;
    let token = studio.token(&roster, "ada").await;
    let _players =
        (studio.join(&private).await, studio.join(&format!("{roster}?token={token}")).await);
    let [link, roster_link] = [&private, &roster].map(|it| it.replace("/rooms/", "?room="));
    let with_token = format!("{roster_link}&token={token}");
    let paths =
        [newest(&studio, &link, has_played).await, newest(&studio, &with_token, has_played).await];

    for (query, headers, allowed) in [
        ("", "", [false, false]),
        ("?room=default", "", [false, false]),
        (&link, "", [true, false]),
        (&roster_link, "", [false, false]),
        (&format!("{roster_link}&token=x{token}"), "", [false, false]),
        (&with_token, "", [false, true]),
        ("", ADMIN, [true, true]),
    ] {
        let list = get(&studio, &format!("/replays{query}"), headers).await.json(200);
        assert_eq!(
            list["replays"].as_array().unwrap().len(),
            allowed.iter().filter(|it| **it).count()
        );
        for (path, allowed) in paths.iter().zip(allowed) {
            for (part, status) in [("", 200), ("/timeline", 200), ("/view", 200), ("/file", 409)] {
                let url = format!("{path}{part}?tick=0&{}", query.trim_start_matches('?'));
                assert_eq!(
                    get(&studio, &url, headers).await.status,
                    if allowed { status } else { 404 },
                    "{url}"
                );
            }
        }
    }
    assert_eq!(get(&studio, "/replays", "authorization: Bearer no\r\n").await.status, 401);
}

#[tokio::test]
async fn panic_leaves_a_recording_that_reproduces_it() {
    let (studio, dir) = recording_studio(|_| {}).await;
    let mut player = Player::join(&studio).await;
    player.session.command(Order::Panic);
    player.flush().await;
    let path = newest(&studio, "", |it| it["panic"] == "the toy was told to break").await;
    let file = File::open(dir.path().join(path.replace("/replays/", "") + ".tkr")).unwrap();
    let verdict = verify::<Toy>(Recording::open(file).unwrap(), 0, |_| {}).unwrap();
    assert_eq!(verdict.panic.as_deref(), Some("the toy was told to break"));

    // Anybody may now have that file, so the room that takes over must not have its seed.
    poll(&studio, "/health", |it| it["failure"].is_null() && it["recording"].is_object()).await;
    let _player = Player::join(&studio).await;
    newest(&studio, "", |it| it["status"] == "live").await;
    let folder = Folder::at(dir.path());
    let seeds: Vec<_> = folder
        .ids()
        .unwrap()
        .iter()
        .map(|id| folder.open(id).unwrap().setup().unwrap().seed)
        .collect();
    assert!(seeds.len() == 2 && seeds[0] != seeds[1]);
}

#[tokio::test]
async fn shutdown_ends_the_file() {
    let dir = tempfile::tempdir().unwrap();
    let mut settings = ServerSettings::new(([127, 0, 0, 1], 0).into());
    settings.record = Some(RecordSettings::new(dir.path().join("made/on/demand")));
    let server = Server::start(settings, room()).await.unwrap();
    let player = Player::join(&server).await;
    tokio::join!(server.shutdown(), player.closed());
    let folder = Folder::at(dir.path().join("made/on/demand"));
    assert_eq!(folder.summary(&folder.ids().unwrap()[0]).unwrap().status, Status::Complete);
}

#[tokio::test]
async fn bad_files_and_requests_say_what_is_wrong() {
    let (studio, dir) = recording_studio(|_| {}).await;
    (0..120).for_each(|n| std::fs::write(dir.path().join(format!("é {n}.tkr")), "notes").unwrap());
    let first = get(&studio, "/replays", "").await.json(200);
    assert_eq!(
        [&first["more"], &first["replays"][99]["status"]],
        [&json!(true), &json!("unversioned")]
    );
    let last = first["replays"][99]["id"].as_str().unwrap().replace("é ", "%C3%A9%20");
    let rest = get(&studio, &format!("/replays?before={last}"), "").await.json(200);
    assert_eq!((rest["replays"].as_array().unwrap().len(), &rest["more"]), (20, &json!(false)));
    for (path, status) in [
        (format!("/replays/{last}"), 422),
        (format!("/replays/{last}/file"), 422),
        (format!("/replays/{last}/view?tick=-1"), 400),
        (format!("/replays/..%2F{}%2F{last}", dir.path().file_name().unwrap().display()), 404),
    ] {
        get(&studio, &path, "").await.json(status);
    }

    let mut settings = ServerSettings::new(([127, 0, 0, 1], 0).into());
    settings.record = Some(RecordSettings::new(dir.path().join("é 1.tkr")));
    assert!(matches!(Server::start(settings, room()).await, Err(StartError::Record(..))));
    assert_eq!(get(&start().await, "/replays", "").await.json(200)["replays"], json!([]));
}

#[tokio::test]
async fn spectator_takes_no_seat_and_keeps_no_room_open() {
    let studio = Studio::with(|it, _| it.rooms.idle_timeout = Duration::from_secs(2)).await;
    let mut settings = ClientSettings::<Lab>::default();
    settings.spectate = true;
    let watch = async |path: &str| Player::open(&studio, path, &[], settings.clone()).await;
    let roster = studio.open(json!({"game": "lab", "join": "token"})).await;
    assert_eq!(watch(&roster).await.refused().await.code, 4403);

    let room = studio.open(json!({"game": "lab", "seats": 1})).await;
    let player = studio.join(&room).await;
    let mut spectator = watch(&room).await;
    spectator.gets_snapshots().await;
    let is_watched = |it: &Value| it["spectators"] == 1 && it["players"] == 1;
    poll(&studio, "/rooms", |it| it["rooms"].as_array().unwrap().iter().any(is_watched)).await;
    player.quit().await;
    assert_eq!(spectator.closed().await.code, 4404);
}

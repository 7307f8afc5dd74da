use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::{Arc, Mutex};

use axum::http::{HeaderMap, StatusCode};
use serde_json::{Value, json};
use tickhost_net::Close;
use tickhost_server::{ResultWebhook, SqliteSaves};

use crate::lab::Lab;
use crate::studio::{ADMIN, Studio};
use crate::support::{Player, get, poll, request, stand_in, until};

fn duel() -> Value {
    let roster = json!([{"account": "ann", "name": "ann", "team": "red", "tier": "gold"}, {"account": "bo", "name": "bob", "team": "blue"}]);
    json!({"game": "lab", "run": {"mission": "duel", "roster": roster, "token": "t0ken", "countdown_s": 0, "team_sizes": {"red": 2}}})
}

async fn status(studio: &Studio, room: &str, done: impl Fn(&Value) -> bool) -> Value {
    for _ in 0..1500 {
        let status = get(studio, &room.replace("rooms", "runs"), ADMIN).await.json(200);
        if done(&status) {
            return status;
        }
        tokio::time::sleep(std::time::Duration::from_millis(20)).await;
    }
    panic!("it never happened");
}

async fn enter(studio: &Studio, room: &str, account: &str) -> Player<Lab> {
    studio.join(&format!("{room}?token={}", studio.token(room, account).await)).await
}

/// Each post's bearer, key and body, and whether it takes them.
#[derive(Clone, Default)]
struct Backend {
    posts: Arc<Mutex<Vec<(String, String, Value)>>>,
    is_up: Arc<AtomicBool>,
}

impl Backend {
    async fn serve(&self) -> String {
        let own = self.clone();
        let take = async move |headers: HeaderMap, body: String| {
            let [bearer, key] = ["authorization", "idempotency-key"]
                .map(|it| headers[it].to_str().unwrap().to_owned());
            let status =
                if own.is_up.load(SeqCst) { StatusCode::OK } else { StatusCode::BAD_GATEWAY };
            own.posts.lock().unwrap().push((bearer, key, body.parse().unwrap()));
            status
        };
        stand_in(axum::Router::new().fallback(take)).await
    }

    fn count(&self) -> usize {
        self.posts.lock().unwrap().len()
    }
}

#[tokio::test]
async fn result_outlasts_a_backend_that_is_down_and_a_restart_under_one_key() {
    let (folder, backend) = (tempfile::tempdir().unwrap(), Backend::default());
    let url = backend.serve().await;
    let start = async || {
        let webhook =
            ResultWebhook::new(&url, SqliteSaves::new(folder.path().join("saves.sqlite"))).unwrap();
        Studio::with(|it, _| it.rooms.run_webhook = Some(webhook)).await
    };
    let studio = start().await;
    let room = studio.open(duel()).await;
    let (_ann, bo) = (enter(&studio, &room, "ann").await, enter(&studio, &room, "bo").await);
    status(&studio, &room, |it| it["phase"] == "live").await;
    bo.quit().await;
    let ended =
        status(&studio, &room, |it| !it["result"].is_null() && it["phase"] == "ended").await;
    assert_eq!(ended["gone"], json!(["bo"]));
    until(|| backend.count() >= 2).await;
    studio.shutdown().await;

    let refused = backend.count();
    backend.is_up.store(true, SeqCst);
    let studio = start().await;
    until(|| backend.count() > refused).await;
    assert_eq!(status(&studio, &room, |_| true).await["result"], ended["result"]);
    studio.shutdown().await;
    let studio = start().await;
    assert_eq!(get(&studio, &room.replace("rooms", "runs"), ADMIN).await.status, 404);

    let (result, posts) = (&ended["result"], backend.posts.lock().unwrap());
    assert_eq!(
        *posts,
        vec![
            ("Bearer t0ken".into(), result["key"].as_str().unwrap().into(), result.clone());
            refused + 1
        ]
    );
    assert_eq!(
        (&result["winner"], &result["forfeit"], &result["seats"][0]["tier"]),
        (&json!("red"), &json!(["blue"]), &json!("gold"))
    );
}

#[tokio::test]
async fn run_is_private_has_open_seats_and_is_reported_if_it_is_closed() {
    let backend = Backend::default();
    let (folder, url) = (tempfile::tempdir().unwrap(), backend.serve().await);
    let webhook =
        ResultWebhook::new(&url, SqliteSaves::new(folder.path().join("a.sqlite"))).unwrap();
    let studio = Studio::with(|it, _| it.rooms.run_webhook = Some(webhook)).await;
    let room = studio.open(duel()).await;
    assert_eq!(studio.refusal(&room).await, Close::FORBIDDEN);
    assert_eq!(get(&studio, &room.replace("rooms", "runs"), "").await.status, 401);
    assert!(!poll(&studio, "/health", |_| true).await.to_string().contains("ann"));
    assert_eq!(status(&studio, &room, |_| true).await["open"], json!({"red": 1}));
    let _cy = enter(&studio, &room, "cy").await;
    assert_eq!(
        status(&studio, &room, |it| it["seats"][2]["presence"] == "here").await["seats"][2]["team"],
        "red"
    );
    let refusal =
        studio.post(&format!("{room}/seats"), json!({"account": "di", "name": "di"})).await;
    assert_eq!(refusal.json(409)["error"], "no_open_seat");
    request(&studio, &format!("DELETE {room}"), ADMIN, "").await;
    until(|| backend.count() > 0).await;
    assert_eq!(backend.posts.lock().unwrap()[0].2["aborted"], true);
}

#[tokio::test]
async fn place_under_the_cap_is_held_while_the_game_file_is_fetched() {
    let (asked, gate) = (Arc::new(AtomicBool::new(false)), Arc::new(tokio::sync::Notify::new()));
    let (own, opened) = (asked.clone(), gate.clone());
    let file = async move || {
        own.store(true, SeqCst);
        opened.notified().await;
        "no number"
    };
    let origin = stand_in(axum::Router::new().fallback(file)).await;
    let studio =
        Studio::with(|it, _| it.rooms.game_file_origins = vec![origin.parse().unwrap()]).await;
    let mut unknown = duel();
    unknown["run"]["mission"] = "x".into();
    assert_eq!(studio.post("/rooms", unknown).await.json(400)["message"], "no such mission");
    studio.open(duel()).await;
    let mut slow = duel();
    slow["game_file"] = format!("{origin}/a.json").into();
    let third = async {
        until(|| asked.load(SeqCst)).await;
        assert_eq!(studio.post("/rooms", duel()).await.json(503)["error"], "run_cap");
        studio.open(json!({"game": "lab"})).await;
        gate.notify_one();
    };
    assert_eq!(tokio::join!(studio.post("/rooms", slow), third).0.status, 400);
    studio.open(duel()).await;
}

#[tokio::test]
async fn run_moves_to_another_server_which_posts_its_result() {
    let backend = Backend::default();
    backend.is_up.store(true, SeqCst);
    let (folder, url) = (tempfile::tempdir().unwrap(), backend.serve().await);
    let webhook =
        |name: &str| ResultWebhook::new(&url, SqliteSaves::new(folder.path().join(name))).ok();
    let target = Studio::with(|it, _| it.rooms.run_webhook = webhook("b")).await;
    let source = target.source(|it, _| it.rooms.run_webhook = webhook("a")).await;
    let room = source.open(duel()).await;
    let (mut ann, mut bo) = (enter(&source, &room, "ann").await, enter(&source, &room, "bo").await);
    source.drain();
    tokio::join!(ann.follow(), bo.follow());
    source.shutdown().await;
    bo.quit().await;
    until(|| backend.count() > 0).await;
    let posts = backend.posts.lock().unwrap();
    assert_eq!(
        (posts.len(), &*posts[0].0, &posts[0].2["winner"]),
        (1, "Bearer t0ken", &json!("red"))
    );
}

#[tokio::test]
async fn only_a_server_with_debug_commands_opens_a_run_on_demand() {
    assert_eq!(Studio::start().await.refusal("/ws?run=duel&team=red").await, Close::FORBIDDEN);
}

#[tokio::test]
async fn room_secret_lists_private_rooms_and_runs() {
    let studio = Studio::with(|it, _| it.rooms.default_room = false).await;
    let mut run = duel();
    run["id"] = json!("a");
    let room = studio.open(run).await;
    studio.open(json!({"id": "b", "private": true})).await;
    studio.open(json!({"id": "c"})).await;
    let (_ann, bo) = (enter(&studio, &room, "ann").await, enter(&studio, &room, "bo").await);
    let list = async |headers| get(&studio, "/rooms", headers).await.json(200)["rooms"].take();
    let all = list(ADMIN).await;
    assert_eq!(all[0]["run"]["open"]["red"], 1);
    assert_eq!(
        json!([all[0]["private"], all[1]["private"], all[1]["run"]]),
        json!([true, true, null])
    );
    for headers in ["", "authorization: Bearer wrong\r\n"] {
        assert_eq!(list(headers).await, json!([all[2]]));
    }
    bo.quit().await;
    status(&studio, &room, |it| it["gone"] == json!(["bo"])).await;
    assert_eq!(list(ADMIN).await[0]["run"]["gone"], json!(["bo"]));
}

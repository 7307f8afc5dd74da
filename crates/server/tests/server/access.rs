use std::sync::Arc;
use std::sync::atomic::Ordering::SeqCst;
use std::time::Duration;

use serde_json::json;
use tickhost_auth::{BoxFuture, Verifier};
use tickhost_core::Identity;
use tickhost_net::{ClientSettings, Close, ResumeToken};
use tickhost_server::Server;

use crate::studio::{ADMIN, Studio};
use crate::support::{Player, get, poll, request, start};

/// Takes `ok:<account>`, and never answers for `stuck`.
pub(crate) struct Doorman;

impl Verifier for Doorman {
    fn verify<'a>(&'a self, token: &'a str) -> BoxFuture<'a, Result<Identity, Close>> {
        Box::pin(async move {
            if token == "stuck" {
                std::future::pending::<()>().await;
            }
            let account = token.strip_prefix("ok:").ok_or(Close::new(Close::BAD_TOKEN, "no"))?;
            let name = Some(format!("jwt-{account}"));
            Ok(Identity { account: Some(account.to_owned()), name, party: None })
        })
    }
}

pub(crate) async fn knock(
    server: &Server,
    path: &str,
    token: Option<&str>,
    resume: Option<ResumeToken>,
) -> Player {
    let mut settings = ClientSettings::default();
    (settings.token, settings.resume) = (token.map(str::to_owned), resume);
    Player::open(server, path, &[], settings).await
}

#[tokio::test]
async fn admin_routes_need_the_secret_and_are_off_without_one() {
    let (studio, plain) = (Studio::start().await, start().await);
    for line in ["POST /rooms", "DELETE /rooms/default", "POST /rooms/default/seats"] {
        for wrong in ["", "authorization: Bearer sesam\r\n", "authorization: Basic sesame\r\n"] {
            assert_eq!(request(&studio, line, wrong, "").await.json(401)["error"], "unauthorized");
        }
        for any in [ADMIN, "authorization: Bearer \r\n"] {
            assert_eq!(request(&plain, line, any, "").await.json(403)["error"], "admin_off");
        }
    }
}

#[tokio::test]
async fn join_token_is_one_seat_in_one_room() {
    let studio = Studio::start().await;
    let lab = json!({"game": "lab"});
    let (room, other) = (studio.open(lab.clone()).await, studio.open(lab).await);
    let token = studio.token(&room, "ada").await;
    let player = studio.join(&format!("{room}?token={token}")).await;
    assert_eq!(player.session.room().unwrap().name, "ada");
    poll(&studio, "/stats", |it| it["in_party"] == 1).await;

    assert_eq!(studio.refusal(&format!("{room}?token={token}")).await, 4409);
    assert_eq!(studio.refusal(&format!("{other}?token={token}")).await, 4401);
    assert_eq!(studio.refusal(&format!("{room}?token=x{token}")).await, 4401);
    for (room, seat, status) in [
        ("/rooms/none", json!({"account": "a", "name": "a"}), 404),
        (&room, json!({"account": "a", "name": "123"}), 400),
        (&room, json!({"account": "", "name": "a"}), 400),
    ] {
        assert_eq!(studio.post(&format!("{room}/seats"), seat).await.status, status);
    }
}

#[tokio::test]
async fn room_can_be_for_its_roster_alone() {
    let studio = Studio::start().await;
    let room = studio.open(json!({"game": "lab", "join": "token"})).await;
    assert_eq!(studio.refusal(&room).await, 4403);
    assert_ne!(studio.matchmake(json!({"game": "lab"})).await.json(200)["path"], room);
    studio.join(&format!("{room}?token={}", studio.token(&room, "ada").await)).await;
}

#[tokio::test]
async fn good_token_keeps_an_empty_room_open_and_junk_does_not() {
    let idle = Duration::from_secs(2);
    let studio = Studio::with(|settings, _| settings.rooms.idle_timeout = idle).await;
    let awaited = studio.open(json!({"game": "lab"})).await;
    let token = studio.token(&awaited, "ada").await;
    let knocked = studio.open(json!({"game": "lab"})).await;
    for knocks in 0.. {
        assert_eq!(studio.refusal(&format!("{knocked}?token=junk")).await, 4401);
        if get(&studio, "/stats", "").await.json(200)["rooms"] == 2 {
            break;
        }
        assert!(knocks < 300, "it never closed");
        tokio::time::sleep(Duration::from_millis(100)).await;
    }
    studio.join(&format!("{awaited}?token={token}")).await;
}

#[tokio::test]
async fn tokens_only_is_checked_before_a_room_opens() {
    let studio = Studio::with(|settings, _| settings.access.tokens_only = true).await;
    for path in
        ["/ws", "/", "/rooms/none", "/game?level=main-yard", "/game?level=main-yard&token=x"]
    {
        assert_eq!(studio.refusal(path).await, 4401, "{path}");
    }
    assert_eq!(studio.matchmake(json!({"game": "lab"})).await.status, 403);
    let token = studio.token("/rooms/lab.main-yard", "ada").await;
    assert_eq!(studio.gauges.loads.load(SeqCst), 0);
    studio.join(&format!("/game?level=main-yard&token={token}")).await;
}

#[tokio::test]
async fn expired_token_only_takes_a_seat_back() {
    let lifetime = Duration::from_secs(4);
    let studio = Studio::with(|settings, _| settings.access.token_lifetime = lifetime).await;
    let path = format!("/ws?token={}", studio.token("/rooms/default", "ada").await);
    let mut first = knock(&studio, &path, None, None).await;
    first.gets_snapshots().await;
    let resume = Some(first.session.room().unwrap().resume);
    tokio::time::sleep(lifetime + Duration::from_secs(1)).await;

    let (expired, again) =
        (Close::new(4401, "the join token has expired"), format!("{path}&resume=1"));
    assert_eq!(knock(&studio, &path, None, resume).await.refused().await, expired);
    assert_eq!(knock(&studio, &again, None, None).await.refused().await, expired);
    let mut second = knock(&studio, &again, None, resume).await;
    second.gets_snapshots().await;
    assert_eq!(first.closed().await.code, 4409);
    poll(&studio, "/health", |it| it["seats_taken"] == 1 && it["counters"]["dots"] == 1).await;
}

#[tokio::test]
async fn sign_in_never_falls_back_to_a_guest() {
    let plain = start().await;
    assert_eq!(knock(&plain, "/ws", Some("ok:ada"), None).await.refused().await.code, 4401);

    let studio =
        Studio::with(|settings, _| settings.access.verifier = Some(Arc::new(Doorman))).await;
    let seat = format!("/ws?token={}", studio.token("/rooms/default", "bob").await);
    let mut seated = Vec::new();
    for (path, token, name) in [("/ws", "ok:ada", "jwt-ada"), (&seat, "ok:bob", "bob")] {
        let mut player = knock(&studio, path, Some(token), None).await;
        player.gets_snapshots().await;
        assert_eq!(player.session.room().unwrap().name, name);
        seated.push(player);
    }
    for (path, token, code) in [
        ("/ws", "forged", 4401),
        ("/ws", "ok:ada", 4409),
        (&seat, "ok:eve", 4403),
        (&seat, "forged", 4401),
    ] {
        assert_eq!(knock(&studio, path, Some(token), None).await.refused().await.code, code);
    }
}

#[tokio::test]
async fn origins_rule_sockets_and_cors() {
    let (friend, stranger) = ("https://friend.test", "https://stranger.test");
    let allowed = vec![friend.parse().unwrap()];
    let studio = Studio::with(|settings, _| settings.access.allowed_origins = allowed).await;
    let from = async |origin: &str| -> Player {
        let headers = [("origin", origin), ("x-forwarded-host", "stranger.test")];
        Player::open(&studio, "/ws", &headers, Default::default()).await
    };
    from(friend).await.gets_snapshots().await;
    from(&format!("http://{}", studio.addr())).await.gets_snapshots().await;
    for origin in [stranger, "null"] {
        assert_eq!(from(origin).await.refused().await.code, 4403);
    }

    for (line, origin, status, is_shared) in [
        ("OPTIONS /matchmake", friend, 204, true),
        ("POST /matchmake", friend, 200, true),
        ("OPTIONS /matchmake", stranger, 403, false),
        ("POST /matchmake", stranger, 403, false),
        ("GET /rooms", stranger, 200, false),
    ] {
        let reply = request(&studio, line, &format!("origin: {origin}\r\n"), "").await;
        let shared = reply.headers.get("access-control-allow-origin").map(String::as_str);
        assert_eq!((reply.status, shared), (status, is_shared.then_some(origin)), "{line}");
    }
    assert_eq!(get(&studio, "/rooms", "").await.headers["vary"], "origin");
}

use std::sync::Arc;
use std::time::Duration;

use futures_util::StreamExt;
use futures_util::future::join_all;
use serde_json::Value;
use tickhost_net::Close;
use tickhost_server::Server;
use tickhost_toy::Stick;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio::time::{sleep, timeout};

use crate::access::{Doorman, knock};
use crate::studio::Studio;
use crate::support::{PATIENCE, Player, poll, request};

/// A connection that a proxy says is from `address`.
async fn from(server: &Server, address: &str) -> Player {
    Player::open(server, "/ws", &[("x-forwarded-for", address)], Default::default()).await
}

async fn behind_a_proxy() -> Studio {
    let proxies = vec!["127.0.0.1".parse().unwrap()];
    Studio::with(|settings, _| {
        settings.access.trusted_proxies = proxies;
        settings.limits.handshake_timeout = PATIENCE;
    })
    .await
}

async fn sends(server: &Server, text: &str) -> TcpStream {
    let mut stream = TcpStream::connect(server.addr()).await.unwrap();
    stream.write_all(text.as_bytes()).await.unwrap();
    stream
}

/// What comes until the server hangs up.
pub(crate) async fn until_hung_up(mut stream: impl AsyncReadExt + Unpin) -> String {
    let mut bytes = Vec::new();
    let _ = timeout(PATIENCE, stream.read_to_end(&mut bytes)).await.expect("it stayed open");
    String::from_utf8_lossy(&bytes).into_owned()
}

/// The one socket is that of the request.
fn is_at_baseline(health: &Value) -> bool {
    let counts = ["all_connections", "connections", "players", "seats_taken"];
    counts.iter().all(|&key| health[key] == 0)
        && health["counters"]["dots"] == 0
        && health["sockets"] == 1
}

#[tokio::test]
async fn address_has_room_for_a_lan_party_and_no_more() {
    let studio = behind_a_proxy().await;
    let mut party = join_all((0..64).map(|_| from(&studio, "192.0.2.1"))).await;
    poll(&studio, "/health", |it| it["all_connections"] == 64).await;
    let close = from(&studio, "192.0.2.7, 192.0.2.1").await.refused().await;
    assert_eq!(close, Close::new(1008, "too many connections from this address: the limit is 64"));
    from(&studio, "192.0.2.2").await.gets_snapshots().await;

    party.pop();
    poll(&studio, "/health", |it| it["all_connections"] == 63).await;
    from(&studio, "192.0.2.1").await.gets_snapshots().await;
}

#[tokio::test]
async fn loopback_has_no_limit_and_its_headers_are_not_believed() {
    let studio = Studio::with(|settings, _| settings.limits.connections_per_address = 1).await;
    let mut bots = join_all((0..12).map(|_| from(&studio, "192.0.2.1"))).await;
    join_all(bots.iter_mut().map(Player::gets_snapshots)).await;
    poll(&studio, "/stats", |it| it["peers"] == 12).await;
}

#[tokio::test]
async fn address_opens_only_so_many_rooms() {
    let studio = behind_a_proxy().await;
    let open = async |address: &str| {
        let headers = format!("x-forwarded-for: {address}\r\n");
        request(&studio, "POST /matchmake", &headers, r#"{"private": true}"#).await.status
    };
    assert_eq!(join_all((0..8).map(|_| open("192.0.2.1"))).await, [200; 8]);
    assert_eq!([open("192.0.2.1").await, open("192.0.2.2").await], [429, 200]);
}

#[tokio::test]
async fn sockets_have_a_limit_in_all() {
    let studio = Studio::with(|settings, _| settings.limits.max_sockets = 2).await;
    let (mut first, _second) = (Player::join(&studio).await, Player::join(&studio).await);
    assert_eq!(until_hung_up(sends(&studio, "GET /healthz HTTP/1.0\r\n\r\n").await).await, "");
    first.gets_snapshots().await;
}

#[tokio::test]
async fn request_head_has_a_size_limit() {
    let studio = Studio::start().await;
    for (bytes, status) in [(30_000, 200), (100_000, 431)] {
        let header = format!("cookie: {}\r\n", "a".repeat(bytes));
        assert_eq!(request(&studio, "GET /healthz", &header, "").await.status, status);
    }
}

#[tokio::test]
async fn every_stage_of_the_handshake_has_a_time_limit() {
    let studio = Studio::with(|settings, _| {
        settings.limits.handshake_timeout = Duration::from_secs(2);
        settings.access.verifier = Some(Arc::new(Doorman));
    });
    let studio = studio.await;
    let silent = async { until_hung_up(sends(&studio, "").await).await };
    let dripping = async {
        let (reader, mut writer) = sends(&studio, "GET / HTTP/1.1\r\nslow: ").await.into_split();
        let drip = tokio::spawn(async move {
            while writer.write_all(b"a").await.is_ok() {
                sleep(Duration::from_millis(50)).await;
            }
        });
        until_hung_up(reader).await;
        drip.abort();
    };
    let no_body = "POST /matchmake HTTP/1.1\r\nhost: test\r\ncontent-length: 9\r\n\r\n{";
    let no_body = async { until_hung_up(sends(&studio, no_body).await).await };
    let no_hello = async { Player::connect(&studio, "/ws").await.closed().await };
    let no_verdict = async { knock(&studio, "/ws", Some("stuck"), None).await.refused().await };
    let (_, (), no_body, no_hello, no_verdict) =
        tokio::join!(silent, dripping, no_body, no_hello, no_verdict);
    assert!(no_body.starts_with("HTTP/1.1 408"), "{no_body}");
    assert_eq!(no_hello, Close::new(4408, "the client sent no hello within 2 s"));
    assert_eq!(no_verdict, Close::new(4408, "the sign-in could not be checked within 2 s"));
    poll(&studio, "/health", is_at_baseline).await;
}

#[tokio::test]
async fn drop_at_any_stage_leaves_nothing_behind() {
    let studio = Studio::with(|settings, _| {
        // So that it is not the time limit that cleans up.
        settings.limits.handshake_timeout = 10 * PATIENCE;
        settings.access.verifier = Some(Arc::new(Doorman));
    });
    let studio = studio.await;
    for text in ["", "GET /ws HTTP/1.1\r\nupgrade: webs"] {
        let stream = sends(&studio, text).await;
        poll(&studio, "/health", |it| it["sockets"] == 2).await;
        drop(stream);
        poll(&studio, "/health", is_at_baseline).await;
    }
    for stage in ["upgraded", "greeted", "verifying", "hello", "welcomed", "moving"] {
        let token = if stage == "verifying" { "stuck" } else { "ok:ada" };
        let mut player = knock(&studio, "/ws", Some(token), None).await;
        match stage {
            "upgraded" => {}
            "greeted" => drop(player.socket.next().await),
            "verifying" | "hello" => player.answers_greeting().await,
            "welcomed" => player.play_until(|session| session.room().is_some()).await,
            _ => {
                player.session.set_input(Stick { speed: 1 });
                player.gets_snapshots().await;
            }
        }
        poll(&studio, "/health", |it| it["all_connections"] == 1).await;
        drop(player);
        poll(&studio, "/health", is_at_baseline).await;
    }
}

#[tokio::test]
async fn quit_frees_the_seat_and_a_drop_keeps_it() {
    let studio = Studio::with(|_, host| host.grace = 10 * PATIENCE).await;
    let dropped = Player::join(&studio).await;
    let (seat, resume) = dropped.session.room().map(|room| (room.seat, room.resume)).unwrap();
    drop(dropped);
    let health = poll(&studio, "/health", |it| it["players"] == 0).await;
    assert_eq!([&health["seats_taken"], &health["counters"]["dots"]], [1, 1]);

    let mut back = knock(&studio, "/ws", None, Some(resume)).await;
    back.gets_snapshots().await;
    assert_eq!(back.session.room().unwrap().seat, seat);
    back.quit().await;
    poll(&studio, "/health", is_at_baseline).await;
}

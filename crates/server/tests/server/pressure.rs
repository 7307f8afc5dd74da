use std::time::Duration;

use tickhost_net::Close;
use tickhost_toy::Order;
use tokio_tungstenite::tungstenite::Message;

use crate::support::{Player, get, poll, start};

#[tokio::test]
async fn burst_after_a_stall_closes_nobody_and_loses_no_press() {
    let server = start().await;
    let (mut bystander, mut player) = (Player::join(&server).await, Player::join(&server).await);
    // More than the room reads in a tick, and more than a new client may send at once.
    let mut held_up = Vec::new();
    while held_up.len() < 400 {
        if held_up.len() % 20 == 0 {
            player.session.press(0);
        }
        tokio::time::sleep(Duration::from_millis(17)).await;
        held_up.extend(player.due());
    }
    player.send(held_up).await;
    player.play_until(|it| it.stats().presses_taken == it.stats().presses_sent).await;
    assert!(player.session.stats().presses_taken > 0);
    bystander.gets_snapshots().await;
    poll(&server, "/stats", |stats| stats["peers"] == 2).await;
}

#[tokio::test]
async fn client_that_stops_reading_costs_no_more_memory() {
    let server = start().await;
    let (mut bystander, mut deaf) = (Player::join(&server).await, Player::join(&server).await);
    socket2::SockRef::from(deaf.socket.get_ref()).set_recv_buffer_size(2048).unwrap();
    let unsent = |health: &serde_json::Value| health["clients"][1]["unsent_bytes"].as_u64();
    // A moment of messages fills the sockets. After it only snapshots would be added.
    deaf.session.command(Order::Shout(4000));
    deaf.flush().await;
    poll(&server, "/health", |it| unsent(it) > Some(64_000)).await;
    deaf.session.command(Order::Shout(0));
    deaf.flush().await;

    let mut looks = Vec::new();
    for _ in 0..3 {
        let tick = get(&server, "/health", "").await.json(200)["tick"].as_u64().unwrap();
        bystander.gets_snapshots().await;
        looks.push(poll(&server, "/health", |it| it["tick"].as_u64() > Some(tick + 45)).await);
    }
    let made = |seat: usize| [1, 2].map(|look| looks[look]["clients"][seat]["snapshots"].as_u64());
    assert!(unsent(&looks[2]) > Some(4096) && unsent(&looks[2]) <= unsent(&looks[1]));
    assert!(made(1)[0] == made(1)[1] && made(0)[0] < made(0)[1]);

    // Nor can it pile up pongs: after a few pings it is not read until it reads.
    deaf.send(vec![Message::Ping(vec![0; 125].into()); 5]).await;
    deaf.session.press(0);
    deaf.flush().await;
    let tick = looks[2]["tick"].as_u64().unwrap();
    let later = poll(&server, "/health", |it| it["tick"].as_u64() > Some(tick + 90)).await;
    assert_eq!(later["clients"][1]["presses_taken"], 0);
    socket2::SockRef::from(deaf.socket.get_ref()).set_recv_buffer_size(1 << 20).unwrap();
    deaf.play_until(|session| session.stats().presses_taken == 1).await;
}

#[tokio::test]
async fn client_that_stops_reading_is_closed_with_a_reason() {
    let server = start().await;
    let (mut bystander, mut deaf) = (Player::join(&server).await, Player::join(&server).await);
    poll(&server, "/stats", |stats| stats["peers"] == 2).await;
    deaf.session.command(Order::Shout(100_000));
    deaf.flush().await;
    poll(&server, "/stats", |stats| stats["peers"] == 1).await;
    let close = deaf.closed().await;
    assert!(close.code == Close::TOO_FREQUENT && close.reason.contains("too slowly"), "{close}");
    bystander.gets_snapshots().await;
}

use std::iter::repeat_n;

use tickhost_net::Close;
use tokio::io::AsyncWriteExt;
use tokio_tungstenite::tungstenite::Message;

use crate::support::{Player, poll, start};

/// Checks that `offence` closes its own client with a reason, and that another plays on.
async fn closes_alone(code: u16, reason: &str, offence: impl AsyncFnOnce(&mut Player)) {
    let server = start().await;
    let (mut bystander, mut offender) = (Player::join(&server).await, Player::join(&server).await);
    offence(&mut offender).await;
    let close = offender.closed().await;
    assert!(close.code == code && close.reason.contains(reason), "{close}");

    bystander.play_until(|session| session.room().unwrap().roster.len() == 2).await;
    bystander.play_until(|session| session.room().unwrap().roster.len() == 1).await;
    bystander.gets_snapshots().await;
    poll(&server, "/health", |it| it["connections"] == 1 && it["counters"]["dots"] == 1).await;
}

async fn message_closes_alone(code: u16, reason: &str, message: Message) {
    closes_alone(code, reason, async |player| player.send([message]).await).await;
}

#[tokio::test]
async fn garbage() {
    message_closes_alone(Close::MALFORMED, "malformed", Message::binary(vec![0x7f; 9])).await;
}

#[tokio::test]
async fn empty() {
    message_closes_alone(Close::MALFORMED, "ends early", Message::binary(vec![])).await;
}

#[tokio::test]
async fn text() {
    message_closes_alone(Close::MALFORMED, "text", Message::text("hello")).await;
}

#[tokio::test]
async fn one_byte_too_large() {
    message_closes_alone(Close::TOO_LARGE, "4096", Message::binary(vec![1; 4097])).await;
}

#[tokio::test]
async fn larger_than_the_socket_buffers() {
    message_closes_alone(Close::TOO_LARGE, "4096", Message::binary(vec![1; 16 << 20])).await;
}

#[tokio::test]
async fn unmasked_frame() {
    closes_alone(Close::MALFORMED, "unmasked", async |player| {
        player.socket.get_mut().write_all(&[0x82, 1, 0]).await.unwrap();
    })
    .await;
}

#[tokio::test]
async fn flood() {
    closes_alone(Close::TOO_FREQUENT, "too many messages", async |player| {
        tokio::time::sleep(std::time::Duration::from_millis(100)).await;
        let packet = player.due().remove(0);
        player.send(repeat_n(packet, 50_000)).await;
    })
    .await;
}

#[tokio::test]
async fn flood_of_pings() {
    closes_alone(Close::TOO_FREQUENT, "too many pings", async |player| {
        player.send(repeat_n(Message::Ping(Vec::new().into()), 5000)).await;
    })
    .await;
}

#[tokio::test]
async fn other_protocol_is_told_what_to_do() {
    let server = start().await;
    let mut player = Player::connect(&server, "/ws").await;
    player.send([Message::binary(&b"\0tkhs\x63"[..])]).await;
    let close = player.closed().await;
    assert!(close.code == Close::OTHER_VERSION && close.reason.contains("reload"), "{close}");
}

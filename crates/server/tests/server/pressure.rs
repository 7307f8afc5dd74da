use std::time::Duration;

use tickhost_net::Close;
use tickhost_toy::Order;

use crate::support::{Player, poll, start};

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

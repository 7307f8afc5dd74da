use tickhost_net::Close;
use tickhost_server::{Server, ServerSettings};
use tickhost_toy::Order;

use crate::support::{Player, get, poll, room, start};

#[tokio::test]
async fn port_in_use_says_so() {
    let first = start().await;
    let error = Server::start(ServerSettings::new(first.addr()), room()).await.err().unwrap();
    let expected = format!("cannot listen on {}: the port is already in use", first.addr());
    assert_eq!(error.to_string(), expected);
}

#[tokio::test]
async fn shutdown_closes_everybody_as_restarting() {
    let server = start().await;
    let (seated, greeted) = (Player::join(&server).await, Player::connect(&server, "/").await);
    let ((), seated, greeted) = tokio::join!(server.shutdown(), seated.closed(), greeted.closed());
    let restarting = Close::new(1012, "the server is restarting");
    assert_eq!((&seated, &greeted), (&restarting, &restarting));
}

#[tokio::test]
async fn body_goes_with_a_dropped_connection() {
    let server = start().await;
    let player = Player::join(&server).await;
    poll(&server, "/stats", |stats| stats["dots"] == 1).await;
    drop(player);
    poll(&server, "/stats", |stats| stats["dots"] == 0 && stats["peers"] == 0).await;
}

#[tokio::test]
async fn panic_closes_the_room_and_a_new_one_opens() {
    let server = start().await;
    let (other, mut breaker) = (Player::join(&server).await, Player::join(&server).await);
    breaker.session.command(Order::Panic);
    breaker.flush().await;
    let failed = Close::new(1011, "the game failed, and its room has closed");
    assert_eq!((&breaker.closed().await, &other.closed().await), (&failed, &failed));
    assert_eq!(get(&server, "/healthz", "").await.status, 200);

    poll(&server, "/health", |health| health["failure"].is_null()).await;
    assert_eq!(Player::join(&server).await.session.room().unwrap().roster.len(), 1);
}

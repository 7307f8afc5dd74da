//! The native client and the swarm, against a real server.

mod lanes;
mod proxy;
mod reaching;

use std::time::Duration;

use tickhost_client::{Address, Client, Connection, JoinSettings, Swarm, SwarmReport};
use tickhost_core::{Content, Setup};
use tickhost_net::{Close, HostSettings, LinkSettings};
use tickhost_server::{RoomDef, Server, ServerSettings};
use tickhost_toy::Toy;

/// Only a test that is failing waits this long.
const PATIENCE: Duration = Duration::from_secs(30);

async fn start(seats: u16) -> (Server, Address) {
    start_with(|_, host| host.seats = seats).await
}

async fn start_with(
    change: impl FnOnce(&mut ServerSettings, &mut HostSettings),
) -> (Server, Address) {
    let mut settings = ServerSettings::new(([127, 0, 0, 1], 0).into());
    let mut host = HostSettings::default();
    change(&mut settings, &mut host);
    let room = RoomDef::new(Content::<Toy>::bundled("line", 0).unwrap(), Setup::new(1), host);
    let server = Server::start(settings, room).await.unwrap();
    let address = format!("http://{}", server.addr()).parse().unwrap();
    (server, address)
}

async fn run(swarm: Swarm) -> SwarmReport {
    let first = Connection::open(&swarm.address).await.unwrap();
    assert_eq!(first.game(), "toy");
    swarm.run::<Toy>(first).await
}

async fn play_until(client: &mut Client<Toy>, done: impl Fn(&Client<Toy>) -> bool) {
    let play = async {
        while !done(client) {
            client.turn().await.unwrap();
        }
    };
    tokio::time::timeout(PATIENCE, play).await.expect("it never happened");
}

/// Plays until a press has gone up and its confirmation has come down.
async fn round_trip(client: &mut Client<Toy>) {
    let before = client.session().stats().presses_taken;
    client.session_mut().press(0);
    play_until(client, |it| it.session().stats().presses_taken > before).await;
}

#[test]
fn addresses() {
    let parse = |text: &str| text.parse::<Address>().map(|address| address.to_string());
    for text in ["ws://host:1/", "HTTP://host:1", "host:1", " http://host:1/\n"] {
        assert_eq!(parse(text).as_deref(), Ok("ws://host:1/"), "{text}");
    }
    assert_eq!(parse("ws://[::1]:1/ws?a=b").as_deref(), Ok("ws://[::1]:1/ws"));
    assert_eq!(parse("https://host").as_deref(), Ok("wss://host/"));
    for text in ["", "ftp://host", "a b", "host:99999", "host:port", ":1"] {
        assert!(parse(text).is_err(), "{text}");
    }
}

#[tokio::test]
async fn every_press_is_taken_on_a_lossy_link() {
    let (_server, address) = start(8).await;
    let mut swarm = Swarm::new(address, 4, Duration::from_secs(2));
    swarm.link = LinkSettings::new(150.0).with_jitter(20.0).with_loss(0.1);
    let report = run(swarm).await;
    assert_eq!((report.names.len(), report.refused.len(), report.dropped.len()), (4, 0, 0));
    assert!(report.presses_sent > 0 && report.presses_sent == report.presses_taken, "{report:?}");
    assert!(report.snapshots_per_s() > 0.0 && report.down_bytes_per_s() > report.snapshots_per_s());
}

#[tokio::test]
async fn full_room_refuses_the_rest() {
    let (_server, address) = start(2).await;
    let report = run(Swarm::new(address, 3, Duration::from_secs(2))).await;
    assert_eq!(report.names.len(), 2);
    assert_eq!(report.refused, [Close::new(Close::FULL, "the room is full: it has 2 seats")]);
}

#[tokio::test]
async fn shutdown_drops_a_bot_with_the_reason() {
    let (server, address) = start(8).await;
    let connection = Connection::open(&address).await.unwrap();
    let bots = tokio::spawn(run(Swarm::new(address, 1, Duration::from_secs(60))));
    let mut watcher = Client::<Toy>::new(connection, JoinSettings::default());
    // Only a bot that knows of its seat moves.
    let moves = |view: &tickhost_core::View| view.iter().any(|it| it.lanes()[0] != 0);
    play_until(&mut watcher, |it| it.session().snapshot().is_some_and(|it| moves(it.1))).await;
    watcher.leave().await;
    server.shutdown().await;
    let report = bots.await.unwrap();
    assert_eq!(report.dropped, [Close::new(Close::RESTARTING, "the server is restarting")]);
}

//! The UDP lane, and every way back from it.

use std::time::Duration;

use tickhost_client::{Address, Client, Connection, DebugCommand, JoinSettings, Lane, Swarm};
use tickhost_toy::Toy;
use tokio::net::UdpSocket;

use crate::{play_until, round_trip, run, start, start_with};

pub(crate) async fn join(address: &Address) -> Client<Toy> {
    let mut settings = JoinSettings::default();
    settings.lane = Lane::Udp;
    let mut client = Client::new(Connection::open(address).await.unwrap(), settings);
    client.seated().await.unwrap();
    client
}

#[tokio::test]
async fn bots_carry_on_when_their_lanes_are_cut() {
    let (_server, address) = start_with(|server, _| server.debug_commands = true).await;
    let mut swarm = Swarm::new(address, 3, Duration::from_secs(6));
    (swarm.lane, swarm.debug) = (Lane::Udp, Some((DebugCommand::CutLane, Duration::from_secs(2))));
    let report = run(swarm).await;
    assert_eq!((report.names.len(), report.dropped.len()), (3, 0));
    assert_eq!((report.fallbacks, report.on_udp, report.notices.len()), (3, 0, 0));
    assert!(report.presses_sent > 0 && report.presses_sent == report.presses_taken);
    // The gap shows that snapshots were on the lane, and that they came back.
    assert!((1000..3900).contains(&report.longest_gap.as_millis()), "{:?}", report.longest_gap);
}

#[tokio::test]
async fn debug_commands_are_off_by_default() {
    let (_server, address) = start(8).await;
    let mut client = join(&address).await;
    play_until(&mut client, |it| it.lane() == Lane::Udp).await;
    assert!(client.debug(DebugCommand::CutLane).await);
    let until = client.now() + Duration::from_millis(2500);
    play_until(&mut client, |it| it.now() > until).await;
    round_trip(&mut client).await;
    assert_eq!(client.take_notice().as_deref(), Some("debug commands are off on this server"));
    assert_eq!((client.lane(), client.fallbacks()), (Lane::Udp, 0));
}

#[tokio::test]
async fn plays_on_while_the_advertised_port_answers_nothing() {
    let hole = UdpSocket::bind("127.0.0.1:0").await.unwrap();
    let (_server, address) = start_with(|server, _| {
        server.lanes.advertised_host = Some("127.0.0.1".to_owned());
        server.lanes.advertised_port = Some(hole.local_addr().unwrap().port());
    })
    .await;
    let mut client = join(&address).await;
    round_trip(&mut client).await;
    play_until(&mut client, |it| it.fallbacks() == 1).await;
    round_trip(&mut client).await;
    assert_eq!(client.lane(), Lane::Ws);
    assert!(hole.try_recv(&mut [0; 64]).is_ok(), "it never tried the advertised port");
}

use std::time::Duration;

use tickhost_core::{Content, Seat, Setup};
use tickhost_net::{ClientEvent, ClientSession, Close, HostSession, HostSettings, Transmit};

use crate::toy::*;

fn host<const VERSION: u32>() -> HostSession<Toy<VERSION>> {
    HostSession::new(Content::bundled("0 0 1", 0).unwrap(), Setup::new(1), HostSettings::default())
}

fn greeting<const VERSION: u32>() -> Vec<u8> {
    let mut host = host::<VERSION>();
    host.connect(Duration::ZERO);
    let Some((_, Transmit::Message(greeting))) = host.poll_transmit() else { panic!() };
    greeting
}

/// A hello is a greeting with no token and no resume token after it.
fn hello<const VERSION: u32>() -> Vec<u8> {
    [greeting::<VERSION>(), vec![0, 0]].concat()
}

fn refusal(hello: Option<&[u8]>) -> Close {
    let mut host = host::<1>();
    let peer = host.connect(Duration::ZERO);
    hello.into_iter().for_each(|hello| host.handle_message(Duration::ZERO, peer, hello));
    host.step(ms(11_000));
    let Some((_, Transmit::Close(close))) = std::iter::from_fn(|| host.poll_transmit()).last()
    else {
        panic!()
    };
    close
}

#[test]
fn other_game_version_is_refused_by_both_sides() {
    let close = refusal(Some(&hello::<2>()));
    assert!(
        close.code == Close::OTHER_VERSION && close.reason.starts_with("the host runs version 1-"),
        "{close}"
    );
    assert!(
        close.reason.contains("the client 2-") && close.reason.ends_with("update the client"),
        "{close}"
    );

    let mut client = ClientSession::<Toy<2>>::default();
    client.handle_message(Duration::ZERO, &greeting::<1>());
    assert_eq!(client.closed(), Some(&close));
}

#[test]
fn other_protocol_is_refused_whatever_follows() {
    let close = refusal(Some(b"\0tkhs\x09 anything"));
    assert!(
        close.code == Close::OTHER_VERSION && close.reason.starts_with("protocol 9 "),
        "{close}"
    );
    assert_eq!(refusal(Some(b"GET / HTTP/1.1")).code, Close::MALFORMED);
}

#[test]
fn silence_times_out() {
    assert_eq!(refusal(None), Close::new(Close::TIMED_OUT, "the client sent no hello for 10 s"));
}

#[test]
fn full_room_refuses_until_a_seat_is_free() {
    let mut settings = HostSettings::default();
    settings.seats = 2;
    let mut room = open_with("0 0 1", settings);
    let [first, second, third] = [(); 3].map(|()| {
        let player = room.join(bad_link());
        room.run(ms(1000));
        player
    });
    assert_eq!(room.client(third).closed().unwrap().code, Close::FULL);
    room.leave(first);
    let fourth = room.join(bad_link());
    room.run(ms(1500));
    let (stayed, came) = (room.client(second).room().unwrap(), room.client(fourth).room().unwrap());
    assert_eq!((came.seat, &came.roster), (Seat(0), &stayed.roster));
    assert!(came.name.starts_with("Anon-") && came.roster[&Seat(0)].name == came.name);
    assert_eq!(room.client(second).snapshot().unwrap().1.iter().len(), 2, "the leaver's body went");
}

#[test]
fn messages_reach_their_player_alone_and_in_order() {
    let mut room = open("0 0 1");
    let (me, other) = (room.join(bad_link()), room.join(bad_link()));
    room.run(ms(1500));
    assert!((0..100).all(|number| room.client_mut(me).command(Order::Echo(number))));
    room.run(ms(2000));
    let mut told = |player| -> Vec<u32> {
        let events = std::iter::from_fn(|| room.client_mut(player).poll_event());
        events
            .filter_map(|event| if let ClientEvent::Message(it) = event { Some(it) } else { None })
            .collect()
    };
    assert_eq!((told(me), told(other)), ((0..100).collect(), Vec::new()));
}

use std::time::Duration;

use tickhost_core::{Content, Happening, Identity, Seat, Setup};
use tickhost_net::{
    ClientEvent, ClientSession, ClientSettings, Close, Greeting, Harness, Hello, HostSession,
    HostSettings, LinkSettings, Player, Transmit,
};

use crate::toy::*;

fn bodies(room: &Harness<Toy>) -> usize {
    room.host().simulation().view().of(dot::KIND).count()
}

/// A player who has tapped once, and is moving.
fn settled() -> (Harness<Toy>, Player) {
    let mut room = open("0 0 1");
    let me = room.join(bad_link());
    room.client_mut(me).press(0);
    room.client_mut(me).set_input(Stick(5.0));
    room.run(ms(2000));
    (room, me)
}

#[test]
fn dropped_seat_waits_for_the_grace_and_no_longer() {
    let (mut room, me) = settled();
    room.cut(me);
    room.run(ms(29_000));
    assert_eq!((bodies(&room), room.host().seats_taken(), room.host().is_idle()), (1, 1, false));
    assert_eq!(room.host().simulation().view().at(0).get(dot::VEL).x, 0.0);
    room.run(ms(1100));
    assert_eq!((bodies(&room), room.host().seats_taken(), room.host().is_idle()), (0, 0, true));
    let late = room.resume(me, bad_link());
    room.run(ms(1000));
    assert_eq!(room.client(late).closed().unwrap().code, Close::BAD_TOKEN);
}

#[test]
fn quitter_leaves_at_once() {
    let (mut room, me) = settled();
    room.leave(me);
    room.tick();
    assert!(bodies(&room) == 0 && room.host().is_idle());
}

#[test]
fn resume_takes_the_one_body_back_even_from_an_open_connection() {
    for is_cut in [true, false] {
        let (mut room, old) = settled();
        if is_cut {
            room.cut(old);
        }
        let new = room.resume(old, bad_link());
        room.client_mut(new).press(0);
        room.run(ms(40_000));
        assert_eq!((bodies(&room), taps(&room, new)), (1, 2));
        assert_eq!(room.client(new).room().unwrap().name, room.client(old).room().unwrap().name);
        assert!(room.client(old).closed().is_some() && room.client(new).closed().is_none());
        // The old socket's end, whenever it comes, is nothing to the seat.
        room.leave(old);
        room.run(ms(100));
        assert_eq!(bodies(&room), 1);
    }
}

#[test]
fn wrong_token_neither_frees_nor_blocks_the_seat() {
    let (mut room, me) = settled();
    room.cut(me);
    let mut settings = ClientSettings::default();
    settings.resume = Some("0123456789abcdef0123456789abcdef".parse().unwrap());
    let thief = room.join_as(settings, bad_link());
    room.run(ms(1000));
    assert_eq!((room.client(thief).closed().unwrap().code, bodies(&room)), (Close::BAD_TOKEN, 1));
    let back = room.resume(me, bad_link());
    room.run(ms(1000));
    assert_eq!(taps(&room, back), 1);
}

#[test]
fn unverified_token_never_makes_a_guest() {
    let (mut room, mut settings) = (open("0 0 1"), ClientSettings::default());
    settings.token = Some("a.b.c".into());
    let me = room.join_as(settings, LinkSettings::default());
    room.run(ms(200));
    assert_eq!((room.client(me).closed().unwrap().code, bodies(&room)), (Close::BAD_TOKEN, 0));
}

#[test]
fn account_has_one_seat() {
    let content = Content::<Toy>::bundled("0 0 1", 0).unwrap();
    let mut host = HostSession::new(content, Setup::new(1), HostSettings::default());
    let [account, name, party] = ["7", "driver", "blue"].map(|text| Some(text.to_owned()));
    let (hello, identity) = (Hello::default(), Identity { account, name, party });
    let first = host.admit(Duration::ZERO, &hello, identity.clone()).unwrap();
    let mut client = ClientSession::<Toy>::default();
    client.handle_message(Duration::ZERO, &Greeting::of::<Toy>().to_bytes());
    while let Some((_, Transmit::Message(message))) = host.poll_transmit() {
        client.handle_message(Duration::ZERO, &message);
    }
    let mut old_device = Hello::default();
    old_device.resume = Some(client.room().unwrap().resume);
    host.step(ms(16));
    let Identity { account, party, .. } = identity.clone();
    let join = Happening::Join { seat: Seat(0), name: "driver".into(), account, party };
    assert_eq!(host.last_frame().happenings, [join]);
    assert_eq!(host.admit(ms(20_000), &hello, identity.clone()).unwrap_err().code, Close::FULL);

    // Signing in takes back a seat that waits, or whose connection has long been silent.
    host.disconnect(first);
    host.admit(ms(21_000), &hello, identity.clone()).unwrap();
    host.admit(ms(60_000), &hello, identity).unwrap();
    assert!(host.admit(ms(60_000), &old_device, Identity::default()).is_err());
    host.step(ms(60_000));
    assert!(host.last_frame().happenings.is_empty());
    assert_eq!((host.seats_taken(), host.peers().count()), (1, 1));
}

#[test]
fn big_level_goes_by_hash() {
    let mut settings = HostSettings::default();
    settings.inline_level_bytes = 4;
    let mut room = open_with("3 0 1", settings);
    let [me, fooled] = [(); 2].map(|()| room.join_as(ClientSettings::default(), bad_link()));
    room.run(ms(1000));
    room.join(bad_link());
    room.run(ms(5000));
    let (hash, now) = (room.host().simulation().content().hash(), room.now());
    assert!(
        matches!(room.client_mut(me).poll_event(), Some(ClientEvent::NeedLevel(it)) if it == hash)
    );
    room.client_mut(me).provide_level(now, "3 0 1");
    room.client_mut(fooled).provide_level(now, "4 0 1");
    room.run(ms(1500));
    assert_eq!(room.client(me).room().unwrap().roster.len(), 3, "it missed no join meanwhile");
    assert_eq!(room.client(me).snapshot().unwrap().1.iter().len(), 6);
    assert!(room.client(fooled).closed().unwrap().reason.contains("level is damaged"));
}

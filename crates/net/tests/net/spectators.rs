use tickhost_core::Seat;
use tickhost_core::math::Vec3;
use tickhost_net::{ClientEvent, Close, Gaze, HostSettings, LinkSettings};

use crate::toy::{self, Order, Stick, bad_link, dot, ms};

#[test]
fn has_no_seat_and_sees_no_private_field() {
    let mut settings = HostSettings::default();
    settings.seats = 1;
    let mut room = toy::open_with("3 0 1", settings);
    let (player, spectator) = (room.join(bad_link()), room.spectate(bad_link()));
    room.run(ms(1500));
    room.client_mut(spectator).press(0);
    room.client_mut(spectator).set_input(Stick(5.0));
    assert!(!room.client_mut(spectator).command(Order::Halt));
    room.run(ms(1000));

    assert_eq!((room.host().seats_taken(), room.host().spectators()), (1, 1));
    assert_eq!(room.host().last_frame().intents.len(), 1);
    let seen = |who| room.client(who).snapshot().unwrap().1;
    let watched = seen(spectator).focus_of(Seat::NOBODY).unwrap();
    assert_eq!(watched.id(), seen(player).focus_of(Seat(0)).unwrap().id());
    assert_eq!(seen(player).get(watched.id()).unwrap().get(dot::BAG), [4, 2]);
    assert_eq!(seen(spectator).iter().len(), 4);
    for it in seen(spectator).iter() {
        assert_eq!((it.get(dot::BAG), it.get(dot::SECRET), it.get(dot::TAPS)), (vec![], 0, 0));
    }
}

#[test]
fn players_are_not_told_of_one_and_it_is_told_of_them() {
    let mut room = toy::open("0 0 1");
    let spectator = room.spectate(LinkSettings::default());
    room.run(ms(200));
    let player = room.join(LinkSettings::default());
    let other = room.spectate(LinkSettings::default());
    room.run(ms(200));
    room.leave(other);
    room.run(ms(200));
    for who in [player, spectator] {
        let events = std::iter::from_fn(|| room.client_mut(who).poll_event());
        let comings =
            events.filter(|it| matches!(it, ClientEvent::Joined(..) | ClientEvent::Left(_)));
        assert_eq!(comings.count(), 1);
    }
    assert!(room.host().last_frame().happenings.is_empty());
}

#[test]
fn sees_what_is_near_where_it_looks() {
    let mut room = toy::open("0 3 1000");
    let players = [0, 1].map(|_| room.join(bad_link()));
    let spectator = room.spectate(bad_link());
    room.run(ms(1000));
    room.client_mut(players[1]).set_input(Stick(200.0));
    room.run(ms(5000));
    room.client_mut(players[1]).set_input(Stick(0.0));
    let seat = room.client(players[1]).room().unwrap().seat;
    for (gaze, still_dots) in [(Gaze::Point(Vec3::X * 3000.0), [3]), (Gaze::Seat(seat), [1])] {
        room.client_mut(spectator).watch(gaze);
        room.run(ms(1500));
        let seen = room.client(spectator).snapshot().unwrap().1.iter().map(|it| it.id().get());
        assert_eq!(seen.filter(|&id| id <= 3).collect::<Vec<_>>(), still_dots);
    }
}

#[test]
fn camera_that_never_rests_is_no_flood() {
    let mut room = toy::open("0 0 1");
    let spectator = room.spectate(LinkSettings::default());
    room.set_frame_rate(spectator, 500);
    room.each_frame(spectator, |now, it| it.watch(Gaze::Point(Vec3::splat(now.as_secs_f32()))));
    room.run(ms(30_000));
    assert_eq!(room.client(spectator).closed(), None);
}

#[test]
fn limit_and_switch() {
    for (most, code) in [(0, Close::FORBIDDEN), (2, Close::FULL)] {
        let mut settings = HostSettings::default();
        settings.spectators = most;
        let mut room = toy::open_with("0 0 1", settings);
        let mut closes = Vec::new();
        for _ in 0..=most {
            let spectator = room.spectate(LinkSettings::default());
            room.run(ms(100));
            closes.extend(room.client(spectator).closed().map(|close| close.code));
        }
        assert_eq!((closes, room.host().spectators()), (vec![code], most.into()));
    }
}

#[test]
fn messages_of_the_other_role_close() {
    let mut room = toy::open("0 0 1");
    let [spectator, lost] = [0, 1].map(|_| room.spectate(LinkSettings::default()));
    let player = room.join(LinkSettings::default());
    room.run(ms(200));
    let (halt, watch_seat) = ([2, 1], [3, 0, 0]);
    let watch_nowhere = [&[3, 1][..], &f32::NAN.to_le_bytes().repeat(3)].concat();
    for (who, message, words) in [
        (spectator, &halt[..], "no commands"),
        (player, &watch_seat, "only a spectator"),
        (lost, &watch_nowhere, "not finite"),
    ] {
        room.send_raw(who, message);
        assert!(room.client(who).closed().unwrap().reason.contains(words));
    }
}

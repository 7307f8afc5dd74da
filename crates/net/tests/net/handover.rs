use tickhost_core::{Content, Identity, Input, Mode, Seat};
use tickhost_net::{
    ClientEvent, ClientSession, Close, Greeting, Harness, Hello, HostSession, HostSettings,
    LinkSettings, Player, moved_notice,
};

use crate::lockstep::Table;
use crate::toy::{self, Order, Stick, Toy, bad_link, ms, taps};

fn events(room: &mut Harness<Toy>, player: Player) -> Vec<ClientEvent<Toy>> {
    std::iter::from_fn(|| room.client_mut(player).poll_event()).collect()
}

#[test]
fn every_press_and_command_is_taken_once() {
    let mut room = toy::open("5 2 1");
    let players = [LinkSettings::default(), bad_link(), bad_link()].map(|link| room.join(link));
    room.run(ms(1000));
    for number in 0..600 {
        for player in players {
            room.client_mut(player).press(Stick::button("tap").unwrap());
            assert!(room.client_mut(player).command(Order::Echo(number)));
        }
        room.run(ms(30));
        if number % 67 == 66 {
            room.hand_over(HostSettings::default());
        }
    }
    room.run(ms(2000));
    for player in players {
        let echo =
            |event| if let ClientEvent::Message(number) = event { Some(number) } else { None };
        let echoes: Vec<u32> = events(&mut room, player).into_iter().filter_map(echo).collect();
        assert_eq!(echoes, Vec::from_iter(0..600));
        let stats = room.client(player).stats();
        assert_eq!((taps(&room, player), stats.presses_taken, stats.moves), (600, 600, 8));
    }
}

#[test]
fn what_went_during_the_move_goes_from_the_view() {
    let mut room = toy::open("0 20 1");
    let (player, spectator) = (room.join(bad_link()), room.spectate(bad_link()));
    room.run(ms(1000));
    room.client_mut(player).command(Order::Churn);
    room.run(ms(500));
    room.hand_over(HostSettings::default());
    room.run(ms(500));
    room.client_mut(player).command(Order::Halt);
    room.run(ms(3000));
    let ids = |view: &tickhost_core::View| view.iter().map(|it| it.id()).collect::<Vec<_>>();
    let truth = ids(&room.host().simulation().view());
    for client in [player, spectator] {
        assert_eq!(ids(room.client(client).snapshot().unwrap().1), truth);
    }
}

#[test]
fn dropped_seat_waits_at_the_new_host() {
    let mut room = toy::open("0 0 1");
    let player = room.join(LinkSettings::default());
    room.run(ms(500));
    room.cut(player);
    room.hand_over(HostSettings::default());
    room.run(ms(500));
    let back = room.resume(player, LinkSettings::default());
    room.run(ms(500));
    assert_eq!((room.client(back).room().unwrap().seat, room.host().seats_taken()), (Seat(0), 1));
}

#[test]
fn ban_moves_with_the_room() {
    let mut room = toy::open("0 0 1");
    let greeting = Greeting::of::<Toy>();
    let mut session = ClientSession::<Toy>::default();
    session.handle_message(ms(0), &greeting.to_bytes());
    let hello = Hello::read(&session.poll_transmit().unwrap(), &greeting).unwrap();
    let admit = |room: &mut Harness<Toy>, account: &str| {
        let who = Identity { account: Some(account.to_owned()), ..Identity::default() };
        room.host_mut().admit(ms(0), &hello, who).map(drop).map_err(|close| close.code)
    };
    assert_eq!(admit(&mut room, "a"), Ok(()));
    assert_eq!([0, 0].map(|seat| room.host_mut().remove(Seat(seat))), [true, false]);
    room.hand_over(HostSettings::default());
    assert_eq!([admit(&mut room, "a"), admit(&mut room, "b")], [Err(Close::FORBIDDEN), Ok(())]);
}

#[test]
fn lockstep_rooms_move() {
    for mode in [Mode::Lockstep, Mode::Referee] {
        let mut table = Table::new(mode);
        let players = [0, 1, 2].map(|_| table.join(bad_link()));
        for tick in [250, 1799, 2100] {
            table.run_to(tick);
            table.room.hand_over(HostSettings::default());
        }
        let late = table.join(bad_link());
        table.assert_true(&[&players[..], &[late]].concat());
        assert_eq!(table.stats().desyncs, 0);
        assert!(players.iter().all(|&it| table.room.client(it).stats().moves == 3));
    }
}

#[test]
fn state_for_another_level_or_cut_short_is_refused() {
    let room = toy::open("5 2 1");
    let state = room.host().hand_over().bytes;
    let take = |level, bytes| {
        let content = Content::<Toy>::bundled(level, 0).unwrap();
        HostSession::take_over(ms(0), content, HostSettings::default(), bytes).err()
    };
    assert_eq!(take("5 2 2", &state).unwrap(), "the room is on another level");
    assert!((0..state.len()).all(|length| take("5 2 1", &state[..length]).is_some()));
}

#[test]
fn circle_of_servers_ends() {
    let mut session = ClientSession::<Toy>::default();
    for _ in 0..5 {
        assert_eq!(session.closed(), None);
        session.reconnect();
        session.handle_message(ms(0), &Greeting::of::<Toy>().to_bytes());
        session.handle_message(ms(0), &moved_notice("ws://again"));
    }
    assert_eq!(session.closed().unwrap().code, Close::NO_SUCH_ROOM);
}

use tickhost_core::{Hash, Mode, Seat};
use tickhost_net::{ClientEvent, Close, LinkSettings, Player};

use crate::lockstep::{LEVEL, Table};
use crate::toy::{bad_link, ms};

fn corrupt(table: &mut Table, player: Player) {
    table.room.client_mut(player).simulation_mut().unwrap().game_mut().corrupt();
}

fn resyncs<const N: usize>(table: &Table, players: [Player; N]) -> [u64; N] {
    players.map(|player| table.room.client(player).stats().resyncs)
}

#[test]
fn corrupted_client_is_found_named_and_healed() {
    for (mode, at, wrong) in
        [(Mode::Lockstep, 150, 2), (Mode::Lockstep, 400, 0), (Mode::Referee, 700, 1)]
    {
        let mut table = Table::new(mode);
        let players = [0, 1, 2].map(|_| table.join(bad_link()));
        table.run_to(at);
        corrupt(&mut table, players[wrong]);
        table.run(ms(5000));
        table.assert_true(&players);

        let report = table.stats().last_desync.unwrap();
        let (tick, found) = ((at / 300 + 1) * 300, report.difference.unwrap());
        assert_eq!(
            (report.seat, report.tick, table.stats().desyncs),
            (Some(Seat(wrong as u16)), tick, 1)
        );
        assert_eq!((found.entity.unwrap().get(), &*found.field, &*found.left), (1, "taps", "1"));
        let client = table.room.client_mut(players[wrong]);
        let mut events = std::iter::from_fn(|| client.poll_event());
        assert!(events.any(
            |it| matches!(it, ClientEvent::Resynced(at, Some(it)) if (at, &it) == (tick, &found))
        ));
    }
}

#[test]
fn host_breaks_a_tie_though_it_votes_last() {
    let mut table = Table::new(Mode::Lockstep);
    let players = [600.0, 20.0, 20.0, 20.0].map(|rtt_ms| table.join(LinkSettings::new(rtt_ms)));
    [1, 2].into_iter().for_each(|index| corrupt(&mut table, players[index]));
    table.run(ms(6000));
    table.assert_true(&players);
    assert_eq!(resyncs(&table, players), [0, 1, 1, 0]);
}

#[test]
fn host_role_passes_on_and_survives_a_drop() {
    let mut table = Table::new(Mode::Lockstep);
    let [first, second, third] = [0, 1, 2].map(|_| table.join(bad_link()));
    table.room.leave(first);
    table.room.cut(second);
    let second = table.room.resume(second, bad_link());
    table.run(ms(1500));
    corrupt(&mut table, third);
    table.run(ms(6000));
    table.assert_true(&[second, third]);
    assert_eq!(resyncs(&table, [second, third]), [0, 1]);
}

#[test]
fn spectators_are_judged_and_have_no_vote() {
    let mut table = Table::new(Mode::Lockstep);
    let spectators = [0, 1, 2].map(|_| table.room.spectate(LinkSettings::default()));
    let player = table.join(LinkSettings::new(300.0));
    spectators.into_iter().for_each(|it| corrupt(&mut table, it));
    table.run(ms(7000));
    table.assert_true(&[player, spectators[0]]);
    assert_eq!((resyncs(&table, spectators), resyncs(&table, [player])), ([1; 3], [0]));
}

#[test]
fn majority_is_trusted_unless_there_is_a_referee() {
    for (mode, expected) in [(Mode::Lockstep, [1, 0, 0]), (Mode::Referee, [0, 1, 1])] {
        let mut table = Table::new(mode);
        let players = [0, 1, 2].map(|_| table.join(bad_link()));
        [1, 2].into_iter().for_each(|index| corrupt(&mut table, players[index]));
        table.run(ms(20_000));
        assert_eq!(resyncs(&table, players), expected, "{mode}");
    }
}

/// The bytes of a client's vote, and of one piece of its checkpoint.
fn vote(epoch: u8, tick: u32, hash: Hash) -> Vec<u8> {
    postcard::to_stdvec(&(4u8, 0u8, epoch, tick, hash)).unwrap()
}

fn piece(tick: u32, total: u32, bytes: &[u8]) -> Vec<u8> {
    postcard::to_stdvec(&(4u8, 1u8, tick, total, bytes)).unwrap()
}

/// A room whose host has given the true hash for tick 600, and has just been asked for that state.
fn with_host_asked() -> (Table, [Player; 2]) {
    let mut table = Table::new(Mode::Lockstep);
    let players = [0, 1].map(|_| table.join(LinkSettings::new(100.0)));
    while table.stats().agreed_tick < 600 {
        table.run(ms(1));
    }
    table.room.freeze(players[0], ms(60_000));
    (table, players)
}

#[test]
fn checkpoint_with_other_bytes_closes_its_sender_and_another_supplies_it() {
    let (mut table, [host, other]) = with_host_asked();
    table.room.send_raw(host, &piece(600, 5, b"hello"));
    assert_eq!(table.room.client(host).closed().unwrap().code, Close::MALFORMED);
    assert_eq!(table.stats().checkpoint_tick, 0);
    table.run(ms(1000));
    let late = table.join(bad_link());
    assert_eq!((table.stats().checkpoint_tick, table.stats().failed_checkpoints), (600, 1));
    table.assert_true(&[other, late]);
}

#[test]
fn checkpoint_that_is_too_large_or_never_ends_is_given_up() {
    for total in [u32::MAX, 1 << 20] {
        let (mut table, [host, _]) = with_host_asked();
        table.room.send_raw(host, &piece(600, total, &[0; 4000]));
        table.run(ms(4000));
        assert_eq!((table.stats().checkpoint_tick, table.stats().failed_checkpoints), (600, 1));
    }
}

#[test]
fn large_state_goes_up_in_pieces_and_one_over_the_cap_does_not() {
    let mut table = Table::with(Mode::Lockstep, "0 9000 1", |_| {});
    let mut capped =
        Table::with(Mode::Lockstep, "0 9000 1", |it| it.max_checkpoint_bytes = 100_000);
    for (table, checkpoint_tick) in [(&mut table, 600), (&mut capped, 0)] {
        let first = table.join(bad_link());
        table.run_to(800);
        assert_eq!(table.stats().checkpoint_tick, checkpoint_tick);
        let late = table.join(bad_link());
        table.assert_true(&[first, late]);
    }
}

#[test]
fn liar_costs_one_resync_for_each_hash_at_most() {
    let mut table = Table::new(Mode::Lockstep);
    let [_, _, liar] = [0, 1, 2].map(|_| table.join(LinkSettings::default()));
    table.run_to(700);
    for _ in 0..1200 {
        let epoch = table.room.client(liar).stats().resyncs as u8 + 1;
        table.room.send_raw(liar, &vote(epoch, table.stats().agreed_tick + 300, Hash::of(b"no")));
        table.run(ms(1));
    }
    assert!((2..=5).contains(&table.stats().desyncs), "{:?}", table.stats());
}

#[test]
fn relay_that_gets_no_checkpoint_ends_before_its_log_outgrows_its_bound() {
    let mut table =
        Table::with(Mode::Lockstep, LEVEL, |it| it.idle_timeout = std::time::Duration::MAX);
    let player = table.join(LinkSettings::default());
    table.room.freeze(player, ms(u32::MAX.into()));
    let held = allocation_counter::measure(|| {
        while table.room.host().failure().is_none() {
            table.room.tick();
        }
    });
    assert!(held.bytes_max < 100 << 20 && table.room.host().tick() > 60 * 3600, "{held:?}");
}

#[test]
fn relay_messages_close_a_client_of_a_snapshot_room() {
    let mut room = crate::toy::open(LEVEL);
    let player = room.join(LinkSettings::default());
    room.run(ms(100));
    room.send_raw(player, &vote(1, 300, Hash::of(b"")));
    assert_eq!(room.client(player).closed().unwrap().code, Close::MALFORMED);
}

proptest::proptest! {
    #![proptest_config(proptest::prelude::ProptestConfig::with_cases(40))]

    #[test]
    fn no_message_hurts_the_others(messages in proptest::collection::vec(proptest::collection::vec(proptest::prop_oneof![0..4u8, 0xd8..0xd9u8, 0..=255u8], 0..30), 1..20)) {
        let (mut table, [host, other]) = with_host_asked();
        for message in messages {
            table.room.send_raw(host, &[&[4], &message[..]].concat());
            table.run(ms(20));
        }
        table.assert_true(&[other]);
    }
}

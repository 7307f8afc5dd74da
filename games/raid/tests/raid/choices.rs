//! Variants, shuffles, pins and seeds.

use std::collections::BTreeSet;

use tickhost_raid::RaidCommand::{self, KeepSeed, Pin, Start};
use tickhost_raid::schema::pin;

use crate::room::{Room, example, level, yard};

fn failures(name: &str) -> Vec<String> {
    let level = level(&example(name));
    let logs = (0..60).map(|seed| Room::players(&level, seed).finished().log());
    Vec::from_iter(logs.collect::<BTreeSet<_>>())
}

/// The log of one more pull.
fn pull(room: &mut Room, commands: &[RaidCommand]) -> String {
    commands.iter().for_each(|command| _ = room.host(command.clone()));
    room.events.clear();
    room.host(Start).until(9.0).log()
}

#[test]
fn variants() {
    let expected = [
        "4 D2 D3 D4 -40!",
        "4 D2 D3 D4 -40!; 8 T2 H1 H2 -40!",
        "4 T2 H1 H2 -40!",
        "4 T2 H1 H2 -40!; 8 D2 D3 D4 -40!",
    ];
    assert_eq!(failures("variants"), expected);
}

#[test]
fn shuffle() {
    let orders = [[1, 2, 3], [1, 3, 2], [2, 1, 3], [2, 3, 1], [3, 1, 2], [3, 2, 1]];
    let expected = orders.map(|[a, b, c]| format!("3 all -{a}0!; 6 all -{b}0!; 9 all -{c}0!"));
    assert_eq!(failures("shuffle"), expected);
}

/// The first choice says whether a step with a random target happens at all.
const DICE: &str = "choices: { first: [skip, play], second: [a, b, c] }
mechanics:
  a: { target: { pick: random, count: 3 }, on_hit: { damage: 1 } }
  b: { target: { pick: random, count: 3 }, on_hit: { damage: 2 } }
  c: { target: { pick: random, count: 3 }, on_hit: { damage: 3 } }
timeline:
  - { at: 1, when: { first: play }, start: [a] }
  - { at: 2, start: [$second.1] }
  - { at: 3, start: [$second.2] }";

#[test]
fn pin_moves_no_later_choice_or_target() {
    let (level, mut seen) = (level(&yard(DICE)), BTreeSet::new());
    for seed in 0..20 {
        let pinned =
            |options| pull(&mut Room::observed(&level, seed), &[Pin { choice: 0, options }]);
        let (free, skipped, played) = (pinned(vec![]), pinned(vec![0]), pinned(vec![1]));
        assert!(skipped.starts_with("2 ") && played.starts_with("1 "));
        assert_eq!(played.split_once("; ").unwrap().1, skipped);
        assert!(free == skipped || free == played);
        seen.insert(skipped);
    }
    assert!(seen.len() > 15);
}

#[test]
fn pin_orders_a_shuffle_until_it_is_taken_out() {
    let mut room = Room::players(&level(&example("shuffle")), 1);
    for _ in 0..5 {
        let log = pull(&mut room, &[Pin { choice: 0, options: vec![2, 0] }]);
        assert_eq!(log, "3 all -30!; 6 all -10!; 9 all -20!");
    }
    assert_eq!(room.all(pin::KIND, pin::OPTIONS), [[2, 0]]);
    room.host(Pin { choice: 0, options: vec![] });
    assert_eq!(room.all(pin::KIND, pin::CHOICE), [0u8; 0]);
    assert!((0..9).map(|_| pull(&mut room, &[])).collect::<BTreeSet<_>>().len() > 2);
}

#[test]
fn kept_seed_repeats_the_last_pull() {
    let mut room = Room::observed(&level(&yard(DICE)), 1);
    let (first, second) = (pull(&mut room, &[]), pull(&mut room, &[]));
    assert_ne!(first, second);
    assert_eq!(pull(&mut room, &[KeepSeed(true)]), second);
    assert_eq!(pull(&mut room, &[]), second);
    assert_ne!(pull(&mut room, &[KeepSeed(false)]), second);
}

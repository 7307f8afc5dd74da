use std::collections::BTreeSet;

use crate::mechanics::pin;
use crate::room::{Room, example, idle, level, yard};

#[test]
fn closest() {
    pin("closest", "4 T1 -120", "4 D1 -120; 4 D1 dies of jab");
}

#[test]
fn furthest() {
    pin("furthest", "4 T2 -120", "4 D1 -120; 4 D1 dies of jab");
}

#[test]
fn aggro() {
    pin("aggro", "3 T1 -120; 6 T2 -120", "3 T1 -120; 6 T1 -120; 6 T1 dies of blow");
}

#[test]
fn role() {
    pin("role", "4 H1 H2 -20", "4 T2 H1 H2 D1 -40!; 4 H1 H2 -20");
}

#[test]
fn random() {
    let level = level(&example("random"));
    let logs: BTreeSet<_> = (0..40).map(|seed| Room::bots(&level, seed).finished().log()).collect();
    assert_eq!(Vec::from_iter(logs), ["4 D1 -20", "4 D2 -20", "4 D3 -20", "4 D4 -20"]);
    for seed in 0..8 {
        let (marked, failed) =
            (Room::bots(&level, seed).finished(), Room::players(&level, seed).finished());
        assert!(failed.log().ends_with(&format!("-40!; {}", marked.log())));
        assert_eq!(failed.count("avoidable_hits"), 7);
    }
}

#[test]
fn statuses_narrow_the_pick_and_the_dead_are_left_out() {
    let text = yard(
        "statuses: { marked: { duration: 9 } }
mechanics:
  doom: { target: { pick: all, count: 1 }, on_hit: { damage: 200 } }
  mark: { target: { pick: all, roles: [support] }, on_hit: { apply: [marked] } }
  with: { target: { pick: all, with: marked, count: 2 }, on_hit: { damage: 1 } }
  without: { target: { pick: all, without: marked }, on_hit: { damage: 2 } }
timeline: [{ at: 1, start: [mark, doom] }, { at: 2, start: [with, without] }]",
    );
    assert_eq!(idle(&text).log(), "1 T1 -200; 1 T1 dies of doom; 2 T2 H1 -1; 2 D1 D2 D3 D4 -2");
}

#[test]
fn random_picks_that_start_together_or_again_are_independent() {
    for first in [
        "{ then: [a, b] }",
        "{ target: { pick: all, count: 1 }, on_hit: { start: [a, b] } }",
        "{ target: { pick: all, count: 1 }, last: 1, on_hit: { start: [a] } }",
        "{ target: { pick: all, count: 1 }, copies: [0, 90], then: [a] }",
    ] {
        let level = level(&yard(&format!(
            "mechanics:
  first: {first}
  a: &a {{ target: {{ pick: random }}, on_hit: {{ damage: 1 }} }}
  b: *a
timeline: [{{ at: 1, start: [first] }}]"
        )));
        let hit = |seed| {
            let mut room = Room::bots(&level, seed);
            let hurt = room.until(3.0).events.iter().filter(|it| it.1.get() > 1);
            hurt.map(|it| it.1).collect::<BTreeSet<_>>().len()
        };
        assert!((0..20).filter(|&seed| hit(seed) == 2).count() > 12, "{first}");
    }
}

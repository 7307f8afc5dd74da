//! Which order a bot follows, and in what frame.

use tickhost_raid::Slot::*;

use crate::room::{Room, assert_near, edit, level, yard};

/// From 1 s to 21 s, turned east: a `mark` on each healer, and a `post` at [10, 0].
fn bots(strategy: &str) -> Room {
    let text = yard(&format!(
        "bosses: {{ a: {{ at: [1.5, 10], facing: 270 }} }}
choices: {{ side: [left, right] }}
mechanics:
  mark: {{ target: {{ pick: all, roles: [healer] }}, warn: 20 }}
  post: {{ at: [0, -10], facing: 90, warn: 20 }}
timeline: [{{ at: 1, turn: 90, start: [mark, post] }}]
strategies: {{ only: {{ {strategy} }} }}"
    ));
    Room::bots(&level(&edit(&text, "}] }", "}], waymarks: { 1: [7, 7] } }")), 1)
}

#[test]
fn first_rule_wins_and_then_the_latest_waypoint() {
    let mut room = bots(
        "waypoints: [{ at: 0, do: { go: [0, 3] } }, { at: 9, roles: [tank], do: { waymark: '1' } }],
  rules: [{ when: { time: [2, 4] }, do: { go: [3, 0] } }, { when: { time: [2, 6] }, do: { go: [-3, 0] } }]",
    );
    for (time, spot) in [
        (0.0, (0.0, 3.0)),
        (3.9, (3.0, 0.0)),
        (5.9, (-3.0, 0.0)),
        (8.9, (0.0, 3.0)),
        (12.0, (7.0, 7.0)),
    ] {
        assert_near(room.until(time).pos(Tank1), spot);
    }
    assert_near(room.pos(Healer1), (0.0, 3.0));
}

#[test]
fn each_frame_has_its_origin_and_its_turn() {
    for (mechanic, frame, spot) in [
        ("post", "arena", (0.0, -2.0)),
        ("post", "turned", (2.0, 0.0)),
        ("post", "mechanic", (10.0, 2.0)),
        ("post", "boss", (-0.5, 10.0)),
        ("mark", "target", (1.5, -2.0)),
        ("mark", "tether", (1.5, 8.0)),
    ] {
        let when = format!("{{ mechanic: {mechanic}, roles: [tank1] }}");
        let mut room =
            bots(&format!("rules: [{{ when: {when}, do: {{ frame: {frame}, go: [0, -2] }} }}]"));
        assert_near(room.until(9.0).pos(Tank1), spot);
    }
}

#[test]
fn conditions_say_who_goes_and_when() {
    let goers = |when: &str| {
        let mut room = bots(&format!("rules: [{{ when: {{ {when} }}, do: {{ go: [50, 0] }} }}]"));
        room.until(5.0);
        [Tank1, Healer1, Healer2].map(|slot| u8::from(room.pos(slot).x > 5.0))
    };
    for (when, expected) in [
        ("mechanic: mark, targeted: true", [0, 1, 1]),
        ("mechanic: mark, targeted: false", [1, 0, 0]),
        ("mechanic: mark, targeted: true, numbers: [2]", [0, 0, 1]),
        ("mechanic: mark, targeted: true, target_roles: [healer1]", [0, 1, 0]),
        ("mechanic: mark, after: 2", [1; 3]),
        ("mechanic: mark, after: 4", [0; 3]),
        ("mechanic: mark, within: 18", [1; 3]),
        ("mechanic: mark, within: 16", [0; 3]),
    ] {
        assert_eq!(goers(when), expected, "{when}");
    }
    assert_ne!(goers("choices: { side: left }"), goers("choices: { side: right }"));
}

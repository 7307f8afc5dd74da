use std::f32::consts::FRAC_PI_2;

use tickhost_raid::Slot::*;
use tickhost_raid::schema::{Control, Phase, raider};
use tickhost_raid::{RaidCommand, RaidInput};

use crate::room::{Room, STILL, assert_near, edit, level, run, yard};

/// At time zero. Seat 0 is the first tank, who stands at [0, -1.5].
fn fight(text: &str) -> Room {
    let mut room = Room::players(&level(text), 1);
    room.until(0.0);
    room
}

fn on_floor(tiles: &str) -> String {
    edit(&yard(""), "{ shape: { circle: { radius: 100 } } }", tiles)
}

fn gusts(effect: &str) -> Room {
    fight(&yard(&format!(
        "mechanics: {{ gust: {{ at: [0, 5], facing: 90, on_hit: {{ {effect} }} }} }}
timeline: [{{ at: 1, start: [gust] }}, {{ at: 7, start: [gust] }}]"
    )))
}

#[test]
fn run_is_six_a_second_in_any_direction() {
    let diagonal = 6.0 * std::f32::consts::FRAC_1_SQRT_2;
    for (held, end) in [
        (run(1.0, 0.0), (6.0, -1.5)),
        (run(0.0, -0.5), (0.0, -4.5)),
        (run(9.0, 9.0), (diagonal, diagonal - 1.5)),
        (run(f32::NAN, f32::INFINITY), (0.0, -1.5)),
    ] {
        assert_near(fight(&yard("")).hold(0, held).step(60).pos(Tank1), end);
    }
}

#[test]
fn sprint_lasts_ten_seconds_and_is_back_after_thirty() {
    let mut room = fight(&yard(""));
    let mut second = |time: f32, way: f32| {
        let start = room.until(time).press(0, RaidInput::SPRINT).step(1).pos(Tank1);
        let distance =
            room.hold(0, run(way, 0.0)).step(60).hold(0, STILL).pos(Tank1).distance(start);
        (distance * 10.0).round() / 10.0
    };
    let speeds = [
        second(0.0, 1.0),
        second(8.9, -1.0),
        second(10.0, 1.0),
        second(28.9, -1.0),
        second(30.0, 1.0),
    ];
    assert_eq!(speeds, [7.8, 7.8, 6.0, 6.0, 7.8]);
}

#[test]
fn jump_rises_and_lands_and_is_not_doubled() {
    let mut room = fight(&yard(""));
    let heights: Vec<_> = (0..35)
        .map(|_| room.press(0, RaidInput::JUMP).step(1).raider(Tank1, raider::POS).y)
        .collect();
    assert!(
        (1.0..1.1).contains(&heights[17]) && heights[33] > 0.0 && heights[34] < 0.01,
        "{heights:?}"
    );
}

#[test]
fn raider_faces_their_way_unless_told_otherwise() {
    let mut room = fight(&yard(""));
    let mut yaw = |held| room.hold(0, held).step(1).raider(Tank1, raider::YAW).0;
    let backing = RaidInput { face: Some(-1.0), ..run(1.0, 0.0) };
    for (found, wanted) in
        [(yaw(run(1.0, 0.0)), FRAC_PI_2), (yaw(backing), -1.0), (yaw(STILL), -1.0)]
    {
        assert!((found - wanted).abs() < 0.01, "{found} {wanted}");
    }
}

#[test]
fn knockback_overrides_running_for_its_time() {
    let mut room = gusts("knockback: 10");
    room.until(1.0).hold(0, run(1.0, 0.0));
    assert_eq!(room.step(12).raider(Tank1, raider::CONTROL), Control::Pushed);
    assert_near(room.until(1.4).pos(Tank1), (0.0, -11.5));
    assert_near(room.until(2.4).pos(Tank1), (6.0, -11.5));
}

#[test]
fn knockback_goes_along_or_pulls_as_far_as_its_origin() {
    for (effect, end) in [
        ("knockback: 10, along: true", (10.0, -1.5)),
        ("knockback: -2", (0.0, 0.5)),
        ("knockback: -50", (0.0, 5.0)),
    ] {
        assert_near(gusts(effect).until(2.0).pos(Tank1), end);
    }
}

#[test]
fn brace_holds_for_six_seconds_and_not_again_at_once() {
    let mut room = gusts("knockback: 10");
    assert_near(room.press(0, RaidInput::BRACE).until(6.5).pos(Tank1), (0.0, -1.5));
    assert_near(room.press(0, RaidInput::BRACE).until(8.0).pos(Tank1), (0.0, -11.5));
}

#[test]
fn raider_falls_off_each_kind_of_floor() {
    for (tiles, edge) in [
        ("{ shape: { circle: { radius: 6 } }, at: [2, -1.5] }", 8.0),
        ("{ shape: { rectangle: { width: 6, length: 20 } }, facing: 90 }", 10.0),
        ("{ shape: { polygon: [[-5, -5], [9, -5], [3, -1.5], [9, 5], [-5, 5]] } }", 3.0),
        ("{ shape: { donut: { inner: 2, outer: 20 } }, at: [7, -1.5] }", 5.0),
        ("{ shape: { cone: { radius: 15, angle: 90 } }, at: [-6, -1.5], facing: 90 }", 9.0),
        (
            "{ shape: { circle: { radius: 5 } } }, { shape: { circle: { radius: 5 } }, at: [8, -1.5] }",
            13.0,
        ),
    ] {
        let mut room = fight(&on_floor(tiles));
        room.hold(0, run(1.0, 0.0)).until(4.0);
        assert!((room.pos(Tank1).x - edge).abs() < 0.11, "{tiles}: {}", room.pos(Tank1));
        assert!(room.log().ends_with(" T1 dies of a fall") && room.count("deaths") == 1);
    }
}

#[test]
fn fall_that_starts_as_the_fight_ends_still_kills() {
    let mut room = fight(
        "version: 1\nname: Edge\nduration: 5\narena: { floor: [{ shape: { circle: { radius: 6 } } }] }
mechanics: { blast: { on_hit: { knockback: 30 } } }\ntimeline: [{ at: 5, start: [blast] }]",
    );
    room.step(9 * 60);
    assert_eq!((room.count("deaths"), room.count("clears"), room.phase()), (8, 0, Phase::Wiped));
}

#[test]
fn jump_clears_a_gap() {
    let tiles =
        "{ shape: { circle: { radius: 5 } } }, { shape: { donut: { inner: 8, outer: 40 } } }";
    let mut room = fight(&on_floor(tiles));
    room.hold(0, run(0.0, -1.0))
        .hold(4, run(0.0, 1.0))
        .step(33)
        .press(0, RaidInput::JUMP)
        .until(3.0);
    assert_eq!(
        [Tank1, Damage1].map(|it| room.raider(it, raider::CONTROL)),
        [Control::Free, Control::Dead]
    );
}

#[test]
fn fall_outside_a_fight_puts_the_raider_back() {
    let mut room = Room::players(&level(&on_floor("{ shape: { circle: { radius: 5 } } }")), 1);
    room.host(RaidCommand::Stop).hold(0, run(0.0, -1.0)).step(45).hold(0, STILL);
    assert_eq!(room.raider(Tank1, raider::CONTROL), Control::Falling);
    assert_near(room.step(60).pos(Tank1), (0.0, -1.5));
    assert_eq!((room.count("deaths"), room.phase()), (0, Phase::Lobby));
}

#[test]
fn fall_in_a_countdown_puts_the_raider_back_in_its_section() {
    let tiles =
        "{ shape: { circle: { radius: 5 } } }, { shape: { circle: { radius: 3 } }, at: [40, 0] }";
    let text = on_floor(tiles) + "sections: [{ name: Island, at: 9, party_at: [40, 0] }]";
    let mut room = Room::players(&level(&text), 1);
    room.host(RaidCommand::Section(1)).host(RaidCommand::Start);
    room.hold(0, run(0.0, -1.0)).step(30).hold(0, STILL).until(9.0);
    assert_near(room.pos(Tank1), (40.0, -1.5));
}

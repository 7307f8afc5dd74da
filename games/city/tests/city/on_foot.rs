//! Running, cover, benches, ladders, lifts and escalators. `test-people` has a lane for each.

use tickhost_core::math::{Vec3, vec3};

use crate::scenario::*;

pub(crate) const BENCH: u16 = 0;
pub(crate) const LOW_WALL: u16 = 1;
const HIGH_WALL: u16 = 2;
pub(crate) const LADDER: u16 = 3;
pub(crate) const LIFT: u16 = 4;
pub(crate) const ESCALATOR: u16 = 5;

/// With one player, in this lane.
pub(crate) fn lane(number: u16) -> std::sync::Arc<tickhost_core::Content<City>> {
    let file = json!({"version": 1, "rules": {"spawns": [number]}});
    level("test-people").with_game_file("lane.json", file.to_string()).unwrap()
}

fn walk_up(number: u16) -> Scenario {
    let mut it = Scenario::new(lane(number), 1);
    it.hold(0, FORWARD).run(62);
    it.hold(0, IDLE).run(10);
    it
}

#[test]
fn sprint_is_thirty_five_until_the_breath_runs_out() {
    let mut it = Yard::new().person([0.0, 0.0]).open();
    it.hold(0, SPRINT).run(60);
    assert_within(it.km_h(0), 34.9..35.05);
    assert_within(it.until(600, |it| it.player(0, player::WINDED)) as f32 + 60.0, 520.0..545.0);
    it.run(60);
    assert_within(it.km_h(0), 18.0..21.0);
    it.until(300, |it| it.km_h(0) > 30.0);
    it.hold(0, IDLE).until(900, |it| it.player(0, player::STAMINA) == 10_000);
}

#[test]
fn cover_hugs_a_wall_as_far_as_its_end() {
    for (number, is_low) in [(LOW_WALL, true), (HIGH_WALL, false)] {
        let mut it = Scenario::new(lane(number), 1);
        it.press(0, CityInput::COVER).run(1);
        assert_eq!(it.stance(0), Stance::Foot, "no wall is near");
        it = walk_up(number);
        it.press(0, CityInput::COVER).run(60);
        assert_eq!((it.stance(0), it.player(0, player::CROUCHED)), (Stance::Cover, is_low));
        let from = it.place(0);
        it.hold(0, CityInput { move_x: 1.0, ..IDLE }).run(300);
        assert_within(it.place(0).x - from.x, 2.4..3.0);
        assert!(it.stance(0) == Stance::Cover && it.place(0).z > 3.55);
        it.hold(0, BACK).run(2);
        assert_eq!(it.stance(0), Stance::Foot);
    }
}

#[test]
fn bench_seats_two_and_gives_back_the_breath() {
    let yard = Yard::new().person([0.0, -90.0]).person([0.5, -1.0]).person([1.2, -1.3]);
    let mut it = yard.with("benches", json!({"pos": [0, 0, 0], "yaw_deg": 180})).open();
    it.hold(0, SPRINT).until(900, |it| it.player(0, player::PROMPT) == Prompt::Sit);
    assert!(it.player(0, player::STAMINA) < 1000);
    it.hold(0, IDLE).press(0, CityInput::INTERACT).press(1, CityInput::INTERACT).run(70);
    it.press(2, CityInput::INTERACT).run(1);
    assert_eq!([0, 1, 2].map(|seat| it.stance(seat)), [Stance::Bench, Stance::Bench, Stance::Foot]);
    assert_within(it.player(0, player::STAMINA).into(), 7500.0..7900.0);
    assert!(it.place(0).distance(it.place(1)) > 0.8);
    it.hold(0, BACK).press(1, CityInput::INTERACT).run(2);
    assert_eq!([0, 1].map(|seat| it.stance(seat)), [Stance::Foot; 2]);
}

#[test]
fn sitter_falls_asleep_and_a_crash_wakes_them() {
    let yard = Yard::new().driven("sedan", [10.0, -30.0], 0.0).person([0.0, -1.0]).wall(5.0, 1.0);
    let mut it = yard.with("benches", json!({"pos": [0, 0, 0], "yaw_deg": 180})).open();
    it.press(1, CityInput::INTERACT).until(1810, |it| it.status(1) == Status::Asleep);
    it.cruise(0, 40.0, |it| it.status(1) == Status::Awake);
    assert_eq!(it.count(|it| matches!(it, CityEvent::Crash { .. })), 1);
    assert_eq!(it.stance(1), Stance::Bench);
}

#[test]
fn ladder_goes_up_to_its_landing_and_down_again() {
    let mut it = walk_up(LADDER);
    assert_eq!(it.player(0, player::PROMPT), Prompt::Climb);
    it.press(0, CityInput::INTERACT).hold(0, FORWARD).run(100);
    let halfway = it.place(0);
    it.hold(0, IDLE).run(60);
    assert!(halfway.y > 2.0 && it.place(0) == halfway, "nothing pulls them down");
    it.hold(0, FORWARD).until(200, |it| it.stance(0) == Stance::Foot);
    it.hold(0, IDLE).run(30);
    assert!((it.place(0).y - 6.0).abs() < 0.02 && it.place(0).z > 4.4, "{}", it.place(0));
    it.press(0, CityInput::INTERACT).hold(0, BACK).run(2);
    it.until(300, |it| it.stance(0) == Stance::Foot);
    assert!(it.place(0).y < 0.02 && it.player(0, player::HEALTH) == 100);
}

#[test]
fn jump_lets_go_of_a_ladder_and_a_long_fall_hurts() {
    let mut it = walk_up(LADDER);
    it.press(0, CityInput::INTERACT).hold(0, FORWARD).until(300, |it| it.place(0).y > 5.8);
    it.hold(0, IDLE).press(0, CityInput::JUMP).until(120, |it| it.place(0).y < 0.02);
    assert!(it.status(0) == Status::Down && it.player(0, player::HEALTH) < 100);
}

#[test]
fn lift_keeps_its_timetable() {
    let mut it = Scenario::new(lane(LIFT), 1);
    let platform = it.room.view().of(lift::KIND).next().unwrap().id();
    let mut waits: Vec<(f32, u32)> = Vec::new();
    for _ in 0..3200 {
        let before = it.get(platform, lift::POS).y;
        it.run(1);
        let (height, is_still) = (before.round(), it.get(platform, lift::VEL).y == 0.0);
        match waits.last_mut() {
            Some((at, ticks)) if is_still && *at == height => *ticks += 1,
            _ if is_still => waits.push((height, 1)),
            _ => {}
        }
    }
    let stops: Vec<_> = waits.iter().map(|it| it.0).collect();
    assert_eq!(stops[..7], [0.0, 6.0, 12.0, 6.0, 0.0, 6.0, 12.0]);
    assert!(waits[1..6].iter().all(|it| (178..184).contains(&it.1)), "{waits:?}");
}

#[test]
fn escalators_carry_one_who_stands_still() {
    let mut it = walk_up(ESCALATOR);
    it.hold(0, FORWARD).run(25);
    it.hold(0, IDLE).run(30);
    let from = it.place(0);
    it.run(120);
    assert_within(it.place(0).distance(from) / 2.0, 1.0..1.3);
    it.run(700);
    assert!((it.place(0).y - 6.0).abs() < 0.05 && it.km_h(0) == 0.0, "{}", it.place(0));
    it.hold(0, FORWARD).run(20);
    it.hold(0, CityInput { move_x: 1.0, ..IDLE }).until(200, |it| it.place(0).x > 47.8);
    it.hold(0, BACK).until(120, |it| it.place(0).y < 5.7);
    it.hold(0, IDLE).run(800);
    assert!(it.place(0).y < 0.05 && it.place(0).z < 4.2, "{}", it.place(0));
}

#[test]
fn dead_lie_a_while_and_return_at_a_free_spawn() {
    let yard = Yard::new().person([0.0, 0.0]).person([0.0, -4.0]);
    let yard = yard.with("spawns", json!({"pos": [20, 0, 0]})).parked("van", [20.0, 0.0], 0.0);
    let lava = json!({"pos": [0, 0.1, 30], "size": [20, 0.2, 40], "look": "lava"});
    let mut it = yard.with("boxes", lava).with("spawns", json!({"pos": [40, 0, 0]})).open();
    it.join(2);
    it.hold(0, FORWARD).hold(1, FORWARD).run(80);
    assert_eq!(it.place(2), vec3(40.0, 0.0, 0.0), "the van stands on the one before");
    it.hold(1, IDLE).until(400, |it| it.status(0) == Status::Dead);
    assert_within(it.until(400, |it| it.status(0) == Status::Awake) as f32, 298.0..302.0);
    assert_eq!((it.place(0), it.player(0, player::HEALTH)), (Vec3::Z * -4.0, 100));
}

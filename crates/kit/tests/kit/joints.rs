use serde_json::{Value, json};
use tickhost_core::math::{self, Vec3};
use tickhost_kit::KitEvent;
use tickhost_kit::kinds::{body, joint};

use crate::yard::{Room, bad_link, cube, level, merge, nth_body};

/// A cube of 10 kg, 3 m up and 5 m from the player, on one joint to the world.
fn hang(keys: Value) -> Room {
    let mut joint = json!({"body": 0, "pos": [0, 3, 0]});
    merge(&mut joint, &keys);
    room_with(json!({"bodies": [cube(10.0, 3.0, 0.5)], "joints": [joint]}))
}

fn room_with(prefab: Value) -> Room {
    let keys = json!({"prefabs": {"it": prefab}, "props": [{"prefab": "it", "pos": [0, 0, 5]}]});
    Room::new(level(keys), 1, bad_link())
}

/// How far the client's prediction of the first body is, at worst, from what the host later has.
fn worst_guess_m(room: &mut Room, ticks: u32) -> f32 {
    let (mut guesses, mut truths) = (Vec::new(), Vec::new());
    for _ in 0..ticks {
        room.net.tick();
        truths.push(room.body(0, body::POS));
        guesses.push(nth_body(room.net.client_mut(room.players[0]).present(), 0).get(body::POS));
    }
    let error_m = |at: usize| {
        truths[at + 3..at + 12].iter().map(|it| it.distance(guesses[at])).fold(9.0, math::min)
    };
    (0..guesses.len() - 12).map(error_m).fold(0.0, math::max)
}

#[test]
fn fixed_holds_a_lever_level() {
    let mut room = hang(json!({"joint": "fixed", "pos": [1, 3, 0]}));
    room.run(2.0);
    assert!(room.body(0, body::POS).distance(Vec3::new(0.0, 3.0, 5.0)) < 0.02);
}

#[test]
fn hinge_stops_at_its_limit() {
    let mut room = hang(
        json!({"joint": "hinge", "pos": [1, 3, 0], "axis": [0, 0, 1], "limits_deg": [-30, 30]}),
    );
    room.run(3.0);
    assert!(
        room.body(0, body::POS).distance(Vec3::new(0.134, 2.5, 5.0)) < 0.03,
        "{}",
        room.body(0, body::POS)
    );
}

#[test]
fn motor_turns_at_its_speed_unless_it_is_too_weak() {
    let room = hang(json!({"joint": "hinge", "motor_deg_s": 90, "motor_n_m": 50}));
    assert!(room.body(0, body::SPIN).distance(Vec3::Y * math::PI / 2.0) < 0.05);
    for (torque_n_m, holds) in [(80, true), (30, false)] {
        let room = hang(
            json!({"joint": "hinge", "pos": [0.5, 3, 0], "axis": [0, 0, 1], "motor_n_m": torque_n_m}),
        );
        let y = room.body(0, body::POS).y;
        assert_eq!(y > 2.95, holds, "{torque_n_m} N m leave it at {y}");
    }
}

#[test]
fn swinging_ball_rope_and_spring_are_predicted() {
    for keys in [
        json!({"joint": "ball", "pos": [1, 3.5, 1]}),
        json!({"joint": "rope", "to_pos": [1.5, 4, 0]}),
        json!({"joint": "spring", "to_pos": [0, 4, 0], "stiffness_n_m": 150}),
    ] {
        let mut room = hang(keys.clone());
        let before = room.body(0, body::POS);
        room.run(0.4);
        assert!(room.body(0, body::POS).distance(before) > 0.3, "{keys} is still");
        let error_m = worst_guess_m(&mut room, 120);
        assert!(error_m < 0.01, "{keys}: {error_m}");
    }
}

#[test]
fn rope_and_spring_settle_at_their_lengths() {
    for (keys, y) in [
        (json!({"joint": "rope", "to_pos": [0, 4, 0], "length_m": 2}), 2.0),
        (
            json!({"joint": "spring", "to_pos": [0, 4, 0], "stiffness_n_m": 200, "damping_n_s_m": 60}),
            3.0 - 98.1 / 200.0,
        ),
    ] {
        let mut room = hang(keys);
        room.run(4.0);
        assert!((room.body(0, body::POS).y - y).abs() < 0.02, "{}", room.body(0, body::POS));
    }
}

#[test]
fn each_kind_breaks_at_its_force() {
    for kind in ["fixed", "hinge", "ball", "rope", "spring"] {
        // The cube weighs 98 N.
        for (breaks_n, holds) in [(130, true), (80, false)] {
            let mut room = hang(json!({
                "joint": kind, "to_pos": [0, 4, 0], "breaks_n": breaks_n,
                "stiffness_n_m": 2000, "damping_n_s_m": 400,
            }));
            room.run(1.0);
            let joints = room.drawn(0).of(joint::KIND).count();
            assert_eq!(
                (joints, room.rules().log.len()),
                (holds.into(), (!holds).into()),
                "{kind} at {breaks_n} N"
            );
        }
    }
}

#[test]
fn snap_is_predicted_and_heard_once() {
    let prefab = json!({
        "bodies": [cube(10.0, 40.0, 0.5)],
        "joints": [{"joint": "rope", "body": 0, "pos": [0, 40, 0], "length_m": 30, "breaks_n": 500}],
    });
    let mut room = room_with(prefab);
    let mut heard_after = Vec::new();
    for _ in 0..180 {
        room.net.tick();
        let snaps =
            room.events(0).into_iter().filter(|(_, it)| matches!(it, KitEvent::Snap { .. }));
        heard_after.extend(snaps.map(|_| room.rules().log.len()));
    }
    assert_eq!((heard_after, room.rules().log.len()), (vec![0], 1));
}

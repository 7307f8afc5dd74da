use serde_json::json;
use tickhost_core::math::Vec3;
use tickhost_kit::kinds::{body, player};
use tickhost_kit::{KitEvent, KitInput};

use crate::yard::{Room, bad_link, level, nth_body};

fn before(prefab: &str, x: f32, players: usize) -> Room {
    Room::new(
        level(json!({"props": [{"prefab": prefab, "pos": [x, 0, 1.2]}]})),
        players,
        bad_link(),
    )
}

#[test]
fn one_lifts_a_crate_carries_it_and_throws_it() {
    let mut room = before("crate", -0.9, 1);
    assert!(room.player(0, player::REACH).is_some());
    room.press(0, KitInput::GRAB);
    room.walk(0, Vec3::X);
    room.run(3.0);
    let held = room.body(0, body::POS) - room.feet(0);
    assert!(room.feet(0).x > 6.0 && held.y > 0.6 && held.x > 0.5, "{held}");
    room.walk(0, Vec3::ZERO);
    room.run(0.5);
    room.press(0, KitInput::THROW);
    room.run(3.0);
    assert!(
        room.body(0, body::POS).x > room.feet(0).x + 4.0 && room.player(0, player::GRIP).is_none()
    );
}

#[test]
fn sofa_takes_two() {
    for (crew, is_lifted) in [(1, false), (2, true)] {
        let mut room = before("sofa", 0.0, 2);
        (0..crew).for_each(|seat| room.press(seat, KitInput::GRAB));
        room.run(3.0);
        let (sofa, corners) = (nth_body(&room.truth(), 0).world_pose().unwrap(), 0..8);
        let corner =
            |at: u8| Vec3::new((at & 1).into(), (at >> 1 & 1).into(), (at >> 2).into()) * 2.0 - 1.0;
        let lowest = corners
            .map(|at| sofa.to_world(corner(at) * Vec3::new(1.0, 0.41, 0.425)).y)
            .fold(9.0, tickhost_core::math::min);
        assert_eq!(lowest > 0.1, is_lifted, "{crew} lift it to {lowest}");
    }
}

#[test]
fn nothing_is_grabbed_through_a_wall_or_ridden_into_the_air() {
    let wall = json!([{"pos": [0, -1, 0], "size": [300, 2, 300]}, {"pos": [0, 1, 0.6], "size": [9, 2, 0.1]}]);
    let room = Room::new(
        level(json!({"boxes": wall, "props": [{"prefab": "crate", "pos": [-0.9, 0, 1.2]}]})),
        1,
        bad_link(),
    );
    assert_eq!(room.player(0, player::REACH), None);

    let keys = json!({"spawns": [{"pos": [0, 0.6, 0]}], "props": [{"prefab": "sofa", "pos": [0, 0, 0.1]}]});
    let mut room = Room::new(level(keys), 1, bad_link());
    room.press(0, KitInput::GRAB);
    room.run(2.0);
    assert!(room.feet(0).y < 0.6 && room.player(0, player::GRIP).is_none());
}

#[test]
fn thrown_thing_appears_before_the_host_knows_and_lands_with_one_sound() {
    let mut room = Room::new(level(json!({})), 1, bad_link());
    room.run(1.0);
    room.press(0, KitInput::THROW);
    room.run(0.05);
    let id = nth_body(&room.drawn(0), 0).id();
    assert_eq!(room.truth().of(body::KIND).count(), 0);

    let (mut last, mut heard, mut happened) =
        (nth_body(&room.drawn(0), 0).get(body::POS), Vec::new(), 0);
    let is_impact = |(_, event): &&(_, KitEvent<()>)| matches!(event, KitEvent::Impact { .. });
    for _ in 0..180 {
        room.net.tick();
        let pos = room.drawn(0).get(id).expect("it flickered").get(body::POS);
        assert!(pos.distance(std::mem::replace(&mut last, pos)) < 0.2, "it jumped");
        heard.extend(room.events(0).iter().filter(is_impact).map(|_| happened));
        happened +=
            room.net.host().simulation().effects().events().iter().filter(is_impact).count();
    }
    assert!(happened > 0 && heard == Vec::from_iter(0..happened), "{heard:?} of {happened}");
}

#[test]
fn throwables_are_bounded_and_leave_with_their_player() {
    let mut room = Room::new(level(json!({})), 1, bad_link());
    for _ in 0..300 {
        room.press(0, KitInput::THROW);
        room.run(0.03);
    }
    assert_eq!(room.truth().of(body::KIND).count(), 4);
    room.press(0, KitInput::FLOP);
    room.run(0.5);
    room.net.leave(room.players[0]);
    room.run(0.1);
    assert_eq!(room.truth().iter().len(), 1);
}

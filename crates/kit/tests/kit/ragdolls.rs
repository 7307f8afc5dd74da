use serde_json::json;
use tickhost_core::Seat;
use tickhost_core::math::Vec3;
use tickhost_kit::kinds::{body, joint, player};
use tickhost_kit::{KitEvent, KitInput};

use crate::yard::{Order, Room, bad_link, level, worst_gap_m};

#[test]
fn player_falls_at_once_and_gets_up_again() {
    let mut room = Room::new(level(json!({})), 1, bad_link());
    room.walk(0, Vec3::Z);
    room.run(1.0);
    room.press(0, KitInput::FLOP);
    room.run(0.05);
    let drawn = room.drawn(0);
    assert_eq!([drawn.of(body::KIND).count(), drawn.of(joint::KIND).count()], [10, 9]);
    assert!(
        drawn.focus_of(Seat(0)).unwrap().get(player::DOWN) > 0 && room.player(0, player::DOWN) == 0
    );

    room.run(1.7);
    assert!(room.body(0, body::POS).y < 0.5 && worst_gap_m(&room.truth()) < 0.02);
    let lay_at = room.feet(0);
    room.run(1.5);
    assert_eq!((room.player(0, player::DOWN), room.truth().iter().len()), (0, 2));
    assert!(room.player(0, player::GROUNDED) && room.feet(0).z > lay_at.z + 2.0);
    assert_eq!(room.events(0).iter().filter(|(_, it)| *it == KitEvent::Fall).count(), 1);
}

#[test]
fn fast_truck_knocks_a_player_down() {
    let mut room = Room::new(
        level(json!({"props": [{"prefab": "truck", "pos": [0, 0, -30]}]})),
        1,
        bad_link(),
    );
    room.order(Order::Drive(8.0));
    assert!((0..600).any(|_| {
        room.net.tick();
        room.player(0, player::DOWN) > 0
    }));
}

#[test]
fn bots_in_a_heap_restore_exactly_and_tear_nothing() {
    let props = ["ragdoll", "sofa", "crate", "ragdoll"].iter().zip(0..);
    let props: Vec<_> =
        props.map(|(it, at)| json!({"prefab": it, "pos": [at * 2 - 3, 0, 3]})).collect();
    let mut room = Room::new(level(json!({"props": props})), 0, bad_link());
    room.net.sync_test();
    (0..2).for_each(|_| _ = room.net.join_bot(bad_link()));
    let mut has_held = false;
    for _ in 0..150 {
        room.run(0.1);
        assert!(worst_gap_m(&room.truth()) < 0.1);
        has_held |= room.truth().of(player::KIND).any(|it| it.get(player::GRIP).is_some());
    }
    assert_eq!((room.net.desync().map(ToString::to_string), has_held), (None, true));
}

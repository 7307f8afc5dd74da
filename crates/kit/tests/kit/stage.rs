//! What rules are told, and what they can do.

use serde_json::json;
use tickhost_core::math::Vec3;
use tickhost_kit::kinds::{body, joint, player};
use tickhost_kit::{KitInput, Seat};
use tickhost_net::LinkSettings;

use crate::yard::{Order, Room, bad_link, cube, level, nth_body};

#[test]
fn trigger_tells_of_props_by_their_properties_and_of_players() {
    let keys = json!({
        "triggers": [{"name": "hoop", "pos": [5, 3, 0], "size": [2, 1, 2]}, {"name": "mat", "pos": [0, 1, 3], "size": [4, 2, 2]}],
        "props": [{"prefab": "crate", "pos": [5, 5, 0], "properties": {"label": "tea"}}],
    });
    let mut room = Room::new(level(keys), 1, bad_link());
    room.walk(0, Vec3::Z);
    room.run(2.5);
    assert_eq!(
        room.rules().log,
        [r#""tea" enters hoop"#, r#""tea" leaves hoop"#, "player enters mat", "player leaves mat"]
    );
}

#[test]
fn contact_has_its_impulse_and_the_other_body() {
    for (under, is_body) in [
        (json!({"prefab": "sofa", "pos": [9, 0, 9]}), false),
        (json!({"prefab": "truck", "pos": [5, -0.7, 0]}), true),
    ] {
        let room = Room::new(
            level(json!({"props": [{"prefab": "crate", "pos": [5, 1.8, 0]}, under]})),
            1,
            bad_link(),
        );
        // Ten kilograms at 5.9 m/s, which may be stopped over two ticks.
        assert!(
            matches!(room.rules().hardest, (29.0..70.0, with) if with == is_body),
            "{:?}",
            room.rules().hardest
        );
    }
}

#[test]
fn hull_rests_on_its_face_and_can_be_stood_on() {
    let wedge = json!([[-2, 0, 0], [2, 0, 0], [-2, 0, 4], [2, 0, 4], [-2, 1, 4], [2, 1, 4]]);
    let keys = json!({
        "prefabs": {"wedge": {"bodies": [{"mass_kg": 900, "hulls": [wedge]}]}},
        "props": [{"prefab": "wedge", "pos": [0, 0.3, 1]}],
    });
    let mut room = Room::new(level(keys), 1, bad_link());
    room.walk(0, Vec3::Z);
    room.run(1.3);
    assert!((room.body(0, body::POS).y - 0.5).abs() < 0.02 && room.player(0, player::GROUNDED));
    assert!(
        (room.feet(0).y - (room.feet(0).z - 1.0) / 4.0).abs() < 0.05 && room.feet(0).y > 0.4,
        "{}",
        room.feet(0)
    );
}

#[test]
fn nothing_falls_for_ever_whatever_else_is_lost() {
    let cart = json!({"bodies": [{"boxes": cube(1.0, 0.5, 1.0)["boxes"]}, cube(5.0, -4.0, 0.5)]});
    let props = [("crate", 500, 0), ("crate", 9, -4), ("cart", 20, 0)];
    let props = props.map(|(prefab, x, y)| json!({"prefab": prefab, "pos": [x, y, 0]}));
    let mut room =
        Room::new(level(json!({"prefabs": {"cart": cart}, "props": props})), 0, bad_link());
    room.run(6.0);
    let heights: Vec<_> = room.truth().of(body::KIND).map(|it| it.get(body::POS).y).collect();
    assert!(heights.len() == 3 && heights.iter().all(|y| *y > -13.0), "{heights:?}");
}

#[test]
fn prop_is_spawned_if_the_level_has_its_prefab_and_is_removed() {
    let mut room = Room::new(level(json!({})), 1, LinkSettings::default());
    room.order(Order::Spawn("unicorn".into(), Vec3::X * 5.0));
    room.order(Order::Spawn("crate".into(), Vec3::Z * 5.0));
    room.run(0.5);
    let prop = nth_body(&room.truth(), 0).id();
    assert_eq!(room.rules().props, [prop]);
    assert!(room.body(0, body::POS).distance(Vec3::new(0.0, 0.25, 5.0)) < 0.05);

    room.order(Order::Remove(prop));
    room.run(0.5);
    assert_eq!(room.truth().of(body::KIND).count(), 0);
}

#[test]
fn player_is_knocked_down_along_the_push_and_is_no_prop() {
    let mut room = Room::new(level(json!({})), 1, LinkSettings::default());
    room.order(Order::Shove(Vec3::X * 5.0));
    room.run(1.0);
    assert!(room.player(0, player::DOWN) > 0 && room.feet(0).x > -0.4, "{}", room.feet(0));
    assert_eq!((room.truth().of(body::KIND).count(), room.rules().props.len()), (10, 0));
}

#[test]
fn joint_is_made_changed_and_removed() {
    let keys = json!({"props": [{"prefab": "crate", "pos": [0, 0, 5]}]});
    let mut room = Room::new(level(keys), 1, LinkSettings::default());
    for length_m in [Some(6.0), Some(8.0), None] {
        room.order(Order::Tether(length_m));
        room.run(0.5);
        let lengths: Vec<_> =
            room.truth().of(joint::KIND).map(|it| it.get(joint::LENGTH)).collect();
        assert_eq!(lengths, length_m.as_slice());
    }
}

#[test]
fn rules_know_who_holds_a_prop_and_what_is_in_a_trigger() {
    let keys = json!({
        "triggers": [{"name": "mat", "pos": [0, 1, 0], "size": [6, 4, 6]}],
        "props": [{"prefab": "crate", "pos": [-0.9, 0, 1]}, {"prefab": "sofa", "pos": [9, 0, 9]}],
    });
    let mut room = Room::new(level(keys), 1, LinkSettings::default());
    let truth = room.truth();
    let (prop, me) = (nth_body(&truth, 0).id(), truth.focus_of(Seat(0)).unwrap().id());
    assert_eq!(room.rules().on_mat, [prop, me]);
    assert!(room.rules().holders.is_empty());

    room.press(0, KitInput::GRAB);
    room.run(0.5);
    assert_eq!(room.rules().holders, [Seat(0)]);
}

//! What rules are told.

use serde_json::json;
use tickhost_core::math::Vec3;
use tickhost_kit::kinds::{body, player};

use crate::yard::{Room, bad_link, cube, level};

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

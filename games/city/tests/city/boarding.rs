use tickhost_city::schema::{Prompt, Stance, cube, player, vehicle};
use tickhost_city::{CityEvent, CityInput};

use crate::scenario::*;

const SPAWN_AND_CAR: &str = r#""spawns": [{"pos": [0, 0, 0]}], "cars": [{"pos": [0, 0, 6]}]"#;

#[test]
fn gets_in_drives_and_gets_out() {
    let mut it = Scenario::new(level("test-flat"), 1);
    it.press(0, CityInput::INTERACT).run(1);
    assert_eq!((it.player(0, player::PROMPT), it.player(0, player::RIDE)), (Prompt::None, None));
    let car = it.board(0);
    it.hold(0, FORWARD).run(120);
    assert!(it.get(car, vehicle::VEL).z > 15.0 && it.place(0).z > 20.0);

    // Getting out at speed stops the car first, and the player never jumps from place to place.
    it.press(0, CityInput::INTERACT);
    let mut before = it.place(0);
    while it.player(0, player::RIDE).is_some() {
        it.run(1);
        assert!(it.place(0).distance(std::mem::replace(&mut before, it.place(0))) < 0.35);
        assert!(it.room.tick() < 600);
    }
    let beside = it.place(0) - it.get(car, vehicle::POS);
    assert!((beside.x - 1.6).abs() < 0.05 && it.place(0).y.abs() < 0.01, "{beside}");
    assert_eq!(it.player(0, player::PROMPT), Prompt::GetIn);
}

#[test]
fn second_press_stays_in() {
    let mut it = Scenario::new(level("test-flat"), 1);
    let car = it.board(0);
    it.hold(0, FORWARD).run(120);
    it.press(0, CityInput::INTERACT).run(10);
    it.press(0, CityInput::INTERACT).run(60);
    assert!(it.player(0, player::STANCE) == Stance::Seated && it.get(car, vehicle::VEL).z > 15.0);
}

#[test]
fn one_driver_a_car() {
    let two =
        r#""spawns": [{"pos": [-2, 0, 6]}, {"pos": [2, 0, 6]}], "cars": [{"pos": [0, 0, 6]}]"#;
    let mut it = Scenario::on_floor(two, "", 2);
    it.press(0, CityInput::INTERACT).press(1, CityInput::INTERACT).run(60);
    assert_eq!([0, 1].map(|seat| it.player(seat, player::STANCE)), [Stance::Seated, Stance::Foot]);
}

#[test]
fn not_in_or_out_through_a_wall() {
    let wall = r#", {"pos": [0, 1.5, 3.6], "size": [20, 3, 0.1]}"#;
    let mut it = Scenario::on_floor(SPAWN_AND_CAR, wall, 1);
    it.hold(0, FORWARD).run(90);
    it.press(0, CityInput::INTERACT).run(5);
    assert_eq!(it.player(0, player::RIDE), None);

    let wall = r#", {"pos": [1.1, 1.5, 6], "size": [0.1, 3, 20]}"#;
    let mut it = Scenario::on_floor(SPAWN_AND_CAR, wall, 1);
    it.board(0);
    it.press(0, CityInput::INTERACT).run(60);
    assert!(it.player(0, player::RIDE).is_none() && it.place(0).x < -1.5, "{}", it.place(0));
}

#[test]
fn ramming_scatters_crates() {
    let mut it = Scenario::new(level("test-crates"), 1);
    let before = it.room.view();
    assert!(before.of(cube::KIND).all(|it| it.get(cube::RESTING)));
    it.board(0);
    it.hold(0, FORWARD).run(240);
    let moved = before
        .of(cube::KIND)
        .filter(|was| it.get(was.id(), cube::POS).distance(was.get(cube::POS)) > 0.9);
    assert!(moved.count() >= 6 && it.place(0).z > 50.0);
    let near_wall = |(_, event): &(_, CityEvent)| matches!(event, CityEvent::Crash { pos, .. } if (pos.z - 36.0).abs() < 3.0);
    assert!(it.events.iter().any(near_wall));
}

#[test]
fn ramming_shunts_a_car_and_throws_a_walker() {
    let row = r#""spawns": [{"pos": [0, 0, -26]}, {"pos": [0.3, 0, -8]}],
        "cars": [{"pos": [0, 0, -20]}, {"pos": [0, 0, 10], "yaw_deg": 90}]"#;
    let mut it = Scenario::on_floor(row, "", 2);
    let car = it.board(0);
    let other = it.room.view().of(vehicle::KIND).find(|it| it.id() != car).unwrap().id();
    it.hold(0, FORWARD).run(105);
    assert!(!it.player(1, player::GROUNDED) && it.player(1, player::VEL).z > 8.0);
    it.run(100);
    assert!(it.get(other, vehicle::POS).z > 13.0 && it.events.iter().any(|(id, _)| *id == car));
}

#[test]
fn reset_is_no_brake() {
    let mut it = Scenario::new(level("test-flat"), 1);
    let car = it.board(0);
    it.press(0, CityInput::RESET).run(60);
    assert_eq!(it.get(car, vehicle::WARPS), 1);
    it.hold(0, FORWARD).run(120);
    it.press(0, CityInput::RESET).run(60);
    assert!(it.get(car, vehicle::VEL).z > 15.0 && it.get(car, vehicle::WARPS) == 1);
}

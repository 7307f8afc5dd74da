use tickhost_core::{Setup, Simulation};

use crate::scenario::*;

fn before_hut(x: f32, rules: serde_json::Value) -> Scenario {
    let mut it = Scenario::new(market(&[9], rules), 1);
    it.walk_to(0, [x, 11.0]);
    it
}

#[test]
fn door_is_solid_swings_away_from_its_opener_and_shuts() {
    let mut it = before_hut(72.0, json!({}));
    it.hold(0, SPRINT).run(90);
    assert!(it.place(0).z < 11.8);
    let door = it.hold(0, IDLE).act(0, Prompt::OpenDoor);
    it.run(30);
    assert_eq!(it.get(door, door::OPENNESS), -1.0);
    it.walk_to(0, [72.1, 13.0]);
    it.hold(0, CityInput { move_x: -1.0, ..IDLE }).run(60);
    assert!(it.place(0).x > 71.7, "the open panel is solid too");
    it.walk_to(0, [72.0, 13.6]).act(0, Prompt::CloseDoor);
    it.run(30);
    it.act(0, Prompt::OpenDoor);
    it.run(30);
    assert_eq!(it.get(door, door::OPENNESS), 1.0);
}

#[test]
fn door_is_locked_by_its_tag() {
    let mut it = before_hut(80.0, json!({}));
    let door = it.act(0, Prompt::Locked);
    it.run(30);
    assert_eq!(it.get(door, door::OPENNESS), 0.0);
    let mut it = before_hut(80.0, json!({"loadout": [{"item": "keycard:store"}]}));
    it.act(0, Prompt::OpenDoor);
    it.walk_to(0, [80.0, 15.0]);
    assert!(!it.get(door, door::LOCKED) && it.deeds(Act::Unlock) == 1);
}

#[test]
fn keypad_takes_the_code_that_a_hack_gives_and_is_slow_to_guess() {
    for keypad in [[88.0, 11.0], [85.0, 10.0]] {
        let mut it = Scenario::new(market(&[7], json!({})), 1);
        it.walk_to(0, [56.0, 2.8]).act(0, Prompt::Hack);
        it.run(181);
        let code: i32 =
            it.notices(0)[0].trim_matches(|it: char| !it.is_ascii_digit()).parse().unwrap();
        let door = it.room.view().of(door::KIND).nth(2).unwrap().id();
        it.walk_to(0, [80.0, 2.0]).walk_to(0, keypad).act(0, Prompt::EnterCode);
        it.command(0, CityCommand::Code(code + 1)).command(0, CityCommand::Code(code)).run(90);
        assert_eq!(it.notices(0)[1..], ["That is not the code.", "The keypad is not ready."]);
        assert!(it.get(door, door::LOCKED));
        it.command(0, CityCommand::Code(code)).run(30);
        assert_eq!((it.get(door, door::OPENNESS), it.own(0, belongings::OPEN)), (-1.0, None));
    }
    let code = |seed| {
        Simulation::new(level("test-items"), Setup::new(seed))
            .view()
            .of(door::KIND)
            .nth(2)
            .unwrap()
            .get(door::CODE)
    };
    assert_ne!(code(1), code(2));
}

#[test]
fn shut_door_stops_shots_blasts_and_reaching() {
    let door = json!({"pos": [-4, 0, 1], "size": [8, 6]});
    let yard = Yard::new().person([0.0, 0.3]).person([0.0, 12.0]).with("doors", door);
    let mut it = yard.with("pickups", json!({"item": "key", "pos": [0, 0, 1.25]})).open();
    it.shoot(1, RIFLE, [0.0, 1.0, 0.3].into()).shoot(1, LAUNCHER, [0.0, 1.0, 0.3].into());
    assert_eq!((it.health(0), it.count(|it| matches!(it, CityEvent::Blast { .. }))), (100, 1));
    assert_eq!(it.player(0, player::PROMPT), Prompt::OpenDoor);
}

#[test]
fn gate_and_barrier_open_for_the_right_driver_and_shut_once_the_way_is_clear() {
    for (spawn, index, key) in [(13, 3, "key:gate"), (14, 4, "ticket")] {
        let mut it = Scenario::new(market(&[spawn], json!({"crash_damage": 0})), 1);
        let gate = it.room.view().of(door::KIND).nth(index).unwrap().id();
        it.get_in(0);
        it.cruise(0, 25.0, |it| it.room.tick() > 600);
        assert!(
            it.place(0).z < 30.0 && it.get(gate, door::OPENNESS) == 0.0,
            "{key}: {}",
            it.place(0)
        );

        let mut it = Scenario::new(market(&[spawn], json!({"loadout": [{"item": key}]})), 1);
        it.get_in(0);
        it.cruise(0, 15.0, |it| it.place(0).z > 29.0);
        it.brake(0);
        it.press(0, CityInput::INTERACT).run(600);
        assert_eq!(it.get(gate, door::OPENNESS), 1.0, "the vehicle stands in its way");
        it.get_in(0);
        it.cruise(0, 15.0, |it| it.place(0).z > 42.0);
        assert_within(it.until(300, |it| it.get(gate, door::OPENNESS) == 0.0) as f32, 120.0..240.0);
        assert!(it.get(gate, door::LOCKED) && it.get(it.ride(0), vehicle::HEALTH) == 1000);
    }
}

#[test]
fn fast_car_does_not_pass_through_a_gate() {
    for z in [0.0, 0.3, 0.6, 0.9] {
        let gate = json!({"sort": "gate", "pos": [-4, 0, z], "size": [8, 2.5], "key": "none"});
        let mut it = Yard::new().driven("supercar", [0.0, -1200.0], 0.0).with("doors", gate).open();
        let car = it.ride(0);
        it.hold(0, FORWARD).until(3000, |it| it.get(car, vehicle::HEALTH) < 1000);
        it.run(30);
        assert!(it.get(car, vehicle::POS).z < z);
    }
}

use tickhost_core::math::{Vec3, vec3};

use crate::scenario::*;

fn sedan() -> Yard {
    Yard::new().driven("sedan", [0.0, 0.0], 0.0)
}

/// Presses a button, and gives the place of the first tick in `stance`. Nobody jumps on the way.
fn watch(it: &mut Scenario, (seat, button): (u16, u8), stance: Stance) -> Vec3 {
    let mut before = it.place(seat);
    it.press(seat, button).until(400, |it| {
        assert!(it.place(seat).distance(std::mem::replace(&mut before, it.place(seat))) < 0.35);
        it.stance(seat) == stance
    });
    before
}

#[test]
fn driver_walks_round_to_their_own_door_and_steps_out_there() {
    let mut it = Yard::new().person([-2.0, -1.0]).parked("sedan", [0.0, 0.0], 0.0).open();
    assert_eq!(it.player(0, player::PROMPT), Prompt::GetIn);
    let door = watch(&mut it, (0, CityInput::INTERACT), Stance::Entering);
    assert!(door.distance(vec3(1.47, 0.0, 0.05)) < 0.03, "{door}");
    it.until(60, |it| it.stance(0) == Stance::Seated);
    it.speed_up(0, 7.0);
    assert_eq!(it.player(0, player::PROMPT), Prompt::GetOut);
    let car = it.hold(0, IDLE).ride(0);
    let out = watch(&mut it, (0, CityInput::INTERACT), Stance::Foot) - it.get(car, vehicle::POS);
    assert!((out.x - 1.47).abs() < 0.05 && it.place(0).y.abs() < 0.03, "{out}");
    assert_eq!((it.status(0), it.player(0, player::HEALTH)), (Status::Awake, 100));
}

#[test]
fn every_seat_of_every_class_is_reached_and_left() {
    let shapes = tickhost_city::vehicle_shapes();
    for class in classes() {
        let seats = shapes[class]["seats"].as_array().unwrap().len() as u16;
        let side_m = shapes[class]["width_m"].as_f64().unwrap() as f32 / 2.0 + 1.0;
        let mut it = Yard::new().driven(class, [0.0, 0.0], 0.0).person([-side_m, 0.0]).open();
        for seat in 1..seats {
            watch(&mut it, (seat, CityInput::RIDE), Stance::Seated);
            it.join(seat + 1);
            it.run(1);
            it.press(seat + 1, CityInput::JUMP).run(60);
        }
        it.press(seats, CityInput::RIDE).run(1);
        assert_eq!(it.stance(seats), Stance::Foot, "{class} is full");
        let mut places: Vec<_> = (0..seats).map(|seat| it.player(seat, player::PLACE)).collect();
        places.sort_unstable();
        assert!(places.into_iter().eq(0..seats as u8), "{class}");
        (0..seats).for_each(|seat| _ = it.press(seat, CityInput::INTERACT));
        it.run(180);
        assert!((0..seats).all(|seat| it.place(seat).y < 0.02), "{class}");
    }
}

#[test]
fn bus_is_boarded_on_the_kerb_side_and_an_ambulance_at_the_back() {
    let mut it = Yard::new().person([2.2, 0.0]).parked("bus", [0.0, 0.0], 0.0).open();
    assert!(watch(&mut it, (0, CityInput::INTERACT), Stance::Entering).x < -1.5);
    let mut it = Yard::new().person([0.5, -4.5]).parked("ambulance", [0.0, 0.0], 0.0).open();
    let door = watch(&mut it, (0, CityInput::RIDE), Stance::Entering);
    assert!(door.distance(vec3(0.0, 0.0, -3.55)) < 0.03, "{door}");
}

#[test]
fn bails_out_up_to_thirty_five_and_stays_in_above() {
    for (km_h, health) in [(10.0, 94), (33.0, 82)] {
        let mut it = sedan().open();
        let car = it.ride(0);
        it.speed_up(0, km_h);
        assert_eq!(it.player(0, player::PROMPT), Prompt::BailOut);
        watch(it.hold(0, IDLE), (0, CityInput::INTERACT), Stance::Foot);
        assert!(it.status(0) == Status::Down && it.player(0, player::HEALTH).abs_diff(health) <= 2);
        assert!(it.player(0, player::VEL).z * 3.6 > km_h - 5.0, "they keep the car's speed");
        it.until(300, |it| it.status(0) == Status::Awake && it.get(car, vehicle::VEL).z < 0.01);
    }
    let mut it = sedan().open();
    it.speed_up(0, 36.0);
    it.press(0, CityInput::INTERACT).run(30);
    assert_eq!((it.stance(0), it.player(0, player::PROMPT)), (Stance::Seated, Prompt::None));
}

#[test]
fn stays_in_while_in_the_air() {
    let ramp = json!({"pos": [0, 2, 30], "size": [8, 4, 20]});
    let mut it = sedan().with("ramps", ramp).open();
    it.cruise(0, 25.0, |it| it.get(it.ride(0), vehicle::AIRBORNE));
    assert!(it.km_h(0) < 35.0);
    it.press(0, CityInput::INTERACT).run(5);
    assert_eq!(it.stance(0), Stance::Seated);
}

#[test]
fn carjacker_pulls_the_driver_out_and_the_passengers_leave() {
    let mut it = sedan().person([-2.0, 0.0]).person([2.0, -1.6]).person([2.5, 0.5]).open();
    let car = it.get_in(1);
    it.get_in(2);
    assert_eq!([1, 2].map(|seat| it.player(seat, player::PLACE)), [1, 2]);
    assert_eq!(it.player(3, player::PROMPT), Prompt::Carjack);
    watch(&mut it, (3, CityInput::INTERACT), Stance::Seated);
    it.run(20);
    assert_eq!(it.get(car, vehicle::DRIVER), Some(it.id(3)));
    assert!(it.status(0) == Status::Down && it.place(0).x > 1.4);
    assert_eq!([1, 2].map(|seat| it.stance(seat)), [Stance::Foot; 2]);
    assert!(it.place(1).distance(vec3(-1.47, 0.0, 0.05)) < 0.1, "{}", it.place(1));
    assert!(it.place(2).distance(vec3(1.47, 0.0, -0.85)) < 0.3, "{}", it.place(2));
}

#[test]
fn carjack_fails_at_a_car_that_drives_off_or_against_the_rules() {
    let mut it = sedan().person([2.5, 0.5]).open();
    it.press(1, CityInput::INTERACT).until(60, |it| it.stance(1) == Stance::Jacking);
    it.hold(0, FORWARD).run(90);
    assert_eq!([0, 1].map(|seat| it.stance(seat)), [Stance::Seated, Stance::Foot]);

    let mut it = sedan().person([2.5, 0.5]).rules(json!({"carjacking": "npcs"})).open();
    assert_eq!(it.player(1, player::PROMPT), Prompt::RideAlong);
    it.get_in(1);
    assert_eq!(it.get(it.ride(1), vehicle::DRIVER), Some(it.id(0)));
}

#[test]
fn dead_are_put_out_once_the_car_crawls() {
    let rules = json!({"crash_damage": 3, "vehicle_fire": false, "respawn_s": 60});
    let yard = Yard::new().driven("supercar", [0.0, -1500.0], 0.0).rules(rules);
    let mut it = yard.driven("bus", [0.0, 1500.0], 180.0).open();
    let car = it.ride(0);
    it.hold(0, FORWARD).hold(1, FORWARD).until(3600, |it| it.status(0) == Status::Dead);
    it.hold(1, IDLE).run(30);
    assert!(it.stance(0) == Stance::Seated && it.km_h(0) > 20.0);
    it.until(1800, |it| it.stance(0) != Stance::Seated);
    assert_within(it.get(car, vehicle::VEL).length() * 3.6, 5.0..8.0);
    it.run(120);
    assert_eq!((it.player(0, player::RIDE), it.status(0)), (None, Status::Dead));
}

#[test]
fn two_who_make_for_one_wheel_both_get_a_seat() {
    let yard = Yard::new().person([-2.0, 0.0]).person([2.0, 0.0]);
    let mut it = yard.parked("compact", [0.0, 0.0], 0.0).open();
    it.press(0, CityInput::INTERACT).press(1, CityInput::INTERACT).run(240);
    assert_eq!([0, 1].map(|seat| it.stance(seat)), [Stance::Seated; 2]);
    assert_eq!([0, 1].map(|seat| it.player(seat, player::PLACE) == 0), [false, true]);
}

#[test]
fn way_to_a_door_is_not_through_another_vehicle() {
    let row = [-4.9, 0.0, 4.9]
        .into_iter()
        .fold(Yard::new(), |yard, z| yard.parked("sedan", [0.0, z], 0.0));
    let mut it = row.person([-2.0, 0.0]).open();
    assert!(
        watch(&mut it, (0, CityInput::INTERACT), Stance::Entering).x < -1.4,
        "by the near door"
    );
    it.until(90, |it| it.stance(0) == Stance::Seated);
    assert_eq!(it.player(0, player::PLACE), 0);
}

#[test]
fn not_in_or_out_through_a_wall() {
    let yard = || Yard::new().person([0.0, 0.0]).parked("compact", [0.0, 6.0], 0.0);
    let mut it = yard().wall(3.55, 0.1).open();
    it.hold(0, FORWARD).run(90);
    it.press(0, CityInput::INTERACT).run(5);
    assert_eq!(it.player(0, player::RIDE), None);

    let mut it = yard().with("boxes", json!({"pos": [1.1, 1.5, 6], "size": [0.1, 3, 20]})).open();
    it.board(0);
    it.press(0, CityInput::INTERACT).run(90);
    assert!(it.player(0, player::RIDE).is_none() && it.place(0).x < -1.3, "{}", it.place(0));
}

//! Vehicles against people on foot.

use crate::scenario::*;

fn meet(km_h: f32, victim: CityInput) -> Scenario {
    let mut it = Yard::new().driven("sedan", [0.0, 0.0], 0.0).person([0.0, 300.0]).open();
    it.cruise(0, km_h, |it| it.place(0).z > 292.0);
    it.hold(1, victim).cruise(0, km_h, |it| it.place(1).z - it.place(0).z < 3.4);
    it
}

#[test]
fn hurts_only_above_twenty() {
    let mut slow = meet(18.0, IDLE);
    slow.run(30);
    assert_eq!((slow.player(1, player::HEALTH), slow.status(1)), (100, Status::Awake));
    assert!(slow.place(1).z > slow.place(0).z + 2.0, "they are nudged along");
    let outcomes = [23.0, 50.0, 70.0, 90.0].map(|km_h| {
        let mut it = meet(km_h, IDLE);
        it.until(10, |it| it.status(1) != Status::Awake);
        assert_eq!(it.player(1, player::BLAME), Some(it.id(0)));
        (it.status(1), it.player(1, player::HEALTH) / 10)
    });
    let expected =
        [(Status::Down, 8), (Status::Down, 4), (Status::KnockedOut, 1), (Status::Dead, 0)];
    assert_eq!(outcomes, expected);
}

#[test]
fn throws_them_over_the_bonnet_and_slows_a_little() {
    let mut it = meet(50.0, IDLE);
    it.until(10, |it| it.status(1) == Status::Down);
    assert_within(it.km_h(0), 45.0..48.5);
    assert!(it.player(1, player::VEL).z * 3.6 > 50.0);
    it.hold(0, FORWARD).until(30, |it| it.place(1).y > 1.0);
    it.until(240, |it| it.place(1).z < it.place(0).z - 3.0);
    it.until(300, |it| it.status(1) == Status::Awake);
    assert_eq!(it.count(|it| matches!(it, CityEvent::Thud { .. })), 1);
}

#[test]
fn only_the_cars_own_approach_counts() {
    let mut it = Yard::new().person([0.0, 0.0]).parked("sedan", [0.0, 20.0], 90.0).open();
    it.hold(0, SPRINT).run(240);
    assert!(it.player(0, player::HEALTH) == 100 && it.place(0).z < 19.0);

    let towards = CityInput { run: true, ..BACK };
    for (km_h, victim) in [(15.0, towards), (50.0, SPRINT)] {
        let mut it = meet(km_h, victim);
        it.run(20);
        assert_eq!(it.player(1, player::HEALTH), 100, "at {km_h}");
    }
}

#[test]
fn body_in_the_road_is_driven_over() {
    let mut it = meet(70.0, IDLE);
    it.until(10, |it| it.status(1) == Status::KnockedOut);
    it.brake(0);
    it.until(120, |it| it.km_h(1) == 0.0);
    let (lies_at, health) = (it.place(1), it.player(1, player::HEALTH));
    assert!(lies_at.z > it.place(0).z + 2.5);
    it.hold(0, FORWARD).until(200, |it| it.place(0).z > lies_at.z + 4.0);
    assert_eq!(it.status(1), Status::KnockedOut);
    assert!(it.place(1).distance(lies_at) < 0.01 && it.player(1, player::HEALTH) == health);
    it.until(420, |it| it.status(1) == Status::Awake);
}

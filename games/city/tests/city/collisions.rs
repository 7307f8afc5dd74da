//! Nothing passes through anything, however fast. Each is tried at several gaps, since what happens
//! depends on where in a tick they meet.

use crate::scenario::*;

const FLAT_OUT: CityInput = CityInput { boost: true, ..FORWARD };
const GAPS_M: [f32; 6] = [0.0, 0.23, 0.47, 0.71, 0.93, 1.19];

/// Full throttle, and the boost for the last stretch.
fn charge(it: &mut Scenario, seats: u16, gap_m: impl Fn(&Scenario) -> f32) {
    (0..seats).for_each(|seat| _ = it.hold(seat, FORWARD));
    it.until(9000, |it| gap_m(it) < 150.0);
    (0..seats).for_each(|seat| _ = it.hold(seat, FLAT_OUT));
    it.until(900, |it| gap_m(it) < 12.0);
}

#[test]
fn head_on_at_top_speed() {
    let pairs = [
        ["supercar", "supercar"],
        ["motorbike", "motorbike"],
        ["supercar", "scooter"],
        ["motorbike", "rig"],
        ["sports", "tractor"],
        ["supercar", "bus"],
    ];
    for ([a, b], gap_m) in pairs.into_iter().flat_map(|pair| GAPS_M.map(|gap| (pair, gap * 2.0))) {
        let yard = Yard::new().driven(a, [0.0, -1500.0], 0.0).tuned();
        let mut it = yard.driven(b, [0.0, 1500.0 + gap_m], 180.0).tuned().open();
        let cars = [it.ride(0), it.ride(1)];
        let between = |it: &Scenario| it.get(cars[1], vehicle::POS) - it.get(cars[0], vehicle::POS);
        charge(&mut it, 2, |it| between(it).z);
        assert!(it.km_h(0) > 230.0);
        let shapes = tickhost_city::vehicle_shapes();
        let apart_m = [a, b].map(|it| shapes[it]["length_m"].as_f64().unwrap() as f32 / 2.0);
        let abreast_m: f32 =
            [a, b].map(|it| shapes[it]["width_m"].as_f64().unwrap() as f32 / 2.0).iter().sum();
        for _ in 0..30 {
            it.run(1);
            let (gap, is_flung) =
                (between(&it), between(&it).y.abs() > 0.9 || between(&it).x.abs() > abreast_m);
            assert!(is_flung || gap.z > apart_m[0] + apart_m[1] - 0.7, "{a}, {b}, {gap_m}: {gap}");
        }
        let closing = it.get(cars[0], vehicle::VEL).z - it.get(cars[1], vehicle::VEL).z;
        assert!(closing < 10.0, "{a}, {b}, {gap_m}: {closing}");
    }
}

#[test]
fn thin_wall_at_top_speed() {
    for (class, gap_m) in classes().iter().flat_map(|it| [0, 2, 4].map(|gap| (it, GAPS_M[gap]))) {
        let mut it = Yard::new().driven(class, [0.0, -1200.0], 0.0).wall(gap_m, 0.02).open();
        let car = it.ride(0);
        charge(&mut it, 1, |it| -it.get(car, vehicle::POS).z);
        for _ in 0..120 {
            it.run(1);
            assert!(it.get(car, vehicle::POS).z < gap_m && it.place(0).z < gap_m, "{class}");
        }
        assert!(it.get(car, vehicle::HEALTH) < 1000, "{class}");
    }
}

#[test]
fn person_at_top_speed() {
    for class in ["supercar", "motorbike", "rig"] {
        for gap_m in GAPS_M {
            let mut it = Yard::new().driven(class, [0.0, -2000.0], 0.0).person([0.0, gap_m]).open();
            let car = it.ride(0);
            charge(&mut it, 1, |it| -it.get(car, vehicle::POS).z);
            it.until(60, |it| it.status(1) == Status::Dead);
            for _ in 0..10 {
                assert!(it.place(1).z > it.get(car, vehicle::POS).z + 0.9, "{class}, {gap_m}");
                it.run(1);
            }
        }
    }
}

#[test]
fn tick_is_cut_up_only_while_a_vehicle_closes_fast_on_something() {
    let cut = |it: &Scenario| [2, 3, 4].map(|parts| it.counter(&format!("substeps_{parts}")));
    // Side by side at speed, past a parked van and a bystander, and into a wall.
    let yard = Yard::new().driven("sports", [0.0, 0.0], 0.0).driven("sports", [4.0, 0.0], 0.0);
    let mut it =
        yard.parked("van", [-6.0, 300.0], 0.0).person([10.0, 320.0]).wall(500.0, 1.0).open();
    it.hold(0, FORWARD).hold(1, FORWARD).until(1800, |it| it.place(0).z > 495.0);
    assert_eq!((cut(&it), it.counter("substeps_1")), ([0; 3], u64::from(it.room.tick())));

    type Target = fn(Yard) -> Yard;
    let targets: [Target; 3] = [
        |yard| yard.parked("van", [0.0, 600.0], 90.0),
        |yard| yard.parked("rig", [6.0, 600.0], 90.0),
        |yard| yard.person([0.0, 600.0]),
    ];
    for target in targets {
        for (km_h, parts) in [(40.0, None), (90.0, Some(0)), (140.0, Some(1)), (200.0, Some(2))] {
            let mut it = target(Yard::new().driven("supercar", [0.0, 0.0], 0.0)).open();
            it.cruise(0, km_h, |it| !it.events.is_empty());
            assert_eq!(cut(&it).iter().rposition(|&ticks| ticks > 0), parts, "at {km_h}");
            assert!(cut(&it).iter().sum::<u64>() <= 4);
        }
    }
}

#[test]
fn ramming_scatters_crates() {
    let mut it = Scenario::new(level("test-crates"), 1);
    let before = it.room.view();
    assert!(before.of(cube::KIND).all(|it| it.get(cube::RESTING)));
    it.board(0);
    it.hold(0, FORWARD).run(330);
    let moved = before
        .of(cube::KIND)
        .filter(|was| it.get(was.id(), cube::POS).distance(was.get(cube::POS)) > 0.9);
    assert!(moved.count() >= 6 && it.place(0).z > 50.0);
    let near_wall =
        |it: &_| matches!(it, CityEvent::Crash { pos, .. } if (pos.z - 36.0).abs() < 3.0);
    assert!(it.count(near_wall) > 0);
}

#[test]
fn ramming_shunts_a_parked_car() {
    let yard = Yard::new().driven("sedan", [0.0, 0.0], 0.0);
    let mut it = yard.parked("compact", [0.0, 40.0], 90.0).open();
    it.cruise(0, 60.0, |it| it.place(0).z > 37.0);
    it.hold(0, IDLE).run(120);
    let other = it.vehicles()[1];
    assert_within(it.get(other, vehicle::POS).z, 42.0..60.0);
    assert_within(it.get(other, vehicle::HEALTH).into(), 750.0..900.0);
    assert_eq!(it.get(other, vehicle::BLAME), Some(it.id(0)));
}

//! Each class on a dry, level road, against the table in the manual.

use std::ops::Range;

use tickhost_core::math::Vec3;

use crate::scenario::*;

const MANUAL: &str = include_str!("../../../../docs/vehicles.md");

/// Top speed, the time to 100 km/h, braking distance and turning circle. A class that does not reach
/// 100 km/h has no time, and brakes from its top speed.
fn figures(start: impl Fn() -> Scenario) -> [f32; 4] {
    let (mut it, mut sprint_s, mut top_km_h) = (start(), f32::NAN, 0.0);
    it.hold(0, FORWARD);
    for tick in 1..=100 * 60 {
        it.run(1);
        top_km_h = it.km_h(0);
        if sprint_s.is_nan() && top_km_h >= 100.0 {
            sprint_s = tick as f32 / 60.0;
        }
    }
    assert!((it.get(it.ride(0), vehicle::ROT) * Vec3::Z).z > 0.999, "it runs straight");
    if top_km_h > 100.0 {
        it = start();
        it.speed_up(0, 100.0);
    }
    let braking_m = it.brake(0);

    let (mut low, mut high, car) = (f32::MAX, f32::MIN, it.ride(0));
    for tick in 0..3000 {
        let throttle = ((9.0 - it.km_h(0)) * 0.3).clamp(0.0, 1.0);
        it.hold(0, CityInput { throttle, steer: 1.0, ..IDLE }).run(1);
        if tick > 300 {
            let x = it.get(car, vehicle::POS).x;
            (low, high) = (tickhost_core::math::min(low, x), tickhost_core::math::max(high, x));
        }
    }
    [top_km_h, sprint_s, braking_m, high - low]
}

fn of(class: &str) -> Yard {
    Yard::new().driven(class, [0.0, -3900.0], 0.0)
}

/// What road tests give for things of its kind, widely taken.
fn plausible(class: &str) -> [Range<f32>; 4] {
    match class {
        "supercar" => [270.0..350.0, 2.5..4.0, 26.0..36.0, 8.0..13.0],
        "sports" | "muscle" | "police" => [200.0..270.0, 3.5..7.0, 29.0..42.0, 8.0..13.0],
        "motorbike" => [180.0..280.0, 3.0..5.0, 32.0..45.0, 4.0..7.5],
        "scooter" => [45.0..95.0, 0.0..0.0, 15.0..40.0, 3.0..5.0],
        "tractor" => [25.0..50.0, 0.0..0.0, 8.0..25.0, 5.0..11.0],
        "van" | "ambulance" | "ice_cream_van" => [100.0..170.0, 8.0..35.0, 40.0..58.0, 9.0..15.0],
        "truck" | "rig" | "bus" | "fire_truck" | "garbage_truck" => {
            [80.0..130.0, 15.0..70.0, 40.0..80.0, 12.0..26.0]
        }
        "limo" => [150.0..200.0, 8.0..15.0, 38.0..52.0, 14.0..20.0],
        _ => [130.0..210.0, 5.5..13.0, 33.0..48.0, 6.5..13.0],
    }
}

#[test]
fn each_performs_as_the_manual_says_and_as_its_kind_would() {
    let mut faults = Vec::new();
    for class in classes() {
        let measured = figures(|| of(class).open());
        let row = MANUAL.lines().find(|it| it.starts_with(&format!("| `{class}` |")));
        let cells: Vec<_> = row.unwrap_or_default().split('|').map(str::trim).collect();
        let printed = cells.iter().rev().skip(1).take(4).rev().map(|it| it.parse::<f32>().ok());
        let mut pairs = printed.zip(measured).zip(plausible(class));
        let holds = pairs.len() == 4
            && pairs.all(|((printed, it), range)| match printed {
                Some(printed) => (printed - it).abs() < 0.05 + it * 0.01 && range.contains(&it),
                None => it.is_nan(),
            });
        if !holds {
            let [top, sprint, braking, circle] = measured;
            faults.push(format!("{class} | {top:.0} | {sprint:.1} | {braking:.1} | {circle:.1} |"));
        }
    }
    assert!(faults.is_empty(), "\n{}", faults.join("\n"));
}

#[test]
fn names_are_those_of_the_schema() {
    let it = Scenario::new(level("test-fleet"), 0);
    let view = it.room.view();
    let parked = view.of(vehicle::KIND).filter(|it| it.get(vehicle::TOWED_BY).is_none());
    let names = parked.map(|it| format!("{:?}", it.get(vehicle::CLASS)).to_lowercase());
    let expected = classes().iter().chain(&["police"]).map(|name| name.replace('_', ""));
    assert_eq!(names.collect::<Vec<_>>(), expected.collect::<Vec<_>>());
    assert_eq!(classes().len(), 23);
}

#[test]
fn pursuit_tune_makes_any_class_faster() {
    for class in classes() {
        let [plain, tuned] = [of(class), of(class).tuned()].map(|yard| {
            let mut it = yard.open();
            it.hold(0, FORWARD).run(1200);
            it.km_h(0)
        });
        assert!(tuned > plain * 1.08, "{class}: {plain} and {tuned}");
    }
}

#[test]
fn braking_does_not_depend_on_the_heading() {
    for class in classes() {
        let [straight, askew] = [0.0, 0.01_f32].map(|yaw| {
            let mut it = Yard::new().driven(class, [0.0, 0.0], yaw.to_degrees()).open();
            it.hold(0, FORWARD).run(480);
            it.brake(0)
        });
        assert!((straight / askew - 1.0).abs() < 0.05, "{class}: {straight} and {askew}");
    }
}

#[test]
fn none_rolls_over_or_spins_in_a_swerve() {
    for class in classes() {
        let mut it = of(class).open();
        it.hold(0, FORWARD).run(420);
        for turn in 0..360 {
            let steer = if (turn + 30) / 60 % 2 == 0 { 1.0 } else { -1.0 };
            it.hold(0, CityInput { steer, ..FORWARD }).run(1);
            for id in it.vehicles() {
                let (rot, vel) = (it.get(id, vehicle::ROT), it.get(id, vehicle::VEL));
                let (up, ahead) = ((rot * Vec3::Y).y, (rot * Vec3::Z).dot(vel.normalize()));
                assert!(up > 0.95 && ahead > 0.8, "{class} at {turn}: {up} {ahead}");
            }
        }
    }
}

fn switch_to(class: &str) -> CityCommand {
    serde_json::from_value(json!({"debug": {"class": class}})).unwrap()
}

#[test]
fn debug_command_switches_a_driven_vehicle_to_any_class() {
    let mut it = Yard::new().driven("sedan", [0.0, 0.0], 30.0).open();
    let kept =
        |it: &Scenario| (it.get(it.ride(0), vehicle::PAINT), it.get(it.ride(0), vehicle::OWNER_ID));
    let (before, home) = (kept(&it), it.place_of(it.ride(0)));
    for (number, class) in classes().iter().enumerate() {
        it.command(0, switch_to(class)).run(10);
        let car = it.ride(0);
        assert_eq!((it.get(car, vehicle::CLASS) as usize, kept(&it)), (number, before), "{class}");
        assert_eq!(it.get(car, vehicle::DRIVER), Some(it.id(0)));
        assert_eq!(it.vehicles().len(), if *class == "rig" { 2 } else { 1 });
        assert!((it.place_of(car) - home).with_y(0.0).length() < 0.3, "{class}");
    }
    it.speed_up(0, 20.0);
    it.command(0, switch_to("rig"));
    assert_within(it.km_h(0), 19.0..22.0);
}

#[test]
fn switch_of_class_needs_a_driver_room_and_seats() {
    let yard = Yard::new().driven("sedan", [0.0, 0.0], 0.0).person([-1.7, -1.0]).wall(3.0, 1.0);
    let mut it = yard.open();
    it.command(1, switch_to("van"));
    assert_eq!(it.notices(1), ["You are not driving."]);
    let car = it.get_in(1);
    it.command(0, switch_to("bus")).command(0, switch_to("tractor")).run(30);
    assert_eq!(
        it.notices(0),
        ["There is no room for that class here.", "That class has too few seats."]
    );
    assert_eq!(it.ride(0), car);
    it.command(0, switch_to("taxi")).run(30);
    assert!(it.ride(0) != car && it.ride(1) == it.ride(0));
}

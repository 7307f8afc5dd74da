use tickhost_core::math::{Vec3, vec3};

use crate::scenario::*;

fn in_a(class: &str) -> Scenario {
    Yard::new().driven(class, [0.0, 0.0], 0.0).open()
}

#[test]
fn big_engine_spins_its_wheels_and_a_small_one_does_not() {
    for (class, spins) in [("muscle", true), ("wagon", false)] {
        let mut it = in_a(class);
        it.hold(0, FORWARD).run(30);
        assert_eq!(it.get(it.ride(0), vehicle::WHEELSPIN), spins, "{class}");
        it.run(600);
        assert!(!it.get(it.ride(0), vehicle::WHEELSPIN));
    }
}

#[test]
fn handbrake_starts_a_drift_that_can_be_caught() {
    let slip = |it: &Scenario| {
        let vel = it.get(it.ride(0), vehicle::ROT).conjugate() * it.get(it.ride(0), vehicle::VEL);
        vel.x.abs() / vel.length()
    };
    let [gripping, mut drifting] = [false, true].map(|handbrake| {
        let mut it = in_a("sports");
        it.speed_up(0, 80.0);
        it.hold(0, CityInput { steer: 1.0, handbrake, ..IDLE }).run(45);
        it
    });
    assert!(slip(&gripping) < 0.12 && slip(&drifting) > 0.3, "{}", slip(&drifting));
    assert!(drifting.get(drifting.ride(0), vehicle::SKID));
    drifting.hold(0, CityInput { throttle: 0.5, ..IDLE }).run(150);
    assert!(slip(&drifting) < 0.05 && drifting.km_h(0) > 30.0);
}

#[test]
fn boost_lasts_four_seconds_and_comes_back_in_sixteen() {
    let (mut plain, mut it) = (in_a("sedan"), in_a("sedan"));
    let car = it.ride(0);
    it.hold(0, CityInput { boost: true, ..FORWARD });
    let ticks = it.until(300, |it| !it.get(car, vehicle::BOOSTING));
    plain.hold(0, FORWARD).run(ticks);
    assert_within(ticks as f32, 235.0..245.0);
    assert_within(it.km_h(0) / plain.km_h(0), 1.15..1.7);
    let ticks = it.hold(0, FORWARD).until(1200, |it| it.get(car, vehicle::BOOST) == 10_000);
    assert_within(ticks as f32, 940.0..1010.0);
}

#[test]
fn siren_sounds_in_a_class_that_has_one_while_it_is_asked_for() {
    for class in classes() {
        let mut it = in_a(class);
        let car = it.ride(0);
        it.hold(0, CityInput { siren: true, ..IDLE }).run(1);
        let has_one = ["police", "ambulance", "fire_truck"].contains(class);
        assert_eq!(it.get(car, vehicle::SIREN), has_one, "{class}");
        it.press(0, CityInput::INTERACT).run(120);
        assert!(!it.get(car, vehicle::SIREN) && it.stance(0) == Stance::Foot, "{class}");
    }
}

#[test]
fn unattended_vehicle_holds_on_a_hill() {
    for class in classes() {
        let hill = json!({"pos": [0, 12.5, 70], "size": [30, 25, 100]});
        let mut it = Yard::new().driven(class, [0.0, 0.0], 0.0).with("ramps", hill).open();
        let car = it.ride(0);
        it.cruise(0, 25.0, |it| it.place(0).z > 42.0);
        it.brake(0);
        it.press(0, CityInput::INTERACT).run(180);
        let left_at = it.get(car, vehicle::POS);
        it.run(600);
        assert!(it.stance(0) == Stance::Foot && left_at.y > 4.0, "{class} at {left_at}");
        assert!(it.get(car, vehicle::POS).distance(left_at) < 0.02, "{class}");
        assert!(it.get(car, vehicle::RESTING), "{class}");
    }
}

#[test]
fn reset_goes_to_the_nearest_spawn_that_is_free() {
    let yard = Yard::new().driven("sedan", [0.0, 0.0], 0.0).person([10.0, 100.0]);
    let yard = yard.parked("van", [-14.0, 100.0], 0.0);
    let mut it = yard.with("spawns", json!({"pos": [30, 0, 100], "yaw_deg": 90})).open();
    let car = it.ride(0);
    it.cruise(0, 40.0, |it| it.place(0).z > 90.0);
    it.press(0, CityInput::RESET).run(45);
    assert_eq!(it.get(car, vehicle::WARPS), 0, "it is no brake");
    it.brake(0);
    it.press(0, CityInput::RESET).run(120);
    assert!(it.get(car, vehicle::POS).with_y(0.0).distance(vec3(30.0, 0.0, 100.0)) < 0.05);
    assert!((it.get(car, vehicle::ROT) * Vec3::Z).x > 0.999 && it.get(car, vehicle::WARPS) == 1);
}

#[test]
fn trailer_follows_its_rig_round_a_corner_and_through_a_reset() {
    let mut it = in_a("rig");
    let (rig, trailer) = (it.ride(0), it.vehicles()[1]);
    let gap = |it: &Scenario| {
        let hitch = |id, z: f32| it.get(id, vehicle::POS) + it.get(id, vehicle::ROT) * Vec3::Z * z;
        (hitch(rig, -1.5) - hitch(trailer, 4.3)).with_y(0.0).length()
    };
    let ahead = |it: &Scenario, id| it.get(id, vehicle::ROT) * Vec3::Z;
    it.speed_up(0, 30.0);
    it.hold(0, CityInput { throttle: 0.2, steer: 0.7, ..IDLE });
    it.until(600, |it| ahead(it, rig).x > 0.99);
    assert!(ahead(&it, trailer).x < 0.95 && gap(&it) < 0.08, "it lags: {}", gap(&it));
    it.hold(0, FORWARD).run(300);
    assert!(ahead(&it, trailer).dot(ahead(&it, rig)) > 0.999);
    it.brake(0);
    it.press(0, CityInput::RESET).run(120);
    assert!(it.get(trailer, vehicle::WARPS) == 1 && gap(&it) < 0.05);
    assert!(ahead(&it, trailer).z > 0.999 && it.get(rig, vehicle::HEALTH) == 1000);
}

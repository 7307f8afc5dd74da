//! Crashes, wrecks and fire.

use tickhost_core::EntityId;

use crate::scenario::*;

/// Drives into the wall at z = 400, and lets go.
fn crash(yard: Yard, km_h: f32) -> (Scenario, EntityId) {
    let mut it = yard.wall(400.0, 2.0).open();
    let car = it.ride(0);
    it.cruise(0, km_h, |it| it.get(car, vehicle::HEALTH) < 1000 || it.place(0).z > 397.9);
    it.hold(0, IDLE).run(10);
    (it, car)
}

fn a(class: &str) -> Yard {
    Yard::new().driven(class, [0.0, 200.0], 0.0)
}

fn blasts(it: &Scenario) -> Vec<f32> {
    let radius = |(_, event): &(_, CityEvent)| match event {
        CityEvent::Blast { radius, .. } => Some(*radius),
        _ => None,
    };
    it.events.iter().filter_map(radius).collect()
}

#[test]
fn damage_grows_with_speed_and_spares_the_driver() {
    let health = [9.0, 40.0, 80.0].map(|km_h| {
        let (it, car) = crash(a("compact"), km_h);
        assert_eq!(it.player(0, player::HEALTH), 100);
        f32::from(it.get(car, vehicle::HEALTH))
    });
    assert_eq!(health[0], 1000.0);
    assert_within(health[1], 740.0..850.0);
    assert_within(health[2], 420.0..580.0);
    let (it, bus) = crash(a("bus"), 80.0);
    assert!(it.get(bus, vehicle::HEALTH) > 780);
}

#[test]
fn crash_that_wrecks_hurts_everybody_aboard_and_ends_the_drive() {
    let rules = json!({"crash_damage": 3, "vehicle_fire": false});
    let mut it = a("sedan").person([-2.0, 200.0]).rules(rules).wall(400.0, 2.0).open();
    let car = it.get_in(1);
    it.cruise(0, 90.0, |it| it.get(car, vehicle::CONDITION) == Condition::Wrecked);
    for seat in 0..2 {
        assert_within(it.player(seat, player::HEALTH).into(), 40.0..65.0);
        assert_eq!(it.status(seat), Status::Stunned);
    }
    it.run(180);
    let lies_at = it.get(car, vehicle::POS);
    it.hold(0, BACK).run(900);
    assert!(it.get(car, vehicle::POS).distance(lies_at) < 0.1 && it.status(0) == Status::Awake);
    assert!(!it.get(car, vehicle::BURNING) && blasts(&it).is_empty(), "the rules allow no fire");
    it.hold(0, IDLE).press(0, CityInput::INTERACT).run(90);
    assert_eq!((it.stance(0), it.player(0, player::PROMPT)), (Stance::Foot, Prompt::None));
}

#[test]
fn fuse_burns_and_the_blast_kills_those_who_stayed() {
    let yard = a("sedan").person([-2.0, 200.0]).person([6.0, 398.0]).person([20.0, 398.0]);
    let mut it = yard.rules(json!({"crash_damage": 3})).wall(400.0, 2.0).open();
    let car = it.get_in(1);
    it.cruise(0, 61.0, |it| it.get(car, vehicle::BURNING));
    assert_eq!(it.get(car, vehicle::CONDITION), Condition::Sound, "it burns before it is a wreck");
    it.hold(0, IDLE).run(90);
    it.press(1, CityInput::INTERACT).hold(1, CityInput { run: true, ..BACK });
    assert_within(it.until(600, |it| !blasts(it).is_empty()) as f32 + 90.0, 415.0..425.0);
    assert_eq!(it.get(car, vehicle::CONDITION), Condition::Burnt);
    let statuses = [0, 1, 2, 3].map(|seat| it.status(seat));
    assert_eq!(statuses, [Status::Dead, Status::Awake, Status::Down, Status::Awake]);
    assert_within(it.player(2, player::HEALTH).into(), 30.0..70.0);
    assert_within(
        it.hold(1, IDLE).until(1500, |it| !it.get(car, vehicle::BURNING)) as f32,
        1430.0..1450.0,
    );
    assert_eq!(blasts(&it).len(), 1);
}

#[test]
fn blast_is_as_big_as_its_vehicle() {
    let radii = ["scooter", "sedan", "bus"].map(|class| {
        let (mut it, _) = crash(a(class).rules(json!({"crash_damage": 20, "fuse_s": 0.1})), 50.0);
        it.run(10);
        blasts(&it)[0]
    });
    assert!(radii[0] < 4.5 && (8.0..11.0).contains(&radii[1]) && radii[2] > 18.0, "{radii:?}");
}

#[test]
fn chain_is_credited_to_whoever_began_it() {
    // Only the first of the row is within the first blast's reach, and somebody waits in the last.
    let yard = a("sedan").parked("sedan", [5.5, 396.0], 0.0).parked("sedan", [11.0, 396.0], 0.0);
    let yard = yard.driven("sedan", [16.5, 396.0], 0.0).parked("sedan", [40.0, 396.0], 0.0);
    let (mut it, _) = crash(yard.rules(json!({"crash_damage": 5, "fuse_s": 2})), 50.0);
    let (igniter, cars) = (it.id(0), it.vehicles());
    it.until(400, |it| blasts(it).len() == 4);
    for &car in &cars[..4] {
        let (condition, blame) = (it.get(car, vehicle::CONDITION), it.get(car, vehicle::BLAME));
        assert_eq!((condition, blame), (Condition::Burnt, Some(igniter)));
    }
    assert_eq!((it.status(1), it.player(1, player::BLAME)), (Status::Dead, Some(igniter)));
    assert_eq!(it.get(cars[4], vehicle::HEALTH), 1000);
}

#[test]
fn riders_are_thrown_off_by_a_crash_and_by_their_own_blast() {
    let kerb = json!({"pos": [0, 0.45, 300], "size": [20, 0.9, 0.5]});
    let mut it = a("motorbike").with("boxes", kerb).open();
    it.cruise(0, 50.0, |it| it.stance(0) == Stance::Foot);
    assert_eq!(it.status(0), Status::Down);
    it.hold(0, IDLE).until(300, |it| it.status(0) == Status::Awake);
    assert!(it.place(0).z > 302.0 && it.player(0, player::HEALTH) < 90, "{}", it.place(0));

    let (mut it, bike) =
        crash(a("motorbike").rules(json!({"crash_damage": 20, "fuse_s": 1})), 25.0);
    assert!(it.get(bike, vehicle::BURNING) && it.stance(0) == Stance::Seated);
    it.until(60, |it| !blasts(it).is_empty());
    assert_eq!((it.status(0), it.player(0, player::RIDE)), (Status::Dead, None));
    assert!(it.player(0, player::VEL).y > 3.0);
}

#[test]
fn downpour_puts_a_wreck_out_early() {
    let weather = json!({"script": [{"hour": 0, "sky": "downpour"}]});
    let rules = json!({"crash_damage": 20, "fuse_s": 0.5, "weather": weather});
    let (mut it, car) = crash(a("sedan").rules(rules), 50.0);
    it.until(60, |it| !blasts(it).is_empty());
    assert_within(it.until(900, |it| !it.get(car, vehicle::BURNING)) as f32, 350.0..370.0);
}

#[test]
fn dead_stay_in_while_the_blast_lifts_their_car() {
    let (mut it, car) = crash(a("sedan").rules(json!({"crash_damage": 20, "fuse_s": 2})), 50.0);
    it.until(200, |it| !blasts(it).is_empty());
    it.until(200, |it| it.stance(0) != Stance::Seated);
    assert!(it.get(car, vehicle::POS).y < 0.8, "{}", it.get(car, vehicle::POS));
}

#[test]
fn burning_vehicle_is_not_reset_to_a_spawn() {
    let (mut it, car) = crash(a("sedan").rules(json!({"crash_damage": 3})), 61.0);
    it.run(90);
    assert!(it.get(car, vehicle::BURNING) && it.get(car, vehicle::HEALTH) > 0);
    it.press(0, CityInput::RESET).run(60);
    assert_eq!(it.get(car, vehicle::WARPS), 0);
}

#[test]
fn dead_of_a_car_are_not_thrown_out_by_its_blast() {
    let (mut it, car) = crash(a("sedan").rules(json!({"crash_damage": 20, "fuse_s": 1})), 25.0);
    it.until(60, |it| !blasts(it).is_empty());
    it.run(5);
    assert_eq!((it.status(0), it.stance(0), it.ride(0)), (Status::Dead, Stance::Seated, car));
}

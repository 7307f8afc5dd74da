//! Nail strips, furniture and bays.

use tickhost_core::Happening;

use crate::scenario::*;

fn with_strip(class: &str, length_m: f32) -> Scenario {
    let strip = json!({"pos": [-6, 0, 300], "yaw_deg": 90, "length": length_m});
    Yard::new().driven(class, [0.0, 0.0], 0.0).with("nail_strips", strip).open()
}

fn laid_m(it: &Scenario) -> f32 {
    it.room.view().of(strip::KIND).next().unwrap().get(strip::LENGTH)
}

#[test]
fn strip_unrolls_pops_each_tyre_once_and_reels_in() {
    let mut it = with_strip("supercar", 10.0);
    let car = it.ride(0);
    it.cruise(0, 170.0, |it| laid_m(it) > 0.0);
    assert!(laid_m(&it) < 1.0 && it.get(car, vehicle::FLATS) == 0);
    it.cruise(0, 170.0, |it| it.place(0).z > 320.0);
    let pops = it.count(|it| matches!(it, CityEvent::Pop { .. }));
    assert_eq!((laid_m(&it), it.get(car, vehicle::FLATS), pops), (10.0, 0b1111, 4));
    it.hold(0, FORWARD).until(120, |it| laid_m(it) < 10.0);
    assert_within(it.until(200, |it| laid_m(it) == 0.0) as f32, 115.0..125.0);
    it.run(1800);
    assert_within(it.km_h(0), 40.0..130.0);
}

#[test]
fn strip_spares_the_tyres_that_it_does_not_reach() {
    let mut it = with_strip("sedan", 6.0);
    it.cruise(0, 50.0, |it| it.place(0).z > 320.0);
    assert_eq!(it.get(it.ride(0), vehicle::FLATS), 0b1010, "those on the right");
}

fn pieces(it: &Scenario) -> usize {
    it.room.view().of(piece::KIND).count()
}

fn at_a(sort: &str, class: &str, km_h: f32) -> Scenario {
    let yard = Yard::new().driven(class, [0.0, 0.0], 0.0);
    let mut it = yard.with("furniture", json!({"sort": sort, "pos": [0, 0, 300]})).open();
    it.cruise(0, km_h, |it| !it.events.is_empty());
    it.hold(0, IDLE).run(45);
    it
}

#[test]
fn furniture_comes_loose_at_the_energy_of_a_sedan_at_sixty() {
    for sort in ["lamp", "sign", "hydrant", "bin", "bollard", "mailbox"] {
        let (held, broken) = (at_a(sort, "sedan", 58.0), at_a(sort, "sedan", 63.0));
        assert!(pieces(&held) == 0 && held.place(0).z < 300.0, "{sort}");
        assert!(pieces(&broken) == 1 && broken.place(0).z > 303.0, "{sort}");
        assert!(broken.km_h(0) > 45.0, "{sort}: {}", broken.km_h(0));
    }
    // A rig of 8 t would need 26 km/h without its trailer.
    for (class, km_h, loose) in [("compact", 63.0, 0), ("rig", 21.0, 1), ("rig", 17.0, 0)] {
        assert_eq!(pieces(&at_a("lamp", class, km_h)), loose, "{class} at {km_h}");
    }
}

#[test]
fn fallen_lamp_comes_to_rest_and_a_reset_replants_it() {
    let mut it = at_a("lamp", "sedan", 80.0);
    it.brake(0);
    let lamp = it.room.view().of(piece::KIND).next().unwrap().id();
    it.until(1200, |it| it.get(lamp, piece::RESTING));
    assert!(it.get(lamp, piece::POS).y < 1.5);
    it.happenings.push(Happening::ResetLevel);
    it.run(60);
    assert_eq!(pieces(&it), 0);
    it.events.clear();
    it.get_in(0);
    it.cruise(0, 30.0, |it| !it.events.is_empty());
    it.run(60);
    assert!(pieces(&it) == 0 && it.place(0).z < 300.0, "it is solid again");
}

#[test]
fn planted_furniture_is_in_no_state_and_no_view() {
    let sizes = [0, 2000].map(|count| {
        let lamps = (0..count).map(|n| json!({"sort": "lamp", "pos": [50, 0, n]}));
        let yard = Yard::new().driven("sedan", [0.0, 0.0], 0.0);
        let it = lamps.fold(yard, |yard, lamp| yard.with("furniture", lamp)).open();
        (it.room.view().iter().count(), it.room.checkpoint().len())
    });
    assert!(sizes[0].0 == sizes[1].0 && sizes[1].1 < sizes[0].1 + 32, "{sizes:?}");
}

#[test]
fn bay_gets_the_next_of_its_mix_once_its_wreck_has_gone_and_it_is_clear() {
    let bay = json!({"pos": [0, 0, 0], "classes": ["taxi", "van"]});
    let yard = Yard::new().person([2.0, 0.0]).person([0.0, -6.0]).with("cars", bay);
    let rules = json!({"crash_damage": 20, "vehicle_fire": false});
    let mut it = yard.wall(30.0, 1.0).rules(rules).open();
    let taxi = it.get_in(0);
    it.cruise(0, 30.0, |it| it.get(taxi, vehicle::HEALTH) == 0);
    it.hold(0, IDLE).hold(1, FORWARD).run(120);
    it.hold(1, IDLE).run(1800);
    assert_eq!(it.vehicles(), [taxi], "somebody is in it");
    it.press(0, CityInput::INTERACT).until(1300, |it| it.vehicles().is_empty());
    it.run(900);
    assert!(it.vehicles().is_empty(), "somebody stands in the bay");
    it.hold(1, BACK).until(200, |it| !it.vehicles().is_empty());
    assert_eq!(it.get(it.vehicles()[0], vehicle::CLASS), Class::Van);
}

#[test]
fn leavers_car_stays_only_while_somebody_sits_in_it() {
    let yard = Yard::new().person([-2.0, 0.0]).driven("sedan", [0.0, 0.0], 0.0);
    let mut it = yard.open();
    let car = it.get_in(0);
    it.speed_up(1, 60.0);
    it.leave(1);
    it.run(600);
    assert!(it.get(car, vehicle::RESTING) && it.get(car, vehicle::DRIVER).is_none());
    it.press(0, CityInput::INTERACT).until(90, |it| it.vehicles().is_empty());
    assert_eq!((it.stance(0), it.status(0)), (Stance::Foot, Status::Awake));
    it.until(310, |it| it.vehicles().len() == 1);
    assert!(it.get(it.vehicles()[0], vehicle::POS).z.abs() < 0.01);
}

#[test]
fn only_so_much_furniture_is_loose_at_once() {
    let bins = (0..400).map(|n| json!({"sort": "bin", "pos": [0, 0, 200 + n * 3]}));
    let yard = Yard::new().driven("rig", [0.0, 0.0], 0.0).rules(json!({"crash_damage": 0}));
    let mut it = bins.fold(yard, |yard, bin| yard.with("furniture", bin)).open();
    let mut most = 0;
    while it.place(0).z < 1400.0 && it.room.tick() < 9000 {
        let steer = -0.2 * it.place(0).x - 0.3 * it.get(it.ride(0), vehicle::VEL).x + 0.12;
        it.hold(0, CityInput { steer, ..FORWARD }).run(1);
        most = most.max(pieces(&it));
    }
    let snaps = it.count(|it| matches!(it, CityEvent::Snap { .. }));
    assert!((128..=192).contains(&most) && snaps > most, "{most} of {snaps}");
}

#[test]
fn bay_that_overlaps_another_waits_for_room() {
    let yard = Yard::new().driven("sedan", [0.0, 0.0], 0.0);
    let mut it = yard.parked("van", [0.0, -2.0], 0.0).open();
    assert_eq!(it.vehicles().len(), 1);
    it.hold(0, FORWARD).until(200, |it| it.vehicles().len() == 2);
    assert!(it.events.is_empty());
}

#[test]
fn furniture_with_a_mass_of_its_own_slows_a_car_more() {
    let [light, heavy] = [None, Some(1500)].map(|mass_kg| {
        let bin = json!({"sort": "bin", "pos": [0, 0, 150], "mass_kg": mass_kg});
        let mut it = Yard::new().driven("sedan", [0.0, 0.0], 0.0).with("furniture", bin).open();
        it.cruise(0, 75.0, |it| it.count(|it| matches!(it, CityEvent::Snap { .. })) == 1);
        it.hold(0, IDLE).run(20);
        it.km_h(0)
    });
    assert!(heavy < light - 15.0, "{heavy} against {light}");
}

#[test]
fn no_lamp_stands_before_a_garage_in_the_town() {
    let text = <City as tickhost_core::Game>::bundled("main-riverside", 1).unwrap();
    let town = tickhost_level::Level::from_json("town.json", &text).unwrap();
    for garage in town.stations.iter().filter(|it| it.sort == tickhost_level::StationSort::Garage) {
        for at in town.furniture.iter().map(|it| garage.pose().to_local(it.pos)) {
            assert!(at.x.abs() > 5.0 || !(0.0..40.0).contains(&at.z), "{at} from {}", garage.pos);
        }
    }
}

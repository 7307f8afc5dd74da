//! The police, and chasers.

use tickhost_city::Profile;
use tickhost_core::math::{Vec3, vec3};

use crate::scenario::*;

fn stars(it: &Scenario) -> u8 {
    it.record(0, record::STARS)
}

/// A player fires into the air, once somebody is near.
fn after_a_shot(rules: serde_json::Value) -> Scenario {
    let mut it = Scenario::new(ruled("test-streets", rules), 1);
    it.walk_to(0, [25.0, 0.0]);
    it.until(6000, |it| {
        it.those(Role::Stroller)
            .into_iter()
            .any(|one| it.place_of(one).distance(it.place(0)) < 40.0)
    });
    it.shoot(0, PISTOL, Vec3::Y * 90.0).hold(0, IDLE);
    it
}

#[test]
fn crime_brings_police_who_arrest_one_who_stands_still() {
    let mut it = after_a_shot(json!({"start_cash": 130}));
    assert_eq!(stars(&it), 1);
    it.until(600, |it| it.those(Role::Officer).len() == 2);
    it.until(1500, |it| it.record(0, record::SPOTTED));
    it.until(1500, |it| it.deeds(Act::Arrest) == 1);
    assert_eq!((stars(&it), it.own(0, belongings::CASH), it.health(0)), (0, 30, 100));
    assert!(
        it.place(0).distance(vec3(90.0, 0.0, 62.0)) < 1.0
            && it.notices(0) == ["Arrested, and fined $100."]
    );
    it.until(600, |it| it.those(Role::Officer).is_empty());
}

#[test]
fn fine_does_not_touch_the_bank() {
    let yard = Yard::new()
        .person([0.0, 0.0])
        .with("stations", json!({"sort": "cash_machine", "pos": [0, 0, 1.2]}));
    let mut it = yard.rules(json!({"police": true, "start_cash": 902})).open();
    it.act(0, Prompt::Open);
    it.command(0, CityCommand::PayIn).command(0, CityCommand::TakeOut);
    it.command(0, CityCommand::Debug(DebugCommand::Stars(3)))
        .until(3000, |it| it.deeds(Act::Arrest) == 1);
    assert_eq!([belongings::CASH, belongings::BANK].map(|it_| it.own(0, it_)), [0, 800]);
}

#[test]
fn police_lose_one_who_hides() {
    // A shed, 60 m from the crime.
    let walls = [
        ([60, 0], [8, 1]),
        ([60, 8], [8, 1]),
        ([64, 4], [1, 8]),
        ([56, 6], [1, 4]),
        ([54, 2], [1, 6]),
    ];
    let yard = walls.into_iter().fold(Yard::new(), |yard, ([x, z], [w, d])| {
        yard.with("boxes", json!({"pos": [x, 1.5, z], "size": [w, 3, d]}))
    });
    let yard =
        yard.person([48.0, 12.0]).with("people", json!({"role": "contact", "pos": [20, 0, 12]}));
    let mut it = yard
        .with("doors", json!({"pos": [56, 0, 4], "yaw_deg": 90, "size": [3.5, 3]}))
        .rules(json!({"police": true}))
        .open();
    it.walk_to(0, [10.0, 20.0]).shoot(0, PISTOL, Vec3::Y * 90.0);
    it.hold(0, CityInput { move_x: 1.0, move_z: -0.25, run: true, ..IDLE })
        .until(600, |it| it.place(0).x > 54.0);
    it.walk_to(0, [55.0, 2.0]).act(0, Prompt::OpenDoor);
    it.walk_to(0, [57.2, 1.5]).run(30);
    it.walk_to(0, [62.0, 1.5]).walk_to(0, [62.0, 6.5]);
    assert!(stars(&it) == 1 && it.those(Role::Officer).len() == 2);
    it.until(3600, |it| stars(it) == 0);
    assert_eq!((it.deeds(Act::Arrest), it.own(0, belongings::CASH)), (0, 200));
}

#[test]
fn no_heat_without_a_witness_or_with_the_police_off() {
    let mut it = Scenario::new(ruled("test-streets", json!({"crowd": 0})), 1);
    it.shoot(0, PISTOL, Vec3::Y * 90.0);
    assert_eq!((stars(&it), stars(&after_a_shot(json!({"police": false})))), (0, 0));
}

#[test]
fn three_stars_bring_tuned_cars_and_strips() {
    let road = json!({"points": [[0, 0, -300], [0, 0, 3000]], "width": 12});
    for stars in [2, 3] {
        let yard = Yard::new().driven("truck", [-2.0, 0.0], 0.0).with("roads", road.clone());
        let mut it = yard.rules(json!({"traffic": 0, "crash_damage": 0})).open();
        let truck = it.ride(0);
        it.speed_up(0, 50.0);
        it.command(0, CityCommand::Debug(DebugCommand::Stars(stars)));
        it.cruise(0, 60.0, |it| it.record(0, record::SPOTTED) && it.vehicles().len() > 2);
        let mut cruisers = it.vehicles().into_iter().filter(|&id| id != truck);
        assert!(cruisers.all(|id| it.get(id, vehicle::PURSUIT)));
        assert!(it.vehicles().into_iter().any(|id| it.get(id, vehicle::SIREN)));
        assert_eq!(it.room.view().of(strip::KIND).count(), usize::from(stars == 3));
        if stars == 3 {
            it.cruise(0, 60.0, |it| it.get(truck, vehicle::FLATS) != 0);
        }
    }
}

#[test]
fn chasers_find_their_way_round_the_blocks() {
    let chasers = json!({"on_foot": 2, "in_cars": 1, "profile": "easy", "class": "van"});
    let mut it = Scenario::new(ruled("test-streets", json!({"chasers": chasers, "crowd": 0})), 1);
    it.until(600, |it| it.those(Role::Chaser).len() == 3);
    let van = *it.vehicles().last().unwrap();
    assert_eq!((it.get(van, vehicle::CLASS), it.get(van, vehicle::PURSUIT)), (Class::Van, true));
    let mut coming = it.those(Role::Chaser);
    it.until(3600, |it| {
        coming.retain(|&one| it.place_of(one).distance(it.place(0)) > 4.0);
        coming.is_empty()
    });
    it.until(600, |it| it.health(0) < 100);

    // The only way is round the end of a wall.
    let yard = Yard::new()
        .person([0.0, 0.0])
        .with("boxes", json!({"pos": [0, 1.5, 6], "size": [30, 3, 0.5]}));
    let mut it = yard.open();
    it.command(
        0,
        CityCommand::Debug(DebugCommand::Chaser { in_car: false, profile: Profile::Easy }),
    );
    let chaser = it.those(Role::Chaser)[0];
    assert_eq!(it.place_of(chaser).z.round(), -25.0);
    it.hold(0, CityInput { move_x: 1.0, move_z: 0.25, run: true, ..IDLE })
        .until(200, |it| it.place(0).x > 17.0);
    it.hold(0, CityInput { move_x: -0.2, ..SPRINT }).run(30);
    it.hold(0, CityInput { move_x: -1.0, run: true, ..IDLE }).until(200, |it| it.place(0).x < 0.0);
    it.hold(0, IDLE).until(1200, |it| it.place_of(chaser).distance(it.place(0)) < 1.6);
    it.command(0, CityCommand::Debug(DebugCommand::Clear));
    assert!(it.those(Role::Chaser).is_empty());
}

#[test]
fn police_car_becomes_the_players_who_drives_it() {
    let mut it = Scenario::new(ruled("test-streets", json!({"crowd": 0})), 1);
    let parked = it.vehicles();
    let left = |it: &Scenario| {
        let mut come = it.vehicles().into_iter().filter(|car| !parked.contains(car));
        come.find(|&car| it.get(car, vehicle::DRIVER).is_none())
    };
    it.command(0, CityCommand::Debug(DebugCommand::Stars(3))).until(3000, |it| left(it).is_some());
    let car = left(&it).unwrap();
    it.command(0, CityCommand::Debug(DebugCommand::Clear));
    while it.player(0, player::TARGET) != Some(car) {
        let way = (it.get(car, vehicle::POS) - it.place(0)).with_y(0.0).normalize();
        it.hold(0, CityInput { move_x: way.x, move_z: way.z, ..IDLE }).run(1);
        assert!(it.room.tick() < 6000, "the car was not reached");
    }
    assert_eq!(it.hold(0, IDLE).get_in(0), car);
    assert_eq!(it.get(car, vehicle::OWNER_ID), Some(it.id(0)));
}

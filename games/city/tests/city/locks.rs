//! Owners, locks, trunks, garages and pumps.

use tickhost_core::EntityId;

use crate::scenario::*;

const GARAGE: u16 = 10;
const PUMP: u16 = 11;
const TAXI: u16 = 12;

fn owner(it: &Scenario, car: EntityId) -> (Owner, Option<EntityId>) {
    (it.get(car, vehicle::OWNER), it.get(car, vehicle::OWNER_ID))
}

/// At the wheel, at the end of a lane.
fn pulled_up(lane: u16, rules: serde_json::Value) -> (Scenario, EntityId) {
    let mut it = Scenario::new(market(&[lane], rules), 1);
    let car = it.get_in(0);
    it.press(0, CityInput::SERVICE).cruise(0, 15.0, |it| it.place(0).z > 24.0);
    assert_eq!(it.player(0, player::SERVICE_AT), None, "it must stand still");
    it.brake(0);
    assert!(it.player(0, player::SERVICE_AT).is_some());
    (it, car)
}

#[test]
fn key_unlocks_a_car_which_stays_its_owners() {
    let mut it = Scenario::new(market(&[TAXI], json!({"loadout": [{"item": "key:taxi"}]})), 1);
    it.press(0, CityInput::RIDE).run(1);
    assert_eq!(it.stance(0), Stance::Foot);
    let car = it.act(0, Prompt::Unlock);
    assert_eq!((it.get_in(0), owner(&it, car)), (car, (Owner::Npc, None)));
}

#[test]
fn picking_takes_three_seconds_and_the_car() {
    let mut it = Scenario::new(market(&[TAXI], json!({})), 1);
    let car = it.act(0, Prompt::PickLock);
    assert_within(it.until(200, |it| !it.get(car, vehicle::LOCKED)) as f32, 178.0..182.0);
    assert_eq!((owner(&it, car), it.deeds(Act::Pick)), ((Owner::Player, Some(it.id(0))), 1));

    let mut it = Scenario::new(market(&[TAXI], json!({"lock_picking": false})), 1);
    it.act(0, Prompt::Locked);
    it.run(200);
    assert!(it.get(car, vehicle::LOCKED) && it.stance(0) == Stance::Foot);
}

#[test]
fn nobodys_car_is_its_first_drivers_until_a_carjack() {
    let mut it = Yard::new().driven("sedan", [0.0, 0.0], 0.0).person([2.6, 1.0]).open();
    let car = it.ride(0);
    it.press(0, CityInput::INTERACT).run(60);
    it.get_in(1);
    assert_eq!(owner(&it, car), (Owner::Player, Some(it.id(0))), "borrowing is not owning");
    it.press(1, CityInput::INTERACT).run(60);
    it.get_in(0);
    it.get_in(1);
    assert_eq!((owner(&it, car), it.deeds(Act::Carjack)), ((Owner::Player, Some(it.id(1))), 1));
}

#[test]
fn respray_costs_the_game_files_price_or_else_the_levels() {
    for (prices, price) in [(json!({}), 120), (json!({"respray": 15}), 15)] {
        let (mut it, car) = pulled_up(GARAGE, json!({"prices": prices}));
        it.press(0, CityInput::SERVICE).run(1);
        assert_eq!((it.own(0, belongings::CASH), it.get(car, vehicle::PAINT)), (200 - price, 1));
    }
    let (mut it, car) = pulled_up(GARAGE, json!({"start_cash": 960}));
    let paints: Vec<_> = (0..9)
        .map(|_| {
            it.press(0, CityInput::SERVICE).run(1);
            it.get(car, vehicle::PAINT)
        })
        .collect();
    assert_eq!(
        (paints, it.notices(0)),
        (vec![1, 2, 3, 4, 5, 6, 7, 0, 0], vec!["That costs $120, and you have $0."])
    );
}

#[test]
fn respray_repairs() {
    let yard = Yard::new().driven("sedan", [0.0, 0.0], 0.0).wall(24.0, 1.0);
    let yard = yard.with("nail_strips", json!({"pos": [-4, 0, 12], "yaw_deg": 90, "length": 8}));
    let mut it = yard.with("stations", json!({"sort": "garage", "pos": [0, 0, 19]})).open();
    let car = it.ride(0);
    it.hold(0, FORWARD).until(400, |it| it.get(car, vehicle::HEALTH) < 1000);
    it.hold(0, IDLE).run(90);
    assert_ne!(it.get(car, vehicle::FLATS), 0);
    it.press(0, CityInput::SERVICE).run(1);
    assert_eq!(
        (it.get(car, vehicle::HEALTH), it.get(car, vehicle::FLATS), it.own(0, belongings::CASH)),
        (1000, 0, 100)
    );
}

#[test]
fn car_is_stored_with_its_trunk_and_fetched_on_foot() {
    let (mut it, car) = pulled_up(GARAGE, json!({"loadout": [{"item": "package", "count": 3}]}));
    let behind = [-12.0, it.get(car, vehicle::POS).z - 3.0];
    it.press(0, CityInput::SERVICE).run(1);
    it.press(0, CityInput::INTERACT).run(60);
    it.walk_to(0, [-10.0, behind[1]]).walk_to(0, behind).act(0, Prompt::OpenTrunk);
    it.command(0, CityCommand::Put { into: car, slot: 0, count: 3 });
    assert!(it.get(car, vehicle::TRUNK_OPEN) && it.own(0, belongings::OPEN_STACKS).len() == 6);
    it.act(0, Prompt::Close);
    it.walk_to(0, [-10.0, behind[1]]).get_in(0);
    it.press(0, CityInput::STORE).run(30);
    assert!(!it.vehicles().contains(&car) && it.stance(0) == Stance::Foot && it.place(0).y < 0.01);
    assert_eq!((it.own(0, belongings::CASH), it.own(0, belongings::STORED)), (50, 1));

    assert_within(it.place(0).x, -9.7..-9.5);
    it.walk_to(0, [-12.0, 25.0]).act(0, Prompt::Fetch);
    assert_eq!(it.notices(0), ["The bay is not clear. Stand at its side."]);
    it.walk_to(0, [-9.0, 25.0]).act(0, Prompt::Fetch);
    let car = *it.vehicles().last().unwrap();
    assert_eq!((it.get(car, vehicle::CLASS), it.get(car, vehicle::PAINT)), (Class::Sedan, 1));
    assert_eq!((owner(&it, car).1, it.own(0, belongings::STORED)), (Some(it.id(0)), 0));
    it.walk_to(0, [-9.0, 22.0]).walk_to(0, [-12.0, 22.0]).act(0, Prompt::OpenTrunk);
    assert_eq!(it.slots(0, belongings::OPEN_STACKS)[0], ("package".to_owned(), 3));
}

#[test]
fn pump_fills_the_boost_and_doubles_its_recharge_for_two_minutes() {
    let (mut it, car) = pulled_up(PUMP, json!({}));
    it.hold(0, CityInput { boost: true, throttle: 0.05, handbrake: true, ..IDLE }).run(60);
    it.hold(0, IDLE).run(60);
    assert!(it.get(car, vehicle::BOOST) < 9000);
    it.press(0, CityInput::SERVICE).run(1);
    assert_eq!((it.get(car, vehicle::BOOST), it.own(0, belongings::CASH)), (10_000, 185));
    it.press(0, CityInput::SERVICE).run(1);
    assert_eq!((it.notices(0), it.own(0, belongings::CASH)), (vec!["It is full."], 185));
    let recharge = |it: &mut Scenario| {
        it.hold(0, CityInput { boost: true, throttle: 0.05, handbrake: true, ..IDLE }).run(60);
        let low = it.get(car, vehicle::BOOST);
        it.hold(0, IDLE).run(40);
        it.get(car, vehicle::BOOST) - low
    };
    let fuelled = recharge(&mut it);
    assert_eq!(it.until(7200, |it| !it.get(car, vehicle::FUELLED)) + 102, 7200);
    assert_eq!(fuelled, 2 * recharge(&mut it));
}

#[test]
fn trunk_is_offered_to_one_with_a_reason_to_open_it() {
    let yard = Yard::new().person([0.0, -3.0]).person([0.0, -9.0]).parked("sedan", [0.0, 0.0], 0.0);
    let mut it = yard.open();
    assert_eq!(it.player(0, player::PROMPT), Prompt::GetIn);
    it.hold(0, CityInput { slot: 10, ..IDLE }).run(1);
    let into = it.act(0, Prompt::OpenTrunk);
    it.command(0, CityCommand::Put { into, slot: 10, count: 5 }).walk_to(0, [6.0, -4.0]);
    it.walk_to(1, [0.0, -3.0]).act(1, Prompt::OpenTrunk);
}

//! `test-water` has a ford, a deep pool and a pit of lava, each with a spawn and an SUV before it.

use std::sync::Arc;

use tickhost_core::{Content, Setup, Simulation};

use crate::scenario::*;

const FORD: u16 = 0;
pub(crate) const POOL: u16 = 1;
const LAVA: u16 = 2;

pub(crate) fn before(pit: u16, mut rules: serde_json::Value) -> Arc<Content<City>> {
    (rules["spawns"], rules["crates"]) = (json!([pit]), false.into());
    let file = json!({"version": 1, "rules": rules});
    level("test-water").with_game_file("pit.json", file.to_string()).unwrap()
}

fn at(pit: u16, players: u16) -> Scenario {
    Scenario::new(before(pit, json!({})), players)
}

#[test]
fn wading_is_slow() {
    let mut it = at(FORD, 1);
    it.hold(0, FORWARD).until(1500, |it| it.place(0).z > 45.0);
    assert_eq!(it.player(0, player::DEPTH), Depth::Wading);
    assert_within(it.km_h(0) / 3.6, 1.5..1.8);
}

#[test]
fn swimmer_floats_crosses_and_walks_out() {
    let mut it = at(POOL, 1);
    it.hold(0, FORWARD).until(1500, |it| it.place(0).z > 45.0);
    it.hold(0, IDLE).run(300);
    assert_eq!(it.player(0, player::DEPTH), Depth::Swimming);
    assert_within(it.place(0).y, -1.7..-1.2);
    it.hold(0, FORWARD).until(1500, |it| it.place(0).z > 82.0);
    assert_eq!((it.player(0, player::DEPTH), it.player(0, player::HEALTH)), (Depth::Dry, 100));
}

#[test]
fn swimmer_climbs_out_by_a_ladder() {
    let mut it = at(POOL, 1);
    it.hold(0, FORWARD).until(1500, |it| it.place(0).z > 49.8);
    it.hold(0, CityInput { move_x: 1.0, ..IDLE });
    it.until(400, |it| it.player(0, player::PROMPT) == Prompt::Climb);
    it.press(0, CityInput::INTERACT).until(300, |it| it.place(0).x > 29.0);
    assert!(it.place(0).y.abs() < 0.02);
}

#[test]
fn lava_kills_in_two_seconds() {
    let mut it = at(LAVA, 1);
    it.hold(0, FORWARD).until(900, |it| it.player(0, player::HEALTH) < 100);
    assert_within(it.until(200, |it| it.status(0) == Status::Dead) as f32, 90.0..120.0);
}

#[test]
fn ford_drags_a_car_and_does_it_no_harm() {
    let mut it = at(FORD, 1);
    let car = it.get_in(0);
    it.hold(0, FORWARD).until(600, |it| it.place(0).z > 60.0);
    assert_within(it.km_h(0), 15.0..45.0);
    it.until(600, |it| it.place(0).z > 100.0);
    assert!(it.km_h(0) > 55.0 && it.get(car, vehicle::HEALTH) == 1000);
}

#[test]
fn car_floods_with_its_middle_under_and_everybody_swims() {
    let mut it = at(POOL, 2);
    let car = it.get_in(0);
    it.press(1, CityInput::RIDE).until(300, |it| it.stance(1) == Stance::Seated);
    it.cruise(0, 50.0, |it| it.get(car, vehicle::CONDITION) == Condition::Flooded);
    assert_within(-0.2 - it.get(car, vehicle::POS).y, 0.6..0.7);
    it.hold(0, IDLE).run(300);
    for seat in 0..2 {
        assert_eq!((it.stance(seat), it.status(seat)), (Stance::Foot, Status::Awake));
        assert_eq!(it.player(seat, player::DEPTH), Depth::Swimming);
    }
    assert!(!it.get(car, vehicle::BURNING));
}

#[test]
fn lava_wrecks_a_car_at_once() {
    let mut it = at(LAVA, 1);
    let car = it.get_in(0);
    it.cruise(0, 20.0, |it| it.get(car, vehicle::HEALTH) < 1000);
    assert_eq!(it.get(car, vehicle::CONDITION), Condition::Wrecked);
    assert!(it.get(car, vehicle::BURNING) && it.get(car, vehicle::POS).z < 25.0);
}

#[test]
fn water_puts_a_fire_out() {
    let pond = json!({"pos": [0, 0.2, -12], "size": [20, 0.4, 16], "look": "water"});
    let yard = Yard::new().driven("sedan", [0.0, 0.0], 0.0).with("boxes", pond).wall(12.0, 1.0);
    let mut it = yard.rules(json!({"crash_damage": 12})).open();
    let car = it.ride(0);
    it.cruise(0, 23.0, |it| it.get(car, vehicle::BURNING));
    it.hold(0, BACK).until(400, |it| !it.get(car, vehicle::BURNING));
    assert_within(it.get(car, vehicle::POS).z, -4.5..-3.5);
    it.run(600);
    assert_eq!(it.get(car, vehicle::CONDITION), Condition::Sound);
}

#[test]
fn lava_burns_alike_at_any_tick_rate() {
    let lava = json!({"pos": [0, 0.1, 21], "size": [20, 0.2, 40], "look": "lava"});
    let content = Yard::new().person([0.0, 0.0]).with("boxes", lava).content();
    for tick_hz in [10, 30, 240] {
        let mut it = Scenario::new(content.clone(), 0);
        it.room = Simulation::new(content.clone(), Setup::new(1).with_tick_hz(tick_hz));
        it.join(0);
        it.hold(0, FORWARD).until(500, |it| it.health(0) < 100);
        let ticks = it.until(1000, |it| it.status(0) == Status::Dead);
        assert_within(ticks as f32 / f32::from(tick_hz), 1.55..1.7);
    }
}

#[test]
fn lava_burns_a_rider() {
    let lava = json!({"pos": [0, 0.1, 40], "size": [20, 0.2, 60], "look": "lava"});
    let yard = Yard::new().driven("motorbike", [0.0, 0.0], 0.0).with("boxes", lava);
    let mut it = yard.rules(json!({"vehicle_fire": false})).open();
    it.hold(0, FORWARD).until(300, |it| it.status(0) == Status::Dead);
}

use std::collections::BTreeMap;

use tickhost_core::math::Vec3;
use tickhost_core::{EntityId, Game, Happening, Setup};
use tickhost_net::{Harness, HostSettings, LinkSettings};

use crate::scenario::*;

/// Each car that an NPC drives, with its place and its velocity.
fn cars(it: &Scenario) -> BTreeMap<EntityId, (Vec3, Vec3)> {
    let view = it.room.view();
    let driven = view
        .of(pedestrian::KIND)
        .filter(|it| it.get(pedestrian::STANCE) == Stance::Seated)
        .filter_map(|it| view.get(it.parent()?));
    driven.map(|it| (it.id(), (it.get(vehicle::POS), it.get(vehicle::VEL)))).collect()
}

/// Two-way round a square of 200 m, whose west side is at x = 0. The player stands beside that.
fn ring(traffic: u16, one_way: bool) -> Yard {
    let corners = [[0, 0, -100], [0, 0, 100], [200, 0, 100], [200, 0, -100]];
    let sides = (0..4).map(|side| json!({"points": [corners[side], corners[(side + 1) % 4]], "width": 10, "one_way": one_way}));
    sides
        .fold(Yard::new(), |yard, side| yard.with("roads", side))
        .rules(json!({"traffic": traffic, "police": false}))
}

#[test]
fn main_town_keeps_flowing() {
    let minutes = if crate::scenario::is_long_run() { 30 } else { 6 };
    let mut it = Scenario::new(level("main-riverside"), 1);
    let (mut before, mut since) = (cars(&it), BTreeMap::new());
    let mut stood_long = std::collections::BTreeSet::new();
    for second in 0..minutes * 60 {
        it.run(60);
        let now = cars(&it);
        for (id, (pos, vel)) in &now {
            let stood_s = second
                - *since
                    .entry(*id)
                    .and_modify(|it| *it = if vel.length() > 0.5 { second } else { *it })
                    .or_insert(second);
            stood_long.extend((stood_s > 60).then_some(*id));
            assert!(
                before.contains_key(id) || pos.distance(it.place(0)) > 50.0,
                "one appeared at {pos}"
            );
        }
        let gone = before.iter().filter(|(id, _)| it.room.view().get(**id).is_none());
        gone.for_each(|(_, (pos, _))| {
            assert!(pos.distance(it.place(0)) > 50.0, "one vanished at {pos}")
        });
        assert!(
            second < 10
                || now.len() >= 28 && now.values().filter(|it| it.1.length() > 1.0).count() >= 10,
            "at {second} s"
        );
        before = now;
    }
    assert!(stood_long.len() * 50 < since.len(), "{} of {}", stood_long.len(), since.len());
    assert_eq!(["out_of_world", "red_lights_run"].map(|name| it.counter(name)), [0, 0]);
    assert!(
        it.counter("traffic_m") > minutes as u64 * 250_000 / 30
            && it.counter("traffic_crashes") < 10
    );
}

#[test]
fn numbers_follow_the_level_or_the_rules_and_are_there_before_the_first_player() {
    let rules = json!({"traffic": 5, "crowd": 9});
    for (content, expected) in [
        (level("main-riverside"), [32, 40]),
        (level("test-streets"), [0, 24]),
        (ruled("test-streets", rules), [5, 9]),
    ] {
        let mut host =
            tickhost_net::HostSession::new(content, Setup::new(1), HostSettings::default());
        host.warm_up();
        let counters = BTreeMap::from_iter(host.simulation().game().counters());
        assert_eq!([counters["traffic"], counters["crowd"]], expected);
    }
}

#[test]
fn cars_keep_their_side_their_way_and_their_distance() {
    for (yard, aside_m) in
        [(ring(12, false), -2.5), (ring(12, false).on_the_left(), 2.5), (ring(12, true), 0.0)]
    {
        let (mut it, mut seen) = (yard.person([-20.0, 0.0]).open(), 0);
        for _ in 0..240 {
            it.run(30);
            let cars = cars(&it);
            for (id, (pos, vel)) in
                cars.iter().filter(|(_, (pos, _))| pos.x < 20.0 && pos.z.abs() < 70.0)
            {
                assert!(
                    (pos.x - aside_m * vel.z.signum()).abs() < 0.4
                        && (aside_m != 0.0 || vel.z > 0.0),
                    "{pos} {vel}"
                );
                assert!(cars.iter().all(|(other, it)| other == id
                    || (it.0.x - pos.x).abs() > 2.0
                    || it.0.distance(*pos) > 6.0));
                seen += 1;
            }
        }
        assert!(seen > 200 && it.counter("traffic_crashes") == 0);
    }
}

#[test]
fn no_car_crosses_a_line_on_red_by_the_plan_that_a_page_is_given() {
    let mut it = Scenario::new(ruled("test-streets", json!({"traffic": 30})), 1);
    let scene: serde_json::Value =
        City::describe(it.room.content().map()).unwrap().parse().unwrap();
    let number = |it: &serde_json::Value| it.as_f64().unwrap() as f32;
    let [green_s, amber_s, red_s] =
        ["green_s", "amber_s", "red_s"].map(|key| number(&scene["light_plan"][key]));
    let (slot_s, mut before, mut crossed, mut waited) =
        (green_s + amber_s + red_s, cars(&it), 0, 0);
    for _ in 0..3000 {
        it.run(6);
        let now = cars(&it);
        for light in scene["lights"].as_array().unwrap() {
            for way in light["approaches"].as_array().unwrap() {
                let line: Vec3 = serde_json::from_value(way["pos"].clone()).unwrap();
                let ahead = tickhost_core::math::heading(number(&way["yaw"]));
                let seconds = (it.room.tick() as f32 / 60.0 + number(&light["offset_s"])
                    - slot_s * number(&way["group"]))
                .rem_euclid(2.0 * slot_s);
                for (id, (pos, vel)) in now.iter().filter(|(_, it)| it.0.distance(line) < 5.0) {
                    let nose_m = |pos: Vec3| (pos - line).dot(ahead) + 1.8;
                    if before.get(id).is_some_and(|was| nose_m(was.0) < 0.0)
                        && nose_m(*pos) >= 0.0
                        && vel.dot(ahead) > 0.0
                    {
                        assert!(
                            seconds < green_s + amber_s + 0.3,
                            "{id} at {seconds} s of its cycle"
                        );
                        crossed += 1;
                    }
                    waited += u32::from(vel.length() < 0.1 && seconds > green_s);
                }
            }
        }
        before = now;
    }
    assert!(
        crossed > 100 && waited > 1000 && it.room.view().of(junction::KIND).count() == 0,
        "{crossed} {waited}"
    );
}

#[test]
fn junction_is_switched_by_hand() {
    let mut it = Scenario::new(ruled("test-streets", json!({"traffic": 30})), 1);
    it.walk_to(0, [33.0, 0.0]).walk_to(0, [33.0, 31.8]);
    for group in 0..2 {
        it.act(0, Prompt::Use);
        assert_eq!(
            it.room.view().of(junction::KIND).map(|it| it.get(junction::GREEN)).collect::<Vec<_>>(),
            [group]
        );
        it.run(600);
        // How often a car comes up to the junction's middle along X, and along Z.
        let mut entering = [0, 0];
        for _ in 0..600 {
            it.run(10);
            for (pos, vel) in cars(&it).into_values() {
                let to = (Vec3::new(45.0, 0.0, 45.0) - pos).with_y(0.0);
                entering[usize::from(to.z.abs() > to.x.abs())] +=
                    u32::from((8.5..10.0).contains(&to.length()) && vel.dot(to) > 5.0);
            }
        }
        assert!(
            entering[usize::from(group)] > 0 && entering[usize::from(1 - group)] == 0,
            "{entering:?}"
        );
    }
    it.act(0, Prompt::Use);
    assert_eq!(it.room.view().of(junction::KIND).count(), 0);
}

#[test]
fn side_street_gives_way() {
    let road = |points: serde_json::Value, class: &str| json!({"points": points, "width": 10, "class": class});
    let yard = Yard::new().person([14.0, 14.0]).rules(json!({"traffic": 8, "police": false}));
    let yard = yard.with("roads", road(json!([[0, 0, -200], [0, 0, 0], [0, 0, 200]]), "main"));
    let mut it =
        yard.with("roads", road(json!([[-200, 0, 0], [0, 0, 0], [200, 0, 0]]), "street")).open();
    let mut speeds = [Vec::new(), Vec::new()];
    for _ in 0..3000 {
        it.run(6);
        for (pos, vel) in cars(&it)
            .into_values()
            .filter(|(pos, vel)| (12.0..16.0).contains(&pos.length()) && vel.dot(*pos) <= 0.0)
        {
            speeds[usize::from(pos.z.abs() > pos.x.abs())].push(vel.length());
        }
    }
    let [side, main] = speeds.map(|it| it.iter().sum::<f32>() / it.len() as f32);
    assert!(side < 4.0 && main > side * 1.4 && it.counter("traffic_crashes") == 0, "{side} {main}");
}

#[test]
fn cars_go_round_what_blocks_their_lane() {
    for blocked in [
        ring(6, true).parked("van", [0.0, 0.0], 0.0).person([-20.0, 0.0]),
        ring(6, true).person([0.0, 0.0]),
    ] {
        let (mut it, mut passed) = (blocked.open(), std::collections::BTreeSet::new());
        for _ in 0..360 {
            it.run(30);
            passed.extend(
                cars(&it)
                    .into_iter()
                    .filter(|(_, (pos, _))| pos.x < 9.0 && pos.z.abs() < 3.0)
                    .map(|it| it.0),
            );
        }
        assert_eq!((passed.len(), it.counter("traffic_crashes"), it.health(0)), (6, 0, 100));
    }
}

#[test]
fn car_that_is_knocked_off_its_lane_finds_it_again() {
    // It waits behind somebody, and is rammed from the side.
    let mut it = ring(1, true).driven("sedan", [-14.0, -0.5], 90.0).person([0.0, 6.0]).open();
    it.until(6000, |it| {
        cars(it).values().any(|(pos, vel)| pos.length() < 9.0 && vel.length() < 1.0)
    });
    let (&car, _) = cars(&it).first_key_value().unwrap();
    it.hold(0, FORWARD).until(300, |it| it.get(car, vehicle::HEALTH) < 1000);
    it.until(300, |it| it.get(car, vehicle::POS).x > 2.5);
    it.hold(0, BACK).run(240);
    it.hold(0, IDLE).until(3000, |it| {
        cars(it).get(&car).is_some_and(|(pos, _)| pos.z > 60.0 && pos.x.abs() < 0.5)
    });
}

#[test]
fn carjacked_driver_runs_away() {
    let mut it = ring(1, true).person([0.0, 0.0]).open();
    it.until(6000, |it| {
        cars(it).values().any(|(pos, vel)| pos.length() < 9.0 && vel.length() < 0.3)
    });
    let (driver, z) = (it.those(Role::Driver)[0], cars(&it).into_values().next().unwrap().0.z);
    it.hold(0, CityInput { run: true, move_x: 0.15, ..BACK })
        .until(90, |it| it.player(0, player::PROMPT) == Prompt::Carjack && it.place(0).z < z + 1.0);
    it.hold(0, IDLE).get_in(0);
    it.until(300, |it| it.get(driver, pedestrian::MOOD) == Mood::Fleeing);
    it.run(180);
    assert!(it.place_of(driver).distance(it.place(0)) > 15.0);
}

#[test]
fn reset_clears_the_traffic() {
    let mut it = Scenario::new(ruled("test-streets", json!({"traffic": 9})), 1);
    let before = cars(&it);
    it.happenings.push(Happening::ResetLevel);
    it.run(240);
    assert!(
        before.len() == 9
            && before.keys().all(|&id| it.room.view().get(id).is_none())
            && it.vehicles().len() == 10
    );
}

#[test]
fn enemies_are_seen_at_any_distance_and_traffic_only_near() {
    let mut settings = HostSettings::default();
    settings.interest_radius_m = 30.0;
    let content =
        ruled("test-streets", json!({"traffic": 20, "chasers": {"on_foot": 1, "in_cars": 1}}));
    let mut room = Harness::new(content, Setup::new(1), settings);
    let me = room.join(LinkSettings::new(20.0));
    room.run(std::time::Duration::from_millis(1500));
    let (_, view) = room.client(me).snapshot().unwrap();
    let roles: Vec<_> = view.of(pedestrian::KIND).map(|it| it.get(pedestrian::ROLE)).collect();
    assert_eq!((roles, view.of(vehicle::KIND).count()), (vec![Role::Chaser; 2], 2));
}

#[test]
fn counters_have_the_cars_wanted_and_the_drivers_on_foot() {
    let road = json!({"points": [[0, 0, -150], [0, 0, 20]], "width": 8, "one_way": true});
    let on = json!({"points": [[0, 0, 20], [40, 0, 20]], "width": 8, "one_way": true});
    let side = json!({"points": [[0, 0, 20], [-40, 0, 20]], "width": 8, "one_way": true});
    let yard =
        Yard::new().person([0.0, 40.0]).with("roads", road).with("roads", on).with("roads", side);
    let mut it = yard.rules(json!({"traffic": 2, "police": false})).open();
    assert_eq!(["traffic_wanted", "drivers_on_foot"].map(|name| it.counter(name)), [2, 0]);
    it.until(3600, |it| it.counter("drivers_on_foot") == 1);
}

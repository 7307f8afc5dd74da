use tickhost_core::math::{Vec3, vec3};
use tickhost_core::{Game, Happening};

use crate::scenario::*;

fn alarm(it: &Scenario) -> bool {
    it.room.view().of(clock::KIND).next().unwrap().get(clock::ALARM)
}

fn tally(it: &Scenario) -> [u16; 3] {
    [record::KILLS, record::ALARMS, record::SIGHTINGS].map(|field| it.record(0, field))
}

fn lenses(it: &Scenario) -> Vec<Lens> {
    it.room.view().of(camera::KIND).map(|it| it.get(camera::LENS)).collect()
}

/// A guarded zone from z = 0 to 60, and a player just outside it.
fn zone() -> Yard {
    Yard::new()
        .person([0.0, -2.0])
        .with("zones", json!({"sort": "guarded", "pos": [0, 0, 30], "size": [60, 5, 60]}))
}

fn sentry(role: &str, z: f32, yaw_deg: f32) -> serde_json::Value {
    json!({"role": role, "pos": [0, 0, z], "yaw_deg": yaw_deg})
}

#[test]
fn compound_can_be_crossed_unseen() {
    let mut it = Scenario::new(level("test-compound"), 1);
    it.walk_to(0, [-27.0, -13.0]).walk_to(0, [-27.0, 21.0]);
    assert!(it.record(0, record::TRESPASSING) && it.record(0, record::NEAR_SENTRIES));
    it.walk_to(0, [14.6, 21.0]).walk_to(0, [14.6, 22.8]).act(0, Prompt::OpenDoor);
    it.walk_to(0, [14.6, 30.0]);
    assert_eq!((alarm(&it), tally(&it), it.record(0, record::TRESPASSING)), (false, [0; 3], false));
}

#[test]
fn being_seen_raises_the_alarm_and_a_reset_ends_it() {
    let mut it = Scenario::new(level("test-compound"), 1);
    let guards = it.those(Role::Guard);
    it.walk_to(0, [-27.0, -13.0]).walk_to(0, [-27.0, -22.0]).walk_to(0, [-14.0, -22.0]);
    it.hold(0, CityInput { move_x: 0.7, move_z: 0.7, ..IDLE })
        .until(600, |it| it.record(0, record::SEEN));
    it.hold(0, IDLE).until(1800, alarm);
    it.run(20);
    assert!(tally(&it)[1] == 1 && tally(&it)[2] >= 1);
    assert!(
        guards
            .iter()
            .all(|&id| [Mood::Searching, Mood::Chasing].contains(&it.get(id, pedestrian::MOOD)))
    );
    it.until(900, |it| it.health(0) < 100);
    it.happenings.push(Happening::ResetLevel);
    it.run(10);
    assert_eq!((alarm(&it), tally(&it), it.those(Role::Guard).len()), (false, [0; 3], 3));
}

#[test]
fn guard_grows_suspicious_forgets_and_is_sure() {
    let mut it = zone().with("people", sentry("guard", 17.0, 180.0)).open();
    let guard = it.those(Role::Guard)[0];
    let mood = |it: &Scenario| it.get(guard, pedestrian::MOOD);
    it.run(300);
    assert_eq!(mood(&it), Mood::Calm, "they are outside the zone");
    it.hold(0, FORWARD).until(90, |it| mood(it) == Mood::Suspicious);
    it.hold(0, BACK).until(120, |it| mood(it) == Mood::Searching);
    it.run(200);
    it.hold(0, IDLE).until(2400, |it| mood(it) == Mood::Calm && it.place_of(guard).z > 16.4);
    assert_eq!((alarm(&it), tally(&it)), (false, [0, 0, 1]));
    it.walk_to(0, [0.0, 1.0]).until(200, |it| mood(it) == Mood::Chasing && alarm(it));
}

#[test]
fn guard_hears_a_runner_and_a_shot_but_not_a_walker() {
    for (held, is_heard) in [
        (FORWARD, false),
        (SPRINT, true),
        (
            CityInput {
                slot: PISTOL,
                trigger: true,
                aims: true,
                aim: Vec3::NEG_Z * 90.0,
                ..FORWARD
            },
            true,
        ),
    ] {
        let mut it = zone().with("people", sentry("guard", 17.0, 0.0)).open();
        it.hold(0, held).until(600, |it| it.place(0).z > 13.0);
        assert_eq!(it.get(it.those(Role::Guard)[0], pedestrian::MOOD) != Mood::Calm, is_heard);
    }
}

#[test]
fn patrol_goes_round_and_a_kill_is_counted() {
    let guard = json!({"role": "guard", "pos": [0, 0, 30], "patrol": [[10, 0, 30], [10, 0, 40]]});
    let mut it = zone().with("people", guard).open();
    let guard = it.those(Role::Guard)[0];
    for [x, z] in [[10.0, 30.0], [10.0, 40.0], [0.0, 30.0]] {
        it.until(900, |it| it.place_of(guard).distance(vec3(x, 0.0, z)) < 0.6);
    }
    while it.get(guard, pedestrian::HEALTH) > 0 {
        it.shoot(0, RIFLE, it.place_of(guard) + Vec3::Y * 1.7);
    }
    it.run(600);
    assert_eq!((tally(&it)[0], it.get(guard, pedestrian::STATUS)), (1, Status::Dead));
}

#[test]
fn civilian_runs_and_raises_the_alarm_unless_stopped() {
    for is_darted in [false, true] {
        let mut it = zone().with("people", sentry("civilian", 8.0, 180.0)).open();
        let civilian = it.those(Role::Civilian)[0];
        it.walk_to(0, [0.0, 1.0])
            .until(200, |it| it.get(civilian, pedestrian::MOOD) == Mood::Fleeing);
        if is_darted {
            it.shoot(0, TRANQUILIZER, it.place_of(civilian) + Vec3::Y * 1.7);
        }
        it.run(240);
        assert_eq!(alarm(&it), !is_darted);
    }
}

#[test]
fn camera_sweeps_and_can_be_switched_off_or_destroyed() {
    // It looks along +X, and reaches the player's place only at one end of its sweep.
    let camera = json!({"pos": [0, 3, 12], "yaw_deg": 90, "sweep_deg": 90});
    let yard = || {
        zone()
            .with("cameras", camera.clone())
            .with("stations", json!({"sort": "kiosk", "pos": [1.2, 0, -2], "switches": "cameras"}))
            .open()
    };
    let mut it = yard();
    it.run(240);
    it.walk_to(0, [0.0, 1.0]);
    assert!(it.until(600, alarm) > 120, "it looks away at first");
    assert_eq!(it.room.view().of(camera::KIND).next().unwrap().get(camera::SEES), Some(it.id(0)));

    let (mut off, mut shot) = (yard(), yard());
    off.act(0, Prompt::Use);
    shot.shoot(0, TRANQUILIZER, vec3(0.0, 3.0, 12.0)).shoot(0, PISTOL, vec3(0.0, 3.2, 12.0));
    assert_eq!(lenses(&shot), [Lens::On], "it has 40 health, and no head");
    shot.shoot(0, PISTOL, vec3(0.0, 3.0, 12.0));
    for (it, lens) in [(&mut off, Lens::Off), (&mut shot, Lens::Destroyed)] {
        it.walk_to(0, [0.0, 1.0]).run(1200);
        assert_eq!((alarm(it), lenses(it)), (false, vec![lens]));
        it.happenings.push(Happening::ResetLevel);
        it.run(1);
        assert_eq!(lenses(it), [Lens::On]);
    }
}

#[test]
fn being_seen_in_a_restricted_zone_brings_heat() {
    let yard = Yard::new()
        .person([0.0, -2.0])
        .with("zones", json!({"sort": "restricted", "pos": [0, 0, 30], "size": [60, 5, 60]}));
    let mut it =
        yard.with("people", sentry("contact", 20.0, 0.0)).rules(json!({"police": true})).open();
    assert_eq!(it.record(0, record::STARS), 0);
    it.hold(0, FORWARD).until(120, |it| it.record(0, record::STARS) == 2);
}

#[test]
fn game_file_adds_restricted_zones() {
    let under = |depth_m: f32| {
        let zones = json!([{"pos": [0, 0, 30], "size": [60, 5, depth_m]}]);
        let file = json!({"version": 1, "rules": {"police": true}, "restricted_zones": zones});
        let yard = zone().with("people", sentry("contact", 20.0, 0.0));
        yard.content().with_game_file("a.json", file.to_string())
    };
    let fault = under(0.0).err().unwrap().to_string();
    assert!(fault.contains("restricted_zones[0].size"), "{fault}");

    let mut it = Scenario::new(under(60.0).unwrap(), 1);
    let described: serde_json::Value =
        City::describe(it.room.content().map()).unwrap().parse().unwrap();
    assert_eq!(described["zones"][0]["sort"], "restricted");
    assert_eq!(it.record(0, record::STARS), 0);
    it.hold(0, FORWARD).until(120, |it| it.record(0, record::STARS) == 2);
}

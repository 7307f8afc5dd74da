//! Facts and commands.

use tickhost_core::Happening;

use super::*;

/// Whether each condition holds, a moment after the commands.
fn holding(
    yard: impl Fn() -> Yard,
    base: &Value,
    commands: Value,
    script: impl Fn(&mut Scenario),
    conditions: &[Value],
) -> Vec<bool> {
    let check = |when: &Value| {
        let mut mission = base.clone();
        let names: Vec<_> =
            base["actors"].as_object().into_iter().flat_map(|it| it.keys()).collect();
        let commands = [&[json!({"spawn": names})][..], commands.as_array().unwrap()].concat();
        let asked = json!({"all": [when, {"did": {"deed": "drop", "item": "dart"}}]});
        mission["stages"] = json!([stage("a", commands.into(), asked)]);
        let mut it = begun(yard(), mission);
        let before = Scenario::new(it.room.content().clone(), 1).census()["station"];
        script(&mut it);
        it.command(0, CityCommand::Drop { slot: 14, count: 1 }).run(6);
        let has_held = it.ending(0).is_some();
        assert_eq!(
            (it.phone(0, PhoneCommand::Abandon).census()["station"], it.census()["gem"]),
            (before, 0)
        );
        has_held
    };
    conditions.iter().map(check).collect()
}

/// Each holds after the commands and the script, and none without them.
#[track_caller]
fn turn(
    yard: impl Fn() -> Yard + Copy,
    base: Value,
    commands: Value,
    script: impl Fn(&mut Scenario),
    conditions: &[Value],
) {
    assert_eq!(holding(yard, &base, json!([]), |_| {}, conditions), vec![false; conditions.len()]);
    assert_eq!(holding(yard, &base, commands, script, conditions), vec![true; conditions.len()]);
}

fn at(x: f32, z: f32) -> Value {
    json!({"pos": [x, 0, z]})
}

#[test]
fn commands_change_what_players_have_and_the_clock() {
    let commands = json!([
        {"give": {"item": "gem"}}, {"lay": {"item": "gem", "at": "p"}}, {"take": {"item": "shells", "count": 25}},
        {"pay": 50}, {"take": {"item": "cash", "count": 10}}, {"stars": 2}, {"clock": 3}, {"score": 4}, {"alarm": "p"},
    ]);
    turn(
        Yard::new,
        json!({"places": {"p": at(9.0, 9.0)}}),
        commands,
        |it| it.run(60),
        &[
            json!({"items": {"item": "gem", "at_least": 1}}),
            json!({"lying": {"item": "gem", "at_least": 1}}),
            json!({"items": {"item": "shells", "at_least": 5, "at_most": 5}}),
            json!({"cash": {"at_least": 240, "at_most": 240}}),
            json!({"stars": {"at_least": 2}}),
            json!({"hour": {"at_most": 4}}),
            json!({"score": {"at_least": 4}}),
            json!({"alarm": true}),
            json!({"seconds": {"at_least": 1}}),
        ],
    );
}

#[test]
fn levels_things_are_bound_and_worked() {
    let yard = || {
        (Yard::new().with("doors", json!({"pos": [10, 0, 0], "size": [1.2, 2.2]})))
            .with("cameras", json!({"pos": [20, 3, 0]}))
            .with("stations", json!({"sort": "garage", "pos": [0, 0, -9]}))
    };
    let base = json!({
        "places": {"d": at(10.0, 0.0), "c": at(20.0, 0.0), "g": at(0.0, -9.0), "v": at(-9.0, 0.0), "b": at(0.0, 9.0)},
        "actors": {
            "door": {"door": {"at": "d"}}, "camera": {"camera": {"at": "c"}}, "garage": {"garage": {"at": "g"}},
            "car": {"vehicle": {"class": "van", "at": "v", "locked": true}}, "box": {"container": {"at": "b"}},
        },
    });
    let commands = json!([{"lock": "door"}, {"lock": "box"}, {"unlock": "car"}, {"switch": {"actor": "camera", "on": false}}]);
    turn(
        yard,
        base.clone(),
        commands,
        |it| _ = it.walk_to(0, [0.0, -9.0]),
        &[
            json!({"locked": "door"}),
            json!({"locked": "box"}),
            json!({"not": {"locked": "car"}}),
            json!({"not": {"working": "camera"}}),
            json!({"inside": "garage"}),
            json!({"near": {"actor": "garage", "metres": 2}}),
        ],
    );
    let script = |it: &mut Scenario| {
        (0..3).for_each(|_| _ = it.shoot(0, RIFLE, vec3(20.0, 3.0, 0.0)));
        it.shoot(0, RIFLE, vec3(-9.0, 1.0, 0.0));
        it.walk_to(0, [10.6, -1.0]).act(0, Prompt::OpenDoor);
        let into = it.walk_to(0, [0.0, 8.0]).act(0, Prompt::Open);
        it.command(0, CityCommand::Put { into, slot: 11, count: 3 });
    };
    turn(
        yard,
        base,
        json!([]),
        script,
        &[
            json!({"destroyed": "camera"}),
            json!({"health": {"actor": "car", "at_most": 99}}),
            json!({"open": "door"}),
            json!({"open": "box"}),
            json!({"items": {"actor": "box", "item": "shells", "at_least": 3}}),
            json!({"did": {"deed": "put", "actor": "box", "item": "shells"}}),
        ],
    );
}

#[test]
fn guards_and_cameras_see_one_who_comes_onto_their_ground() {
    let yard = || Yard::new().with("cameras", json!({"pos": [2, 3, 18], "yaw_deg": 180}));
    let base = json!({
        "places": {"post": {"pos": [0, 0, 18], "yaw_deg": 180, "radius": 12}},
        "actors": {"guard": {"person": {"role": "guard", "at": "post", "guards": "post"}}, "camera": {"camera": {"at": "post"}}},
    });
    turn(
        yard,
        base,
        json!([]),
        |it| it.walk_to(0, [0.0, 8.0]).run(240),
        &[
            json!({"phase": {"actor": "guard", "is": "alert"}}),
            json!({"sees": "camera"}),
            json!({"sightings": {"at_least": 1}}),
            json!({"alarms": {"at_least": 1}}),
            json!({"health": {"at_most": 99}}),
        ],
    );
}

#[test]
fn carjacking_buying_and_ramming_are_facts() {
    let base = json!({
        "places": {"v": at(-2.0, 0.0), "s": at(6.0, 0.0), "lamp": at(-2.0, 150.0)},
        "actors": {
            "car": {"vehicle": {"class": "sedan", "at": "v"}},
            "driver": {"person": {"role": "driver", "at": "v", "drives": "car"}},
            "shop": {"shop": {"at": "s", "items": [{"item": "key", "price": 7}]}},
            "post": {"piece": {"at": "lamp"}},
        },
    });
    let yard = || Yard::new().with("furniture", json!({"sort": "lamp", "pos": [-2, 0, 150]}));
    let script = |it: &mut Scenario| {
        let from = it.walk_to(0, [6.0, 1.2]).act(0, Prompt::Open);
        it.command(0, CityCommand::Take { from, slot: 0, count: 1 })
            .walk_to(0, [-0.4, 0.4])
            .get_in(0);
        it.hold(0, FORWARD).until(900, |it| it.place(0).z > 152.0);
    };
    turn(
        yard,
        base,
        json!([]),
        script,
        &[
            json!({"did": {"deed": "buy", "actor": "shop", "item": "key"}}),
            json!({"cash": {"at_most": 193}}),
            json!({"did": {"deed": "carjack", "actor": "car"}}),
            json!({"destroyed": "post"}),
        ],
    );
}

#[test]
fn room_has_24_enemies_at_once_who_leave_others_alone() {
    let group = json!({"group": {"count": 20, "profile": "easy"}});
    let mission = json!({
        "lives": 0, "actors": {"a": group, "b": group},
        "stages": [
            stage("wait", json!([{"spawn": ["a", "b"]}]), json!({"seconds": {"at_least": 1}})),
            stage("fight", json!([{"remove": ["a"]}]), json!({"standing": {"actor": "b", "at_most": 19}})),
        ],
    });
    let yard = Yard::new()
        .person([0.0, 0.0])
        .person([0.0, 50.0])
        .with("role_spawns", json!({"role": "guard", "pos": [0, 0, 60]}));
    let mut it = Scenario::new(staged(yard, mission), 2);
    let before = it.census();
    it.phone(0, PhoneCommand::Accept(1)).run(30);
    let enemies = it.those(Role::Chaser);
    assert!(
        enemies.len() == 24
            && enemies.iter().all(|&id| it.get(id, pedestrian::LINK) == Some(it.id(0)))
    );
    it.run(60);
    assert_eq!(it.those(Role::Chaser).len(), 20);
    assert!(it.destroy(1, it.those(Role::Chaser)[0]).ends_within(1).0);
    assert_eq!(it.census(), before);
}

#[test]
fn what_does_not_fit_falls_and_a_released_vehicle_stays() {
    let commands = json!([{"give": {"item": "gem", "count": 6}}, {"spawn": ["kept", "lent"]}, {"release": "kept"}]);
    let car = json!({"vehicle": {"class": "van", "at": "p"}});
    let mission = json!({"places": {"p": at(20.0, 0.0)}, "actors": {"kept": car, "lent": car}, "stages": [stage("a", commands, never())]});
    let mut it = begun(Yard::new(), mission);
    let fallen = it
        .room
        .view()
        .of(pickup::KIND)
        .map(|it| (it.get(pickup::POS), it.get(pickup::COUNT)))
        .collect::<Vec<_>>();
    assert_eq!((it.carried(0, "gem"), fallen), (4, vec![(Vec3::ZERO, 2)]));
    it.run(600);
    assert_eq!(it.vehicles().len(), 2);
    it.command(0, CityCommand::Drop { slot: 0, count: 1 }).phone(0, PhoneCommand::Abandon);
    assert_eq!((it.census()["gem"], it.census()["pickup"], it.vehicles().len()), (0, 0, 1));
}

#[test]
fn junction_is_switched_until_the_mission_ends() {
    let mission = json!({"id": "m", "name": "M", "places": {"p": at(0.0, 0.0)}, "stages": [stage("a", json!([{"junction": {"at": "p", "green": 1}}]), never())]});
    let file = json!({"version": 1, "missions": [mission]});
    let mut it =
        Scenario::new(level("test-streets").with_game_file("a.json", file.to_string()).unwrap(), 1);
    let greens = |it: &Scenario| {
        it.room.view().of(junction::KIND).map(|it| it.get(junction::GREEN)).collect::<Vec<_>>()
    };
    assert_eq!(greens(it.phone(0, PhoneCommand::Accept(1))), [1]);
    it.happenings.push(Happening::ResetLevel);
    assert_eq!((it.ends_within(1).2, greens(&it)), ("The level was reset.".into(), vec![]));
}

#[test]
fn party_plays_together_and_a_mission_has_one_crew_at_a_time() {
    let mission =
        json!({"stages": [stage("a", json!([{"give": {"item": "gem", "each": true}}]), never())]});
    let mut it = Scenario::new(staged(Yard::new().person([0.0, 0.0]), mission), 1);
    for seat in [1, 2] {
        it.happenings.push(Happening::Join {
            seat: Seat(seat),
            name: String::new(),
            account: None,
            party: Some("p".into()),
        });
    }
    it.phone(1, PhoneCommand::Accept(1))
        .phone(0, PhoneCommand::Accept(1))
        .phone(0, PhoneCommand::Accept(999));
    assert_eq!(
        [0, 1, 2].map(|seat| (it.task(seat, task::MISSION), it.carried(seat, "gem"))),
        [(0, 0), (1, 1), (1, 1)]
    );
    assert_eq!(
        (it.notices(0), it.task(0, task::OFFERS)),
        (vec!["That job is not on offer."; 2], vec![0, 0])
    );
    it.phone(1, PhoneCommand::Abandon);
    assert_eq!([1, 2].map(|seat| it.task(seat, task::MISSION)), [0, 1]);
    it.leave(2);
    it.run(12);
    assert_eq!((it.census()["gem"], it.task(0, task::OFFERS)), (0, vec![1, 0]));
}

#[test]
fn stages_that_loop_take_a_step_each_and_fill_nothing() {
    let commands = json!([{"lay": {"item": "gem", "at": "p"}}, {"spawn": ["car"]}, {"score": 1}]);
    let actors = json!({"car": {"vehicle": {"class": "van", "at": "p"}}});
    let mut it = begun(
        Yard::new(),
        json!({"places": {"p": at(20.0, 0.0)}, "actors": actors, "stages": [{"id": "a", "do": commands, "next": "a"}]}),
    );
    let before = it.task(0, task::SCORE);
    it.run(1200);
    assert_eq!(
        (it.task(0, task::SCORE) - before, it.census()["pickup"], it.vehicles().len()),
        (200, 128, 1)
    );
}

#[test]
fn arrest_by_the_police_costs_a_life() {
    let mission = json!({"id": "m", "name": "M", "lives": 0, "stages": [stage("a", json!([{"stars": 1}]), json!({"did": {"deed": "busted"}}))]});
    let mut strict = mission.clone();
    strict["lives"] = 1.into();
    for (mission, ending) in [(mission, ""), (strict, "Everybody is out.")] {
        let file = json!({"version": 1, "rules": {"crowd": 0}, "missions": [mission]});
        let mut it = Scenario::new(
            level("test-streets").with_game_file("a.json", file.to_string()).unwrap(),
            1,
        );
        assert_eq!(
            (it.phone(0, PhoneCommand::Accept(1)).ends_within(40).2, it.counter("arrests")),
            (ending.into(), 1)
        );
    }
}

#[test]
fn terminals_pumps_and_first_aid_are_facts() {
    let base =
        json!({"places": {"t": at(4.0, 0.0)}, "actors": {"terminal": {"terminal": {"at": "t"}}}});
    let yard = || {
        Yard::new()
            .parked("sedan", [-1.6, 0.0], 0.0)
            .with("stations", json!({"sort": "pump", "pos": [-4.5, 0, 0]}))
    };
    let script = |it: &mut Scenario| {
        it.walk_to(0, [4.0, 1.2]).act(0, Prompt::Use);
        it.shoot(0, LAUNCHER, vec3(4.0, 0.0, 6.0)).run(200);
        it.command(0, CityCommand::Use(0)).walk_to(0, [0.0, 0.0]).get_in(0);
        it.press(0, CityInput::SERVICE).run(1);
    };
    let did = |deed| json!({"did": {"deed": deed}});
    turn(
        yard,
        base,
        json!([{"give": {"item": "first_aid"}}]),
        script,
        &["use", "consume", "refuel"].map(did),
    );
}

#[test]
fn driver_who_comes_before_their_car_still_goes_and_a_rival_comes_home() {
    let commands = json!([
        {"spawn": ["driver", "car"]}, {"send": {"actor": "driver", "through": ["a"], "speed_m_s": 10}},
        {"race": {"through": ["b", "c"], "rivals": {"count": 1, "class": "sports", "at": "grid", "speed_m_s": 10}}},
    ]);
    let mission = json!({
        "places": {"p": at(20.0, 0.0), "a": {"pos": [20, 0, 40], "radius": 9}, "grid": at(-20.0, 0.0), "b": at(-20.0, 20.0), "c": at(-20.0, 50.0)},
        "actors": {"driver": {"person": {"role": "driver", "at": "p", "drives": "car"}}, "car": {"vehicle": {"class": "van", "at": "p"}}},
        "stages": [stage("a", commands, json!({"all": [{"at": {"place": "a", "actor": "car"}}, {"rivals_home": {"at_least": 1}}]}))],
    });
    assert!(begun(Yard::new(), mission).ends_within(15).0);
}

#[test]
fn retry_takes_the_score_back_and_a_wave_takes_its_cars_away() {
    let mission = json!({
        "retries": 3, "lives": 0, "places": {"p": at(0.0, 0.0), "far": at(0.0, 50.0)},
        "actors": {"wave": {"group": {"at": "far", "count": 4, "class": "sedan"}}},
        "stages": [
            {"id": "a", "checkpoint": {"at": "p"}, "do": [{"score": 10}]},
            {"id": "b", "do": [{"spawn": ["wave"]}], "branches": [{"when": {"did": {"deed": "drop"}}, "go": "fail"}], "timer": {"seconds": 1, "go": "b"}},
        ],
    });
    let mut it = begun(Yard::new(), mission);
    it.command(0, CityCommand::Drop { slot: 14, count: 1 }).run(300);
    assert_eq!((it.notices(0).len(), it.task(0, task::SCORE), it.vehicles().len()), (1, 10, 4));
}

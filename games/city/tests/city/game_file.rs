use std::time::Duration;

use tickhost_core::{Game, Happening, Setup, Simulation};
use tickhost_net::{ClientSettings, Harness, HostSession, HostSettings, LinkSettings};

use crate::scenario::*;

const BRISK: &str = "\u{feff}{\"version\": 1, \"level\": \"test-crates\",\r\n\
    \"rules\": {\"walk_m_s\": 5, \"cars\": 1, \"crates\": false, \"spawns\": [4]}}\r\n";

#[test]
fn rules_change_the_room_and_its_prediction() {
    let content = level("test-crates").with_game_file("a.json", BRISK).unwrap();
    let mut room = Harness::new(content, Setup::new(1), HostSettings::default());
    let me = room.join_as(ClientSettings::default(), LinkSettings::new(150.0));
    room.run(Duration::from_secs(2));
    room.client_mut(me).set_input(FORWARD);
    room.run(Duration::from_secs(2));
    let view = room.host().simulation().view();
    let walker = view.of(player::KIND).next().unwrap();
    assert_eq!((walker.get(player::POS).x, walker.get(player::VEL).z), (12.0, 5.0));
    assert_eq!((view.of(vehicle::KIND).count(), view.of(cube::KIND).count()), (1, 0));
    assert!(room.client(me).stats().prediction_error_m.max() < 0.01);
}

#[test]
fn checkpoint_is_tied_to_its_game_file() {
    let content = level("test-crates");
    let bytes = Simulation::new(content.clone(), Setup::new(1)).checkpoint();
    assert!(Simulation::restore(content.with_game_file("a.json", BRISK).unwrap(), &bytes).is_err());
}

#[test]
fn faults_name_the_file_the_place_and_the_fix() {
    let rules = |rules: &str| format!(r#"{{"version": 1, "rules": {{{rules}}}}}"#);
    for (text, expected) in [
        ("{}".to_owned(), "a.json: version: it has none. Fix: add \"version\": 1."),
        (r#"{"version": 2, "new": 1}"#.into(), "the file is version 2. Fix: update tickhost."),
        (r#"{"version": 1, "game": "raid"}"#.into(), "a.json: game: it is for \"raid\""),
        (
            r#"{"version": 1, "level": "b"}"#.into(),
            "it is for \"b\", and the level is \"test-flat\"",
        ),
        (
            "{\n\"version\": 1,}".into(),
            "a.json:2:14: trailing comma. Fix: make the file valid JSON.",
        ),
        (rules(r#""walk": 1"#), "a.json:1:31: unknown field `walk`, expected one of `walk_m_s`"),
        (rules(r#""run_m_s": 2"#), "rules.run_m_s: it is 2. Fix: use a number from 3 to 9.72."),
        (rules(r#""cars": 5"#), "the level has 4 parking places. Fix: use 4 at most."),
        (rules(r#""spawns": [16]"#), "no spawn point 16. Fix: list numbers from 0 to 15."),
        (rules(r#""spawns": []"#), "rules.spawns: it is empty"),
        (rules(r#""fuse_s": 0"#), "rules.fuse_s: it is 0. Fix: use a number from 0.1 to 60."),
        (rules(r#""weather": {"climate": "hot"}"#), "unknown variant `hot`, expected one of"),
        (
            rules(
                r#""weather": {"script": [{"hour": 9, "sky": "rain"}, {"hour": 8, "sky": "snow"}]}"#,
            ),
            "rules.weather.script[1].hour: it is 8. Fix: use a number from 9 to 24.",
        ),
    ] {
        let error = level("test-flat").with_game_file("a.json", text).err().unwrap().to_string();
        assert!(error.contains(expected), "{error}");
    }
}

#[test]
fn room_warms_up_and_its_clock_then_starts() {
    let fast_day = r#"{"version": 1, "rules": {"start_hour": 23.5, "day_minutes": 1}}"#;
    let content = level("main-riverside").with_game_file("a.json", fast_day).unwrap();
    let mut host = HostSession::new(content, Setup::new(1), HostSettings::default());
    let minute = |host: &HostSession<City>| {
        host.simulation().view().of(clock::KIND).next().unwrap().get(clock::MINUTE)
    };
    assert!(!host.simulation().game().is_warm());
    host.warm_up();
    assert!(host.simulation().game().is_warm() && (20..600).contains(&host.simulation().tick()));
    assert_eq!(minute(&host), 23 * 60 + 30);
    (0..150).for_each(|_| host.step(Duration::ZERO));
    assert_eq!(minute(&host), 30);
}

#[test]
fn reset_puts_everything_back() {
    let mut it = Scenario::new(level("test-crates"), 2);
    let before = it.room.view();
    it.board(0);
    it.hold(0, FORWARD).run(240);
    it.happenings.push(Happening::ResetLevel);
    it.hold(0, CityInput::default()).run(120);
    let after = it.room.view();
    for kind in [player::KIND, vehicle::KIND, cube::KIND] {
        assert_eq!(before.of(kind).count(), after.of(kind).count());
        for (was, is) in before.of(kind).zip(after.of(kind)) {
            let [from, to] = [was, is].map(|it| it.world_pose().unwrap().pos);
            assert!(from.abs_diff_eq(to, 0.03), "{from} is at {to}");
        }
    }
    assert!(it.player(0, player::STANCE) == Stance::Foot && it.room.game().is_warm());
}

#[test]
fn mutated_file_is_read_or_refused_by_name() {
    let (content, mut rng, mut refused) = (level("test-crates"), tickhost_core::Rng::new(1), 0);
    for _ in 0..5000 {
        let mut letters: Vec<char> = BRISK.chars().collect();
        for _ in 0..=rng.below(3) {
            let at = rng.below(letters.len() as u32) as usize;
            letters[at] = *rng.pick(&['9', '-', 'e', '[', '{', '"', '.', '0', 'é', '\0']).unwrap();
        }
        match content.with_game_file("a.json", String::from_iter(letters)) {
            Ok(content) => drop(Scenario::new(content, 1)),
            Err(error) => refused += u32::from(error.to_string().starts_with("a.json:")),
        }
    }
    assert!((4500..5000).contains(&refused), "{refused}");
}

#[test]
fn unknown_class_is_refused_with_the_known_ones() {
    let text = r#"{"version": 1, "name": "A", "spawns": [{"pos": [0, 0, 0]}],
        "boxes": [{"pos": [0, -1, 0], "size": [20, 2, 20]}],
        "cars": [{"pos": [5, 0, 0], "classes": ["tank"]}]}"#;
    let error =
        tickhost_core::Content::<City>::load("a.json", text.into()).err().unwrap().to_string();
    let expected = "a.json: cars[0].classes: there is no vehicle class \"tank\". Fix: use one of";
    assert!(error.contains(expected), "{error}");
}

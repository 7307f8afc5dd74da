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
            "a.json:2:13: a comma follows the last item. Fix: remove it.",
        ),
        (rules(r#""walk": 1"#), "a.json:1:31: unknown field `walk`, expected one of `walk_m_s`"),
        (rules(r#""run_m_s": 2"#), "rules.run_m_s: it is 2. Fix: use a number from 3 to 9.72."),
        (rules(r#""cars": 5"#), "the level has 4 parking places. Fix: use 4 at most."),
        (rules(r#""spawns": [16]"#), "no spawn point 16. Fix: list numbers from 0 to 15."),
        (rules(r#""spawns": []"#), "rules.spawns: it is empty"),
        (rules(r#""damage": "all""#), "unknown variant `all`, expected one of `nobody`"),
        (
            rules(r#""loadout": [{"item": "ruby"}]"#),
            "a.json: rules.loadout[0].item: there is no item",
        ),
        (
            rules(r#""loadout": [{"item": "key", "count": 2}]"#),
            "count: it is 2. Fix: use a number from 1 to 1.",
        ),
        (rules(r#""prices": {"petrol": 2}"#), "rules.prices.petrol: there is no item"),
        (
            r#"{"version": 1, "items": [{"id": "key"}]}"#.into(),
            "items[0].id: \"key\" is an item already",
        ),
        (
            rules(r#""loadout": [{"item": "key"}, {"item": "key"}]"#),
            "loadout[1].item: it is listed twice",
        ),
        (
            json!({"version": 1, "items": [{"id": "a", "name": "a".repeat(101)}]}).to_string(),
            "items[0].name (its bytes): it is 101",
        ),
        (
            rules(r#""chasers": {"class": "tank"}"#),
            "rules.chasers.class: there is no such vehicle class",
        ),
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
fn faults_in_a_level_name_the_place_and_the_fix() {
    let at = |pos: &str| format!(r#""pos": [{pos}]"#);
    let (here, by_the_wall) = (at("5, 0, 0"), at("0, 0, 5"));
    for (more, expected) in [
        (
            format!(r#""cars": [{{{here}, "classes": ["tank"]}}]"#),
            "cars[0].classes: there is no vehicle class \"tank\". Fix: use one of",
        ),
        (
            format!(r#""cars": [{{{by_the_wall}, "classes": ["compact", "bus"]}}]"#),
            "cars[0].classes: a bus would be inside something",
        ),
        (format!(r#""cars": [{{{here}}}, {{{here}}}]"#), "cars[1].pos: it is inside cars[0]"),
        (format!(r#""crates": [{{{here}}}, {{{here}}}]"#), "crates[1].pos: it is inside crates[0]"),
        (
            format!(r#""furniture": [{{{here}, "sort": "bin"}}, {{{here}, "sort": "lamp"}}]"#),
            "furniture[1].pos: it is inside furniture[0]",
        ),
        (
            format!(r#""furniture": [{{{here}, "sort": "bim"}}]"#),
            "there is no sort `bim`. Fix: did you mean `bin`?",
        ),
        (
            format!(r#""ladders": [{{{}, "height": 2}}]"#, at("0, 0, 8")),
            "ladders[0].height: its landing is inside boxes[1]",
        ),
        (
            format!(r#""lifts": [{{{}, "size": [2, 2], "stops": [400]}}]"#, at("0, 3900, 0")),
            "lifts[0].stops: it reaches 4300 m",
        ),
        (
            format!(r#""pickups": [{{{here}, "item": "ruby"}}]"#),
            "pickups[0].item: there is no item \"ruby\". Fix: use one of cash",
        ),
        (
            format!(r#""people": [{{{here}, "role": "king"}}]"#),
            "people[0].role: there is no role \"king\"",
        ),
        (
            format!(
                r#""stations": [{{{here}, "sort": "crate", "items": [{{"item": "pistol", "count": 9}}]}}]"#
            ),
            "stations[0].items: they do not fit in 8 slots",
        ),
        (
            format!(r#""stations": [{{{here}, "sort": "pump", "hack": true}}]"#),
            "stations[0].hack: a station of this sort has no use for it",
        ),
        (
            format!(r#""stations": [{{{here}, "sort": "keypad", "door": "a"}}]"#),
            "stations[0].door: no door with a keypad has this name",
        ),
        (format!(r#""doors": [{{{here}, "size": [0, 2]}}]"#), "doors[0].size: the width is 0 m"),
    ] {
        let text = format!(
            r#"{{"version": 1, "name": "A", "spawns": [{{"pos": [0, 0, 0]}}], {more}, "boxes":
            [{{"pos": [0, -1, 0], "size": [40, 2, 40]}}, {{"pos": [0, 3, 9], "size": [9, 6, 2]}}]}}"#
        );
        let error = tickhost_core::Content::<City>::load("a.json", text).err().unwrap().to_string();
        assert!(error.starts_with("a.json:") && error.contains(expected), "{error}");
    }
}

use tickhost_core::{Content, Game};
use tickhost_wilds::Wilds;

use crate::scenario::valley;

#[test]
fn level_is_a_seed_and_its_settings() {
    let region = r#""region":{"half_extent_m":256.0,"resolution":513}"#;
    let text = format!(r#"{{"version":1,"name":"main-valley","seed":{},{region}}}"#, u64::MAX);
    assert_eq!(valley(u64::MAX).text(), text);
}

#[test]
fn level_as_editors_save_it_reads_the_same() {
    let clean = "{\"version\": 1,\n\"name\": \"Vallée\",\n\"seed\": 9}";
    let saved = format!("\u{feff}{}\r\n\r\n", clean.replace('\n', "\r\n"));
    let [clean, saved] = [clean, &saved].map(|text| Wilds::import_level("a.wilds", text).unwrap());
    assert_eq!(clean, saved);
}

#[test]
fn bad_level_names_the_place_and_the_fix() {
    for (rest, expected) in [
        ("", "a.wilds:1:14: missing field `seed`"),
        (r#", "seed": 1, "spawn": [1, 2, 3]"#, "Fix: write [x, z]"),
        (r#", "seed": -1"#, "invalid value: integer `-1`"),
        (r#", "seed": 1, "sead": 2"#, "unknown field `sead`"),
        (r#", "seed": 1, "game": "city""#, r#"game: it is for "city". Fix: use one for "wilds"."#),
        (
            r#", "seed": 1, "spawn": [0, 5000]"#,
            "spawn: it is 5000. Fix: use a number from -4000 to 4000.",
        ),
        (
            r#", "seed": 1, "region": {"half_extent_m": 0}"#,
            "region.half_extent_m: it is 0. Fix: use a number from 32 to 512.",
        ),
        (
            r#", "seed": 1, "region": {"resolution": 65}"#,
            "region.resolution: it is 65. Fix: use a number from 257 to 1025.",
        ),
    ] {
        let error =
            Content::<Wilds>::load("a.wilds", format!(r#"{{"version": 1{rest}}}"#)).err().unwrap();
        assert!(error.to_string().contains(expected), "{error}");
    }
}

#[test]
fn bad_game_file_names_the_key() {
    for (rules, expected) in [
        (
            r#""pets_total": 5000"#,
            "a.json: rules.pets_total: it is 5000. Fix: use a number from 0 to 1024.",
        ),
        (
            r#""starting_pets": 11"#,
            "rules.starting_pets: it is 11. Fix: use a number from 0 to 10.",
        ),
        (r#""pets": 1"#, "unknown field `pets`"),
    ] {
        let text = format!(r#"{{"version": 1, "rules": {{{rules}}}}}"#);
        let error = valley(1).with_game_file("a.json", text).err().unwrap();
        assert!(error.to_string().contains(expected), "{error}");
    }
}

#[test]
fn name_and_resolution_follow_from_the_rest() {
    let text = r#"{"version": 1, "seed": 1, "region": {"half_extent_m": 64}}"#;
    let level = Wilds::import_level("maps/home.wilds", text).unwrap();
    assert!(level.contains(r#""name":"home""#) && level.contains(r#""resolution":129"#), "{level}");
}

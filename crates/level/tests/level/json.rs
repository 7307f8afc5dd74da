//! Reading and writing JSON, and what is said about text that is not a level.

use miette::Diagnostic;
use tickhost_level::{Level, LevelError};

use crate::{YARD, assert_says, yard};

fn edited(from: &str, to: &str) -> LevelError {
    assert!(YARD.contains(from), "{from}");
    Level::from_json("yard.json", &YARD.replacen(from, to, 1)).unwrap_err()
}

#[test]
fn round_trips() {
    for text in [yard().to_json(), yard().to_json_pretty()] {
        assert_eq!(Level::from_json("again.json", &text).unwrap(), yard());
    }
    assert!(!yard().to_json().contains('\n'));
    assert_says(
        yard().to_json_pretty(),
        &["\n    {\"pos\": [4.0, 0.0, 0.0], \"yaw_deg\": 90.0}\n"],
    );
}

#[test]
fn long_lists_wrap() {
    let mut level = yard();
    level.heightfields[0].heights = vec![0.125; 60];
    assert!(level.to_json_pretty().lines().all(|line| line.len() < 120));
}

#[test]
fn fault_names_file_place_and_fix() {
    let error = edited("[4, 4, 4]", "[4, 0, 4]");
    assert_eq!(
        error.to_string(),
        "yard.json:9:34: boxes[1].size: the height is 0 m. Fix: make it from 0.001 to 8000 m."
    );
    assert_eq!((error.line_column(), error.path()), (Some((9, 34)), "boxes[1].size"));
    let label = error.labels().unwrap().next().unwrap();
    assert!(YARD[label.offset()..].starts_with("[4, 4, 4]") && error.source_code().is_some());
}

#[test]
fn slips_get_a_suggestion() {
    assert_says(edited("\"color\"", "\"colour\""), &[":9:45: boxes[1].colour", "mean `color`?"]);
    assert_says(edited("\"boxes\"", "\"Boxes\""), &[":7:3:", "mean `boxes`?"]);
    assert_says(edited("yaw_deg", "yaw"), &["cars[0]", "mean `yaw_deg`?"]);
    assert_says(edited("grass", "gras"), &["boxes[0].look", "mean `grass`?"]);
    assert_says(edited("grass", "custard"), &["use one of `plain`, `grass`"]);
}

#[test]
fn wrong_values() {
    for (from, to, parts) in [
        ("[4, 4, 4]", "[4, 4]", ["boxes[1].size", "three numbers"]),
        ("[4, 4, 4]", "[4, 4, 4, 4]", ["boxes[1].size", "three numbers"]),
        ("[4, 4, 4]", "4", ["boxes[1].size", "three numbers"]),
        ("[4, 4, 4]", "[4, \"4\", 4]", [":9:38: boxes[1].size[1]", "without quotes"]),
        ("[4, 4, 4]", "[4, 1e99, 4]", ["boxes[1].size[1]", "too large"]),
        (", \"size\": [4, 4, 4]", "", [":9:5: boxes[1]", "`size` is missing"]),
        ("#c4695a", "red", ["boxes[1].color", "Fix: write it as \"#rrggbb\""]),
        ("[0, 1, 2]", "[0, -1, 2]", ["triangles[0][1]", "whole number"]),
        ("\"width\": 6", "\"width\": 6, \"width\": 7", ["roads[0]", "twice"]),
        ("[{\"pos\": [0, 0, 0]}]", "{\"pos\": [0, 0, 0]}", ["spawns", "a list in [ ]"]),
        ("[{\"pos\": [0, 0, 0]}]", "[[0, 0, 0]]", ["spawns[0]", "{\"pos\""]),
    ] {
        assert_says(edited(from, to), &parts);
    }
}

#[test]
fn broken_syntax() {
    assert_says(edited("5a\"}", "5a\"},"), &[":9:64:", "comma follows the last item"]);
    assert_says(edited("grass\"},", "grass\"}"), &[":9:5:", "missing comma"]);
    assert_says(edited("\"cars\"", "// parked\n\"cars\""), &[":5:3:", "no comments"]);
    assert_says(edited("\"cars\"", "“cars”"), &[":5:3:", "straight double quotes"]);
    assert_says(edited("90", "NaN"), &[":5:", "finite"]);
    assert_says(edited("6}]\n}", "6}]"), &["ends too soon"]);
    assert_says(Level::from_json("yard.json", " \n").unwrap_err(), &["yard.json", "empty"]);
    assert_says(Level::from_json("yard.json", "[1]").unwrap_err(), &["not a level"]);
}

#[test]
fn version_is_judged_first() {
    assert_says(edited("\"version\": 1,", ""), &["no `version`", "add \"version\": 1"]);
    assert_says(edited("\"version\"", "\"verison\""), &["did you mean \"version\""]);
    assert_says(edited("1,", "\"1\","), &[":2:14: version", "write \"version\": 1"]);
    assert_says(edited("1,", "2,"), &["version 2, newer", "upgrade"]);
    assert_says(edited("1,", "2, \"portals\": [],"), &["version 2, newer", "upgrade"]);
}

#[test]
fn every_cut_is_an_error() {
    for (cut, _) in YARD.char_indices() {
        assert_says(
            Level::from_json("cut.json", &YARD[..cut]).unwrap_err(),
            &["cut.json", "Fix: "],
        );
    }
}

//! The wilds from the command line.

use serde_json::{Value, json};

use crate::support::{Folder, wait_for};

#[test]
fn full_room_is_small_on_the_wire_and_its_replay_verifies() {
    let folder = Folder::new();
    let live =
        folder.run("sim --game wilds --players 16 --ticks 1200 --record a.tkr --json").json(0);
    assert_eq!(
        [&live["counts"]["player"], &live["counts"]["pet"], &live["out_of_world"]],
        [16, 96, 0]
    );
    assert!(live["snapshot_bytes_mean"].as_f64().unwrap() < 500.0, "{live}");
    assert_eq!(folder.run("replay verify a.tkr --json").json(0)["hash"], live["hash"]);
}

#[test]
fn stats_count_pets_and_fields_under_a_level_and_its_game_file() {
    let folder = Folder::new();
    folder.write("home.wilds", r#"{"version": 1, "seed": 5, "region": {"half_extent_m": 128}}"#);
    folder.write("home.game.json", r#"{"version": 1, "rules": {"pets_per_player": 2}}"#);
    assert_eq!(folder.run("check home.wilds home.game.json").status, 0);
    let server = folder.serve("serve --level home.wilds --addr 127.0.0.1:0");
    let pets = || {
        let stats: Value = server.text("/stats").parse().unwrap();
        json!([stats["pets"], stats["pet_fields"]])
    };
    assert_eq!(pets(), json!([0, 0]));
    let _bots = folder.start(&format!("bots {} --count 3 --seconds 120", server.url));
    wait_for(|| (pets() == json!([6, 3])).then_some(()));
}

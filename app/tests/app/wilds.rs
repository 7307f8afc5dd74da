//! The wilds from the command line, and hosted by a player.

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Command, Stdio};

use serde_json::{Value, json};

use crate::support::{Folder, get, wait_for};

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

#[test]
fn friends_join_a_host_whose_seat_has_no_socket() {
    let example = Path::new(env!("CARGO_BIN_EXE_tickhost")).with_file_name("examples/listen");
    // It quits when its input ends, so it does not outlive a test that fails.
    let mut host = Command::new(example)
        .arg("127.0.0.1:0")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .expect("`cargo test` builds the example, unless it is given one target");
    let url = BufReader::new(host.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    let health = || serde_json::from_slice::<Value>(&get(&url, "/health")).unwrap();
    writeln!(host.stdin.as_ref().unwrap(), "deploy\ndeploy\njump").unwrap();
    wait_for(|| (health()["clients"][0]["presses_taken"] == 1).then_some(()));
    assert_eq!(health()["clients"][0]["name"], "Host");

    let folder = Folder::new();
    let _friends = ["udp", "ws"]
        .map(|it| folder.start(&format!("bots {url} --count 1 --seconds 120 --lane {it}")));
    let expected = json!([{"local": 1, "udp": 1, "ws": 1}, 22]);
    wait_for(|| {
        Some(health()).filter(|it| json!([it["lanes"], it["counters"]["pets"]]) == expected)
    });
    drop(host.stdin.take());
    assert!(host.wait().unwrap().success());
}

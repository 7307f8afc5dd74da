use std::fs;

use serde_json::{Value, json};

use crate::support::{Folder, wait_for};

const SIM: &str = "sim --level test-crates --players 3 --ticks 600 --json";

#[test]
fn record_verify_export() {
    let folder = Folder::new();
    let live = folder.run(&format!("{SIM} --loss 0.1 --record a.tkr --trace a.jsonl")).json(0);
    let verdict = folder.run("replay verify a.tkr --json").json(0);
    assert_eq!([&verdict["ticks"], &verdict["hash"]], [&live["ticks"], &live["hash"]]);
    assert_eq!(verdict["truncated"], false);
    assert!(
        folder.run("replay export a.tkr").stdout
            == fs::read_to_string(folder.path().join("a.jsonl")).unwrap()
    );
    assert_eq!(folder.run(&format!("{SIM} --loss 0.1")).json(0)["hash"], live["hash"]);
}

#[test]
fn needs_no_other_file() {
    let folder = Folder::new();
    let level = json!({"version": 1, "name": "Mine", "spawns": [{"pos": [0, 0, 0]}], "boxes": [{"pos": [0, -1, 0], "size": [90, 2, 90]}]});
    folder.write("mine.json", &level.to_string());
    let live =
        folder.run("sim --level mine.json --players 2 --ticks 200 --record a.tkr --json").json(0);
    folder.write("mine.json", "edited");
    assert_eq!(folder.run("replay verify a.tkr --json").json(0)["hash"], live["hash"]);
}

#[test]
fn diff_names_tick_entity_and_field() {
    let folder = Folder::new();
    for flags in
        ["--record a.tkr", "--record b.tkr", "--record c.tkr --rtt-ms 2 --jitter-ms 1 --loss 0.6"]
    {
        folder.run(&format!("{SIM} {flags}"));
    }
    assert_eq!(folder.run("replay diff a.tkr b.tkr --json").json(0), Value::Null);
    let found = folder.run("replay diff a.tkr c.tkr --json").json(1);
    assert!(
        found["tick"].is_u64() && found["field"].is_string() && found.get("entity").is_some(),
        "{found}"
    );
}

#[test]
fn list_keeps_what_it_cannot_play() {
    let folder = Folder::new();
    folder.run(&format!("{SIM} --record whole.tkr")).json(0);
    let whole = fs::read(folder.path().join("whole.tkr")).unwrap();
    let mut flipped = whole.clone();
    flipped[whole.windows(4).rposition(|it| it == b"\xf7krV").unwrap() + 20] ^= 4;
    for (name, bytes) in [
        ("cut", &whole[..whole.len() * 3 / 4]),
        ("flipped", &flipped),
        ("newer", &[&whole[..8], &[9, 0, !9, !0], &whole[12..]].concat()),
        ("plain", b"\x1b[2J"),
    ] {
        fs::write(folder.path().join(format!("{name}.tkr")), bytes).unwrap();
    }
    let list = folder.run("replay list . --json").json(0);
    let status = |name: &str| {
        &list.as_array().unwrap().iter().find(|it| it["id"] == name).unwrap()["status"]
    };
    assert_eq!(
        ["whole", "cut", "newer", "plain"].map(status),
        ["complete", "truncated", "newer", "unversioned"]
    );
    assert!(folder.run("replay list .").stdout.contains("format version is 9"));

    assert_eq!(folder.run("replay verify cut.tkr --json").json(0)["truncated"], true);
    folder.run("replay verify flipped.tkr").assert_fails(1, "damaged");
    folder.run("replay export newer.tkr").assert_fails(1, "update tickhost");
    folder.run("replay verify none.tkr").assert_fails(1, "none.tkr: cannot read it");
    folder.run("replay list none").assert_fails(1, "cannot list it");
    let partial = folder.run("replay export flipped.tkr");
    assert!(partial.status == 1 && partial.stdout.lines().count() > 20);
}

#[test]
fn sync_test_passes() {
    let report = Folder::new()
        .run("sim --level test-crates --players 2 --ticks 200 --sync-test --json")
        .json(0);
    assert_eq!((&report["ticks"], report.get("desync")), (&json!(200), Some(&Value::Null)));
}

/// The file is of the first format, and of a simulation version that has gone or soon will.
#[test]
fn committed_city_recording_plays_whole() {
    let folder = Folder::new();
    fs::write(folder.path().join("a.tkr"), include_bytes!("../recordings/city-v1.tkr")).unwrap();
    let lines = folder.run("replay export a.tkr").stdout;
    assert_eq!(lines.lines().count(), 200);
    assert_eq!(
        lines.lines().last(),
        include_str!("../recordings/city-v1.last.json").lines().next()
    );
}

fn only_recording(folder: &Folder) -> Option<Value> {
    folder.run("replay list kept --json").json(0).get(0).cloned()
}

#[cfg(unix)]
#[test]
fn kill_loses_two_seconds_at_most() {
    let folder = Folder::new();
    let server = folder.serve("--addr 127.0.0.1:0 --level test-flat --record kept");
    let _bots = folder.start(&format!("bots {} --count 2 --seconds 100", server.url));
    let tick = wait_for(|| server.health()["tick"].as_u64().filter(|&tick| tick > 330));
    server.process.signal("KILL");

    let listed = wait_for(|| only_recording(&folder).filter(|it| it["status"] == "truncated"));
    let verdict = folder
        .run(&format!("replay verify kept/{} --json", listed["file"].as_str().unwrap()))
        .json(0);
    assert!(
        verdict["truncated"] == true && verdict["ticks"].as_u64() >= Some(tick - 120),
        "{verdict} at {tick}"
    );
    assert_eq!(listed["room_is_live"], false);
}

#[cfg(unix)]
#[test]
fn full_disk_stops_the_recording_and_not_the_room() {
    let folder = Folder::new();
    let server = folder.serve_within(48, "--addr 127.0.0.1:0 --level test-crates --record kept");
    let _bots = folder.start(&format!("bots {} --count 4 --seconds 100", server.url));
    let marked =
        wait_for(|| Some(server.health()).filter(|it| it["recording"]["state"] == "failed"));
    assert!(marked["recording"]["error"].is_string());
    let later = marked["tick"].as_u64().map(|tick| tick + 60);
    let health = wait_for(|| Some(server.health()).filter(|it| it["tick"].as_u64() > later));
    assert_eq!([&health["players"], &health["recording_faults"]], [4, 1]);
    assert_eq!(only_recording(&folder).unwrap()["status"], "truncated");

    server.process.signal("INT");
    assert_eq!(server.process.finish().stderr.matches("the recording has stopped").count(), 1);
}

#[cfg(unix)]
#[test]
fn disk_with_no_room_for_a_header_keeps_no_file() {
    let folder = Folder::new();
    let server = folder.serve_within(8, "--addr 127.0.0.1:0 --record kept");
    let _bots = folder.start(&format!("bots {} --count 1 --seconds 100", server.url));
    wait_for(|| (server.health()["recording_faults"] == 1).then_some(()));
    assert_eq!(only_recording(&folder), None);
}

#[test]
fn retention_is_a_setting() {
    let folder = Folder::new();
    fs::create_dir(folder.path().join("kept")).unwrap();
    folder.write("kept/20200101T000000Z-city-0123456789abcdef-1.tkr", &"old".repeat(50_000));
    let _server =
        folder.serve("--addr 127.0.0.1:0 --level test-flat --record kept --record-max-mb 0.1");
    wait_for(|| only_recording(&folder).is_none().then_some(()));
    folder.run("serve --record-max-days 3").assert_fails(2, "--record");
}

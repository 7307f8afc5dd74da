use std::fs;

use serde_json::Value;

use crate::support::{Folder, wait_for};

/// Nobody dodges the second slam.
const ENCOUNTER: &str = "\
version: 1
name: Café
duration: 9
arena: { floor: [{ shape: { circle: { radius: 20 } } }] }
mechanics:
  slam: { shape: { circle: { radius: 4 } }, warn: 2, on_hit: { damage: 150, avoidable: true } }
sections: [{ name: Second half, at: 5 }]
timeline: [{ at: 0, start: [slam] }, { at: 6, start: [slam] }]
strategies:
  lazy: { waypoints: [{ at: 0, do: { go: [0, 6] } }, { at: 4, do: { go: [0, 0] } }] }
";

fn with_encounter() -> Folder {
    let folder = Folder::new();
    folder.write("a.yaml", ENCOUNTER);
    folder
}

#[test]
fn sim_reports_deaths_and_avoidable_hits() {
    let folder = with_encounter();
    for flags in
        ["--players 0", "--players 3 --rtt-ms 300 --sync-test", "--players 3 --mode snapshots"]
    {
        let report = folder
            .run(&format!("sim --game raid --level a.yaml --ticks 800 {flags} --json"))
            .json(0);
        assert_eq!(
            [&report["deaths"], &report["avoidable_hits"], &report["clears"]],
            [6, 8, 1],
            "{flags}"
        );
    }
}

#[test]
fn every_listed_encounter_is_cleared() {
    let folder = Folder::new();
    let listed = folder.run("list --json").json(0);
    assert_eq!(listed["encounters"].as_array().unwrap().len(), 3);
    for name in listed["encounters"].as_array().unwrap().iter().map(|it| it.as_str().unwrap()) {
        let report = folder
            .run(&format!("sim --game raid --level {name} --players 0 --ticks 15000 --json"))
            .json(0);
        assert_eq!(
            [&report["deaths"], &report["avoidable_hits"], &report["clears"]],
            [0, 0, 1],
            "{name}"
        );
    }
    folder
        .run("sim --game raid --level test-flat --players 0 --ticks 1")
        .assert_fails(1, "no encounter named");
}

#[test]
fn check_names_the_place_and_the_fix() {
    let folder = with_encounter();
    folder.write("bad.yaml", &ENCOUNTER.replace("warn", "wran"));
    folder.write("huge.yaml", &"#".repeat(17 << 20));
    assert_eq!(folder.run("check a.yaml").status, 0);
    let failed = folder.run("check bad.yaml huge.yaml");
    ["bad.yaml:6:45", "Did you mean `warn`?", "huge.yaml: cannot read it: it has over 16 MiB"]
        .iter()
        .for_each(|it| failed.assert_fails(1, it));
}

#[test]
fn any_encoding_that_an_editor_saves_in_is_the_same_level() {
    let folder = with_encounter();
    let windows = format!("\u{feff}{}", ENCOUNTER.replace('\n', "\r\n"));
    let hashes = [
        ENCOUNTER.as_bytes().to_vec(),
        windows.as_bytes().to_vec(),
        windows.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        ENCOUNTER.chars().map(|letter| letter as u8).collect(),
    ]
    .map(|bytes| {
        fs::write(folder.path().join("A.YML"), bytes).unwrap();
        folder.run("sim --level A.YML --players 0 --ticks 5 --json").json(0)["hash"].take()
    });
    assert!(hashes.iter().all(|hash| *hash == hashes[0]), "{hashes:?}");
}

#[test]
fn saving_reloads_a_dev_room_and_a_fault_leaves_it_alone() {
    let folder = with_encounter();
    let server = folder.serve("--addr 127.0.0.1:0 --dev --game raid --level a.yaml");
    let bot = folder.start(&format!("bots {} --count 1 --seconds 100 --json", server.url));
    wait_for(|| (server.health()["players"] == 1).then_some(()));
    assert_eq!(server.text("/games").parse::<Value>().unwrap()["games"][0]["levels"][0], "a.yaml");
    let error = || server.text("/games").parse::<Value>().unwrap()["dev"]["error"].take();

    folder.write("a.yaml", &ENCOUNTER.replace("[slam]", "[salm]"));
    assert!(wait_for(|| error().as_str().map(str::to_owned)).contains("Did you mean `slam`?"));
    assert_eq!(server.health()["players"], 1);
    folder.write("a.yaml", &ENCOUNTER.replace("Café", "Bistro"));
    assert_eq!(bot.finish().json(1)["drops"][0]["code"], 1012);
    assert_eq!(error(), Value::Null);
}

/// The relay steps nothing, and the file has both tracks all the same.
#[cfg(unix)]
#[test]
fn lockstep_pull_is_recorded_with_its_view_track() {
    let folder = with_encounter();
    let server = folder.serve("--addr 127.0.0.1:0 --game raid --level a.yaml --record kept");
    let bots = folder.start(&format!("bots {} --count 2 --seconds 100 --lane udp", server.url));
    let health = wait_for(|| Some(server.health()).filter(|it| it["tick"].as_u64() > Some(800)));
    assert_eq!(
        serde_json::json!([health["mode"], health["counters"], health["lockstep"]["desyncs"]]),
        serde_json::json!(["lockstep", {}, 0])
    );

    let id = folder.run("replay list kept --json").json(0)[0]["id"].as_str().unwrap().to_owned();
    let notes = wait_for(|| {
        let notes = server
            .text(&format!("/replays/{id}/timeline?after=100"))
            .parse::<Value>()
            .unwrap()["notes"]
            .take();
        notes.to_string().contains("pull_ended").then_some(notes)
    });
    let count = |pointer: &str| {
        notes.as_array().unwrap().iter().filter(|it| it.pointer(pointer).is_some()).count()
    };
    assert_eq!(
        ["/event/death", "/event/avoidable_hit", "/label", "/name"].map(count),
        [6, 8, 1, 0]
    );

    server.process.signal("INT");
    drop((server.process.finish(), bots));
    assert_eq!(
        folder.run(&format!("replay verify kept/{id}.tkr --json")).json(0)["truncated"],
        false
    );
}

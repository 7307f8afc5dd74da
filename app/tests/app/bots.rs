use serde_json::json;

use crate::support::{Folder, assert_numbers};

#[test]
fn report() {
    let folder = Folder::new();
    let server = folder.serve("--addr 127.0.0.1:0 --level test-flat");
    let line = format!("bots {} --count 3 --seconds 3 --rtt-ms 150 --loss 0.1 --json", server.url);
    let report = folder.run(&line).json(0);
    assert_eq!([&report["joined"], &report["lanes"]["ws"], &report["dropped"]], [3, 3, 0]);
    assert_eq!((&report["refused"], report["names"].as_array().unwrap().len()), (&json!([]), 3));
    assert_eq!(report["presses"]["sent"], report["presses"]["taken"]);
    assert_numbers(
        &report,
        "/snapshots_per_s /down_bytes_per_s /staleness_ms/p99 /presses/sent /longest_gap_ms \
         /prediction_error_m/p50 /prediction_error_m/p99 /prediction_error_m/max /migrations",
    );
}

#[test]
fn refusal_is_status_one() {
    let folder = Folder::new();
    let server = folder.serve("--addr 127.0.0.1:0 --level test-flat --seats 1");
    let full = folder.run(&format!("bots {}/ws --count 2 --seconds 2 --json", server.url)).json(1);
    assert_eq!([&full["joined"], &full["refused"][0]["code"]], [1, 4409]);
    let lost =
        folder.run(&format!("bots {}/none --count 2 --seconds 2 --json", server.url)).json(1);
    assert_eq!([&lost["joined"], &lost["refused"][1]["code"]], [0, 1006]);
}

#[test]
fn udp_lane_and_its_cut() {
    let folder = Folder::new();
    let server = folder.serve("--addr 127.0.0.1:0 --level test-flat --debug-commands");
    let bots =
        |flags| folder.run(&format!("bots {} --count 2 --lane udp --json {flags}", server.url));
    let whole = bots("--seconds 2").json(0);
    assert_eq!(whole["lanes"], json!({"ws": 0, "udp": 2}));
    let cut = bots("--seconds 6 --debug cut-lane").json(0);
    assert_eq!([&cut["lanes"]["ws"], &cut["fallbacks"], &cut["dropped"]], [2, 2, 0]);
    assert_eq!(cut["presses"]["sent"], cut["presses"]["taken"]);
}

#[test]
fn token_goes_to_one_bot() {
    let folder = Folder::new();
    let server = folder.serve("--addr 127.0.0.1:0 --level test-flat");
    let bots = |flags| folder.run(&format!("bots {} --seconds 1 --json {flags}", server.url));
    let report = bots("--count 2 --token a.b.c").json(1);
    assert_eq!([&report["joined"], &report["refused"][0]["code"]], [1, 4401]);
    bots("--count 1 --token a --token b").assert_fails(2, "--token");
    bots("--count 1 --ca-cert none.pem").assert_fails(2, "none.pem");
}

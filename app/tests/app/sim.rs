use serde_json::Value;

use crate::support::{Folder, assert_numbers};

const SIM: &str = "sim --game city --level test-crates --players 3 --ticks 120 --json";

#[test]
fn report_and_trace() {
    let folder = Folder::new();
    let report = folder.run(&format!("{SIM} --rtt-ms 150 --loss 0.1 --trace t.jsonl")).json(0);
    assert_eq!(
        [&report["ticks"], &report["counts"]["player"], &report["out_of_world"]],
        [120, 3, 0]
    );
    assert_numbers(&report, "/step_us/mean /step_us/p99 /step_us/max /staleness_ms/p99");
    assert!(report["snapshot_bytes_mean"].as_f64() > Some(0.0));

    let trace = std::fs::read_to_string(folder.path().join("t.jsonl")).unwrap();
    let lines: Vec<Value> = trace.lines().map(|line| line.parse().unwrap()).collect();
    assert!(lines.iter().map(|line| line["tick"].as_u64().unwrap()).eq((3..=120).step_by(3)));
    assert_numbers(&lines[39]["entities"][0], "/id /pos/2 /rot/3 /vel/2");
}

#[test]
fn hash_follows_from_the_seed() {
    let hash = |seed| Folder::new().run(&format!("{SIM} --seed {seed}")).json(0)["hash"].take();
    assert_eq!(hash(1), hash(1));
    assert_ne!(hash(1), hash(2));
}

#[test]
fn nobody_and_no_ticks() {
    let report = Folder::new().run("sim --level test-flat --players 0 --ticks 0 --json").json(0);
    assert_eq!([&report["counts"]["player"], &report["ticks"]], [0, 0]);
    assert_eq!(report["snapshot_bytes_mean"], 0.0);
}

#[test]
fn failures() {
    let folder = Folder::new();
    folder.run(&format!("{SIM} --loss 2")).assert_fails(2, "from 0 to 1");
    folder.run("sim --players 1").assert_fails(2, "--ticks");
    folder.run(&format!("{SIM} --trace none/t")).assert_fails(1, "none/t: cannot write the trace");
    folder.run("sim --players 1 --ticks 1 --level moon").assert_fails(1, "main-riverside");
}

//! The native examples, in Rust and in C, against the real server.

use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::{Value, json};

use crate::support::{Finished, Folder, get, wait_for};

fn built(name: &str) -> PathBuf {
    Path::new(env!("CARGO_BIN_EXE_tickhost")).with_file_name(name)
}

#[track_caller]
fn assert_has_run(example: &Finished) {
    let Finished { status, stdout, stderr } = example;
    assert!(*status == 0 && stdout.contains("with a pet."), "{stdout}{stderr}");
}

#[test]
fn rust_client_plays_in_a_frame_loop() {
    let folder = Folder::new();
    let server = folder.serve("serve --game wilds --addr 127.0.0.1:0");
    assert_has_run(&folder.launch(Command::new(built("examples/client")), &server.url).finish());
    wait_for(|| server.text("/stats").contains(r#""peers":0"#).then_some(()));
}

#[cfg(unix)]
#[test]
fn c_example_joins_a_server_and_hosts_a_friend() {
    let (folder, libraries) = (Folder::new(), built("deps"));
    let (root, program) = (Path::new(env!("CARGO_MANIFEST_DIR")), folder.path().join("play"));
    let mut cc = Command::new("cc");
    cc.args(["-std=c99", "-pedantic", "-Wall", "-Wextra", "-Werror", "-o"]).arg(&program);
    cc.arg(root.join("native/examples/play.c"))
        .arg("-I")
        .arg(root.join("../crates/native/include"));
    cc.arg("-L")
        .arg(&libraries)
        .args(["-ltickhost_sdk", "-Xlinker", "-rpath", "-Xlinker"])
        .arg(&libraries);
    assert!(cc.status().unwrap().success());
    let play = |line: &str| folder.launch(Command::new(&program), line);

    let server = folder.serve("serve --game wilds --addr 127.0.0.1:0");
    assert_has_run(&play(&format!("join {}", server.url)).finish());
    let raid = folder.serve("serve --game raid --addr 127.0.0.1:0");
    play(&format!("join {}", raid.url)).finish().assert_fails(1, "of raid");

    let host = play("host 127.0.0.1:0");
    let url = wait_for(|| Some(host.read("out").split_once('\n')?.0.to_owned()));
    let friend = folder.run(&format!("bots {url} --count 1 --seconds 2 --lane udp --json")).json(0);
    assert_eq!([&friend["joined"], &friend["lanes"]["udp"]], [1, 1]);
    assert_has_run(&host.finish());
}

#[test]
fn friends_join_a_host_whose_seat_has_no_socket() {
    // It quits when its input ends, so it does not outlive a test that fails.
    let mut host = Command::new(built("examples/listen"))
        .arg("127.0.0.1:0")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .expect("`cargo test --workspace` builds the example, unless it is given one target");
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

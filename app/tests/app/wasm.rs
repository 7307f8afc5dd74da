//! The module that the page runs, held to the hashes that the native build is held to.

use std::fs::File;
use std::process::Command;
use std::time::Duration;

use serde_json::Value;
use tickhost_city::City;
use tickhost_core::{Content, Game, Setup, Simulation};
use tickhost_replay::{Recorder, Scribe, Subject, Tray};

use crate::monkey::Troop;
use crate::support::Folder;

const COMMITTED: &str = include_str!("../../../games/city/tests/self-test.hash");

const RAID_COMMITTED: &str = include_str!("../../../games/raid/tests/self-test.hash");

const WILDS_COMMITTED: &str = include_str!("../../../games/wilds/tests/self-test.hash");

const LOAD: &str = r#"
    import { readFileSync } from "node:fs";
    const read = (name) => readFileSync(`${process.argv[1]}/${name}`);
    const wasm = await import(`data:text/javascript;base64,${read("tickhost.js").toString("base64")}`);
    wasm.initSync({ module: read("tickhost_bg.wasm") });
"#;

const SCENE: &str = r#"
    // The crash starts at about tick 100.
    for (const restoreAt of [undefined, 0, 1, 50, 100, 108, 116, 124, 140, 160]) {
        console.log(wasm.simVersion("city"), wasm.sceneHash("city", restoreAt));
    }
"#;

fn in_node(script: &str, folder: &Folder) -> String {
    let script = format!("{LOAD}{script}");
    let arguments = ["--input-type=module", "--eval", &script, env!("TICKHOST_WASM_DIR")];
    let output = Command::new("node").args(arguments).current_dir(folder.path()).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn busy_scene_has_its_committed_hash_with_and_without_a_restore() {
    let lines = in_node(SCENE, &Folder::new());
    assert_eq!(lines.lines().collect::<Vec<_>>(), [COMMITTED.trim(); 10]);
}

#[test]
fn raid_has_its_committed_hash_and_a_whole_pull_verifies() {
    let folder = Folder::new();
    let live = folder
        .run("sim --game raid --level orrery --players 2 --ticks 15000 --record a.tkr --json")
        .json(0);
    let script = r#"
        console.log(wasm.simVersion("raid"), wasm.sceneHash("raid", 300));
        console.log(JSON.parse(wasm.verifyRecording(readFileSync("a.tkr"))).hash);
    "#;
    let lines = in_node(script, &folder);
    assert_eq!(
        lines.lines().collect::<Vec<_>>(),
        [RAID_COMMITTED.trim(), live["hash"].as_str().unwrap()]
    );
}

#[test]
fn eight_players_on_a_lossy_link_verify_here_and_natively() {
    let ticks = 3600 * if std::env::var_os("TICKHOST_LONG").is_some() { 10 } else { 1 };
    let folder = Folder::new();
    let link = "--rtt-ms 150 --jitter-ms 20 --loss 0.1";
    let town = "--rule traffic=4 --rule crowd=4";
    let live = folder
        .start(&format!("sim --players 8 --ticks {ticks} {link} {town} --record a.tkr --json"))
        .finish_within(Duration::from_secs(600))
        .json(0);
    let native = folder.start("replay verify a.tkr --json");
    let script = r#"console.log(wasm.verifyRecording(readFileSync("a.tkr")));"#;
    let in_wasm: Value = in_node(script, &folder).parse().unwrap();
    for verdict in [in_wasm, native.finish().json(0)] {
        assert_eq!([&verdict["ticks"], &verdict["hash"]], [&live["ticks"], &live["hash"]]);
    }
}

#[test]
fn whatever_players_do_on_the_citys_levels_verifies_here() {
    let (folder, mut hashes) = (Folder::new(), Vec::new());
    for (index, level) in City::LEVELS.iter().enumerate() {
        let mut room = Simulation::<City>::new(Content::bundled(level, 1).unwrap(), Setup::new(1));
        let (tray, mut troop) = (Tray::default(), Troop::new(2, 12));
        let file = File::create(folder.path().join(format!("{index}.tkr"))).unwrap();
        let mut scribe =
            Scribe::to_file(Subject::new(room.content(), room.setup()), tray.clone(), file);
        let mut recorder = Recorder::begin(tray, &room, []);
        // Long enough for it to snow, on the level where it does.
        for _ in 0..if *level == "test-weather" { 16_000 } else { 4000 } {
            let frame = troop.frame(&room);
            recorder.before_step(&frame);
            room.step(&frame);
            recorder.after_step(&room);
            scribe.write().unwrap();
        }
        recorder.finish(&room);
        scribe.write().unwrap();
        hashes.push(room.hash().to_string());
    }
    let script = "console.log(JSON.parse(wasm.verifyRecording(readFileSync(`${n}.tkr`))).hash);";
    let lines = in_node(&format!("for (let n = 0; n < {}; n++) {script}", hashes.len()), &folder);
    assert_eq!(lines.lines().collect::<Vec<_>>(), hashes);
}

#[test]
fn wilds_have_the_same_land_and_hashes() {
    let folder = Folder::new();
    folder.write("far.wilds", r#"{"version": 1, "seed": 1337, "spawn": [3840, -3840]}"#);
    let live =
        folder.run("sim --level far.wilds --players 4 --ticks 2400 --record a.tkr --json").json(0);
    let script = r#"
        import { writeFileSync } from "node:fs";
        console.log(wasm.simVersion("wilds"), wasm.sceneHash("wilds", 200));
        console.log(JSON.parse(wasm.verifyRecording(readFileSync("a.tkr"))).hash);
        const land = new wasm.Landscape(readFileSync("far.wilds", "utf8"));
        const blocks = JSON.parse(land.info()).blocks.flatMap((it) => [...it.pos, ...it.rot, ...it.half]);
        const features = land.features(-256, -256, 256, 256).filter((_, at) => at % 12 > 0 && at % 12 < 11);
        writeFileSync("land", Float32Array.from([...land.heights(-4000, -4000, 31.25, 257), ...features, ...blocks]));
    "#;
    let lines = in_node(script, &folder);
    assert_eq!(
        lines.lines().collect::<Vec<_>>(),
        [WILDS_COMMITTED.trim(), live["hash"].as_str().unwrap()]
    );
    let land = tickhost_core::Hash::of(&std::fs::read(folder.path().join("land")).unwrap());
    assert_eq!(land.to_string(), include_str!("../../../games/wilds/tests/land.hash").trim());
}

//! The module that the page runs, held to the hashes that the native build is held to.

use std::process::Command;

const COMMITTED: &str = include_str!("../../../games/city/tests/self-test.hash");

const SCRIPT: &str = r#"
    import { readFileSync } from "node:fs";
    const read = (name) => readFileSync(`${process.argv[1]}/${name}`);
    const wasm = await import(`data:text/javascript;base64,${read("tickhost.js").toString("base64")}`);
    wasm.initSync({ module: read("tickhost_bg.wasm") });
    // The crash starts at about tick 100.
    for (const restoreAt of [undefined, 0, 1, 50, 100, 108, 116, 124, 140, 160]) {
        console.log(wasm.simVersion("city"), wasm.sceneHash("city", restoreAt));
    }
"#;

#[test]
fn busy_scene_has_its_committed_hash_with_and_without_a_restore() {
    let arguments = ["--input-type=module", "--eval", SCRIPT, env!("TICKHOST_WASM_DIR")];
    let output = Command::new("node").args(arguments).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let lines = String::from_utf8(output.stdout).unwrap();
    assert_eq!(lines.lines().collect::<Vec<_>>(), [COMMITTED.trim(); 10]);
}

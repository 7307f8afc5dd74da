use serde_json::json;

use crate::support::{Folder, assert_numbers};

const BAD_LEVEL: &str = r#"{
  "version": 1, "name": "Yard", "spawns": [{"pos": [0, 0, 0]}],
  "boxes": [{"pos": [0, -0.5, 0], "size": [40, 1, 40], "look": "gras"}]
}"#;

/// A folder with `floor.gltf`, a square of 40 m.
fn with_model() -> Folder {
    let folder = Folder::new();
    let corners = [[-20, -20], [-20, 20], [20, 20], [-20, -20], [20, 20], [20, -20]];
    let numbers = corners.into_iter().flat_map(|[x, z]| [x as f32, 0.0, z as f32]);
    let bytes: Vec<u8> = numbers.flat_map(f32::to_le_bytes).collect();
    std::fs::write(folder.path().join("floor.bin"), bytes).unwrap();
    let model = json!({
        "asset": {"version": "2.0"},
        "scenes": [{"nodes": [0]}],
        "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "accessors": [{
            "bufferView": 0, "componentType": 5126, "count": 6, "type": "VEC3",
            "min": [-20, 0, -20], "max": [20, 0, 20],
        }],
        "bufferViews": [{"buffer": 0, "byteLength": 72}],
        "buffers": [{"uri": "floor.bin", "byteLength": 72}],
    });
    folder.write("floor.gltf", &model.to_string());
    folder
}

#[test]
fn model_imports_checks_and_plays() {
    let folder = with_model();
    let report = folder.run("import floor.gltf -o floor.json --json").json(0);
    assert_eq!(report["triangles"], 2);
    assert_eq!(report["bounds"], json!({"min": [-20.0, 0.0, -20.0], "max": [20.0, 0.0, 20.0]}));
    assert_numbers(&report, "/roads /buildings /signals");
    assert!(report["warnings"].is_array());

    let checked = folder.run("check floor.json floor.gltf");
    assert!(checked.status == 0 && checked.stdout.contains("floor.gltf: ok"), "{}", checked.stderr);
    let play = |level| folder.run(&format!("sim --players 1 --ticks 30 --json --level {level}"));
    assert_eq!(play("floor.json").json(0)["hash"], play("floor.gltf").json(0)["hash"]);
}

#[test]
fn import_never_writes_over_a_model() {
    with_model().run("import floor.gltf -o floor.gltf").assert_fails(2, "ends in .json");
}

#[test]
fn bad_level_names_its_file_place_and_fix() {
    let folder = Folder::new();
    folder.write("yard.json", BAD_LEVEL);
    folder.write("serve.toml", "level = 'yard.json'");
    for line in [
        "check yard.json",
        "check serve.toml",
        "import yard.json -o out.json",
        "serve --addr 127.0.0.1:0 --level yard.json",
        "sim --players 1 --ticks 1 --level yard.json",
    ] {
        let words =
            "yard.json:3:64: boxes[0].look: there is no look `gras`. Fix: did you mean `grass`?";
        folder.run(line).assert_fails(1, words);
    }
}

#[test]
fn check_goes_on_past_a_fault() {
    let folder = Folder::new();
    folder.write("bad.toml", "tick_hz = 1");
    folder.write("good.toml", "level = 'test-flat'");
    let results = folder.run("check none.json bad.toml good.toml --json").json(1);
    assert_eq!([&results[0]["ok"], &results[1]["ok"], &results[2]["ok"]], [false, false, true]);
    assert!(results[1]["error"].as_str().unwrap().starts_with("bad.toml:1:11: tick_hz"));
}

#[test]
fn game_file_comes_from_the_flag_or_else_from_beside_the_level() {
    let folder = Folder::new();
    folder.write("yard.json", &BAD_LEVEL.replace("gras", "grass"));
    folder.write("yard.game.json", r#"{"version": 1, "rules": {"spawns": [9]}}"#);
    folder.write("good.game.json", "\u{feff}{\"version\": 1}");
    let sim = "sim --players 1 --ticks 1 --json --level yard.json";
    for line in
        ["check yard.json", "check yard.game.json", sim, "--addr 127.0.0.1:0 --level yard.json"]
    {
        folder.run(line).assert_fails(1, "yard.game.json: ");
    }
    assert_numbers(&folder.run(&format!("{sim} --game-file good.game.json")).json(0), "/ticks");
    folder.run(&format!("{sim} --game-file none.json")).assert_fails(1, "none.json: cannot read");
}

#[test]
fn check_takes_a_game_file_against_its_level() {
    let folder = Folder::new();
    folder.write("rules.json", r#"{"version": 1, "game": "city", "level": "test-flat"}"#);
    assert_eq!(folder.run("check rules.json --json").json(0)[0]["ok"], true);
    folder.run("check rules.json --level test-crates").assert_fails(1, "rules.json: level");
}

#[test]
fn rules_are_laid_over_the_game_file_and_checked_by_the_game() {
    let folder = Folder::new();
    let sim = "sim --players 1 --ticks 1 --json --level test-weather --rule start_hour=3";
    assert_numbers(&folder.run(sim).json(0), "/ticks");
    folder.run(&format!("{sim} --rule start_hour=99")).assert_fails(1, "--rule: rules.start_hour");
    folder.run(&format!("{sim} --rule gravy=1")).assert_fails(1, "gravy");
}

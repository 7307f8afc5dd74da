//! `new`, `types` and `completions`. `scripts/try-template` builds and plays what `new` writes.

use std::fs;

use crate::support::Folder;

#[test]
fn new_game_has_its_folders_name_and_finds_the_engine() {
    let folder = Folder::new();
    assert_eq!(folder.run("new Carry.On").status, 0);
    let read = |path: &str| fs::read_to_string(folder.path().join(path)).unwrap();
    let manifest = read("Carry.On/Cargo.toml");
    assert!(
        manifest.contains(r#"name = "carry-on""#) && manifest.contains(r#"kit" }"#),
        "{manifest}"
    );
    assert!(read("Carry.On/src/main.rs").contains("<carry_on::Game>"));
    for file in ["Cargo.toml", "README.md", "src/lib.rs", "tests/delivery.rs", "web/package.json"] {
        let text = read(&format!("Carry.On/{file}"));
        assert!(!text.contains("removals") && !text.contains("ENGINE("), "{file}");
    }
    assert_eq!(
        folder.run("check Carry.On/levels/bungalow.json Carry.On/levels/terrace.json").status,
        0
    );

    assert_eq!(folder.run("new test --engine-git file:///srv/engine.git").status, 0);
    let manifest = read("test/Cargo.toml");
    assert!(manifest.contains(r#"name = "game-test""#));
    assert!(manifest.contains(r#"tickhost-kit = { git = "file:///srv/engine.git" }"#));
}

#[test]
fn new_overwrites_nothing_and_needs_an_engine() {
    let folder = Folder::new();
    folder.write("notes.txt", "mine");
    folder.run("new .").assert_fails(1, "is not empty");
    folder.run("new a --engine-path nowhere").assert_fails(1, "the engine is not in nowhere");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn page_has_the_types_that_the_schemas_give() {
    for game in ["city", "wilds", "raid"] {
        let path =
            format!("{}/../web/app/src/games/{game}/entities.ts", env!("CARGO_MANIFEST_DIR"));
        let generated = Folder::new().run(&format!("types --game {game}")).stdout;
        assert!(
            generated == fs::read_to_string(&path).unwrap(),
            "write `types --game {game}` to {path}"
        );
    }
}

#[test]
fn page_has_the_vehicles_shapes() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../web/app/src/games/city/shapes.json");
    let shapes = tickhost_city::vehicle_shapes();
    let committed: Option<serde_json::Value> =
        fs::read_to_string(path).ok().and_then(|text| text.parse().ok());
    if committed != Some(shapes.clone()) {
        let fresh = concat!(env!("CARGO_TARGET_TMPDIR"), "/shapes.json");
        fs::write(fresh, shapes.to_string()).unwrap();
        panic!("copy {fresh} to {path}, and format it");
    }
}

#[test]
fn completions_know_the_commands_and_the_games() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        let script = Folder::new().run(&format!("completions {shell}")).stdout;
        assert!(script.contains("tickhost") && script.contains("room-secret"), "{shell}");
    }
    assert!(Folder::new().run("completions bash").stdout.contains("city wilds raid"));
}

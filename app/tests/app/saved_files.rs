//! Files as people save them.

use std::fs;

use serde_json::Value;

use crate::support::Folder;

const LEVEL: &str = r#"{
  "version": 1, "name": "Cour d’été", "spawns": [{"pos": [0, 0, 0]}],
  "boxes": [{"pos": [0, -0.5, 0], "size": [40, 1, 40]}]
}"#;
const RULES: &str = "{\n  \"version\": 1,\n  \"rules\": {\"start_hour\": 3}\n}";

fn utf16(text: &str) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
}

fn notepad(text: &str) -> Vec<u8> {
    format!("\u{feff}{}", text.replace('\n', "\r\n")).into()
}

/// The hash after a few ticks of a level, which is found with its game file in a folder of its own.
fn hash(files: &[(&str, Vec<u8>)]) -> Value {
    let (folder, place) = (Folder::new(), "Mes niveaux à moi");
    fs::create_dir(folder.path().join(place)).unwrap();
    let paths: Vec<_> = files.iter().map(|(name, _)| format!("{place}/{name}")).collect();
    for (path, (_, bytes)) in paths.iter().zip(files) {
        fs::write(folder.path().join(path), bytes).unwrap();
    }
    for path in &paths {
        assert_eq!(folder.run_on("check --json", path).json(0)[0]["ok"], true);
    }
    folder.run_on("sim --players 1 --ticks 5 --json --level", &paths[0]).json(0)["hash"].take()
}

#[test]
fn level_and_game_file_play_the_same_however_they_are_saved() {
    let clean = hash(&[("yard.json", LEVEL.into()), ("yard.game.json", RULES.into())]);
    assert_ne!(clean, hash(&[("yard.json", LEVEL.into())]));
    for save in [notepad, utf16] {
        assert_eq!(
            clean,
            hash(&[("Ma cour.JSON", save(LEVEL)), ("MA COUR.Game.JSON", save(RULES))])
        );
    }
}

#[test]
fn settings_are_read_from_powershell_and_refused_in_a_guessed_encoding() {
    let folder = Folder::new();
    let write = |bytes: &[u8]| fs::write(folder.path().join("Mes réglages.TOML"), bytes).unwrap();
    write(&utf16("# Réglages\r\ntick_hz = 1\r\n"));
    folder.run_on("check", "Mes réglages.TOML").assert_fails(1, ":2:11: tick_hz cannot be that");
    write(b"# \xc3\xa9t\xc3\xa9\r\nrecord = 'Vid\xe9os'");
    folder.run_on("check", "Mes réglages.TOML").assert_fails(1, "line 2 is not UTF-8");
}

//! Files as authors save them.

use tickhost_core::Game;
use tickhost_raid::{Raid, json_schema};

use crate::room::{edit, example, examples, idle, level, read, solved, yard};

#[test]
fn bom_and_line_endings_change_nothing() {
    let plain = read("encounters/medium/tide-sisters.yaml");
    let crlf = plain.replace('\n', "\r\n");
    for text in
        [format!("\u{feff}{plain}"), format!("\u{feff}{crlf}"), crlf, plain.replace('\n', "\r")]
    {
        assert!(level(&text).text() == level(&plain).text());
    }
}

#[test]
fn accented_names_and_ids_play_the_same() {
    let plain = example("expiry-burst");
    let accented =
        plain.replace("fuse", "mèche").replace("bang", "éclat_爆").replace("Burst", "Détonation");
    assert!(level(&accented).text().contains("Détonation on expiry"));
    assert_eq!(solved(&accented).log(), solved(&plain).log());
    assert_eq!(idle(&accented).log(), idle(&plain).log());
    assert!(
        idle(&edit(&accented, "damage: 20", "damage: 200")).log().ends_with("dies of éclat_爆")
    );
}

#[test]
fn anchors_and_merge_keys_come_to_what_they_stand_for() {
    let short = yard(
        "anchors:
  hit: &hit { damage: 5 }
  slow: &slow { warn: 9, name: Slow }
  quick: &quick { warn: 1, on_hit: *hit }
mechanics:
  a: { <<: *quick, warn: 2 }
  b: { <<: [*slow, *quick] }
  c: { on_hit: { heal: 1, <<: *hit } }",
    );
    let long = yard(
        "mechanics:
  a: { warn: 2, on_hit: { damage: 5 } }
  b: { warn: 9, name: Slow, on_hit: { damage: 5 } }
  c: { on_hit: { heal: 1, damage: 5 } }",
    );
    assert!(level(&short).text() == level(&long).text());
}

#[test]
fn level_that_is_sent_is_checked_too() {
    let text =
        edit(level(&example("area-hit")).text(), r#""start":["slam"]"#, r#""start":["slum"]"#);
    for (text, message) in [
        (&*text, "no mechanic `slum`"),
        (r#"{"encounters":[]}"#, "from 1 to 256"),
        ("[", "not a list"),
    ] {
        let error = Raid::load("sent", text).err().unwrap().to_string();
        assert!(error.starts_with("sent: ") && error.contains(message), "{error}");
    }
}

/// `UPDATE_SCHEMA=1` writes it.
#[test]
fn schema_file_is_current() {
    if std::env::var_os("UPDATE_SCHEMA").is_some() {
        std::fs::write("encounter.schema.json", json_schema()).unwrap();
    }
    assert!(read("encounter.schema.json") == json_schema(), "run this test with UPDATE_SCHEMA=1");
}

#[test]
fn every_example_names_the_schema_and_is_in_the_manual() {
    let manual = std::fs::canonicalize(".").unwrap().join("../../docs/encounters.md");
    let manual = read(manual.to_str().unwrap());
    for name in examples() {
        assert!(
            example(&name)
                .starts_with("# yaml-language-server: $schema=../encounter.schema.json\n")
        );
        assert!(manual.contains(&format!("/mechanics/{name}.yaml)")), "{name}");
    }
    let first = manual.split("```yaml\n").nth(1).unwrap().split("```").next().unwrap();
    assert_eq!([solved(first).log(), idle(first).log()], ["", "4 all -40!"]);
}

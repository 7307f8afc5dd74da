use super::*;

const FILE: &str = r#"{"version": 1, "missions": [{
  "id": "m", "name": "M",
  "places": {"yard": {"pos": [5, 0, 5]}},
  "actors": {"van": {"vehicle": {"class": "van", "at": "yard"}}},
  "stages": [
    {"id": "one", "do": [{"spawn": ["van"]}, {"give": {"item": "key"}}],
     "objectives": [{"text": "Go", "when": {"all": [{"aboard": "van"}]}}]},
    {"id": "two", "timer": {"seconds": 5, "go": "win"}}
  ]
}]}"#;

fn read(text: &str) -> Result<Arc<Content<City>>, String> {
    level("test-flat").with_game_file("a.json", text).map_err(|it| it.to_string())
}

#[test]
fn faults_have_a_file_a_line_and_a_column() {
    assert!(read(FILE).is_ok());
    for (old, new, expected) in [
        (
            r#""aboard": "van""#,
            r#""aboard": "vna""#,
            r#"a.json:7:64: missions[0].stages[0].objectives[0].when.all[0].aboard: there is no actor "vna". Fix: use one of van."#,
        ),
        (
            r#""at": "yard""#,
            r#""at": "yrad""#,
            r#"a.json:4:56: missions[0].actors.van.vehicle.at: there is no place "yrad". Fix: use one of yard."#,
        ),
        (
            r#""item": "key""#,
            r#""item": "ruby""#,
            r#"a.json:6:64: missions[0].stages[0].do[1].give.item: there is no item "ruby"."#,
        ),
        (
            r#""id": "one","#,
            r#""id": "one", "next": "win","#,
            r#"a.json:8:5: missions[0].stages[1]: the stage "two" cannot be reached."#,
        ),
        (
            r#""go": "win""#,
            r#""go": "three""#,
            r#"a.json:8:49: missions[0].stages[1].timer.go: there is no stage "three"."#,
        ),
        (
            r#""class": "van""#,
            r#""class": "tank""#,
            r#"a.json:4:43: missions[0].actors.van.vehicle.class: there is no vehicle class "tank"."#,
        ),
        (
            "[5, 0, 5]",
            "[5, 9, 5]",
            "a.json:3:30: missions[0].places.yard.pos: nothing can stand there",
        ),
        (
            "[5, 0, 5]",
            "[5, 0, 5e6]",
            "a.json:3:30: missions[0].places.yard.pos: it is outside the level",
        ),
        (r#"["van"]"#, "[]", "a.json:4:21: missions[0].actors.van: no command spawns it"),
        (r#""aboard""#, r#""inside""#, r#""van" is a vehicle. Fix: name a garage."#),
        (r#""aboard""#, r#""abord""#, "a.json:7:60: unknown variant `abord`"),
        (r#"{"aboard": "van"}"#, r#"{"finished": {"at_most": 1}}"#, "the mission starts no race"),
        (
            r#"{"aboard": "van"}"#,
            r#"{"did": {"deed": "talk", "actor": "van"}}"#,
            "Fix: name a person.",
        ),
        (r#""name": "M","#, r#""name": "M", "retries": 1,"#, "no stage has a checkpoint"),
        (r#"{"aboard": "van"}"#, r#"{"stars": {}}"#, "stars: it has no range"),
        (r#"{"aboard": "van"}"#, r#"{"replied": "Yes"}"#, r#"there is no reply "Yes""#),
        (
            r#"{"vehicle": {"class": "van","#,
            r#"{"door": {"#,
            "the level has no door within this place",
        ),
        (
            r#""id": "two""#,
            r#""id": "one""#,
            "a.json:8:12: missions[0].stages[1].id: a stage or an ending has it already",
        ),
    ] {
        let text = FILE.replacen(old, new, 1);
        for text in [format!("\u{feff}{}", text.replace('\n', "\r\n")), text] {
            let error = read(&text).err().unwrap_or_default();
            assert!(error.contains(expected), "{error}");
        }
    }
}

/// Whatever passes the check can be played.
#[test]
fn missions_with_their_words_swapped_are_refused_or_played() {
    let file: Value = City::bundled_game_file("main-riverside").unwrap().parse().unwrap();
    let (mut rng, mut played) = (tickhost_core::Rng::new(1), 0);
    for round in 0..600 {
        let text = file["missions"][round % 5].to_string();
        let mut words: Vec<_> = text.split('"').collect();
        let [from, to] = [0; 2].map(|_| rng.below(words.len() as u32 / 2) as usize * 2 + 1);
        words[to] = words[from];
        let text = format!(
            r#"{{"version": 1, "rules": {{"cars": 0, "crates": false, "traffic": 0, "crowd": 0}}, "items": {}, "missions": [{}]}}"#,
            file["items"],
            words.join("\"")
        );
        match QUIET_TOWN.with_game_file("a.json", text) {
            Ok(content) => {
                played += Scenario::new(content, 1)
                    .phone(0, PhoneCommand::Accept(1))
                    .task(0, task::MISSION)
            }
            Err(error) => assert!(error.to_string().starts_with("a.json:1:"), "{error}"),
        }
    }
    assert!((30..300).contains(&played), "{played}");
}

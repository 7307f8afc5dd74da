//! Whatever passes the check can be played.

use serde_json::{Value, json};
use tickhost_core::{Content, Game, Rng, Setup};
use tickhost_raid::{Raid, RaidCommand};

use crate::room::{Level, Room, example, examples, level, run};

/// Every place in a value, as a JSON pointer.
fn places(value: &Value, at: String, found: &mut Vec<String>) {
    match value {
        Value::Array(items) => {
            items.iter().enumerate().for_each(|(key, it)| places(it, format!("{at}/{key}"), found));
        }
        Value::Object(map) => {
            map.iter().for_each(|(key, it)| places(it, format!("{at}/{key}"), found))
        }
        _ => {}
    }
    found.push(at);
}

fn last_key(place: &str) -> &str {
    place.rsplit('/').next().unwrap()
}

/// Gives one value an extreme, or what its key has in some example.
fn mutate(encounter: &mut Value, donors: &[(String, Value)], rng: &mut Rng) {
    let mut all = Vec::new();
    places(encounter, String::new(), &mut all);
    let place = rng.pick(&all).unwrap();
    let value = encounter.pointer_mut(place).unwrap();
    let kin: Vec<_> = donors.iter().filter(|it| it.0 == last_key(place)).collect();
    *value = match &*value {
        Value::Bool(it) => json!(!it),
        Value::Number(_) | Value::Null if kin.is_empty() || rng.chance(0.6) => {
            let extremes =
                json!([0, 0, 0.001, 1e-30, 1, 8, 100, 255, 360, -360, 500, -500, 3600, 1000000]);
            rng.pick(extremes.as_array().unwrap()).unwrap().clone()
        }
        Value::Array(_) if rng.chance(0.2) => json!([]),
        Value::Object(_) if rng.chance(0.2) => json!({}),
        _ => rng.pick(&kin).map_or(Value::Null, |it| it.1.clone()),
    };
}

fn play(level: &Level, rng: &mut Rng) {
    let setup = Setup::new(rng.bits()).with_tick_hz(*rng.pick(&[10, 10, 10, 60]).unwrap());
    let mut room = Room::unattended(level, setup).with_players(2);
    for _ in 0..30 {
        room.hold(1, run(rng.range(-1.0, 1.0), rng.range(-1.0, 1.0))).press(1, rng.below(5) as u8);
        room.step(u32::from(setup.tick_hz) / 2).simulation.view();
    }
    let state = serde_json::to_string(room.simulation.game()).unwrap();
    serde_json::from_str::<Raid>(&state).expect("a number in the state is not finite");
    room.host(RaidCommand::Section(1)).host(RaidCommand::Start).step(5).simulation.view();
}

#[test]
fn mutated_encounters_are_refused_or_play() {
    let levels = examples().into_iter().map(|name| level(&example(&name)));
    let scenes = [(); 8].map(|()| Content::bundled("self-test", 0).unwrap());
    let first = |it: Level| {
        let mut all = it.text().parse::<Value>().unwrap();
        all["encounters"][0].take()
    };
    let originals: Vec<_> = levels.chain(scenes).map(first).collect();
    let mut donors = Vec::new();
    for original in &originals {
        let mut all = Vec::new();
        places(original, String::new(), &mut all);
        donors.extend(
            all.iter().map(|it| (last_key(it).to_owned(), original.pointer(it).unwrap().clone())),
        );
    }
    donors.sort_by_cached_key(|it| (it.0.clone(), it.1.to_string()));
    donors.dedup();

    let (mut rng, mut played) = (Rng::new(1), 0);
    for original in originals.iter().cycle().take(400) {
        // Those that pass are kept, so that they pile up.
        let (mut kept, mut level) = (original.clone(), None);
        for _ in 0..25 {
            let mut next = kept.clone();
            mutate(&mut next, &donors, &mut rng);
            if let Ok(loaded) = Content::load("mutant", format!(r#"{{"encounters":[{next}]}}"#)) {
                (kept, level) = (next, Some(loaded));
            }
        }
        played += level.inspect(|it| play(it, &mut rng)).iter().count();
    }
    assert!(played > 350, "{played}");
}

#[test]
fn mangled_text_is_refused_with_a_place_or_plays() {
    let scraps = [
        "", "", "\n", "  ", "é", "\"", "[", "}", "&a ", "*a", "<<: ", ": ", "- ", "!!str ", "9e99",
        "0", "-", "#", "\u{85}", "~",
    ];
    let (mut rng, mut played) = (Rng::new(1), 0);
    for original in examples().iter().map(|name| example(name)).cycle().take(1500) {
        let at = rng.below(original.len() as u32 - 3) as usize;
        let text =
            [&original[..at], rng.pick(&scraps).unwrap(), &original[at + rng.below(4) as usize..]]
                .concat();
        match Raid::import_level("a.yaml", &text) {
            Ok(level) => {
                play(&Content::load("a.yaml", level).unwrap(), &mut rng);
                played += 1;
            }
            Err(error) => assert!(error.to_string().starts_with("a.yaml:"), "{error}"),
        }
    }
    assert!((100..1000).contains(&played), "{played}");
}

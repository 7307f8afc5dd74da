use serde_json::json;
use tickhost_core::{EntityId, Seat};
use tickhost_replay::{Playback, Timeline, What};

use crate::zoo::{self, open, public, record, record_with, truth};

fn player(file: &[u8]) -> Playback {
    let mut recording = open(file);
    Playback::new(&recording.manifest(&recording.summary("a")).unwrap()).unwrap()
}

fn timeline(file: &[u8]) -> Timeline {
    let mut timeline = Timeline::default();
    timeline.read(&mut open(file)).unwrap();
    timeline
}

fn lane(playback: &mut Playback, tick: f64, id: u32, field: &str) -> f64 {
    let view = playback.draw(tick).unwrap();
    let fields = public(view).into_iter();
    fields.filter(|it| it.0 == id && it.1.contains(field)).map(|it| it.2[0]).next().unwrap()
}

#[test]
fn every_sample_is_the_room() {
    let (last, ended) = zoo::play(&mut open(&record(2000)), &truth(2000));
    assert_eq!((last, ended.unwrap()), (2000, ()));
}

#[test]
fn any_seek_finds_its_tick() {
    let (file, truth) = (record(24_000), truth(24_000));
    let (mut recording, mut playback) = (open(&file), player(&file));
    for tick in (1..=8000).map(|n| n * 2731 % 8000 * 3 + 3).take(300).chain([3, 603, 24_000]) {
        let span = playback.load(&recording.segment(tick).unwrap()).unwrap();
        assert!(span.contains(&tick) && span.end() - span.start() <= 600, "{tick} in {span:?}");
        assert_eq!(public(playback.draw(tick.into()).unwrap()), public(&truth[tick as usize - 1]));
    }
    assert_eq!(playback.load(&recording.segment(0).unwrap()).unwrap(), 3..=603);
    assert_eq!(playback.load(&recording.segment(u32::MAX).unwrap()).unwrap(), 23_403..=24_000);
}

#[test]
fn steps_cross_segments_both_ways() {
    let file = record(1300);
    let (mut recording, mut playback) = (open(&file), player(&file));
    playback.load(&recording.segment(603).unwrap()).unwrap();
    assert_eq!((playback.next(603.0), playback.previous(603.0)), (Some(606), None));
    assert!(playback.draw(602.5).is_none());
    playback.load(&recording.segment(602).unwrap()).unwrap();
    assert_eq!((playback.previous(603.0), playback.next(602.5)), (Some(600), Some(603)));
    assert_eq!(playback.next(1203.0), None);
}

#[test]
fn motion_is_blended_and_a_warp_is_not() {
    let file = record(600);
    let mut playback = player(&file);
    playback.load(&open(&file).segment(0).unwrap()).unwrap();
    // The first keeper walks at -2 m/s, and the first goose jumps 10 m on tick 101.
    assert!((lane(&mut playback, 31.5, 1, "pos") + 1.05).abs() < 0.003);
    assert_eq!([100.5, 102.0].map(|tick| lane(&mut playback, tick, 2, "pos")), [0.0, 10.0]);
    assert!((lane(&mut playback, 4.5, 1, "pos") + 0.15).abs() < 0.003, "and backwards");
}

#[test]
fn jump_to_an_event_lands_just_after_it() {
    let file = record(1300);
    let (timeline, mut playback) = (timeline(&file), player(&file));
    let mut cheers = 0;
    for note in timeline.notes() {
        let What::Event { entity, event } = &note.what else { continue };
        let Some(count) = event["cheer"]["count"].as_f64() else { continue };
        playback.load(&open(&file).segment(note.view_tick - 1).unwrap()).unwrap();
        let before = playback.previous(note.view_tick.into()).unwrap();
        let shown =
            [before, note.view_tick].map(|it| lane(&mut playback, it.into(), *entity, "cheers"));
        assert_eq!(shown, [count - 1.0, count]);
        assert_eq!(playback.notes(f64::from(note.tick) - 1.0, note.tick.into()), [note]);
        cheers += 1;
    }
    assert_eq!(cheers, 17);
}

#[test]
fn players_come_and_go() {
    let file = record(1300);
    let notes = timeline(&file);
    let others = notes.notes().into_iter().filter(|it| !matches!(it.what, What::Event { .. }));
    assert_eq!(
        json!(others.collect::<Vec<_>>()),
        json!([
            {"tick": 1, "view_tick": 3, "type": "joined", "seat": 0, "name": "Zoë"},
            {"tick": 101, "view_tick": 102, "type": "joined", "seat": 3, "name": "Max"},
            {"tick": 700, "view_tick": 702, "type": "bookmark", "label": "Feeding <b>time</b>"},
            {"tick": 1001, "view_tick": 1002, "type": "left", "seat": 3, "name": "Max"},
        ])
    );
    let mut playback = player(&file);
    playback.load(&open(&file).segment(999).unwrap()).unwrap();
    let focus = playback.draw(999.0).unwrap().focus_of(Seat(3)).map(|it| it.id());
    assert_eq!((focus, playback.players().len()), (EntityId::new(3), 2));
    playback.draw(1002.0);
    assert_eq!(json!(playback.players()), json!([{"seat": 0, "name": "Zoë", "entity": 1}]));
}

#[test]
fn flood_of_one_event_costs_another_nothing() {
    let file = record_with::<1>(9000, |_, frame| frame.intents[0].1.pressed.add(0));
    let json: serde_json::Value = timeline(&file).to_json().parse().unwrap();
    let notes = json["notes"].as_array().unwrap();
    let cheers: Vec<_> = notes.iter().filter(|it| it["event"]["cheer"].is_object()).collect();
    assert!((500..=1000).contains(&cheers.len()));
    assert!(cheers[cheers.len() - 1]["tick"].as_u64() > Some(8980));
    assert_eq!(notes.iter().filter(|it| it["event"] == "honk").count(), 45);
    assert_eq!(json["thinned"], json!(["cheer"]));
}

/// Two rooms that differ only in their secrets give the same bytes to a viewer.
#[test]
fn viewer_gets_no_secret() {
    let files = [1, 2].map(|plan| {
        record_with::<1>(1300, |zoo, frame| {
            zoo.keepers.values_mut().for_each(|it| it.plan = plan);
            if let [tickhost_core::Happening::Join { account, .. }] = &mut frame.happenings[..] {
                *account = Some(plan.to_string());
            }
        })
    });
    assert_ne!(files[0], files[1]);
    for tick in [0, 700, 1300] {
        assert_eq!(open(&files[0]).segment(tick).unwrap(), open(&files[1]).segment(tick).unwrap());
    }
    let mut recording = open(&files[0]);
    let manifest = recording.manifest(&recording.summary("a")).unwrap();
    assert!(manifest.contains("\"cheers\"") && manifest.contains("no running"));
    assert!(["\"pin\"", "\"plan\"", "\"seed\""].iter().all(|word| !manifest.contains(word)));
}

use std::fs;

use tickhost_core::{Happening, Seat};
use tickhost_replay::{Folder, Retention, Subject, Tray, Understudy, verify};

use crate::zoo::{self, Zoo, open};

/// The files of a room whose frames go to an understudy, oldest first, and the faults that it told of.
fn relay(
    ticks: u32,
    pauses: std::ops::Range<u32>,
    panics_at: Option<u32>,
) -> (Vec<Vec<u8>>, usize) {
    let dir = tempfile::tempdir().unwrap();
    let (folder, tray, room) = (Folder::at(dir.path()), Tray::default(), zoo::start::<1>());
    let mut scribe = folder.scribe(
        Subject::new(room.content(), room.setup()),
        tray.clone(),
        1,
        Retention::default(),
    );
    let understudy = Understudy::new(tray, room.content().clone(), room.setup());
    understudy.begin(Vec::new());
    let mut faults = 0;
    for mut frame in (0..ticks).map(zoo::frame) {
        match frame.tick {
            tick if tick == pauses.start => understudy.finish(),
            tick if tick == pauses.end => understudy.begin(vec![(Seat(0), "Zoë".to_owned())]),
            tick if Some(tick) == panics_at => {
                frame.happenings.push(Happening::Command(Seat(0), "oh".into()))
            }
            _ => {}
        }
        understudy.step(&frame, frame.tick % 3 == 2);
        faults += usize::from(frame.tick % 60 == 59 && scribe.write().is_err());
    }
    understudy.finish();
    faults += usize::from(scribe.write().is_err());
    let mut ids = folder.ids().unwrap();
    ids.sort_by_key(|id| id.chars().last());
    (ids.iter().map(|id| fs::read(dir.path().join(format!("{id}.tkr"))).unwrap()).collect(), faults)
}

#[test]
fn file_has_both_tracks() {
    let (files, faults) = relay(1300, 2000..2001, None);
    let (last, ended) = zoo::play(&mut open(&files[0]), &zoo::truth(1300));
    assert_eq!((files.len(), faults, last, ended.unwrap()), (1, 0, 1300, ()));
    assert_eq!(verify::<Zoo>(open(&files[0]), 0, |_| {}).unwrap().hashes, 6);
}

#[test]
fn later_file_starts_from_its_own_state() {
    let (whole, parts) = (relay(1300, 2000..2001, None).0, relay(1300, 400..1100, None).0);
    let [whole, last] =
        [&whole[0], &parts[1]].map(|file| verify::<Zoo>(open(file), 0, |_| {}).unwrap());
    assert_eq!((open(&parts[1]).head().first_tick, last.hash, last.hashes), (1100, whole.hash, 3));
}

#[test]
fn panic_is_kept_and_told_once() {
    let (files, faults) = relay(1300, 2000..2001, Some(500));
    let verdict = verify::<Zoo>(open(&files[0]), 0, |_| {}).unwrap();
    assert_eq!((verdict.ticks, verdict.panic.as_deref(), faults), (500, Some("oh"), 1));
}

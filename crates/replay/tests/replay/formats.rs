//! The files that released formats wrote. None is ever written again.

use std::path::Path;

use tickhost_replay::{FORMAT_VERSION, Status, Timeline, verify};

use crate::zoo::{self, Zoo, open, record};

const TICKS: u32 = 1300;

fn committed(version: u16) -> Vec<u8> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/formats/v{version}.tkr"));
    std::fs::read(&path).unwrap_or_else(|error| {
        let fresh = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("v{FORMAT_VERSION}.tkr"));
        std::fs::write(&fresh, record(TICKS)).unwrap();
        panic!("{}: {error}. For a new format, commit {}.", path.display(), fresh.display());
    })
}

#[test]
fn each_still_plays_whole() {
    for version in 1..=FORMAT_VERSION {
        let file = committed(version);
        let mut recording = open(&file);
        let summary = recording.summary("a");
        assert_eq!((summary.status, summary.format), (Status::Complete, Some(version)));
        assert_eq!(
            (summary.last_tick, summary.players),
            (Some(TICKS), vec!["Zoë".into(), "Max".into()])
        );
        assert_eq!(recording.level().unwrap(), "a pond, and a café");

        let (last, ended) = zoo::play(&mut recording, &zoo::truth(TICKS));
        assert_eq!((last, ended.unwrap()), (TICKS, ()));
        let (mut old, mut new) = (Timeline::default(), Timeline::default());
        old.read(&mut recording).unwrap();
        new.read(&mut open(&record(TICKS))).unwrap();
        assert_eq!((old.notes().len(), old.to_json()), (28, new.to_json()));
    }
}

/// A frame's bytes are part of the format: a simulation version does not cover them.
#[test]
fn each_still_verifies() {
    for version in 1..=FORMAT_VERSION {
        assert_eq!(verify::<Zoo>(open(&committed(version)), 0, |_| {}).unwrap().ticks, TICKS);
    }
}

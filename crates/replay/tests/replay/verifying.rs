use tickhost_core::{Happening, Seat};
use tickhost_replay::{Error, Rerun, verify};

use crate::zoo::{self, Zoo, open, record, record_with};

fn hash_at(ticks: u32) -> tickhost_core::Hash {
    let mut room = zoo::start::<1>();
    (0..ticks).for_each(|tick| _ = room.step(&zoo::frame(tick)));
    room.hash()
}

#[test]
fn ends_on_the_live_hash() {
    let mut told = Vec::new();
    let verdict = verify::<Zoo>(open(&record(1000)), 0, |tick| told.push(tick)).unwrap();
    assert_eq!((verdict.ticks, verdict.hash, verdict.truncated), (1000, hash_at(1000), false));
    assert_eq!((verdict.hashes, told), (5, (1..=1000).collect()));
}

#[test]
fn no_ticks_at_all() {
    assert_eq!(verify::<Zoo>(open(&record(0)), 0, |_| {}).unwrap().hash, hash_at(0));
}

#[test]
fn starts_near_any_tick() {
    let file = record(9000);
    for from in [0, 1, 1799, 1800, 1803, 2500, 7300, 9000, 20_000] {
        let start = Rerun::<Zoo, _>::new(open(&file), from).unwrap().simulation().tick();
        assert!(start <= from && from.min(9000) - start <= 2500, "{start} for {from}");
        assert_eq!(verify::<Zoo>(open(&file), from, |_| {}).unwrap().hash, hash_at(9000));
    }
}

#[test]
fn other_version_is_pointed_at_the_view_track() {
    let file = record_with::<2>(600, |_, _| {});
    let error = verify::<Zoo<1>>(open(&file), 0, |_| {}).unwrap_err().to_string();
    assert!(["zoo 2-", "zoo 1-", "view track"].iter().all(|it| error.contains(it)), "{error}");
    assert_eq!(zoo::play(&mut open(&file), &zoo::truth(600)).0, 600);
}

#[test]
fn room_that_left_its_log_is_caught_and_named() {
    let file = record_with::<1>(2000, |zoo, frame| {
        zoo.keepers.values_mut().filter(|_| frame.tick == 1100).for_each(|it| it.plan += 1);
    });
    let Err(Error::Mismatch { tick, difference: Some(found) }) =
        verify::<Zoo>(open(&file), 0, |_| {})
    else {
        panic!("it was not caught");
    };
    assert_eq!((tick, found.0, found.1.path.as_str()), (1200, 1800, "keepers[1].plan"));
}

#[test]
fn last_frame_reproduces_the_panic() {
    let file = record_with::<1>(2000, |_, frame| {
        if frame.tick == 777 {
            frame.happenings.push(Happening::Command(Seat(0), "a goose got out".to_owned()));
        }
    });
    let verdict = verify::<Zoo>(open(&file), 0, |_| {}).unwrap();
    assert_eq!((verdict.ticks, verdict.hash, verdict.truncated), (777, hash_at(777), false));
    assert_eq!(
        [verdict.panic.as_deref(), verdict.recorded_panic.as_deref()],
        [Some("a goose got out"); 2]
    );
    assert_eq!(zoo::play(&mut open(&file), &zoo::truth(777)).0, 777);
}

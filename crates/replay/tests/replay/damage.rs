use std::io::Cursor;

use proptest::prelude::*;
use tickhost_core::{Hash, Tick, View};
use tickhost_replay::{Error, Playback, Recording, Status, Summary, Timeline, verify};

use crate::zoo::{self, Zoo, open, public, record, truth};

/// Past the end of the first segment.
const TICKS: Tick = 700;

struct Original {
    file: Vec<u8>,
    views: Vec<View>,
    hashes: Vec<Hash>,
}

impl Original {
    fn new() -> Self {
        let mut room = zoo::start::<1>();
        let first = room.hash();
        let rest = (0..TICKS).map(|tick| {
            room.step(&zoo::frame(tick));
            room.hash()
        });
        Self {
            file: record(TICKS),
            views: truth(TICKS),
            hashes: [first].into_iter().chain(rest).collect(),
        }
    }

    /// Reads a file in every way. All that it gives must be true, and it gives how far it verifies.
    fn read(&self, file: &[u8]) -> Result<(Tick, bool), Error> {
        let summary = Summary::read("a", 0, Cursor::new(file));
        assert_eq!(summary.reason.is_none(), summary.status == Status::Complete);
        let mut recording = Recording::open(Cursor::new(file))?;
        Timeline::default().read(&mut recording).unwrap();
        let (played, ended) = zoo::play(&mut recording, &self.views);
        for tick in [300, 660] {
            let Ok((schema, segment)) =
                recording.schema().and_then(|it| Ok((it, recording.segment(tick)?)))
            else {
                continue;
            };
            let mut playback = Playback::of(schema);
            let last = *playback.load(&segment).unwrap().end();
            assert_eq!(
                public(playback.draw(last.into()).unwrap()),
                public(&self.views[last as usize - 1])
            );
        }
        let verdict = verify::<Zoo>(recording, 0, |_| {})?;
        assert_eq!(verdict.hash, self.hashes[verdict.ticks as usize]);
        assert!(ended.is_ok() && verdict.ticks - played <= 3);
        Ok((verdict.ticks, verdict.truncated))
    }
}

#[test]
fn cut_at_any_byte() {
    let original = Original::new();
    let mut reached = None;
    for length in 0..original.file.len() {
        match original.read(&original.file[..length]) {
            Ok((ticks, truncated)) => assert!(truncated && reached.replace(ticks) <= Some(ticks)),
            Err(error) => assert!(reached.is_none(), "{length}: {error}"),
        }
    }
    assert_eq!(reached, Some(660), "a cut costs the block that it is in, and no more");
    assert_eq!(original.read(&original.file).unwrap(), (TICKS, false));
}

#[test]
fn any_flipped_byte_is_noticed() {
    let original = Original::new();
    for at in 0..original.file.len() {
        let mut file = original.file.clone();
        file[at] ^= 1 << (at % 8);
        match original.read(&file) {
            Ok(end) => assert!(end == (660, true) && file.len() - at < 64, "byte {at}"),
            Err(error) => {
                assert!(matches!(error, Error::Damaged(_) | Error::Unversioned), "{at}: {error}")
            }
        }
    }
}

#[test]
fn damage_in_one_segment_leaves_the_others() {
    let (mut file, views) = (record(6000), truth(6000));
    let middle = file.len() / 2;
    file[middle..middle + 600].fill(0);
    let mut recording = open(&file);
    let mut playback = Playback::of(recording.schema().unwrap());
    let mut lost = 0;
    for tick in (30..6000).step_by(30) {
        let Ok(segment) = recording.segment(tick) else {
            lost += 30;
            continue;
        };
        playback.load(&segment).unwrap();
        assert_eq!(public(playback.draw(tick.into()).unwrap()), public(&views[tick as usize - 1]));
    }
    assert!((30..=1200).contains(&lost), "{lost}");
}

#[test]
fn damage_outside_the_view_track_costs_it_nothing() {
    let (file, views) = (record(2000), truth(2000));
    for kind in *b"sfhcA" {
        let mut file = file.clone();
        let starts =
            (0..file.len()).filter(|&at| file[at..].starts_with(&[0xf7, b'k', b'r', kind]));
        starts.collect::<Vec<_>>().into_iter().for_each(|at| file[at + 19] ^= 1);
        let (last, ended) = zoo::play(&mut open(&file), &views);
        assert_eq!((last, ended.unwrap()), (2000, ()));
        assert_eq!(open(&file).segment(1790).unwrap(), open(&record(2000)).segment(1790).unwrap());
        assert!(matches!(verify::<Zoo>(open(&file), 0, |_| {}), Err(Error::Damaged(_))));
    }
}

#[test]
fn samples_and_notes_go_on_after_damage() {
    let mut file = record(2000);
    let first = (0..file.len()).find(|&at| file[at..].starts_with(b"\xf7krV")).unwrap();
    file[first] = 0;
    let (last, ended) = zoo::play(&mut open(&file), &truth(2000));
    assert!(last == 2000 && ended.is_err());
    let [mut whole, mut damaged] = [(); 2].map(|()| Timeline::default());
    whole.read(&mut open(&record(2000))).unwrap();
    damaged.read(&mut open(&file)).unwrap();
    assert!(whole.notes() == damaged.notes() && damaged.to_json().contains("no chunk starts"));
}

#[test]
fn block_that_is_missing_or_repeated_is_noticed() {
    let original = Original::new();
    let starts = (0..original.file.len()).filter(|&at| original.file[at..].starts_with(b"\xf7krf"));
    let [from, to] = starts.skip(3).take(2).collect::<Vec<_>>()[..] else {
        panic!("too few blocks")
    };
    for file in [
        [&original.file[..from], &original.file[to..]],
        [&original.file[..to], &original.file[from..]],
    ] {
        assert!(matches!(original.read(&file.concat()), Ok((..=240, true))));
    }
}

#[test]
fn list_marks_what_it_cannot_play() {
    let file = record(100);
    let with = |at: usize, bytes: &[u8]| [&file[..at], bytes, &file[at + bytes.len()..]].concat();
    for (bytes, status, words) in [
        (with(8, &[2, 0, !2, !0]), Status::Newer, "format version is 2"),
        (with(8, &[0, 0, !0, !0]), Status::Unversioned, "no format version"),
        (b"{\"tick\": 0}\n".to_vec(), Status::Unversioned, "no format version"),
        (Vec::new(), Status::Unversioned, "no format version"),
        (with(40, b"!"), Status::Damaged, "checksum"),
        ([&file[..4], &file[5..]].concat(), Status::Damaged, "first bytes"),
        (file[..60].to_vec(), Status::Damaged, "ends within"),
        (with(300, b"!"), Status::Damaged, "checksum"),
        (file[..file.len() - 1].to_vec(), Status::Truncated, "cut short"),
    ] {
        let summary = Summary::read("a", 0, Cursor::new(bytes));
        assert!(
            summary.status == status && summary.reason.as_ref().unwrap().contains(words),
            "{summary:?}"
        );
    }
}

proptest! {
    /// A segment comes over the network with no checksum.
    #[test]
    fn any_samples_are_drawn_or_refused(samples in prop::collection::vec(prop_oneof![0..4u8, any::<u8>()], 0..120)) {
        let mut playback = Playback::of(open(&record(3)).schema().unwrap());
        let segment = [&[1, b'K', 0, samples.len() as u8], &samples[..]].concat();
        if let Ok(span) = playback.load(&segment) {
            prop_assert!(playback.draw((f64::from(*span.start()) + f64::from(*span.end())) / 2.0).is_some());
        }
    }
}

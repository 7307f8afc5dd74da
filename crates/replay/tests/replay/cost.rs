//! What reading costs, counted in bytes and allocations and never in time.

use std::cell::Cell;
use std::io::{self, Cursor, Read, Seek, SeekFrom};
use std::sync::LazyLock;

use tickhost_replay::{Playback, Recording, Samples, Summary, Timeline, verify};

use crate::zoo::{Zoo, open, record, record_with};

const MINUTE: u32 = 3600;

static HOUR: LazyLock<Vec<u8>> = LazyLock::new(|| record(61 * MINUTE));

struct Counted<'a>(Cursor<&'a [u8]>, &'a Cell<usize>);

impl Read for Counted<'_> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        self.0.read(out).inspect(|count| self.1.set(self.1.get() + count))
    }
}

impl Seek for Counted<'_> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.0.seek(to)
    }
}

#[test]
fn seek_reads_as_much_at_minute_sixty_as_at_minute_one() {
    let costs = (1..=60).map(|minute| {
        let read = Cell::new(0);
        let mut recording = Recording::open(Counted(Cursor::new(&HOUR), &read)).unwrap();
        recording.segment(minute * MINUTE).unwrap();
        read.get()
    });
    let costs: Vec<_> = costs.collect();
    let (least, most) = (*costs.iter().min().unwrap(), *costs.iter().max().unwrap());
    assert!(most < least * 3 / 2 && most < HOUR.len() / 100, "{costs:?} of {}", HOUR.len());
}

#[test]
fn list_reads_the_two_ends() {
    for (file, last_tick) in [(&HOUR[..], 61 * MINUTE), (&HOUR[..HOUR.len() / 2], 30 * MINUTE)] {
        let read = Cell::new(0);
        let summary = Summary::read("a", 0, Counted(Cursor::new(file), &read));
        assert!(summary.last_tick >= Some(last_tick) && summary.players == ["Zoë", "Max"]);
        assert!(read.get() < 2500, "{}", read.get());
    }
}

#[test]
fn memory_does_not_follow_length() {
    let uses: [fn(&[u8]); 5] = [
        |file| assert!(Summary::read("a", 0, Cursor::new(file)).reason.is_none()),
        |file| assert!(verify::<Zoo>(open(file), 0, |_| {}).is_ok()),
        |file| Timeline::default().read(&mut open(file)).unwrap(),
        |file| {
            let mut recording = open(file);
            let mut samples = Samples::new(&mut recording).unwrap();
            while samples.advance().unwrap().is_some() {}
        },
        |file| {
            let mut recording = open(file);
            let mut playback = Playback::of(recording.schema().unwrap());
            for tick in 3..recording.last_tick() {
                if playback.draw(tick.into()).is_none() {
                    playback.load(&recording.segment(tick).unwrap()).unwrap();
                }
            }
        },
    ];
    // With an event on every tick, so that both timelines are thinned.
    let [short, long] = [2, 20].map(|minutes| {
        record_with::<1>(minutes * MINUTE, |_, frame| frame.intents[0].1.pressed.add(0))
    });
    for (index, read) in uses.into_iter().enumerate() {
        read(&short);
        let [short, long] =
            [&short, &long].map(|file| allocation_counter::measure(|| read(file)).bytes_max);
        assert!(long < short * 5 / 4, "use {index}: {short} and {long} bytes");
    }
}

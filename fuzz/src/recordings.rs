//! A recording, as it is listed, read, shown in the viewer and stepped again.

use std::io::{Cursor, Read, Seek};

use tickhost_core::Game;
use tickhost_raid::Raid;
use tickhost_replay::{
    Error, Playback, Recording, Rerun, Samples, Scribe, Subject, Summary, Timeline, Tray,
};

use crate::session::{CITY, REFEREE, Room};

/// A moment of each of two games.
pub fn seeds() -> Vec<Vec<u8>> {
    vec![record(&CITY), record(&REFEREE)]
}

fn record<G: Game>(room: &Room<G>) -> Vec<u8> {
    let (mut host, tray) = (room.host(), Tray::default());
    let file = tempfile::NamedTempFile::new().expect("there is a temporary folder");
    let subject = Subject::new(&room.content, host.simulation().setup());
    let mut scribe = Scribe::to_file(subject, tray.clone(), file.reopen().expect("it is there"));
    host.record(tray);
    room.talk(&mut host, 20);
    host.finish_recording();
    scribe.write().expect("there is room on the disk");
    std::fs::read(file).expect("it is there")
}

/// Returns how many samples it has.
pub fn run(bytes: &[u8]) -> usize {
    let summary = Summary::read("fuzz", bytes.len() as u64, Cursor::new(bytes));
    let Ok(mut recording) = Recording::open(Cursor::new(bytes)) else { return 0 };
    _ = Timeline::after(&mut recording, 0).map(|mut it| (it.read(&mut recording), it.to_json()));
    _ = show(&mut recording, &summary);
    let samples = Samples::new(&mut recording)
        .map_or(0, |mut it| std::iter::from_fn(|| it.advance().ok()?).count());
    _ = Rerun::<Raid, _>::new(recording, 0)
        .map(|mut it| (0..30).try_for_each(|_| it.step().map(drop)));
    samples
}

fn show(recording: &mut Recording<impl Read + Seek>, summary: &Summary) -> Result<(), Error> {
    let mut playback = Playback::new(&recording.manifest(summary)?)?;
    let ticks = playback.load(&recording.segment(0)?)?;
    let [first, last] = [ticks.start(), ticks.end()].map(|&it| f64::from(it));
    [first, first.midpoint(last), last].into_iter().for_each(|tick| _ = playback.draw(tick));
    Ok(())
}

#![allow(clippy::disallowed_types, reason = "this reads clocks, outside any step")]

use std::fs;
use std::io::{self, Write};
use std::time::{Duration, SystemTime};

use tickhost_core::Simulation;
use tickhost_replay::{Folder, Recorder, Retention, Scribe, Status, Subject, Tray, verify};

use crate::zoo::{self, Zoo};

struct Room {
    game: Simulation<Zoo>,
    recorder: Recorder,
    scribe: Scribe,
}

impl Room {
    fn new(scribe: impl FnOnce(Subject, Tray) -> Scribe) -> (Self, Tray) {
        let (game, tray) = (zoo::start(), Tray::default());
        let scribe = scribe(Subject::new(game.content(), game.setup()), tray.clone());
        (Self { recorder: Recorder::begin(tray.clone(), &game, []), game, scribe }, tray)
    }

    fn in_folder(folder: &Folder, run: u64, retention: Retention) -> Self {
        Self::new(|subject, tray| folder.scribe(subject, tray, run, retention)).0
    }

    fn run(&mut self, ticks: u32) -> io::Result<()> {
        for _ in 0..ticks {
            let frame = zoo::frame(self.game.tick());
            zoo::step(&mut self.game, &mut self.recorder, &frame);
        }
        self.scribe.write()
    }

    fn finish(&mut self) {
        self.recorder.finish(&self.game);
        self.scribe.write().unwrap();
    }
}

fn limited(max_bytes: Option<u64>, max_age: Option<Duration>) -> Retention {
    let mut retention = Retention::default();
    (retention.max_bytes, retention.max_age) = (max_bytes, max_age);
    retention
}

#[test]
fn room_is_live_until_its_scribe_goes() {
    let dir = tempfile::tempdir().unwrap();
    let folder = Folder::at(dir.path());
    let mut room = Room::in_folder(&folder, 1, Retention::default());
    room.run(100).unwrap();
    let id = &folder.ids().unwrap()[0];
    let state = || folder.summary(id).map(|it| (it.status, it.room_is_live));
    assert_eq!(state(), Some((Status::Live, true)));
    room.finish();
    assert_eq!(state(), Some((Status::Complete, true)));
    drop(room);
    assert_eq!(state(), Some((Status::Complete, false)));
}

#[test]
fn long_room_fills_several_files_that_each_stand_alone() {
    let dir = tempfile::tempdir().unwrap();
    let folder = Folder::at(dir.path());
    let mut room = Room::in_folder(&folder, 1, limited(Some(40_000), None));
    (0..100).for_each(|_| room.run(60).unwrap());
    room.finish();

    let mut parts: Vec<_> =
        folder.ids().unwrap().iter().map(|id| folder.open(id).unwrap()).collect();
    parts.sort_by_key(|part| part.head().first_tick);
    assert!(parts.len() > 3);
    let mut end = None;
    for part in parts {
        assert_eq!(part.head().first_tick, end.map_or(0, |(tick, _)| tick));
        assert_eq!(part.summary("a").players[0], "Zoë");
        let verdict = verify::<Zoo>(part, 0, |_| {}).unwrap();
        assert!(!verdict.truncated);
        end = Some((verdict.ticks, verdict.hash));
    }
    assert_eq!(end, Some((6000, room.game.hash())));
}

#[test]
fn retention_takes_the_oldest_and_spares_what_is_not_its_own() {
    let dir = tempfile::tempdir().unwrap();
    let (folder, now, day) =
        (Folder::at(dir.path()), SystemTime::now(), Duration::from_secs(86_400));
    let mut rooms = [4, 3, 2, 1].map(|run| Room::in_folder(&folder, run, Retention::default()));
    rooms.iter_mut().for_each(|room| room.run(600).unwrap());
    rooms[1..].iter_mut().for_each(Room::finish);
    fs::write(dir.path().join("my-best-lap.tkr"), vec![0; 100_000]).unwrap();
    for id in folder.ids().unwrap() {
        let days = id.rsplit('-').nth(1).unwrap().parse().unwrap_or(9);
        let file = fs::File::options().write(true).open(dir.path().join(id + ".tkr"));
        file.unwrap().set_modified(now - day * days).unwrap();
    }
    let [newest, second, third, live, kept] = &folder.ids().unwrap()[..] else {
        panic!("not five")
    };
    let bytes = |id| folder.summary(id).unwrap().bytes;

    assert!(folder.sweep(Retention::default(), now).unwrap().is_empty());
    assert_eq!(folder.sweep(limited(None, Some(day * 5 / 2)), now).unwrap(), [&**third]);
    let room_for_two = limited(Some(bytes(newest) + bytes(live)), None);
    assert_eq!(folder.sweep(room_for_two, now).unwrap(), [&**second]);
    assert_eq!(folder.ids().unwrap(), [&**newest, live, kept]);
}

#[test]
fn id_stays_in_its_folder() {
    let dir = tempfile::tempdir().unwrap();
    fs::create_dir(dir.path().join("inner")).unwrap();
    fs::write(dir.path().join("outer.tkr"), zoo::record(3)).unwrap();
    assert!(Folder::at(dir.path()).summary("outer").is_some());
    for id in ["../outer", &dir.path().join("outer").to_string_lossy(), "", "\0"] {
        assert!(Folder::at(dir.path().join("inner")).summary(id).is_none(), "{id}");
    }
}

struct SmallDisk(usize);

impl Write for SmallDisk {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0 = self.0.checked_sub(bytes.len()).ok_or(io::ErrorKind::StorageFull)?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[test]
fn full_disk_is_told_once_and_marked_for_good() {
    let (mut room, tray) =
        Room::new(|subject, tray| Scribe::to_file(subject, tray, SmallDisk(4000)));
    let errors: Vec<_> = (0..100).filter_map(|_| room.run(60).err()).map(|it| it.kind()).collect();
    assert_eq!(errors, [io::ErrorKind::StorageFull]);
    assert!(tray.fault().is_some());
}

#[test]
fn stalled_disk_costs_bounded_memory() {
    let (mut room, tray) = Room::new(|subject, tray| Scribe::to_file(subject, tray, io::sink()));
    let mut frame = zoo::frame::<1>(0);
    frame.happenings =
        vec![tickhost_core::Happening::Command(tickhost_core::Seat(0), "a".repeat(1 << 20))];
    let held =
        allocation_counter::measure(|| (0..200).for_each(|_| room.recorder.before_step(&frame)));
    assert!(held.bytes_max < 140 << 20, "{}", held.bytes_max);
    assert!(tray.fault().unwrap().contains("too slow"));
}

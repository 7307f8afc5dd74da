use tickhost_core::{Content, Game, Setup};
use tickhost_net::{Harness, HostSettings, LinkSettings};
use tickhost_raid::{Raid, RaidCommand};
use tickhost_replay::{Folder, Retention, Subject, Timeline, Tray, verify};

/// How many pulls start in each file of a lockstep room whose host starts one on each of these ticks.
fn pulls_in_files(starts: impl Fn(u32) -> bool) -> Vec<usize> {
    let (content, setup) = (Content::<Raid>::bundled(Raid::LEVELS[0], 0).unwrap(), Setup::new(1));
    let (dir, tray) = (tempfile::tempdir().unwrap(), Tray::default());
    let folder = Folder::at(dir.path());
    let mut scribe =
        folder.scribe(Subject::new(&content, setup), tray.clone(), 1, Retention::default());
    let mut room = Harness::new(content, setup, HostSettings::default());
    room.host_mut().warm_up();
    room.host_mut().record(tray);
    let host = room.join(LinkSettings::default());
    for tick in 0..1200 {
        if starts(tick) {
            room.client_mut(host).command(RaidCommand::Start);
        }
        room.tick();
    }
    room.host_mut().finish_recording();
    scribe.write().unwrap();

    let pulls = folder.ids().unwrap().into_iter().map(|id| {
        let mut timeline = Timeline::default();
        timeline.read(&mut folder.open(&id).unwrap()).unwrap();
        assert!(!verify::<Raid>(folder.open(&id).unwrap(), 0, |_| {}).unwrap().truncated);
        timeline.to_json().matches("pull_started").count()
    });
    pulls.collect()
}

#[test]
fn each_pull_has_a_file() {
    assert_eq!(pulls_in_files(|tick| tick % 400 == 100), [1, 1, 1]);
}

#[test]
fn restart_on_every_tick_does_not_flood_the_folder() {
    assert_eq!(pulls_in_files(|_| true).len(), 7);
}

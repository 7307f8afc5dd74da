use tickhost_core::{Game, SimVersion, SyncTest};
use tickhost_raid::{Raid, RaidCommand, RaidEvent};

use crate::room::{Room, encounter};

/// It changes only together with `Raid::VERSION`. The browser's build is held to it too.
const COMMITTED: &str = include_str!("../self-test.hash");

#[test]
fn busy_scene_has_its_committed_hash() {
    let end = Raid::self_test().run();
    assert_eq!(format!("{} {}", SimVersion::of::<Raid>(), end.hash()), COMMITTED.trim());
}

#[test]
fn every_mechanic_of_the_scene_resolves_and_is_saved() {
    let script = Raid::self_test();
    let (mut room, mut bursts) = (script.start(), [0; 6]);
    let mut test = SyncTest::new(&room).unwrap();
    for frame in (0..script.ticks).map(|tick| script.frame(tick)) {
        for (_, event) in room.step(&frame).events() {
            if let RaidEvent::Burst { mechanic, .. } = event {
                bursts[usize::from(*mechanic)] += 1;
            }
        }
        test.check(&frame, &room).unwrap();
    }
    assert!(bursts.iter().all(|&count| count > 0), "{bursts:?}");
}

#[test]
fn bundled_encounter_passes_a_sync_test() {
    let mut room = Room::open(&encounter("orrery"), 1).with_players(3);
    room.sync_test = Some(SyncTest::new(&room.simulation).unwrap());
    room.hold(1, crate::room::AUTOPILOT).hold(2, crate::room::run(0.1, 0.05));
    room.host(RaidCommand::Pin { choice: 0, options: vec![1] }).host(RaidCommand::Start);
    room.finish();
    assert!(room.count("deaths") > 0 && room.time() > 60.0, "{}", room.log());
}

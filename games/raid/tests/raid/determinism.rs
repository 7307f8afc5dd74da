use tickhost_core::{Game, SimVersion, SyncTest};
use tickhost_raid::{Raid, RaidEvent};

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
fn tmp() {
    let text = include_str!("../../encounters/easy/kiln-warden.yaml");
    for (a, b) in [
        ("warn", "wran"),
        ("start: [slam]", "start: [salm]"),
        ("at: 2", "at: -2"),
        ("at: 2", "at: 19"),
        ("radius: 8", "radius: big"),
        ("circle: { radius: 8", "cirlce: { radius: 8"),
        ("duration: 20", ""),
        ("name: Slam", "name: [Slam"),
        ("bosses:", "anchors:\n  a: &a { warn: 4, lokc: 1 }\nbosses:\n  <<: {x: {}}"),
        ("slam: { shape", "slam: { <<: {lokc: 1}, shape"),
    ] {
        println!(
            "{:?}",
            Raid::import_level("a.yaml", &text.replace(a, b))
                .map(|it| it.len())
                .map_err(|e| println!("{e}"))
        );
    }
    std::fs::write("/tmp/level.json", Raid::bundled("orrery", 0).unwrap()).unwrap();
}

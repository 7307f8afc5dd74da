use tickhost_city::City;
use tickhost_city::schema::{cube, vehicle};
use tickhost_core::{Frame, Game, Happening, RestoreError, Setup, SimVersion, Simulation};
use tickhost_net::{Harness, HostSettings, LinkSettings};

use crate::scenario::level;

/// It changes only together with `City::VERSION`. The browser's build is held to it too.
const COMMITTED: &str = include_str!("../self-test.hash");

#[test]
fn busy_scene_has_its_committed_hash() {
    let end = City::self_test().run();
    assert_eq!(format!("{} {}", SimVersion::of::<City>(), end.hash()), COMMITTED.trim());
}

#[test]
fn scene_is_busy() {
    let script = City::self_test();
    let (mut room, mut crashed) = (script.start(), Vec::new());
    for tick in 0..script.ticks {
        crashed.extend(room.step(&script.frame(tick)).events().iter().map(|(id, _)| *id));
    }
    let view = room.view();
    let hit = |kind| view.of(kind).filter(|it| crashed.contains(&it.id())).count();
    assert!(view.of(vehicle::KIND).all(|car| car.get(vehicle::DRIVER).is_some()));
    assert!(
        hit(vehicle::KIND) >= 3 && hit(cube::KIND) >= 8,
        "{} {}",
        hit(vehicle::KIND),
        hit(cube::KIND)
    );
}

#[test]
fn restore_at_any_tick_ends_the_same() {
    let script = City::self_test();
    let (mut room, expected) = (script.start(), script.run().hash());
    for from in 0..script.ticks {
        let mut copy = Simulation::restore(room.content().clone(), &room.checkpoint()).unwrap();
        (from..script.ticks).for_each(|tick| _ = copy.step(&script.frame(tick)));
        assert_eq!(copy.hash(), expected, "restored at tick {from}");
        room.step(&script.frame(from));
    }
}

/// Bots play on slopes of every kind, one leaves, and the level is reset.
#[test]
fn restore_in_real_play_carries_on_the_same() {
    let content = level("test-slopes");
    let mut live = Harness::new(content.clone(), Setup::new(3), HostSettings::default());
    let bots: Vec<_> = (0..4).map(|_| live.join_bot(LinkSettings::default())).collect();
    let mut frames: Vec<Frame<City>> = (0..6000)
        .map(|tick| {
            if tick == 3000 {
                live.leave(bots[0]);
            }
            live.tick();
            live.host().last_frame().clone()
        })
        .collect();
    frames[5500].happenings.push(Happening::ResetLevel);

    // One copy is never restored, and the other is on every seventh tick.
    let [mut steady, mut copy] = [(); 2].map(|()| Simulation::new(content.clone(), Setup::new(3)));
    for frame in &frames {
        steady.step(frame);
        copy.step(frame);
        if frame.tick % 7 == 0 {
            let bytes = copy.checkpoint();
            assert!(bytes == steady.checkpoint(), "tick {}", frame.tick);
            copy = Simulation::restore(content.clone(), &bytes).unwrap();
        }
    }
}

#[test]
fn wrong_checkpoint_is_refused() {
    let room = City::self_test().start();
    let (content, bytes) = (room.content(), room.checkpoint());
    let restore = |content, bytes| Simulation::<City>::restore(content, bytes).err().unwrap();
    assert!(matches!(restore(level("test-flat"), &bytes), RestoreError::OtherLevel));
    assert!(matches!(restore(content.clone(), &bytes[..500]), RestoreError::Damaged(_)));
}

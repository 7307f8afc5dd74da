use std::collections::BTreeSet;

use tickhost_core::{Frame, Game, Happening, RestoreError, Setup, SimVersion, Simulation};
use tickhost_net::{Harness, HostSettings, LinkSettings};

use crate::scenario::*;

/// It changes only together with `City::VERSION`. The browser's build is held to it too.
const COMMITTED: &str = include_str!("../self-test.hash");

#[test]
fn busy_scene_has_its_committed_hash() {
    let end = City::self_test().run();
    assert_eq!(format!("{} {}", SimVersion::of::<City>(), end.hash()), COMMITTED.trim());
}

#[test]
fn scene_has_everything_in_play() {
    let script = City::self_test();
    let (mut room, mut seen) = (script.start(), BTreeSet::new());
    for tick in 0..script.ticks {
        for (_, event) in room.step(&script.frame(tick)).events() {
            seen.insert(format!("{event:?}").split(' ').next().unwrap().to_owned());
        }
        let view = room.view();
        for it in view.of(player::KIND) {
            let (stance, status) = (it.get(player::STANCE), it.get(player::STATUS));
            let depth = it.get(player::DEPTH);
            seen.extend([format!("{stance:?}"), format!("{status:?}"), format!("{depth:?}")]);
            if stance == Stance::Foot && it.get(player::GROUNDED) && it.get(player::POS).y > 0.9 {
                seen.insert(format!("raised-{}", it.get(player::SEAT).0));
            }
        }
        for it in view.of(vehicle::KIND) {
            use vehicle::{BOOSTING, BURNING, SIREN, SKID, WHEELSPIN};
            let flags = [BOOSTING, BURNING, SIREN, SKID, WHEELSPIN];
            let names = ["boost", "fire", "siren", "skid", "wheelspin"].into_iter().zip(flags);
            seen.extend(names.filter(|(_, flag)| it.get(*flag)).map(|(name, _)| name.to_owned()));
            seen.insert(format!("{:?}", it.get(vehicle::CONDITION)));
        }
        seen.extend(view.of(clock::KIND).filter(|it| it.get(clock::WET) > 0).map(|_| "wet".into()));
    }
    let counted = room.game().counters().into_iter().filter(|(_, count)| *count > 0);
    seen.extend(counted.map(|(name, _)| name.to_owned()));
    let expected = "Crash Blast Thud Pop Snap Jacking Seated Bailing Cover Bench Ladder Down Dead \
        Swimming Wrecked Flooded Burnt boost fire siren skid wheelspin wet substeps_2 raised-10 \
        raised-11 Shot Wound Deed";
    let missing: Vec<_> = expected.split(' ').filter(|it| !seen.contains(*it)).collect();
    assert!(missing.is_empty(), "{missing:?} are not among {seen:?}");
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

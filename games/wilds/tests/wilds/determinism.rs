use std::thread;
use std::time::Duration;

use tickhost_core::math::vec2;
use tickhost_core::{Game, Setup, SimVersion, Simulation};
use tickhost_net::{Harness, HostSettings, LinkSettings};
use tickhost_wilds::schema::{pet, prop};
use tickhost_wilds::{Wilds, WildsEvent};

use crate::scenario::{Scenario, level, valley};

/// It changes only together with `Wilds::VERSION`. The browser's build is held to it too.
const COMMITTED: &str = include_str!("../self-test.hash");

#[test]
fn scene_has_its_committed_hash() {
    let end = Wilds::self_test().run();
    assert_eq!(format!("{} {}", SimVersion::of::<Wilds>(), end.hash()), COMMITTED.trim());
}

#[test]
fn scene_is_busy() {
    let script = Wilds::self_test();
    let (mut room, mut events) = (script.start(), Vec::new());
    for tick in 0..script.ticks {
        events.extend(room.step(&script.frame(tick)).events().iter().map(|(_, it)| it.clone()));
    }
    assert!(events.iter().any(|it| matches!(it, WildsEvent::Splash { .. })));
    assert!(events.iter().any(|it| matches!(it, WildsEvent::Knock { .. })));
    assert!(room.view().of(pet::KIND).any(|it| it.get(pet::POS).y > 1.9));
}

#[test]
fn restore_on_every_tick_changes_nothing() {
    let mut room = Harness::new(valley(2), Setup::new(2), HostSettings::default());
    room.sync_test();
    (0..3).for_each(|_| _ = room.join_bot(LinkSettings::default()));
    room.run(Duration::from_secs(15));
    assert_eq!(room.desync().map(ToString::to_string), None);
    assert_eq!(room.host().simulation().view().of(pet::KIND).count(), 30);
}

#[test]
fn bake_that_is_early_and_one_that_never_comes_give_the_same_ticks() {
    let [early, never] = [true, false].map(|bakes_ahead| {
        let content =
            level(6, r#""region": {"half_extent_m": 64, "resolution": 129}, "spawn": [200, 0]"#);
        let landscape = content.map().landscape();
        landscape.bake_ahead(bakes_ahead);
        let (mut it, mut history, mut late) = (Scenario::new(content.clone(), 1), Vec::new(), None);
        it.deploy(0, 3);
        it.travel(vec2(700.0, 300.0), |it| {
            while bakes_ahead && landscape.stats().unbaked_patches > 0 {
                thread::sleep(Duration::from_millis(1));
            }
            late.get_or_insert(landscape.stats().late_patches);
            history.push((it.counter("regions"), it.room.hash()));
        });
        let copy = Simulation::restore(content.clone(), &it.room.checkpoint()).unwrap();
        assert_eq!(copy.hash(), it.room.hash());
        (history, landscape.stats().late_patches - late.unwrap())
    });
    assert!(early.0 == never.0);
    assert!(early.1 == 0 && never.1 > 50, "{} and {} patches were late", early.1, never.1);
}

#[test]
fn restored_room_steps_the_same_while_regions_and_a_camp_come_and_go() {
    let content = level(3, r#""region": {"half_extent_m": 64}"#);
    let [mut steady, mut restored] = [(); 2].map(|()| Scenario::new(content.clone(), 1));
    [&mut steady, &mut restored].into_iter().for_each(|it| it.deploy(0, 2));
    let (start, mut props) = (steady.place(0), Vec::new());
    for leg in (0..16).chain((0..16).rev()) {
        restored.room = Simulation::restore(content.clone(), &restored.room.checkpoint()).unwrap();
        let to = vec2(start.x - 20.0 * leg as f32, start.z);
        [&mut steady, &mut restored].into_iter().for_each(|it| it.travel_near(to, 5.0, |_| {}));
        assert_eq!(steady.room.hash(), restored.room.hash());
        props.push(steady.room.view().of(prop::KIND).count());
    }
    props.dedup();
    assert_eq!(props[props.len() - 3..], [14, 0, 14]);
}

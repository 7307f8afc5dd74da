use tickhost_core::{Frame, Happening};
use tickhost_replay::{diff, diff_views};

use crate::zoo::{Zoo, open, record, record_with};

type Named = (u32, &'static str, Option<u32>, String);

fn against_plain(ticks: u32, meddle: impl Fn(&mut Zoo, &mut Frame<Zoo>)) -> Option<Named> {
    let (left, right) = (record(2000), record_with(ticks, meddle));
    let found = diff::<Zoo, _>(&mut open(&left), &mut open(&right)).unwrap()?;
    Some((
        found.tick,
        found.found_in,
        found.difference.entity.map(|it| it.get()),
        found.difference.field,
    ))
}

#[test]
fn same_is_none() {
    assert_eq!(against_plain(2000, |_, _| {}), None);
}

#[test]
fn input_names_its_player() {
    let found = against_plain(2000, |_, frame| {
        frame
            .intents
            .iter_mut()
            .skip(1)
            .filter(|_| frame.tick == 500)
            .for_each(|it| it.1.held.speed += 0.5);
    });
    assert_eq!(found, Some((500, "frame", Some(3), "held.speed".to_owned())));
}

#[test]
fn happening_is_named() {
    let found = against_plain(2000, |_, it| {
        it.happenings.extend((it.tick == 9).then_some(Happening::Opened))
    });
    assert_eq!(found, Some((9, "frame", None, "happenings[0]".to_owned())));
}

#[test]
fn hidden_state_shows_in_the_next_checkpoint() {
    let found = against_plain(2000, |zoo, frame| {
        zoo.keepers.values_mut().filter(|_| frame.tick == 1100).for_each(|it| it.plan += 1);
    });
    assert_eq!(found, Some((1800, "checkpoint", Some(1), "plan".to_owned())));
}

#[test]
fn visible_state_shows_in_the_next_sample() {
    let found = against_plain(2000, |zoo, frame| {
        zoo.keepers.values_mut().filter(|_| frame.tick == 1100).for_each(|it| it.pos.z += 0.1);
    });
    assert_eq!(found, Some((1101, "view", Some(1), "pos.z".to_owned())));
}

#[test]
fn shorter_one_differs_where_it_ends() {
    assert_eq!(
        against_plain(1000, |_, _| {}),
        Some((1000, "header", None, "last_tick".to_owned()))
    );
}

#[test]
fn two_versions_compare_by_their_views() {
    let patched = record_with::<2>(2000, |zoo, frame| {
        zoo.keepers.values_mut().filter(|_| frame.tick == 1100).for_each(|it| it.pos.y = 1.0);
    });
    let found = diff_views(&mut open(&record(2000)), &mut open(&patched)).unwrap().unwrap();
    assert_eq!((found.tick, found.difference.path.as_str()), (1101, "keeper[1].pos.y"));
}

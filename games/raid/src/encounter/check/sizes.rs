//! How long each list and each text may be. Together they bound the work and the events of a tick.

use indexmap::IndexMap;

use crate::encounter::fault::{Checked, Path};
use crate::encounter::{Effect, Encounter, Order, Scalar, Strategy};

/// The most choices in an encounter.
pub(crate) const MAX_CHOICES: u8 = 32;
/// The most in any list or map that has no limit of its own.
const ITEMS: usize = 16;
// In characters.
const ID: usize = 64;
const NAME: usize = 100;
const PROSE: usize = 1000;

pub(super) fn check(it: &Encounter) -> Checked {
    let top = &Path::default();
    for (key, count, most) in [
        ("arena.floor", it.arena.floor.len(), 64),
        ("sections", it.sections.len(), 64),
        ("timeline", it.timeline.len(), 2048),
    ] {
        at_most(&top.to(key), count, most)?;
    }
    text(&top.to("name"), [&it.name], NAME)?;
    text(&top.to("description"), [&it.description], PROSE)?;
    map(&top.to("arena.waymarks"), &it.arena.waymarks, ITEMS, |_, _| Ok(()))?;
    map(&top.to("bosses"), &it.bosses, 8, |path, it| text(&path.to("name"), &it.name, NAME))?;
    map(&top.to("choices"), &it.choices, MAX_CHOICES.into(), |path, options| {
        path.require((2..=8).contains(&options.len()), "a choice has from 2 to 8 options")?;
        options.iter().enumerate().try_for_each(|(index, it)| option(&path.item(index), it))
    })?;
    map(&top.to("statuses"), &it.statuses, 128, |path, it| {
        text(&path.to("name"), &it.name, NAME)?;
        text(&path.to("description"), [&it.description], PROSE)?;
        it.effects().try_for_each(|(key, it)| effect(&path.to(key), it))
    })?;
    map(&top.to("mechanics"), &it.mechanics, 512, |path, it| {
        text(&path.to("name"), &it.name, NAME)?;
        it.effects().try_for_each(|(key, it)| effect(&path.to(key), it))?;
        let picked = it.target.as_ref().map_or(0, |it| it.roles.len());
        let needed = it.need.as_ref().map_or(0, |it| it.roles.len());
        lists(path, &[("copies", it.copies.len()), ("then", it.then.len())])?;
        lists(path, &[("target.roles", picked), ("need.roles", needed)])
    })?;
    for (index, section) in it.sections.iter().enumerate() {
        text(&top.to("sections").item(index).to("name"), [&section.name], NAME)?;
    }
    for (index, step) in it.timeline.iter().enumerate() {
        let path = &top.to("timeline").item(index);
        text(&path.to("say"), &step.say, PROSE)?;
        text(&path.to("cast.name"), step.cast.as_ref().map(|it| &it.name), NAME)?;
        lists(path, &[("when", step.when.len()), ("start", step.start.len())])?;
    }
    map(&top.to("strategies"), &it.strategies, ITEMS, strategy)
}

/// A reference such as `order.2` is longer than an id by its place.
pub(super) fn reference(path: &Path, reference: &str) -> Checked {
    text(path, [reference], ID + 2)
}

fn strategy(path: &Path, it: &Strategy) -> Checked {
    let order = |path: &Path, it: &Order| lists(&path.to("do"), &[("press", it.press.len())]);
    text(&path.to("name"), &it.name, NAME)?;
    at_most(&path.to("waypoints"), it.waypoints.len(), 512)?;
    at_most(&path.to("rules"), it.rules.len(), 512)?;
    for (index, waypoint) in it.waypoints.iter().enumerate() {
        let path = &path.to("waypoints").item(index);
        lists(path, &[("roles", waypoint.roles.len())])?;
        order(path, &waypoint.order)?;
    }
    it.rules.iter().enumerate().try_for_each(|(index, rule)| {
        let (path, it) = (&path.to("rules").item(index), &rule.when);
        let when = &path.to("when");
        lists(when, &[("roles", it.roles.len()), ("target_roles", it.target_roles.len())])?;
        lists(when, &[("numbers", it.numbers.len()), ("choices", it.choices.len())])?;
        order(path, &rule.order)
    })
}

fn effect(path: &Path, it: &Effect) -> Checked {
    let Effect { apply, remove, start, .. } = it;
    lists(path, &[("apply", apply.len()), ("remove", remove.len()), ("start", start.len())])
}

fn option(path: &Path, it: &Scalar) -> Checked {
    match it {
        Scalar::Number(number) => path.require(number.is_finite(), "the number is too large"),
        Scalar::Word(word) => text(path, [word], ID),
    }
}

fn map<T>(
    path: &Path,
    map: &IndexMap<String, T>,
    most: usize,
    each: impl Fn(&Path, &T) -> Checked,
) -> Checked {
    at_most(path, map.len(), most)?;
    map.iter().try_for_each(|(id, it)| {
        let path = &path.named(id);
        text(path, [id], ID).and_then(|()| each(path, it))
    })
}

fn lists(path: &Path, counts: &[(&str, usize)]) -> Checked {
    let long = counts.iter().find(|(_, count)| *count > ITEMS);
    long.map_or(Ok(()), |(key, count)| at_most(&path.to(key), *count, ITEMS))
}

fn text(path: &Path, text: impl IntoIterator<Item: AsRef<str>>, most: usize) -> Checked {
    match text.into_iter().map(|it| it.as_ref().chars().count()).find(|count| *count > most) {
        Some(count) => path.fault(format!("it has {count} characters, and may have {most}")),
        None => Ok(()),
    }
}

fn at_most(path: &Path, count: usize, most: usize) -> Checked {
    match count > most {
        true => path.fault(format!("it has {count}, and may have {most}")),
        false => Ok(()),
    }
}

//! What an encounter must hold to beyond its types. The game leans on all of it.

mod mechanics;
mod sizes;
mod strategies;
mod timeline;

use indexmap::IndexMap;

pub(crate) use self::sizes::MAX_CHOICES;
use super::fault::{Checked, Path, suggestion};
use super::{Encounter, Point, Scalar, Seconds, Shape, VERSION, reference};
use crate::Slot;
use crate::fight::start_point;

pub(crate) fn check(encounter: &Encounter) -> Checked {
    let (top, it) = (&Path::default(), encounter);
    version(it.version.into())?;
    top.to("name").require(!it.name.trim().is_empty(), "it is empty. Fix: name the encounter")?;
    top.to("duration")
        .require(it.duration.0 > 0.0, "a fight cannot last no time. Fix: raise it")?;
    sizes::check(it)?;
    ids(&top.to("bosses"), &it.bosses)?;
    ids(&top.to("statuses"), &it.statuses)?;
    ids(&top.to("choices"), &it.choices)?;
    ids(&top.to("mechanics"), &it.mechanics)?;
    ids(&top.to("strategies"), &it.strategies)?;
    for (index, tile) in it.arena.floor.iter().enumerate() {
        shape(&top.to("arena.floor").item(index).to("shape"), Some(&tile.shape))?;
    }
    party_stands(it, &top.to("party.at"), it.party.at)?;
    for (key, health) in
        [("party.health", it.party.health), ("party.tank_health", it.party.tank_health)]
    {
        top.to(key).require(health.0 > 0.0, "they would start dead. Fix: raise it")?;
    }
    mechanics::check(it)?;
    timeline::check(it)?;
    strategies::check(it)
}

/// It is asked before anything else is read, since a later version may have other keys.
pub(super) fn version(version: u64) -> Checked {
    let fix = if version > VERSION.into() { "update tickhost" } else { "write `version: 1`" };
    let message = format!("this release reads version {VERSION}, and not {version}. Fix: {fix}");
    Path::default().to("version").require(version == u64::from(VERSION), message)
}

/// A page finds things by their places in these maps, and JavaScript moves keys that are numbers.
fn ids<T>(path: &Path, map: &IndexMap<String, T>) -> Checked {
    map.keys().try_for_each(|id| {
        let holds = id.starts_with(char::is_alphabetic) && !id.contains('.');
        path.named(id).require(holds, "an id starts with a letter, and has no dot")
    })
}

fn shape(path: &Path, shape: Option<&Shape>) -> Checked {
    shape.and_then(Shape::fault).map_or(Ok(()), |fault| path.fault(fault))
}

fn party_stands(encounter: &Encounter, path: &Path, at: Point) -> Checked {
    let stands = Slot::ALL.iter().all(|&slot| encounter.arena.has_floor_at(start_point(at, slot)));
    path.require(
        stands,
        "the party would start off the floor. Fix: give it a point 1.5 from every edge",
    )
}

/// Checks that `id` is in one of the encounter's maps.
fn known<'a, T>(
    path: &Path,
    what: &str,
    id: impl Into<Option<&'a String>>,
    map: &IndexMap<String, T>,
) -> Checked {
    match id.into().filter(|id| !map.contains_key(*id)) {
        Some(id) => {
            path.fault(format!("there is no {what} `{id}`. {}", suggestion(id, map.keys())))
        }
        None => Ok(()),
    }
}

/// The options of the choice in `side` or `order.2`.
fn options<'a>(
    encounter: &'a Encounter,
    path: &Path,
    text: &str,
) -> Result<&'a [Scalar], super::fault::Fault> {
    sizes::reference(path, text)?;
    let (id, place) = reference(text);
    known(path, "choice", &id.to_owned(), &encounter.choices)?;
    let options = &encounter.choices[id];
    let message = format!("`{id}` has no such place. Fix: use {id}.1 to {id}.{}", options.len());
    path.require(place < options.len(), message).map(|()| &options[..])
}

fn conditions(encounter: &Encounter, path: &Path, when: &IndexMap<String, Scalar>) -> Checked {
    when.iter().try_for_each(|(text, wanted)| {
        let options = options(encounter, &path.named(text), text)?;
        let fix = suggestion(&wanted.to_string(), options.iter().map(Scalar::to_string));
        path.named(text).require(
            options.contains(wanted),
            format!("`{wanted}` is not one of its options. {fix}"),
        )
    })
}

/// Checks that each time in a list is within the fight, and is not before the last.
fn in_order(encounter: &Encounter, path: &Path, times: impl Iterator<Item = Seconds>) -> Checked {
    let (mut last, end) = (0.0, encounter.duration.0);
    times.enumerate().try_for_each(|(index, Seconds(time))| {
        let (path, before) = (path.item(index).to("at"), std::mem::replace(&mut last, time));
        path.require(
            time <= end,
            format!(
                "{time} s is after the fight ends. Fix: use {end} at most, or raise `duration`"
            ),
        )?;
        path.require(
            time >= before,
            format!(
                "{time} s is before the entry above it. Fix: use {before} at least, or move it up"
            ),
        )
    })
}

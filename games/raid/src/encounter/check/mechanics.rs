use super::{known, shape};
use crate::Slot;
use crate::encounter::fault::{Checked, Path};
use crate::encounter::{Anchor, Effect, Encounter, Mechanic, Pick, Who};

pub(super) fn check(encounter: &Encounter) -> Checked {
    for (id, status) in &encounter.statuses {
        let path = &Path::default().to("statuses").named(id);
        path.to("duration")
            .require(status.duration.0 > 0.0, "a status cannot last no time. Fix: raise it")?;
        path.to("max_stacks").require(status.max_stacks != Some(0), "use 1 at least")?;
        status.effects().try_for_each(|(key, it)| effect(encounter, &path.to(key), it))?;
    }
    for (id, it) in &encounter.mechanics {
        mechanic(encounter, &Path::default().to("mechanics").named(id), it)?;
    }
    Ok(())
}

fn mechanic(encounter: &Encounter, path: &Path, it: &Mechanic) -> Checked {
    known(&path.to("by"), "boss", it.by.as_ref(), &encounter.bosses)?;
    shape(&path.to("shape"), it.shape.as_ref())?;
    shape(&path.to("shows"), it.shows.as_ref())?;
    it.effects().try_for_each(|(key, it)| effect(encounter, &path.to(key), it))?;
    started(encounter, &path.to("then"), &it.then)?;

    let by_boss =
        it.target.as_ref().is_some_and(|target| !matches!(target.pick, Pick::All | Pick::Random));
    let needs_boss = by_boss || it.tether || it.anchor() == Anchor::Boss;
    path.require(
        !needs_boss || !encounter.bosses.is_empty(),
        "it needs a boss. Fix: add one to `bosses`",
    )?;
    if let Some(target) = &it.target {
        known(&path.to("target.with"), "status", target.with.as_ref(), &encounter.statuses)?;
        known(&path.to("target.without"), "status", target.without.as_ref(), &encounter.statuses)?;
        path.to("target.count")
            .require((1..=8).contains(&target.count.unwrap_or(1)), "use 1 to 8")?;
    }
    if let Some(need) = &it.need {
        path.to("need.count").require((1..=8).contains(&need.count), "use 1 to 8")?;
        let most = Slot::ALL.iter().filter(|&&slot| Who::any_covers(&need.roles, slot)).count();
        let message = format!("the party has {most} of these roles. Fix: use {most} at most");
        path.to("need.count").require(usize::from(need.count) <= most, message)?;
    }
    if let Some(repeat) = &it.repeat {
        path.to("repeat.every")
            .require(repeat.every.0 > 0.0, "repeats cannot be no time apart. Fix: raise it")?;
    }
    let is_spaced = it.every.is_none_or(|every| every.0 > 0.0);
    path.to("every").require(is_spaced, "hits cannot be no time apart. Fix: raise it")?;
    let picks_two = it.target.as_ref().is_some_and(|it| it.most() >= 2);
    let lasts = it.last.0 > 0.0;
    let is_baited = it.target.as_ref().is_some_and(|it| it.baited);
    for (key, holds, message) in [
        (
            "target.baited",
            !is_baited || !it.tether && it.chain.is_none(),
            "a tether or a chain cannot pick again. Fix: leave `baited` out",
        ),
        (
            "chain",
            it.chain.is_none() || picks_two,
            "a chain needs a pair. Fix: give `target` a `count` of 2 or more",
        ),
        (
            "numbered",
            !it.numbered || it.target.is_some(),
            "there is nobody to number. Fix: give it a `target`",
        ),
        (
            "lie",
            !it.lie || it.shape.is_some() || it.gaze.is_some(),
            "it has nothing to lie about. Fix: give it a `shape` or a `gaze`",
        ),
        (
            "travel",
            it.travel.0 == 0.0 || lasts,
            "it travels only while it stays. Fix: give it `last`",
        ),
        (
            "last",
            !lasts || it.repeat.is_none(),
            "it cannot both stay and repeat. Fix: start the one that stays with `then`",
        ),
    ] {
        path.to(key).require(holds, message)?;
    }
    let warn = it.warn.0;
    match it.lock.filter(|lock| lock.0 > warn) {
        Some(lock) => path.to("lock").fault(format!(
            "it would lock at {} s, after it resolves. Fix: use {warn} at most, or raise `warn`",
            lock.0
        )),
        None => Ok(()),
    }
}

fn effect(encounter: &Encounter, path: &Path, effect: &Effect) -> Checked {
    for (key, ids) in [("apply", &effect.apply), ("remove", &effect.remove)] {
        for (index, id) in ids.iter().enumerate() {
            known(&path.to(key).item(index), "status", id, &encounter.statuses)?;
        }
    }
    started(encounter, &path.to("start"), &effect.start)
}

fn started(encounter: &Encounter, path: &Path, ids: &[String]) -> Checked {
    let mut ids = ids.iter().enumerate();
    ids.try_for_each(|(index, id)| known(&path.item(index), "mechanic", id, &encounter.mechanics))
}

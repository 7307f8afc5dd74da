//! Checks a mission against itself, its level, the items and the vehicle classes. Each key is a fault's path.

mod actors;
mod commands;
mod conditions;

use std::collections::BTreeSet;

use tickhost_level::Fault;

use super::format::{Actor, Exit, HOME, Mission, Stage};
use crate::items::belongings::MAX_DOLLARS;
use crate::items::goods::Goods;
use crate::map::Site;
use crate::vehicles::classes;

/// A team's progress is a bit for each.
const MAX_OBJECTIVES: usize = 8;
const MAX_TEXT_CHARS: usize = 240;
/// Of any list that has no limit of its own.
const MAX_LENGTH: usize = 64;

type Checked = Result<(), Fault>;

struct Checker<'a> {
    mission: &'a Mission,
    site: &'a Site,
    goods: &'a mut Goods,
    spawned: BTreeSet<&'a str>,
}

pub(super) fn check(mission: &Mission, site: &Site, goods: &mut Goods) -> Checked {
    let mut it = Checker { mission, site, goods, spawned: BTreeSet::new() };
    name("id", &mission.id)?;
    text("name", &mission.name)?;
    text("summary", &mission.summary)?;
    Fault::unless_within("reward", mission.reward, 0..=MAX_DOLLARS)?;
    it.places()?;
    it.teams()?;
    Fault::unless_within("actors (their number)", mission.actors.len(), 0..=MAX_LENGTH)?;
    for (key, actor) in &mission.actors {
        name("actors", key)?;
        it.definition(&format!("actors.{key}.{}", actor.sort()), actor)?;
    }
    each("sabotage", &mission.sabotage, |key, actor| {
        it.actor(key, actor, &["vehicle", "person"]).map(drop)
    })?;
    each("fails", &mission.fails, |key, failure| {
        text(&format!("{key}.because"), &failure.because)?;
        it.condition(&format!("{key}.when"), &failure.when)
    })?;
    Fault::unless_within("stages (their number)", mission.stages.len(), 1..=MAX_LENGTH)?;
    each("stages", &mission.stages, |key, stage| it.stage(key, stage))?;
    reach(mission)?;
    if mission.retries > 0 && mission.stages.iter().all(|it| it.checkpoint.is_none()) {
        return Err(Fault::new(
            "retries",
            "no stage has a checkpoint to go back to",
            "add one, or remove the key",
        ));
    }
    mission.actors.keys().find(|key| !it.spawned.contains(key.as_str())).map_or(Ok(()), |key| {
        Err(Fault::new(
            &format!("actors.{key}"),
            "no command spawns it",
            "list it in a \"spawn\", or remove it",
        ))
    })
}

fn each<'a, T>(key: &str, list: &'a [T], mut check: impl FnMut(&str, &'a T) -> Checked) -> Checked {
    Fault::unless_within(&format!("{key} (its length)"), list.len(), 0..=MAX_LENGTH)?;
    list.iter().enumerate().try_for_each(|(index, it)| check(&format!("{key}[{index}]"), it))
}

fn name(key: &str, name: &str) -> Checked {
    match (1..=40).contains(&name.len())
        && name.chars().all(|it| it.is_alphanumeric() || "-_".contains(it))
    {
        true => Ok(()),
        false => Err(Fault::new(
            key,
            format!("{name:.40?} is no name"),
            "use up to 40 letters, digits, - and _",
        )),
    }
}

fn text(key: &str, text: &str) -> Checked {
    Fault::unless_within(
        &format!("{key} (its characters)"),
        text.chars().count(),
        0..=MAX_TEXT_CHARS,
    )
}

fn unknown<'a>(key: &str, what: &str, name: &str, known: impl Iterator<Item = &'a str>) -> Fault {
    let known: Vec<_> = known.take(40).collect();
    let fix = if known.is_empty() {
        "add it to the mission".into()
    } else {
        format!("use one of {}", known.join(", "))
    };
    Fault::new(key, format!("there is no {what} {name:.40?}"), fix)
}

fn class(key: &str, name: &str) -> Checked {
    classes::named(name)
        .map(drop)
        .map_err(|_| unknown(key, "vehicle class", name, classes::NAMES.into_iter()))
}

/// Finds a stage that nothing leads to.
fn reach(mission: &Mission) -> Checked {
    let (mut reached, mut open) = (BTreeSet::from([0]), vec![0]);
    while let Some(index) = open.pop() {
        let stage = &mission.stages[usize::from(index)];
        let ways =
            stage.branches.iter().map(|it| &it.go).chain(stage.timer.iter().map(|it| &it.go));
        for exit in ways.filter_map(|it| mission.exit(it)).chain(mission.after(index)) {
            if let Exit::Stage(next) = exit
                && reached.insert(next)
            {
                open.push(next);
            }
        }
    }
    (0..).zip(&mission.stages).find(|it| !reached.contains(&it.0)).map_or(
        Ok(()),
        |(index, stage)| {
            let problem = format!("the stage {:?} cannot be reached", stage.id);
            Err(Fault::new(
                &format!("stages[{index}]"),
                problem,
                "lead to it with a \"go\" or a \"next\", or remove it",
            ))
        },
    )
}

impl<'a> Checker<'a> {
    fn places(&self) -> Checked {
        Fault::unless_within(
            "places (their number)",
            self.mission.places.len(),
            0..=4 * MAX_LENGTH,
        )?;
        for (own, place) in &self.mission.places {
            let key = format!("places.{own}");
            name("places", own)?;
            Fault::unless_within(&format!("{key}.radius"), place.radius, 0.5..=500.0)?;
            Fault::unless_within(&format!("{key}.yaw_deg"), place.yaw_deg, -360.0..=360.0)?;
            if own == HOME || self.mission.actors.contains_key(own) {
                return Err(Fault::new(
                    &key,
                    "an actor, or each team's spawn, has this name",
                    "choose another",
                ));
            } else if !place.pos.is_finite() || self.site.scenery.is_outside(place.pos) {
                return Err(Fault::new(
                    &format!("{key}.pos"),
                    "it is outside the level",
                    "move it",
                ));
            }
        }
        Ok(())
    }

    fn teams(&self) -> Checked {
        let (teams, mut names) = (&self.mission.teams, BTreeSet::new());
        Fault::unless_within("teams (their number)", teams.len(), 1..=8)?;
        each("teams", teams, |key, team| {
            name(&format!("{key}.name"), &team.name)?;
            team.spawn.iter().try_for_each(|it| self.ground(&format!("{key}.spawn"), it))?;
            team.vehicle.iter().try_for_each(|it| class(&format!("{key}.vehicle"), it))?;
            match names.insert(&team.name) {
                true => Ok(()),
                false => {
                    Err(Fault::new(&format!("{key}.name"), "another team has it", "choose another"))
                }
            }
        })
    }

    fn stage(&mut self, key: &str, stage: &'a Stage) -> Checked {
        name(&format!("{key}.id"), &stage.id)?;
        let is_own = |index: u16| std::ptr::eq(&self.mission.stages[usize::from(index)], stage);
        if !matches!(self.mission.exit(&stage.id), Some(Exit::Stage(index)) if is_own(index)) {
            return Err(Fault::new(
                &format!("{key}.id"),
                "a stage or an ending has it already",
                "choose another",
            ));
        }
        self.commands(&format!("{key}.do"), &stage.commands)?;
        let objectives = format!("{key}.objectives");
        Fault::unless_within(
            &format!("{objectives} (their number)"),
            stage.objectives.len(),
            0..=MAX_OBJECTIVES,
        )?;
        each(&objectives, &stage.objectives, |key, it| {
            text(&format!("{key}.text"), &it.text)?;
            self.condition(&format!("{key}.when"), &it.when)?;
            each(&format!("{key}.markers"), &it.markers, |key, it| self.marker(key, it))?;
            self.team(key, it.team.as_ref())?;
            self.commands(&format!("{key}.then"), &it.then)
        })?;
        each(&format!("{key}.branches"), &stage.branches, |key, it| {
            self.condition(&format!("{key}.when"), &it.when)?;
            self.exit(&format!("{key}.go"), &it.go)?;
            text(&format!("{key}.because"), &it.because)?;
            self.team(key, it.team.as_ref())?;
            self.commands(&format!("{key}.then"), &it.then)
        })?;
        if let Some(timer) = &stage.timer {
            Fault::unless_within(&format!("{key}.timer.seconds"), timer.seconds, 1..=36_000)?;
            self.exit(&format!("{key}.timer.go"), &timer.go)?;
            text(&format!("{key}.timer.because"), &timer.because)?;
        }
        if let Some(checkpoint) = &stage.checkpoint {
            self.ground(&format!("{key}.checkpoint.at"), &checkpoint.at)?;
            self.commands(&format!("{key}.checkpoint.do"), &checkpoint.commands)?;
        }
        stage.next.iter().try_for_each(|it| self.exit(&format!("{key}.next"), it))
    }

    fn exit(&self, key: &str, name: &str) -> Checked {
        let known = self.mission.stages.iter().map(|it| &*it.id).chain(["win", "fail", "scores"]);
        self.mission.exit(name).map(drop).ok_or_else(|| unknown(key, "stage", name, known))
    }

    fn team(&self, key: &str, name: Option<&String>) -> Checked {
        let known = || self.mission.teams.iter().map(|it| &*it.name);
        let wrong = name.filter(|name| known().all(|it| it != *name));
        wrong.map_or(Ok(()), |name| Err(unknown(&format!("{key}.team"), "team", name, known())))
    }

    fn marker(&self, key: &str, name: &str) -> Checked {
        let Mission { actors, places, .. } = self.mission;
        let is_known = actors.contains_key(name)
            || self.goods.find(name).is_some()
            || self.area(key, name).is_ok();
        let known = actors.keys().chain(places.keys()).map(String::as_str);
        if is_known { Ok(()) } else { Err(unknown(key, "actor, place or item", name, known)) }
    }

    fn place(&self, key: &str, name: &str) -> Checked {
        let places = &self.mission.places;
        places
            .get(name)
            .map(drop)
            .ok_or_else(|| unknown(key, "place", name, places.keys().map(String::as_str)))
    }

    /// A place, or each team's spawn.
    fn area(&self, key: &str, name: &str) -> Checked {
        let is_home = name == HOME && self.mission.teams.iter().all(|it| it.spawn.is_some());
        if is_home { Ok(()) } else { self.place(key, name) }
    }

    /// A place that something can stand at.
    fn ground(&self, key: &str, name: &str) -> Checked {
        self.place(key, name)?;
        let (pos, up) = (self.mission.places[name].pos, tickhost_core::math::Vec3::Y);
        let ground =
            self.site.footing(pos).filter(|&it| self.site.is_clear(it + up * 0.2, it + up * 1.8));
        ground.map(drop).ok_or_else(|| {
            let problem = format!("nothing can stand there, and {key} needs that");
            Fault::new(
                &format!("places.{name}.pos"),
                problem,
                "put it on open ground, with its Y within a metre of that",
            )
        })
    }

    /// An actor of one of these sorts or, with none listed, of any.
    fn actor(&self, key: &str, name: &str, sorts: &[&str]) -> Result<&'a Actor, Fault> {
        let actors = &self.mission.actors;
        let actor = actors
            .get(name)
            .ok_or_else(|| unknown(key, "actor", name, actors.keys().map(String::as_str)))?;
        match sorts.is_empty() || sorts.contains(&actor.sort()) {
            true => Ok(actor),
            false => Err(Fault::new(
                key,
                format!("{name:?} is a {}", actor.sort()),
                format!("name a {}", sorts.join(" or a ")),
            )),
        }
    }

    fn item(&mut self, key: &str, name: &str, count: u16) -> Checked {
        Fault::unless_within(&format!("{key}.count"), count, 1..=60_000)?;
        self.goods.resolve(&format!("{key}.item"), name).map(drop)
    }
}

use super::{conditions, in_order, known};
use crate::encounter::fault::{Checked, Path};
use crate::encounter::{Condition, Encounter, Frame, Order};

pub(super) fn check(encounter: &Encounter) -> Checked {
    for (id, strategy) in &encounter.strategies {
        let path = Path::default().to("strategies").named(id);
        let (waypoints, rules) = (path.to("waypoints"), path.to("rules"));
        in_order(encounter, &waypoints, strategy.waypoints.iter().map(|it| it.at))?;
        for (index, waypoint) in strategy.waypoints.iter().enumerate() {
            order(encounter, &waypoints.item(index).to("do"), &waypoint.order, false)?;
        }
        for (index, rule) in strategy.rules.iter().enumerate() {
            condition(encounter, &rules.item(index).to("when"), &rule.when)?;
            order(
                encounter,
                &rules.item(index).to("do"),
                &rule.order,
                rule.when.mechanic.is_some(),
            )?;
        }
    }
    Ok(())
}

fn condition(encounter: &Encounter, path: &Path, it: &Condition) -> Checked {
    known(&path.to("mechanic"), "mechanic", it.mechanic.as_ref(), &encounter.mechanics)?;
    known(&path.to("with"), "status", it.with.as_ref(), &encounter.statuses)?;
    known(&path.to("without"), "status", it.without.as_ref(), &encounter.statuses)?;
    conditions(encounter, &path.to("choices"), &it.choices)?;
    let is_span = it.time.is_none_or(|[from, to]| from < to && from <= encounter.duration);
    path.to("time")
        .require(is_span, "no moment of the fight is in it. Fix: give the earlier time first")?;
    path.to("ending")
        .require(it.ending.is_none() || it.with.is_some(), "it needs a status. Fix: add `with`")?;
    path.to("numbers").require(!it.numbers.contains(&0), "places count from 1. Fix: raise it")?;
    let picks_copy = it.targeted.is_some() || it.after.or(it.within).is_some();
    let picks_copy = picks_copy || !it.target_roles.is_empty() || !it.numbers.is_empty();
    path.require(
        !picks_copy || it.mechanic.is_some(),
        "it asks about a mechanic, and names none. Fix: add `mechanic`",
    )
}

fn order(encounter: &Encounter, path: &Path, it: &Order, has_mechanic: bool) -> Checked {
    known(&path.to("waymark"), "waymark", it.waymark.as_ref(), &encounter.arena.waymarks)?;
    let message = "it needs a mechanic. Fix: use it in a rule whose `when` names one";
    path.to("frame")
        .require(has_mechanic || matches!(it.frame, Frame::Arena | Frame::Boss), message)?;
    path.to("look").require(has_mechanic || it.look.is_none(), message)?;
    let needs_boss = matches!(it.frame, Frame::Boss | Frame::Tether);
    path.to("frame").require(
        !needs_boss || !encounter.bosses.is_empty(),
        "it needs a boss. Fix: add one to `bosses`",
    )
}

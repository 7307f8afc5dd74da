use super::{conditions, in_order, known, options, party_stands};
use crate::encounter::fault::{Checked, Path};
use crate::encounter::{Anchor, Degrees, Encounter, Scalar, Step};

pub(super) fn check(encounter: &Encounter) -> Checked {
    let (sections, timeline) = (Path::default().to("sections"), Path::default().to("timeline"));
    in_order(encounter, &sections, encounter.sections.iter().map(|it| it.at))?;
    for (index, section) in encounter.sections.iter().enumerate() {
        let message = "the fight ends as it begins. Fix: begin it earlier, or raise `duration`";
        sections.item(index).to("at").require(section.at < encounter.duration, message)?;
        section.party_at.map_or(Ok(()), |at| {
            party_stands(encounter, &sections.item(index).to("party_at"), at)
        })?;
    }
    in_order(encounter, &timeline, encounter.timeline.iter().map(|it| it.at))?;
    let mut steps = encounter.timeline.iter().enumerate();
    steps.try_for_each(|(index, it)| step(encounter, &timeline.item(index), it))
}

fn step(encounter: &Encounter, path: &Path, step: &Step) -> Checked {
    conditions(encounter, &path.to("when"), &step.when)?;
    known(&path.to("boss"), "boss", step.boss.as_ref(), &encounter.bosses)?;
    let moves = step.teleport.is_some() || step.dash.is_some() || step.face.is_some();
    let needs_boss = moves || step.show.or(step.follow).is_some() || step.cast.is_some();
    path.require(
        !needs_boss || !encounter.bosses.is_empty(),
        "it needs a boss. Fix: add one to `bosses`",
    )?;

    if let Some(cast) = &step.cast {
        within_fight(
            encounter,
            &path.to("cast.time"),
            "the cast would end",
            step.at.0 + cast.time.0,
        )?;
    }
    let arrives = step.dash.as_ref().and_then(|it| it.speed).is_none_or(|speed| speed.0 > 0.0);
    path.to("dash.speed").require(arrives, "the boss would never arrive. Fix: raise it")?;

    for turn in step.turn.iter().map(|turn| outcomes(encounter, &path.to("turn"), turn)) {
        let is_angle = |it: &Scalar| matches!(*it, Scalar::Number(number) if Degrees::try_from(number).is_ok());
        let message =
            "it is not an angle. Fix: use -360 to 360, or `$` and a choice among such numbers";
        path.to("turn").require(turn?.iter().all(is_angle), message)?;
    }
    for (index, id) in step.start.iter().enumerate() {
        let path = &path.to("start").item(index);
        for id in outcomes(encounter, path, &Scalar::Word(id.clone()))? {
            started(encounter, path, step, &id.to_string())?;
        }
    }
    Ok(())
}

/// All that a value can come to.
fn outcomes(
    encounter: &Encounter,
    path: &Path,
    value: &Scalar,
) -> Result<Vec<Scalar>, crate::encounter::fault::Fault> {
    match value {
        Scalar::Word(word) if word.starts_with('$') => {
            Ok(options(encounter, path, &word[1..])?.to_vec())
        }
        _ => Ok(vec![value.clone()]),
    }
}

fn started(encounter: &Encounter, path: &Path, step: &Step, id: &String) -> Checked {
    known(path, "mechanic", id, &encounter.mechanics)?;
    let mechanic = &encounter.mechanics[id];
    let on_target = matches!(mechanic.anchor(), Anchor::Target | Anchor::TargetFacing);
    let needs_target = on_target || mechanic.aim || mechanic.tether;
    path.require(
        !needs_target || mechanic.target.is_some(),
        format!("`{id}` has nobody to be placed on or aimed at. Fix: give it a `target`"),
    )?;
    path.require(
        mechanic.on_target.is_none() || mechanic.target.is_some(),
        format!("`{id}` has nobody for its `on_target`. Fix: give it a `target`"),
    )?;
    resolves(encounter, path, (id, step.at.0), &mut Vec::new())
}

/// Checks that a mechanic which starts at `start_s` runs its course, with all that its `then` leads to.
/// Each is looked at once, since a `then` may loop until the fight ends.
fn resolves<'a>(
    encounter: &'a Encounter,
    path: &Path,
    (id, start_s): (&'a String, f32),
    seen: &mut Vec<&'a String>,
) -> Checked {
    if seen.contains(&id) {
        return Ok(());
    }
    seen.push(id);
    let mechanic = &encounter.mechanics[id];
    let first_s = start_s + mechanic.latest();
    let repeats_s = mechanic.repeat.as_ref().map_or(0.0, |it| f32::from(it.times) * it.every.0);
    within_fight(encounter, path, &format!("`{id}` would resolve"), first_s + repeats_s)?;
    mechanic.then.iter().try_for_each(|next| resolves(encounter, path, (next, first_s), seen))
}

fn within_fight(encounter: &Encounter, path: &Path, what: &str, time_s: f32) -> Checked {
    let message = format!(
        "{what} at {time_s} s, after the fight ends. Fix: start it earlier, or raise `duration`"
    );
    // Times are rounded to ticks, so a sum that is over by less than this is still in time.
    path.require(time_s <= encounter.duration.0 + 0.001, message)
}

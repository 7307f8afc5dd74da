//! Two views, entity by entity.

use super::{ABSENT, Difference, PRESENT};
use crate::schema::{FieldInfo, Shape};
use crate::{Entity, EntityId, View};

pub(super) fn first(left: &View, right: &View) -> Option<Difference> {
    let mut ids: Vec<EntityId> = left.iter().chain(right.iter()).map(Entity::id).collect();
    ids.sort_unstable();
    ids.dedup();
    ids.into_iter().find_map(|id| {
        let (kind, found) = match (left.get(id), right.get(id)) {
            (Some(left), Some(right)) => (left.info().name, in_entity(left, right)),
            (Some(it), None) => (it.info().name, Difference::of("entity", PRESENT, ABSENT)),
            (None, it) => (it?.info().name, Difference::of("entity", ABSENT, PRESENT)),
        };
        let found = found?;
        Some(Difference {
            entity: Some(id),
            path: format!("{kind}[{id}].{}", found.field),
            ..found
        })
    })
}

fn in_entity(left: Entity<'_>, right: Entity<'_>) -> Option<Difference> {
    Difference::of("kind", left.info().name, right.info().name).or_else(|| {
        left.info().fields.iter().find_map(|ours| {
            let alike = |it: &&FieldInfo| it.name == ours.name && it.shape == ours.shape;
            let theirs = right.info().fields.iter().find(alike)?;
            let lanes = ours.lanes.clone().zip(theirs.lanes.clone());
            let lanes = lanes.map(|(at, other)| (left.lanes()[at], right.lanes()[other]));
            let mut differing = lanes.enumerate().filter(|(_, (a, b))| {
                // Two schemas can count one value in different steps.
                let slack = if ours.unit == theirs.unit { 0.0 } else { ours.unit + theirs.unit };
                (ours.worth(*a) - theirs.worth(*b)).abs() > slack
            });
            differing.find_map(|(part, (a, b))| {
                Difference::of(&name(ours, part), text(ours, a), text(theirs, b))
            })
        })
    })
}

fn name(field: &FieldInfo, part: usize) -> String {
    match (field.shape, part) {
        (Shape::Vector | Shape::Rotation, _) => {
            format!("{}.{}", field.name, ["x", "y", "z", "w"][part])
        }
        (Shape::List, 0) => format!("{}.length", field.name),
        (Shape::List, _) => format!("{}[{}]", field.name, part - 1),
        _ => field.name.clone(),
    }
}

fn text(field: &FieldInfo, lane: i32) -> String {
    match (field.shape, field.options.get(lane as usize)) {
        (Shape::Choice, Some(option)) => option.clone(),
        (Shape::Flag, _) => (lane != 0).to_string(),
        _ => field.worth(lane).to_string(),
    }
}

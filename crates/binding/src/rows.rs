//! A view as flat numbers, which cross to another language in one copy.

use tickhost_core::math::Quat;
use tickhost_core::schema::{FieldInfo, Shape, Value};
use tickhost_core::{Entity, View};

/// For each entity: its id, its kind's index, and each lane in its field's own unit.
pub fn of(view: &View) -> Vec<f64> {
    let mut rows = Vec::with_capacity(view.iter().map(|it| 2 + it.info().lanes).sum());
    for entity in view.iter() {
        rows.extend([f64::from(entity.id().get()), f64::from(entity.kind().0)]);
        entity.info().fields.iter().for_each(|field| push_field(&mut rows, entity, field));
    }
    rows
}

/// Adds the numbers of one of an entity's fields.
pub fn push_field(row: &mut Vec<f64>, entity: Entity<'_>, field: &FieldInfo) {
    let lanes = &entity.lanes()[field.lanes.clone()];
    if field.shape == Shape::Rotation {
        row.extend(Quat::read(field, lanes).to_array().map(f64::from));
    } else {
        row.extend(lanes.iter().map(|&lane| field.worth(lane)));
    }
}

//! A view as flat numbers, which cross to JavaScript in one copy.

use tickhost_core::View;
use tickhost_core::math::Quat;
use tickhost_core::schema::{Shape, Value};

/// For each entity: its id, its kind's index, and each lane in its field's own unit.
pub(crate) fn of(view: &View) -> Vec<f64> {
    let mut rows = Vec::with_capacity(view.iter().map(|it| 2 + it.info().lanes).sum());
    for entity in view.iter() {
        rows.extend([f64::from(entity.id().get()), f64::from(entity.kind().0)]);
        for field in &entity.info().fields {
            let lanes = &entity.lanes()[field.lanes.clone()];
            if field.shape == Shape::Rotation {
                rows.extend(Quat::read(field, lanes).to_array().map(f64::from));
            } else {
                rows.extend(lanes.iter().map(|&lane| field.worth(lane)));
            }
        }
    }
    rows
}

//! Arithmetic on an entity's lanes, by what its fields mean.

use super::{FieldInfo, KindInfo, Shape};

/// Whether one entity can be moved smoothly from one state to the other.
pub fn is_continuous(kind: &KindInfo, a: &[i32], b: &[i32]) -> bool {
    let same =
        |field: usize| a[kind.fields[field].lanes.start] == b[kind.fields[field].lanes.start];
    kind.parent.is_none_or(same) && kind.warp.is_none_or(same)
}

/// How far each of a field's lanes is from `from` to `to`, the short way round.
pub fn change(field: &FieldInfo, from: &[i32], to: &[i32]) -> impl Iterator<Item = (usize, f64)> {
    // A quaternion and its negative are the same rotation.
    let dot = || field.lanes.clone().map(|at| f64::from(from[at]) * f64::from(to[at])).sum::<f64>();
    let sign = if field.shape == Shape::Rotation && dot() < 0.0 { -1 } else { 1 };
    let change = move |at: usize| field.wrap(to[at].wrapping_mul(sign).wrapping_sub(from[at]));
    field.lanes.clone().map(move |at| (at, change(at).into()))
}

/// Moves a lane by a number of counts.
pub fn nudge(field: &FieldInfo, lane: &mut i32, counts: f64) {
    *lane = field.wrap(lane.wrapping_add(counts.round() as i32));
}

/// Moves `lanes`, which equal `from`, this share of the way to `to`. What cannot be blended stays.
pub fn interpolate(kind: &KindInfo, lanes: &mut [i32], from: &[i32], to: &[i32], share: f64) {
    if is_continuous(kind, from, to) {
        for field in kind.fields.iter().filter(|field| field.shape.is_continuous()) {
            change(field, from, to).for_each(|(at, by)| nudge(field, &mut lanes[at], by * share));
        }
    }
}

/// Moves each field that has a rate on by `seconds`.
pub fn extrapolate(kind: &KindInfo, lanes: &mut [i32], seconds: f64) {
    for field in &kind.fields {
        let Some(rate) = field.rate_index.map(|index| &kind.fields[index]) else { continue };
        for (at, rate_at) in field.lanes.clone().zip(rate.lanes.clone()) {
            let counts = f64::from(lanes[rate_at]) * rate.unit * seconds / field.unit;
            nudge(field, &mut lanes[at], counts);
        }
    }
}

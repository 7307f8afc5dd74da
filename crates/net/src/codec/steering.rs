//! Cars and characters go where they face, so a turn that is already coded tells how their velocity
//! has changed.

use tickhost_core::math::{Quat, Vec3};
use tickhost_core::schema::{KindInfo, Shape};

use super::lane::{Lane, nearest};

/// How an entity has turned from the lanes `then` to those `now`, if it has.
pub(super) fn turn(kind: &KindInfo, then: &[Lane], now: &[Lane]) -> Option<Quat> {
    let field = &kind.fields[kind.rot?];
    let (then, now) = (&then[field.lanes.clone()], &now[field.lanes.clone()]);
    if then.iter().zip(now).all(|(then, now)| then.value == now.value) {
        return None;
    }
    if field.shape == Shape::Angle {
        let counts = field.wrap(now[0].value.wrapping_sub(then[0].value));
        return Some(Quat::from_rotation_y((f64::from(counts) * field.unit) as f32));
    }
    let quat = |it: &[Lane]| Quat::from_array([0, 1, 2, 3].map(|at| it[at].value as f32));
    let scaled = quat(now) * quat(then).conjugate();
    Some(scaled / scaled.length().copysign(scaled.w)).filter(|it| it.is_finite())
}

pub(super) fn vector(lanes: [Lane; 3]) -> Vec3 {
    Vec3::from_array(lanes.map(|lane| lane.value as f32))
}

/// The lanes of a velocity that has turned by `turn`.
pub(super) fn turned(mut velocity: [Lane; 3], turn: Quat) -> [Lane; 3] {
    let values = turn * vector(velocity);
    let slopes = turn * Vec3::from_array(velocity.map(|lane| lane.slope));
    for (axis, lane) in velocity.iter_mut().enumerate() {
        (lane.value, lane.slope) = (nearest(values[axis].into()), slopes[axis]);
    }
    velocity
}

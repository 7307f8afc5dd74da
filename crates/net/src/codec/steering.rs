//! Cars and characters go where they face, so a turn that is already coded tells how their velocity
//! has changed.

use tickhost_core::math::{Quat, Vec3};
use tickhost_core::schema::{FieldInfo, Shape};

use super::lane::{Lane, nearest};

/// How a rotation or an angle has turned from the lanes `then` to those `now`, if it has.
pub(super) fn turn(field: &FieldInfo, then: [i32; 4], now: [i32; 4]) -> Option<Quat> {
    if then == now {
        return None;
    }
    if field.shape == Shape::Angle {
        let counts = field.wrap(now[0].wrapping_sub(then[0]));
        return Some(Quat::from_rotation_y((f64::from(counts) * field.unit) as f32));
    }
    let quat = |it: [i32; 4]| Quat::from_array(it.map(|it| it as f32));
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

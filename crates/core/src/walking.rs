use crate::math::{Vec3, vec3};

/// The level way that a stick's two [axes](crate::axis) point, at most one long, so that a diagonal is
/// no faster.
///
/// ```
/// use tickhost_core::math::vec3;
/// use tickhost_core::walking_way;
///
/// assert_eq!(walking_way(0.0, 0.5), vec3(0.0, 0.0, 0.5));
/// assert!(walking_way(1.0, 1.0).is_normalized());
/// ```
#[inline]
pub fn walking_way(move_x: f32, move_z: f32) -> Vec3 {
    vec3(move_x, 0.0, move_z).clamp_length_max(1.0)
}

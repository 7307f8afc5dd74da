//! Rays against bodies.

use tickhost_core::EntityId;
use tickhost_core::math::Vec3;

use super::{BodyState, World};
use crate::Hit;

impl World {
    /// The first body that `wanted` accepts within `length` along a unit vector. A ray does not hit a box
    /// that it starts in.
    pub fn cast_ray(
        &mut self,
        (origin, direction): (Vec3, Vec3),
        mut length: f32,
        wanted: impl Fn(EntityId) -> bool,
    ) -> Option<(EntityId, Hit)> {
        self.build_grid();
        let mut first = None;
        self.grid.visit(origin + direction * length / 2.0, length / 2.0, |index| {
            let (body, pose) = (&self.bodies[index], BodyState::of(self.rigid(index)).pose);
            let aside = (pose.pos - origin).reject_from_normalized(direction);
            if aside.length() > body.radius_m || !wanted(body.id) {
                return;
            }
            for shape in body.shapes(pose) {
                if let Some(hit) = shape.cast_ray(origin, direction, length) {
                    (length, first) = (hit.distance, Some((body.id, hit)));
                }
            }
        });
        first
    }
}

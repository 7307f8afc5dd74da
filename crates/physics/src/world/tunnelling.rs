use rapier3d::prelude::PhysicsWorld;
use tickhost_core::math::{self, Vec3};

use super::body::Body;
use crate::Scenery;

/// No body is so thin that a shorter move could take its middle through a surface.
const SAFE_MOVE_M: f32 = 0.05;
/// How far short of the surface a middle is stopped.
const SHORT_M: f32 = 0.05;

/// Stops each body whose middle has just crossed the scenery, given where it was before the step.
///
/// A body looks ahead for contacts along its own velocity, so one that is rammed has none with the
/// wall behind it on that step.
pub(super) fn catch_tunnelling<'a>(
    rapier: &mut PhysicsWorld,
    scenery: &Scenery,
    before: impl Iterator<Item = (&'a Body, Vec3)>,
) {
    for (body, from) in before {
        let (way, moved_m) =
            (rapier.bodies[body.handle].translation() - from).normalize_and_length();
        if moved_m > SAFE_MOVE_M
            && body.mass_kg.is_finite()
            && let Some(hit) = scenery.cast_ray(from, way, moved_m + SHORT_M)
        {
            let rigid = &mut rapier.bodies[body.handle];
            let into = math::min(0.0, rigid.linvel().dot(hit.normal));
            rigid.set_linvel(rigid.linvel() - hit.normal * into, true);
            rigid.set_translation(from + way * math::max(0.0, hit.distance - SHORT_M), true);
        }
    }
}

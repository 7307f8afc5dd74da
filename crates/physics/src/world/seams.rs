//! Keeps sliding bodies from catching on the seams between pieces of scenery.
//!
//! Each piece is a collider of its own, so rapier sees an edge where two lie flush. A contact on a
//! real edge has nothing in front of it. One on a seam has the neighbouring piece there.

use rapier3d::prelude::{ContactModificationContext, PhysicsHooks};
use tickhost_core::math::Vec3;

use crate::Scenery;
use crate::shapes::{Shape, around, face_normal};

/// How far in front of a contact to look.
const PROBE_M: f32 = 0.05;
/// A body that is in deeper than this needs every contact that it has.
const DEEP_M: f32 = 0.05;

pub(super) struct Seams<'a>(pub(super) &'a Scenery);

impl PhysicsHooks for Seams<'_> {
    fn modify_solver_contacts(&self, context: &mut ContactModificationContext) {
        let tags = [context.collider1, context.collider2].map(|it| context.colliders[it].user_data);
        let piece = (tags[0] | tags[1]).checked_sub(1).and_then(|it| self.0.piece(it as u64));
        let (Some(contacts), Some(piece)) = (context.rigid_mut(), piece) else { return };
        let is_first = tags[0] != 0;
        let normal = if is_first { *contacts.normal } else { -*contacts.normal };
        let on_seam = contacts.solver_contacts.iter().all(|contact| {
            let point = if is_first { contact.anchor1 } else { contact.anchor2 };
            contact.dist > -DEEP_M
                && is_on_edge(&piece, point, normal)
                && self.covers(point, normal)
        });
        if on_seam {
            contacts.solver_contacts.clear();
        }
    }
}

impl Seams<'_> {
    /// Whether any scenery lies more than about 11° in front of a contact's plane.
    fn covers(&self, point: Vec3, normal: Vec3) -> bool {
        let (probe, mut covered) = (point + normal * PROBE_M, false);
        self.0.visit(&around(probe, Vec3::splat(PROBE_M)), |_, shape| {
            covered |= shape.away(probe).length() < PROBE_M * 0.98;
        });
        covered
    }
}

/// Only a box's upper edges count: its lower ones are where a wall meets a floor.
fn is_on_edge(piece: &Shape, point: Vec3, normal: Vec3) -> bool {
    match piece {
        Shape::Triangle(corners) => face_normal(corners).dot(normal).abs() < 0.999,
        Shape::Cuboid(_) => normal.y.abs() < 0.95 && piece.away(point + Vec3::Y * 0.04).y > 0.01,
    }
}

//! A level's furniture is scenery until a world uproots it, so it costs nothing while it stands.

use std::collections::BTreeSet;

use rapier3d::parry::bounding_volume::Aabb;
use serde::{Deserialize, Serialize};
use tickhost_core::EntityId;
use tickhost_core::math::{Pose, Vec3};

use super::queries::overlaps;
use super::{BodyState, World};
use crate::Scenery;
use crate::shapes::{Cuboid, Shape};

/// The pager's number for the first piece. No piece of scenery has one so high.
const FIRST_NUMBER: u64 = 1 << 31;
/// A piece must be loose before rapier looks ahead and finds it.
const WARNING_STEPS: u8 = 3;
const MARGIN_M: f32 = 0.05;

/// The pieces that are not where the level has them, by their index.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Uprooted(BTreeSet<u32>);

impl Uprooted {
    /// Visits the pager's number and the shape of each standing piece whose box touches `area`.
    #[inline]
    pub(super) fn visit_rest(
        &self,
        scenery: &Scenery,
        area: &Aabb,
        mut visitor: impl FnMut(u64, &Shape),
    ) {
        let (shapes, tree) = &scenery.furniture;
        tree.visit(area, |index| {
            if !self.0.contains(&(index as u32)) {
                visitor(FIRST_NUMBER + index as u64, &shapes[index]);
            }
        });
    }
}

impl World {
    /// The standing furniture that a body is about to hit, by its index in the level.
    pub fn furniture_ahead(&self, id: EntityId, scenery: &Scenery) -> BTreeSet<u32> {
        let mut found = BTreeSet::new();
        let Some(index) = self.index(id) else { return found };
        let (body, BodyState { pose, vel, .. }) =
            (&self.bodies[index], BodyState::of(self.rigid(index)));
        let travel = vel * self.tick_s();
        let reach = Vec3::splat(body.radius_m + travel.length() * f32::from(WARNING_STEPS));
        self.uprooted.visit_rest(
            scenery,
            &Aabb::from_half_extents(pose.pos, reach),
            |number, piece| {
                let later = |steps: u8| Pose { pos: pose.pos + travel * f32::from(steps), ..pose };
                let mut path = (1..=WARNING_STEPS).flat_map(|steps| body.cuboids(later(steps)));
                if path.any(|it| overlaps(&Cuboid::new(it.pose, it.half + MARGIN_M), piece)) {
                    found.insert((number - FIRST_NUMBER) as u32);
                }
            },
        );
        found
    }

    /// Takes a piece of furniture out of the scenery. The caller may add a body in its place.
    pub fn uproot(&mut self, index: u32) {
        self.uprooted.0.insert(index);
        self.leaving.scenery.extend(self.pager.recall(FIRST_NUMBER + u64::from(index)));
    }

    /// Puts back the pieces that `is_due` accepts.
    pub fn replant(&mut self, is_due: impl Fn(u32) -> bool) {
        self.uprooted.0.retain(|&index| !is_due(index));
    }
}

use rapier3d::parry::bounding_volume::Aabb;
use rapier3d::parry::partitioning::{Bvh, BvhBuildStrategy};
use tickhost_core::math::Vec3;
use tickhost_level::Block;

use crate::shapes::{Cuboid, around};

/// Finds which of a fixed list of boxes may be near a point, in an order that is the same everywhere.
pub struct BoxTree(Bvh);

impl BoxTree {
    /// A tree of the boxes around these blocks.
    pub fn new(blocks: impl IntoIterator<Item = Block>) -> Self {
        let around = |block: Block| Cuboid::new(block.pose(), block.size / 2.0).aabb();
        let leaves: Vec<_> = blocks.into_iter().map(around).collect();
        Self(Bvh::from_leaves(BvhBuildStrategy::Binned, &leaves))
    }

    /// Visits the index of each that may come within `reach_m` of `point`.
    pub fn visit_near(&self, point: Vec3, reach_m: f32, visitor: impl FnMut(usize)) {
        self.visit(&around(point, Vec3::splat(reach_m)), visitor);
    }

    #[inline]
    pub(crate) fn visit(&self, area: &Aabb, visitor: impl FnMut(usize)) {
        if !self.0.is_empty() {
            self.0.intersect_aabb(area).map(|leaf| leaf as usize).for_each(visitor);
        }
    }
}

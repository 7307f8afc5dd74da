use tickhost_core::EntityId;
use tickhost_core::math::{self, Vec3};

use super::{BodyState, World};

/// The share of its speed and of its spin that a body under water loses in a second.
const DRAG_PER_S: f32 = 6.0;

impl World {
    /// Bears a body up for one step, in still water whose surface is at `surface_y`. `density` is its
    /// own against the water's: below one it floats, with that share of it under.
    pub fn float(&mut self, id: EntityId, surface_y: f32, density: f32) {
        let Some(index) = self.index(id) else { return };
        let BodyState { pose, vel, spin, resting } = BodyState::of(self.rigid(index));
        let body = &self.bodies[index];
        if resting || !body.mass_kg.is_finite() || pose.pos.y - body.radius_m > surface_y {
            return;
        }
        let boxes = body.cuboids(pose).map(|cuboid| cuboid.aabb());
        let (low, high) = boxes.fold((f32::MAX, f32::MIN), |(low, high), it| {
            (math::min(low, it.mins.y), math::max(high, it.maxs.y))
        });
        let wet_s = ((surface_y - low) / (high - low)).clamp(0.0, 1.0) * self.tick_s();
        let kept = math::max(0.0, 1.0 - DRAG_PER_S * wet_s);
        let lift: Vec3 = -self.gravity() * wet_s / density;
        let rigid = self.rigid_mut(index);
        rigid.set_linvel(vel * kept + lift, false);
        rigid.set_angvel(spin * kept, false);
    }
}

//! Lends rapier the pieces of scenery that bodies are about to touch, and takes them back after.

use std::collections::BTreeMap;

use rapier3d::prelude::{ActiveHooks, ColliderBuilder, ColliderHandle, PhysicsWorld};
use serde::{Deserialize, Serialize};
use tickhost_core::math::{self, Vec3};

use super::body::{Body, BodyState, to_rapier};
use super::furniture::Uprooted;
use crate::Scenery;
use crate::shapes::Shape;

/// How near a piece must be to a body that is still. It is above rapier's own contact margin, and
/// below a car's ground clearance, so that driving needs no colliders.
const MARGIN_M: f32 = 0.1;
/// A piece is kept this long after it was last needed, and looked at this often.
const KEEP_STEPS: u32 = 6;
const FRICTION: f32 = 0.6;

/// A collider's user data is its piece's number plus one. Bodies' parts have zero.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Pager {
    /// By piece: its collider, and the step on which it was last needed.
    lent: BTreeMap<u64, (ColliderHandle, u32)>,
    step: u32,
}

impl Pager {
    /// Lends what a body can reach in a step, by its own motion or if it is knocked `knock_m`.
    pub(super) fn lend_around(
        &mut self,
        rapier: &mut PhysicsWorld,
        (scenery, uprooted): (&Scenery, &Uprooted),
        (body, state): (&Body, &BodyState),
        knock_m: f32,
    ) {
        let dt = rapier.integration_parameters.dt;
        let travel = state.vel * dt * 1.25;
        for cuboid in body.cuboids(state.pose) {
            let turn_m = |normal: Vec3| state.spin.cross(normal).length() * body.radius_m * dt;
            let margin_m = MARGIN_M + knock_m;
            let mut area = cuboid.aabb();
            let slack = Vec3::from_array(Vec3::AXES.map(turn_m)) + margin_m;
            area.mins += travel.min(Vec3::ZERO) - slack;
            area.maxs += travel.max(Vec3::ZERO) + slack;
            let mut offer = |number, shape: &Shape| {
                let reach_m =
                    |normal| margin_m + turn_m(normal) + math::max(0.0, -travel.dot(normal));
                if shape.may_touch(&cuboid, reach_m) {
                    let lend = || (rapier.insert_collider(collider(number, shape), None), 0);
                    self.lent.entry(number).or_insert_with(lend).1 = self.step;
                }
            };
            scenery.visit(&area, &mut offer);
            uprooted.visit_rest(scenery, &area, offer);
        }
    }

    /// Forgets a piece, and gives its collider if it was lent.
    pub(super) fn recall(&mut self, number: u64) -> Option<ColliderHandle> {
        self.lent.remove(&number).map(|(handle, _)| handle)
    }

    /// Takes back the pieces that nothing needs or rests on.
    pub(super) fn collect(&mut self, rapier: &mut PhysicsWorld) {
        self.step = self.step.wrapping_add(1);
        if !self.step.is_multiple_of(KEEP_STEPS) {
            return;
        }
        self.lent.retain(|_, (handle, needed)| {
            // Taking a piece away wakes whatever is near it.
            let is_asleep = |collider: ColliderHandle| {
                let body = rapier.colliders.get(collider).and_then(|it| it.parent());
                body.is_some_and(|body| rapier.bodies[body].is_sleeping())
            };
            let keep = self.step.wrapping_sub(*needed) < KEEP_STEPS
                || (rapier.narrow_phase.contact_pairs_with(*handle))
                    .any(|pair| is_asleep(pair.collider1) || is_asleep(pair.collider2));
            if !keep {
                rapier.remove_collider(*handle);
            }
            keep
        });
    }
}

fn collider(number: u64, shape: &Shape) -> ColliderBuilder {
    let builder = match *shape {
        Shape::Cuboid(it) => {
            ColliderBuilder::cuboid(it.half.x, it.half.y, it.half.z).position(to_rapier(it.pose))
        }
        Shape::Triangle([a, b, c]) => {
            let middle = (a + b + c) / 3.0;
            ColliderBuilder::triangle(a - middle, b - middle, c - middle).translation(middle)
        }
    };
    builder
        .friction(FRICTION)
        .user_data(u128::from(number) + 1)
        .active_hooks(ActiveHooks::MODIFY_SOLVER_CONTACTS)
}

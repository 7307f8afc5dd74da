//! Hands, each of which is a joint for one step.

use rapier3d::prelude::{GenericJoint, JointAxesMask, JointAxis};
use tickhost_core::EntityId;
use tickhost_core::math::Vec3;

use super::World;
use super::joints::{ANGULAR, drive};

const LINEAR: [JointAxis; 3] = [JointAxis::LinX, JointAxis::LinY, JointAxis::LinZ];
/// A hand closes the gap to what it holds at this many times that gap, a second.
const PULL_PER_S: f32 = 10.0;
const MAX_PULL_M_S: f32 = 5.0;
/// The torque of a wrist, for each newton of an arm.
const WRIST_M: f32 = 0.03;

/// A hand's pull on a point of a body, for one step. It has no state, so a prediction needs none.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Grip {
    /// The body.
    pub body: EntityId,
    /// The point, in the body's frame.
    pub point: Vec3,
    /// Where the hand is.
    pub hand: Vec3,
    /// The hand's velocity.
    pub hand_vel: Vec3,
    /// The most force that it has, along each axis.
    pub strength_n: f32,
}

impl World {
    /// Pulls on a body during the next step.
    pub fn grip(&mut self, grip: Grip) {
        self.grips.push(grip);
    }

    /// Makes a joint of each grip, so that the solver shares a load between hands and limbs.
    pub(super) fn close_hands(&mut self) {
        let grips = std::mem::take(&mut self.grips);
        for grip in &grips {
            let Some(index) = self.index(grip.body) else { continue };
            let point = *self.rigid(index).position() * grip.point;
            let pull = ((grip.hand - point) * PULL_PER_S).clamp_length_max(MAX_PULL_M_S);
            let mut joint = GenericJoint::new(JointAxesMask::empty());
            joint.set_local_anchor1(point).set_local_anchor2(grip.point);
            joint.local_frame2.rotation = self.rigid(index).rotation().conjugate();
            for (at, speed) in (grip.hand_vel + pull).to_array().into_iter().enumerate() {
                drive(&mut joint, LINEAR[at], speed, grip.strength_n);
                drive(&mut joint, ANGULAR[at], 0.0, grip.strength_n * WRIST_M);
            }
            let (ground, body) = (self.ground(), self.bodies[index].handle);
            self.rapier.wake_up(body, true);
            self.leaving.joints.push(self.rapier.insert_impulse_joint(ground, body, joint));
        }
        self.grips = grips;
    }
}

//! Joints between bodies, or between a body and the world.
//!
//! Rapier does not save the news of a joint that came or went since its last step. So it is told of
//! those only as a step begins, and until then they wait here, where they are saved.

use rapier3d::prelude::{
    ColliderHandle, GenericJoint, ImpulseJointHandle, JointAxesMask, JointAxis, MotorModel,
    RigidBodyBuilder, RigidBodyHandle, RopeJoint, SpringJoint,
};
use serde::{Deserialize, Serialize};
use tickhost_core::EntityId;
use tickhost_core::math::{self, Pose, Vec3};

use super::World;
use super::body::to_rapier;

pub(super) const ANGULAR: [JointAxis; 3] = [JointAxis::AngX, JointAxis::AngY, JointAxis::AngZ];
/// A motor with this gain holds its speed, as far as its force allows.
const MOTOR_GAIN: f32 = 1e6;
/// A motor slips against a lever unless the solver makes more passes. One that is only a joint's
/// friction, as in a ragdoll, is not worth them.
const MOTOR_PASSES: usize = 24;
const FRICTION_N_M: f32 = 10.0;

/// What a joint lets its two ends do. Its axis is the X of its frames.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum JointKind {
    /// Nothing.
    Fixed,
    /// Turn about the axis.
    Hinge,
    /// Turn any way.
    Ball,
    /// Be any distance apart up to a length.
    Rope {
        /// That length.
        length_m: f32,
    },
    /// Be drawn towards a distance.
    Spring {
        /// That distance.
        length_m: f32,
        /// The force for each metre from it.
        stiffness_n_m: f32,
        /// The force for each metre a second.
        damping_n_s_m: f32,
    },
}

/// Turns a hinge or a ball about its axis. At a speed of zero it is friction, on every axis of a ball.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Motor {
    /// The speed that it tries for.
    pub speed_rad_s: f32,
    /// The most torque that it has.
    pub torque_n_m: f32,
}

/// What a joint is made from.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct JointDef {
    /// What it allows.
    pub kind: JointKind,
    /// Its first body, or `None` for the world, and its frame in that.
    pub a: (Option<EntityId>, Pose),
    /// Its second body, and its frame in that.
    pub b: (EntityId, Pose),
    /// The least and the greatest angle of a hinge, or of a ball about each axis.
    pub limits_rad: Option<[f32; 2]>,
    /// Its motor.
    pub motor: Option<Motor>,
    /// The force at which it breaks.
    pub breaks_n: Option<f32>,
}

impl JointDef {
    /// A joint with no limits and no motor, which never breaks. The bodies of a rope or a spring
    /// collide with each other, and those of the other kinds do not.
    pub fn new(kind: JointKind, a: (Option<EntityId>, Pose), b: (EntityId, Pose)) -> Self {
        Self { kind, a, b, limits_rad: None, motor: None, breaks_n: None }
    }

    fn to_rapier(self) -> GenericJoint {
        let locking = |axes| *GenericJoint::new(axes).set_contacts_enabled(false);
        let (mut joint, free) = match self.kind {
            JointKind::Fixed => (locking(JointAxesMask::LOCKED_FIXED_AXES), 0),
            JointKind::Hinge => (locking(JointAxesMask::LOCKED_REVOLUTE_AXES), 1),
            JointKind::Ball => (locking(JointAxesMask::LOCKED_SPHERICAL_AXES), 3),
            JointKind::Rope { length_m } => (RopeJoint::new(length_m).data, 0),
            JointKind::Spring { length_m, stiffness_n_m, damping_n_s_m } => {
                (SpringJoint::new(length_m, stiffness_n_m, damping_n_s_m).data, 0)
            }
        };
        for &axis in &ANGULAR[..free] {
            self.limits_rad.into_iter().for_each(|limits| _ = joint.set_limits(axis, limits));
            if let Some(Motor { speed_rad_s, torque_n_m }) = self.motor {
                let speed = if axis == JointAxis::AngX { speed_rad_s } else { 0.0 };
                drive(&mut joint, axis, speed, torque_n_m);
            }
        }
        *joint.set_local_frame1(to_rapier(self.a.1)).set_local_frame2(to_rapier(self.b.1))
    }
}

#[derive(Serialize, Deserialize)]
pub(super) struct Joint {
    def: JointDef,
    /// It has one from the next step on.
    handle: Option<ImpulseJointHandle>,
}

/// What rapier still has, and loses as the next step begins.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Leaving {
    pub(super) joints: Vec<ImpulseJointHandle>,
    /// A body takes its joints with it, and so must wait too.
    pub(super) bodies: Vec<RigidBodyHandle>,
    pub(super) scenery: Vec<ColliderHandle>,
}

impl World {
    /// Adds a joint, in place of any with the same id. If a body is missing or both ends are one body, it
    /// returns false, and the id is left with no joint.
    pub fn add_joint(&mut self, id: EntityId, def: JointDef) -> bool {
        self.remove_joint(id);
        let has_ends = def.a.0.into_iter().chain([def.b.0]).all(|end| self.index(end).is_some());
        let is_sound = has_ends && def.a.0 != Some(def.b.0);
        self.joints.extend(is_sound.then_some((id, Joint { def, handle: None })));
        is_sound
    }

    /// Removes a joint, if there is one. Removing a body removes its joints too.
    pub fn remove_joint(&mut self, id: EntityId) {
        self.leaving.joints.extend(self.joints.remove(&id).and_then(|joint| joint.handle));
    }

    /// A joint.
    pub fn joint(&self, id: EntityId) -> Option<&JointDef> {
        self.joints.get(&id).map(|joint| &joint.def)
    }

    /// Every joint, in order of id.
    pub fn joints(&self) -> impl Iterator<Item = (EntityId, &JointDef)> {
        self.joints.iter().map(|(&id, joint)| (id, &joint.def))
    }

    /// The joints that broke in the step just taken.
    pub fn broken_joints(&self) -> &[(EntityId, JointDef)] {
        &self.broken
    }

    pub(super) fn remove_joints_of(&mut self, body: EntityId) {
        self.joints.retain(|_, Joint { def, .. }| def.a.0 != Some(body) && def.b.0 != body);
    }

    pub(super) fn update_joints(&mut self) {
        self.leaving.joints.drain(..).for_each(|it| _ = self.rapier.remove_impulse_joint(it));
        self.leaving.bodies.drain(..).for_each(|it| _ = self.rapier.remove_body(it));
        self.leaving.scenery.drain(..).for_each(|it| _ = self.rapier.remove_collider(it));
        let mut joints = std::mem::take(&mut self.joints);
        for Joint { def, handle } in joints.values_mut().filter(|joint| joint.handle.is_none()) {
            let [a, b] =
                [def.a.0, Some(def.b.0)].map(|end| match end.and_then(|id| self.index(id)) {
                    Some(index) => self.bodies[index].handle,
                    None => self.ground(),
                });
            if def.motor.is_some_and(|motor| motor.torque_n_m > FRICTION_N_M) {
                self.rapier.bodies[b].set_additional_pgs_iterations(MOTOR_PASSES);
            }
            *handle = Some(self.rapier.insert_impulse_joint(a, b, def.to_rapier()));
        }
        self.joints = joints;
        self.close_hands();
    }

    pub(super) fn break_joints(&mut self) {
        let is_overloaded = |it: &Joint| it.def.breaks_n.is_some_and(|most| self.load_n(it) > most);
        let broken = self.joints.iter().filter(|(_, joint)| is_overloaded(joint));
        let broken: Vec<_> = broken.map(|(&id, joint)| (id, joint.def)).collect();
        broken.iter().for_each(|(id, _)| self.remove_joint(*id));
        self.broken = broken;
        self.grips.clear();
    }

    /// The force on a joint in the step just taken. Rapier keeps only its last substep's impulse, which
    /// misses a jerk, so the bodies' changes of momentum are looked at too.
    fn load_n(&self, Joint { def, handle }: &Joint) -> f32 {
        let Some(it) = handle.and_then(|it| self.rapier.impulse_joints.get(it)) else { return 0.0 };
        let locked = Vec3::new(it.impulses[0], it.impulses[1], it.impulses[2]).length();
        let last = locked + it.data.limits[0].impulse.abs() + it.data.motors[0].impulse.abs();
        let steady = last * self.rapier.integration_parameters.num_solver_iterations as f32;
        let jerks = def.a.0.into_iter().chain([def.b.0]).filter_map(|end| self.jerk_n_s(end));
        jerks.fold(steady, math::max) / self.tick_s()
    }

    /// The least impulse that the most loaded of a body's joints can have given it.
    fn jerk_n_s(&self, id: EntityId) -> Option<f32> {
        let (index, dt) = (self.index(id)?, self.tick_s());
        let (_, before) =
            self.moving[self.moving.binary_search_by_key(&index, |(at, _)| *at).ok()?];
        let change = self.rigid(index).linvel() - before.vel - self.gravity() * dt;
        // Friction, and a hand's other axes, can each add as much again.
        let hands =
            self.grips.iter().filter(|grip| grip.body == id).map(|grip| grip.strength_n * dt);
        let others: f32 = self.contacts(id).map(|contact| contact.impulse_n_s).chain(hands).sum();
        let joints = self.rapier.impulse_joints.attached_joints(self.bodies[index].handle).count();
        Some((change.length() * self.mass_kg(index) - others * 2.0) / joints as f32)
    }

    pub(super) fn ground(&mut self) -> RigidBodyHandle {
        *self.ground.get_or_insert_with(|| self.rapier.insert_body(RigidBodyBuilder::fixed()))
    }
}

pub(super) fn drive(joint: &mut GenericJoint, axis: JointAxis, speed: f32, most: f32) {
    joint.set_motor_model(axis, MotorModel::AccelerationBased);
    joint.set_motor_velocity(axis, speed, MOTOR_GAIN).set_motor_max_force(axis, most);
}

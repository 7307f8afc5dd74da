//! A joint as an entity.

use tickhost_core::math::Pose;
use tickhost_core::{Entity, EntityId, View};
use tickhost_physics::{JointDef, JointKind, Motor};

use crate::kinds::{JointSort, joint};

pub(crate) fn write(id: EntityId, def: &JointDef, view: &mut View) {
    let (sort, [length, stiffness, damping]) = match def.kind {
        JointKind::Fixed => (JointSort::Fixed, [0.0; 3]),
        JointKind::Hinge => (JointSort::Hinge, [0.0; 3]),
        JointKind::Ball => (JointSort::Ball, [0.0; 3]),
        JointKind::Rope { length_m } => (JointSort::Rope, [length_m, 0.0, 0.0]),
        JointKind::Spring { length_m, stiffness_n_m, damping_n_s_m } => {
            (JointSort::Spring, [length_m, stiffness_n_m, damping_n_s_m])
        }
        // A kind with no `JointSort` holds on the host, and is not predicted.
        _ => return,
    };
    let [least, most] = def.limits_rad.unwrap_or_default();
    view.add(id, joint::KIND)
        .set(joint::SORT, sort)
        .set(joint::A, def.a.0)
        .set(joint::B, Some(def.b.0))
        .set(joint::POS_A, def.a.1.pos)
        .set(joint::POS_B, def.b.1.pos)
        .set(joint::ROT_A, def.a.1.rot)
        .set(joint::ROT_B, def.b.1.rot)
        .set(joint::LIMITED, def.limits_rad.is_some())
        .set(joint::LEAST, least)
        .set(joint::MOST, most)
        .set(joint::LENGTH, length)
        .set(joint::STIFFNESS, stiffness)
        .set(joint::DAMPING, damping)
        .set(joint::MOTOR_SPEED, def.motor.map_or(0.0, |it| it.speed_rad_s))
        .set(joint::MOTOR_TORQUE, def.motor.map_or(0.0, |it| it.torque_n_m))
        .set(joint::BREAKS, def.breaks_n.unwrap_or(0.0));
}

pub(crate) fn read(it: Entity<'_>) -> Option<JointDef> {
    let length_m = it.get(joint::LENGTH);
    let (stiffness_n_m, damping_n_s_m) = (it.get(joint::STIFFNESS), it.get(joint::DAMPING));
    let kind = match it.get(joint::SORT) {
        JointSort::Fixed => JointKind::Fixed,
        JointSort::Hinge => JointKind::Hinge,
        JointSort::Ball => JointKind::Ball,
        JointSort::Rope => JointKind::Rope { length_m },
        JointSort::Spring => JointKind::Spring { length_m, stiffness_n_m, damping_n_s_m },
    };
    let a = (it.get(joint::A), Pose { pos: it.get(joint::POS_A), rot: it.get(joint::ROT_A) });
    let b = (it.get(joint::B)?, Pose { pos: it.get(joint::POS_B), rot: it.get(joint::ROT_B) });
    let motor =
        Motor { speed_rad_s: it.get(joint::MOTOR_SPEED), torque_n_m: it.get(joint::MOTOR_TORQUE) };
    let mut def = JointDef::new(kind, a, b);
    def.limits_rad = it.get(joint::LIMITED).then(|| [it.get(joint::LEAST), it.get(joint::MOST)]);
    def.motor = Some(motor).filter(|it| it.torque_n_m > 0.0);
    def.breaks_n = Some(it.get(joint::BREAKS)).filter(|it| *it > 0.0);
    Some(def)
}

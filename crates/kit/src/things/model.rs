//! A prefab, as the physics needs it.

use tickhost_core::EntityId;
use tickhost_core::math::{self, Pose, Quat, Vec3};
use tickhost_level::{JointSort, Prefab, PrefabBody, PrefabJoint};
use tickhost_physics::{BodyDef, Hull, JointDef, JointKind, Motor, Part};

use crate::ids;

/// No body turns more easily than a cube of this half-size, or a joint could not hold it still.
const LEAST_HALF_M: f32 = 0.12;

pub(crate) struct Model {
    pub(crate) name: String,
    /// Each with its origin in the prefab's frame, which is the middle of the box around it.
    pub(crate) bodies: Vec<(Vec3, BodyDef)>,
    pub(crate) joints: Vec<PrefabJoint>,
    /// Of those of its bodies that are not driven.
    pub(crate) mass_kg: f32,
    /// No body reaches further than this from its origin.
    pub(crate) radius_m: f32,
}

impl Model {
    pub(crate) fn new(name: &str, prefab: &Prefab) -> Option<Self> {
        let built: Vec<_> = prefab.bodies.iter().map(body).collect::<Option<_>>()?;
        Some(Self {
            name: name.to_owned(),
            radius_m: built.iter().map(|(.., radius_m)| *radius_m).fold(0.0, math::max),
            bodies: built.into_iter().map(|(origin, def, _)| (origin, def)).collect(),
            joints: prefab.joints.clone(),
            mass_kg: prefab.bodies.iter().filter_map(|it| it.mass_kg).sum(),
        })
    }

    /// One of its joints, in the prop `root` that has been put at `pose`.
    pub(crate) fn joint(&self, it: &PrefabJoint, root: EntityId, pose: Pose) -> JointDef {
        let to_pos = it.to_pos.unwrap_or(it.pos);
        let length_m = it.length_m.unwrap_or(it.pos.distance(to_pos));
        let (stiffness_n_m, damping_n_s_m) = (it.stiffness_n_m, it.damping_n_s_m);
        let (kind, far_end) = match it.joint {
            JointSort::Fixed => (JointKind::Fixed, it.pos),
            JointSort::Hinge => (JointKind::Hinge, it.pos),
            JointSort::Ball => (JointKind::Ball, it.pos),
            JointSort::Rope => (JointKind::Rope { length_m }, to_pos),
            JointSort::Spring => {
                (JointKind::Spring { length_m, stiffness_n_m, damping_n_s_m }, to_pos)
            }
        };
        let rot = Quat::from_rotation_arc(Vec3::X, it.axis.unwrap_or(Vec3::Y).normalize());
        let end = |part: u8, pos: Vec3| {
            (
                ids::after(root, part.into()),
                Pose { pos: pos - self.bodies[usize::from(part)].0, rot },
            )
        };
        let a = match it.to.map(|part| end(part, far_end)) {
            Some((body, frame)) => (Some(body), frame),
            None => (None, pose.carry(Pose { pos: far_end, rot })),
        };
        let mut def = JointDef::new(kind, a, end(it.body, it.pos));
        let motor = Motor { speed_rad_s: it.motor_deg_s.to_radians(), torque_n_m: it.motor_n_m };
        def.limits_rad = it.limits_deg.map(|limits| limits.map(f32::to_radians));
        (def.motor, def.breaks_n) = (Some(motor).filter(|_| it.motor_n_m > 0.0), it.breaks_n);
        def
    }
}

/// Its origin, what it is made of, and its radius. Its mass is shared among its shapes by the volumes
/// of the boxes around them.
fn body(it: &PrefabBody) -> Option<(Vec3, BodyDef, f32)> {
    let boxes = it.boxes.iter().map(|block| {
        let edges = Vec3::AXES.map(|axis| (block.pose().rot * (axis * block.size / 2.0)).abs());
        let reach = edges.into_iter().sum::<Vec3>();
        vec![block.pos - reach, block.pos + reach]
    });
    let bounds = |points: &[Vec3]| {
        let (low, high) = points
            .iter()
            .fold((Vec3::MAX, Vec3::MIN), |(low, high), it| (low.min(*it), high.max(*it)));
        (low.midpoint(high), (high - low) / 2.0)
    };
    let shapes: Vec<_> = boxes.chain(it.hulls.iter().cloned()).collect();
    let (origin, half) = bounds(&shapes.concat());
    let lumps: Vec<_> = shapes.iter().map(|points| bounds(points)).collect();
    let volume: f32 = lumps.iter().map(|(_, half)| half.element_product()).sum();

    let mut def = BodyDef::cuboid(half.max(Vec3::splat(LEAST_HALF_M)), it.mass_kg.unwrap_or(1.0));
    def.centre_of_mass =
        lumps.iter().map(|(at, half)| (*at - origin) * half.element_product() / volume).sum();
    let part = |block: &tickhost_level::Block| Part {
        offset: block.pos - origin,
        rot: block.pose().rot,
        half: block.size / 2.0,
    };
    let hull = |points: &Vec<Vec3>| {
        Hull::around(&points.iter().map(|it| *it - origin).collect::<Vec<_>>())
    };
    (def.parts, def.hulls) =
        (it.boxes.iter().map(part).collect(), it.hulls.iter().map(hull).collect::<Option<_>>()?);
    (def.friction, def.restitution) = (it.friction.unwrap_or(def.friction), it.bounce);
    (def.driven, def.spin_damping_per_s) = (it.mass_kg.is_none(), 0.5);
    Some((origin, def, half.length()))
}

//! What the wheels stand on, and their springs.

use tickhost_core::math::{self, Pose, Vec3, vec3};

use super::{CarDef, Conditions};
use crate::shapes::{Cuboid, first_hit};
use crate::{BodyState, Scenery, World};

/// Wheels roll over bodies at least this heavy. Lighter ones are for the bumper.
const CARRYING_KG: f32 = 400.0;
const FLAT_SAG_M: f32 = 0.06;

/// A wheel that touches something.
pub(super) struct Contact {
    pub(super) is_front: bool,
    pub(super) is_flat: bool,
    /// From the centre of mass.
    pub(super) arm: Vec3,
    pub(super) normal: Vec3,
    /// The car's velocity there, over the ground's own.
    pub(super) vel: Vec3,
    squeeze_m: f32,
}

/// How far the springs sink under the car's own weight.
fn sag_m(def: &CarDef) -> f32 {
    let pulse = def.suspension_hz * math::TAU;
    9.81 / (pulse * pulse)
}

/// The force of one wheel's spring and damper, which stiffens towards the end of its travel.
pub(super) fn spring(def: &CarDef, contact: &Contact) -> f32 {
    let (pulse, sag_m) = (def.suspension_hz * math::TAU, sag_m(def));
    let squeeze_m = contact.squeeze_m + 2.0 * math::max(0.0, contact.squeeze_m - 2.0 * sag_m);
    // The damper fades in, so that the tick on which a wheel lands hardly matters.
    let landed = math::min(contact.squeeze_m / sag_m * 2.0, 1.0);
    let damper = -contact.vel.dot(contact.normal) * 2.0 * def.damping_ratio * pulse * landed;
    math::max(0.0, squeeze_m * pulse * pulse + damper) / 4.0
}

/// Casts the wheels' rays. It also says whether any of them found a body.
pub(super) fn touch(
    def: &CarDef,
    (index, state): (usize, &BodyState),
    conditions: &Conditions,
    world: &mut World,
    scenery: &Scenery,
) -> ([Option<Contact>; 4], bool) {
    let (pose, length_m) = (state.pose, def.ride_height_m + sag_m(def));
    let (down, centre) = (pose.rot * Vec3::NEG_Y, pose.to_world(def.body.centre_of_mass));
    let swept = Pose { pos: pose.to_world(vec3(0.0, -length_m / 2.0, def.axle_shift_m)), ..pose };
    let half = vec3(def.half_track_m, length_m / 2.0, def.half_wheelbase_m);
    let area = (swept.pos, Cuboid::new(swept, half).aabb().half_extents());
    let hitched = conditions.hitched.and_then(|id| world.index(id));
    let carries = |other, kg| other != index && Some(other) != hitched && kg >= CARRYING_KG;
    let nearby = world.gather_where(scenery, area, carries);

    let (mut on_body, mounts) = (false, def.mounts());
    let contacts = [0, 1, 2, 3].map(|wheel| {
        let (mount, is_flat) =
            (pose.to_world(mounts[wheel]), conditions.flat_tyres >> wheel & 1 == 1);
        let length_m = if is_flat { length_m - FLAT_SAG_M } else { length_m };
        let shapes = nearby.scenery.iter().chain(&nearby.parts);
        let (shape, hit) = first_hit(shapes, (mount, down), length_m)?;
        // A ray that grazes a wall or a kerb's face finds nothing to stand on there.
        let normal = if hit.normal.dot(down) < -0.5 { hit.normal } else { return None };
        let point = mount + down * hit.distance;
        let body = shape.checked_sub(nearby.scenery.len()).map(|part| nearby.owners[part]);
        on_body |= body.is_some();
        let ground_vel = body.map_or(Vec3::ZERO, |body| world.rigid(body).velocity_at_point(point));
        let vel = state.vel + state.spin.cross(point - centre) - ground_vel;
        let (arm, squeeze_m) = (point - centre, length_m - hit.distance);
        Some(Contact { is_front: wheel < 2, is_flat, arm, normal, vel, squeeze_m })
    });
    world.recycle(nearby);
    (contacts, on_body)
}

use rapier3d::prelude::{
    ColliderBuilder, MassProperties, PhysicsWorld, RigidBody, RigidBodyBuilder, RigidBodyHandle,
};
use serde::{Deserialize, Serialize};
use tickhost_core::EntityId;
use tickhost_core::math::{self, Pose, Quat, Vec3};

use crate::Hull;
use crate::shapes::{Cuboid, Hit, Shape};

/// The furthest ahead that a body looks for contacts: a tick at 90 m/s.
const LOOK_AHEAD_M: f32 = 1.5;

/// One box of a body.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Part {
    /// Its middle, in the body's frame.
    pub offset: Vec3,
    /// Its orientation, in that frame.
    pub rot: Quat,
    /// Half of its size.
    pub half: Vec3,
}

/// What a rigid body is made of.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct BodyDef {
    /// Its boxes.
    pub parts: Vec<Part>,
    /// Its convex solids, in its own frame.
    pub hulls: Vec<Hull>,
    /// Its mass.
    pub mass_kg: f32,
    /// Its centre of mass, in its own frame.
    pub centre_of_mass: Vec3,
    /// Its inertia about each of its own axes, for each kilogram.
    pub inertia_m2: Vec3,
    /// The mean of two bodies' friction acts between them. Scenery has 0.6.
    pub friction: f32,
    /// From zero for no bounce to one.
    pub restitution: f32,
    /// The share of its spin that it loses in a second.
    pub spin_damping_per_s: f32,
    /// The radius of its parts' edges. Which face a sharp corner hits can turn on a millimetre, so a
    /// rounded body's crashes are far easier to predict. Its contacts cost more.
    pub rounding_m: f32,
    /// Whether it stays where it is put, as an immovable stand-in.
    pub kinematic: bool,
    /// Whether it keeps the velocity that it is given, whatever it meets.
    pub driven: bool,
}

impl BodyDef {
    /// One solid box.
    pub fn cuboid(half: Vec3, mass_kg: f32) -> Self {
        let squares = half * half;
        Self {
            parts: vec![Part::new(Vec3::ZERO, half)],
            hulls: Vec::new(),
            mass_kg,
            centre_of_mass: Vec3::ZERO,
            inertia_m2: (squares.element_sum() - squares) / 3.0,
            friction: 0.6,
            restitution: 0.0,
            spin_damping_per_s: 0.1,
            rounding_m: 0.0,
            kinematic: false,
            driven: false,
        }
    }
}

/// All that a client needs to carry on a body's motion.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct BodyState {
    /// Where it is.
    pub pose: Pose,
    /// The velocity of its centre of mass.
    pub vel: Vec3,
    /// Its angular velocity, in radians a second.
    pub spin: Vec3,
    /// Whether it is asleep, and costs nothing until it is touched.
    pub resting: bool,
}

impl BodyState {
    /// Still, but awake, so that it settles.
    pub fn at(pose: Pose) -> Self {
        Self { pose, ..Self::default() }
    }

    #[inline]
    pub(crate) fn of(body: &RigidBody) -> Self {
        let pose = Pose { pos: body.translation(), rot: *body.rotation() };
        Self { pose, vel: body.linvel(), spin: body.angvel(), resting: body.is_sleeping() }
    }
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Body {
    pub(crate) id: EntityId,
    pub(crate) handle: RigidBodyHandle,
    parts: Vec<Part>,
    hulls: Vec<Hull>,
    /// No part is further than this from the body's origin.
    pub(crate) radius_m: f32,
    /// Infinite for a kinematic body.
    pub(crate) mass_kg: f32,
    /// Whether it has been put somewhere since the last step.
    pub(crate) placed: bool,
}

impl Body {
    pub(crate) fn insert(
        rapier: &mut PhysicsWorld,
        id: EntityId,
        def: &BodyDef,
        pose: Pose,
    ) -> Self {
        let builder = match def.kinematic {
            true => RigidBodyBuilder::kinematic_position_based(),
            false if def.driven => RigidBodyBuilder::kinematic_velocity_based(),
            false => RigidBodyBuilder::dynamic(),
        };
        let is_immovable = def.kinematic || def.driven;
        let mass =
            MassProperties::new(def.centre_of_mass, def.mass_kg, def.inertia_m2 * def.mass_kg);
        let builder = builder
            .pose(to_rapier(pose))
            .user_data(id.get().into())
            .additional_mass_properties(mass)
            .angular_damping(def.spin_damping_per_s)
            .soft_ccd_prediction(if is_immovable { 0.0 } else { LOOK_AHEAD_M });
        let handle = rapier.insert_body(builder);
        let boxes = def.parts.iter().map(|&Part { offset, rot, half }| {
            let rounding_m = math::min(def.rounding_m, half.min_element() * 0.9);
            let core = half - rounding_m;
            let shape = match rounding_m > 0.0 {
                true => ColliderBuilder::round_cuboid(core.x, core.y, core.z, rounding_m),
                false => ColliderBuilder::cuboid(core.x, core.y, core.z),
            };
            shape.position(to_rapier(Pose { pos: offset, rot }))
        });
        let hulls = def
            .hulls
            .iter()
            .filter_map(|it| ColliderBuilder::convex_mesh(it.vertices.clone(), &it.triangles));
        for shape in boxes.chain(hulls) {
            let collider = shape.density(0.0).friction(def.friction).restitution(def.restitution);
            rapier.insert_collider(collider, Some(handle));
        }
        // Wheels and movers need its mass before its first step.
        rapier.bodies[handle].recompute_mass_properties_from_colliders(&rapier.colliders);
        let bounds = def.parts.iter().map(|part| part.at(Pose::default()).aabb());
        let corners = bounds.map(|it| it.mins.abs().max(it.maxs.abs()));
        let corners = corners
            .chain(def.hulls.iter().flat_map(|it| it.vertices.iter().copied()))
            .map(Vec3::length);
        let mass_kg = if is_immovable { f32::INFINITY } else { def.mass_kg };
        let radius_m = corners.fold(0.0, math::max);
        Self {
            id,
            handle,
            parts: def.parts.clone(),
            hulls: def.hulls.clone(),
            radius_m,
            mass_kg,
            placed: true,
        }
    }

    /// Its boxes, and a box around each of its hulls.
    pub(crate) fn cuboids(&self, pose: Pose) -> impl Iterator<Item = Cuboid> {
        let around = self.hulls.iter().map(|hull| {
            let corner = |pick: fn(Vec3, Vec3) -> Vec3| hull.vertices.iter().copied().reduce(pick);
            let (low, high) = corner(Vec3::min).zip(corner(Vec3::max)).unwrap_or_default();
            Part::new(low.midpoint(high), (high - low) / 2.0)
        });
        self.parts.iter().copied().chain(around).map(move |part| part.at(pose))
    }

    /// What movers and wheels meet: its boxes, and the faces of its hulls.
    pub(crate) fn shapes(&self, pose: Pose) -> impl Iterator<Item = Shape> {
        let faces = self.hulls.iter().flat_map(move |hull| {
            let corner = move |at: u32| pose.to_world(hull.vertices[at as usize]);
            hull.triangles.iter().map(move |corners| Shape::Triangle(corners.map(corner)))
        });
        self.parts.iter().map(move |part| Shape::Cuboid(part.at(pose))).chain(faces)
    }
}

impl Part {
    /// One that is square to its body's axes.
    pub fn new(offset: Vec3, half: Vec3) -> Self {
        Self { offset, rot: Quat::IDENTITY, half }
    }

    /// Where a ray along a unit vector enters it, if its body were at `body`.
    pub fn cast_ray(
        &self,
        body: Pose,
        (origin, direction): (Vec3, Vec3),
        length: f32,
    ) -> Option<Hit> {
        Shape::Cuboid(self.at(body)).cast_ray(origin, direction, length)
    }

    pub(crate) fn at(&self, body: Pose) -> Cuboid {
        Cuboid::new(body.carry(Pose { pos: self.offset, rot: self.rot }), self.half)
    }
}

pub(crate) fn to_rapier(pose: Pose) -> rapier3d::math::Pose {
    rapier3d::math::Pose::from_parts(pose.pos, pose.rot)
}

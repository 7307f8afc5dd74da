//! One room's rigid bodies.

mod body;
mod contacts;
mod floating;
mod furniture;
mod grid;
mod joints;
mod paging;
mod rays;
mod saving;
mod seams;
mod stepping;
mod tunnelling;

use std::collections::BTreeMap;

use rapier3d::parry::query::intersection_test;
use rapier3d::prelude::{PhysicsWorld, RigidBody, RigidBodyHandle, RigidBodyType};
use serde::Deserialize;
use tickhost_core::EntityId;
use tickhost_core::math::{Pose, Vec3};

use self::body::{Body, to_rapier};
pub use self::body::{BodyDef, BodyState, Part};
pub use self::contacts::{Contact, Impact};
use self::furniture::Uprooted;
use self::grid::Grid;
pub use self::joints::{Grip, JointDef, JointKind, Motor};
use self::joints::{Joint, Leaving};
use self::paging::Pager;
use crate::Scenery;
use crate::shapes::{Cuboid, Shape, around};

/// How near two sleepers must be to count as the same.
const SETTLED_M: f32 = 0.001;

/// Rigid bodies, each named by an entity's id. Every call must be given the same [`Scenery`].
#[derive(Deserialize)]
pub struct World {
    rapier: PhysicsWorld,
    /// In order of id.
    bodies: Vec<Body>,
    pager: Pager,
    uprooted: Uprooted,
    joints: BTreeMap<EntityId, Joint>,
    leaving: Leaving,
    /// What joints to the world hold on to, once there has been one.
    ground: Option<RigidBodyHandle>,
    // What follows is worked out afresh before each use.
    #[serde(skip)]
    grid: Grid,
    #[serde(skip)]
    moving: Vec<(usize, BodyState)>,
    #[serde(skip)]
    impacts: Vec<Impact>,
    #[serde(skip)]
    broken: Vec<(EntityId, JointDef)>,
    #[serde(skip)]
    grips: Vec<Grip>,
    #[serde(skip)]
    nearby: Nearby,
}

/// The shapes around one mover or car.
#[derive(Default)]
pub(crate) struct Nearby {
    pub(crate) scenery: Vec<Shape>,
    pub(crate) parts: Vec<Shape>,
    /// The index of each part's body.
    pub(crate) owners: Vec<usize>,
}

impl World {
    /// A world with no bodies, whose steps are `tick_s` long.
    pub fn new(tick_s: f32) -> Self {
        let mut rapier = PhysicsWorld::new();
        rapier.integration_parameters.dt = tick_s;
        // A recycled contact depends on when it was found, which a client that rolls back cannot know.
        rapier.integration_parameters.contact_recycling = false;
        // Its sweeps stop a body short at pieces that are lent for another's sake, which costs a
        // prediction a tick's travel each time. Look-ahead contacts and `catch_tunnelling` do the job.
        rapier.integration_parameters.max_ccd_substeps = 0;
        // Without this a chain sags under a load, and a motor slips against a lever.
        rapier.integration_parameters.warmstart_joints = true;
        Self {
            rapier,
            bodies: Vec::new(),
            pager: Pager::default(),
            uprooted: Uprooted::default(),
            joints: BTreeMap::new(),
            leaving: Leaving::default(),
            ground: None,
            broken: Vec::new(),
            grips: Vec::new(),
            grid: Grid::default(),
            moving: Vec::new(),
            impacts: Vec::new(),
            nearby: Nearby::default(),
        }
    }

    /// The length of a step.
    pub fn tick_s(&self) -> f32 {
        self.rapier.integration_parameters.dt
    }

    /// Adds a body, in place of any with the same id.
    pub fn add(&mut self, id: EntityId, def: &BodyDef, state: BodyState) {
        self.remove(id);
        let body = Body::insert(&mut self.rapier, id, def, state.pose);
        self.bodies.insert(self.bodies.partition_point(|body| body.id < id), body);
        self.set_state(id, state);
    }

    /// Removes a body, if there is one.
    pub fn remove(&mut self, id: EntityId) {
        if let Some(index) = self.index(id) {
            self.remove_joints_of(id);
            self.leaving.bodies.push(self.bodies.remove(index).handle);
            self.grid.clear();
        }
    }

    /// A body's state.
    pub fn state(&self, id: EntityId) -> Option<BodyState> {
        Some(BodyState::of(self.rigid(self.index(id)?)))
    }

    /// Overwrites a body's state, if there is such a body.
    pub fn set_state(&mut self, id: EntityId, state: BodyState) {
        let Some(index) = self.index(id) else { return };
        self.bodies[index].placed = true;
        self.grid.clear();
        let body = self.rigid_mut(index);
        body.set_position(to_rapier(state.pose), false);
        if state.resting {
            body.sleep();
        } else if body.body_type() != RigidBodyType::KinematicPositionBased {
            body.set_linvel(state.vel, false);
            body.set_angvel(state.spin, false);
            body.wake_up(true);
        }
    }

    /// Takes the host's word for a body in a prediction, and adds the body if it is new. A sleeper
    /// that is already where the host has it is left asleep.
    pub fn overwrite(&mut self, id: EntityId, state: BodyState, def: impl FnOnce() -> BodyDef) {
        let is_alike = |own: Pose| {
            own.pos.abs_diff_eq(state.pose.pos, SETTLED_M)
                && own.rot.abs_diff_eq(state.pose.rot, SETTLED_M)
        };
        match self.state(id) {
            Some(own) if own.resting && state.resting && is_alike(own.pose) => {}
            Some(_) => self.set_state(id, state),
            None => self.add(id, &def(), state),
        }
    }

    /// Changes a body's velocity, and wakes it.
    pub fn push(&mut self, id: EntityId, change_m_s: Vec3) {
        let Some(index) = self.index(id) else { return };
        let body = self.rigid_mut(index);
        body.set_linvel(body.linvel() + change_m_s, true);
    }

    /// The nearest point within `reach_m` on a body that `wanted` accepts, with that body.
    pub fn nearest(
        &mut self,
        scenery: &Scenery,
        (point, reach_m): (Vec3, f32),
        wanted: impl Fn(EntityId) -> bool,
    ) -> Option<(EntityId, Vec3)> {
        let nearby = self.gather(scenery, point, Vec3::splat(reach_m));
        let parts = nearby
            .parts
            .iter()
            .zip(&nearby.owners)
            .map(|(it, &at)| (self.bodies[at].id, it.away(point)));
        let within = parts.filter(|&(id, away)| wanted(id) && away.length() < reach_m);
        let nearest = within.min_by(|a, b| a.1.length_squared().total_cmp(&b.1.length_squared()));
        self.recycle(nearby);
        nearest.map(|(id, away)| (id, point - away))
    }

    /// Visits each body that may come within `radius_m` of `point`.
    pub fn visit_near(
        &mut self,
        point: Vec3,
        radius_m: f32,
        mut visitor: impl FnMut(EntityId, BodyState),
    ) {
        self.build_grid();
        self.grid.visit(point, radius_m, |index| {
            visitor(self.bodies[index].id, BodyState::of(self.rigid(index)));
        });
    }

    /// Whether a body of these parts would touch nothing at `pose`, apart from the body `except`.
    pub fn has_room(
        &mut self,
        scenery: &Scenery,
        (parts, pose): (&[Part], Pose),
        except: Option<EntityId>,
    ) -> bool {
        parts.iter().map(|part| part.at(pose)).all(|cuboid| {
            let nearby = self.gather(scenery, cuboid.pose.pos, cuboid.aabb().half_extents());
            let others = nearby.parts.iter().zip(&nearby.owners);
            let others = others.filter(|(_, owner)| Some(self.bodies[**owner].id) != except);
            let mut shapes = nearby.scenery.iter().chain(others.map(|(shape, _)| shape));
            let free = !shapes.any(|shape| overlaps(&cuboid, shape));
            self.recycle(nearby);
            free
        })
    }

    /// The shapes that may reach into a box. Hand them back to [`World::recycle`].
    pub(crate) fn gather(&mut self, scenery: &Scenery, centre: Vec3, half: Vec3) -> Nearby {
        self.gather_where(scenery, (centre, half), |_, _| true)
    }

    /// The same, of those bodies only whose index and mass `wanted` accepts.
    pub(crate) fn gather_where(
        &mut self,
        scenery: &Scenery,
        (centre, half): (Vec3, Vec3),
        wanted: impl Fn(usize, f32) -> bool,
    ) -> Nearby {
        self.build_grid();
        let mut nearby = std::mem::take(&mut self.nearby);
        let (area, mut take) =
            (around(centre, half), |_, shape: &Shape| nearby.scenery.push(*shape));
        scenery.visit(&area, &mut take);
        self.uprooted.visit_rest(scenery, &area, take);
        self.grid.visit(centre, half.length(), |index| {
            if wanted(index, self.bodies[index].mass_kg) {
                let pose = BodyState::of(self.rigid(index)).pose;
                nearby.parts.extend(self.bodies[index].shapes(pose));
                nearby.owners.resize(nearby.parts.len(), index);
            }
        });
        nearby
    }

    pub(crate) fn recycle(&mut self, mut nearby: Nearby) {
        nearby.scenery.clear();
        nearby.parts.clear();
        nearby.owners.clear();
        self.nearby = nearby;
    }

    pub(crate) fn index(&self, id: EntityId) -> Option<usize> {
        self.bodies.binary_search_by_key(&id, |body| body.id).ok()
    }

    pub(crate) fn mass_kg(&self, index: usize) -> f32 {
        self.bodies[index].mass_kg
    }

    pub(crate) fn gravity(&self) -> Vec3 {
        self.rapier.gravity
    }

    pub(crate) fn rigid(&self, index: usize) -> &RigidBody {
        &self.rapier.bodies[self.bodies[index].handle]
    }

    pub(crate) fn rigid_mut(&mut self, index: usize) -> &mut RigidBody {
        &mut self.rapier.bodies[self.bodies[index].handle]
    }

    fn build_grid(&mut self) {
        if !self.grid.is_built() {
            let sphere = |it: &Body| (self.rapier.bodies[it.handle].translation(), it.radius_m);
            self.grid.build(self.bodies.iter().map(sphere));
        }
    }
}

fn overlaps(cuboid: &Cuboid, shape: &Shape) -> bool {
    use rapier3d::parry::shape::{Cuboid, Triangle};
    let (pose, own) = (to_rapier(cuboid.pose), Cuboid::new(cuboid.half));
    let overlaps = match *shape {
        Shape::Cuboid(it) => {
            intersection_test(&pose, &own, &to_rapier(it.pose), &Cuboid::new(it.half))
        }
        Shape::Triangle([a, b, c]) => {
            intersection_test(&pose, &own, &to_rapier(Pose::default()), &Triangle::new(a, b, c))
        }
    };
    overlaps.is_ok_and(|it| it.intersecting)
}

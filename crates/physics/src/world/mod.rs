//! One room's rigid bodies.

mod body;
mod contacts;
mod floating;
mod furniture;
mod grid;
mod grips;
mod joints;
mod paging;
mod queries;
mod saving;
mod seams;
mod stepping;
mod tunnelling;

use std::collections::BTreeMap;

use rapier3d::prelude::{PhysicsWorld, RigidBody, RigidBodyHandle, RigidBodyType};
use serde::Deserialize;
use tickhost_core::EntityId;
use tickhost_core::math::{Pose, Vec3};

use self::body::{Body, to_rapier};
pub use self::body::{BodyDef, BodyState, Part};
pub use self::contacts::{Contact, Impact};
use self::furniture::Uprooted;
use self::grid::Grid;
pub use self::grips::Grip;
use self::joints::{Joint, Leaving};
pub use self::joints::{JointDef, JointKind, Motor};
use self::paging::Pager;
pub(crate) use self::queries::Nearby;

/// How near two sleepers must be to count as the same.
const SETTLED_M: f32 = 0.001;

/// Rigid bodies, each named by an entity's id. Every call must be given the same [`Scenery`](crate::Scenery).
///
/// ```
/// use tickhost_core::EntityId;
/// use tickhost_core::math::{Pose, Vec3, vec3};
/// use tickhost_level::{Block, Level};
/// use tickhost_physics::{BodyDef, BodyState, Scenery, World};
///
/// let mut level = Level::new("Yard");
/// level.boxes.push(Block { pos: vec3(0.0, -0.5, 0.0), size: vec3(40.0, 1.0, 40.0), ..Block::default() });
/// let (scenery, mut world) = (Scenery::new(&level), World::new(1.0 / 60.0));
///
/// let (id, above) = (EntityId::FIRST, Pose::upright(vec3(0.0, 2.0, 0.0), 0.0));
/// world.add(id, &BodyDef::cuboid(Vec3::splat(0.5), 20.0), BodyState::at(above));
/// for _ in 0..120 {
///     world.step(&scenery);
/// }
/// assert!((world.state(id).unwrap().pose.pos.y - 0.5).abs() < 0.05);
/// ```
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

//! What a game's rules can see and do.

mod triggers;

use serde_json::Value;
use tickhost_core::math::{Pose, Vec3};
use tickhost_core::{EntityId, Rng, Seat};
use tickhost_level::Level;
use tickhost_physics::{BodyState, Contact, JointDef};

pub use self::triggers::Crossing;
pub(crate) use self::triggers::Occupancy;
use crate::people::{hands, ragdoll};
use crate::scene::Scene;
use crate::{KitMap, Rules, ids, things};

/// The host's people and props. A prop goes by the id of its first body, and its other bodies have the
/// ids that follow. What rules change here reaches clients' predictions with the next snapshot.
///
/// ```
/// use tickhost_kit::math::{Pose, Vec3};
/// use tickhost_kit::{Rules, Stage};
///
/// /// Swaps each prop that has been put down in the oven for a loaf.
/// fn bake<R: Rules>(stage: &mut Stage<'_, R>) {
///     let is_put_down = |&prop: &_| stage.holders(prop).next().is_none();
///     let done: Vec<_> = stage.inside("oven").filter(is_put_down).collect();
///     for prop in done {
///         // A player in the oven has no body.
///         let Some(state) = stage.state(prop) else { continue };
///         stage.remove(prop);
///         stage.spawn("loaf", Pose::upright(state.pose.pos + Vec3::X * 3.0, 0.0));
///     }
/// }
/// ```
pub struct Stage<'a, R: Rules> {
    pub(crate) scene: &'a mut Scene,
    pub(crate) map: &'a KitMap<R>,
    pub(crate) rng: &'a mut Rng,
    pub(crate) occupancy: &'a Occupancy,
}

impl<'a, R: Rules> Stage<'a, R> {
    /// The level.
    pub fn level(&self) -> &'a Level {
        &self.map.site.level
    }

    /// `rules.game` of the game file.
    pub fn tuning(&self) -> &'a R::Tuning {
        &self.map.tuning.game
    }

    /// The length of a tick.
    pub fn tick_s(&self) -> f32 {
        self.scene.world.tick_s()
    }

    /// The room's generator.
    pub fn rng(&mut self) -> &mut Rng {
        self.rng
    }

    /// Each player's seat, entity and place.
    pub fn players(&self) -> impl Iterator<Item = (Seat, EntityId, Vec3)> {
        self.scene.people.iter().map(|(&id, it)| (Seat(it.seat), id, it.mover.pos))
    }

    /// Drops a player as a ragdoll, with some more velocity than they have, unless they are down already.
    /// It shows no [`Fall`](crate::KitEvent::Fall).
    pub fn knock_down(&mut self, player: EntityId, push: Vec3) {
        ragdoll::fall(self.scene, self.map.laws(), (player, push), &mut |_, _| {});
    }

    /// Every prop, with its prefab's name. Players' ragdolls are left out.
    pub fn props(&self) -> impl Iterator<Item = (EntityId, &'a str)> {
        let site = &self.map.site;
        self.scene.props().map(|(id, it)| (id, &*it.model(site).name))
    }

    /// The first prop of a prefab.
    pub fn find(&self, prefab: &str) -> Option<EntityId> {
        self.props().find(|(_, name)| *name == prefab).map(|(id, _)| id)
    }

    /// A custom property of a prop, or else of its prefab.
    pub fn property(&self, prop: EntityId, key: &str) -> Option<&'a Value> {
        let (piece, level) = (self.scene.pieces.get(&prop)?, self.level());
        let own = piece.placement.and_then(|at| level.props[usize::from(at)].properties.get(key));
        own.or_else(|| level.prefabs[&piece.model(&self.map.site).name].properties.get(key))
    }

    /// Makes a prop, if the level has that prefab.
    pub fn spawn(&mut self, prefab: &str, pose: Pose) -> Option<EntityId> {
        things::add(self.scene, &self.map.site, prefab, pose)
    }

    /// Removes a prop, with its joints. Any id but its first body's does nothing.
    pub fn remove(&mut self, prop: EntityId) {
        things::remove(self.scene, prop);
    }

    /// The seats of those who hold a prop.
    pub fn holders(&self, prop: EntityId) -> impl Iterator<Item = Seat> {
        hands::holders(self.scene, prop).map(|person| Seat(person.seat))
    }

    /// A body's pose and motion.
    pub fn state(&self, body: EntityId) -> Option<BodyState> {
        self.scene.world.state(body)
    }

    /// Sets a body's velocity and spin. One with no mass keeps them, and carries what is on it.
    pub fn drive(&mut self, body: EntityId, vel: Vec3, spin: Vec3) {
        if let Some(state) = self.state(body).filter(|it| (it.vel, it.spin) != (vel, spin)) {
            self.scene.world.set_state(body, BodyState { vel, spin, resting: false, ..state });
        }
    }

    /// All that pressed on a body in this tick, with the impulse of each.
    pub fn contacts(&self, body: EntityId) -> impl Iterator<Item = Contact> {
        self.scene.world.contacts(body)
    }

    /// The props and the players that are in any trigger of this name.
    pub fn inside(&self, trigger: &str) -> impl Iterator<Item = EntityId> {
        self.occupancy.inside.iter().filter(move |(name, _)| name == trigger).map(|(_, id)| *id)
    }

    /// What came into a trigger in this tick, or left one.
    pub fn crossings(&self) -> &'a [Crossing] {
        &self.occupancy.crossings
    }

    /// Adds a joint, if its bodies are there.
    pub fn join(&mut self, def: JointDef) -> Option<EntityId> {
        ids::take(&mut self.scene.next_prop, 1).filter(|&id| self.scene.world.add_joint(id, def))
    }

    /// Changes a joint, as a winch or a throttle would, or removes it with `None`.
    pub fn set_joint(&mut self, joint: EntityId, def: Option<JointDef>) {
        match def.filter(|_| self.scene.world.joint(joint).is_some()) {
            Some(def) => _ = self.scene.world.add_joint(joint, def),
            None => self.scene.world.remove_joint(joint),
        }
    }

    /// Every joint.
    pub fn joints(&self) -> impl Iterator<Item = (EntityId, &JointDef)> {
        self.scene.world.joints()
    }

    /// The joints that broke in this tick.
    pub fn broken_joints(&self) -> &[(EntityId, JointDef)] {
        self.scene.world.broken_joints()
    }
}

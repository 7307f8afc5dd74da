//! Props. Each body of one is an entity, and the first one's id is the prop's.

pub(crate) mod joints;
mod model;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use tickhost_core::math::{Pose, Vec3};
use tickhost_core::{Entity, EntityId, View};
use tickhost_physics::{BodyDef, BodyFields, BodyState, Contact, World, body_fields};

pub(crate) use self::model::Model;
use crate::game::Cue;
use crate::ids;
use crate::kinds::body;
use crate::map::Site;
use crate::scene::{Scene, Show};

const BODY: BodyFields = body_fields!(body);

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Piece {
    pub(crate) prefab: u16,
    pub(crate) part: u8,
    pub(crate) root: EntityId,
    /// Its index among the level's props, if it is one of them.
    pub(crate) placement: Option<u16>,
    warps: u8,
}

impl Piece {
    pub(crate) fn write(&self, id: EntityId, world: &World, view: &mut View) {
        let Some(state) = world.state(id) else { return };
        let mut entity = view.add(id, body::KIND);
        BODY.write(&mut entity, state);
        entity
            .set(body::PREFAB, self.prefab)
            .set(body::PART, self.part)
            .set(body::ROOT, Some(self.root))
            .set(body::PERSON, self.person())
            .set(body::WARPS, self.warps);
    }

    pub(crate) fn read(it: Entity<'_>) -> (Self, BodyState) {
        let (prefab, part, warps) = (it.get(body::PREFAB), it.get(body::PART), it.get(body::WARPS));
        let root = it.get(body::ROOT).unwrap_or(it.id());
        (Self { prefab, part, root, placement: None, warps }, BODY.read(it))
    }

    /// `None` for one from a snapshot of another level.
    pub(crate) fn def<'a>(&self, site: &'a Site) -> Option<&'a BodyDef> {
        Some(&site.models.get(usize::from(self.prefab))?.bodies.get(usize::from(self.part))?.1)
    }

    pub(crate) fn model<'a>(&self, site: &'a Site) -> &'a Model {
        &site.models[usize::from(self.prefab)]
    }

    /// The player whose ragdoll it is of.
    pub(crate) fn person(&self) -> Option<EntityId> {
        ids::player_of(self.root).filter(|&player| ids::ragdoll(player) == self.root)
    }
}

/// Makes the prop `root`, in place of any with that id.
pub(crate) fn spawn(
    scene: &mut Scene,
    site: &Site,
    (root, prefab): (EntityId, u16),
    pose: Pose,
    vel: Vec3,
) {
    let (before, model) = (scene.pieces.get(&root).copied(), &site.models[usize::from(prefab)]);
    let (placement, warps) =
        before.map_or((None, 0), |it| (it.placement, it.warps.wrapping_add(1)));
    remove(scene, root);
    for (part, (origin, def)) in (0..).zip(&model.bodies) {
        let (id, pose) =
            (ids::after(root, usize::from(part)), Pose { pos: pose.to_world(*origin), ..pose });
        scene.world.add(id, def, BodyState { vel, ..BodyState::at(pose) });
        scene.pieces.insert(id, Piece { prefab, part, root, placement, warps });
    }
    for (index, joint) in (model.bodies.len()..).zip(&model.joints) {
        scene.world.add_joint(ids::after(root, index), model.joint(joint, root, pose));
    }
}

/// Makes a prop under a new id.
pub(crate) fn add(scene: &mut Scene, site: &Site, prefab: &str, pose: Pose) -> Option<EntityId> {
    let prefab = site.prefab(prefab)?;
    let model = &site.models[usize::from(prefab)];
    let root = ids::take(&mut scene.next_prop, model.bodies.len() + model.joints.len())?;
    spawn(scene, site, (root, prefab), pose, Vec3::ZERO);
    Some(root)
}

pub(crate) fn bodies_of(scene: &Scene, root: EntityId) -> Vec<EntityId> {
    scene.pieces.range(root..).take_while(|(_, it)| it.root == root).map(|(&id, _)| id).collect()
}

pub(crate) fn remove(scene: &mut Scene, root: EntityId) {
    for id in bodies_of(scene, root) {
        scene.world.remove(id);
        scene.pieces.remove(&id);
    }
}

/// Lays out the level's props.
pub(crate) fn furnish(scene: &mut Scene, site: &Site) {
    for (index, prop) in (0..).zip(&site.level.props) {
        let Some(root) = add(scene, site, &prop.prefab, prop.pose()) else { continue };
        scene.pieces.range_mut(root..).for_each(|(_, piece)| piece.placement = Some(index));
    }
}

/// Puts those of the level's props that `is_meant` accepts back as the level has them.
pub(crate) fn send_home(scene: &mut Scene, site: &Site, is_meant: impl Fn(EntityId) -> bool) {
    let roots = scene.props().filter(|&(id, _)| is_meant(id));
    let homes = roots.filter_map(|(id, it)| {
        Some(((id, it.prefab), site.level.props[usize::from(it.placement?)].pose()))
    });
    homes
        .collect::<Vec<_>>()
        .into_iter()
        .for_each(|(prop, pose)| spawn(scene, site, prop, pose, Vec3::ZERO));
}

/// A prop that has left the world goes home, or goes. A vehicle only loses the part that has.
pub(crate) fn rescue(scene: &mut Scene, site: &Site) {
    let is_lost = |scene: &Scene, id| {
        scene.world.state(id).is_some_and(|it| site.scenery.is_outside(it.pose.pos))
    };
    let is_loose =
        |it: &Piece| it.person().is_none() && it.def(site).is_some_and(|def| !def.driven);
    let lost = scene.pieces.iter().filter(|&(&id, it)| is_lost(scene, id) && is_loose(it));
    for (id, piece) in lost.map(|(&id, &it)| (id, it)).collect::<Vec<_>>() {
        if !is_lost(scene, id) {
            continue;
        }
        scene.out_of_world += 1;
        if piece.model(site).bodies.iter().any(|(_, def)| def.driven) {
            scene.world.remove(id);
            scene.pieces.remove(&id);
        } else if piece.placement.is_some() {
            send_home(scene, site, |root| root == piece.root);
        } else {
            remove(scene, piece.root);
        }
    }
}

/// Shows each prop's hardest impact, and each joint that broke.
pub(crate) fn make_noise(Scene { world, pieces, .. }: &Scene, show: Show<'_>) {
    let mut hardest = BTreeMap::<EntityId, Contact>::new();
    for impact in world.impacts() {
        let Some(piece) = pieces.get(&impact.body) else { continue };
        let known = hardest.entry(piece.root).or_insert(impact.contact);
        if impact.contact.impulse_n_s > known.impulse_n_s {
            *known = impact.contact;
        }
    }
    hardest
        .into_iter()
        .for_each(|(root, it)| show(root, Cue::Impact { pos: it.pos, impulse: it.impulse_n_s }));
    for (body, frame) in world.broken_joints().iter().map(|(_, def)| def.b) {
        world
            .state(body)
            .into_iter()
            .for_each(|it| show(body, Cue::Snap { pos: it.pose.to_world(frame.pos) }));
    }
}

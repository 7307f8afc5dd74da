//! What is in each trigger volume.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use tickhost_core::EntityId;
use tickhost_core::math::{Pose, Vec3};

use crate::map::Site;
use crate::scene::Scene;

/// A person counts by this point above their feet, and a prop by its first body's middle.
const WAIST_M: f32 = 0.9;

/// Something has come into the triggers of one name, or has left them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Crossing {
    /// That name.
    pub trigger: String,
    /// The prop, or the player's entity.
    pub entity: EntityId,
    /// Whether it has come in.
    pub entered: bool,
}

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Occupancy {
    pub(super) inside: BTreeSet<(String, EntityId)>,
    pub(super) crossings: Vec<Crossing>,
}

impl Occupancy {
    pub(crate) fn update(&mut self, scene: &Scene, site: &Site) {
        let props: Vec<_> = scene
            .props()
            .filter_map(|(id, it)| Some((id, it, scene.world.state(id)?.pose)))
            .collect();
        let people = scene.people.iter().map(|(&id, it)| {
            (id, it.mover.pos + Vec3::Y * if it.down_ticks == 0 { WAIST_M } else { 0.0 })
        });
        let points: Vec<_> =
            props.iter().map(|&(id, _, pose)| (id, pose.pos)).chain(people).collect();

        let carried = props.iter().flat_map(|&(id, piece, pose)| {
            let model = piece.model(site);
            let frame = Pose { pos: pose.to_world(-model.bodies[0].0), ..pose };
            site.level.prefabs[&model.name]
                .triggers
                .iter()
                .map(move |it| (Some(id), it, frame.carry(it.pose())))
        });
        let mut inside = BTreeSet::new();
        for (owner, trigger, pose) in
            site.level.triggers.iter().map(|it| (None, it, it.pose())).chain(carried)
        {
            let is_in = |point: Vec3| pose.to_local(point).abs().cmple(trigger.size / 2.0).all();
            let within = points.iter().filter(|&&(id, point)| Some(id) != owner && is_in(point));
            inside.extend(within.map(|&(id, _)| (trigger.name.clone(), id)));
        }
        let crossing = |key: &(String, EntityId)| Crossing {
            trigger: key.0.clone(),
            entity: key.1,
            entered: inside.contains(key),
        };
        self.crossings = inside.symmetric_difference(&self.inside).map(crossing).collect();
        self.inside = inside;
    }
}

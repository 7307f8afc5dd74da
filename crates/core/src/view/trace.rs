//! A view as a line of JSON.

use super::{Entity, View};
use crate::math::{Pose, Quat, Vec3};
use crate::{EntityId, Tick};

#[derive(serde::Serialize)]
struct Trace {
    tick: Tick,
    entities: Vec<Traced>,
}

#[derive(serde::Serialize)]
struct Traced {
    id: EntityId,
    kind: &'static str,
    pos: Vec3,
    rot: Quat,
    vel: Vec3,
}

impl View {
    /// A line of a trace: each entity's id, kind, and place and velocity in the world.
    #[doc(hidden)]
    pub fn trace_line(&self, tick: Tick) -> String {
        let describe = |entity: Entity<'_>| {
            let Pose { pos, rot } = entity.world_pose().unwrap_or_default();
            let (id, kind, vel) = (entity.id(), entity.info().name, entity.world_velocity());
            Traced { id, kind, pos, rot, vel }
        };
        let entities: Vec<_> = self.iter().map(describe).collect();
        serde_json::to_string(&Trace { tick, entities }).expect("a trace is plain data")
    }
}

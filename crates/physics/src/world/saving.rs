//! How a world is serialised.

use std::collections::BTreeMap;

use serde::ser::SerializeStruct;
use serde::{Serialize, Serializer};
use tickhost_core::math::{Quat, Vec3};

use super::{BodyState, World};

#[derive(Serialize)]
struct Motion {
    pos: Vec3,
    rot: Quat,
    vel: Vec3,
    spin: Vec3,
    resting: bool,
}

/// A format for people gets each body's motion under its entity's id first, so that a difference
/// between two worlds is named by body and not by a slot in one of rapier's arenas.
impl Serialize for World {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let for_people = serializer.is_human_readable();
        let mut world = serializer.serialize_struct("World", 7 + usize::from(for_people))?;
        if for_people {
            let motions = self.bodies.iter().map(|body| {
                let BodyState { pose, vel, spin, resting } =
                    BodyState::of(&self.rapier.bodies[body.handle]);
                (body.id, Motion { pos: pose.pos, rot: pose.rot, vel, spin, resting })
            });
            world.serialize_field("motions", &motions.collect::<BTreeMap<_, _>>())?;
        }
        world.serialize_field("rapier", &self.rapier)?;
        world.serialize_field("bodies", &self.bodies)?;
        world.serialize_field("pager", &self.pager)?;
        world.serialize_field("uprooted", &self.uprooted)?;
        world.serialize_field("joints", &self.joints)?;
        world.serialize_field("leaving", &self.leaving)?;
        world.serialize_field("ground", &self.ground)?;
        world.end()
    }
}

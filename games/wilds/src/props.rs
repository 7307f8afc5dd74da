//! Loose props. Each causeway has a camp of them, which is there while a player is near.

use serde::{Deserialize, Serialize};
use tickhost_core::math::{Pose, Vec3, Vec3Swizzles, vec2, vec3};
use tickhost_core::{Entity, EntityId, View};
use tickhost_physics::{BodyDef, BodyFields, BodyState, Land, World, body_fields};

use crate::ids::PROP_IDS;
use crate::land::{Causeway, WATER_Y};
use crate::schema::{Sort, prop};
use crate::{Wilds, WildsMap};

const BODY: BodyFields = body_fields!(prop);

/// A camp is laid out when a player comes this near.
const APPEAR_M: f32 = 160.0;
/// It is cleared once nobody is this near to it, or to any of its props.
const VANISH_M: f32 = 280.0;

/// Each prop of a camp: the end of the causeway that it is at, how far beyond and beside that, how
/// high it is stacked, and its yaw.
const CAMP: [(Sort, f32, [f32; 3], f32); 14] = [
    (Sort::Crate, -1.0, [4.0, -7.0, 0.0], 0.0),
    (Sort::Crate, -1.0, [5.1, -7.0, 0.0], 0.0),
    (Sort::Crate, -1.0, [6.2, -7.1, 0.0], 0.1),
    (Sort::Crate, -1.0, [4.55, -7.0, 1.1], 0.0),
    (Sort::Crate, -1.0, [5.65, -7.0, 1.1], 0.0),
    (Sort::Bale, -1.0, [5.0, 7.0, 0.0], 0.4),
    (Sort::Bale, -1.0, [7.0, 8.0, 0.0], 1.3),
    (Sort::Log, -1.0, [-3.0, 8.5, 0.0], 0.2),
    (Sort::Log, -1.0, [-1.5, 9.0, 0.0], 0.0),
    (Sort::Crate, 1.0, [4.0, 7.0, 0.0], 0.5),
    (Sort::Crate, 1.0, [6.0, 8.0, 0.0], 0.0),
    (Sort::Bale, 1.0, [4.0, -7.5, 0.0], 0.0),
    (Sort::Bale, 1.0, [4.0, -7.5, 0.8], 0.2),
    (Sort::Log, 1.0, [7.5, -8.0, 0.0], 0.9),
];

#[derive(Serialize, Deserialize)]
pub(crate) struct Prop {
    sort: Sort,
    home: Pose,
    warps: u8,
}

impl Sort {
    /// Its size, its mass, and the share of it that is under when it floats.
    fn build(self) -> (Vec3, f32, f32) {
        match self {
            Self::Crate => (Vec3::ONE, 25.0, 0.4),
            Self::Bale => (vec3(1.2, 0.7, 0.8), 15.0, 0.3),
            Self::Log => (vec3(0.5, 0.5, 3.0), 60.0, 0.6),
        }
    }
}

impl Prop {
    pub(crate) fn body(&self) -> BodyDef {
        let (size, mass_kg, _) = self.sort.build();
        let mut body = BodyDef::cuboid(size / 2.0, mass_kg);
        body.spin_damping_per_s = 0.3;
        body
    }

    pub(crate) fn write(&self, id: EntityId, world: &World, view: &mut View) {
        let Some(state) = world.state(id) else { return };
        let mut entity = view.add(id, prop::KIND);
        BODY.write(&mut entity, state);
        entity
            .set(prop::SORT, self.sort)
            .set(prop::SIZE, self.sort.build().0)
            .set(prop::WARPS, self.warps);
    }

    pub(crate) fn read(it: Entity<'_>) -> (Self, BodyState) {
        let state = BODY.read(it);
        let own = Self { sort: it.get(prop::SORT), home: state.pose, warps: it.get(prop::WARPS) };
        (own, state)
    }

    fn send_home(&mut self, id: EntityId, world: &mut World) {
        world.set_state(id, BodyState::at(self.home));
        self.warps = self.warps.wrapping_add(1);
    }
}

fn ids(causeway: &Causeway) -> impl Iterator<Item = EntityId> + use<> {
    let first = PROP_IDS.start + causeway.index() * CAMP.len() as u32;
    (first..first + CAMP.len() as u32).filter_map(EntityId::new)
}

/// Lays out the camps that players have come near, and clears those that they have left.
pub(crate) fn tend_camps(wilds: &mut Wilds, map: &WildsMap) {
    let Wilds { world, players, props, .. } = wilds;
    let is_watched =
        |at, reach_m| players.values().any(|it| it.mover.pos.xz().distance(at) < reach_m);
    for causeway in map.terrain.causeways() {
        if !ids(&causeway).any(|id| props.contains_key(&id)) {
            let camp = ids(&causeway).zip(CAMP).filter(|_| is_watched(causeway.middle, APPEAR_M));
            for (id, (sort, side, [beyond, beside, above], yaw)) in camp {
                let at = causeway.end(side) + vec2(side * beyond, beside);
                let y = map.terrain.height(at) + sort.build().0.y / 2.0 + above + 0.1;
                let it = Prop { sort, home: Pose::upright(vec3(at.x, y, at.y), yaw), warps: 0 };
                world.add(id, &it.body(), BodyState::at(it.home));
                props.insert(id, it);
            }
            continue;
        }
        let places = ids(&causeway).filter_map(|id| Some(world.state(id)?.pose.pos.xz()));
        if !places.chain([causeway.middle]).any(|at| is_watched(at, VANISH_M)) {
            for id in ids(&causeway) {
                world.remove(id);
                props.remove(&id);
            }
        }
    }
}

pub(crate) fn float(wilds: &mut Wilds) {
    wilds.props.iter().for_each(|(&id, it)| wilds.world.float(id, WATER_Y, it.sort.build().2));
}

pub(crate) fn send_home(wilds: &mut Wilds) {
    wilds.props.iter_mut().for_each(|(&id, it)| it.send_home(id, &mut wilds.world));
}

/// Brings back those that have left the world.
pub(crate) fn rescue(wilds: &mut Wilds, map: &WildsMap) {
    let scenery = wilds.ground.scenery(&map.landscape);
    for (&id, it) in &mut wilds.props {
        if wilds.world.state(id).is_some_and(|state| scenery.is_outside(state.pose.pos)) {
            it.send_home(id, &mut wilds.world);
            wilds.out_of_world += 1;
        }
    }
}

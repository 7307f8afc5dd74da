//! Loose cubes.

use serde::{Deserialize, Serialize};
use tickhost_core::math::{Pose, Vec3};
use tickhost_core::{Entity, EntityId, View};
use tickhost_physics::{BodyDef, BodyFields, BodyState, World, body_fields};

use crate::schema::cube;
use crate::{City, CityMap};

const BODY: BodyFields = body_fields!(cube);
const DENSITY_KG_M3: f32 = 25.0;
/// The share of a floating one that is under.
const DRAUGHT: f32 = 0.4;

#[derive(Serialize, Deserialize)]
pub(crate) struct Crate {
    size_m: f32,
    /// Where the level puts it.
    home: Pose,
    warps: u8,
}

impl Crate {
    pub(crate) fn body(&self) -> BodyDef {
        let mass_kg = DENSITY_KG_M3 * self.size_m * self.size_m * self.size_m;
        let mut body = BodyDef::cuboid(Vec3::splat(self.size_m / 2.0), mass_kg);
        body.spin_damping_per_s = 0.3;
        body
    }

    pub(crate) fn write(&self, id: EntityId, world: &World, view: &mut View) {
        let Some(state) = world.state(id) else { return };
        let mut entity = view.add(id, cube::KIND);
        BODY.write(&mut entity, state);
        entity.set(cube::SIZE, self.size_m).set(cube::WARPS, self.warps);
    }

    pub(crate) fn read(it: Entity<'_>) -> (Self, BodyState) {
        let (state, size_m) = (BODY.read(it), it.get(cube::SIZE).clamp(0.2, 4.0));
        (Self { size_m, home: state.pose, warps: it.get(cube::WARPS) }, state)
    }

    fn send_home(&mut self, id: EntityId, world: &mut World) {
        world.set_state(id, BodyState::at(self.home));
        self.warps = self.warps.wrapping_add(1);
    }
}

/// Lays out the level's crates.
pub(crate) fn stack(city: &mut City, map: &CityMap) {
    for spot in map.crates.iter().filter(|_| map.rules.crates) {
        let home = Pose::upright(spot.pos + Vec3::Y * spot.size / 2.0, spot.yaw_deg.to_radians());
        let (id, it) = (city.next_id.take(), Crate { size_m: spot.size, home, warps: 0 });
        city.world.add(id, &it.body(), BodyState::at(home));
        city.crates.insert(id, it);
    }
}

/// Bears up those that are in water.
pub(crate) fn float(city: &mut City, map: &CityMap) {
    for (&id, it) in &city.crates {
        let Some(state) = city.world.state(id).filter(|state| !state.resting) else { continue };
        if let Some(pool) = map.ground.pool(state.pose.pos - Vec3::Y * it.size_m / 2.0) {
            city.world.float(id, pool.surface_y, DRAUGHT);
        }
    }
}

/// Puts every crate where it started.
pub(crate) fn send_home(city: &mut City) {
    city.crates.iter_mut().for_each(|(&id, it)| it.send_home(id, &mut city.world));
}

/// Brings back those that have left the world.
pub(crate) fn rescue(city: &mut City, map: &CityMap) {
    for (&id, it) in &mut city.crates {
        if city.world.state(id).is_some_and(|state| map.scenery.is_outside(state.pose.pos)) {
            it.send_home(id, &mut city.world);
            city.out_of_world += 1;
        }
    }
}

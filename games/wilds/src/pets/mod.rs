//! Pet robots. They give way to players and cannot move props, so nothing that is predicted depends
//! on them.

pub(crate) mod orders;
pub(crate) mod routing;
pub(crate) mod stamping;
pub(crate) mod steering;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use tickhost_core::math::{Vec2, Vec3, Vec3Swizzles, vec3};
use tickhost_core::{Angle, EntityId, Seat, View};
use tickhost_physics::{Land, Mover, MoverDef};

pub use self::orders::{Refusal, RefusalCause, WildsCommand};
use self::routing::Route;
use self::steering::Mind;
use crate::files::Rules;
use crate::ids::{Band, CAPS_ID, PET_IDS};
use crate::land::{Terrain, WATER_Y};
use crate::people::Player;
use crate::schema::{Chassis, caps, pet};

/// A squad stays on its bank until its owner has swum this far past the river's middle.
const LOYALTY_M: f32 = 4.0;

const BUILD: MoverDef = {
    let mut def = MoverDef::PERSON;
    (def.height_m, def.step_m, def.mass_kg, def.pushes_kg) = (1.1, 0.35, 30.0, 0.0);
    (def.slope_limit_cos, def.jump_m_s, def.air_acceleration_m_s2) = (0.64, 6.0, 12.0);
    def
};

#[derive(Serialize, Deserialize)]
pub(crate) struct Pets {
    all: BTreeMap<EntityId, Pet>,
    /// One for each owner, once its turn has come.
    routes: BTreeMap<Seat, Route>,
    /// The owner whose field was updated last.
    turn: Seat,
    ids: Band,
    per_player: u16,
    total: u16,
    field_updates: u64,
    rescued: u64,
}

#[derive(Serialize, Deserialize)]
struct Pet {
    owner: Seat,
    chassis: Chassis,
    mover: Mover,
    yaw: f32,
    mind: Mind,
    warps: u8,
}

/// One line of the [`roster`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RosterEntry {
    /// The pet's entity.
    pub body: EntityId,
    /// Whose it is.
    pub owner: Seat,
    /// What it looks like.
    pub chassis: Chassis,
}

/// Every pet in the world, from the host's view or from any client's.
pub fn roster(view: &View) -> impl Iterator<Item = RosterEntry> {
    view.of(pet::KIND).map(|it| RosterEntry {
        body: it.id(),
        owner: it.get(pet::OWNER),
        chassis: it.get(pet::CHASSIS),
    })
}

impl Pets {
    pub(crate) fn new(rules: &Rules) -> Self {
        Self {
            all: BTreeMap::new(),
            routes: BTreeMap::new(),
            turn: Seat::NOBODY,
            ids: Band::new(PET_IDS),
            per_player: rules.pets_per_player,
            total: rules.pets_total,
            field_updates: 0,
            rescued: 0,
        }
    }

    pub(crate) fn write(&self, view: &mut View) {
        view.add(CAPS_ID, caps::KIND)
            .set(caps::PER_PLAYER, self.per_player)
            .set(caps::TOTAL, self.total);
        for (&id, it) in &self.all {
            view.add(id, pet::KIND)
                .always(true)
                .set(pet::OWNER, it.owner)
                .set(pet::CHASSIS, it.chassis)
                .set(pet::PACE, it.mind.pace)
                .set(pet::POS, it.mover.pos)
                .set(pet::YAW, Angle(it.yaw))
                .set(pet::VEL, it.mover.vel)
                .set(pet::WARPS, it.warps);
        }
    }

    pub(crate) fn counters(&self) -> [(&'static str, u64); 4] {
        [
            ("pets", self.all.len() as u64),
            ("pet_fields", self.routes.len() as u64),
            ("pet_field_updates", self.field_updates),
            ("pets_rescued", self.rescued),
        ]
    }

    pub(crate) fn places(&self) -> impl Iterator<Item = Vec3> {
        self.all.values().map(|pet| pet.mover.pos)
    }

    /// Removes all of an owner's.
    pub(crate) fn dismiss(&mut self, owner: Seat) {
        self.all.retain(|_, pet| pet.owner != owner);
        self.routes.remove(&owner);
    }

    fn of(&self, owner: Seat) -> impl Iterator<Item = (EntityId, &Pet)> {
        self.all.iter().filter(move |(_, pet)| pet.owner == owner).map(|(&id, pet)| (id, pet))
    }
}

/// What a squad gathers round: its owner or, while they are in the river, a bank beside them.
fn rally_point(owner: &Player, route: Option<&Route>, terrain: &Terrain) -> Vec3 {
    let pos = owner.mover.pos;
    if pos.y > WATER_Y {
        return pos;
    }
    let side = route.map_or(0.0, |it| (it.goal.x - terrain.river(it.goal.y).0).signum());
    let bank = terrain.bank_near(pos.xz() + Vec2::X * side * LOYALTY_M);
    vec3(bank.x, terrain.height(bank), bank.y)
}

//! Vehicles, and their trailers.

pub(crate) mod bays;
pub(crate) mod build;
pub(crate) mod classes;
pub(crate) mod crashes;
pub(crate) mod driving;
pub(crate) mod fire;
pub(crate) mod garages;
mod locks;
pub(crate) mod reset;
pub(crate) mod sinking;
pub(crate) mod substeps;
pub(crate) mod switching;
mod wire;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use tickhost_core::EntityId;
use tickhost_core::math::Pose;
use tickhost_physics::{Car, CarDef, Controls, JointDef, JointKind, World};

use self::build::Build;
use self::locks::Title;
use crate::FULL;
use crate::items::holder::Holder;
use crate::schema::{Class, Condition, Owner};

pub(crate) type Vehicles = BTreeMap<EntityId, Vehicle>;

const FULL_HEALTH: u16 = 1000;
const PAINTS: u8 = 8;
pub(crate) const TRUNK_SLOTS: usize = 6;
/// How far a trailer can swing.
const JACKKNIFE_RAD: f32 = 1.45;

/// Whether a vehicle is a mission's, whoever has taken it since.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
enum Hire {
    None,
    /// It is never cleared away.
    Lent,
    /// It goes once it is empty.
    Recalled,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Vehicle {
    class: Class,
    pursuit: bool,
    pub(crate) towed_by: Option<EntityId>,
    pub(crate) trailer: Option<EntityId>,
    paint: u8,
    pub(crate) car: Car,
    controls: Controls,
    boosting: bool,
    boost: u16,
    siren: bool,
    pub(crate) flats: u8,
    pub(crate) health: u16,
    pub(crate) condition: Condition,
    /// It burns while this is above zero.
    fire_ticks: u16,
    pub(crate) blame: Option<EntityId>,
    /// Where it is about to be put, and in how many ticks.
    reset: Option<(Pose, u8)>,
    warps: u8,
    pub(crate) title: Title,
    pub(crate) trunk: Holder,
    pub(crate) is_trunk_open: bool,
    /// Whether there is anything in that, which is all that a client is told of it.
    pub(crate) is_laden: bool,
    /// Its boost comes back faster while this is above zero.
    fuel_ticks: u16,
    /// Whoever was last at its wheel answers for it as it rolls on.
    pub(crate) last_driver: Option<EntityId>,
    /// The bay that it came from, and for the host alone, whose it is to keep and how long it has been of no use.
    pub(crate) bay: Option<u16>,
    keeper: Option<EntityId>,
    idle_ticks: u16,
    hire: Hire,
    /// How fast it went into this tick.
    speed_m_s: f32,
    // These four follow from the people, and are counted afresh on each tick.
    pub(crate) driver: Option<EntityId>,
    /// A bit for each seat that is taken.
    pub(crate) taken: u8,
    /// Whether its driver can keep the parking brake off.
    pub(crate) attended: bool,
    pub(crate) is_seen_afar: bool,
}

impl Vehicle {
    fn new(class: Class, pursuit: bool, paint: u8) -> Self {
        Self {
            class,
            pursuit,
            towed_by: None,
            trailer: None,
            paint,
            car: Car::default(),
            controls: Controls::default(),
            boosting: false,
            boost: FULL,
            siren: false,
            flats: 0,
            health: FULL_HEALTH,
            condition: Condition::Sound,
            fire_ticks: 0,
            blame: None,
            reset: None,
            warps: 0,
            title: Title::NOBODYS,
            trunk: Holder::new(TRUNK_SLOTS),
            is_trunk_open: false,
            is_laden: false,
            fuel_ticks: 0,
            last_driver: None,
            bay: None,
            keeper: None,
            idle_ticks: 0,
            hire: Hire::None,
            speed_m_s: 0.0,
            driver: None,
            taken: 0,
            attended: false,
            is_seen_afar: false,
        }
    }

    pub(crate) fn an_npcs(class: Class, pursuit: bool, paint: u8) -> Self {
        Self {
            title: Title { owner: Owner::Npc, ..Title::NOBODYS },
            ..Self::new(class, pursuit, paint)
        }
    }

    pub(crate) fn a_missions(class: Class, pursuit: bool, paint: u8) -> Self {
        let title = Title { owner: Owner::Mission, ..Title::NOBODYS };
        Self { title, hire: Hire::Lent, ..Self::new(class, pursuit, paint % PAINTS) }
    }

    pub(crate) fn is_roadworthy(&self) -> bool {
        self.condition == Condition::Sound && self.fire_ticks == 0
    }

    pub(crate) fn build(&self) -> &'static Build {
        if self.towed_by.is_some() { Build::trailer() } else { Build::of(self.class) }
    }

    pub(crate) fn def(&self) -> &'static CarDef {
        &self.build().defs[usize::from(self.pursuit)]
    }

    /// Its trailer, or its rig.
    pub(crate) fn partner(&self) -> Option<EntityId> {
        self.trailer.or(self.towed_by)
    }

    /// With its partner's.
    pub(crate) fn whole_mass_kg(&self) -> f32 {
        let trailer_kg = self.partner().map_or(0.0, |_| Build::trailer().spec.mass_kg);
        classes::spec(self.class).mass_kg + trailer_kg
    }

    pub(crate) fn is_free(&self, place: u8) -> bool {
        self.taken.checked_shr(place.into()).is_some_and(|bits| bits & 1 == 0)
    }

    /// Joins the trailer `id` to its rig, unless it is already.
    pub(crate) fn hitch(&self, id: EntityId, world: &mut World) {
        let frame =
            |build: &Build| Pose { pos: build.hitch().unwrap_or_default(), ..Pose::default() };
        if self.towed_by.is_some() && world.joint(id).is_none() {
            let (rig, own) = (frame(Build::of(self.class)), frame(self.build()));
            let mut joint = JointDef::new(JointKind::Ball, (self.towed_by, rig), (id, own));
            joint.limits_rad = Some([-JACKKNIFE_RAD, JACKKNIFE_RAD]);
            world.add_joint(id, joint);
        }
    }
}

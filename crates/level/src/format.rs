//! What a level file holds. Lengths are metres, +Y is up, and a yaw of zero faces +Z.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use tickhost_core::math::{Pose, Vec3};

use crate::{
    Bench, Block, Camera, Door, Escalator, Figure, Furniture, Heightfield, Ladder, Lift, Mesh,
    NailStrip, Parking, Pickup, Prefab, Prop, RaceGate, RoleSpawn, Station, Trigger, Zone,
};

/// The version of the format that this release writes.
pub const FORMAT_VERSION: u32 = 1;

/// The static part of a world, and the places where its moving parts start.
///
/// ```
/// use tickhost_core::math::vec3;
/// use tickhost_level::{Block, Level, Spot};
///
/// let mut level = Level::new("Yard");
/// let floor = Block { pos: vec3(0.0, -0.5, 0.0), size: vec3(40.0, 1.0, 40.0), ..Block::default() };
/// level.boxes.push(floor);
/// assert_eq!(level.validate().unwrap_err().path(), "spawns");
///
/// level.spawns.push(Spot::default());
/// assert_eq!(Level::from_json("yard.json", &level.to_json())?, level);
/// # Ok::<(), tickhost_level::LevelError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Level {
    /// The version of the format.
    pub version: u32,
    /// The name that players see.
    pub name: String,
    /// Who made it, shown on the page.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub credit: Option<String>,
    /// Where players appear, in order of preference. A position is on the ground.
    pub spawns: Vec<Spot>,
    /// Where vehicles are parked.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub cars: Vec<Parking>,
    /// Loose cubes.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub crates: Vec<Crate>,
    /// Solid boxes.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub boxes: Vec<Block>,
    /// Solid wedges. Each fills the lower half of its box, and rises along its own +Z.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub ramps: Vec<Block>,
    /// Triangle meshes, solid from both sides.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub meshes: Vec<Mesh>,
    /// Terrain.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub heightfields: Vec<Heightfield>,
    /// Streets, painted on whatever is under them.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub roads: Vec<Road>,
    /// Light things that a vehicle can knock loose.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub furniture: Vec<Furniture>,
    /// Places to sit.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub benches: Vec<Bench>,
    /// Ways up walls.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub ladders: Vec<Ladder>,
    /// Platforms on a timetable.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub lifts: Vec<Lift>,
    /// Moving stairs.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub escalators: Vec<Escalator>,
    /// Traps for tyres.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub nail_strips: Vec<NailStrip>,
    /// Doors, gates and barriers.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub doors: Vec<Door>,
    /// Containers, terminals, shops, pumps and garages.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub stations: Vec<Station>,
    /// Items on the ground.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub pickups: Vec<Pickup>,
    /// People whom no player plays.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub people: Vec<Figure>,
    /// Places with rules of their own.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub zones: Vec<Zone>,
    /// The junctions that have lights, each by a point of a road at or near it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub signals: Vec<Vec3>,
    /// Where those appear who are not new players.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub role_spawns: Vec<RoleSpawn>,
    /// Security cameras.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub cameras: Vec<Camera>,
    /// A course's gates, in order.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub race_gates: Vec<RaceGate>,
    /// Whether traffic keeps to the left.
    #[serde(default, skip_serializing_if = "is_default")]
    pub drives_on_left: bool,
    /// The kinds of prop, by name.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub prefabs: BTreeMap<String, Prefab>,
    /// Where props start.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub props: Vec<Prop>,
    /// Volumes that stay where they are.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub triggers: Vec<Trigger>,
    /// The name of a model that a page draws in place of the shapes. Its content is no part of the level.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub art: Option<String>,
}

impl Level {
    /// The prefab that a level can place without defining it.
    pub const RAGDOLL: &str = "ragdoll";

    /// A level with nothing in it.
    pub fn new(name: impl Into<String>) -> Self {
        Self {
            version: FORMAT_VERSION,
            name: name.into(),
            credit: None,
            spawns: Vec::new(),
            cars: Vec::new(),
            crates: Vec::new(),
            boxes: Vec::new(),
            ramps: Vec::new(),
            meshes: Vec::new(),
            heightfields: Vec::new(),
            roads: Vec::new(),
            furniture: Vec::new(),
            benches: Vec::new(),
            ladders: Vec::new(),
            lifts: Vec::new(),
            escalators: Vec::new(),
            nail_strips: Vec::new(),
            doors: Vec::new(),
            stations: Vec::new(),
            pickups: Vec::new(),
            people: Vec::new(),
            zones: Vec::new(),
            signals: Vec::new(),
            role_spawns: Vec::new(),
            cameras: Vec::new(),
            race_gates: Vec::new(),
            drives_on_left: false,
            prefabs: BTreeMap::new(),
            props: Vec::new(),
            triggers: Vec::new(),
            art: None,
        }
    }
}

/// A place on the ground and a direction to face.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Spot {
    /// The point on the ground.
    pub pos: Vec3,
    /// The turn about +Y.
    #[serde(default, skip_serializing_if = "is_default")]
    pub yaw_deg: f32,
}

impl Spot {
    /// Where it is and which way it faces.
    pub fn pose(&self) -> Pose {
        Pose::upright(self.pos, self.yaw_deg.to_radians())
    }
}

/// A loose cube.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Crate {
    /// The middle of its bottom face.
    pub pos: Vec3,
    /// The turn about +Y.
    #[serde(default, skip_serializing_if = "is_default")]
    pub yaw_deg: f32,
    /// The length of an edge, from 0.2 to 4.
    #[serde(default = "one")]
    pub size: f32,
}

impl Default for Crate {
    fn default() -> Self {
        Self { pos: Vec3::ZERO, yaw_deg: 0.0, size: 1.0 }
    }
}

/// A street. It is drawn, and traffic follows it; it does not collide.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Road {
    /// Its centre line, on the ground. Roads meet where they share a point.
    pub points: Vec<Vec3>,
    /// The distance from kerb to kerb.
    pub width: f32,
    /// How important it is, which sets its speed and who gives way.
    #[serde(default, skip_serializing_if = "is_default")]
    pub class: RoadClass,
    /// Whether traffic goes only from its first point to its last.
    #[serde(default, skip_serializing_if = "is_default")]
    pub one_way: bool,
    /// Whether people walk along it, [`Road::WALK_M`] outside each kerb.
    #[serde(default, skip_serializing_if = "is_default")]
    pub pavements: bool,
}

impl Road {
    /// From a kerb to the line that people walk along.
    pub const WALK_M: f32 = 1.6;
}

/// From the least important to the most.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum RoadClass {
    /// An alley or a drive, which through traffic keeps out of.
    Service,
    /// An ordinary one.
    #[default]
    Street,
    /// A through road.
    Main,
    /// A fast one.
    Motorway,
}

pub(crate) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

fn one() -> f32 {
    1.0
}

//! The encounter format. The doc comments here are what an editor shows, through the JSON Schema.

/// Declares a part of the format: unknown keys are refused, and the schema knows of it.
macro_rules! part {
    ($($(#[$meta:meta])* $vis:vis $keyword:ident $name:ident $body:tt)*) => {$(
        #[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
        #[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
        #[serde(deny_unknown_fields, rename_all = "snake_case")]
        $(#[$meta])*
        $vis $keyword $name $body
    )*};
}

mod check;
mod effect;
mod fault;
mod mechanic;
mod shape;
mod strategy;
mod timeline;
mod tree;
mod values;
mod yaml;

use indexmap::IndexMap;
use tickhost_core::math::Vec2;

pub(crate) use self::check::{MAX_CHOICES, check};
pub(crate) use self::effect::{Effect, Status};
pub(crate) use self::mechanic::{Anchor, Gaze, Mechanic, Pick, Target};
pub(crate) use self::shape::Shape;
pub(crate) use self::strategy::{Condition, Frame, Look, Order, Rule, Strategy, Waypoint};
pub(crate) use self::timeline::{Section, Step, reference};
pub(crate) use self::values::{Amount, Degrees, Distance, Point, Scalar, Seconds, Who};
pub(crate) use self::yaml::from_yaml;
use crate::geometry::Place;

/// The version of the format that this release reads.
const VERSION: u32 = 1;

part! {
    /// A boss fight for the tickhost raid trainer. Times are seconds. A point is [x, z], where x is
    /// east and z is south. Angles are degrees clockwise from north.
    pub(crate) struct Encounter {
        /// The version of this format, which is 1.
        pub(crate) version: u32,
        /// What the lobby calls it.
        pub(crate) name: String,
        /// A sentence or two for the lobby.
        #[serde(default)]
        pub(crate) description: String,
        /// A party that lasts this long has cleared it.
        pub(crate) duration: Seconds,
        /// Anything at all. It is a place to define YAML anchors.
        #[serde(default, rename = "anchors", skip_serializing)]
        #[cfg_attr(feature = "schema", schemars(with = "serde_json::Value"))]
        _anchors: serde::de::IgnoredAny,
        pub(crate) arena: Arena,
        #[serde(default)]
        pub(crate) party: Party,
        /// By id. The first is the one that is meant where none is named.
        #[serde(default)]
        pub(crate) bosses: IndexMap<String, Boss>,
        /// By id.
        #[serde(default)]
        pub(crate) statuses: IndexMap<String, Status>,
        /// Lists that are shuffled for each pull, by id. `$id` is the option that came first, and
        /// `$id.2` the second.
        #[serde(default)]
        pub(crate) choices: IndexMap<String, Vec<Scalar>>,
        /// By id.
        #[serde(default)]
        pub(crate) mechanics: IndexMap<String, Mechanic>,
        /// The parts that a pull can start from, and that a review is divided into.
        #[serde(default)]
        pub(crate) sections: Vec<Section>,
        /// What happens, in order of time.
        #[serde(default)]
        pub(crate) timeline: Vec<Step>,
        /// What bots do, by id. The first is the default. With none, bots stand still.
        #[serde(default)]
        pub(crate) strategies: IndexMap<String, Strategy>,
    }

    /// Where the fight is.
    pub(crate) struct Arena {
        /// The floor is all of these together. Whoever leaves it falls, and dies.
        pub(crate) floor: Vec<Tile>,
        /// Labels on the floor, such as `A: [0, -12]`.
        #[serde(default)]
        pub(crate) waymarks: IndexMap<String, Point>,
    }

    /// A piece of the floor.
    pub(crate) struct Tile {
        pub(crate) shape: Shape,
        /// The shape's origin.
        #[serde(default)]
        pub(crate) at: Point,
        /// Which way the shape faces.
        #[serde(default)]
        pub(crate) facing: Degrees,
    }

    /// The eight raiders.
    #[serde(default)]
    pub(crate) struct Party {
        /// They start in a ring of radius 1.5 around this point.
        pub(crate) at: Point,
        /// What healers and damage dealers start with.
        pub(crate) health: Amount,
        /// What tanks start with.
        pub(crate) tank_health: Amount,
        /// What everybody regains in a second, while a healer lives.
        pub(crate) regeneration: Amount,
    }

    /// A boss.
    #[derive(Default)]
    #[serde(default)]
    pub(crate) struct Boss {
        /// What players see. By default it is the id.
        pub(crate) name: Option<String>,
        /// Where it starts.
        pub(crate) at: Point,
        /// Which way it starts out facing.
        pub(crate) facing: Degrees,
        /// How large it is drawn, and how far it stays from the raider that it follows. By default 2.
        pub(crate) radius: Option<Distance>,
        /// Who has its attention at first. By default `tank1`.
        pub(crate) aggro: Option<Who>,
        /// Whether it turns to that raider and walks after them, except while it casts.
        pub(crate) follow: bool,
        /// Whether it is out of the arena until a step shows it.
        pub(crate) hidden: bool,
    }
}

impl Default for Party {
    fn default() -> Self {
        let (health, tank_health) = (Amount(100.0), Amount(200.0));
        Self { at: Point::default(), health, tank_health, regeneration: Amount(0.0) }
    }
}

impl Arena {
    pub(crate) fn has_floor_at(&self, point: Vec2) -> bool {
        let place = |tile: &Tile| Place::at(tile.at.into()).turned(tile.facing.0);
        self.floor.iter().any(|tile| tile.shape.contains(place(tile).local(point)))
    }
}

impl Encounter {
    /// The place of the boss that is meant. A check has made sure that there is one.
    pub(crate) fn boss_index(&self, id: Option<&String>) -> u8 {
        id.and_then(|id| self.bosses.get_index_of(id)).unwrap_or(0) as u8
    }
}

/// The JSON Schema of an encounter file, for editors.
#[cfg(feature = "schema")]
pub fn json_schema() -> String {
    let settings = schemars::generate::SchemaSettings::draft07();
    format!("{:#}\n", settings.into_generator().into_root_schema_for::<Encounter>().as_value())
}

use tickhost_level::{Crate, Level, Spot};
use tickhost_physics::{CarDef, Scenery};

use crate::bot::Streets;

/// What never changes in a room.
pub struct CityMap {
    pub(crate) scenery: Scenery,
    pub(crate) spawns: Vec<Spot>,
    pub(crate) cars: Vec<Spot>,
    pub(crate) crates: Vec<Crate>,
    pub(crate) streets: Streets,
    pub(crate) compact: CarDef,
}

impl CityMap {
    pub(crate) fn new(level: Level) -> Self {
        let (scenery, streets) = (Scenery::new(&level), Streets::new(&level.roads));
        let Level { spawns, cars, crates, .. } = level;
        Self { scenery, spawns, cars, crates, streets, compact: CarDef::compact() }
    }
}

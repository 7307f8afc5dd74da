use std::ops::Deref;
use std::sync::Arc;

use tickhost_level::{Crate, Level, Spot};
use tickhost_physics::{CarDef, Scenery};

use crate::bot::Streets;
use crate::game_file::Rules;

/// What never changes in a room: a level, and the rules that it is played under.
pub struct CityMap {
    pub(crate) site: Arc<Site>,
    pub(crate) rules: Rules,
}

/// What is built from a level alone, and so is shared whatever the rules.
pub struct Site {
    pub(crate) name: String,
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
        let Level { name, spawns, cars, crates, .. } = level;
        let site =
            Site { name, scenery, spawns, cars, crates, streets, compact: CarDef::compact() };
        Self { site: Arc::new(site), rules: Rules::default() }
    }

    /// The spawn points that the rules use, in order of preference. There is one at least.
    pub(crate) fn spawn_points(&self) -> Vec<Spot> {
        match &self.rules.spawns {
            Some(chosen) => chosen.iter().map(|&index| self.spawns[index]).collect(),
            None => self.spawns.clone(),
        }
    }
}

impl Deref for CityMap {
    type Target = Site;

    fn deref(&self) -> &Site {
        &self.site
    }
}

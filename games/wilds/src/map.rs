use std::sync::Arc;

use tickhost_core::math::{Vec2, vec2};
use tickhost_physics::Landscape;

use crate::files::{LevelFile, Rules};
use crate::land::Terrain;

/// What never changes in a room: a landscape, and the rules that it is played under.
pub struct WildsMap {
    pub(crate) level: LevelFile,
    pub(crate) terrain: Terrain,
    pub(crate) landscape: Arc<Landscape>,
    pub(crate) rules: Rules,
}

impl WildsMap {
    pub(crate) fn new(level: LevelFile) -> Self {
        let terrain = Terrain::new(level.seed);
        let blocks = terrain.causeways().flat_map(|it| it.blocks()).map(|(_, solid)| solid);
        let landscape = Arc::new(Landscape::new(terrain, level.layout(), blocks.collect()));
        Self { level, terrain, landscape, rules: Rules::default() }
    }

    pub(crate) fn under(&self, rules: Rules) -> Self {
        Self { level: self.level.clone(), landscape: self.landscape.clone(), rules, ..*self }
    }

    /// The land as a function of place.
    #[doc(hidden)]
    pub fn terrain(&self) -> &Terrain {
        &self.terrain
    }

    /// The land in regions, as bodies collide with it.
    #[doc(hidden)]
    pub fn landscape(&self) -> &Landscape {
        &self.landscape
    }

    /// What players start near. By default they face the first causeway from its west.
    pub(crate) fn spawn(&self) -> Vec2 {
        let default = || self.terrain.causeway_near(0.0).end(-1.0) - vec2(16.0, 0.0);
        self.level.spawn.as_deref().map_or_else(default, Vec2::from_slice)
    }
}

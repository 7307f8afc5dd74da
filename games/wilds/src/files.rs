//! The level and the game file.

use serde::{Deserialize, Serialize};
use tickhost_level::{Document, Fault};
use tickhost_physics::Layout;

use crate::land::{EDGE_M, HEIGHTS_M};

/// It names the generator too. Recordings keep no terrain, so a seed gives the same land for good,
/// and another generator needs another version beside this one.
const LEVEL_VERSION: u32 = 1;
const GAME_FILE_VERSION: u32 = 1;

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct LevelFile {
    version: u32,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    game: Option<String>,
    #[serde(default)]
    pub(crate) name: String,
    pub(crate) seed: u64,
    #[serde(default)]
    region: Region,
    /// The X and Z that players start near, in place of the first causeway.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) spawn: Option<Vec<f32>>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Region {
    half_extent_m: f32,
    resolution: Option<u32>,
}

impl Default for Region {
    fn default() -> Self {
        Self { half_extent_m: 256.0, resolution: None }
    }
}

impl Region {
    /// By default the heights are a metre apart.
    fn resolution(self) -> u32 {
        self.resolution.unwrap_or((self.half_extent_m * 2.0) as u32 + 1)
    }
}

impl LevelFile {
    pub(crate) fn new(name: &str, seed: u64) -> Self {
        let (name, region) = (name.to_owned(), Region::default());
        Self { version: LEVEL_VERSION, game: None, name, seed, region, spawn: None }
    }

    pub(crate) fn read(name: &str, text: &str) -> Result<Self, String> {
        Document { name, text, game: "wilds", version: LEVEL_VERSION }.read(Self::check)
    }

    pub(crate) fn to_json(&self) -> String {
        let region = Region { resolution: Some(self.region.resolution()), ..self.region };
        serde_json::to_string(&Self { region, ..self.clone() }).expect("a level is plain data")
    }

    pub(crate) fn layout(&self) -> Layout {
        let (half_extent_m, resolution) = (self.region.half_extent_m, self.region.resolution());
        Layout { half_extent_m, resolution, edge_m: EDGE_M, heights_m: HEIGHTS_M }
    }

    fn check(&self) -> Result<(), Fault> {
        let half_extent_m = self.region.half_extent_m;
        Fault::unless_within("region.half_extent_m", half_extent_m, 32.0..=512.0)?;
        // Cells of 2 m down to 0.5 m. Coarser ones would lose the river's banks.
        let resolutions = half_extent_m.ceil() as u32 + 1..=(half_extent_m * 4.0) as u32 + 1;
        Fault::unless_within("region.resolution", self.region.resolution(), resolutions)?;
        if self.spawn.as_ref().is_some_and(|it| it.len() != 2) {
            return Err(Fault::new(
                "spawn",
                "it is not two numbers",
                "write [x, z], with no height",
            ));
        }
        let mut coordinates = self.spawn.iter().flatten().copied();
        coordinates.try_for_each(|it| Fault::unless_within("spawn", it, -EDGE_M..=EDGE_M))
    }
}

#[derive(Clone, Copy, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Rules {
    pub(crate) pets_per_player: u16,
    pub(crate) pets_total: u16,
    /// How many a player is given on joining, as far as the caps allow.
    pub(crate) starting_pets: u16,
}

impl Default for Rules {
    fn default() -> Self {
        Self { pets_per_player: 10, pets_total: 96, starting_pets: 0 }
    }
}

impl Rules {
    pub(crate) fn read(name: &str, text: &str, level: &str) -> Result<Self, String> {
        Document { name, text, game: "wilds", version: GAME_FILE_VERSION }.rules(level, Self::check)
    }

    fn check(&self) -> Result<(), Fault> {
        Fault::unless_within("pets_per_player", self.pets_per_player, 0..=64)?;
        Fault::unless_within("pets_total", self.pets_total, 0..=1024)?;
        Fault::unless_within("starting_pets", self.starting_pets, 0..=self.pets_per_player)
    }
}

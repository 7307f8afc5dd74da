//! What never changes in a room.

use std::sync::Arc;

use serde::Deserialize;
use tickhost_core::LoadError;
use tickhost_level::{Document, Fault, Level};
use tickhost_physics::Scenery;

use crate::Rules;
use crate::things::Model;

const GAME_FILE_VERSION: u32 = 1;
const RAGDOLL: &str = include_str!("people/ragdoll.json");

/// A level, and the numbers that it is played by.
pub struct KitMap<R: Rules> {
    pub(crate) site: Arc<Site>,
    pub(crate) tuning: Arc<Tuning<R::Tuning>>,
    /// Whether that was read from [`Rules::GAME_FILE`].
    has_own_tuning: bool,
}

pub(crate) struct Site {
    pub(crate) level: Level,
    pub(crate) scenery: Scenery,
    /// One for each of the level's prefabs, in order of name.
    pub(crate) models: Vec<Model>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Tuning<T: Default> {
    people: PeopleTuning,
    pub(crate) game: T,
}

#[derive(Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct PeopleTuning {
    pub(crate) walk_m_s: f32,
    pub(crate) run_m_s: f32,
    /// What one can lift.
    pub(crate) strength_kg: f32,
    pub(crate) throw_m_s: f32,
    pub(crate) down_s: f32,
    /// The prefab that empty hands throw, in a level that has it.
    pub(crate) throwable: Option<String>,
}

impl Default for PeopleTuning {
    fn default() -> Self {
        Self {
            walk_m_s: 3.0,
            run_m_s: 6.0,
            strength_kg: 45.0,
            throw_m_s: 8.0,
            down_s: 2.0,
            throwable: None,
        }
    }
}

/// All that the shared systems read of a map.
#[derive(Clone, Copy)]
pub(crate) struct Laws<'a> {
    pub(crate) site: &'a Site,
    pub(crate) people: &'a PeopleTuning,
}

impl<R: Rules> KitMap<R> {
    pub(crate) fn load(name: &str, text: &str) -> Result<Self, LoadError> {
        let site = Arc::new(Site::load(name, text)?);
        let map = Self { site, tuning: Arc::default(), has_own_tuning: false };
        // A level from a file is played by the game's own numbers too, unless it brings others.
        match R::GAME_FILE {
            Some(text) => Ok(map.under("the game's own game file", text)?),
            None => Ok(map),
        }
    }

    pub(crate) fn under(&self, name: &str, text: &str) -> Result<Self, String> {
        let has_own_tuning = R::GAME_FILE == Some(text);
        let tuning = if has_own_tuning && self.has_own_tuning {
            self.tuning.clone()
        } else {
            let file = Document { name, text, game: R::NAME, version: GAME_FILE_VERSION };
            Arc::new(file.rules(&self.site.level.name, |it: &Tuning<_>| it.people.check())?)
        };
        Ok(Self { site: self.site.clone(), tuning, has_own_tuning })
    }

    pub(crate) fn laws(&self) -> Laws<'_> {
        Laws { site: &self.site, people: &self.tuning.people }
    }
}

impl Site {
    fn load(name: &str, text: &str) -> Result<Self, LoadError> {
        let (mut level, ragdoll) = (Level::from_json(name, text)?, serde_json::from_str(RAGDOLL)?);
        level.prefabs.entry(Level::RAGDOLL.to_owned()).or_insert(ragdoll);
        let model = |(key, prefab): (&String, _)| {
            Model::new(key, prefab).ok_or_else(|| {
                format!("{name}: prefabs.{key}: a hull is too thin. Fix: make it a box.")
            })
        };
        let models = level.prefabs.iter().map(model).collect::<Result<_, _>>()?;
        Ok(Self { scenery: Scenery::new(&level), level, models })
    }

    pub(crate) fn prefab(&self, name: &str) -> Option<u16> {
        self.models.binary_search_by(|model| model.name.as_str().cmp(name)).ok().map(|at| at as u16)
    }
}

impl PeopleTuning {
    fn check(&self) -> Result<(), Fault> {
        Fault::unless_within("people.walk_m_s", self.walk_m_s, 0.5..=20.0)?;
        Fault::unless_within("people.run_m_s", self.run_m_s, self.walk_m_s..=20.0)?;
        Fault::unless_within("people.strength_kg", self.strength_kg, 1.0..=10_000.0)?;
        Fault::unless_within("people.throw_m_s", self.throw_m_s, 0.0..=40.0)?;
        Fault::unless_within("people.down_s", self.down_s, 0.2..=60.0)
    }
}

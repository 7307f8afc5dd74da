//! The game file: the rules that a level is played under.

use serde::Deserialize;
use tickhost_level::{Document, Fault};

use crate::map::Site;

const VERSION: u32 = 1;

/// The game files that come with bundled levels.
pub(crate) fn bundled(level: &str) -> Option<&'static str> {
    (level == "main-riverside").then_some(include_str!("../levels/main-riverside.game.json"))
}

#[derive(Clone, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Rules {
    pub(crate) walk_m_s: f32,
    pub(crate) run_m_s: f32,
    /// How many of the level's parking places get a car, from the first on.
    pub(crate) cars: Option<usize>,
    pub(crate) crates: bool,
    /// The level's spawn points to use, in order of preference.
    pub(crate) spawns: Option<Vec<usize>>,
    pub(crate) start_hour: f32,
    /// The real minutes in a day.
    pub(crate) day_minutes: f32,
}

impl Default for Rules {
    fn default() -> Self {
        Self {
            walk_m_s: 3.0,
            run_m_s: 7.0,
            cars: None,
            crates: true,
            spawns: None,
            start_hour: 12.0,
            day_minutes: 48.0,
        }
    }
}

/// Reads a game file, and checks it against its level. An error names the file, the place and the fix.
pub(crate) fn read(name: &str, text: &str, site: &Site) -> Result<Rules, String> {
    let file = Document { name, text, game: "city", version: VERSION };
    file.rules(&site.name, |rules| check(rules, site))
}

fn check(rules: &Rules, site: &Site) -> Result<(), Fault> {
    Fault::unless_within("walk_m_s", rules.walk_m_s, 0.5..=20.0)?;
    Fault::unless_within("run_m_s", rules.run_m_s, rules.walk_m_s..=20.0)?;
    Fault::unless_within("start_hour", rules.start_hour, 0.0..=24.0)?;
    Fault::unless_within("day_minutes", rules.day_minutes, 1.0..=1440.0)?;
    let (places, spawns) = (site.cars.len(), site.spawns.len());
    if let Some(cars) = rules.cars.filter(|&cars| cars > places) {
        let problem = format!("it is {cars}, and the level has {places} parking places");
        return Err(Fault::new("cars", problem, format!("use {places} at most")));
    }
    let fix = || format!("list numbers from 0 to {}", spawns - 1);
    match rules.spawns.as_deref().map(|chosen| chosen.iter().max()) {
        Some(None) => Err(Fault::new("spawns", "it is empty", fix())),
        Some(Some(last)) if *last >= spawns => {
            Err(Fault::new("spawns", format!("the level has no spawn point {last}"), fix()))
        }
        _ => Ok(()),
    }
}

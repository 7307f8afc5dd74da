//! The game file: the rules that a level is played under.

use serde::Deserialize;
use tickhost_level::{Document, Fault};

use crate::map::Site;
use crate::weather::Weather;

const VERSION: u32 = 1;
/// 35 km/h.
const FASTEST_M_S: f32 = 9.72;

/// The game files that come with bundled levels.
pub(crate) fn bundled(level: &str) -> Option<&'static str> {
    Some(match level {
        "main-riverside" => include_str!("../levels/main-riverside.game.json"),
        "test-weather" => include_str!("../levels/test-weather.game.json"),
        "self-test" => include_str!("../levels/self-test.game.json"),
        _ => return None,
    })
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
    pub(crate) weather: Weather,
    /// Scales what a crash does to a vehicle.
    pub(crate) crash_damage: f32,
    pub(crate) vehicle_fire: bool,
    /// From a vehicle's catching fire to its explosion.
    pub(crate) fuse_s: f32,
    pub(crate) carjacking: bool,
    /// How long the dead lie.
    pub(crate) respawn_s: f32,
}

impl Default for Rules {
    fn default() -> Self {
        Self {
            walk_m_s: 3.0,
            run_m_s: FASTEST_M_S,
            cars: None,
            crates: true,
            spawns: None,
            start_hour: 12.0,
            day_minutes: 48.0,
            weather: Weather::default(),
            crash_damage: 1.0,
            vehicle_fire: true,
            fuse_s: 7.0,
            carjacking: true,
            respawn_s: 5.0,
        }
    }
}

/// Reads a game file, and checks it against its level. An error names the file, the place and the fix.
pub(crate) fn read(name: &str, text: &str, site: &Site) -> Result<Rules, String> {
    let file = Document { name, text, game: "city", version: VERSION };
    file.rules(&site.name, |rules| check(rules, site))
}

fn check(rules: &Rules, site: &Site) -> Result<(), Fault> {
    Fault::unless_within("walk_m_s", rules.walk_m_s, 0.5..=FASTEST_M_S)?;
    Fault::unless_within("run_m_s", rules.run_m_s, rules.walk_m_s..=FASTEST_M_S)?;
    Fault::unless_within("start_hour", rules.start_hour, 0.0..=24.0)?;
    Fault::unless_within("day_minutes", rules.day_minutes, 1.0..=1440.0)?;
    Fault::unless_within("crash_damage", rules.crash_damage, 0.0..=20.0)?;
    Fault::unless_within("fuse_s", rules.fuse_s, 0.1..=60.0)?;
    Fault::unless_within("respawn_s", rules.respawn_s, 1.0..=120.0)?;
    rules.weather.check()?;
    let (places, spawns) = (site.bays.len(), site.spawns.len());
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

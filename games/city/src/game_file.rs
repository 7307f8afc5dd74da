//! The game file: the rules that a level is played under, its own items and zones, and its missions.

use std::collections::BTreeMap;

use serde::Deserialize;
use tickhost_core::math::Vec3;
use tickhost_level::{Document, Fault, Zone, ZoneSort};

use crate::ai::Chasers;
use crate::items::belongings::MAX_DOLLARS;
use crate::items::goods::ItemDef;
use crate::map::{CityMap, Site};
use crate::missions::format::Mission;
use crate::people::fair::Whom;
use crate::people::spawning::RespawnAt;
use crate::weather::Weather;

const VERSION: u32 = 1;
/// 35 km/h.
const FASTEST_M_S: f32 = 9.72;
const MAX_ZONES: usize = 256;
/// How far the world reaches from its origin.
const REACH_M: f32 = 4000.0;

/// The game files that come with bundled levels.
pub(crate) fn bundled(level: &str) -> Option<&'static str> {
    Some(match level {
        "main-riverside" => include_str!("../levels/main-riverside.game.json"),
        "test-weather" => include_str!("../levels/test-weather.game.json"),
        "test-items" => include_str!("../levels/test-items.game.json"),
        "self-test" => include_str!("../levels/self-test.game.json"),
        _ => return None,
    })
}

#[derive(Clone, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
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
    /// Whom a player may harm, and whom they may pull out of a vehicle.
    pub(crate) damage: Whom,
    pub(crate) carjacking: Whom,
    pub(crate) lock_picking: bool,
    /// How long the dead lie.
    pub(crate) respawn_s: f32,
    pub(crate) respawn_at: RespawnAt,
    pub(crate) ghost_s: f32,
    /// The furthest back that a shot is judged.
    rewind_ms: f32,
    pub(crate) arsenal: bool,
    pub(crate) loadout: Vec<Outfit>,
    pub(crate) start_cash: u32,
    /// Whether the dead drop a mission's items.
    pub(crate) drop_on_death: bool,
    /// By an item's id or a service's name, in place of the level's.
    pub(crate) prices: BTreeMap<String, u32>,
    /// These three follow from the level, unless they are set.
    pub(crate) traffic: Option<u16>,
    pub(crate) crowd: Option<u16>,
    pub(crate) police: Option<bool>,
    pub(crate) chasers: Chasers,
}

#[derive(Clone, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(crate) struct Outfit {
    pub(crate) item: String,
    #[serde(default = "one")]
    pub(crate) count: u16,
    pub(crate) slot: Option<u8>,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
struct GameFile {
    /// Where an editor finds the JSON Schema.
    #[serde(rename = "$schema")]
    _schema: Option<String>,
    /// Of the format, which is 1.
    #[serde(rename = "version")]
    _version: u32,
    /// It is `city`.
    #[serde(rename = "game")]
    _game: Option<String>,
    /// The only level that it is for.
    level: Option<String>,
    #[serde(default)]
    rules: Rules,
    #[serde(default)]
    items: Vec<ItemDef>,
    #[serde(default)]
    missions: Vec<Mission>,
    /// Besides the level's.
    #[serde(default)]
    restricted_zones: Vec<RestrictedZone>,
}

/// A box in which being seen brings the police.
#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
struct RestrictedZone {
    /// The middle of its floor.
    #[cfg_attr(test, schemars(with = "[f32; 3]"))]
    pos: Vec3,
    /// Its width, height and depth.
    #[cfg_attr(test, schemars(with = "[f32; 3]"))]
    size: Vec3,
    /// The turn about +Y.
    #[serde(default)]
    yaw_deg: f32,
}

impl RestrictedZone {
    fn check(&self) -> Result<(), Fault> {
        for (pos_m, size_m) in self.pos.to_array().into_iter().zip(self.size.to_array()) {
            Fault::unless_within("pos", pos_m, -REACH_M..=REACH_M)?;
            Fault::unless_within("size", size_m, 1.0..=2.0 * REACH_M)?;
        }
        Fault::unless_within("yaw_deg", self.yaw_deg, -360.0..=360.0)
    }

    fn zone(&self) -> Zone {
        Zone { sort: ZoneSort::Restricted, pos: self.pos, yaw_deg: self.yaw_deg, size: self.size }
    }
}

fn one() -> u16 {
    1
}

impl Rules {
    pub(crate) fn rewind_ticks(&self, tick_s: f32) -> f32 {
        (self.rewind_ms / 1000.0 / tick_s).round()
    }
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
            damage: Whom::Rivals,
            carjacking: Whom::Rivals,
            lock_picking: true,
            respawn_s: 5.0,
            respawn_at: RespawnAt::Hospital,
            ghost_s: 3.0,
            rewind_ms: 400.0,
            arsenal: true,
            loadout: Vec::new(),
            start_cash: 200,
            drop_on_death: true,
            prices: BTreeMap::new(),
            traffic: None,
            crowd: None,
            police: None,
            chasers: Chasers::default(),
        }
    }
}

/// Reads a game file, and checks it against its level. An error names the file, the place and the fix.
pub(crate) fn read(name: &str, text: &str, map: &CityMap) -> Result<CityMap, String> {
    let document = Document { name, text, game: "city", version: VERSION };
    let file = document.read(|file: &GameFile| {
        Fault::unless_for(file.level.as_deref(), &map.name)?;
        let zones = &file.restricted_zones;
        Fault::unless_within("restricted_zones (their number)", zones.len(), 0..=MAX_ZONES)?;
        for (index, zone) in zones.iter().enumerate() {
            zone.check().map_err(|fault| fault.under(format_args!("restricted_zones[{index}]")))?;
        }
        check(&file.rules, map).map_err(|fault| fault.under("rules"))
    })?;
    let zones = file.restricted_zones.iter().map(RestrictedZone::zone).collect();
    CityMap::under(map.site.clone(), file.rules, &file.items, file.missions, zones).map_err(
        |fault| match fault.is_under("missions") {
            true => document.locate(&fault),
            false => format!("{name}: {fault}"),
        },
    )
}

fn check(rules: &Rules, site: &Site) -> Result<(), Fault> {
    Fault::unless_within("walk_m_s", rules.walk_m_s, 0.5..=FASTEST_M_S)?;
    Fault::unless_within("run_m_s", rules.run_m_s, rules.walk_m_s..=FASTEST_M_S)?;
    Fault::unless_within("start_hour", rules.start_hour, 0.0..=24.0)?;
    Fault::unless_within("day_minutes", rules.day_minutes, 1.0..=1440.0)?;
    Fault::unless_within("crash_damage", rules.crash_damage, 0.0..=20.0)?;
    Fault::unless_within("fuse_s", rules.fuse_s, 0.1..=60.0)?;
    Fault::unless_within("respawn_s", rules.respawn_s, 1.0..=120.0)?;
    Fault::unless_within("ghost_s", rules.ghost_s, 0.0..=60.0)?;
    Fault::unless_within("rewind_ms", rules.rewind_ms, 0.0..=1000.0)?;
    Fault::unless_within("start_cash", rules.start_cash, 0..=MAX_DOLLARS)?;
    Fault::unless_within("traffic", rules.traffic.unwrap_or(0), 0..=512)?;
    Fault::unless_within("crowd", rules.crowd.unwrap_or(0), 0..=1024)?;
    rules.chasers.check()?;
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

#[cfg(test)]
mod tests {
    /// Run it with `TICKHOST_BLESS=1` to write the file.
    #[test]
    fn json_schema_is_current() {
        let path = concat!(env!("CARGO_MANIFEST_DIR"), "/game.schema.json");
        let mut schema = schemars::schema_for!(super::GameFile);
        schema.insert("title".into(), "A game file for the city".into());
        let schema = serde_json::to_string_pretty(&schema).unwrap() + "\n";
        if std::env::var_os("TICKHOST_BLESS").is_some() {
            std::fs::write(path, &schema).unwrap();
        }
        assert!(
            std::fs::read_to_string(path).unwrap() == schema,
            "game.schema.json is out of date"
        );
    }
}

//! The game file: the rules that a level is played under.

use serde::Deserialize;

use crate::map::Site;

const VERSION: u32 = 1;

/// The game files that come with bundled levels.
pub(crate) fn bundled(level: &str) -> Option<&'static str> {
    (level == "main-riverside").then_some(include_str!("../levels/main-riverside.game.json"))
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct GameFile {
    #[serde(rename = "version")]
    _version: u32,
    #[serde(rename = "game")]
    _game: Option<String>,
    level: Option<String>,
    #[serde(default)]
    rules: Rules,
}

/// What every version of the format starts with.
#[derive(Deserialize)]
struct Head {
    version: Option<u32>,
    game: Option<String>,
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
    let fault = |place: &str, problem: String, fix: String| {
        format!("{name}: {place}: {problem}. Fix: {fix}.")
    };
    let Head { version, game } = parse(name, text)?;
    if let Some(game) = game.filter(|game| game != "city") {
        return Err(fault("game", format!("it is for {game:?}"), "use one for \"city\"".into()));
    }
    match version {
        Some(VERSION) => {}
        Some(newer @ 2..) => {
            let problem =
                format!("this release reads version {VERSION}, and the file is version {newer}");
            return Err(fault("version", problem, "update tickhost".into()));
        }
        _ => {
            return Err(fault(
                "version",
                "it has none".into(),
                format!("add \"version\": {VERSION}"),
            ));
        }
    }
    let GameFile { level, rules, .. } = parse(name, text)?;
    if let Some(level) = level.filter(|level| *level != site.name) {
        let problem = format!("it is for {level:?}, and the level is {:?}", site.name);
        return Err(fault("level", problem, "play that level, or remove the key".into()));
    }
    check(&rules, site)
        .map_err(|(key, problem, fix)| fault(&format!("rules.{key}"), problem, fix))?;
    Ok(rules)
}

fn parse<'a, T: Deserialize<'a>>(name: &str, text: &'a str) -> Result<T, String> {
    serde_json::from_str(text).map_err(|error| {
        let (line, column, message) = (error.line(), error.column(), error.to_string());
        let problem = message.rsplit_once(" at line ").map_or(&*message, |(problem, _)| problem);
        let fix = if error.is_data() { "correct or remove it" } else { "make the file valid JSON" };
        format!("{name}:{line}:{column}: {problem}. Fix: {fix}.")
    })
}

fn check(rules: &Rules, site: &Site) -> Result<(), (&'static str, String, String)> {
    for (key, value, range) in [
        ("walk_m_s", rules.walk_m_s, 0.5..=20.0),
        ("run_m_s", rules.run_m_s, rules.walk_m_s..=20.0),
        ("start_hour", rules.start_hour, 0.0..=24.0),
        ("day_minutes", rules.day_minutes, 1.0..=1440.0),
    ] {
        if !range.contains(&value) {
            let fix = format!("use a number from {} to {}", range.start(), range.end());
            return Err((key, format!("it is {value}"), fix));
        }
    }
    let (places, spawns) = (site.cars.len(), site.spawns.len());
    if let Some(cars) = rules.cars.filter(|&cars| cars > places) {
        let problem = format!("it is {cars}, and the level has {places} parking places");
        return Err(("cars", problem, format!("use {places} at most")));
    }
    let fix = || format!("list numbers from 0 to {}", spawns - 1);
    match rules.spawns.as_deref().map(|chosen| chosen.iter().max()) {
        Some(None) => Err(("spawns", "it is empty".into(), fix())),
        Some(Some(last)) if *last >= spawns => {
            Err(("spawns", format!("the level has no spawn point {last}"), fix()))
        }
        _ => Ok(()),
    }
}

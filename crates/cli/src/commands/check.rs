use std::path::{Path, PathBuf};

use clap::Args;
use miette::{Result, WrapErr, miette};
use serde_json::{Value, json};

use crate::failure::{self, Outcome};
use crate::files;
use crate::games::Games;
use crate::levels::{LevelChoice, Source};
use crate::output::{self, printable};
use crate::settings::SettingsFile;

#[derive(Args)]
pub(crate) struct CheckArgs {
    /// Levels (.json, .gltf, .glb, .osm, .osm.pbf, or in a game's own format), game files (.game.json) and settings files (.toml)
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// The game that must be able to load the levels
    #[arg(long)]
    game: String,
    /// What game files are checked against [default: the level that each names, or the first]
    #[arg(long, value_name = "NAME|FILE")]
    level: Option<String>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(args: &CheckArgs, games: &Games) -> Outcome {
    let (mut results, mut faults) = (Vec::new(), 0);
    for path in &args.files {
        let file = path.display().to_string();
        let checked = if path.extension().is_some_and(|it| it.eq_ignore_ascii_case("toml")) {
            check_settings(path, games)
        } else {
            check_content(path, args, games)
        };
        match &checked {
            Ok(_) if args.json => {}
            Ok(warnings) => {
                let lines = warnings.iter().map(|it| format!("warning: {it}")).chain(["ok".into()]);
                for line in lines {
                    output::line(printable(&format!("{file}: {line}")))?;
                }
            }
            Err(report) => {
                failure::show(report);
                faults += 1;
            }
        }
        let error = checked.as_ref().err().map(|report| format!("{report:#}"));
        let warnings = checked.unwrap_or_default();
        results.push(
            json!({"file": file, "ok": error.is_none(), "error": error, "warnings": warnings}),
        );
    }
    if args.json {
        output::line(json!(results))?;
    }
    match faults {
        0 => Ok(()),
        _ => Err(miette!("{faults} of {} failed the check", args.files.len()).into()),
    }
}

/// Checks a level with the game file beside it, or a game file against its level.
fn check_content(path: &Path, args: &CheckArgs, games: &Games) -> Result<Vec<String>> {
    let game = games.for_level(&args.game, path);
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let head = read_json(path).unwrap_or_default();
    let stem =
        name.to_ascii_lowercase().strip_suffix(files::GAME_FILE_ENDING).map(|it| &name[..it.len()]);
    if stem.is_none() && head.get("game").is_none() {
        return (game.check)(LevelChoice {
            source: Source::File(path),
            game_file: None,
            rules: &[],
        });
    }
    let game =
        head.get("game").and_then(Value::as_str).and_then(|it| games.find(it)).unwrap_or(game);
    let named = head.get("level").and_then(Value::as_str);
    let beside = |stem: &str| {
        let own = games.iter().flat_map(|game| game.level_extensions).map(|end| format!(".{end}"));
        let ends = ["", ".json", ".gltf", ".glb", ".osm", ".osm.pbf", ".pbf"]
            .map(String::from)
            .into_iter()
            .chain(own);
        ends.filter_map(|end| {
            tickhost_level::find_file(&path.with_file_name(format!("{stem}{end}")))
        })
        .find(|file| file != path)
    };
    let file = match (&args.level, named) {
        (Some(_), _) => None,
        (None, Some(named)) if game.levels.contains(&named) => None,
        (None, _) => named.and_then(beside).or_else(|| stem.and_then(beside)),
    };
    // A game file that names no game is of its level's.
    let game = games.for_level(
        game.name,
        file.as_deref().unwrap_or(args.level.as_deref().or(named).unwrap_or_default().as_ref()),
    );
    let level = Source::Named { name: args.level.as_deref().or(named), seed: 0 };
    let source = file.as_deref().map_or(level, Source::File);
    (game.check)(LevelChoice { source, game_file: Some(path), rules: &[] })
        .wrap_err_with(|| format!("{} cannot be played", path.display()))
}

/// A `.json` file, if it is one and is small enough for a game file. What is wrong with it is for its loader to say.
fn read_json(path: &Path) -> Option<Value> {
    path.extension().filter(|it| it.eq_ignore_ascii_case("json"))?;
    files::read_document(path).ok()?.parse().ok()
}

/// Does all that `serve` does with the file, short of listening.
fn check_settings(path: &Path, games: &Games) -> Result<Vec<String>> {
    let args = SettingsFile::read(path, games)?.alone(games)?;
    let checked = args.validate().and_then(|(_, settings)| {
        settings.tls.iter().try_for_each(|tls| tls.check()).map_err(|error| miette!("{error}"))?;
        (games.for_room(&args.room).check)(LevelChoice::of(&args.room))
    });
    checked.wrap_err_with(|| format!("{} cannot be served", path.display()))
}

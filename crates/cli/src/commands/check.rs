use std::path::{Path, PathBuf};

use clap::Args;
use miette::{Result, WrapErr, miette};
use serde_json::json;

use crate::failure::{self, Outcome};
use crate::games::Games;
use crate::levels::LevelChoice;
use crate::output::{self, printable};
use crate::settings::SettingsFile;

#[derive(Args)]
pub(crate) struct CheckArgs {
    /// Levels (.json, .gltf, .glb) and settings files (.toml)
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// The game that must be able to load the levels
    #[arg(long)]
    game: String,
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
            (games.chosen(&args.game).check)(LevelChoice::File(path))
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

/// Does all that `serve` does with the file, short of listening.
fn check_settings(path: &Path, games: &Games) -> Result<Vec<String>> {
    let args = SettingsFile::read(path, games)?.alone(games)?;
    let load = |_| (games.chosen(&args.room.game).check)(LevelChoice::of(&args.room));
    args.validate().and_then(load).wrap_err_with(|| format!("{} cannot be served", path.display()))
}

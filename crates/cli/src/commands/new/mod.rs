//! Writes a new game from the binary's template.

mod engine;

use std::path::{Path, PathBuf};

use clap::Args;
use miette::{Result, miette};

use self::engine::Engine;
use crate::failure::{Failure, Outcome};
use crate::{files, output};

/// The files of a new game.
#[derive(Clone, Copy, Debug)]
pub struct Template {
    /// The game's name in those files, which gives way to the new folder's.
    pub name: &'static str,
    /// Each file's path and text. In `Cargo.toml`, `ENGINE(folder)` stands for where the engine's
    /// crate in that folder is found.
    pub files: &'static [(&'static str, &'static str)],
    /// The engine's checkout, as it was when this binary was built.
    pub engine: &'static str,
}

#[derive(Args)]
pub(crate) struct NewArgs {
    /// The folder to make. Its name becomes the game's
    dir: PathBuf,
    /// Use the engine in this checkout [default: the one that this binary was built from]
    #[arg(long, value_name = "DIR", conflicts_with = "engine_git")]
    engine_path: Option<PathBuf>,
    /// Use the engine in this git repository
    #[arg(long, value_name = "URL")]
    engine_git: Option<String>,
}

/// Names that a package cannot have, or that its own code and dependencies use.
const TAKEN: &str = "alloc as async await box break build const continue core crate deps do dyn else enum \
    examples extern false final fn for gen if impl in incremental let loop macro match mod move mut pub ref \
    return self serde static std struct super test trait true try type unsafe use where while yield";

pub(crate) fn run(args: &NewArgs, template: Option<Template>) -> Outcome {
    let template = template.ok_or_else(|| miette!("this binary has no template"))?;
    let name = name_of(&args.dir).map_err(Failure::Usage)?;
    let engine = match (&args.engine_git, &args.engine_path) {
        (Some(url), _) => Engine::Git { url: url.clone(), rev: None },
        (None, Some(path)) => Engine::at(path)?,
        (None, None) => Engine::of_this_binary(template.engine.as_ref())?,
    };
    files::check_is_empty(&args.dir, template.files.iter().map(|(path, _)| *path))?;
    for (path, text) in template.files {
        let crate_name = format!("{}::", name.replace('-', "_"));
        let text =
            text.replace(&format!("{}::", template.name), "\0").replace(template.name, &name);
        let mut pieces =
            text.replace('\0', &crate_name).split("ENGINE(").map(str::to_owned).collect::<Vec<_>>();
        for piece in pieces.iter_mut().skip(1) {
            let (folder, rest) = piece.split_once(')').unwrap_or_default();
            *piece = engine.source(folder) + rest;
        }
        let path = args.dir.join(path);
        files::write(&path, pieces.concat())
            .map_err(|error| miette!("{}: cannot write it: {error}", path.display()))?;
    }
    Ok(output::line(format_args!(
        "Wrote {name}. To play it, run `cargo run` in {}.",
        args.dir.display()
    ))?)
}

fn name_of(dir: &Path) -> Result<String> {
    let whole = std::path::absolute(dir).map_err(|error| miette!("{}: {error}", dir.display()))?;
    let folder = whole.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let words = folder
        .split(|it: char| !it.is_ascii_alphanumeric() && it != '_')
        .filter(|it| !it.is_empty());
    let name = words.collect::<Vec<_>>().join("-");
    let is_taken = TAKEN.split_whitespace().any(|it| it == name) || name.starts_with("tickhost");
    let is_free = name.starts_with(|it: char| it.is_ascii_alphabetic()) && !is_taken;
    Ok(if is_free { name } else { format!("game-{name}").trim_end_matches('-').to_owned() })
}

//! Writes a new game from the binary's template.

use std::fs;
use std::path::{Path, PathBuf};

use clap::Args;
use miette::{Result, bail, miette};
use serde_json::json;

use crate::failure::{Failure, Outcome};
use crate::output;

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
    let source = source(args, template)?;
    let is_hidden = |entry: &fs::DirEntry| entry.file_name().to_string_lossy().starts_with('.');
    let has_files = fs::read_dir(&args.dir).is_ok_and(|it| it.flatten().any(|it| !is_hidden(&it)));
    if has_files || template.files.iter().any(|(path, _)| args.dir.join(path).exists()) {
        return Err(miette!(
            help = "give a new folder, or an empty one",
            "{} is not empty",
            args.dir.display()
        )
        .into());
    }
    for (path, text) in template.files {
        let crate_name = format!("{}::", name.replace('-', "_"));
        let text =
            text.replace(&format!("{}::", template.name), "\0").replace(template.name, &name);
        let mut pieces =
            text.replace('\0', &crate_name).split("ENGINE(").map(str::to_owned).collect::<Vec<_>>();
        for piece in pieces.iter_mut().skip(1) {
            let (folder, rest) = piece.split_once(')').unwrap_or_default();
            *piece = source(folder) + rest;
        }
        let path = args.dir.join(path);
        let written = path
            .parent()
            .map_or(Ok(()), fs::create_dir_all)
            .and_then(|()| fs::write(&path, pieces.concat()));
        written.map_err(|error| miette!("{}: cannot write it: {error}", path.display()))?;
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

/// Gives what stands in a dependency's table for the engine's crate in a folder.
type Source = Box<dyn Fn(&str) -> String>;

fn source(args: &NewArgs, template: Template) -> Result<Source> {
    if let Some(url) = args.engine_git.clone() {
        return Ok(Box::new(move |_| format!("git = {}", json!(url))));
    }
    let path = args.engine_path.as_deref().unwrap_or(template.engine.as_ref());
    let Some(root) = path.canonicalize().ok().filter(|it| it.join("crates/kit").is_dir()) else {
        bail!(
            help = "give --engine-path a checkout of tickhost, or --engine-git its URL",
            "the engine is not in {}",
            path.display()
        );
    };
    Ok(Box::new(move |folder| format!("path = {}", json!(root.join(folder).to_string_lossy()))))
}

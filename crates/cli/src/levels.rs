//! What `--level`, `--game-file` and `--rule` mean.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use miette::{Result, bail, miette};
use tickhost_core::{Content, Game};
use tickhost_level::{Art, read_file_with};

use crate::args::RoomArgs;
use crate::files;
use crate::rules::{self, Rule};

/// The most that is read of a file in a game's own format. The game may take less.
const MAX_TEXT_MIB: u64 = 16;

#[derive(Clone, Copy)]
pub(crate) struct LevelChoice<'a> {
    pub(crate) source: Source<'a>,
    /// It takes the place of the one that comes with the level.
    pub(crate) game_file: Option<&'a Path>,
    /// They are laid over whichever game file it has.
    pub(crate) rules: &'a [Rule],
}

#[derive(Clone, Copy)]
pub(crate) enum Source<'a> {
    /// A bundled level, or else a file. `None` is the game's first level.
    Named {
        name: Option<&'a str>,
        seed: u64,
    },
    File(&'a Path),
}

impl<'a> LevelChoice<'a> {
    pub(crate) fn of(room: &'a RoomArgs) -> Self {
        let source = Source::Named { name: room.level.as_deref(), seed: room.seed };
        Self { source, game_file: room.game_file.as_deref(), rules: &room.rule }
    }

    /// The files that it is read from, or would be if they were there.
    pub(crate) fn files(&self, bundled: &[&str]) -> Vec<PathBuf> {
        let level = match self.source {
            Source::File(path) => Some(path),
            Source::Named { name, .. } => name.filter(|it| !bundled.contains(it)).map(Path::new),
        };
        let sibling = level.map(files::game_file_of);
        level.into_iter().chain(self.game_file.or(sibling.as_deref())).map(Path::to_owned).collect()
    }
}

/// The level under its game file and its rules, and the warnings of its import.
pub(crate) fn load<G: Game>(choice: LevelChoice<'_>) -> Result<(Arc<Content<G>>, Vec<String>)> {
    let (content, warnings) = read::<G>(choice)?;
    if choice.rules.is_empty() {
        return Ok((content, warnings));
    }
    let merged = rules::merge(content.game_file(), choice.rules)
        .map_err(|error| miette!("--rule: the game file is not JSON: {error}"))?;
    Ok((content.with_game_file("--rule", merged).map_err(|error| miette!("{error}"))?, warnings))
}

fn read<G: Game>(choice: LevelChoice<'_>) -> Result<(Arc<Content<G>>, Vec<String>)> {
    let path = match choice.source {
        Source::File(path) => path,
        Source::Named { name, seed } => {
            let name = name.or(G::LEVELS.first().copied()).unwrap_or_default();
            if G::LEVELS.contains(&name) {
                let content = Content::bundled(name, seed).map_err(|error| miette!("{error}"))?;
                return Ok((under(content, choice.game_file)?, Vec::new()));
            }
            if !name.contains(['.', '/', '\\']) {
                let kinds =
                    G::LEVEL_EXTENSIONS.first().map_or("json, .gltf, .glb or .osm", |it| it);
                bail!(
                    help = format!("use a .{kinds} file, or one of {}", G::LEVELS.join(", ")),
                    "{} has no {} named {name:?}",
                    G::NAME,
                    G::LEVEL_NOUN
                );
            }
            Path::new(name)
        }
    };
    let (text, warnings) = match G::LEVEL_EXTENSIONS {
        [] => read_file_with(path, art::<G>()).map(|it| (it.level.to_json(), it.warnings))?,
        _ => {
            let (saved, warning) = files::read_text(path, MAX_TEXT_MIB)
                .map_err(|error| miette!("{}: cannot read it: {error}", path.display()))?;
            let text = G::import_level(&path.display().to_string(), &saved);
            (text.map_err(|error| miette!("{error}"))?, Vec::from_iter(warning.map(String::from)))
        }
    };
    // `/health` is public and shows this name, so it leaves out the folders.
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let content = Content::load(&name, text).map_err(|error| miette!("{error}"))?;
    let sibling = Some(files::game_file_of(path)).filter(|it| it.is_file());
    Ok((under(content, choice.game_file.or(sibling.as_deref()))?, warnings))
}

pub(crate) fn art<G: Game>() -> Art {
    if G::ART_APART { Art::Apart } else { Art::Baked }
}

fn under<G: Game>(content: Arc<Content<G>>, game_file: Option<&Path>) -> Result<Arc<Content<G>>> {
    let Some(path) = game_file else { return Ok(content) };
    let name = path.display().to_string();
    let text = files::read_document(path).map_err(|error| {
        miette!(help = "give the path of a JSON file in UTF-8", "{name}: cannot read it: {error}")
    })?;
    content.with_game_file(&name, text).map_err(|error| miette!("{error}"))
}

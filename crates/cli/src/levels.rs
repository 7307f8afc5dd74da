//! What `--level` and `--game-file` mean.

use std::path::Path;
use std::sync::Arc;

use miette::{Result, bail, miette};
use tickhost_core::{Content, Game};

use crate::args::RoomArgs;

#[derive(Clone, Copy)]
pub(crate) struct LevelChoice<'a> {
    pub(crate) source: Source<'a>,
    /// It takes the place of the one that comes with the level.
    pub(crate) game_file: Option<&'a Path>,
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
        Self { source, game_file: room.game_file.as_deref() }
    }
}

/// The level under its game file, and the warnings of its import.
pub(crate) fn load<G: Game>(choice: LevelChoice<'_>) -> Result<(Arc<Content<G>>, Vec<String>)> {
    let path = match choice.source {
        Source::File(path) => path,
        Source::Named { name, seed } => {
            let name = name.or(G::LEVELS.first().copied()).unwrap_or_default();
            if G::LEVELS.contains(&name) {
                let content = Content::bundled(name, seed).map_err(|error| miette!("{error}"))?;
                return Ok((under(content, choice.game_file)?, Vec::new()));
            }
            if !name.contains(['.', '/', '\\']) {
                bail!(
                    help = format!(
                        "use a .json, .gltf or .glb file, or one of {}",
                        G::LEVELS.join(", ")
                    ),
                    "{} has no level named {name:?}",
                    G::NAME
                );
            }
            Path::new(name)
        }
    };
    let imported = tickhost_level::read_file(path)?;
    // `/health` is public and shows this name, so it leaves out the folders.
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let content =
        Content::load(&name, imported.level.to_json()).map_err(|error| miette!("{error}"))?;
    let sibling = Some(path.with_extension("game.json")).filter(|it| it.is_file());
    Ok((under(content, choice.game_file.or(sibling.as_deref()))?, imported.warnings))
}

fn under<G: Game>(content: Arc<Content<G>>, game_file: Option<&Path>) -> Result<Arc<Content<G>>> {
    let Some(path) = game_file else { return Ok(content) };
    let name = path.display().to_string();
    let text = std::fs::read_to_string(path).map_err(|error| {
        miette!(help = "give the path of a JSON file in UTF-8", "{name}: cannot read it: {error}")
    })?;
    content.with_game_file(&name, text).map_err(|error| miette!("{error}"))
}

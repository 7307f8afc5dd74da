//! What `--level` means.

use std::path::Path;
use std::sync::Arc;

use miette::{Result, bail, miette};
use tickhost_core::{Content, Game};

use crate::args::RoomArgs;

#[derive(Clone, Copy)]
pub(crate) enum LevelChoice<'a> {
    /// A bundled level, or else a file. `None` is the game's first level.
    Named {
        name: Option<&'a str>,
        seed: u64,
    },
    File(&'a Path),
}

impl<'a> LevelChoice<'a> {
    pub(crate) fn of(room: &'a RoomArgs) -> Self {
        Self::Named { name: room.level.as_deref(), seed: room.seed }
    }
}

/// The level, and the warnings of its import.
pub(crate) fn load<G: Game>(choice: LevelChoice<'_>) -> Result<(Arc<Content<G>>, Vec<String>)> {
    let path = match choice {
        LevelChoice::File(path) => path,
        LevelChoice::Named { name, seed } => {
            let name = name.or(G::LEVELS.first().copied()).unwrap_or_default();
            if G::LEVELS.contains(&name) {
                let content = Content::bundled(name, seed).map_err(|error| miette!("{error}"))?;
                return Ok((content, Vec::new()));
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
    let content = Content::load(&name, imported.level.to_json());
    Ok((content.map_err(|error| miette!("{error}"))?, imported.warnings))
}

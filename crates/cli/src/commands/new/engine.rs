//! Where a new game finds the engine.

use std::path::{Path, PathBuf};
use std::{env, fs};

use miette::{Result, miette};
use serde_json::json;
use toml::de::DeTable;

pub(super) enum Engine {
    Checkout(PathBuf),
    Git { url: String, rev: Option<String> },
}

impl Engine {
    pub(super) fn at(path: &Path) -> Result<Self> {
        let root = dunce::canonicalize(path).ok().filter(|it| it.join("crates/kit").is_dir());
        root.map(Self::Checkout).ok_or_else(|| {
            miette!(
                help = "give --engine-path a checkout of tickhost, or --engine-git its URL",
                "the engine is not in {}",
                path.display()
            )
        })
    }

    /// The copy in a release archive, or the repository that cargo installed it from, or else `built_in`.
    /// Cargo's own checkout of a repository would not do, since it deletes those in time.
    pub(super) fn of_this_binary(built_in: &Path) -> Result<Self> {
        let binary = env::current_exe().and_then(dunce::canonicalize).unwrap_or_default();
        let installed = || {
            let list = fs::read_to_string(binary.parent()?.with_file_name(".crates.toml")).ok()?;
            Self::installed_from(&list)
        };
        let found = Self::at(&binary.with_file_name("engine")).ok().or_else(installed);
        found.map_or_else(|| Self::at(built_in), Ok)
    }

    /// What stands in a dependency's table for the engine's crate in a folder.
    pub(super) fn source(&self, folder: &str) -> String {
        match self {
            Self::Checkout(root) => {
                format!("path = {}", json!(root.join(folder).to_string_lossy()))
            }
            Self::Git { url, rev: None } => format!("git = {}", json!(url)),
            Self::Git { url, rev: Some(rev) } => {
                format!("git = {}, rev = {}", json!(url), json!(rev))
            }
        }
    }

    /// Cargo's list has keys such as `tickhost 0.1.0 (git+URL?branch=main#COMMIT)`.
    fn installed_from(list: &str) -> Option<Self> {
        let list = DeTable::parse(list).ok()?;
        let packages = list.get_ref().get("v1")?.get_ref().as_table()?;
        let key = packages.keys().find_map(|key| key.get_ref().strip_prefix("tickhost "))?;
        let (url, rev) = key.split_once("(git+")?.1.strip_suffix(')')?.rsplit_once('#')?;
        Some(Self::Git { url: url.split('?').next()?.to_owned(), rev: Some(rev.to_owned()) })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn install_from_git_gives_its_repository_and_commit() {
        let source = |key: &str| {
            let list =
                format!("[v1]\n\"tickhost-x 1.0.0 (git+a#b)\" = []\n\"{key}\" = [\"tickhost\"]");
            Engine::installed_from(&list).map(|it| it.source("crates/kit"))
        };
        let git = source("tickhost 0.1.0 (git+file:///srv/engine?branch=main#0a1b)");
        assert_eq!(git.unwrap(), r#"git = "file:///srv/engine", rev = "0a1b""#);
        assert_eq!(source("tickhost 0.1.0 (path+file:///srv/engine/app)"), None);
    }
}

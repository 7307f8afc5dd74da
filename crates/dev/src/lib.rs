//! The `main` of a project that `tickhost new` wrote. It has all of tickhost's commands, and two more:
//!
//! - `dev [serve's flags]`, which is the default, serves the game and rebuilds whatever is saved.
//! - `page` builds the page into `web/dist`, optimised.

#![allow(clippy::disallowed_types, reason = "this reads clocks, outside any step")]

mod build;
mod files;
mod supervise;

use std::path::PathBuf;
use std::process::ExitCode;

use tickhost_cli::{Cli, Page};
use tickhost_core::Game;

use crate::build::Project;

const HELP: &str = "This project's own commands:
  dev   Serve the game, and rebuild whatever is saved. It takes serve's flags, and is the default
  page  Build the page into web/dist
";

/// Runs the command line of the game `G`, whose package is in `dir`.
pub fn main<G: Game>(dir: &str, package: &str) -> ExitCode {
    let project = Project { dir: PathBuf::from(dir), package: package.to_owned() };
    let args: Vec<_> =
        std::env::args_os().skip(1).map(|it| it.to_string_lossy().into_owned()).collect();
    let done = match args.split_first().map(|(command, flags)| (&**command, flags)) {
        None => supervise::run(&project, G::LEVELS, &[]),
        Some(("dev", flags)) => supervise::run(&project, G::LEVELS, flags),
        Some(("page", [])) => project.release_page(),
        Some((command, _)) => {
            if matches!(command, "-h" | "--help" | "help") {
                println!("{HELP}");
            }
            let built = Some(project.page_dir()).filter(|it| it.is_dir());
            return Cli::new::<G>().page(built.map_or_else(Page::none, Page::directory)).run();
        }
    };
    done.map_or_else(
        |error| {
            eprintln!("{error}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}

//! The commands that read recordings.

pub(crate) mod diff;
mod export;
mod list;
pub(crate) mod verify;

use std::fs::File;
use std::path::Path;

use clap::Subcommand;
use miette::{Report, Result, miette};
use tickhost_replay::{Error, Recording};

use crate::failure::Outcome;
use crate::games::Games;
use crate::output::printable;

#[derive(Subcommand)]
pub(crate) enum ReplayCommand {
    /// List the recordings in a folder, newest first
    List(list::ListArgs),
    /// Step a recording again, and check it against its hashes
    Verify(verify::VerifyArgs),
    /// Name the first difference between two recordings
    Diff(diff::DiffArgs),
    /// Print a recording's view track, as the lines of `sim --trace`
    Export(export::ExportArgs),
}

pub(crate) fn run(command: &ReplayCommand, games: &Games) -> Outcome {
    match command {
        ReplayCommand::List(args) => list::run(args),
        ReplayCommand::Verify(args) => verify::run(args, games),
        ReplayCommand::Diff(args) => diff::run(args, games),
        ReplayCommand::Export(args) => export::run(args),
    }
}

fn open(path: &Path) -> Result<Recording<File>> {
    File::open(path)
        .map_err(Error::from)
        .and_then(Recording::open)
        .map_err(|error| fault(path, &error))
}

/// An error can quote the file, which anybody may have made.
fn fault(path: &Path, error: &Error) -> Report {
    miette!("{}", printable(&format!("{}: {error}", path.display())))
}

use std::path::PathBuf;

use clap::Args;
use clap_complete::Shell;

use crate::failure::Outcome;
use crate::games::Games;
use crate::{args, output};

#[derive(Args)]
pub(crate) struct CompletionsArgs {
    /// The shell
    shell: Shell,
}

pub(crate) fn run(args: &CompletionsArgs, games: &Games) -> Outcome {
    // A game's own binary has another name.
    let program = PathBuf::from(std::env::args_os().next().unwrap_or_default());
    let name = program.file_stem().unwrap_or_default().to_string_lossy();
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut args::definition(games), name, &mut script);
    Ok(output::line(String::from_utf8_lossy(&script).trim_end())?)
}

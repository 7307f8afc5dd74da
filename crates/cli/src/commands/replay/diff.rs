use std::path::PathBuf;

use clap::Args;
use miette::miette;
use serde_json::json;
use tickhost_replay::{Divergence, Error, diff_views};

use super::open;
use crate::failure::Outcome;
use crate::games::Games;
use crate::output::{self, printable};

#[derive(Args)]
pub(crate) struct DiffArgs {
    /// A .tkr file
    a: PathBuf,
    /// Another
    b: PathBuf,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

pub(super) fn run(args: &DiffArgs, games: &Games) -> Outcome {
    let (mut a, mut b) = (open(&args.a)?, open(&args.b)?);
    let found = match games.find(&a.head().game).map(|game| (game.diff)(&mut a, &mut b)) {
        None | Some(Err(Error::OtherSimulation { .. })) => {
            eprintln!(
                "note: this build cannot read both input tracks, so it compares the view tracks"
            );
            diff_views(&mut a, &mut b)
        }
        Some(found) => found,
    };
    let names = format!("{} and {}", args.a.display(), args.b.display());
    let found = found.map_err(|error| {
        let help = "`replay verify` tells which of the two it is";
        miette!(help = help, "{}", printable(&format!("{names} cannot be compared: {error}")))
    })?;
    match &found {
        _ if args.json => output::line(json!(found))?,
        Some(Divergence { tick, found_in, difference, .. }) => {
            output::line(printable(&format!("tick {tick}, in the {found_in}: {difference}")))?;
        }
        None => output::line("no difference")?,
    }
    found.map_or(Ok(()), |_| Err(miette!("{names} differ").into()))
}

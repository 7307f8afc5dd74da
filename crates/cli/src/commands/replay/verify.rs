use std::fs::File;
use std::path::PathBuf;

use clap::Args;
use miette::miette;
use serde_json::json;
use tickhost_core::{Game, Tick};
use tickhost_replay::{Error, Recording, Verdict};

use super::{fault, open};
use crate::failure::Outcome;
use crate::games::Games;
use crate::output::{self, printable};

#[derive(Args)]
pub(crate) struct VerifyArgs {
    /// A .tkr file
    file: PathBuf,
    /// Start from a checkpoint shortly before this tick
    #[arg(long, value_name = "TICK", default_value_t = 0)]
    from: Tick,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

pub(super) fn run(args: &VerifyArgs, games: &Games) -> Outcome {
    let recording = open(&args.file)?;
    let head = recording.head();
    let verdict = match games.find(&head.game) {
        Some(game) => (game.verify)(recording, args.from),
        None => Err(Error::OtherSimulation {
            recorded: format!("{} {}", head.game, head.sim_version),
            ours: games.names().join(", "),
        }),
    };
    let verdict = verdict.map_err(|error| fault(&args.file, &error))?;
    let Verdict { ticks, hash, hashes, truncated, recorded_panic, panic, .. } = verdict;
    let hash = hash.to_string();
    let mut result =
        json!({"ticks": ticks, "hash": hash, "truncated": truncated, "hashes_checked": hashes});
    let fault = match (panic, recorded_panic) {
        (Some(panic), _) => {
            result["panic"] = panic.as_str().into();
            Some(format!("its last frame, of tick {ticks}, makes the game panic again: {panic}"))
        }
        (None, Some(recorded)) => {
            eprintln!(
                "note: its room ended in a panic that its frames do not give: {}",
                printable(&recorded)
            );
            None
        }
        (None, None) => None,
    };
    output::result(&result, args.json)?;
    fault.map_or(Ok(()), |fault| {
        Err(miette!("{}: {}", args.file.display(), printable(&fault)).into())
    })
}

pub(crate) fn with_progress<G: Game>(
    recording: Recording<File>,
    from: Tick,
) -> Result<Verdict, Error> {
    let first = recording.head().first_tick;
    let bar = output::progress((recording.last_tick() - first).into(), "ticks");
    tickhost_replay::verify::<G>(recording, from, |tick| {
        bar.set_position(tick.saturating_sub(first).into())
    })
}

use std::path::PathBuf;

use clap::Args;
use miette::miette;
use serde_json::{Value, json};
use tickhost_replay::{Folder, Summary};

use crate::failure::Outcome;
use crate::output;

#[derive(Args)]
pub(crate) struct ListArgs {
    /// A folder of .tkr files
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

pub(super) fn run(args: &ListArgs) -> Outcome {
    let folder = Folder::at(&args.folder);
    let ids = folder
        .ids()
        .map_err(|error| miette!("{}: cannot list it: {error}", args.folder.display()))?;
    let summaries = ids.iter().filter_map(|id| folder.summary(id));
    if args.json {
        let with_file = |summary: Summary| {
            let mut line = json!(summary);
            line["file"] = format!("{}.tkr", summary.id).into();
            line
        };
        return Ok(output::line(summaries.map(with_file).collect::<Value>())?);
    }
    let titles =
        ["FILE", "GAME", "LEVEL", "LENGTH", "BYTES", "PLAYERS", "STATUS"].map(String::from);
    Ok(output::table(&std::iter::once(titles).chain(summaries.map(row)).collect::<Vec<_>>())?)
}

fn row(summary: Summary) -> [String; 7] {
    let Summary { id, bytes, status, reason, head, last_tick, players, panic, .. } = summary;
    let [game, level, length] = head.map_or_else(
        || ["-"; 3].map(String::from),
        |head| {
            let ticks = last_tick.unwrap_or(0).saturating_sub(head.first_tick);
            let seconds = ticks / u32::from(head.tick_hz.max(1));
            [head.game, head.level_name, format!("{}:{:02}", seconds / 60, seconds % 60)]
        },
    );
    let status = json!(status).as_str().unwrap_or_default().to_owned();
    let remarks =
        reason.into_iter().chain(panic.map(|panic| format!("the game panicked: {panic}")));
    let remarks: Vec<_> = remarks.collect();
    let status =
        if remarks.is_empty() { status } else { format!("{status} ({})", remarks.join("; ")) };
    let players = format!("{}{}", players.len(), if players.len() < 16 { "" } else { "+" });
    [format!("{id}.tkr"), game, level, length, bytes.to_string(), players, status]
}

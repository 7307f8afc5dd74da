use clap::Args;
use serde_json::json;

use crate::failure::Outcome;
use crate::games::Games;
use crate::output;

#[derive(Args)]
pub(crate) struct ListArgs {
    /// The game whose levels to name
    #[arg(long)]
    game: String,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(args: &ListArgs, games: &Games) -> Outcome {
    let mut bundled = json!({"games": games.names(), "levels": games.chosen(&args.game).levels});
    for game in games.iter().filter(|game| game.level_noun != "level") {
        bundled[format!("{}s", game.level_noun)] = json!(game.levels);
    }
    for (heading, names) in games.iter().flat_map(|game| game.catalogue) {
        bundled[heading] = json!(names);
    }
    Ok(output::result(&bundled, args.json)?)
}

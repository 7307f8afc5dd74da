use clap::Args;

use crate::failure::Outcome;
use crate::games::Games;
use crate::output;

#[derive(Args)]
pub(crate) struct TypesArgs {
    /// The game
    #[arg(long)]
    game: String,
}

pub(crate) fn run(args: &TypesArgs, games: &Games) -> Outcome {
    Ok(output::line((games.chosen(&args.game).typescript)().trim_end())?)
}

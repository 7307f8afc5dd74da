use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::panic::{AssertUnwindSafe, catch_unwind};

use clap::Args;
use miette::miette;
use serde_json::{Value, json};
use tickhost_core::{Content, Game, panic_message};

use crate::failure::Outcome;
use crate::games::Games;
use crate::output;
use crate::values::within;

#[derive(Args)]
pub(crate) struct StormArgs {
    /// By default every game, in turn
    #[arg(long, value_name = "NAME")]
    game: Option<String>,
    /// The first seed. Each chooses one of the game's levels too
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = within(0..=u64::MAX / 2))]
    seed: u64,
    /// How many seeds, for each game
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = within(1..=1_000_000u64))]
    seeds: u64,
    /// Print the totals as JSON
    #[arg(long)]
    json: bool,
}

/// Sums, by name.
pub(crate) type Totals = BTreeMap<String, u64>;

pub(crate) fn run(args: &StormArgs, games: &Games) -> Outcome {
    let chosen = games.iter().filter(|it| args.game.as_ref().is_none_or(|name| name == it.name));
    let mut totals = Totals::from([("failures".into(), 0)]);
    chosen.for_each(|game| (game.storm)(args, &mut totals));
    output::result(&json!(totals), args.json)?;
    match totals["failures"] {
        0 => Ok(()),
        count => Err(miette!("{count} of the storms found a fault").into()),
    }
}

pub(crate) fn blow<G: Game>(args: &StormArgs, totals: &mut Totals) {
    let (mut levels, bar) = (BTreeMap::new(), output::progress(args.seeds, G::NAME));
    for seed in args.seed..args.seed + args.seeds {
        let name = G::LEVELS[(seed % G::LEVELS.len() as u64) as usize];
        let outcome = catch_unwind(AssertUnwindSafe(|| {
            let content = match levels.entry(name) {
                Entry::Occupied(it) => it.into_mut(),
                Entry::Vacant(it) => {
                    it.insert(Content::<G>::bundled(name, 1).map_err(|it| it.to_string())?)
                }
            };
            tickhost_net::storm(content.clone(), seed)
        }));
        let counts = match outcome
            .unwrap_or_else(|panic| Err(format!("a panic: {}", panic_message(&*panic))))
        {
            Ok(report) => json!(report),
            Err(fault) => {
                let program = std::env::args().next().unwrap_or_default();
                bar.suspend(|| eprintln!("{name}: {fault}\n  Replay it with: {program} storm --game {} --seed {seed}", G::NAME));
                json!({"failures": 1})
            }
        };
        let storms = ("storms".to_owned(), Value::from(1));
        for (key, count) in counts.as_object().into_iter().flatten().chain([(&storms.0, &storms.1)])
        {
            *totals.entry(key.clone()).or_default() += count.as_u64().unwrap_or(0);
        }
        bar.inc(1);
    }
}

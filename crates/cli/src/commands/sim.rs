use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::PathBuf;
use std::time::Instant;

use clap::Args;
use miette::miette;
use serde_json::{Value, json};
use tickhost_core::{Game, Setup};
use tickhost_net::{Distribution, Harness};

use crate::args::{LinkArgs, RoomArgs};
use crate::failure::{Failure, Outcome};
use crate::games::Games;
use crate::levels::{self, LevelChoice};
use crate::output::{self, printable, rough, round, spread};
use crate::values::within;

#[derive(Args)]
pub(crate) struct SimArgs {
    /// How many bots play
    #[arg(long, value_name = "N", value_parser = within(0..=1024u16))]
    players: u16,
    /// How many ticks to run
    #[arg(long, value_name = "N", value_parser = within(0..=1_000_000_000u32))]
    ticks: u32,
    #[command(flatten)]
    room: RoomArgs,
    #[command(flatten)]
    link: LinkArgs,
    /// Write a JSON line of all entities for each snapshot
    #[arg(long, value_name = "FILE")]
    trace: Option<PathBuf>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(args: &SimArgs, games: &Games) -> Outcome {
    (games.chosen(&args.room.game).sim)(args)
}

pub(crate) fn simulate<G: Game>(args: &SimArgs) -> Outcome {
    let settings = args.room.host_settings(args.players).map_err(Failure::Usage)?;
    let (content, warnings) = levels::load::<G>(LevelChoice::of(&args.room))?;
    warnings.iter().for_each(|warning| eprintln!("warning: {}", printable(warning)));
    let setup = Setup::new(args.room.seed).with_tick_hz(args.room.tick_hz);
    let mut room = Harness::new(content, setup, settings);
    for _ in 0..args.players {
        room.join_bot(args.link.settings());
    }
    let step_us = tick_through(&mut room, args).map_err(|error| {
        let path = args.trace.clone().unwrap_or_default();
        miette!("{}: cannot write the trace: {error}", path.display())
    })?;
    output::result(&report(&room, &step_us), args.json)?;
    match room.players().find_map(|player| room.client(player).closed()) {
        Some(close) => Err(miette!("a bot was closed: {close}").into()),
        None => Ok(()),
    }
}

/// Runs every tick, and gives the times of the host's steps. Only the trace can fail.
fn tick_through<G: Game>(room: &mut Harness<G>, args: &SimArgs) -> io::Result<Distribution> {
    let mut trace = args.trace.as_ref().map(File::create).transpose()?.map(BufWriter::new);
    let (mut step_us, bar) =
        (Distribution::default(), output::progress(args.ticks.into(), "ticks"));
    for _ in 0..args.ticks {
        room.tick_around(|step| {
            let start = Instant::now();
            step();
            step_us.record(start.elapsed().as_secs_f64() * 1e6);
        });
        if let Some(trace) = trace.as_mut().filter(|_| room.host().is_snapshot_tick()) {
            let simulation = room.host().simulation();
            writeln!(trace, "{}", simulation.view().trace_line(simulation.tick()))?;
        }
        bar.inc(1);
    }
    trace.iter_mut().try_for_each(Write::flush)?;
    Ok(step_us)
}

fn report<G: Game>(room: &Harness<G>, step_us: &Distribution) -> Value {
    let simulation = room.host().simulation();
    let mut counts: BTreeMap<_, _> = G::schema().kinds().iter().map(|it| (it.name, 0)).collect();
    for entity in simulation.view().iter() {
        *counts.entry(entity.info().name).or_default() += 1;
    }
    let counters: BTreeMap<_, _> = simulation.game().counters().into_iter().collect();
    let (snapshots, bytes) = room.host().peers().fold((0, 0), |(snapshots, bytes), (_, peer)| {
        (snapshots + peer.snapshots, bytes + peer.snapshot_bytes)
    });
    let (mut staleness_ms, mut error_m) = (Distribution::default(), Distribution::default());
    for stats in room.players().map(|player| room.client(player).stats()) {
        staleness_ms.merge(&stats.staleness_ms);
        error_m.merge(&stats.prediction_error_m);
    }
    json!({
        "ticks": simulation.tick(),
        "hash": simulation.hash().to_string(),
        "step_us": {
            "mean": rough(step_us.mean()),
            "p99": rough(step_us.quantile(0.99)),
            "max": rough(step_us.max()),
        },
        "snapshot_bytes_mean": rough(bytes as f64 / snapshots.max(1) as f64),
        "staleness_ms": spread(&staleness_ms, rough),
        "prediction_error_m": spread(&error_m, round),
        "counts": counts,
        "counters": counters,
        "out_of_world": counters.get("out_of_world").unwrap_or(&0),
    })
}

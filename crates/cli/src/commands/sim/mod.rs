mod files;

use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::path::PathBuf;
use std::time::Instant;

use clap::Args;
use miette::{Result, miette};
use serde_json::{Value, json};
use tickhost_core::{Game, Mode, Setup, panic_message};
use tickhost_net::{Distribution, Harness};
use tickhost_replay::Subject;

use self::files::Files;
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
    /// Write a recording
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Restore and step again on every tick, and name what is not saved or not deterministic
    #[arg(long)]
    sync_test: bool,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(args: &SimArgs, games: &Games) -> Outcome {
    (games.for_room(&args.room).sim)(args)
}

pub(crate) fn simulate<G: Game>(args: &SimArgs) -> Outcome {
    let mut settings = args.room.host_settings(args.players).map_err(Failure::Usage)?;
    // The report is of the host's own game, so a lockstep room gets a referee.
    if settings.mode.unwrap_or(G::MODE) == Mode::Lockstep {
        settings.mode = Some(Mode::Referee);
    }
    let (content, warnings) = levels::load::<G>(LevelChoice::of(&args.room))?;
    warnings.iter().for_each(|warning| eprintln!("warning: {}", printable(warning)));
    let setup = Setup::new(args.room.seed).with_tick_hz(args.room.tick_hz);
    let subject = Subject::new(&content, setup).with_settings(&settings);
    let mut room = Harness::new(content, setup, settings);
    let mut files = Files::create(args, subject, &mut room)?;
    if args.sync_test {
        room.sync_test();
    }
    for _ in 0..args.players {
        room.join_bot(args.link.settings());
    }
    let run = catch_unwind(AssertUnwindSafe(|| tick_through(&mut room, args, &mut files)));
    match &run {
        Ok(_) => room.host_mut().finish_recording(),
        Err(panic) => room.host_mut().fail_recording(&panic_message(&**panic)),
    }
    files.flush()?;
    let step_us = run.unwrap_or_else(|panic| resume_unwind(panic))?;

    let mut report = report(&room, &step_us);
    if args.sync_test {
        report["desync"] = room.desync().map_or(Value::Null, |desync| {
            let mut found = json!(desync.difference);
            (found["tick"], found["cause"]) = (json!(desync.tick), json!(desync.cause));
            found
        });
    }
    output::result(&report, args.json)?;
    match (room.desync(), room.players().find_map(|player| room.client(player).closed())) {
        (Some(desync), _) => Err(miette!("the sync test failed at {desync}").into()),
        (None, Some(close)) => Err(miette!("a bot was closed: {close}").into()),
        (None, None) => match room.host().lockstep_stats().and_then(|it| it.last_desync) {
            Some(desync) => Err(miette!("a bot diverged by tick {}", desync.tick).into()),
            None => Ok(()),
        },
    }
}

/// Runs every tick, or up to a desync, and gives the times of the host's steps.
fn tick_through<G: Game>(
    room: &mut Harness<G>,
    args: &SimArgs,
    files: &mut Files,
) -> Result<Distribution> {
    let (mut step_us, bar) =
        (Distribution::default(), output::progress(args.ticks.into(), "ticks"));
    while room.host().simulation().tick() < args.ticks && room.desync().is_none() {
        room.tick_around(|step| {
            let start = Instant::now();
            step();
            step_us.record(start.elapsed().as_secs_f64() * 1e6);
        });
        files.follow(room.host())?;
        bar.inc(1);
    }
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
    let mut report = json!({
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
        "lockstep": room.host().lockstep_stats(),
    });
    for (name, count) in counters.into_iter().chain([("out_of_world", 0)]) {
        if report.get(name).is_none() {
            report[name] = count.into();
        }
    }
    report
}

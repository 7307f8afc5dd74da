use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::{Args, ValueEnum};
use miette::{IntoDiagnostic, miette};
use serde_json::{Value, json};
use tickhost_client::{Address, Connection, DebugCommand, Lane, Swarm, SwarmReport, Trust};
use tickhost_net::Close;

use crate::args::LinkArgs;
use crate::failure::{Failure, Outcome};
use crate::games::Games;
use crate::output::{self, printable, rough, round, spread};
use crate::values::within;

#[derive(Args)]
pub(crate) struct BotsArgs {
    /// The server's URL, as `serve` prints it, or a room's, with any path and query
    url: Address,
    /// How many bots play
    #[arg(long, value_name = "N", value_parser = within(1..=4096usize))]
    count: usize,
    /// How long each plays
    #[arg(long, value_name = "N", value_parser = within(0.1..=1_000_000f64))]
    seconds: f64,
    /// What carries inputs and snapshots. UDP falls back to the WebSocket
    #[arg(long, value_enum, default_value = "ws")]
    lane: LaneArg,
    /// An account's JWT, once for each bot. Bots without one are guests
    #[arg(long, value_name = "T")]
    token: Vec<String>,
    /// Trust the certificates in this PEM file, and not the system's
    #[arg(long, value_name = "FILE")]
    ca_cert: Option<PathBuf>,
    /// A debug command that each bot sends halfway through
    #[arg(long, value_name = "COMMAND", value_enum)]
    debug: Option<DebugArg>,
    #[command(flatten)]
    link: LinkArgs,
    /// What the bots' choices follow from
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum LaneArg {
    Ws,
    Udp,
}

#[derive(Clone, Copy, ValueEnum)]
enum DebugArg {
    CutLane,
    ResetLevel,
}

impl BotsArgs {
    fn swarm(&self) -> miette::Result<Swarm> {
        if self.token.len() > self.count {
            let (tokens, count) = (self.token.len(), self.count);
            return Err(miette!("--token is given {tokens} times, and --count is {count}"));
        }
        let trust = self.ca_cert.as_deref().map(trust).transpose()?.unwrap_or_default();
        let duration = Duration::from_secs_f64(self.seconds);
        let mut swarm = Swarm::new(self.url.clone().trusting(trust), self.count, duration);
        (swarm.link, swarm.seed) = (self.link.settings(), self.seed);
        swarm.tokens.clone_from(&self.token);
        swarm.lane = match self.lane {
            LaneArg::Ws => Lane::Ws,
            LaneArg::Udp => Lane::Udp,
        };
        swarm.debug = self.debug.map(|command| match command {
            DebugArg::CutLane => (DebugCommand::CutLane, duration / 2),
            DebugArg::ResetLevel => (DebugCommand::ResetLevel, duration / 2),
        });
        Ok(swarm)
    }
}

fn trust(file: &Path) -> miette::Result<Trust> {
    let pem = std::fs::read(file).map_err(|it| miette!("cannot read {}: {it}", file.display()))?;
    Trust::from_pem(&pem).map_err(|error| miette!("{}: {error}", file.display()))
}

pub(crate) fn run(args: BotsArgs, games: &Games) -> Outcome {
    let swarm = args.swarm().map_err(Failure::Usage)?;
    let report = tokio::runtime::Runtime::new().into_diagnostic()?.block_on(async {
        let bar = output::progress(args.seconds.ceil() as u64, "s");
        let mut playing = std::pin::pin!(play(swarm, games));
        loop {
            match tokio::time::timeout(Duration::from_secs(1), &mut playing).await {
                Ok(report) => {
                    break report.unwrap_or_else(|it| SwarmReport::all_refused(args.count, it));
                }
                Err(_) => bar.inc(1),
            }
        }
    });
    output::result(&describe(&report), args.json)?;
    let (refused, dropped) = (report.refused.len(), report.dropped.len());
    match report.refused.iter().chain(&report.dropped).next().map(|it| printable(&it.to_string())) {
        Some(why) => Err(miette!("{refused} refused and {dropped} dropped: {why}").into()),
        None => Ok(()),
    }
}

async fn play(swarm: Swarm, games: &Games) -> Result<SwarmReport, Close> {
    let first = Connection::open(&swarm.address).await?;
    let game = games.find(first.game()).ok_or_else(|| {
        let (theirs, ours) = (first.game(), games.names().join(", "));
        Close::new(
            Close::OTHER_VERSION,
            format!("the room runs {theirs:.32?}, and this build has {ours}"),
        )
    })?;
    Ok((game.swarm)(swarm, first).await)
}

fn describe(report: &SwarmReport) -> Value {
    let closes = |closes: &[Close]| -> Value {
        closes.iter().map(|close| json!({"code": close.code, "reason": close.reason})).collect()
    };
    json!({
        "joined": report.names.len(),
        "dropped": report.dropped.len(),
        "drops": closes(&report.dropped),
        "resumed": report.resumed,
        "refused": closes(&report.refused),
        "names": report.names,
        "lanes": {"ws": report.names.len() - report.on_udp, "udp": report.on_udp},
        "fallbacks": report.fallbacks,
        "notices": report.notices,
        "snapshots_per_s": rough(report.snapshots_per_s()),
        "down_bytes_per_s": rough(report.down_bytes_per_s()),
        "staleness_ms": spread(&report.staleness_ms, rough),
        "prediction_error_m": spread(&report.prediction_error_m, round),
        "presses": {"sent": report.presses_sent, "taken": report.presses_taken},
        "hashes": report.hashes,
        "resyncs": report.resyncs,
        "late_inputs": report.late_inputs,
        "longest_gap_ms": rough(report.longest_gap.as_secs_f64() * 1000.0),
        "migrations": report.migrations,
    })
}

use std::io::{self, IsTerminal};
use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr};
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use clap::{Args, ValueEnum};
use miette::{IntoDiagnostic, Result, bail, miette};
use tickhost_core::Setup;
use tickhost_net::HostSettings;
use tickhost_server::{Page, RoomDef, Server, ServerSettings, StartError};
use tracing::level_filters::LevelFilter;

use super::processes;
use super::signals::{Signals, Stop};
use super::watch::Watch;
use crate::args::RoomArgs;
use crate::backend_args::BackendArgs;
use crate::failure::{Failure, Outcome};
use crate::fleet_args::FleetArgs;
use crate::games::Games;
use crate::lane_args::LaneArgs;
use crate::levels::LevelChoice;
use crate::output;
use crate::record_args::RecordArgs;
use crate::rules;
use crate::save_args::SaveArgs;
use crate::server_args::{AccessArgs, LimitArgs, RoomsArgs};
use crate::values::{socket_addr, switch, within};

#[derive(Args)]
pub(crate) struct ServeArgs {
    /// Where to listen. Port 0 takes any free one
    #[arg(long, default_value = "127.0.0.1:7777", value_parser = socket_addr)]
    addr: SocketAddr,
    #[command(flatten)]
    pub(crate) room: RoomArgs,
    /// The most players in a room
    #[arg(long, value_name = "N", default_value_t = HostSettings::default().seats)]
    #[arg(value_parser = within(1..=1024u16))]
    seats: u16,
    /// The most spectators in a room
    #[arg(long, value_name = "N", default_value_t = HostSettings::default().spectators)]
    #[arg(value_parser = within(0..=1024u16))]
    spectators: u16,
    /// How long a dropped player's seat waits
    #[arg(long, value_name = "S", default_value_t = HostSettings::default().grace.as_secs_f64())]
    #[arg(value_parser = within(0.0..=3600f64))]
    grace_s: f64,
    /// The largest level, compressed, that rides in the welcome. A larger one goes by its hash
    #[arg(long, value_name = "N", default_value_t = HostSettings::default().inline_level_bytes)]
    #[arg(value_parser = within(0..=16usize << 20))]
    inline_level_bytes: usize,
    /// Threads that step rooms [default: one a core]
    #[arg(long, value_name = "N", value_parser = within(1..=1024usize))]
    workers: Option<usize>,
    /// Let clients cut their lane, reset the level and give the game's debug commands
    #[arg(long, value_name = "BOOL", default_value_t = false, action = clap::ArgAction::Set)]
    #[arg(num_args = 0..=1, default_missing_value = "true", value_parser = switch)]
    debug_commands: bool,
    /// Reload the level and the game file whenever they are saved
    #[arg(long, value_name = "BOOL", default_value_t = false, action = clap::ArgAction::Set)]
    #[arg(num_args = 0..=1, default_missing_value = "true", value_parser = switch)]
    dev: bool,
    /// Shut down when standard input ends, so as not to outlive the program that started it
    #[arg(long, value_name = "BOOL", default_value_t = false, action = clap::ArgAction::Set)]
    #[arg(num_args = 0..=1, default_missing_value = "true", value_parser = switch)]
    stop_with_stdin: bool,
    /// The largest checkpoint that a lockstep room takes from a client
    #[arg(long, value_name = "N", default_value_t = HostSettings::default().max_checkpoint_bytes)]
    #[arg(value_parser = within(1024..=4u32 << 20))]
    max_checkpoint_bytes: u32,
    /// Serve the page from this folder
    #[arg(long, value_name = "DIR")]
    web_dir: Option<PathBuf>,
    /// How logs are written to stderr
    #[arg(long, value_name = "FORMAT", value_enum, default_value = "text")]
    log_format: LogFormat,
    /// The least severe logs to write: off, error, warn, info, debug or trace
    #[arg(long, value_name = "LEVEL", default_value = "info")]
    log_level: LevelFilter,
    /// A TOML file with these flags as its keys. A flag beats a variable, which beats the file
    #[arg(long, value_name = "FILE")]
    pub(crate) config: Option<PathBuf>,
    #[command(flatten)]
    pub(crate) rooms: RoomsArgs,
    #[command(flatten)]
    pub(crate) access: AccessArgs,
    #[command(flatten)]
    record: RecordArgs,
    #[command(flatten)]
    saves: SaveArgs,
    #[command(flatten)]
    backend: BackendArgs,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten, next_help_heading = "Lanes")]
    lanes: LaneArgs,
    #[command(flatten)]
    fleet: FleetArgs,
}

#[derive(Clone, Copy, ValueEnum)]
enum LogFormat {
    Text,
    Json,
}

impl ServeArgs {
    /// Checks what no single flag's parser can.
    pub(crate) fn validate(&self) -> Result<(HostSettings, ServerSettings)> {
        if let Some(folder) = self.web_dir.as_ref().filter(|it| !it.join("index.html").is_file()) {
            bail!(
                help = "give --web-dir the folder of a built page",
                "{} holds no index.html",
                folder.display()
            );
        }
        let mut host = self.room.host_settings(self.seats)?;
        host.grace = Duration::from_secs_f64(self.grace_s);
        host.debug_commands = self.debug_commands;
        host.spectators = self.spectators;
        host.max_checkpoint_bytes = self.max_checkpoint_bytes;
        host.inline_level_bytes = self.inline_level_bytes;

        let mut settings = ServerSettings::new(self.addr);
        settings.rooms = self.rooms.settings();
        settings.rooms.level_seed = self.room.seed;
        if !self.room.rule.is_empty() {
            let given = self.room.rule.clone();
            settings.rooms.amend_game_files = Some(Arc::new(move |file: Option<&str>| {
                rules::merge(file, &given)
                    .map_err(|error| format!("the game file is not JSON: {error}"))
            }));
        }
        settings.access = self.access.settings()?;
        settings.limits = self.limits.settings();
        settings.lanes = self.lanes.settings();
        settings.record = self.record.settings()?;
        settings.saves = Some(self.saves.store()?);
        self.backend.apply(&mut settings.rooms, self.saves.database())?;
        settings.tls = self.access.tls()?;
        settings.fleet = self.fleet.settings(&settings)?;
        if self.fleet.processes > 1 {
            processes::check(&settings, self.fleet.processes)?;
        }
        Ok((host, settings))
    }
}

pub(crate) fn run(args: ServeArgs, games: &Games, page: Page) -> Outcome {
    start_logs(args.log_format, args.log_level);
    let (host, mut settings) = args.validate().map_err(Failure::Usage)?;
    // Clients can work out the level's seed, so the game's own must not follow from it.
    let secret = getrandom::u64().map_err(|error| miette!("cannot get a random seed: {error}"))?;
    let setup = Setup::new(secret).with_tick_hz(args.room.tick_hz);
    let (game, level) = (games.for_room(&args.room), LevelChoice::of(&args.room));
    let load = || (game.room)(level, setup, host.clone());
    let watch = Watch { files: level.files(game.levels), load: &load };

    settings.rooms.games = games.defs();
    settings.workers = args.workers.and_then(NonZeroUsize::new).unwrap_or(settings.workers);
    (settings.debug_commands, settings.dev) = (args.debug_commands, args.dev);
    settings.page = args.web_dir.clone().map_or(page, Page::directory);
    let (count, index) = (args.fleet.processes, processes::index());
    if let Some(index) = index {
        processes::adapt(&mut settings, index);
        // The processes share the cores.
        let share = NonZeroUsize::new(settings.workers.get().div_ceil(count.into()));
        settings.workers = share.filter(|_| args.workers.is_none()).unwrap_or(settings.workers);
    }
    Ok(tokio::runtime::Runtime::new().into_diagnostic()?.block_on(async {
        let (stamps, room) = (watch.stamps(), load()?);
        let signals = Signals::listen(args.stop_with_stdin || index.is_some()).into_diagnostic()?;
        if count > 1 && index.is_none() {
            drop(room);
            return processes::supervise(count, signals).await;
        }
        let wait = settings.fleet.agones.map(|_| Duration::from_secs_f64(args.fleet.agones_wait_s));
        let server = start(settings, room).await?;
        tokio::select! {
            () = until_stopped(&server, signals, wait.unwrap_or_default()) => {}
            never = watch.run(&server, stamps), if args.dev => match never {},
        }
        tracing::info!("shutting down");
        server.shutdown().await;
        Result::<()>::Ok(())
    })?)
}

async fn start(settings: ServerSettings, room: RoomDef) -> Result<Server> {
    let scheme = if settings.tls.is_some() { "https" } else { "http" };
    let server = Server::start(settings, room).await.map_err(|error| match error {
        StartError::PortInUse(_) => {
            miette!(help = "stop what is using it, or choose another port with --addr", "{error}")
        }
        StartError::UdpPortInUse(_) => {
            miette!(help = "stop what is using it, or choose another with --udp-addr", "{error}")
        }
        _ => miette!("{error}"),
    })?;
    output::line(format_args!("{scheme}://{}", reachable(server.addr())))?;
    Ok(server)
}

/// A drain that no SIGTERM began is followed by a `wait` for one, since Agones would take an earlier
/// exit for a crash.
async fn until_stopped(server: &Server, mut signals: Signals, wait: Duration) {
    let mut is_terminated = false;
    loop {
        let stop = tokio::select! {
            () = server.drained() => break,
            stop = signals.next() => stop,
        };
        // A child may get one SIGTERM from a service manager, and the same from its supervisor.
        if stop == Stop::Now || is_terminated && processes::index().is_none() {
            return;
        }
        is_terminated = true;
        server.drain();
    }
    if !is_terminated {
        let _ = tokio::time::timeout(wait, signals.next()).await;
    }
}

/// An address that a browser on this machine can open.
fn reachable(addr: SocketAddr) -> SocketAddr {
    match addr {
        _ if !addr.ip().is_unspecified() => addr,
        SocketAddr::V4(_) => (Ipv4Addr::LOCALHOST, addr.port()).into(),
        SocketAddr::V6(_) => (Ipv6Addr::LOCALHOST, addr.port()).into(),
    }
}

fn start_logs(format: LogFormat, level: LevelFilter) {
    let colour = io::stderr().is_terminal() && std::env::var_os("NO_COLOR").is_none();
    let logs = tracing_subscriber::fmt()
        .with_writer(io::stderr)
        .with_max_level(level)
        .with_target(false)
        .log_internal_errors(false);
    // A binary that has set up logs of its own keeps them.
    let _ = match format {
        LogFormat::Text => logs.with_ansi(colour).try_init(),
        LogFormat::Json => {
            std::panic::set_hook(Box::new(|panic| {
                tracing::error!(panic = panic.to_string(), "a thread panicked");
            }));
            logs.json().flatten_event(true).try_init()
        }
    };
}

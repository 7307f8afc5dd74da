//! The commands, and the flags that more than one of them takes.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::builder::PossibleValuesParser;
use clap::{Args, CommandFactory, FromArgMatches, Parser};
use miette::{Result, bail};
use tickhost_core::{Mode, Setup};
use tickhost_net::{HostSettings, LinkSettings};

use crate::commands::{
    bots, check, completions, export, import, list, new, replay, serve, sim, storm, types,
};
use crate::failure::Failure;
use crate::games::Games;
use crate::rules::Rule;
use crate::settings::{self, SettingsFile};
use crate::values::within;

/// A multiplayer physics server. With no command, it serves.
#[derive(Parser)]
#[command(name = "tickhost", version)]
pub(crate) enum Command {
    /// Run a server, and print its URL
    Serve(Box<serve::ServeArgs>),
    /// Run one room flat out, with bots and no sockets
    Sim(sim::SimArgs),
    /// Run rooms through seeded faults in virtual time, and check that nothing goes wrong
    Storm(storm::StormArgs),
    /// Play in a server's room with bots
    Bots(bots::BotsArgs),
    /// Validate levels, encounters, game files and settings files
    Check(check::CheckArgs),
    /// Make a JSON level of a glTF model or an OpenStreetMap extract
    Import(import::ImportArgs),
    /// List, verify, compare and export recordings
    #[command(subcommand)]
    Replay(replay::ReplayCommand),
    /// Name the bundled games, levels and encounters
    List(list::ListArgs),
    /// Print a game's entities, buttons and input as TypeScript
    Types(types::TypesArgs),
    /// Write a small, complete game to start your own from
    New(new::NewArgs),
    /// Write the page's files, for a static host such as itch.io
    Export(export::ExportArgs),
    /// Print a shell's completions
    Completions(completions::CompletionsArgs),
}

/// Reads the arguments, and for `serve` the variables and the settings file too.
pub(crate) fn parse(mut args: Vec<OsString>, games: &Games) -> Result<Command, Failure> {
    let is_serve_flag = |arg: &OsString| {
        arg.to_string_lossy().starts_with('-')
            && !matches!(arg.to_str(), Some("-h" | "--help" | "-V" | "--version"))
    };
    if args.get(1).is_none_or(is_serve_flag) {
        args.insert(args.len().min(1), "serve".into());
    }
    let read =
        |command: clap::Command| Command::from_arg_matches(&command.try_get_matches_from(&args)?);
    let command = definition(games).mut_subcommand("serve", settings::with_variables);
    let parsed = read(command.clone())?;
    let Command::Serve(serve) = &parsed else { return Ok(parsed) };
    let Some(path) = &serve.config else { return Ok(parsed) };
    let file = SettingsFile::read(path, games).map_err(Failure::Usage)?;
    Ok(read(command.mut_subcommand("serve", |serve| file.as_defaults(serve)))?)
}

/// The commands, with this build's games as the values of each `--game`.
pub(crate) fn definition(games: &Games) -> clap::Command {
    let (names, default) = (games.names(), games.default().name);
    Command::command().mut_subcommands(|command| {
        command.mut_args(|arg| {
            if arg.get_long() != Some("game") {
                return arg;
            }
            let arg = arg.value_parser(PossibleValuesParser::new(&names));
            if arg.is_required_set() { arg.default_value(default).required(false) } else { arg }
        })
    })
}

// What a room is opened with.
#[derive(Args)]
pub(crate) struct RoomArgs {
    /// The game
    #[arg(long)]
    pub(crate) game: String,
    /// A bundled level or encounter, or the file of one [default: the game's first]
    #[arg(long, value_name = "NAME|FILE")]
    pub(crate) level: Option<String>,
    /// The game's rules [default: those that come with the level]
    #[arg(long, value_name = "FILE")]
    pub(crate) game_file: Option<PathBuf>,
    /// One of the game's rules, over those of each level's file. The value is JSON or a bare word
    #[arg(long, value_name = "KEY=VALUE", value_delimiter = ';')]
    pub(crate) rule: Vec<Rule>,
    /// What a bundled level is generated from
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub(crate) seed: u64,
    /// Who steps the game: snapshots, lockstep or referee [default: the game's own]
    #[arg(long)]
    mode: Option<Mode>,
    /// Ticks a second
    #[arg(long, value_name = "N", default_value_t = Setup::new(0).tick_hz)]
    #[arg(value_parser = within(10..=240u16))]
    pub(crate) tick_hz: u16,
    /// Snapshots a second, up to the tick rate [default: 20]
    #[arg(long, value_name = "N", value_parser = within(1..=240u16))]
    snapshot_hz: Option<u16>,
    /// How far a player sees
    #[arg(long, value_name = "M", default_value_t = HostSettings::default().interest_radius_m)]
    #[arg(value_parser = within(1.0..=20_000f32))]
    interest_radius_m: f32,
    /// The most bytes in a snapshot
    #[arg(long, value_name = "N", default_value_t = HostSettings::default().snapshot_budget_bytes)]
    #[arg(value_parser = within(128..=65_000usize))]
    snapshot_budget_bytes: usize,
}

impl RoomArgs {
    pub(crate) fn host_settings(&self, seats: u16) -> Result<HostSettings> {
        let mut settings = HostSettings::default();
        let tick_hz = self.tick_hz;
        settings.snapshot_hz = match self.snapshot_hz {
            Some(hz) if hz > tick_hz => bail!(
                help = "lower --snapshot-hz, or raise --tick-hz",
                "{hz} snapshots a second cannot be made of {tick_hz} ticks"
            ),
            chosen => chosen.unwrap_or(settings.snapshot_hz.min(tick_hz)),
        };
        settings.interest_radius_m = self.interest_radius_m;
        settings.snapshot_budget_bytes = self.snapshot_budget_bytes;
        (settings.seats, settings.mode) = (seats, self.mode);
        Ok(settings)
    }
}

// The simulated link of each bot.
#[derive(Args)]
pub(crate) struct LinkArgs {
    /// The round trip to simulate
    #[arg(long, value_name = "MS", default_value_t = 0.0, value_parser = within(0.0..=2000f32))]
    rtt_ms: f32,
    /// How widely the delay varies, each way
    #[arg(long, value_name = "MS", default_value_t = 0.0, value_parser = within(0.0..=2000f32))]
    jitter_ms: f32,
    /// The share of messages to lose, each way
    #[arg(long, value_name = "0..1", default_value_t = 0.0, value_parser = within(0.0..=1f32))]
    loss: f32,
}

impl LinkArgs {
    pub(crate) fn settings(&self) -> LinkSettings {
        LinkSettings::new(self.rtt_ms).with_jitter(self.jitter_ms).with_loss(self.loss)
    }
}

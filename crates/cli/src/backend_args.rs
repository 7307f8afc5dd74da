//! The flags of `serve` about runs and moderation.

use std::time::Duration;

use clap::{Args, ValueEnum};
use miette::{Result, miette};
use tickhost_server::{Moderation, ResultWebhook, RoomSettings, SqliteSaves};

use crate::values::{bearer, within};

#[derive(Args)]
#[command(next_help_heading = "Runs and chat")]
pub(crate) struct BackendArgs {
    /// The most runs, counting those on their way
    #[arg(long, value_name = "N", default_value_t = RoomSettings::default().max_runs)]
    #[arg(value_parser = within(0..=10_000usize))]
    max_runs: usize,
    /// How long a dropped player's seat waits, in a run
    #[arg(long, value_name = "S", value_parser = within(0.0..=3600f64))]
    #[arg(default_value_t = RoomSettings::default().run_grace.as_secs_f64())]
    run_grace_s: f64,
    /// Post each run's result to this URL. It waits in the --saves file until it is accepted
    #[arg(long, value_name = "URL")]
    run_webhook: Option<String>,
    /// Have the lines of public rooms checked at this URL
    #[arg(long, value_name = "URL")]
    moderation_webhook: Option<String>,
    /// The bearer token that it is sent
    #[arg(long, value_name = "SECRET")]
    moderation_secret: Option<String>,
    /// What becomes of a line that it does not answer for
    #[arg(long, value_name = "WHAT", value_enum, default_value = "hide")]
    moderation_down: Unchecked,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Unchecked {
    Hide,
    Show,
}

impl BackendArgs {
    pub(crate) fn apply(&self, rooms: &mut RoomSettings, database: SqliteSaves) -> Result<()> {
        let secret = bearer("moderation secret", self.moderation_secret.as_deref())?;
        let moderation = self.moderation_webhook.as_ref().map(|url| Moderation::new(url, secret));
        let webhook = self.run_webhook.as_ref().map(|url| ResultWebhook::new(url, database));
        (rooms.max_runs, rooms.run_grace) =
            (self.max_runs, Duration::from_secs_f64(self.run_grace_s));
        rooms.run_webhook = webhook.transpose().map_err(|error| miette!("{error}"))?;
        rooms.moderation = moderation.transpose().map_err(|error| miette!("{error}"))?;
        rooms
            .moderation
            .iter_mut()
            .for_each(|it| it.shows_unchecked = self.moderation_down == Unchecked::Show);
        Ok(())
    }
}

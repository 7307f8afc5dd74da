//! The flags of `serve` about saves.

use std::path::PathBuf;
use std::sync::Arc;

use clap::Args;
use miette::{Result, miette};
use tickhost_server::{SaveStore, SqliteSaves, WebhookSaves};

use crate::values::bearer;

#[derive(Args)]
#[command(next_help_heading = "Saves")]
pub(crate) struct SaveArgs {
    /// The SQLite file for games' saves. It is made when the first is stored
    #[arg(long, value_name = "FILE", default_value = "saves.sqlite")]
    saves: PathBuf,
    /// Keep saves at this URL instead: a POST stores one, and a GET gives it back
    #[arg(long, value_name = "URL")]
    save_webhook: Option<String>,
    /// The bearer token that the webhook is sent
    #[arg(long, value_name = "SECRET")]
    save_webhook_secret: Option<String>,
}

impl SaveArgs {
    pub(crate) fn database(&self) -> SqliteSaves {
        SqliteSaves::new(&self.saves)
    }

    pub(crate) fn store(&self) -> Result<Arc<dyn SaveStore>> {
        let Some(url) = &self.save_webhook else {
            return Ok(Arc::new(self.database()));
        };
        let secret = bearer("save webhook secret", self.save_webhook_secret.as_deref())?;
        let webhook = WebhookSaves::new(url, secret);
        Ok(Arc::new(webhook.map_err(|error| miette!("{error}"))?))
    }
}

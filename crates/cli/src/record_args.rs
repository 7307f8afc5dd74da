//! The flags of `serve` about recordings.

use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use miette::{Result, bail};
use tickhost_server::RecordSettings;

use crate::values::within;

#[derive(Args)]
#[command(next_help_heading = "Recordings")]
pub(crate) struct RecordArgs {
    /// Record every room into this folder, and serve what is in it
    #[arg(long, value_name = "DIR")]
    record: Option<PathBuf>,
    /// Delete the oldest recordings while they take more megabytes than this [default: no limit]
    #[arg(long, value_name = "MB", value_parser = within(0.1..=1e9f64))]
    record_max_mb: Option<f64>,
    /// Delete recordings that are older than this [default: no limit]
    #[arg(long, value_name = "DAYS", value_parser = within(0.0001..=1e5f64))]
    record_max_days: Option<f64>,
}

impl RecordArgs {
    pub(crate) fn settings(&self) -> Result<Option<RecordSettings>> {
        let Some(folder) = &self.record else {
            if self.record_max_mb.or(self.record_max_days).is_some() {
                bail!(
                    help = "give --record a folder",
                    "there is a limit on recordings, but none are made"
                );
            }
            return Ok(None);
        };
        let mut settings = RecordSettings::new(folder);
        settings.retention.max_bytes = self.record_max_mb.map(|mb| (mb * 1e6) as u64);
        settings.retention.max_age =
            self.record_max_days.map(|days| Duration::from_secs_f64(days * 86_400.0));
        Ok(Some(settings))
    }
}

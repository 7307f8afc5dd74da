//! Options come as JSON, so that new ones change no function and no struct.

use std::ffi::c_char;
use std::net::SocketAddr;
use std::path::PathBuf;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use tickhost_client::Lane;

use crate::boundary::{Result, optional_text};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct JoinOptions {
    #[serde(default)]
    pub(crate) lane: LaneName,
    pub(crate) token: Option<String>,
    #[serde(default)]
    pub(crate) spectate: bool,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum LaneName {
    #[default]
    Udp,
    Ws,
}

impl From<LaneName> for Lane {
    fn from(name: LaneName) -> Self {
        match name {
            LaneName::Udp => Self::Udp,
            LaneName::Ws => Self::Ws,
        }
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct HostOptions {
    pub(crate) addr: Option<SocketAddr>,
    pub(crate) game: Option<String>,
    pub(crate) level: Option<String>,
    pub(crate) level_text: Option<String>,
    pub(crate) game_file_text: Option<String>,
    #[serde(default)]
    pub(crate) seed: u64,
    pub(crate) seats: Option<u16>,
    pub(crate) web_dir: Option<PathBuf>,
}

/// Null gives the defaults.
pub(crate) unsafe fn read<T: DeserializeOwned>(options: *const c_char) -> Result<T> {
    let json = unsafe { optional_text(options, "options") }?.unwrap_or("{}");
    Ok(serde_json::from_str(json).map_err(|error| format!("`options`: {error}"))?)
}

//! The flags of `serve` for a server that is one of many.

use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use miette::{Result, bail, miette};
use tickhost_server::{
    AgonesSettings, AllocatorSettings, FleetSettings, RegistrySettings, ServerSettings, ServerUrl,
};

use crate::values::{bearer, within};

/// Agones sets it in every game container.
const SIDECAR_PORT: &str = "AGONES_SDK_HTTP_PORT";

#[derive(Args)]
#[command(next_help_heading = "Fleet")]
pub(crate) struct FleetArgs {
    /// Run this many servers, on consecutive ports, and restart any that ends
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = within(1..=256u16))]
    pub(crate) processes: u16,
    /// The longest that rooms play on after SIGTERM
    #[arg(long, value_name = "S", value_parser = within(0.0..=604_800f64))]
    #[arg(default_value_t = FleetSettings::default().drain_time.as_secs_f64())]
    drain_s: f64,
    /// The server that takes the rooms after SIGTERM. It must have the same room secret
    #[arg(long, value_name = "URL")]
    drain_to: Option<ServerUrl>,
    /// This server's name [default: its GameServer's, or a random one]
    #[arg(long, value_name = "ID", value_parser = server_id)]
    server_id: Option<String>,
    /// Where players reach this server. It may hold {port}, {name} and {address}
    #[arg(long, value_name = "URL")]
    public_url: Option<ServerUrl>,
    /// Where backends reach it, for the heartbeat [default: where it listens]
    #[arg(long, value_name = "URL")]
    internal_url: Option<ServerUrl>,
    /// Post a heartbeat here every 5 s
    #[arg(long, value_name = "URL")]
    registry_url: Option<String>,
    /// The bearer token that the registry is sent
    #[arg(long, value_name = "SECRET")]
    registry_secret: Option<String>,
    /// The Agones allocator service, which finds servers for new rooms and for those of a drain
    #[arg(long, value_name = "URL")]
    allocator_url: Option<ServerUrl>,
    /// The Fleet to allocate from
    #[arg(long, value_name = "NAME")]
    allocator_fleet: Option<String>,
    /// That Fleet's namespace
    #[arg(long, value_name = "NAME", default_value = "default")]
    allocator_namespace: String,
    /// The PEM client certificate for the allocator
    #[arg(long, value_name = "FILE")]
    allocator_cert: Option<PathBuf>,
    /// That certificate's PEM private key
    #[arg(long, value_name = "FILE")]
    allocator_key: Option<PathBuf>,
    /// The PEM certificates to trust for the allocator [default: the system's]
    #[arg(long, value_name = "FILE")]
    allocator_ca: Option<PathBuf>,
    /// How this server reaches an allocated one. It may also hold {name} and {pod_ip}
    #[arg(long, value_name = "URL", default_value = "http://{address}:{port}")]
    allocator_server_url: ServerUrl,
    /// Under Agones, how long an allocation waits for its room, and an empty server for another
    #[arg(long, value_name = "S", value_parser = within(0.1..=604_800f64))]
    #[arg(default_value_t = AgonesSettings::new(0).idle_timeout.as_secs_f64())]
    agones_idle_s: f64,
    /// Under Agones, how long a server that has shut down waits for SIGTERM
    #[arg(long, value_name = "S", default_value_t = 30.0, value_parser = within(0.0..=3600f64))]
    pub(crate) agones_wait_s: f64,
}

impl FleetArgs {
    /// `server` has all its other settings.
    pub(crate) fn settings(&self, server: &ServerSettings) -> Result<FleetSettings> {
        let has_peers = self.drain_to.is_some() || self.allocator_url.is_some();
        if has_peers && server.access.room_secret.is_none() {
            bail!(
                help = "give every server the same --room-secret",
                "servers need a room secret to move or place rooms"
            );
        }
        let mut settings = FleetSettings::default();
        settings.id = self.server_id.clone();
        settings.public_url = self.public_url.clone();
        settings.internal_url = self.internal_url.clone();
        settings.drain_time = Duration::from_secs_f64(self.drain_s);
        settings.drain_to = self.drain_to.clone();
        settings.registry = self.registry()?;
        settings.allocator = self.allocator()?;
        settings.agones = self.agones()?;
        Ok(settings)
    }

    fn registry(&self) -> Result<Option<RegistrySettings>> {
        let Some(url) = &self.registry_url else { return Ok(None) };
        let root = url.split('?').next().unwrap_or_default();
        if !url.to_ascii_lowercase().starts_with("http") || root.parse::<ServerUrl>().is_err() {
            bail!("--registry-url is not an http or https URL");
        }
        let secret =
            bearer("registry secret", self.registry_secret.as_deref())?.ok_or_else(|| {
                miette!(
                    help = "set --registry-secret",
                    "a registry needs a secret to trust a heartbeat"
                )
            })?;
        Ok(Some(RegistrySettings::new(url, secret)))
    }

    fn allocator(&self) -> Result<Option<AllocatorSettings>> {
        let Some(url) = self.allocator_url.clone() else { return Ok(None) };
        let fleet = self.allocator_fleet.clone().ok_or_else(|| {
            miette!(help = "set --allocator-fleet", "the allocator needs the name of a Fleet")
        })?;
        if self.allocator_cert.is_some() != self.allocator_key.is_some() {
            bail!(help = "give both, or neither", "--allocator-cert goes with --allocator-key");
        }
        let mut settings = AllocatorSettings::new(url, fleet);
        settings.namespace = self.allocator_namespace.clone();
        settings.identity = self.allocator_cert.clone().zip(self.allocator_key.clone());
        settings.ca = self.allocator_ca.clone();
        settings.server_url = self.allocator_server_url.clone();
        Ok(Some(settings))
    }

    fn agones(&self) -> Result<Option<AgonesSettings>> {
        let Some(port) = std::env::var_os(SIDECAR_PORT).filter(|port| !port.is_empty()) else {
            return Ok(None);
        };
        let port = within(1..=u16::MAX)(port.to_string_lossy().trim());
        let mut settings = AgonesSettings::new(port.map_err(|it| miette!("{SIDECAR_PORT}: {it}"))?);
        settings.idle_timeout = Duration::from_secs_f64(self.agones_idle_s);
        Ok(Some(settings))
    }
}

fn server_id(text: &str) -> Result<String, &'static str> {
    let is_plain = text.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-._".contains(&byte));
    let id = (is_plain && (1..=128).contains(&text.len())).then(|| text.to_owned());
    id.ok_or("expected up to 128 letters, digits, dots, - and _")
}

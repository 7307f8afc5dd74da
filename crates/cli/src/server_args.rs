//! The flags of `serve` about its rooms, who may come in, and its limits.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use clap::{ArgAction, Args, ValueEnum};
use miette::{Result, bail, miette};
use tickhost_auth::{JwtSettings, JwtVerifier, Verifier};
use tickhost_server::{AccessSettings, Limits, Network, Origin, RoomSettings, TlsFiles};

use crate::values::{bearer, switch, within};

#[derive(Args)]
#[command(next_help_heading = "Rooms")]
pub(crate) struct RoomsArgs {
    /// Keep no room open at /ws
    #[arg(long, value_name = "BOOL", default_value_t = false, action = ArgAction::Set)]
    #[arg(num_args = 0..=1, default_missing_value = "true", value_parser = switch)]
    no_default_room: bool,
    /// How long any other room stays open when it is empty
    #[arg(long, value_name = "S", value_parser = within(1..=604_800u64))]
    #[arg(default_value_t = RoomSettings::default().idle_timeout.as_secs())]
    room_idle_s: u64,
    /// Open no room while this many play
    #[arg(long, value_name = "N", value_parser = within(1..=1_000_000usize))]
    #[arg(default_value_t = RoomSettings::default().capacity)]
    capacity: usize,
    /// The most rooms
    #[arg(long, value_name = "N", value_parser = within(1..=10_000usize))]
    #[arg(default_value_t = RoomSettings::default().max_rooms)]
    max_rooms: usize,
    /// Open no room while the p95 step is longer than this
    #[arg(long, value_name = "MS", value_parser = within(0.001..=10_000f64))]
    #[arg(default_value_t = RoomSettings::default().max_step.as_secs_f64() * 1e3)]
    max_step_ms: f64,
    /// A worker that is busy for more than this share of its time slows its snapshots, and no room opens
    #[arg(long, value_name = "SHARE", value_parser = within(0.1..=1f32))]
    #[arg(default_value_t = RoomSettings::default().max_load)]
    max_load: f32,
    /// Where the level and the game file of a room request may be fetched from
    #[arg(long, value_name = "ORIGIN,...", value_delimiter = ',', value_parser = web_origin)]
    game_file_origins: Vec<Origin>,
}

impl RoomsArgs {
    pub(crate) fn settings(&self) -> RoomSettings {
        let mut settings = RoomSettings::default();
        settings.default_room = !self.no_default_room;
        settings.idle_timeout = Duration::from_secs(self.room_idle_s);
        settings.capacity = self.capacity;
        settings.max_rooms = self.max_rooms;
        settings.max_load = self.max_load;
        settings.max_step = Duration::from_secs_f64(self.max_step_ms / 1e3);
        settings.game_file_origins = self.game_file_origins.clone();
        settings
    }
}

fn web_origin(text: &str) -> Result<Origin, &'static str> {
    let is_web = ["http://", "https://"].iter().any(|scheme| text.trim().starts_with(scheme));
    if is_web { text.parse() } else { Err("expected an origin such as https://example.com") }
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Join {
    Open,
    Token,
}

#[derive(Args)]
#[command(next_help_heading = "Access")]
pub(crate) struct AccessArgs {
    /// What the admin routes ask for. Without it they are off
    #[arg(long, value_name = "SECRET")]
    room_secret: Option<String>,
    /// What /metrics asks for. Without it, only loopback may read them
    #[arg(long, value_name = "SECRET")]
    metrics_token: Option<String>,
    /// Whether every connection needs a join token
    #[arg(long, value_enum, default_value = "open")]
    join: Join,
    /// How long a join token is good for
    #[arg(long, value_name = "S", value_parser = within(1..=604_800u64))]
    #[arg(default_value_t = AccessSettings::default().token_lifetime.as_secs())]
    join_token_s: u64,
    /// Accept the accounts of this Supabase project
    #[arg(long, value_name = "URL")]
    supabase_url: Option<String>,
    /// Accept ES256 and RS256 tokens by the keys listed here
    #[arg(long, value_name = "URL")]
    jwks_url: Option<String>,
    /// Accept HS256 tokens made with this secret
    #[arg(long, value_name = "SECRET")]
    jwt_secret: Option<String>,
    /// The issuer that a token must name
    #[arg(long, value_name = "TEXT")]
    jwt_issuer: Option<String>,
    /// The audience that a token must name
    #[arg(long, value_name = "TEXT")]
    jwt_audience: Option<String>,
    /// The claim that holds a player's name
    #[arg(long, value_name = "CLAIM")]
    jwt_name_claim: Option<String>,
    /// The pages that may use this server besides its own, or * for any
    #[arg(long, value_name = "ORIGIN,...", value_delimiter = ',')]
    allowed_origins: Vec<Origin>,
    /// The addresses or blocks whose X-Forwarded-For and X-Forwarded-Host are believed
    #[arg(long, value_name = "CIDR,...", value_delimiter = ',')]
    trusted_proxies: Vec<Network>,
    /// Serve HTTPS and WSS with this PEM certificate chain
    #[arg(long, value_name = "FILE")]
    tls_cert: Option<PathBuf>,
    /// The certificate's PEM private key
    #[arg(long, value_name = "FILE")]
    tls_key: Option<PathBuf>,
}

impl AccessArgs {
    pub(crate) fn settings(&self) -> Result<AccessSettings> {
        let secret = bearer("room secret", self.room_secret.as_deref())?;
        if self.join == Join::Token && secret.is_none() {
            bail!(
                help = "set --room-secret, so that a backend can ask for tokens",
                "with --join token and no room secret, nobody could join"
            );
        }
        let mut jwt = JwtSettings::default();
        jwt.supabase_url = self.supabase_url.clone();
        jwt.jwks_url = self.jwks_url.clone();
        jwt.secret = self.jwt_secret.clone();
        jwt.issuer = self.jwt_issuer.clone();
        jwt.audience = self.jwt_audience.clone();
        jwt.name_claim = self.jwt_name_claim.clone();
        let verifier = JwtVerifier::new(jwt).map_err(|error| miette!("{error}"))?;

        let mut settings = AccessSettings::default();
        settings.room_secret = secret;
        settings.metrics_token = bearer("metrics token", self.metrics_token.as_deref())?;
        settings.tokens_only = self.join == Join::Token;
        settings.token_lifetime = Duration::from_secs(self.join_token_s);
        settings.verifier = verifier.map(|it| Arc::new(it) as Arc<dyn Verifier>);
        settings.allowed_origins = self.allowed_origins.clone();
        settings.trusted_proxies = self.trusted_proxies.clone();
        Ok(settings)
    }

    pub(crate) fn tls(&self) -> Result<Option<TlsFiles>> {
        match (self.tls_cert.clone(), self.tls_key.clone()) {
            (Some(cert), Some(key)) => Ok(Some(TlsFiles { cert, key })),
            (None, None) => Ok(None),
            _ => bail!(help = "give both, or neither", "TLS needs --tls-cert and --tls-key"),
        }
    }
}

#[derive(Args)]
#[command(next_help_heading = "Limits")]
pub(crate) struct LimitArgs {
    /// The most players' connections from one address, other than loopback
    #[arg(long, value_name = "N", value_parser = within(1..=1_000_000usize))]
    #[arg(default_value_t = Limits::default().connections_per_address)]
    connections_per_address: usize,
    /// The most TCP sockets
    #[arg(long, value_name = "N", value_parser = within(1..=1_000_000usize))]
    #[arg(default_value_t = Limits::default().max_sockets)]
    max_sockets: usize,
    /// The most open rooms that one address, other than loopback, may have asked for
    #[arg(long, value_name = "N", value_parser = within(0..=10_000usize))]
    #[arg(default_value_t = Limits::default().rooms_per_address)]
    rooms_per_address: usize,
    /// The time for each of the TLS handshake, a request's head, its body and the hello
    #[arg(long, value_name = "S", value_parser = within(0.1..=600f64))]
    #[arg(default_value_t = Limits::default().handshake_timeout.as_secs_f64())]
    handshake_s: f64,
}

impl LimitArgs {
    pub(crate) fn settings(&self) -> Limits {
        let mut limits = Limits::default();
        limits.connections_per_address = self.connections_per_address;
        limits.max_sockets = self.max_sockets;
        limits.rooms_per_address = self.rooms_per_address;
        limits.handshake_timeout = Duration::from_secs_f64(self.handshake_s);
        limits
    }
}

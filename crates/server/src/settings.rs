//! The groups of a server's settings.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use tickhost_auth::Verifier;

use crate::{GameDef, Moderation, Network, Origin, ResultWebhook, Retention};

/// Makes a game file's text from that of another, or from none.
pub(crate) type Amendment = Arc<dyn Fn(Option<&str>) -> Result<String, String> + Send + Sync>;

/// Which rooms a server opens, and when it stops opening them.
#[derive(Clone)]
#[non_exhaustive]
pub struct RoomSettings {
    /// The games that it runs besides that of its own [`RoomDef`](crate::RoomDef).
    pub games: Vec<GameDef>,
    /// Whether it keeps a room open at `/ws`.
    pub default_room: bool,
    /// What bundled levels are generated from.
    pub level_seed: u64,
    /// How long any other room stays open with no seat taken.
    pub idle_timeout: Duration,
    /// No room opens while this many seats are taken in all.
    pub capacity: usize,
    /// No room opens while this many are open or opening.
    pub max_rooms: usize,
    /// No room opens while a worker's rooms with players take longer than this to step, at p95.
    pub max_step: Duration,
    /// A worker that is busy for more than this share of its time slows its snapshots, and no room opens.
    pub max_load: f32,
    /// Where a request's level file and game file may be fetched from.
    pub game_file_origins: Vec<Origin>,
    /// Rewrites the game file of each bundled level of the server's own game. A level that cannot take the
    /// result keeps its own.
    #[doc(hidden)]
    pub amend_game_files: Option<Amendment>,
    /// Ends the save slots of the default room and of levels' rooms, where servers share a store.
    pub slot_suffix: String,
    /// No run opens while this many are open or on their way.
    pub max_runs: usize,
    /// How long a dropped player's seat waits, in a run.
    pub run_grace: Duration,
    /// Where runs' results are posted.
    pub run_webhook: Option<ResultWebhook>,
    /// What checks the lines of public rooms.
    pub moderation: Option<Moderation>,
}

impl Default for RoomSettings {
    fn default() -> Self {
        Self {
            games: Vec::new(),
            default_room: true,
            level_seed: 0,
            idle_timeout: Duration::from_secs(120),
            capacity: 128,
            max_rooms: 64,
            max_load: 0.8,
            max_step: Duration::from_millis(8),
            game_file_origins: Vec::new(),
            amend_game_files: None,
            slot_suffix: String::new(),
            max_runs: 2,
            run_grace: Duration::from_secs(60),
            run_webhook: None,
            moderation: None,
        }
    }
}

/// Who may come in.
#[derive(Clone)]
#[non_exhaustive]
pub struct AccessSettings {
    /// What the admin routes ask for. Without it they are off.
    pub room_secret: Option<String>,
    /// What `/metrics` asks for. Without it, only loopback may read them.
    pub metrics_token: Option<String>,
    /// Whether every connection needs a join token.
    pub tokens_only: bool,
    /// How long a join token is good for.
    pub token_lifetime: Duration,
    /// Checks accounts' tokens. Without it sign-in is refused.
    pub verifier: Option<Arc<dyn Verifier>>,
    /// The pages that may use this server besides its own.
    pub allowed_origins: Vec<Origin>,
    /// The peers whose `X-Forwarded-For` and `X-Forwarded-Host` are believed.
    pub trusted_proxies: Vec<Network>,
}

impl Default for AccessSettings {
    fn default() -> Self {
        Self {
            room_secret: None,
            metrics_token: None,
            tokens_only: false,
            token_lifetime: Duration::from_secs(300),
            verifier: None,
            allowed_origins: Vec::new(),
            trusted_proxies: Vec::new(),
        }
    }
}

/// What clients may use up. An IPv6 /64 counts as one address, and loopback has no limit of its own.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Limits {
    /// Game connections from one address. It may hold eight times as many TCP sockets.
    pub connections_per_address: usize,
    /// TCP sockets in all.
    pub max_sockets: usize,
    /// Open rooms that one address has asked for without the room secret.
    pub rooms_per_address: usize,
    /// The time for each of: the TLS handshake, a request's head, its body, and the hello.
    pub handshake_timeout: Duration,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            connections_per_address: 64,
            max_sockets: 4096,
            rooms_per_address: 8,
            handshake_timeout: Duration::from_secs(10),
        }
    }
}

/// The PEM files that HTTPS and WSS are served with.
#[derive(Clone, Debug)]
pub struct TlsFiles {
    /// The certificate, and then the rest of its chain.
    pub cert: PathBuf,
    /// Its private key.
    pub key: PathBuf,
}

/// Where rooms are recorded.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct RecordSettings {
    /// It is made if it is missing. Every `.tkr` file in it is served to those who may see it.
    pub folder: PathBuf,
    /// How much of it is kept.
    pub retention: Retention,
}

impl RecordSettings {
    /// A folder that keeps everything.
    pub fn new(folder: impl Into<PathBuf>) -> Self {
        Self { folder: folder.into(), retention: Retention::default() }
    }
}

//! How a server is set up as one of many.

use std::path::PathBuf;
use std::time::Duration;

use super::ServerUrl;

/// How a server drains, and what it tells those who run it among others.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct FleetSettings {
    /// By default its GameServer's name, or else a random one.
    pub id: Option<String>,
    /// Where players reach it. It may hold `{port}`, `{name}` and `{address}`.
    pub public_url: Option<ServerUrl>,
    /// Where backends reach it, for the heartbeat. It may hold the same.
    pub internal_url: Option<ServerUrl>,
    /// The longest that a drain takes.
    pub drain_time: Duration,
    /// The server that takes its rooms in a drain. The two must have the same room secret.
    pub drain_to: Option<ServerUrl>,
    /// Where its heartbeat goes.
    pub registry: Option<RegistrySettings>,
    /// What finds servers for new rooms and, without `drain_to`, for those of a drain.
    pub allocator: Option<AllocatorSettings>,
    /// Its sidecar, when it runs under Agones.
    pub agones: Option<AgonesSettings>,
}

impl Default for FleetSettings {
    fn default() -> Self {
        Self {
            id: None,
            public_url: None,
            internal_url: None,
            drain_time: Duration::from_secs(60),
            drain_to: None,
            registry: None,
            allocator: None,
            agones: None,
        }
    }
}

/// A studio's own list of its servers.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct RegistrySettings {
    /// What each heartbeat is posted to.
    pub url: String,
    /// Their bearer token.
    pub secret: String,
    /// The time between two.
    pub interval: Duration,
}

impl RegistrySettings {
    /// A heartbeat every 5 s.
    pub fn new(url: impl Into<String>, secret: impl Into<String>) -> Self {
        Self { url: url.into(), secret: secret.into(), interval: Duration::from_secs(5) }
    }
}

/// Agones's allocator service.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct AllocatorSettings {
    /// Its address.
    pub url: ServerUrl,
    /// The Fleet to allocate from.
    pub fleet: String,
    /// That Fleet's namespace.
    pub namespace: String,
    /// The PEM files of this client's certificate and of its key.
    pub identity: Option<(PathBuf, PathBuf)>,
    /// The PEM certificates to trust for the service, in place of the system's.
    pub ca: Option<PathBuf>,
    /// How this server reaches one that has been allocated. It may hold `{address}`, `{port}`,
    /// `{name}` and `{pod_ip}`.
    pub server_url: ServerUrl,
}

impl AllocatorSettings {
    /// A Fleet in the default namespace, whose servers are reached at their nodes' ports.
    pub fn new(url: ServerUrl, fleet: impl Into<String>) -> Self {
        let (fleet, namespace) = (fleet.into(), "default".to_owned());
        let server_url = ServerUrl::direct(false);
        Self { url, fleet, namespace, identity: None, ca: None, server_url }
    }
}

/// The Agones sidecar beside a server.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct AgonesSettings {
    /// Its HTTP port on this machine.
    pub port: u16,
    /// How long an allocation waits for its room, and an allocated server for any room.
    pub idle_timeout: Duration,
}

impl AgonesSettings {
    /// The sidecar at the port that `AGONES_SDK_HTTP_PORT` names.
    pub fn new(port: u16) -> Self {
        Self { port, idle_timeout: Duration::from_secs(30) }
    }
}

//! The tickhost server. Tokio does the I/O, and rooms live on tick workers, which are OS threads.
//! Every queue between the two is bounded, and no worker ever waits for a socket.
//!
//! ```
//! use tickhost_core::{Content, LoadError, Setup};
//! use tickhost_net::HostSettings;
//! use tickhost_server::{RoomDef, Server, ServerSettings};
//! # use tickhost_toy::Toy as MyGame;
//!
//! # #[tokio::main] async fn main() -> Result<(), LoadError> {
//! let level = Content::<MyGame>::bundled("line", 0)?;
//! let room = RoomDef::new(level, Setup::new(7), HostSettings::default());
//! let server = Server::start(ServerSettings::new("127.0.0.1:0".parse()?), room).await?;
//! assert_ne!(server.addr().port(), 0);
//! server.shutdown().await;
//! # Ok(())
//! # }
//! ```

#![allow(clippy::disallowed_types, reason = "this reads clocks, outside any step")]

mod address;
mod clock;
mod fetch;
mod fleet;
mod gate;
mod hooks;
mod http;
mod lanes;
mod line;
mod local;
mod metrics;
mod recordings;
mod refusal;
mod rooms;
mod saves;
mod server;
mod settings;
mod tally;
mod tick;
mod transport;

pub use address::{Network, Origin};
pub use fleet::{AgonesSettings, AllocatorSettings, FleetSettings, RegistrySettings, ServerUrl};
pub use gate::Visit;
pub use hooks::{Moderation, ResultWebhook};
pub use http::Page;
pub use local::LocalPlayer;
pub use saves::{SaveStore, SqliteSaves, WebhookSaves};
pub use server::{Server, ServerSettings, StartError};
pub use settings::{AccessSettings, Limits, RecordSettings, RoomSettings, TlsFiles};
pub use tick::{GameDef, RoomDef};
pub use tickhost_auth::{BoxFuture, Verifier};
pub use tickhost_lanes::LaneSettings;
pub use tickhost_replay::Retention;
pub use transport::{Closing, Inbox, Line, LineHandle, Outbox, Transport};

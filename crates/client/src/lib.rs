//! A native tickhost client, and a swarm of bots made of it.
//!
//! ```no_run
//! use tickhost_client::{Client, Connection, JoinSettings, Lane};
//! # use tickhost_toy::Toy as MyGame;
//!
//! # async fn play() -> Result<(), Box<dyn std::error::Error>> {
//! let connection = Connection::open(&"http://127.0.0.1:7777".parse()?).await?;
//! let mut settings = JoinSettings::<MyGame>::default();
//! settings.lane = Lane::Udp;
//! let mut client = Client::new(connection, settings);
//! client.session_mut().press(0);
//! while client.session().stats().presses_taken == 0 {
//!     client.turn().await?;
//!     while client.session_mut().poll_event().is_some() {}
//! }
//! client.leave().await;
//! # Ok(())
//! # }
//! ```

#![allow(clippy::disallowed_types, reason = "this reads clocks, outside any step")]

mod address;
mod bot;
mod client;
mod connection;
mod lane;
mod levels;
mod report;
mod settings;
mod socket;
mod swarm;
mod trust;

pub use address::{Address, AddressError};
pub use client::Client;
pub use connection::Connection;
pub use lane::Lane;
pub use levels::Levels;
pub use report::SwarmReport;
pub use settings::JoinSettings;
pub use swarm::Swarm;
pub use tickhost_lanes::DebugCommand;
pub use trust::{Trust, TrustError};

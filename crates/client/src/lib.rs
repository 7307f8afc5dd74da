//! A native tickhost client, and a swarm of bots made of it.
//!
//! ```no_run
//! use tickhost_client::{Client, Connection};
//! use tickhost_net::{LevelCache, LinkSettings};
//! # use tickhost_toy::Toy as MyGame;
//!
//! # async fn play() -> Result<(), Box<dyn std::error::Error>> {
//! let connection = Connection::open(&"http://127.0.0.1:7777".parse()?).await?;
//! let (levels, link) = (LevelCache::default(), LinkSettings::default());
//! let mut client = Client::<MyGame>::new(connection, levels, link, 0);
//! client.session_mut().press(0);
//! while client.session().stats().presses_taken == 0 {
//!     client.turn().await?;
//!     while client.session_mut().poll_event().is_some() {}
//! }
//! client.leave().await;
//! # Ok(())
//! # }
//! ```

mod address;
mod client;
mod connection;
mod report;
mod swarm;

pub use address::{Address, AddressError};
pub use client::Client;
pub use connection::Connection;
pub use report::SwarmReport;
pub use swarm::Swarm;

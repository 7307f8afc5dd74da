//! tickhost's datagram lanes: encrypted UDP for native clients and WebRTC data channels for
//! browsers, on one port. There are no sockets and no clock here: time is an argument, `handle_*`
//! takes events in, and `poll_*` hands work out.
//!
//! **This crate is internal to tickhost, and any release may change it.** Only [`LaneSettings`] and
//! [`DebugCommand`] are stable, as `tickhost-server` and `tickhost-client` export them.
//!
//! A client always has a reliable connection, on which it asks for a lane with a [`Request`]. The
//! server keeps a [`Lane`] for each client, and a [`Port`] that tells whose a packet is. A native
//! client keeps a [`UdpClient`]. Whatever a lane does not take goes by the reliable connection.
//!
//! ```
//! use std::time::Instant;
//! use tickhost_lanes::{Lane, LaneSettings, Output, Port, Reply, UdpClient};
//!
//! let (server, player) = ("127.0.0.1:7777".parse()?, "127.0.0.1:50000".parse()?);
//! let (port, now) = (Port::new(LaneSettings::default(), server), Instant::now());
//! let mut lane = Lane::new(port.clone(), "Ada's mailbox", server.ip(), now);
//! lane.handle_signal(now, r#"{"type":"udp"}"#)?;
//! let Some(Output::Signal(Reply::Udp(grant))) = lane.poll_output() else { panic!() };
//!
//! let packet = UdpClient::new(&grant, now).poll_transmit(now).unwrap();
//! assert_eq!(port.route(player, &packet), Some("Ada's mailbox"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![allow(clippy::disallowed_types, reason = "this reads clocks, outside any step")]

mod fallback;
mod lane;
mod port;
mod route;
mod rtc;
mod secret;
mod settings;
mod signal;
mod udp;

use std::time::Duration;

pub use fallback::Fallback;
pub use lane::{Lane, Output};
pub use port::{Port, PortCounts, Published};
pub use settings::LaneSettings;
pub use signal::{DebugCommand, MAX_SIGNAL_BYTES, Reply, Request, UdpGrant};
pub use udp::UdpClient;

/// The largest message that a lane carries. With its headers it fits the 1,280 bytes of any IPv6 path.
pub const MAX_PAYLOAD_BYTES: usize = 1200;

/// The largest packet that is read from the port.
pub const MAX_PACKET_BYTES: usize = 1500;

/// How long a lane may take from the request to its first message.
const HANDSHAKE_TIMEOUT: Duration = Duration::from_secs(8);

/// Whether a message may use a lane.
fn fits(message: &[u8]) -> bool {
    use tickhost_net::Delivery;
    message.len() <= MAX_PAYLOAD_BYTES && Delivery::of(message) == Delivery::Unreliable
}

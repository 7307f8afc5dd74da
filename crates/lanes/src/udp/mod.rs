//! The native lane.

mod cipher;
mod client;
mod peer;
mod window;

pub(crate) use cipher::{MARK, token_of};
pub use client::UdpClient;
pub(crate) use peer::UdpPeer;

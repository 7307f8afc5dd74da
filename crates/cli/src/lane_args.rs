//! The flags of `serve` for its datagram lanes.

use std::net::{IpAddr, SocketAddr};

use clap::Args;
use tickhost_server::LaneSettings;

use crate::values::{socket_addr, within};

#[derive(Args)]
pub(crate) struct LaneArgs {
    /// Where to listen for native datagrams and WebRTC [default: the same as --addr]
    #[arg(long, value_name = "ADDR", value_parser = socket_addr)]
    udp_addr: Option<SocketAddr>,
    /// The host that native clients send datagrams to [default: their WebSocket's]
    #[arg(long, value_name = "HOST", value_parser = host)]
    udp_advertise_host: Option<String>,
    /// The UDP port that clients send to [default: the one that is bound]
    #[arg(long, value_name = "PORT", value_parser = within(1..=u16::MAX))]
    udp_advertise_port: Option<u16>,
    /// The address that browsers send WebRTC to [default: where their WebSocket arrived]
    #[arg(long, value_name = "IP", value_parser = public_ip)]
    rtc_public_ip: Option<IpAddr>,
    /// The most WebRTC peers. 0 turns WebRTC off
    #[arg(long, value_name = "N", default_value_t = LaneSettings::default().rtc_max_peers)]
    #[arg(value_parser = within(0..=65_536usize))]
    rtc_max_peers: usize,
    /// The most WebRTC handshakes at once
    #[arg(long, value_name = "N", default_value_t = LaneSettings::default().rtc_max_handshakes)]
    #[arg(value_parser = within(1..=65_536usize))]
    rtc_max_handshakes: usize,
}

impl LaneArgs {
    pub(crate) fn settings(&self) -> LaneSettings {
        let mut settings = LaneSettings::default();
        settings.addr = self.udp_addr;
        settings.advertised_host = self.udp_advertise_host.clone();
        settings.advertised_port = self.udp_advertise_port;
        settings.rtc_public_ip = self.rtc_public_ip;
        settings.rtc_max_peers = self.rtc_max_peers;
        settings.rtc_max_handshakes = self.rtc_max_handshakes;
        settings
    }
}

fn host(text: &str) -> Result<String, &'static str> {
    let is_name = (1..=253).contains(&text.len())
        && text.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-._".contains(&byte));
    let is_host = is_name || text.parse::<IpAddr>().is_ok();
    is_host.then(|| text.to_owned()).ok_or("expected a host name or an IP address, with no port")
}

fn public_ip(text: &str) -> Result<IpAddr, &'static str> {
    let ip = text.parse().ok().filter(|ip: &IpAddr| !ip.is_unspecified() && !ip.is_multicast());
    ip.ok_or("expected an IP address that browsers can reach")
}

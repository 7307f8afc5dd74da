use std::net::{IpAddr, SocketAddr};

/// Where a server's lanes listen, what clients are told of that, and how many there may be.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LaneSettings {
    /// Where the port is bound. `None` is the address and number of the server's TCP port.
    pub addr: Option<SocketAddr>,
    /// The host that native clients send to. `None` is the one that their WebSocket went to.
    pub advertised_host: Option<String>,
    /// The port that all clients send to. `None` is the one that is bound.
    pub advertised_port: Option<u16>,
    /// The address that browsers send to. `None` is the advertised host if that is an address, or
    /// else the one that is bound, or with a wildcard the one at which the WebSocket arrived.
    pub rtc_public_ip: Option<IpAddr>,
    /// The most WebRTC peers. Zero turns WebRTC off.
    pub rtc_max_peers: usize,
    /// The most of those that have not yet sent a message.
    pub rtc_max_handshakes: usize,
}

impl Default for LaneSettings {
    fn default() -> Self {
        Self {
            addr: None,
            advertised_host: None,
            advertised_port: None,
            rtc_public_ip: None,
            rtc_max_peers: 512,
            rtc_max_handshakes: 64,
        }
    }
}

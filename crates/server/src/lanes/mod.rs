//! The datagram lanes' socket, which all native clients and WebRTC peers share.

mod relay;

use std::io;
use std::net::{IpAddr, SocketAddr};
use std::sync::Arc;

use tickhost_lanes::{LaneSettings, MAX_PACKET_BYTES, Port, PortCounts, Published};
use tokio::net::{TcpListener, UdpSocket};
use tokio::sync::mpsc;

pub(crate) use self::relay::{Ends, relay};
use crate::StartError;

/// How many free TCP ports are tried for one whose number is free for UDP too.
const PORT_TRIES: usize = 16;
/// Asked for in each direction, so that one tick's packets for a full server fit.
const SOCKET_BUFFER_BYTES: usize = 2 << 20;

type Mailbox = mpsc::Sender<(SocketAddr, Vec<u8>)>;

/// The UDP port.
pub(crate) struct Lanes {
    pub(crate) addr: SocketAddr,
    socket: UdpSocket,
    port: Arc<Port<Mailbox>>,
}

/// Binds a server's TCP port and its UDP port. It also gives the address that the first has got.
pub(crate) async fn bind(
    addr: SocketAddr,
    settings: LaneSettings,
) -> Result<(TcpListener, SocketAddr, Arc<Lanes>), StartError> {
    let mut tries = if addr.port() == 0 && settings.addr.is_none() { PORT_TRIES } else { 1 };
    loop {
        let refused = |error: io::Error| match error.kind() {
            io::ErrorKind::AddrInUse => StartError::PortInUse(addr),
            _ => StartError::Listen(addr, error),
        };
        let listener = TcpListener::bind(addr).await.map_err(refused)?;
        let bound = listener.local_addr().map_err(refused)?;
        let udp_addr = settings.addr.unwrap_or(bound);
        tries -= 1;
        match Lanes::bind(udp_addr, settings.clone()).await {
            Ok(lanes) => return Ok((listener, bound, Arc::new(lanes))),
            Err(error) if error.kind() != io::ErrorKind::AddrInUse => {
                return Err(StartError::Listen(udp_addr, error));
            }
            Err(_) if tries == 0 => return Err(StartError::UdpPortInUse(udp_addr)),
            Err(_) => {}
        }
    }
}

impl Lanes {
    async fn bind(addr: SocketAddr, settings: LaneSettings) -> io::Result<Self> {
        let socket = UdpSocket::bind(addr).await?;
        let options = socket2::SockRef::from(&socket);
        // A system that allows less keeps its own size.
        let _ = options.set_recv_buffer_size(SOCKET_BUFFER_BYTES);
        let _ = options.set_send_buffer_size(SOCKET_BUFFER_BYTES);
        let addr = socket.local_addr()?;
        Ok(Self { addr, socket, port: Port::new(settings, addr) })
    }

    /// Hands each packet to its lane, for ever. One that has no lane, or a full one, is lost.
    pub(crate) async fn serve(self: Arc<Self>) {
        let mut buffer = [0; MAX_PACKET_BYTES + 1];
        loop {
            // An error is about one packet, such as an earlier one that could not be delivered.
            let Ok((length, source)) = self.socket.recv_from(&mut buffer).await else { continue };
            let (source, packet) = (without_mapping(source), &buffer[..length]);
            if let Some(mailbox) = self.port.route(source, packet) {
                let _ = mailbox.try_send((source, packet.to_vec()));
            }
        }
    }

    pub(crate) fn counts(&self) -> PortCounts {
        self.port.counts()
    }

    pub(crate) fn publish(&self, published: Published) {
        self.port.publish(published);
    }

    fn send(&self, mut to: SocketAddr, packet: &[u8]) {
        if let (IpAddr::V4(ip), true) = (to.ip(), self.addr.is_ipv6()) {
            to.set_ip(ip.to_ipv6_mapped().into());
        }
        let _ = self.socket.try_send_to(packet, to);
    }
}

/// A socket for both families shows an IPv4 client as IPv6, and ICE tells the two apart.
fn without_mapping(mut addr: SocketAddr) -> SocketAddr {
    addr.set_ip(addr.ip().to_canonical());
    addr
}

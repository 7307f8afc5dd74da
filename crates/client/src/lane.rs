//! The UDP lane's socket, and when to ask for the lane and when to give it up.

use std::io;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};
use std::time::{Duration, Instant};

use futures_util::FutureExt;
use tickhost_lanes::{MAX_PACKET_BYTES, Request, UdpClient, UdpGrant};
use tokio::net::{UdpSocket, lookup_host};
use tokio::task::JoinHandle;

/// How long it stays on the WebSocket after a first failure. Each further one doubles that.
const FIRST_RETRY: Duration = Duration::from_secs(10);
const LONGEST_RETRY: Duration = Duration::from_secs(160);
/// The most packets read in a turn.
const PACKETS_PER_TURN: usize = 256;

/// What carries a client's unreliable messages.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Lane {
    /// The WebSocket, which carries the reliable ones too.
    #[default]
    Ws,
    /// Encrypted datagrams, for as long as they get through.
    Udp,
}

pub(crate) struct UdpLane {
    state: State,
    retry: Duration,
    /// How often it was given up.
    pub(crate) fallbacks: u32,
}

enum State {
    Unwanted,
    WaitingUntil(Instant),
    Asked,
    Resolving(UdpGrant, JoinHandle<io::Result<(UdpSocket, SocketAddr)>>),
    Running { socket: UdpSocket, server: SocketAddr, client: Box<UdpClient> },
}

impl UdpLane {
    pub(crate) fn new(wanted: Lane) -> Self {
        let state = match wanted {
            Lane::Ws => State::Unwanted,
            Lane::Udp => State::WaitingUntil(Instant::now()),
        };
        Self { state, retry: FIRST_RETRY, fallbacks: 0 }
    }

    pub(crate) fn in_use(&self) -> Lane {
        match &self.state {
            State::Running { client, .. } if client.is_open() => Lane::Udp,
            _ => Lane::Ws,
        }
    }

    /// `peer` is where the WebSocket went.
    pub(crate) fn handle_grant(&mut self, grant: UdpGrant, peer: IpAddr) {
        if let State::Asked = self.state {
            let socket = tokio::spawn(open(grant.host.clone(), grant.port, peer));
            self.state = State::Resolving(grant, socket);
        }
    }

    pub(crate) fn fall_back(&mut self) {
        if matches!(self.state, State::Unwanted | State::WaitingUntil(_)) {
            return;
        }
        let had_worked = self.in_use() == Lane::Udp;
        let wait = if had_worked { FIRST_RETRY } else { self.retry };
        self.state = State::WaitingUntil(Instant::now() + wait);
        self.retry = (2 * wait).min(LONGEST_RETRY);
        self.fallbacks += 1;
    }

    /// Waits until there may be a packet.
    pub(crate) async fn readable(&self) {
        match &self.state {
            State::Running { socket, .. } => _ = socket.readable().await,
            _ => std::future::pending().await,
        }
    }

    /// Hands over the messages that have come.
    pub(crate) fn receive(&mut self, mut take: impl FnMut(Vec<u8>)) {
        let State::Running { socket, client, .. } = &mut self.state else { return };
        let mut buffer = [0; MAX_PACKET_BYTES];
        for _ in 0..PACKETS_PER_TURN {
            let Ok((length, _)) = socket.try_recv_from(&mut buffer) else { break };
            if let Some(message) = client.handle_packet(Instant::now(), &buffer[..length]) {
                take(message);
            }
        }
    }

    /// Whether it took the message.
    pub(crate) fn send(&mut self, message: &[u8]) -> bool {
        let State::Running { socket, server, client } = &mut self.state else { return false };
        let packet = client.send(Instant::now(), message);
        packet.is_some_and(|packet| socket.try_send_to(&packet, *server).is_ok())
    }

    /// Does what is due, and gives what to tell the server. Only a seated client may call it.
    pub(crate) fn update(&mut self) -> Option<Request> {
        let now = Instant::now();
        match &mut self.state {
            State::WaitingUntil(due) if now >= *due => {
                self.state = State::Asked;
                return Some(Request::Udp);
            }
            State::Resolving(grant, task) => {
                if let Ok(Ok((socket, server))) = task.now_or_never()? {
                    let client = Box::new(UdpClient::new(grant, now));
                    self.state = State::Running { socket, server, client };
                    return None;
                }
            }
            State::Running { client, .. } if client.is_dead(now) => {}
            State::Running { socket, server, client } => {
                let _ = socket.try_send_to(&client.poll_transmit(now)?, *server);
                return None;
            }
            _ => return None,
        }
        self.fall_back();
        Some(Request::Ws)
    }
}

/// The socket is not connected, so that it outlives a change of this machine's address.
async fn open(
    host: Option<String>,
    port: u16,
    peer: IpAddr,
) -> io::Result<(UdpSocket, SocketAddr)> {
    let server = match host {
        None => (peer, port).into(),
        Some(host) => (lookup_host((host, port)).await?)
            .min_by_key(|found| found.is_ipv4() != peer.is_ipv4())
            .ok_or(io::ErrorKind::NotFound)?,
    };
    let local: IpAddr = match server.ip() {
        IpAddr::V4(ip) if ip.is_loopback() => Ipv4Addr::LOCALHOST.into(),
        IpAddr::V4(_) => Ipv4Addr::UNSPECIFIED.into(),
        IpAddr::V6(ip) if ip.is_loopback() => ip.into(),
        IpAddr::V6(_) => Ipv6Addr::UNSPECIFIED.into(),
    };
    let socket = UdpSocket::bind((local, 0)).await?;
    socket.writable().await?;
    Ok((socket, server))
}

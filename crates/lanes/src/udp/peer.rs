//! The server's end of a UDP lane.

use std::net::SocketAddr;
use std::time::Instant;

use super::cipher::{CHALLENGE, Cipher, MESSAGE, Opened, PING, PONG, PROOF};
use crate::UdpGrant;
use crate::lane::{Event, Peer};
use crate::secret::Secret;

pub(crate) struct UdpPeer {
    cipher: Cipher,
    /// An address at which the client has shown that it receives. Nothing but a challenge goes to
    /// any other.
    proven: Option<SocketAddr>,
    challenged: Option<(SocketAddr, Secret<8>)>,
}

impl UdpPeer {
    pub(crate) fn new(grant: &UdpGrant) -> Self {
        Self { cipher: Cipher::server(grant), proven: None, challenged: None }
    }

    /// A challenge is as long as the client's shortest datagram, so the answer is never the larger.
    fn challenge(&mut self, source: SocketAddr, out: &mut Vec<Event>) {
        let pending = self.challenged.filter(|(addr, _)| *addr == source);
        let secret = pending.map_or_else(Secret::random, |(_, secret)| secret);
        self.challenged = Some((source, secret));
        out.extend(self.cipher.seal(CHALLENGE, &secret.0).map(|it| Event::Packet(source, it)));
    }

    fn transmit(&mut self, kind: u8, body: &[u8], out: &mut Vec<Event>) -> bool {
        let Some(to) = self.proven else { return false };
        self.cipher.seal(kind, body).map(|packet| out.push(Event::Packet(to, packet))).is_some()
    }
}

impl Peer for UdpPeer {
    fn name(&self) -> &'static str {
        "udp"
    }

    fn receive(&mut self, _: Instant, source: SocketAddr, packet: &[u8], out: &mut Vec<Event>) {
        let Some(Opened { kind, body, is_newest }) = self.cipher.open(packet) else { return };
        let proves = |(addr, secret): (_, Secret<8>)| addr == source && secret.0 == *body;
        if kind == PROOF && self.challenged.is_some_and(proves) {
            (self.proven, self.challenged) = (Some(source), None);
        }
        if self.proven == Some(source) {
            out.push(Event::Alive);
            if matches!(kind, PING | PROOF) {
                self.transmit(PONG, &[], out);
            }
        } else if is_newest {
            self.challenge(source, out);
        }
        // While a new address is being proven, what the client sends from it still counts.
        if kind == MESSAGE && self.proven.is_some() {
            out.push(Event::Message(body));
        }
    }

    fn send(&mut self, _: Instant, message: &[u8], out: &mut Vec<Event>) -> bool {
        self.transmit(MESSAGE, message, out)
    }
}

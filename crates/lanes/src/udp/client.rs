//! The client's end of a UDP lane.

use std::time::{Duration, Instant};

use super::cipher::{CHALLENGE, Cipher, MESSAGE, Opened, PING, PONG, PROOF};
use crate::{HANDSHAKE_TIMEOUT, UdpGrant, fits};

/// It pings when either side has been quiet for this long.
const PING_INTERVAL: Duration = Duration::from_millis(250);
/// Shorter than the server's, so that inputs are back on the WebSocket before it gives up.
const SILENCE: Duration = Duration::from_millis(1500);

/// A native client's end of a UDP lane.
pub struct UdpClient {
    cipher: Cipher,
    is_open: bool,
    /// When the server was last heard, or the handshake began.
    heard: Instant,
    sent: Instant,
    next_ping: Instant,
    proof: Option<Vec<u8>>,
}

impl UdpClient {
    /// Starts the handshake. Use a grant only once: a second client would repeat the first's nonces.
    pub fn new(grant: &UdpGrant, now: Instant) -> Self {
        let cipher = Cipher::client(grant);
        Self { cipher, is_open: false, heard: now, sent: now, next_ping: now, proof: None }
    }

    /// Whether the handshake is done.
    pub fn is_open(&self) -> bool {
        self.is_open
    }

    /// Whether to give it up and say [`Request::Ws`](crate::Request::Ws).
    pub fn is_dead(&self, now: Instant) -> bool {
        now >= self.heard + if self.is_open { SILENCE } else { HANDSHAKE_TIMEOUT }
    }

    /// Takes a datagram, and gives the message in it. Anything that is not genuine is ignored.
    pub fn handle_packet(&mut self, now: Instant, packet: &[u8]) -> Option<Vec<u8>> {
        let Opened { kind, body, .. } = self.cipher.open(packet)?;
        match kind {
            CHALLENGE => self.proof = Some(body),
            MESSAGE | PONG => {
                (self.is_open, self.heard) = (true, now);
                return (kind == MESSAGE && fits(&body)).then_some(body);
            }
            _ => {}
        }
        None
    }

    /// The datagram for a message. With `None`, the message goes by the reliable connection.
    pub fn send(&mut self, now: Instant, message: &[u8]) -> Option<Vec<u8>> {
        if !self.is_open || !fits(message) {
            return None;
        }
        self.sent = now;
        self.cipher.seal(MESSAGE, message)
    }

    /// A datagram of its own that is due. Call it after each packet, and ten times a second or more.
    pub fn poll_transmit(&mut self, now: Instant) -> Option<Vec<u8>> {
        if let Some(proof) = self.proof.take() {
            return self.cipher.seal(PROOF, &proof);
        }
        let is_quiet = !self.is_open || now >= self.heard.min(self.sent) + PING_INTERVAL;
        if !is_quiet || now < self.next_ping {
            return None;
        }
        self.next_ping = now + PING_INTERVAL;
        self.cipher.seal(PING, &[])
    }
}

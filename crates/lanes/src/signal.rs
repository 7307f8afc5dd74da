//! What the two sides say about lanes on the reliable connection, as JSON text.

use std::fmt;
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};
use tickhost_net::Close;

use crate::secret::Secret;

/// The longest text of a signal.
pub const MAX_SIGNAL_BYTES: usize = 16 << 10;

const SIGNALS_PER_S: u32 = 5;
const SIGNAL_BURST: u32 = 30;

/// A signal from a client. It displays as its JSON.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Request {
    /// Asks for a UDP lane, in the place of any other.
    Udp,
    /// Asks for a WebRTC lane, in the place of any other.
    Rtc {
        /// An offer of one data channel.
        sdp: String,
    },
    /// The client has given up its lane.
    Ws,
    /// Something for a developer, which a server may refuse.
    Debug {
        /// What to do.
        command: DebugCommand,
    },
}

/// What a client may ask of a server that allows debug commands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum DebugCommand {
    /// Lose every packet of this client's lane, and tell nobody.
    CutLane,
    /// Put the room's level back as it was at the start.
    ResetLevel,
}

/// A signal from the server. It displays as its JSON, which may hold a key.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Reply {
    /// A UDP lane is waiting.
    Udp(UdpGrant),
    /// A WebRTC lane is waiting.
    Rtc {
        /// The answer, with the server's one candidate.
        sdp: String,
    },
    /// The lane was refused, timed out or died.
    Ws {
        /// Which.
        reason: String,
    },
    /// Something to show to the player.
    Notice {
        /// What to show.
        text: String,
    },
}

/// What a [`UdpClient`](crate::UdpClient) needs. It is good for one lane.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct UdpGrant {
    /// Where to send. `None` is the WebSocket's host.
    pub host: Option<String>,
    /// The port there.
    pub port: u16,
    pub(crate) token: Secret<8>,
    pub(crate) key: Secret<32>,
}

impl Request {
    /// Reads a text from a client.
    pub fn read(text: &str) -> Result<Self, Close> {
        read(text)
    }
}

impl Reply {
    /// Reads a text from the server.
    pub fn read(text: &str) -> Result<Self, Close> {
        read(text)
    }
}

impl fmt::Display for Request {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&serde_json::to_string(self).map_err(|_| fmt::Error)?)
    }
}

impl fmt::Display for Reply {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&serde_json::to_string(self).map_err(|_| fmt::Error)?)
    }
}

fn read<'a, T: Deserialize<'a>>(text: &'a str) -> Result<T, Close> {
    if text.len() > MAX_SIGNAL_BYTES {
        let reason = format!("signal too large: the limit is {MAX_SIGNAL_BYTES} bytes");
        return Err(Close::new(Close::TOO_LARGE, reason));
    }
    // The parser's own words may quote the text, and reasons are logged.
    serde_json::from_str(text).map_err(|_| {
        Close::new(Close::MALFORMED, "malformed message: it is text, and not a lane signal")
    })
}

/// Limits how often a client signals.
pub(crate) struct SignalRate {
    /// When the signals so far would have ended, had they come at the steady rate.
    paid_until: Instant,
}

impl SignalRate {
    pub(crate) fn new(now: Instant) -> Self {
        Self { paid_until: now }
    }

    pub(crate) fn admit(&mut self, now: Instant) -> Result<(), Close> {
        let cost = Duration::from_secs(1) / SIGNALS_PER_S;
        self.paid_until = self.paid_until.max(now) + cost;
        if self.paid_until > now + cost * SIGNAL_BURST {
            let reason = format!("too many signals: the limit is {SIGNALS_PER_S} a second");
            return Err(Close::new(Close::TOO_FREQUENT, reason));
        }
        Ok(())
    }
}

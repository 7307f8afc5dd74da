//! The first message in each direction.
//!
//! Each starts with a zero, four magic bytes and the protocol version in every release, so that any
//! two can tell each other why they do not match.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use tickhost_core::{Game, Hash, SimVersion};

use crate::{Close, PROTOCOL_VERSION, wire};

const MAGIC: [u8; 4] = *b"tkhs";

/// What a side runs. The host sends its own first, so that a client can pick the game's code.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Greeting {
    magic: [u8; 4],
    protocol: u16,
    game: String,
    version: SimVersion,
}

impl Greeting {
    /// The greeting for `G` in this build.
    #[doc(hidden)]
    pub fn of<G: Game>() -> Self {
        let (game, version) = (G::NAME.to_owned(), SimVersion::of::<G>());
        Self { magic: MAGIC, protocol: PROTOCOL_VERSION, game, version }
    }

    /// The host's first message.
    #[doc(hidden)]
    pub fn to_bytes(&self) -> Vec<u8> {
        wire::encode(&(0u8, self))
    }

    /// Reads the host's first message.
    pub fn read(message: &[u8]) -> Result<Self, Close> {
        wire::decode(body(message)?)
    }

    /// The name of the game.
    pub fn game(&self) -> &str {
        &self.game
    }

    /// Checks that the client that runs this can play with `host`.
    pub(crate) fn check(&self, host: &Self) -> Result<(), Close> {
        let reason = if self.game != host.game {
            format!("this room runs {}, and the client runs {:.32?}", host.game, self.game)
        } else if self.version != host.version {
            format!(
                "the host runs version {} and the client {}: reload the page or update the client",
                host.version, self.version
            )
        } else {
            return Ok(());
        };
        Err(Close::new(Close::OTHER_VERSION, reason))
    }
}

/// What a client answers a greeting with. It holds no name: a guest cannot ask for one.
#[derive(Clone, Default, Serialize, Deserialize)]
#[non_exhaustive]
#[doc(hidden)]
pub struct Hello {
    /// What proves its account, for the transport's side to verify.
    pub token: Option<String>,
    /// The seat that it wants back.
    pub resume: Option<ResumeToken>,
    /// Whether it only wants to watch, with no seat.
    pub spectate: bool,
    /// Whether its counts of presses and commands carry on from its last connection to that seat.
    pub carries_on: bool,
}

impl Hello {
    /// Reads a client's first message, and checks that it runs what `host` does.
    pub fn read(message: &[u8], host: &Greeting) -> Result<Self, Close> {
        // The versions come first, since another version's hello may have another form.
        let (client, hello) = postcard::take_from_bytes::<Greeting>(body(message)?)
            .map_err(|_| Close::malformed("the hello does not say what the client runs"))?;
        client.check(host)?;
        wire::decode(hello)
    }

    pub(crate) fn to_bytes(&self, client: &Greeting) -> Vec<u8> {
        wire::encode(&(0u8, client, self))
    }
}

/// What follows the first byte, if the protocol is ours.
fn body(message: &[u8]) -> Result<&[u8], Close> {
    match postcard::take_from_bytes::<(u8, _, u16)>(message) {
        Ok(((0, MAGIC, PROTOCOL_VERSION), _)) => Ok(&message[1..]),
        Ok(((0, MAGIC, other), _)) => Err(Close::new(
            Close::OTHER_VERSION,
            format!(
                "protocol {other} cannot talk to protocol {PROTOCOL_VERSION}: \
                 reload the page or update the client"
            ),
        )),
        _ => Err(Close::malformed("the first message is not a tickhost greeting")),
    }
}

/// The secret that takes a seat back after a drop. It lasts as long as the seat, and prints as 32
/// hexadecimal digits.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct ResumeToken([u8; 16]);

impl ResumeToken {
    /// What a spectator gets. It takes no seat back.
    pub(crate) const NONE: Self = Self([0; 16]);

    pub(crate) fn derive(key: &[u8; 32], seed: u64, serial: u64) -> Self {
        Self(Hash::of(&[&key[..], &seed.to_le_bytes(), &serial.to_le_bytes()].concat()).to_bytes())
    }

    /// Compares hashes, so that the time it takes says nothing of the token.
    pub(crate) fn matches(&self, other: &Self) -> bool {
        Hash::of(&self.0) == Hash::of(&other.0)
    }
}

impl fmt::Display for ResumeToken {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:032x}", u128::from_be_bytes(self.0))
    }
}

impl fmt::Debug for ResumeToken {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("ResumeToken(secret)")
    }
}

impl FromStr for ResumeToken {
    type Err = Close;

    fn from_str(text: &str) -> Result<Self, Close> {
        let number = u128::from_str_radix(text, 16).ok().filter(|_| text.len() == 32);
        let wrong = || Close::new(Close::BAD_TOKEN, "a resume token is 32 hexadecimal digits");
        number.map(|number| Self(number.to_be_bytes())).ok_or_else(wrong)
    }
}

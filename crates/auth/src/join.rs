use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use tickhost_core::Identity;
use tickhost_net::Close;

use crate::refusal;

/// Issues and checks join tokens. A token holds its seat's identity and its expiry, under a keyed
/// hash that also covers its room, so nothing is stored for it. It is safe in a URL.
#[derive(Clone)]
#[doc(hidden)]
pub struct JoinTokens([u8; 32]);

/// What a genuine join token says.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[doc(hidden)]
pub struct JoinTicket {
    /// Whose seat it is.
    pub identity: Identity,
    /// Whether it is too late for a new seat. One that is already held can still be resumed.
    pub expired: bool,
}

impl JoinTokens {
    /// Tokens under a secret key.
    pub fn new(key: [u8; 32]) -> Self {
        Self(key)
    }

    /// A token for one player's seat in one room.
    pub fn issue(&self, room: &str, identity: &Identity, expires_unix_s: u64) -> String {
        let mut bytes = postcard::to_stdvec(&(identity, expires_unix_s)).expect("it is plain data");
        bytes.extend(self.seal(room, &bytes).as_bytes());
        URL_SAFE_NO_PAD.encode(bytes)
    }

    /// Reads a token, if it was issued under this key for this room.
    pub fn check(&self, token: &str, room: &str, now_unix_s: u64) -> Result<JoinTicket, Close> {
        let bytes = URL_SAFE_NO_PAD.decode(token).unwrap_or_default();
        let (identity, expires_unix_s): (_, u64) = bytes
            .split_last_chunk()
            .filter(|(body, seal)| self.seal(room, body) == **seal)
            .and_then(|(body, _)| postcard::from_bytes(body).ok())
            .ok_or_else(|| refusal("the join token is not one for this room"))?;
        Ok(JoinTicket { identity, expired: now_unix_s >= expires_unix_s })
    }

    fn seal(&self, room: &str, body: &[u8]) -> blake3::Hash {
        let room = blake3::hash(room.as_bytes());
        blake3::Hasher::new_keyed(&self.0).update(room.as_bytes()).update(body).finalize()
    }
}

//! Who a player is: accounts proved by a JWT, and seats proved by a join token.
//!
//! ```
//! use tickhost_auth::JoinTokens;
//! use tickhost_core::Identity;
//!
//! let tokens = JoinTokens::new([7; 32]);
//! let player = Identity { account: Some("42".into()), ..Identity::default() };
//! let token = tokens.issue("room-a", &player, 1000);
//! assert_eq!(tokens.check(&token, "room-a", 999)?.identity, player);
//! assert!(tokens.check(&token, "room-b", 999).is_err());
//! # Ok::<(), tickhost_net::Close>(())
//! ```

mod join;
mod jwt;
mod key_set;
mod name;
mod settings;

use std::pin::Pin;

use tickhost_core::Identity;
use tickhost_net::Close;

pub use crate::join::{JoinTicket, JoinTokens};
pub use crate::jwt::JwtVerifier;
pub use crate::name::clean_name;
pub use crate::settings::{JwtSettings, SettingsError};

/// A future that a trait object can return.
pub type BoxFuture<'a, T> = Pin<Box<dyn Future<Output = T> + Send + 'a>>;

/// Turns what a client sends as proof of its account into who it is. Implement it for a platform's
/// own tickets. It runs on the I/O threads, never on a tick.
pub trait Verifier: Send + Sync {
    /// The account that `token` proves, or the refusal to send. A failure never makes a guest.
    fn verify<'a>(&'a self, token: &'a str) -> BoxFuture<'a, Result<Identity, Close>>;
}

/// Whether two secrets are the same, in a time that says nothing of where they differ.
#[doc(hidden)]
pub fn secrets_match(a: &str, b: &str) -> bool {
    // This hash's equality is constant-time.
    blake3::hash(a.as_bytes()) == blake3::hash(b.as_bytes())
}

fn refusal(reason: impl Into<String>) -> Close {
    Close::new(Close::BAD_TOKEN, reason)
}

//! Who a player is. A [`Verifier`] turns a client's token into an account, and [`JwtVerifier`] is the
//! one for JWTs:
//!
//! ```
//! use tickhost_auth::{JwtSettings, JwtVerifier, Verifier};
//! use tickhost_net::Close;
//!
//! # #[tokio::main] async fn main() -> Result<(), tickhost_auth::SettingsError> {
//! let mut settings = JwtSettings::default();
//! settings.secret = Some("what the issuer signs its tokens with".to_owned());
//! let verifier = JwtVerifier::new(settings)?.expect("a secret is set");
//! assert_eq!(verifier.verify("not a token").await.unwrap_err().code, Close::BAD_TOKEN);
//! # Ok(())
//! # }
//! ```
//!
//! The crate also holds the server's join tokens, which are internal: any release may change them.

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
///
/// ```
/// use tickhost_auth::{BoxFuture, Verifier, clean_name};
/// use tickhost_core::Identity;
/// use tickhost_net::Close;
/// # async fn ask_platform(ticket: &str) -> Option<(u64, String)> {
/// #     (ticket == "genuine").then(|| (42, "Ada Lovelace".to_owned()))
/// # }
///
/// struct Tickets;
///
/// impl Verifier for Tickets {
///     fn verify<'a>(&'a self, token: &'a str) -> BoxFuture<'a, Result<Identity, Close>> {
///         Box::pin(async move {
///             let refusal = || Close::new(Close::BAD_TOKEN, "the platform refused your ticket");
///             let (id, name) = ask_platform(token).await.ok_or_else(refusal)?;
///             let (account, name) = (Some(id.to_string()), clean_name(&name));
///             Ok(Identity { account, name, ..Identity::default() })
///         })
///     }
/// }
///
/// # #[tokio::main] async fn main() {
/// assert_eq!(Tickets.verify("genuine").await.unwrap().name.unwrap(), "Ada_Lovelace");
/// assert!(Tickets.verify("forged").await.is_err());
/// # }
/// ```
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

use std::fmt;
use std::str::FromStr;

use tokio_tungstenite::tungstenite::http::Uri;

/// Where a room is. It parses from `ws://host:port/path`, from the `http://` URL of the page, and
/// from a bare `host:port`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Address(pub(crate) Uri);

/// Why a text is not an [`Address`].
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum AddressError {
    /// It asks for TLS.
    #[error("this client has no TLS: use the server's ws:// or http:// address")]
    Tls,
    /// It is not a URL of a kind that is understood.
    #[error("expected a URL such as ws://127.0.0.1:7777/ws")]
    Malformed,
}

impl FromStr for Address {
    type Err = AddressError;

    fn from_str(text: &str) -> Result<Self, AddressError> {
        let (scheme, rest) = text.trim().split_once("://").unwrap_or(("ws", text.trim()));
        match &*scheme.to_ascii_lowercase() {
            "ws" | "http" => {}
            "wss" | "https" => return Err(AddressError::Tls),
            _ => return Err(AddressError::Malformed),
        }
        // A port that is no number would otherwise be taken for no port.
        let is_whole = |uri: &Uri| {
            let (Some(host), Some(authority)) = (uri.host(), uri.authority()) else { return false };
            !host.is_empty() && (uri.port().is_some() || authority.as_str().ends_with(host))
        };
        let uri = format!("ws://{rest}").parse().ok().filter(is_whole);
        uri.map(Self).ok_or(AddressError::Malformed)
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

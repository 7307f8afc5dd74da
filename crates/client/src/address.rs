use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use tickhost_core::Hash;
use tickhost_net::Close;
use tokio_tungstenite::tungstenite::http::Uri;

use crate::Trust;

/// Where a room is, and whose certificates are trusted there. It parses from a `ws://`, `wss://`,
/// `http://` or `https://` URL with any path and query, and from a bare `host:port`.
///
/// It displays without the query, which may hold a join token.
#[derive(Clone)]
pub struct Address {
    uri: Uri,
    pub(crate) trust: Arc<Trust>,
}

/// A text is not an [`Address`].
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected a URL such as ws://127.0.0.1:7777/ws")]
#[non_exhaustive]
pub struct AddressError;

impl Address {
    /// The same room, with other certificates trusted than the system's.
    pub fn trusting(self, trust: Trust) -> Self {
        Self { trust: Arc::new(trust), ..self }
    }

    /// Where a server has sent the client on to.
    pub(crate) fn moved(&self, url: &str) -> Result<Self, Close> {
        let refuse = |why| Close::new(Close::MALFORMED, format!("the room has moved to {why}"));
        let next: Self = url.parse().map_err(|_| refuse("something that is no URL"))?;
        if self.is_tls() && !next.is_tls() {
            return Err(refuse("a server without TLS"));
        }
        Ok(Self { trust: self.trust.clone(), ..next })
    }

    pub(crate) fn is_tls(&self) -> bool {
        self.uri.scheme_str() == Some("wss")
    }

    /// Without the brackets of an IPv6 address.
    pub(crate) fn host(&self) -> &str {
        self.uri.host().unwrap_or_default().trim_matches(['[', ']'])
    }

    pub(crate) fn port(&self) -> u16 {
        self.uri.port_u16().unwrap_or(if self.is_tls() { 443 } else { 80 })
    }

    pub(crate) fn socket_url(&self, resuming: bool) -> String {
        let parts = self.uri.query().into_iter().chain(resuming.then_some("resume=1"));
        let query = parts.filter(|part| !part.is_empty()).collect::<Vec<_>>().join("&");
        if query.is_empty() { self.to_string() } else { format!("{self}?{query}") }
    }

    pub(crate) fn level_url(&self, hash: Hash) -> String {
        // A proxy may serve it under a prefix.
        let path = self.uri.path();
        let door = path.rsplit_once("/rooms/").or_else(|| path.rsplit_once('/'));
        let prefix = door.map_or("", |(prefix, _)| prefix);
        format!("{}{prefix}/levels/{hash}.json", self.origin("http"))
    }

    fn origin(&self, scheme: &str) -> String {
        let (secure, host) = (if self.is_tls() { "s" } else { "" }, self.uri.host());
        let port = self.uri.port().map(|port| format!(":{port}")).unwrap_or_default();
        format!("{scheme}{secure}://{}{port}", host.unwrap_or_default())
    }
}

impl FromStr for Address {
    type Err = AddressError;

    fn from_str(text: &str) -> Result<Self, AddressError> {
        let (scheme, rest) = text.trim().split_once("://").unwrap_or(("ws", text.trim()));
        let scheme = match &*scheme.to_ascii_lowercase() {
            "ws" | "http" => "ws",
            "wss" | "https" => "wss",
            _ => return Err(AddressError),
        };
        // A port that is no number would otherwise be taken for no port.
        let is_whole = |uri: &Uri| {
            let (Some(host), Some(authority)) = (uri.host(), uri.authority()) else { return false };
            !host.is_empty() && (uri.port().is_some() || authority.as_str().ends_with(host))
        };
        let uri = format!("{scheme}://{rest}").parse().ok().filter(is_whole).ok_or(AddressError)?;
        Ok(Self { uri, trust: Arc::default() })
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.origin("ws"), self.uri.path())
    }
}

impl fmt::Debug for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn query_goes_to_the_socket_alone() {
        let address: Address = "https://[::1]/rooms/a?token=b".parse().unwrap();
        assert_eq!((address.host(), address.port()), ("::1", 443));
        assert_eq!(address.socket_url(false), "wss://[::1]/rooms/a?token=b");
        assert_eq!(address.socket_url(true), "wss://[::1]/rooms/a?token=b&resume=1");
        let hash = Hash::of(b"");
        assert_eq!(address.level_url(hash), format!("https://[::1]/levels/{hash}.json"));
        assert_eq!("a:1".parse::<Address>().unwrap().socket_url(true), "ws://a:1/?resume=1");
    }

    #[test]
    fn move_keeps_tls_and_a_prefix() {
        let address: Address = "wss://a/ws".parse().unwrap();
        assert!(address.moved("ws://b/rooms/c").unwrap_err().reason.ends_with("without TLS"));
        let (hash, moved) = (Hash::of(b""), address.moved("wss://b/s/1/rooms/c?pass=d").unwrap());
        assert_eq!(moved.level_url(hash), format!("https://b/s/1/levels/{hash}.json"));
    }
}

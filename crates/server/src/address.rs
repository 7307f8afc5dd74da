//! Origins and networks, as settings name them.

use std::net::IpAddr;
use std::str::FromStr;

use ipnet::IpNet;
use reqwest::Url;

/// A scheme, host and port, such as `https://example.com`, or `*` for any page.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Origin(String);

impl Origin {
    /// Whether it is `*`.
    fn is_any(&self) -> bool {
        self.0 == "*"
    }

    /// Whether it covers the page that sent this `Origin` header.
    pub(crate) fn allows(&self, header: &str) -> bool {
        self.is_any() || self.0.eq_ignore_ascii_case(header)
    }

    /// Whether a URL is on it. No URL is on `*`.
    pub(crate) fn holds(&self, url: &Url) -> bool {
        Self::of(url).as_ref() == Some(self)
    }

    fn of(url: &Url) -> Option<Self> {
        let port = url.port().map(|port| format!(":{port}")).unwrap_or_default();
        Some(Self(format!("{}://{}{port}", url.scheme(), url.host_str()?)))
    }
}

impl FromStr for Origin {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        if text.trim() == "*" {
            return Ok(Self("*".to_owned()));
        }
        let is_bare = |url: &Url| {
            matches!(url.path(), "" | "/") && url.query().is_none() && !text.contains(['*', '@'])
        };
        let origin = Url::parse(text).ok().filter(is_bare).and_then(|url| Self::of(&url));
        origin.ok_or("expected a scheme and a host with no path, such as https://example.com")
    }
}

/// An IP address, or a block of them such as `10.0.0.0/8`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Network(IpNet);

impl Network {
    pub(crate) fn any_holds(networks: &[Self], address: IpAddr) -> bool {
        networks.iter().any(|network| network.0.contains(&address.to_canonical()))
    }
}

impl FromStr for Network {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let text = text.trim();
        let network = text.parse().or_else(|_| text.parse::<IpAddr>().map(IpNet::from));
        network.map(Self).map_err(|_| "expected an IP address, or a block such as 10.0.0.0/8")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn origin_is_scheme_host_and_port() {
        let origin: Origin = "HTTPS://Example.com:443/".parse().unwrap();
        assert!(origin.allows("https://example.com"));
        assert!(origin.holds(&"https://example.com/a.json?b".parse().unwrap()));
        for other in [
            "http://example.com",
            "https://example.com:8443",
            "https://example.com.test",
            "https://example.com@other.test",
        ] {
            assert!(!origin.allows(other) && !origin.holds(&other.parse().unwrap()), "{other}");
        }
        for bad in ["example.com", "https://example.com/play", "https://*.example.com", ""] {
            assert!(bad.parse::<Origin>().is_err(), "{bad}");
        }
    }
}

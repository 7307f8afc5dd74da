//! Servers' addresses, and the placeholders in them.

use std::fmt;
use std::net::Ipv6Addr;
use std::str::FromStr;

use reqwest::Url;

/// The root of a server, such as `https://example.com/s/{name}`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ServerUrl(String);

/// What the placeholders stand for.
#[derive(Clone, Default)]
pub(super) struct Place {
    pub(super) name: String,
    pub(super) address: String,
    pub(super) pod_ip: String,
    pub(super) port: u16,
}

impl ServerUrl {
    pub(super) fn direct(is_secure: bool) -> Self {
        Self(format!("http{}://{{address}}:{{port}}", if is_secure { "s" } else { "" }))
    }

    /// Whether it holds a placeholder, such as `"port"`.
    #[doc(hidden)]
    pub fn holds(&self, placeholder: &str) -> bool {
        self.0.contains(&format!("{{{placeholder}}}"))
    }

    pub(super) fn at(&self, place: &Place) -> String {
        let host = |text: &str| match text.parse::<Ipv6Addr>() {
            Ok(_) => format!("[{text}]"),
            Err(_) => text.to_owned(),
        };
        (self.0.replace("{port}", &place.port.to_string()).replace("{name}", &place.name))
            .replace("{address}", &host(&place.address))
            .replace("{pod_ip}", &host(&place.pod_ip))
    }
}

impl FromStr for ServerUrl {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        const EXPECTED: &str = "expected a server's URL with no query, such as https://example.com";
        let (scheme, rest) = text.trim().split_once("://").ok_or(EXPECTED)?;
        let scheme = match &*scheme.to_ascii_lowercase() {
            "http" | "ws" => "http",
            "https" | "wss" => "https",
            _ => return Err(EXPECTED),
        };
        let url = Self(format!("{scheme}://{}", rest.trim_end_matches('/')));
        let [name, address, pod_ip] = ["a"; 3].map(str::to_owned);
        let sample = url.at(&Place { name, address, pod_ip, port: 1 });
        if sample.contains(['{', '}']) {
            return Err("expected no placeholder but {address}, {port}, {name} and {pod_ip}");
        }
        let is_root = Url::parse(&sample).is_ok() && !sample.contains(['?', '#', '@', ' ']);
        is_root.then_some(url).ok_or(EXPECTED)
    }
}

impl fmt::Display for ServerUrl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn placeholders_are_filled_and_typos_refused() {
        let [name, address, pod_ip] = ["gs-1", "2001:db8::1", ""].map(str::to_owned);
        let url: ServerUrl = " WSS://{address}:{port}/s/{name}/ ".parse().unwrap();
        let place = Place { name, address, pod_ip, port: 7 };
        assert_eq!(url.at(&place), "https://[2001:db8::1]:7/s/gs-1");
        for bad in ["a:1", "ftp://a", "http://", "http://a/{host}", "http://a?b", "http://u:p@a"] {
            assert!(bad.parse::<ServerUrl>().is_err(), "{bad}");
        }
    }
}

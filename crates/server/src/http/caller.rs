//! Where a request really comes from: its address behind the proxies, and its page's origin.

use std::net::{IpAddr, SocketAddr};
use std::sync::Arc;

use axum::Extension;
use axum::extract::{Request, State};
use axum::http::{HeaderMap, HeaderValue, Method, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

use super::Shared;
use super::listener::Peer;
use crate::Network;
use crate::refusal::Refusal;

#[derive(Clone, Copy)]
pub(super) struct Caller {
    /// Its port is zero behind a proxy.
    pub(super) remote: SocketAddr,
    /// Whether it is a page whose origin is not allowed.
    pub(super) is_foreign: bool,
}

pub(super) fn foreign() -> Refusal {
    let message = "this page's origin is not among the server's allowed origins";
    Refusal::new(StatusCode::FORBIDDEN, "origin", message)
}

/// Gives each request its [`Caller`], and answers for CORS.
pub(super) async fn identify(
    State(shared): State<Arc<Shared>>,
    Extension(Peer(peer)): Extension<Peer>,
    mut request: Request,
    next: Next,
) -> Response {
    let (access, headers) = (&shared.access.settings, request.headers());
    let is_proxied = Network::any_holds(&access.trusted_proxies, peer.ip());
    let origin = headers.get(header::ORIGIN).cloned();
    let is_foreign = origin.as_ref().is_some_and(|origin| {
        let origin = origin.to_str().unwrap_or_default();
        !is_own(origin, headers, is_proxied)
            && !access.allowed_origins.iter().any(|allowed| allowed.allows(origin))
    });
    let remote = client_address(peer, headers, &access.trusted_proxies);
    request.extensions_mut().insert(Caller { remote, is_foreign });

    let mut response = match *request.method() {
        Method::GET | Method::HEAD => next.run(request).await,
        _ if is_foreign => foreign().into_response(),
        Method::OPTIONS => {
            let allowed = [
                (header::ACCESS_CONTROL_ALLOW_METHODS, "GET, POST, DELETE"),
                (header::ACCESS_CONTROL_ALLOW_HEADERS, "authorization, content-type"),
                (header::ACCESS_CONTROL_MAX_AGE, "7200"),
            ];
            (StatusCode::NO_CONTENT, allowed).into_response()
        }
        _ => next.run(request).await,
    };
    let headers = response.headers_mut();
    if !headers.contains_key(header::ACCESS_CONTROL_ALLOW_ORIGIN) {
        headers.append(header::VARY, HeaderValue::from_static("origin"));
        if let Some(origin) = origin.filter(|_| !is_foreign) {
            headers.insert(header::ACCESS_CONTROL_ALLOW_ORIGIN, origin);
        }
    }
    response
}

/// Whether an origin is the host that the request was sent to.
fn is_own(origin: &str, headers: &HeaderMap, is_proxied: bool) -> bool {
    let forwarded = headers.get("x-forwarded-host").filter(|_| is_proxied);
    let host = forwarded.or(headers.get(header::HOST)).and_then(|host| host.to_str().ok());
    let (Some(host), Some((scheme, authority))) = (host, origin.split_once("://")) else {
        return false;
    };
    let host = host.split(',').next().unwrap_or(host).trim();
    let implied_port = if scheme == "https" { ":443" } else { ":80" };
    authority.eq_ignore_ascii_case(host.strip_suffix(implied_port).unwrap_or(host))
}

/// Walks `X-Forwarded-For` from its end while the hop that wrote an entry is trusted. What comes
/// before that, the client could have written itself.
fn client_address(peer: SocketAddr, headers: &HeaderMap, proxies: &[Network]) -> SocketAddr {
    let lines = headers.get_all("x-forwarded-for").into_iter();
    let hops = lines.flat_map(|line| line.as_bytes().split(|&byte| byte == b','));
    let mut client = peer;
    for hop in hops.rev() {
        let hop = str::from_utf8(hop).unwrap_or_default().trim();
        let address = hop.parse::<IpAddr>().or_else(|_| hop.parse().map(|it: SocketAddr| it.ip()));
        match address {
            Ok(address) if Network::any_holds(proxies, client.ip()) => client = (address, 0).into(),
            _ => break,
        }
    }
    client
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_trusted_hops_are_believed() {
        let proxies = ["10.0.0.0/8".parse().unwrap()];
        for (peer, header, client) in [
            ("192.0.2.9:1", "192.0.2.1", "192.0.2.9"),
            ("10.0.0.1:1", "127.0.0.1, 192.0.2.1", "192.0.2.1"),
            ("10.0.0.1:1", "é, 192.0.2.1:80, 10.0.0.2", "192.0.2.1"),
            ("[::ffff:10.0.0.1]:1", "2001:db8::1", "2001:db8::1"),
            ("10.0.0.1:1", "192.0.2.1, unknown", "10.0.0.1"),
        ] {
            let mut headers = HeaderMap::new();
            headers.insert("x-forwarded-for", HeaderValue::from_bytes(header.as_bytes()).unwrap());
            let found = client_address(peer.parse().unwrap(), &headers, &proxies);
            assert_eq!(found.ip().to_string(), client, "{header}");
        }
    }
}

//! Accepts connections, and holds each to the limits until it is a WebSocket.

use std::net::SocketAddr;
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use hyper::body::Incoming;
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::net::TcpListener;
use tokio::time::{sleep, timeout};
use tokio_rustls::TlsAcceptor;

use super::Shared;
use super::socket::Socket;
use crate::Network;

/// The most bytes in a request's head.
const HEAD_BYTES: usize = 32 * 1024;
/// After this an HTTP connection takes no new request, and has as long again to finish its last.
/// It ends those whose client has stopped reading.
const HTTP_LIFETIME: Duration = Duration::from_secs(300);
/// The pause after a failed accept, such as when the process has run out of files.
const ACCEPT_PAUSE: Duration = Duration::from_millis(100);

/// The other end of a request's socket.
#[derive(Clone, Copy)]
pub(super) struct Peer(pub(super) SocketAddr);

/// This end of a request's socket.
#[derive(Clone, Copy)]
pub(super) struct Local(pub(super) SocketAddr);

/// Answers requests until the server stops.
pub(crate) async fn serve(listener: TcpListener, tls: Option<TlsAcceptor>, shared: Arc<Shared>) {
    let routes = super::routes(shared.clone());
    while let Some(accepted) = shared.stop.run_until_cancelled(listener.accept()).await {
        let (stream, peer) = match accepted {
            Ok(accepted) => accepted,
            Err(error) if error.kind() == std::io::ErrorKind::ConnectionAborted => continue,
            Err(error) => {
                tracing::warn!(%error, "a connection could not be accepted");
                sleep(ACCEPT_PAUSE).await;
                continue;
            }
        };
        let is_proxy = Network::any_holds(&shared.access.settings.trusted_proxies, peer.ip());
        let share = shared.sockets.take((!is_proxy).then_some(peer.ip()));
        let Some(share) = share.filter(|_| shared.sockets.total() <= shared.limits.max_sockets)
        else {
            tracing::debug!(%peer, "a socket was refused: there are too many");
            continue;
        };
        let Ok(local) = stream.local_addr().map(Local) else { continue };
        let socket = Socket::new(stream, share, shared.tasks.clone());
        shared.tasks.spawn(secure(
            socket,
            tls.clone(),
            (peer, local),
            routes.clone(),
            shared.clone(),
        ));
    }
}

async fn secure(
    socket: Socket,
    tls: Option<TlsAcceptor>,
    ends @ (peer, _): (SocketAddr, Local),
    routes: Router,
    shared: Arc<Shared>,
) {
    let Some(tls) = tls else { return answer(socket, ends, routes, &shared).await };
    let handshake = timeout(shared.limits.handshake_timeout, tls.accept(socket));
    match shared.stop.run_until_cancelled(handshake).await {
        Some(Ok(Ok(stream))) => answer(stream, ends, routes, &shared).await,
        Some(Ok(Err(error))) => tracing::debug!(%peer, %error, "a TLS handshake failed"),
        Some(Err(_)) => tracing::debug!(%peer, "a TLS handshake took too long"),
        None => {}
    }
}

/// Speaks HTTP until the connection ends or is upgraded.
async fn answer<S>(stream: S, (peer, local): (SocketAddr, Local), routes: Router, shared: &Shared)
where
    S: AsyncRead + AsyncWrite + Send + Unpin + 'static,
{
    let routes = TowerToHyperService::new(routes);
    let service = service_fn(move |mut request: hyper::Request<Incoming>| {
        request.extensions_mut().insert(Peer(peer));
        request.extensions_mut().insert(local);
        routes.call(request)
    });
    let connection = http1::Builder::new()
        .timer(TokioTimer::new())
        .header_read_timeout(shared.limits.handshake_timeout)
        .max_buf_size(HEAD_BYTES)
        .serve_connection(TokioIo::new(stream), service)
        .with_upgrades();
    let mut connection = pin!(connection);
    tokio::select! {
        _ = connection.as_mut() => return,
        () = shared.stop.cancelled() => {}
        () = sleep(HTTP_LIFETIME) => {}
    }
    connection.as_mut().graceful_shutdown();
    let _ = timeout(HTTP_LIFETIME, connection).await;
}

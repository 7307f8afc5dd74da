//! A TCP proxy that can end TLS, and break its connections.

use std::net::SocketAddr;
use std::sync::{Arc, Mutex};

use tokio::io::{AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt, copy_bidirectional};
use tokio::net::{TcpListener, TcpStream};
use tokio::task::JoinSet;
use tokio_rustls::TlsAcceptor;

type Requests = Arc<Mutex<Vec<String>>>;

pub(crate) struct Proxy {
    pub(crate) addr: SocketAddr,
    requests: Requests,
    connections: Arc<Mutex<JoinSet<std::io::Result<()>>>>,
}

impl Proxy {
    pub(crate) async fn start(server: SocketAddr, tls: Option<TlsAcceptor>) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let (addr, (requests, connections)) = (listener.local_addr().unwrap(), Default::default());
        let proxy = Self { addr, requests, connections };
        let (requests, connections) = (proxy.requests.clone(), proxy.connections.clone());
        tokio::spawn(async move {
            while let Ok((client, _)) = listener.accept().await {
                let (tls, requests) = (tls.clone(), requests.clone());
                connections.lock().unwrap().spawn(async move {
                    match tls {
                        Some(tls) => pass(tls.accept(client).await?, server, requests).await,
                        None => pass(client, server, requests).await,
                    }
                });
            }
        });
        proxy
    }

    /// The path and query of each connection's first request.
    pub(crate) fn requests(&self) -> Vec<String> {
        self.requests.lock().unwrap().clone()
    }

    pub(crate) fn break_connections(&self) {
        self.connections.lock().unwrap().abort_all();
    }
}

async fn pass(
    mut client: impl AsyncRead + AsyncWrite + Unpin,
    server: SocketAddr,
    requests: Requests,
) -> std::io::Result<()> {
    let mut line = Vec::new();
    while !line.ends_with(b"\n") {
        line.push(client.read_u8().await?);
    }
    requests
        .lock()
        .unwrap()
        .extend(String::from_utf8_lossy(&line).split(' ').nth(1).map(Into::into));
    let mut server = TcpStream::connect(server).await?;
    server.write_all(&line).await?;
    copy_bidirectional(&mut client, &mut server).await.map(drop)
}

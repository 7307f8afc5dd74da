//! TCP sockets that are tuned for small messages, and that close without losing their last one.

use std::io;
use std::pin::Pin;
use std::task::{Context, Poll};
use std::time::Duration;

use tokio::io::{AsyncRead, AsyncWrite, AsyncWriteExt, ReadBuf};
use tokio::net::TcpStream;
use tokio::runtime::Handle;
use tokio_util::task::TaskTracker;

use crate::tally::Share;

/// How long a closed socket goes on being read.
const LINGER: Duration = Duration::from_secs(5);
/// How long a client's machine may acknowledge nothing before its socket is given up.
const UNREACHABLE_AFTER: Duration = Duration::from_secs(30);

fn tune(stream: &TcpStream) -> io::Result<()> {
    stream.set_nodelay(true)?;
    // A machine that has gone, such as a closed laptop, is noticed by the kernel. Pings would also
    // drop a client that is only frozen, whose kernel still answers.
    let socket = socket2::SockRef::from(stream);
    let probes = socket2::TcpKeepalive::new().with_time(UNREACHABLE_AFTER / 2);
    socket.set_tcp_keepalive(&probes.with_interval(UNREACHABLE_AFTER / 10))?;
    #[cfg(any(target_os = "linux", target_os = "android"))]
    {
        socket.set_tcp_user_timeout(Some(UNREACHABLE_AFTER))?;
        // Or the kernel would queue megabytes, which is minutes of snapshots, before a write waited.
        socket.set_tcp_notsent_lowat(16 * 1024)?;
    }
    Ok(())
}

/// Closing a socket with unread data resets it, and a reset can destroy the close frame before the
/// client has read it. So a dropped socket ends its own half, and is drained until the client's ends.
pub(super) struct Socket {
    stream: Option<(TcpStream, Share)>,
    tasks: TaskTracker,
}

impl Socket {
    /// The share is held until the socket has been drained.
    pub(super) fn new(stream: TcpStream, share: Share, tasks: TaskTracker) -> Self {
        if let Err(error) = tune(&stream) {
            tracing::debug!(%error, "a socket refused an option");
        }
        Self { stream: Some((stream, share)), tasks }
    }

    fn stream(self: Pin<&mut Self>) -> Pin<&mut TcpStream> {
        Pin::new(&mut self.get_mut().stream.as_mut().expect("only `drop` takes the stream").0)
    }
}

impl Drop for Socket {
    fn drop(&mut self) {
        let (Some((mut stream, share)), Ok(runtime)) = (self.stream.take(), Handle::try_current())
        else {
            return;
        };
        let drain = async move {
            let _ = stream.shutdown().await;
            let mut nowhere = tokio::io::sink();
            let _ = tokio::time::timeout(LINGER, tokio::io::copy(&mut stream, &mut nowhere)).await;
            drop(share);
        };
        self.tasks.spawn_on(drain, &runtime);
    }
}

impl AsyncRead for Socket {
    fn poll_read(
        self: Pin<&mut Self>,
        context: &mut Context<'_>,
        buffer: &mut ReadBuf<'_>,
    ) -> Poll<io::Result<()>> {
        self.stream().poll_read(context, buffer)
    }
}

impl AsyncWrite for Socket {
    fn poll_write(
        self: Pin<&mut Self>,
        context: &mut Context<'_>,
        bytes: &[u8],
    ) -> Poll<io::Result<usize>> {
        self.stream().poll_write(context, bytes)
    }

    fn poll_flush(self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        self.stream().poll_flush(context)
    }

    fn poll_shutdown(self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        self.stream().poll_shutdown(context)
    }
}

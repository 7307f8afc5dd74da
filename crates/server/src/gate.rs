//! Takes a client from its transport to its room.

use std::net::SocketAddr;

use tickhost_net::Close;

use crate::Transport;
use crate::http::Shared;
use crate::line::line;

/// Who has connected, and where they want to go.
pub(crate) struct Visit {
    pub(crate) remote: SocketAddr,
    pub(crate) room: String,
}

/// Runs a transport to its end, and returns why it ended.
pub(crate) async fn carry(transport: impl Transport, shared: &Shared, visit: Visit) -> Close {
    let Visit { remote, room } = visit;
    let (room_end, line) = line(shared.rooms.clock, shared.stop.clone());
    let handle = line.handle.clone();
    tracing::info!(%remote, room, "client connected");
    let (close, ()) = tokio::join!(transport.run(line), shared.rooms.join(&room, room_end));
    let _ = handle.0.quit.set(close.code == Close::QUIT);
    tracing::info!(%remote, room, code = close.code, reason = close.reason, "client closed");
    close
}

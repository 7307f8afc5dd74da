//! Carries one client's messages between its WebSocket and its line, and its lane signals too.

use std::error::Error as _;
use std::net::IpAddr;
use std::sync::Arc;
use std::time::{Duration, Instant};

use axum::extract::ws::{CloseFrame, Message, WebSocket, WebSocketUpgrade};
use axum::response::Response;
use futures_util::stream::{SplitSink, SplitStream};
use futures_util::{SinkExt, StreamExt};
use tickhost_lanes::{MAX_SIGNAL_BYTES, Reply};
use tickhost_net::{Close, MAX_CLIENT_MESSAGE_BYTES};
use tokio::sync::mpsc;
use tokio_tungstenite::tungstenite::Error;
use tokio_tungstenite::tungstenite::error::ProtocolError;

use super::Shared;
use crate::gate::{self, Visit};
use crate::lanes::{Ends, relay};
use crate::metrics::Traffic;
use crate::{Inbox, Line, LineHandle, Transport};

type Sink = SplitSink<WebSocket, Message>;

/// How long a client that does not read has to take its close frame.
const CLOSE_TIMEOUT: Duration = Duration::from_secs(10);
/// The room never sees pings and pongs, so they have a limit of their own.
const PINGS_PER_S: u32 = 100;
/// The most messages in one write.
const BATCH_MESSAGES: usize = 64;
/// The most messages that wait for the socket, so that snapshots can pass them on a lane.
const QUEUED_MESSAGES: usize = 1024;
/// The most signals that wait, each way.
const QUEUED_SIGNALS: usize = 8;

/// Which side ended a connection.
enum Ending {
    Server(Close),
    Client(Close),
}

/// Upgrades a request that arrived at `local`, and connects it to a room.
pub(super) fn accept(
    upgrade: WebSocketUpgrade,
    shared: Arc<Shared>,
    visit: Visit,
    local: IpAddr,
) -> Response {
    let tracked = shared.tasks.token();
    upgrade
        .max_message_size(MAX_SIGNAL_BYTES)
        .max_frame_size(MAX_SIGNAL_BYTES)
        .read_buffer_size(MAX_CLIENT_MESSAGE_BYTES)
        .on_upgrade(async move |socket| {
            let transport = Connection { socket, shared: shared.clone(), local };
            gate::carry(transport, &shared, visit).await;
            drop(tracked);
        })
}

struct Connection {
    socket: WebSocket,
    shared: Arc<Shared>,
    local: IpAddr,
}

impl Transport for Connection {
    async fn run(self, line: Line) -> Close {
        let Line { inbox, outbox, closing, handle } = line;
        handle.set_lane("ws");
        let (mut sink, mut stream) = self.socket.split();
        let (rest, messages) = mpsc::channel(QUEUED_MESSAGES);
        let (replies, to_write) = mpsc::channel(QUEUED_SIGNALS);
        let (to_lane, requests) = mpsc::channel(QUEUED_SIGNALS);
        let (pinged, pongs) = mpsc::channel(1);
        let ends =
            Ends { inbox: inbox.clone(), outbox, handle: handle.clone(), requests, replies, rest };
        let lane = relay(&self.shared, self.local, ends);
        let state = (&handle, self.shared.rooms.metrics.traffic("ws"));
        // Writing comes first, so that what the room said before it closed the line is not lost.
        let ending = tokio::select! {
            biased;
            close = lane => Ending::Server(close),
            Err(error) = write(&mut sink, messages, (to_write, pongs), state) => ending_of(&error),
            close = closing.wait() => Ending::Server(close),
            ending = read(&mut stream, inbox, (to_lane, pinged), state) => ending,
        };
        let farewell = async {
            match &ending {
                Ending::Server(Close { code, reason }) => {
                    let frame = CloseFrame { code: *code, reason: reason.into() };
                    sink.send(Message::Close(Some(frame))).await
                }
                Ending::Client(_) => sink.close().await,
            }
        };
        let _ = tokio::time::timeout(CLOSE_TIMEOUT, farewell).await;
        let (Ending::Server(close) | Ending::Client(close)) = ending;
        close
    }
}

async fn write(
    sink: &mut Sink,
    mut messages: mpsc::Receiver<Vec<u8>>,
    (mut replies, mut pongs): (mpsc::Receiver<Reply>, mpsc::Receiver<()>),
    (handle, traffic): (&LineHandle, &Traffic),
) -> Result<(), axum::Error> {
    let mut batch = Vec::new();
    loop {
        tokio::select! {
            biased;
            Some(reply) = replies.recv() => sink.send(Message::text(reply.to_string())).await?,
            Some(()) = pongs.recv() => sink.flush().await?,
            1.. = messages.recv_many(&mut batch, BATCH_MESSAGES) => {
                let bytes = batch.iter().map(Vec::len).sum();
                for message in batch.drain(..) {
                    sink.feed(Message::Binary(message.into())).await?;
                }
                sink.flush().await?;
                handle.sent(bytes);
                traffic.down.inc_by(bytes as u64);
            }
            else => return Ok(()),
        }
    }
}

async fn read(
    stream: &mut SplitStream<WebSocket>,
    inbox: Inbox,
    (requests, pinged): (mpsc::Sender<String>, mpsc::Sender<()>),
    (handle, traffic): (&LineHandle, &Traffic),
) -> Ending {
    let (start, mut second, mut pings) = (Instant::now(), 0, 0);
    while let Some(message) = stream.next().await {
        let now = start.elapsed();
        match message {
            Ok(Message::Binary(bytes)) if bytes.len() > MAX_CLIENT_MESSAGE_BYTES => {
                return too_large();
            }
            // A room that has hung up has sent its reason too, and `run` is about to see it.
            Ok(Message::Binary(bytes)) => {
                traffic.up.inc_by(bytes.len() as u64);
                inbox.send(bytes.to_vec()).await;
            }
            Ok(Message::Text(text)) if handle.is_seated() => {
                let _ = requests.send(text.as_str().to_owned()).await;
            }
            Ok(Message::Text(_)) => return malformed("it is text, and the client has no seat"),
            Ok(Message::Ping(_) | Message::Pong(_)) => {
                pings = if second == now.as_secs() { pings + 1 } else { 1 };
                second = now.as_secs();
                if pings > PINGS_PER_S {
                    let reason = format!("too many pings: the limit is {PINGS_PER_S} a second");
                    return Ending::Server(Close::new(Close::TOO_FREQUENT, reason));
                }
                // Each ping queues a pong, so one who pings and does not read is not read either.
                let _ = pinged.send(()).await;
            }
            Ok(Message::Close(frame)) => {
                let close = frame.map(|frame| Close::new(frame.code, frame.reason.as_str()));
                return Ending::Client(close.unwrap_or_else(|| Close::new(Close::QUIT, "")));
            }
            Err(error) => return ending_of(&error),
        }
    }
    Ending::Client(Close::new(Close::LOST, "the connection ended"))
}

fn ending_of(error: &axum::Error) -> Ending {
    match error.source().and_then(|source| source.downcast_ref()) {
        Some(Error::Capacity(_)) => too_large(),
        Some(Error::Utf8(_)) => malformed("it is text, and not UTF-8"),
        Some(Error::Protocol(cause)) if *cause != ProtocolError::ResetWithoutClosingHandshake => {
            malformed(cause)
        }
        _ => Ending::Client(Close::new(Close::LOST, error.to_string())),
    }
}

fn too_large() -> Ending {
    let limits = format!("{MAX_CLIENT_MESSAGE_BYTES} bytes, or {MAX_SIGNAL_BYTES} for a signal");
    Ending::Server(Close::new(
        Close::TOO_LARGE,
        format!("message too large: the limit is {limits}"),
    ))
}

fn malformed(cause: impl std::fmt::Display) -> Ending {
    Ending::Server(Close::new(Close::MALFORMED, format!("malformed message: {cause}")))
}

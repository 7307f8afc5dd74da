//! The seam between a client's connection and its room. It knows of no socket.

use std::sync::Arc;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Mutex, OnceLock, PoisonError};

use tickhost_net::Close;
use tokio::sync::{mpsc, oneshot};
use tokio_util::sync::CancellationToken;

use crate::clock::{Clock, WallClock};
use crate::line::Arrival;

/// Carries one client's messages over some network. [`Server::attach`](crate::Server::attach)
/// connects it to a room.
///
/// ```
/// use tickhost_net::Close;
/// use tickhost_server::{Line, Server, Transport, Visit};
/// use tokio::sync::mpsc;
///
/// // It is reliable, so it suits every message.
/// struct Pipe {
///     from_client: mpsc::Receiver<Vec<u8>>,
///     to_client: mpsc::Sender<Vec<u8>>,
/// }
///
/// impl Transport for Pipe {
///     async fn run(mut self, line: Line) -> Close {
///         let Line { inbox, mut outbox, closing, .. } = line;
///         let up = async {
///             while let Some(message) = self.from_client.recv().await {
///                 inbox.send(message).await;
///             }
///             Close::new(Close::LOST, "the pipe broke")
///         };
///         let down = async {
///             while let Some(message) = outbox.recv().await {
///                 outbox.sent(message.len());
///                 if self.to_client.try_send(message).is_err() {
///                     return Close::new(Close::TOO_FREQUENT, "the client reads too little");
///                 }
///             }
///             closing.wait().await
///         };
///         tokio::select! { close = up => close, close = down => close }
///     }
/// }
///
/// fn accept(server: &Server, pipe: Pipe, remote: std::net::SocketAddr) {
///     tokio::spawn(server.attach(pipe, Visit::new(remote, "default")));
/// }
/// ```
pub trait Transport: Send + 'static {
    /// Moves messages both ways until the client goes or [`Line::closing`] gives a reason, and
    /// returns why it ended. [`Close::QUIT`] means that the player quit, and frees the seat. Any
    /// other code is a drop, after which the seat waits for the room's grace time.
    fn run(self, line: Line) -> impl Future<Output = Close> + Send;
}

/// A transport's end of the bounded queues to a room.
///
/// [`Delivery::of`](tickhost_net::Delivery::of) tells how each message must travel. Reliable ones
/// must arrive once and in order. Unreliable ones may be lost or reordered.
#[non_exhaustive]
pub struct Line {
    /// Takes the client's messages.
    pub inbox: Inbox,
    /// Gives the messages for the client.
    pub outbox: Outbox,
    /// Says when the server sends the client away.
    pub closing: Closing,
    /// The state that both ends can see.
    pub handle: LineHandle,
}

/// Where a client's messages go in. Each is stamped with the time, which the client sets its clock
/// by, so pass it on as soon as it is read.
#[derive(Clone)]
pub struct Inbox {
    pub(crate) messages: mpsc::Sender<Arrival>,
    pub(crate) clock: WallClock,
}

impl Inbox {
    /// Waits while the queue is full, so that a flood slows only its sender. After the line has
    /// closed, the message is ignored.
    pub async fn send(&self, message: Vec<u8>) {
        let _ = self.messages.send((self.clock.now(), message)).await;
    }

    /// For unreliable messages: does not wait, and returns whether the message was taken.
    pub fn try_send(&self, message: Vec<u8>) -> bool {
        self.messages.try_send((self.clock.now(), message)).is_ok()
    }
}

/// What waits to be sent to a client. A message counts as unsent until [`Outbox::sent`], and no
/// snapshot is made for a client with much unsent.
pub struct Outbox {
    pub(crate) messages: mpsc::Receiver<Vec<u8>>,
    pub(crate) handle: LineHandle,
}

impl Outbox {
    /// The next message, or `None` once the line has closed and all have been taken. Cancel safe.
    pub async fn recv(&mut self) -> Option<Vec<u8>> {
        self.messages.recv().await
    }

    /// As [`Outbox::recv`], for up to `limit` messages. It returns how many it added to `batch`.
    pub(crate) async fn recv_many(&mut self, batch: &mut Vec<Vec<u8>>, limit: usize) -> usize {
        self.messages.recv_many(batch, limit).await
    }

    /// Notes that this many bytes of the messages have been sent, or given up.
    pub fn sent(&self, bytes: usize) {
        self.handle.sent(bytes);
    }
}

/// The server's word that a client must go. It has no queue, so it passes a full outbox.
pub struct Closing {
    pub(crate) reason: oneshot::Receiver<Close>,
    pub(crate) stop: CancellationToken,
}

impl Closing {
    /// Waits for the reason, which the transport should pass on to the client.
    pub async fn wait(self) -> Close {
        tokio::select! {
            biased;
            () = self.stop.cancelled() => Close::new(Close::RESTARTING, "the server is restarting"),
            close = self.reason => close.unwrap_or_else(|_| crate::rooms::room_closed()),
        }
    }
}

/// The state of a line, which any task may hold.
#[derive(Clone, Default)]
pub struct LineHandle(pub(crate) Arc<LineState>);

#[derive(Default)]
pub(crate) struct LineState {
    lane: Mutex<Option<&'static str>>,
    seated: AtomicBool,
    wants_reset: AtomicBool,
    pub(crate) unsent_bytes: AtomicUsize,
    /// Set when the transport has ended: whether the player quit.
    pub(crate) quit: OnceLock<bool>,
}

impl LineHandle {
    /// Names what carries the unreliable messages now, such as `"udp"`. `/health` shows it.
    pub fn set_lane(&self, lane: &'static str) {
        *self.0.lane.lock().unwrap_or_else(PoisonError::into_inner) = Some(lane);
    }

    /// The last name given to [`LineHandle::set_lane`].
    pub(crate) fn lane(&self) -> &'static str {
        self.0.lane.lock().unwrap_or_else(PoisonError::into_inner).unwrap_or("other")
    }

    /// Whether the client has a seat. It is true before the welcome is in the outbox.
    pub fn is_seated(&self) -> bool {
        self.0.seated.load(Acquire)
    }

    /// Asks the room to reset its level on its next tick, if the client has a seat. The caller
    /// decides whether the client may ask.
    #[doc(hidden)]
    pub fn request_reset(&self) {
        if self.is_seated() {
            self.0.wants_reset.store(true, Relaxed);
        }
    }

    /// As [`Outbox::sent`], for a task that does not hold the outbox.
    pub(crate) fn sent(&self, bytes: usize) {
        let less = |unsent: usize| Some(unsent.saturating_sub(bytes));
        let _ = self.0.unsent_bytes.fetch_update(Relaxed, Relaxed, less);
    }

    pub(crate) fn set_seated(&self, seated: bool) {
        self.0.seated.store(seated, Release);
    }

    pub(crate) fn take_reset(&self) -> bool {
        self.0.wants_reset.swap(false, Relaxed)
    }
}

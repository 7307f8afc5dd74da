//! The bounded queues between one client's transport and its room. They know of no socket.

use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use tickhost_net::{Close, Delivery};
use tokio::sync::mpsc::error::{TryRecvError, TrySendError};
use tokio::sync::{mpsc, oneshot};

/// The most messages that wait for the room, which is also the most that it reads before a step.
/// Beyond it the transport stops reading, so a burst waits in the network and costs nobody else.
pub(crate) const INBOX_MESSAGES: usize = 256;
const OUTBOX_MESSAGES: usize = 4096;
/// What may wait for the client besides its largest message, which is the one with the level.
const OUTBOX_BYTES: usize = 1 << 20;
/// A snapshot that waited behind more than this would be stale when it came.
const BACKED_UP_BYTES: usize = 4096;

/// A message from a client, and when it arrived.
pub(crate) type Arrival = (Duration, Vec<u8>);

/// The room's end of a line. Nothing on it waits.
pub(crate) struct RoomEnd {
    pub(crate) lane: &'static str,
    inbox: mpsc::Receiver<Arrival>,
    outbox: mpsc::Sender<Vec<u8>>,
    unsent_bytes: Arc<AtomicUsize>,
    largest_bytes: usize,
    close: oneshot::Sender<Close>,
}

/// The transport's end of a line. Dropping it tells the room that the client has gone.
pub(crate) struct TransportEnd {
    pub(crate) inbox: mpsc::Sender<Arrival>,
    pub(crate) outbox: Outbox,
    /// It has no queue, so it gets through when the outbox is full.
    pub(crate) close: oneshot::Receiver<Close>,
}

/// What waits to be sent to a client.
pub(crate) struct Outbox {
    pub(crate) messages: mpsc::Receiver<Vec<u8>>,
    unsent_bytes: Arc<AtomicUsize>,
}

/// A new line for a client on `lane`.
pub(crate) fn line(lane: &'static str) -> (RoomEnd, TransportEnd) {
    let (to_room, inbox) = mpsc::channel(INBOX_MESSAGES);
    let (outbox, messages) = mpsc::channel(OUTBOX_MESSAGES);
    let (close, closed) = oneshot::channel();
    let unsent_bytes = Arc::new(AtomicUsize::new(0));
    let waiting = Outbox { messages, unsent_bytes: unsent_bytes.clone() };
    (
        RoomEnd { lane, inbox, outbox, unsent_bytes, largest_bytes: 0, close },
        TransportEnd { inbox: to_room, outbox: waiting, close: closed },
    )
}

impl RoomEnd {
    pub(crate) fn receive(&mut self) -> Result<Arrival, TryRecvError> {
        self.inbox.try_recv()
    }

    /// Queues a message. With no room for it, an unreliable one is lost, and a reliable one gives
    /// the reason to close the client.
    pub(crate) fn send(&mut self, message: Vec<u8>) -> Result<(), Close> {
        self.largest_bytes = self.largest_bytes.max(message.len());
        let fits = self.unsent_bytes() + message.len() <= OUTBOX_BYTES + self.largest_bytes;
        match self.outbox.try_reserve() {
            Ok(place) if fits => {
                self.unsent_bytes.fetch_add(message.len(), Relaxed);
                place.send(message);
                Ok(())
            }
            Err(TrySendError::Closed(())) => Ok(()),
            _ if Delivery::of(&message) == Delivery::Unreliable => Ok(()),
            _ => Err(Close::new(
                Close::TOO_FREQUENT,
                "the client reads too slowly: its queue of messages is full",
            )),
        }
    }

    pub(crate) fn unsent_bytes(&self) -> usize {
        self.unsent_bytes.load(Relaxed)
    }

    pub(crate) fn is_writable(&self) -> bool {
        self.unsent_bytes() < BACKED_UP_BYTES
    }

    pub(crate) fn close(self, close: Close) {
        // The client may have gone already.
        let _ = self.close.send(close);
    }
}

impl Outbox {
    /// Notes that the socket has taken this many bytes of the messages.
    pub(crate) fn sent(&self, bytes: usize) {
        self.unsent_bytes.fetch_sub(bytes, Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const RELIABLE: u8 = 5;
    const SNAPSHOT: u8 = 0x80;

    #[test]
    fn level_larger_than_the_queue_passes() {
        let (mut room, transport) = line("test");
        assert_eq!(room.send(vec![RELIABLE; 3 * OUTBOX_BYTES]), Ok(()));
        assert_eq!(room.send(vec![RELIABLE; 100]), Ok(()));
        assert!(!room.is_writable());
        transport.outbox.sent(3 * OUTBOX_BYTES);
        assert!(room.is_writable());
    }

    #[test]
    fn full_queue_loses_snapshots_and_refuses_the_rest() {
        let (mut room, _transport) = line("test");
        assert!((0..2 * OUTBOX_MESSAGES).all(|_| room.send(vec![SNAPSHOT]).is_ok()));
        assert_eq!(room.unsent_bytes(), OUTBOX_MESSAGES);
        assert_eq!(room.send(vec![RELIABLE]).unwrap_err().code, Close::TOO_FREQUENT);
    }
}

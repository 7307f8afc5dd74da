//! The bounded queues between one client's transport and its room. They know of no socket.

use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use tickhost_net::{Close, Delivery};
use tokio::sync::mpsc::error::TrySendError;
use tokio::sync::{mpsc, oneshot};
use tokio_util::sync::CancellationToken;

use crate::clock::WallClock;
use crate::transport::{Closing, Inbox, Line, LineHandle, Outbox};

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

/// The room's end of a line.
pub(crate) struct RoomEnd {
    pub(crate) handle: LineHandle,
    inbox: mpsc::Receiver<Arrival>,
    outbox: mpsc::Sender<Vec<u8>>,
    largest_bytes: usize,
    close: oneshot::Sender<Close>,
}

/// A new line, which closes as restarting on `stop`.
pub(crate) fn line(clock: WallClock, stop: CancellationToken) -> (RoomEnd, Line) {
    let (to_room, inbox) = mpsc::channel(INBOX_MESSAGES);
    let (outbox, messages) = mpsc::channel(OUTBOX_MESSAGES);
    let (close, reason) = oneshot::channel();
    let handle = LineHandle::default();
    let line = Line {
        inbox: Inbox { messages: to_room, clock },
        outbox: Outbox { messages, handle: handle.clone() },
        closing: Closing { reason, stop },
        handle: handle.clone(),
    };
    (RoomEnd { handle, inbox, outbox, largest_bytes: 0, close }, line)
}

impl RoomEnd {
    pub(crate) fn receive(&mut self) -> Option<Arrival> {
        self.inbox.try_recv().ok()
    }

    /// Waits for a message, which only the gate may do.
    pub(crate) async fn next(&mut self) -> Option<Arrival> {
        self.inbox.recv().await
    }

    /// Once the transport has ended: whether the player quit, rather than dropped.
    pub(crate) fn has_quit(&self) -> Option<bool> {
        self.handle.0.quit.get().copied()
    }

    /// Queues a message. With no room for it, an unreliable one is lost, and a reliable one gives
    /// the reason to close the client.
    pub(crate) fn send(&mut self, message: Vec<u8>) -> Result<(), Close> {
        self.largest_bytes = self.largest_bytes.max(message.len());
        let fits = self.unsent_bytes() + message.len() <= OUTBOX_BYTES + self.largest_bytes;
        match self.outbox.try_reserve() {
            Ok(place) if fits => {
                self.handle.0.unsent_bytes.fetch_add(message.len(), Relaxed);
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
        self.handle.0.unsent_bytes.load(Relaxed)
    }

    pub(crate) fn is_writable(&self) -> bool {
        self.unsent_bytes() < BACKED_UP_BYTES
    }

    pub(crate) fn close(self, close: Close) {
        self.handle.set_seated(false);
        // The client may have gone already.
        let _ = self.close.send(close);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const RELIABLE: u8 = 5;
    const SNAPSHOT: u8 = 0x80;

    #[test]
    fn level_larger_than_the_queue_passes() {
        let (mut room, transport) = line(WallClock::start(), CancellationToken::new());
        assert_eq!(room.send(vec![RELIABLE; 3 * OUTBOX_BYTES]), Ok(()));
        assert_eq!(room.send(vec![RELIABLE; 100]), Ok(()));
        assert!(!room.is_writable());
        transport.outbox.sent(3 * OUTBOX_BYTES);
        assert!(room.is_writable());
    }

    #[test]
    fn full_queue_loses_snapshots_and_refuses_the_rest() {
        let (mut room, _transport) = line(WallClock::start(), CancellationToken::new());
        assert!((0..2 * OUTBOX_MESSAGES).all(|_| room.send(vec![SNAPSHOT]).is_ok()));
        assert_eq!(room.unsent_bytes(), OUTBOX_MESSAGES);
        assert_eq!(room.send(vec![RELIABLE]).unwrap_err().code, Close::TOO_FREQUENT);
    }
}

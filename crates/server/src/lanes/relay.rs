//! Runs one client's lane, and chooses for each outgoing message between it and the WebSocket.

use std::net::IpAddr;
use std::time::{Duration, Instant};

use tickhost_lanes::{DebugCommand, Lane, Output, Reply};
use tickhost_net::Close;
use tokio::sync::mpsc;

use super::Mailbox;
use crate::http::Shared;
use crate::{Inbox, LineHandle, Outbox};

/// The most packets that wait for one client's lane.
const MAILBOX_PACKETS: usize = 128;
/// The most packets or messages that are handled at once.
const BATCH: usize = 32;
const SHORTEST_WAIT: Duration = Duration::from_millis(1);

/// A lane's connections to the room and to the WebSocket.
pub(crate) struct Ends {
    pub(crate) inbox: Inbox,
    pub(crate) outbox: Outbox,
    pub(crate) handle: LineHandle,
    /// The texts from the client.
    pub(crate) requests: mpsc::Receiver<String>,
    /// The texts for the client. One that finds it full is lost: the client is not reading.
    pub(crate) replies: mpsc::Sender<Reply>,
    /// The messages that the lane did not take. They still count as unsent.
    pub(crate) rest: mpsc::Sender<Vec<u8>>,
}

/// Runs until the client sends a bad signal. Nothing that befalls the lane ends it.
///
/// `local` is the address at which the client's WebSocket arrived.
pub(crate) async fn relay(shared: &Shared, local: IpAddr, mut ends: Ends) -> Close {
    let (lanes, may_debug) = (&shared.lanes, shared.debug_commands);
    let traffic = |lane: &Lane<Mailbox>| lane.name().map(|it| shared.rooms.metrics.traffic(it));
    let (mailbox, mut mail) = mpsc::channel(MAILBOX_PACKETS);
    let mut lane = Lane::new(lanes.port.clone(), mailbox, local, Instant::now());
    let (mut messages, mut packets) = (Vec::new(), Vec::new());
    loop {
        let due = lane.poll_timeout();
        let alarm = async {
            let Some(due) = due else { return std::future::pending().await };
            tokio::time::sleep_until(due.max(Instant::now() + SHORTEST_WAIT).into()).await;
        };
        let mut had_packets = false;
        tokio::select! {
            biased;
            1.. = ends.outbox.recv_many(&mut messages, BATCH) => {
                for message in messages.drain(..) {
                    if lane.send(Instant::now(), &message) {
                        ends.handle.sent(message.len());
                    } else {
                        let _ = ends.rest.send(message).await;
                    }
                }
            }
            Some(text) = ends.requests.recv() => match lane.handle_signal(Instant::now(), &text) {
                Ok(Some(command)) => debug(command, may_debug, &mut lane, &ends),
                Ok(None) => {}
                Err(close) => return close,
            },
            1.. = mail.recv_many(&mut packets, BATCH) => {
                had_packets = true;
                for (source, packet) in packets.drain(..) {
                    traffic(&lane).inspect(|it| it.up.inc_by(packet.len() as u64));
                    lane.handle_packet(Instant::now(), source, &packet);
                }
            }
            () = alarm => {}
        }
        // Not only on the alarm, which a flood would keep from being looked at.
        let now = Instant::now();
        if lane.poll_timeout().is_some_and(|due| due <= now) {
            lane.handle_timeout(now);
        }
        while let Some(output) = lane.poll_output() {
            if let (Output::Packet(_, packet), Some(traffic)) = (&output, traffic(&lane)) {
                traffic.down.inc_by(packet.len() as u64);
            }
            perform(output, shared, &ends);
        }
        if had_packets {
            // The WebSocket shares this task.
            tokio::task::yield_now().await;
        }
    }
}

fn perform(output: Output, shared: &Shared, ends: &Ends) {
    match output {
        Output::Packet(to, packet) => shared.lanes.send(to, &packet),
        Output::Message(message) => _ = ends.inbox.try_send(message),
        Output::Using(name) => ends.handle.set_lane(name),
        Output::FellBack(cause) => shared.rooms.metrics.fallbacks(cause).inc(),
        Output::Signal(reply) => {
            if let Reply::Ws { reason } = &reply {
                tracing::debug!(reason, "a client is back on its WebSocket");
            }
            let _ = ends.replies.try_send(reply);
        }
    }
}

fn debug(command: DebugCommand, allowed: bool, lane: &mut Lane<Mailbox>, ends: &Ends) {
    let text = match command {
        _ if !allowed => "debug commands are off on this server",
        DebugCommand::ResetLevel => return ends.handle.request_reset(),
        DebugCommand::CutLane if lane.cut() => return,
        DebugCommand::CutLane => "there is no lane to cut",
        _ => "this server has no such debug command",
    };
    let _ = ends.replies.try_send(Reply::Notice { text: text.to_owned() });
}

//! The browser's lane: one unreliable data channel, on str0m.

mod offer;

use std::net::SocketAddr;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Instant;

use str0m::channel::ChannelId;
use str0m::net::{Protocol, Receive};
use str0m::{Candidate, Event as RtcEvent, IceCreds, Input, Output, Rtc};

use crate::lane::{Event, Peer};
use crate::route::Route;
use crate::secret::Secret;

/// The most addresses that one peer may check from. str0m remembers each.
const MAX_ADDRESSES: usize = 16;
/// What may wait for congestion control. Beyond it, messages go by the WebSocket.
const SEND_BUFFER_BYTES: usize = 32 << 10;
/// With this, a snapshot of the default budget is one packet.
const PACKET_BYTES: usize = 1200;
const BROKEN: &str = "the WebRTC connection failed";

pub(crate) struct RtcPeer {
    rtc: Rtc,
    candidate: SocketAddr,
    addresses: Vec<SocketAddr>,
    channel: Option<ChannelId>,
    timeout: Option<Instant>,
}

impl RtcPeer {
    /// A peer that waits at `candidate` for the maker of `offer`, and the answer that tells it so.
    pub(crate) fn answer(
        now: Instant,
        offer: &str,
        candidate: SocketAddr,
        out: &mut Vec<Event>,
    ) -> Result<(Self, String), &'static str> {
        contain(|| {
            let (offer, name) = (offer::read(offer)?, Secret::random());
            let pass = Secret::<16>::random().to_hex();
            let mut rtc = Rtc::builder()
                .set_ice_lite(true)
                .set_local_ice_credentials(IceCreds { ufrag: name.to_hex(), pass })
                .clear_codecs()
                .set_mtu(PACKET_BYTES..=crate::MAX_PACKET_BYTES)
                .set_sctp_max_buffered_amount(SEND_BUFFER_BYTES)
                .set_sctp_max_message_size(tickhost_net::MAX_CLIENT_MESSAGE_BYTES as u32)
                .build(now);
            let host = Candidate::host(candidate, Protocol::Udp);
            rtc.add_local_candidate(host.map_err(|_| "the server has no address for WebRTC")?);
            let answer = rtc.sdp_api().accept_offer(offer).map_err(|_| "the offer was refused")?;
            let mut peer =
                Self { rtc, candidate, addresses: Vec::new(), channel: None, timeout: None };
            out.push(Event::Claim(Route::Stun(name)));
            peer.drain(out)?;
            Ok((peer, answer.to_sdp_string()))
        })
    }

    /// Makes a change, and collects all that follows from it.
    fn drive(
        &mut self,
        out: &mut Vec<Event>,
        change: impl FnOnce(&mut Self, &mut Vec<Event>) -> Result<(), &'static str>,
    ) {
        if let Err(reason) = contain(|| change(self, out).and_then(|()| self.drain(out))) {
            out.push(Event::Failed(reason));
        }
    }

    fn drain(&mut self, out: &mut Vec<Event>) -> Result<(), &'static str> {
        loop {
            match self.rtc.poll_output().map_err(|_| BROKEN)? {
                Output::Timeout(due) => {
                    self.timeout = Some(due);
                    return self.rtc.is_alive().then_some(()).ok_or(BROKEN);
                }
                Output::Transmit(it) => out.push(Event::Packet(it.destination, it.contents.into())),
                Output::Event(RtcEvent::ChannelOpen(id, _)) => {
                    if self.channel.replace(id).is_some() {
                        return Err("a lane has only one data channel");
                    }
                }
                Output::Event(RtcEvent::ChannelData(it)) if it.binary => {
                    out.push(Event::Message(it.data));
                }
                Output::Event(RtcEvent::ChannelClose(_) | RtcEvent::Closed) => {
                    return Err("the data channel closed");
                }
                Output::Event(_) => {}
            }
        }
    }
}

impl Peer for RtcPeer {
    fn name(&self) -> &'static str {
        "rtc"
    }

    fn receive(&mut self, now: Instant, source: SocketAddr, packet: &[u8], out: &mut Vec<Event>) {
        let is_known = self.addresses.contains(&source);
        match Route::of(source, packet) {
            Some(Route::Stun(_)) if is_known || self.addresses.len() < MAX_ADDRESSES => {}
            Some(Route::Dtls(_)) if is_known => {}
            _ => return,
        }
        self.drive(out, |peer, out| {
            let received = Receive::new(Protocol::Udp, source, peer.candidate, packet);
            let input = received.ok().map(|received| Input::Receive(now, received));
            let Some(input) = input.filter(|input| peer.rtc.accepts(input)) else { return Ok(()) };
            if !is_known {
                peer.addresses.push(source);
                out.push(Event::Claim(Route::Dtls(source)));
            }
            // Anyone can send a bad record, so one is no reason to end the lane.
            let _ = peer.rtc.handle_input(input);
            Ok(())
        });
    }

    fn send(&mut self, now: Instant, message: &[u8], out: &mut Vec<Event>) -> bool {
        let mut taken = false;
        self.drive(out, |peer, _| {
            if let Some(mut channel) = peer.channel.and_then(|id| peer.rtc.channel(id)) {
                taken = channel.write(true, message).map_err(|_| BROKEN)?;
            }
            peer.rtc.handle_input(Input::Timeout(now)).map_err(|_| BROKEN)
        });
        taken
    }

    fn handle_timeout(&mut self, now: Instant, out: &mut Vec<Event>) {
        self.drive(out, |peer, _| peer.rtc.handle_input(Input::Timeout(now)).map_err(|_| BROKEN));
    }

    fn timeout(&self) -> Option<Instant> {
        self.timeout
    }
}

/// Turns a panic into a failure. The lane then drops the peer, so nothing sees its broken state.
///
/// It also mutes str0m, whose logs a client could fill, and which at their most detailed hold secrets.
fn contain<T>(work: impl FnOnce() -> Result<T, &'static str>) -> Result<T, &'static str> {
    let muted = || tracing::dispatcher::with_default(&tracing::Dispatch::none(), work);
    catch_unwind(AssertUnwindSafe(muted)).unwrap_or(Err(BROKEN))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn panic_is_the_peers_failure() {
        let candidate = ([127, 0, 0, 1], 1).into();
        let rtc = Rtc::new(Instant::now());
        let mut peer = RtcPeer { rtc, candidate, addresses: vec![], channel: None, timeout: None };
        let mut out = Vec::new();
        peer.drive(&mut out, |_, _| panic!("inside the library"));
        assert!(matches!(*out, [Event::Failed(BROKEN)]));
    }
}

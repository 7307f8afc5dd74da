//! A stand-in for a browser's peer connection, with no socket.

use std::net::SocketAddr;
use std::time::Instant;

use str0m::change::{SdpAnswer, SdpPendingOffer};
use str0m::channel::{ChannelConfig, ChannelId, Reliability};
use str0m::net::{Protocol, Receive};
use str0m::{Candidate, Event, Input, Output, Rtc};

pub(crate) struct Browser {
    pub(crate) rtc: Rtc,
    pub(crate) addr: SocketAddr,
    /// It names an mDNS candidate, as a browser's does.
    pub(crate) offer: String,
    pub(crate) messages: Vec<Vec<u8>>,
    pub(crate) packets: Vec<(SocketAddr, Vec<u8>)>,
    pending: Option<SdpPendingOffer>,
    channel: ChannelId,
}

impl Browser {
    pub(crate) fn new(now: Instant, addr: SocketAddr) -> Self {
        let mut rtc = Rtc::new(now);
        rtc.add_local_candidate(Candidate::host(addr, Protocol::Udp).unwrap());
        let mut change = rtc.sdp_api();
        let channel = change.add_channel_with_config(ChannelConfig {
            label: "tickhost".to_owned(),
            ordered: false,
            reliability: Reliability::MaxRetransmits { retransmits: 0 },
            ..ChannelConfig::default()
        });
        let (offer, pending) = change.apply().unwrap();
        let hidden = format!(" 5c1e0a52-77aa-4d0e-9b1f-3f6f1c2d4e5a.local {} ", addr.port());
        let offer =
            offer.to_sdp_string().replace(&format!(" {} {} ", addr.ip(), addr.port()), &hidden);
        assert!(offer.contains(".local"));
        let (messages, packets) = Default::default();
        Self { rtc, addr, offer, messages, packets, pending: Some(pending), channel }
    }

    pub(crate) fn accept(&mut self, answer: &str) {
        let answer = SdpAnswer::from_sdp_string(answer).unwrap();
        self.rtc.sdp_api().accept_answer(self.pending.take().unwrap(), answer).unwrap();
        self.drain();
    }

    pub(crate) fn receive(&mut self, now: Instant, source: SocketAddr, packet: &[u8]) {
        let received = Receive::new(Protocol::Udp, source, self.addr, packet).unwrap();
        self.rtc.handle_input(Input::Receive(now, received)).unwrap();
        self.drain();
    }

    pub(crate) fn update(&mut self, now: Instant) {
        self.rtc.handle_input(Input::Timeout(now)).unwrap();
        self.drain();
    }

    /// Whether the channel was open, and took it.
    pub(crate) fn send(&mut self, message: &[u8]) -> bool {
        let channel = self.rtc.channel(self.channel);
        let taken = channel.is_some_and(|mut channel| channel.write(true, message).unwrap());
        self.drain();
        taken
    }

    fn drain(&mut self) {
        loop {
            match self.rtc.poll_output().unwrap() {
                Output::Timeout(_) => return,
                Output::Transmit(it) => self.packets.push((it.destination, it.contents.into())),
                Output::Event(Event::ChannelData(it)) => self.messages.push(it.data),
                Output::Event(_) => {}
            }
        }
    }
}

//! A port and its lanes, with a clock that the test moves.

use std::mem::take;
use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::sync::Arc;
use std::time::{Duration, Instant};

use tickhost_lanes::{Lane, LaneSettings, Output, Port, Reply, Request, UdpClient};

use crate::browser::Browser;

pub(crate) const SERVER: SocketAddr = at(7777);
pub(crate) const INPUT: &[u8] = b"\x01an input packet";
pub(crate) const SNAPSHOT: &[u8] = b"\x80a snapshot";
pub(crate) const RELIABLE: &[u8] = b"\x02a command";

pub(crate) const fn at(port: u16) -> SocketAddr {
    SocketAddr::new(IpAddr::V4(Ipv4Addr::LOCALHOST), port)
}

/// One client's lane, and all that has come out of it.
pub(crate) struct Rig {
    pub(crate) now: Instant,
    pub(crate) port: Arc<Port<u8>>,
    pub(crate) lane: Lane<u8>,
    pub(crate) using: &'static str,
    pub(crate) packets: Vec<(SocketAddr, Vec<u8>)>,
    pub(crate) messages: Vec<Vec<u8>>,
    pub(crate) replies: Vec<Reply>,
    mailbox: u8,
}

impl Rig {
    pub(crate) fn new() -> Self {
        Self::on(&Port::new(LaneSettings::default(), SERVER), 0)
    }

    pub(crate) fn on(port: &Arc<Port<u8>>, mailbox: u8) -> Self {
        let (now, (packets, messages, replies)) = (Instant::now(), Default::default());
        let lane = Lane::new(port.clone(), mailbox, SERVER.ip(), now);
        Self { now, port: port.clone(), lane, using: "ws", packets, messages, replies, mailbox }
    }

    pub(crate) fn ask(&mut self, request: Request) -> Option<Reply> {
        assert_eq!(self.lane.handle_signal(self.now, &request.to_string()), Ok(None));
        self.collect();
        self.replies.pop()
    }

    pub(crate) fn deliver(&mut self, source: SocketAddr, packet: &[u8]) {
        if let Some(mailbox) = self.port.route(source, packet) {
            assert_eq!(mailbox, self.mailbox);
            self.lane.handle_packet(self.now, source, packet);
            self.collect();
        }
    }

    pub(crate) fn send(&mut self, message: &[u8]) -> bool {
        let taken = self.lane.send(self.now, message);
        self.collect();
        taken
    }

    pub(crate) fn wait(&mut self, ms: u64) {
        self.now += Duration::from_millis(ms);
        if self.lane.poll_timeout().is_some_and(|due| due <= self.now) {
            self.lane.handle_timeout(self.now);
            self.collect();
        }
    }

    /// Why the lane was given up, if it was.
    pub(crate) fn failure(&self) -> Option<&str> {
        let Reply::Ws { reason } = self.replies.last()? else { return None };
        Some(reason)
    }

    pub(crate) fn ask_udp(&mut self) -> UdpClient {
        let Some(Reply::Udp(grant)) = self.ask(Request::Udp) else { panic!("no grant") };
        UdpClient::new(&grant, self.now)
    }

    /// A UDP lane that is in use, from `addr`.
    pub(crate) fn open_udp(&mut self, addr: SocketAddr) -> UdpClient {
        let mut client = self.ask_udp();
        self.exchange_udp(&mut client, addr);
        self.deliver(addr, &client.send(self.now, INPUT).unwrap());
        assert_eq!((self.using, take(&mut self.messages)), ("udp", vec![INPUT.to_vec()]));
        client
    }

    /// Passes packets until there are none, and gives the client's messages. Those for any other
    /// address than `addr` are lost.
    pub(crate) fn exchange_udp(
        &mut self,
        client: &mut UdpClient,
        addr: SocketAddr,
    ) -> Vec<Vec<u8>> {
        let mut messages = Vec::new();
        loop {
            for (_, packet) in take(&mut self.packets).into_iter().filter(|(to, _)| *to == addr) {
                messages.extend(client.handle_packet(self.now, &packet));
            }
            let Some(packet) = client.poll_transmit(self.now) else { return messages };
            self.deliver(addr, &packet);
        }
    }

    pub(crate) fn ask_rtc(&mut self, addr: SocketAddr) -> Result<Browser, String> {
        let mut browser = Browser::new(self.now, addr);
        match self.ask(Request::Rtc { sdp: browser.offer.clone() }) {
            Some(Reply::Rtc { sdp }) => browser.accept(&sdp),
            Some(Reply::Ws { reason }) => return Err(reason),
            other => panic!("{other:?}"),
        }
        Ok(browser)
    }

    /// Runs a handshake until the lane is in use.
    pub(crate) fn connect_rtc(&mut self, browser: &mut Browser) {
        while self.using != "rtc" {
            assert_eq!(self.failure(), None);
            browser.send(INPUT);
            self.exchange_rtc(browser, || true);
        }
        self.messages.clear();
    }

    /// 10 ms of traffic, in which `passes` decides on each packet.
    pub(crate) fn exchange_rtc(&mut self, browser: &mut Browser, mut passes: impl FnMut() -> bool) {
        self.wait(10);
        browser.update(self.now);
        for (to, packet) in take(&mut browser.packets).into_iter().filter(|_| passes()) {
            assert_eq!(to, SERVER);
            self.deliver(browser.addr, &packet);
        }
        for (to, packet) in take(&mut self.packets).into_iter().filter(|_| passes()) {
            assert_eq!(to, browser.addr);
            browser.receive(self.now, SERVER, &packet);
        }
    }

    pub(crate) fn collect(&mut self) {
        while let Some(output) = self.lane.poll_output() {
            match output {
                Output::Packet(to, packet) => self.packets.push((to, packet)),
                Output::Message(message) => self.messages.push(message),
                Output::Signal(reply) => self.replies.push(reply),
                Output::Using(name) => self.using = name,
                Output::FellBack(_) => {}
            }
        }
    }
}

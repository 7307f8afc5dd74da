//! The server's side of one client's lane: opening it, watching it and giving it up.

use std::collections::VecDeque;
use std::net::{IpAddr, SocketAddr};
use std::sync::Arc;
use std::time::{Duration, Instant};

use tickhost_net::Close;

use crate::port::Lease;
use crate::route::Route;
use crate::rtc::RtcPeer;
use crate::secret::Secret;
use crate::signal::SignalRate;
use crate::udp::UdpPeer;
use crate::{DebugCommand, Fallback, HANDSHAKE_TIMEOUT, Port, Reply, Request, UdpGrant, fits};

/// How long a lane that is in use may be silent.
const SILENCE: Duration = Duration::from_secs(2);

/// Something that a [`Lane`] wants done.
#[derive(Debug, PartialEq, Eq)]
pub enum Output {
    /// Send this from the port, or lose it.
    Packet(SocketAddr, Vec<u8>),
    /// Give this unreliable message to the session, or lose it.
    Message(Vec<u8>),
    /// Send this on the reliable connection.
    Signal(Reply),
    /// Unreliable messages now go by `"udp"`, `"rtc"` or `"ws"`.
    Using(&'static str),
    /// Count a lane that was refused or has ended.
    FellBack(Fallback),
}

/// What a peer reports to its lane.
pub(crate) enum Event {
    Packet(SocketAddr, Vec<u8>),
    Message(Vec<u8>),
    /// The client was heard, with or without a message.
    Alive,
    /// These packets are the peer's from now on.
    Claim(Route),
    Failed(&'static str),
}

/// The UDP or WebRTC end of a lane.
pub(crate) trait Peer: Send {
    fn name(&self) -> &'static str;
    fn receive(&mut self, now: Instant, source: SocketAddr, packet: &[u8], out: &mut Vec<Event>);
    /// Whether it took the message.
    fn send(&mut self, now: Instant, message: &[u8], out: &mut Vec<Event>) -> bool;
    fn handle_timeout(&mut self, _now: Instant, _out: &mut Vec<Event>) {}
    fn timeout(&self) -> Option<Instant> {
        None
    }
}

/// One client's datagram lane, or the lack of one. Drain [`Lane::poll_output`] after each call.
pub struct Lane<M> {
    port: Arc<Port<M>>,
    mailbox: M,
    local: IpAddr,
    rate: SignalRate,
    open: Option<Open<M>>,
    events: Vec<Event>,
    outputs: VecDeque<Output>,
}

struct Open<M> {
    peer: Box<dyn Peer>,
    lease: Lease<M>,
    deadline: Instant,
    in_use: bool,
    is_cut: bool,
}

impl<M: Clone> Lane<M> {
    /// For a client whose reliable connection arrived at `local`, and whose packets go to `mailbox`.
    pub fn new(port: Arc<Port<M>>, mailbox: M, local: IpAddr, now: Instant) -> Self {
        let (events, outputs) = Default::default();
        Self { port, mailbox, local, rate: SignalRate::new(now), open: None, events, outputs }
    }

    /// Takes a text from the client. A debug command is handed back, for the caller to allow or not.
    ///
    /// An error is a reason to close the client: the text is no signal, or one too many.
    pub fn handle_signal(
        &mut self,
        now: Instant,
        text: &str,
    ) -> Result<Option<DebugCommand>, Close> {
        self.rate.admit(now)?;
        match Request::read(text)? {
            Request::Debug { command } => return Ok(Some(command)),
            Request::Ws if self.open.is_some() => self.fall_back(Fallback::Client),
            Request::Ws => {}
            Request::Udp => self.open_udp(now),
            Request::Rtc { sdp } => {
                if let Err((cause, reason)) = self.open_rtc(now, &sdp) {
                    self.fail(cause, reason);
                }
            }
        }
        self.settle(now);
        Ok(None)
    }

    /// Takes a packet that [`Port::route`] led to this lane's mailbox.
    pub fn handle_packet(&mut self, now: Instant, source: SocketAddr, packet: &[u8]) {
        if let Some(open) = self.open.as_mut().filter(|open| !open.is_cut) {
            open.peer.receive(now, source, packet, &mut self.events);
            self.settle(now);
        }
    }

    /// Offers it a message for the client. One that it does not take goes by the reliable connection.
    #[must_use]
    pub fn send(&mut self, now: Instant, message: &[u8]) -> bool {
        let open = self.open.as_mut().filter(|open| open.in_use && fits(message));
        let taken =
            open.is_some_and(|it| it.is_cut || it.peer.send(now, message, &mut self.events));
        self.settle(now);
        taken
    }

    /// `"udp"` or `"rtc"`, from the start of a lane's handshake until it closes.
    pub fn name(&self) -> Option<&'static str> {
        self.open.as_ref().map(|open| open.peer.name())
    }

    /// Loses every packet from now on, as a broken network would. False if no lane is open.
    pub fn cut(&mut self) -> bool {
        self.open.as_mut().map(|open| open.is_cut = true).is_some()
    }

    /// When [`Lane::handle_timeout`] is next due.
    pub fn poll_timeout(&self) -> Option<Instant> {
        let open = self.open.as_ref()?;
        Some(open.peer.timeout().map_or(open.deadline, |due| due.min(open.deadline)))
    }

    /// Does what is due.
    pub fn handle_timeout(&mut self, now: Instant) {
        match &mut self.open {
            None => {}
            Some(open) if now < open.deadline => open.peer.handle_timeout(now, &mut self.events),
            Some(open) if open.in_use => self.fail(Fallback::Silent, "the lane fell silent"),
            Some(_) => self.fail(Fallback::Timeout, "the lane's handshake timed out"),
        }
        self.settle(now);
    }

    /// The next thing to do.
    pub fn poll_output(&mut self) -> Option<Output> {
        self.outputs.pop_front()
    }

    fn open_udp(&mut self, now: Instant) {
        self.close();
        let grant = UdpGrant {
            host: self.port.advertised_host(),
            port: self.port.advertised_port(),
            token: Secret::random(),
            key: Secret::random(),
        };
        self.events.push(Event::Claim(Route::Udp(grant.token)));
        self.start(now, UdpPeer::new(&grant), Lease::udp(&self.port), Reply::Udp(grant));
    }

    fn open_rtc(&mut self, now: Instant, offer: &str) -> Result<(), (Fallback, &'static str)> {
        self.close();
        let lease = Lease::rtc(&self.port).map_err(|reason| (Fallback::Refused, reason))?;
        let answer = RtcPeer::answer(now, offer, self.port.candidate(self.local), &mut self.events);
        let (peer, sdp) = answer.map_err(|reason| (Fallback::Offer, reason))?;
        self.start(now, peer, lease, Reply::Rtc { sdp });
        Ok(())
    }

    fn start(&mut self, now: Instant, peer: impl Peer + 'static, lease: Lease<M>, reply: Reply) {
        let (peer, deadline) = (Box::new(peer), now + HANDSHAKE_TIMEOUT);
        self.open = Some(Open { peer, lease, deadline, in_use: false, is_cut: false });
        self.outputs.push_back(Output::Signal(reply));
    }

    fn settle(&mut self, now: Instant) {
        let mut events = std::mem::take(&mut self.events);
        for event in events.drain(..) {
            let Some(open) = &mut self.open else { break };
            match event {
                Event::Packet(to, packet) if !open.is_cut => {
                    self.outputs.push_back(Output::Packet(to, packet));
                }
                Event::Message(message) if fits(&message) => {
                    if !std::mem::replace(&mut open.in_use, true) {
                        open.lease.end_handshake();
                        self.outputs.push_back(Output::Using(open.peer.name()));
                    }
                    open.deadline = now + SILENCE;
                    self.outputs.push_back(Output::Message(message));
                }
                Event::Alive if open.in_use => open.deadline = now + SILENCE,
                Event::Claim(route) => open.lease.claim(route, &self.mailbox),
                Event::Failed(reason) => self.fail(Fallback::Broken, reason),
                Event::Packet(..) | Event::Message(_) | Event::Alive => {}
            }
        }
        self.events = events;
    }

    fn fail(&mut self, cause: Fallback, reason: &str) {
        self.fall_back(cause);
        self.outputs.push_back(Output::Signal(Reply::Ws { reason: reason.to_owned() }));
    }

    fn fall_back(&mut self, cause: Fallback) {
        self.close();
        self.outputs.push_back(Output::FellBack(cause));
    }

    fn close(&mut self) {
        if self.open.take().is_some_and(|open| open.in_use) {
            self.outputs.push_back(Output::Using("ws"));
        }
    }
}

//! The host's side of a room.

mod input_queue;
mod interest;
mod peer;
mod rate_limit;
mod replica;
mod settings;

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;
use std::time::Duration;

use tickhost_core::{
    Content, EntityId, Frame, Game, Happening, Input, Presses, Rng, Seat, Setup, Simulation, Tick,
};

use self::interest::Scene;
use self::peer::Seated;
use self::rate_limit::RateLimit;
pub use self::settings::HostSettings;
use crate::wire::{self, ToClient, Welcome};
use crate::{Close, Greeting, MAX_CLIENT_MESSAGE_BYTES};

/// One connection to a host. A host never uses one twice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct PeerId(u64);

/// What the transport must do for a peer.
#[derive(Debug)]
pub enum Transmit {
    /// Send this, as [`Delivery::of`](crate::Delivery::of) says.
    Message(Vec<u8>),
    /// Close the connection. The host has already forgotten the peer.
    Close(Close),
}

/// How a seated client is doing.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PeerStats {
    /// Its seat.
    pub seat: Seat,
    /// Its name.
    pub name: String,
    /// The share of its recent input packets that never came.
    pub input_loss: f32,
    /// Inputs that wait for their ticks.
    pub queued_inputs: usize,
    /// Ticks that ran without its input.
    pub late_inputs: u32,
    /// Presses that reached the game.
    pub presses_taken: u32,
    /// Snapshots sent.
    pub snapshots: u64,
    /// The bytes of those.
    pub snapshot_bytes: u64,
}

struct Peer<G: Game> {
    limit: RateLimit,
    writable: bool,
    seated: Option<Seated<G>>,
}

/// Steps a game on its clients' inputs, and sends each of them what it sees.
///
/// On each tick call [`HostSession::step`] and then [`HostSession::replicate`]. After any call,
/// drain [`HostSession::poll_transmit`].
pub struct HostSession<G: Game> {
    simulation: Simulation<G>,
    settings: HostSettings,
    greeting: Greeting,
    names: Rng,
    peers: BTreeMap<PeerId, Peer<G>>,
    next_peer: u64,
    /// Joins and leaves for the next frame.
    happenings: Vec<Happening<G::Command>>,
    frame: Frame<G>,
    stepped: Duration,
    scene: Scene,
    /// Cosmetic events for the next snapshot.
    events: Vec<(Tick, EntityId, G::Event)>,
    outbox: VecDeque<(PeerId, Transmit)>,
}

impl<G: Game> HostSession<G> {
    /// A room at tick zero. The first on a level compresses it, so make it away from any tick.
    ///
    /// # Panics
    /// If the game has more than 16 buttons, or a rate is zero.
    pub fn new(content: Arc<Content<G>>, setup: Setup, mut settings: HostSettings) -> Self {
        assert!(G::Input::BUTTONS.len() <= Presses::MAX_BUTTONS, "a game has 16 buttons at most");
        assert!(setup.tick_hz > 0 && settings.snapshot_hz > 0, "rates must be above zero");
        settings.snapshot_hz = settings.snapshot_hz.min(setup.tick_hz);
        content.zlib();
        Self {
            simulation: Simulation::new(content, setup),
            settings,
            greeting: Greeting::of::<G>(),
            names: Rng::stream(setup.seed, "guest names"),
            peers: BTreeMap::new(),
            next_peer: 0,
            happenings: Vec::new(),
            frame: Frame::new(0),
            stepped: Duration::ZERO,
            scene: Scene::new::<G>(),
            events: Vec::new(),
            outbox: VecDeque::new(),
        }
    }

    /// Takes a new connection, and greets it.
    pub fn connect(&mut self, now: Duration) -> PeerId {
        let id = PeerId(self.next_peer);
        self.next_peer += 1;
        let limit = RateLimit::new(now, self.simulation.setup().tick_hz);
        self.peers.insert(id, Peer { limit, writable: true, seated: None });
        self.send(id, &ToClient::Greeting(self.greeting.clone()));
        id
    }

    /// Takes a message that arrived at `now`. A bad one closes that peer alone.
    pub fn handle_message(&mut self, now: Duration, id: PeerId, message: &[u8]) {
        let Some(peer) = self.peers.get_mut(&id) else { return };
        let handled = if message.len() > MAX_CLIENT_MESSAGE_BYTES {
            let reason =
                format!("message too large: the limit is {MAX_CLIENT_MESSAGE_BYTES} bytes");
            Err(Close::new(Close::TOO_LARGE, reason))
        } else if !peer.limit.admit(now) {
            let reason = format!("too many messages: the limit is {} a second", peer.limit.per_s());
            Err(Close::new(Close::TOO_FREQUENT, reason))
        } else if let Some(seated) = &mut peer.seated {
            seated.handle_message(now, message)
        } else {
            self.handle_hello(id, message)
        };
        if let Err(close) = handled {
            self.close(id, close);
        }
    }

    /// Forgets a peer whose connection has ended. Its player leaves on the next tick.
    pub fn disconnect(&mut self, id: PeerId) {
        let Some(Peer { seated: Some(Seated { seat, .. }), .. }) = self.peers.remove(&id) else {
            return;
        };
        self.happenings.push(Happening::Leave(seat));
        self.broadcast(&ToClient::Left(seat));
    }

    /// Sends a peer away, with a reason.
    pub fn close(&mut self, id: PeerId, close: Close) {
        if self.peers.contains_key(&id) {
            self.disconnect(id);
            self.outbox.push_back((id, Transmit::Close(close)));
        }
    }

    /// Says whether a peer's connection can take more. No snapshot is made for one that cannot.
    pub fn set_writable(&mut self, id: PeerId, writable: bool) {
        if let Some(peer) = self.peers.get_mut(&id) {
            peer.writable = writable;
        }
    }

    /// Gathers a frame and steps the game on it.
    pub fn step(&mut self, now: Duration) {
        self.stepped = now;
        self.close_silent(now);
        let (frame, tick) = (&mut self.frame, self.simulation.tick());
        frame.tick = tick;
        frame.happenings.clear();
        frame.happenings.append(&mut self.happenings);
        frame.intents.clear();
        for peer in self.peers.values_mut().filter_map(|peer| peer.seated.as_mut()) {
            let seat = peer.seat;
            frame.happenings.extend(peer.take_commands().map(|it| Happening::Command(seat, it)));
            frame.intents.push((seat, peer.inputs.take(tick)));
        }
        frame.intents.sort_unstable_by_key(|(seat, _)| *seat);

        let effects = self.simulation.step(frame);
        self.events.extend(effects.events().iter().map(|(id, event)| (tick, *id, event.clone())));
        for (seat, message) in effects.messages().to_vec() {
            let id = self.seated().find(|(_, peer)| peer.seat == seat).map(|(id, _)| id);
            if let Some(id) = id {
                self.send(id, &ToClient::Message(message));
            }
        }
    }

    /// Whether the tick just stepped is one that snapshots are made of.
    pub fn is_snapshot_tick(&self) -> bool {
        let tick_hz = u64::from(self.simulation.setup().tick_hz);
        let snapshot_hz = u64::from(self.settings.snapshot_hz);
        u64::from(self.simulation.tick()) * snapshot_hz % tick_hz < snapshot_hz
    }

    /// Makes the snapshots of the tick just stepped, if any are due.
    pub fn replicate(&mut self) {
        if !self.is_snapshot_tick() {
            return;
        }
        if self.seated().next().is_some() {
            self.scene.capture(self.simulation.game());
        }
        let moment = (&self.scene, self.simulation.tick(), self.stepped);
        for (&id, peer) in self.peers.iter_mut().filter(|(_, peer)| peer.writable) {
            let Some(peer) = &mut peer.seated else { continue };
            let snapshot = peer.snapshot(moment, &self.settings);
            let events = peer.events(&self.events, self.settings.snapshot_budget_bytes);
            let messages = snapshot.into_iter().chain(events);
            self.outbox.extend(messages.map(|bytes| (id, Transmit::Message(bytes))));
        }
        self.events.clear();
    }

    /// The next thing for the transport to do.
    pub fn poll_transmit(&mut self) -> Option<(PeerId, Transmit)> {
        self.outbox.pop_front()
    }

    /// The game.
    pub fn simulation(&self) -> &Simulation<G> {
        &self.simulation
    }

    /// The frame of the last step.
    pub fn last_frame(&self) -> &Frame<G> {
        &self.frame
    }

    /// Each seated client.
    pub fn peers(&self) -> impl Iterator<Item = (PeerId, PeerStats)> {
        self.seated().map(|(id, peer)| (id, peer.stats()))
    }

    fn handle_hello(&mut self, id: PeerId, message: &[u8]) -> Result<(), Close> {
        Greeting::read(message)?.check(&self.greeting)?;
        let roster: BTreeMap<_, _> =
            self.seated().map(|(_, it)| (it.seat, it.name.clone())).collect();
        let seats = self.settings.seats;
        let seat =
            (0..seats).map(Seat).find(|seat| !roster.contains_key(seat)).ok_or_else(|| {
                Close::new(Close::FULL, format!("the room is full: it has {seats} seats"))
            })?;
        let name = loop {
            let name = format!("Anon-{:04X}", self.names.below(1 << 16));
            if !roster.values().any(|taken| *taken == name) {
                break name;
            }
        };
        let (content, tick_hz) =
            (self.simulation.content().clone(), self.simulation.setup().tick_hz);
        let welcome = Welcome {
            seat,
            name: name.clone(),
            tick: self.simulation.tick(),
            tick_hz,
            snapshot_hz: self.settings.snapshot_hz,
            level_hash: content.hash(),
            level_zlib: content.zlib(),
        };
        self.send(id, &ToClient::Welcome(welcome));
        roster.into_iter().for_each(|(seat, name)| self.send(id, &ToClient::Joined(seat, name)));
        if let Some(peer) = self.peers.get_mut(&id) {
            peer.seated = Some(Seated::new(seat, name.clone(), tick_hz));
        }
        self.broadcast(&ToClient::Joined(seat, name.clone()));
        self.happenings.push(Happening::Join { seat, name });
        Ok(())
    }

    fn close_silent(&mut self, now: Duration) {
        let silent = self.peers.iter().filter_map(|(&id, peer)| {
            let (timeout, what) = match peer.seated {
                Some(_) => (self.settings.idle_timeout, "nothing"),
                None => (self.settings.handshake_timeout, "no hello"),
            };
            (now.saturating_sub(peer.limit.last()) > timeout)
                .then(|| (id, format!("the client sent {what} for {} s", timeout.as_secs())))
        });
        for (id, reason) in silent.collect::<Vec<_>>() {
            self.close(id, Close::new(Close::TIMED_OUT, reason));
        }
    }

    fn seated(&self) -> impl Iterator<Item = (PeerId, &Seated<G>)> {
        self.peers.iter().filter_map(|(&id, peer)| Some((id, peer.seated.as_ref()?)))
    }

    fn send(&mut self, id: PeerId, message: &ToClient<'_, G>) {
        self.outbox.push_back((id, Transmit::Message(wire::encode(message))));
    }

    fn broadcast(&mut self, message: &ToClient<'_, G>) {
        let bytes = wire::encode(message);
        let seated = self.peers.iter().filter(|(_, peer)| peer.seated.is_some());
        self.outbox.extend(seated.map(|(&id, _)| (id, Transmit::Message(bytes.clone()))));
    }
}

//! The host's side of a room.

mod chat;
mod door;
mod handover;
mod input_queue;
mod interest;
mod levels;
mod lockstep;
mod peer;
mod rate_limit;
mod recording;
mod relay;
mod replica;
mod replicating;
mod run;
mod scene;
mod seats;
mod settings;
mod stats;
mod stepping;
mod voting;

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;
use std::time::Duration;

use tickhost_core::{
    Content, EntityId, Frame, Game, Happening, Identity, Input, Mode, Presses, Seat, Setup,
    Simulation, Tick,
};

pub use self::chat::HeldLine;
pub use self::handover::Handover;
use self::levels::Wishes;
use self::peer::{Cursor, Seated};
use self::rate_limit::RateLimit;
use self::recording::Recording;
use self::relay::Relay;
pub(crate) use self::relay::shortened;
pub use self::relay::{DesyncReport, LockstepStats};
use self::run::Run;
use self::scene::Scene;
use self::seats::Seats;
pub use self::settings::HostSettings;
pub use self::stats::{HostTotals, PeerStats};
use self::voting::Poll;
use crate::wire::{self, ToClient, ToHost};
use crate::{Close, Greeting, MAX_CLIENT_MESSAGE_BYTES};

/// The longest that a new room is stepped before it opens.
const WARM_UP_S: Tick = 10;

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

struct Peer<G: Game> {
    limit: RateLimit,
    writable: bool,
    /// Who the caller says it is, until it is seated.
    identity: Identity,
    seated: Option<Seated<G>>,
}

/// Steps a game on its clients' inputs and sends each of them what it sees or, in lockstep, merges
/// those inputs into frames for them to step.
///
/// On each tick call [`HostSession::step`] and then [`HostSession::replicate`]. After any call,
/// drain [`HostSession::poll_transmit`].
///
/// ```
/// use std::time::Duration;
/// use tickhost_core::{Content, LoadError, Setup};
/// use tickhost_net::{ClientSession, HostSession, HostSettings, Transmit};
/// # use tickhost_toy::Toy as MyGame;
///
/// let level = Content::<MyGame>::bundled("line", 0)?;
/// let mut host = HostSession::new(level, Setup::new(7), HostSettings::default());
/// host.warm_up();
/// let (peer, mut client) = (host.connect(Duration::ZERO), ClientSession::<MyGame>::default());
///
/// for now in (1..=60).map(|tick| Duration::from_secs(tick) / 60) {
///     host.step(now);
///     host.replicate();
///     while let Some((_peer, transmit)) = host.poll_transmit() {
///         match transmit {
///             Transmit::Message(message) => client.handle_message(now, &message),
///             Transmit::Close(close) => client.handle_close(close),
///         }
///     }
///     client.update(now);
///     while let Some(message) = client.poll_transmit() {
///         host.handle_message(now, peer, &message);
///     }
/// }
/// assert_eq!(host.seats_taken(), 1);
/// assert!(client.snapshot().is_some());
/// # Ok::<(), LoadError>(())
/// ```
pub struct HostSession<G: Game> {
    simulation: Simulation<G>,
    mode: Mode,
    /// In a lockstep room, with or without a referee.
    relay: Option<Relay<G>>,
    /// How many frames there have been.
    tick: Tick,
    /// Whether the next frame tells the game that the room has opened.
    opens: bool,
    settings: HostSettings,
    greeting: Greeting,
    seats: Seats,
    peers: BTreeMap<PeerId, Peer<G>>,
    next_peer: u64,
    /// Those of the seats that have no connection.
    cursors: BTreeMap<Seat, Cursor<G>>,
    totals: HostTotals,
    /// For the next frame.
    happenings: Vec<Happening<G::Command>>,
    frame: Frame<G>,
    stepped: Duration,
    scene: Scene,
    halvings: u8,
    /// When snapshots speed up again, events from the longer wait before have yet to be sent.
    keeps_events_until: Tick,
    /// The cosmetic events that some client may not have been sent yet, in order of tick.
    events: Vec<(Tick, EntityId, G::Event)>,
    outbox: VecDeque<(PeerId, Transmit)>,
    recording: Recording<G>,
    wishes: Wishes,
    run: Option<Run<G>>,
    poll: Option<Poll>,
    held_lines: VecDeque<HeldLine>,
}

impl<G: Game> HostSession<G> {
    /// A room at tick zero. The first on a level compresses it, so make it away from any tick.
    ///
    /// # Panics
    /// If the game has more than 16 buttons, or a rate is zero.
    pub fn new(content: Arc<Content<G>>, setup: Setup, settings: HostSettings) -> Self {
        Self::around(Simulation::new(content, setup), settings)
    }

    pub(crate) fn around(simulation: Simulation<G>, mut settings: HostSettings) -> Self {
        let setup = simulation.setup();
        assert!(G::Input::BUTTONS.len() <= Presses::MAX_BUTTONS, "a game has 16 buttons at most");
        assert!(setup.tick_hz > 0 && settings.snapshot_hz > 0, "rates must be above zero");
        settings.snapshot_hz = settings.snapshot_hz.min(setup.tick_hz);
        settings.seats = settings.seats.min(G::MAX_SEATS);
        simulation.content().zlib();
        let mode = settings.mode.unwrap_or(G::MODE);
        Self {
            tick: simulation.tick(),
            simulation,
            mode,
            relay: (mode != Mode::Snapshots).then(|| Relay::new(settings.max_checkpoint_bytes)),
            opens: false,
            settings,
            greeting: Greeting::of::<G>(),
            seats: Seats::new(setup.seed),
            peers: BTreeMap::new(),
            next_peer: 0,
            cursors: BTreeMap::new(),
            totals: HostTotals::default(),
            happenings: Vec::new(),
            frame: Frame::new(0),
            stepped: Duration::ZERO,
            scene: Scene::new::<G>(),
            halvings: 0,
            keeps_events_until: 0,
            events: Vec::new(),
            outbox: VecDeque::new(),
            recording: Recording::default(),
            wishes: Wishes::default(),
            run: None,
            poll: None,
            held_lines: VecDeque::new(),
        }
    }

    /// Steps the empty room until the game is warm, and then tells the game that it opens. Call it
    /// once, away from any tick. A lockstep room takes no step, and opens with its first frame.
    pub fn warm_up(&mut self) {
        if self.relay.is_some() {
            self.opens = true;
            return;
        }
        // A run's time starts when its room opens.
        let run = self.run.take();
        let last = WARM_UP_S * Tick::from(self.simulation.setup().tick_hz) - 1;
        while self.simulation.tick() < last && !self.simulation.game().is_warm() {
            self.step(self.stepped);
        }
        self.opens = true;
        self.step(self.stepped);
        self.events.clear();
        self.run = run;
    }

    /// Has the game put everything back as the level has it, on the next tick.
    pub fn reset_level(&mut self) {
        if !self.happenings.iter().any(|happening| matches!(happening, Happening::ResetLevel)) {
            self.happenings.push(Happening::ResetLevel);
        }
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
            self.seats.taken.entry(seated.seat).and_modify(|occupant| occupant.since = now);
            match (wire::decode::<ToHost<G>>(message), &mut self.relay) {
                (Ok(ToHost::Relay(message)), Some(relay)) => relay.handle(id, message),
                (Ok(ToHost::Say(say)), _) => {
                    let seat = seated.seat;
                    return self.hear(now, (id, seat), say);
                }
                (message, _) => message.and_then(|message| seated.handle_message(now, message)),
            }
        } else {
            self.handle_hello(now, id, message)
        };
        if let Err(close) = handled {
            self.close(id, close);
        }
    }

    /// Says whether a peer's connection can take more. No snapshot is made for one that cannot.
    pub fn set_writable(&mut self, id: PeerId, writable: bool) {
        if let Some(peer) = self.peers.get_mut(&id) {
            peer.writable = writable;
        }
    }

    /// The next thing for the transport to do.
    pub fn poll_transmit(&mut self) -> Option<(PeerId, Transmit)> {
        self.outbox.pop_front()
    }

    /// Who steps the game.
    pub fn mode(&self) -> Mode {
        self.mode
    }

    /// How many frames there have been.
    pub fn tick(&self) -> Tick {
        self.tick
    }

    /// The game. In [`Mode::Lockstep`] it stays at tick zero.
    pub fn simulation(&self) -> &Simulation<G> {
        &self.simulation
    }

    /// The frame of the last step.
    pub fn last_frame(&self) -> &Frame<G> {
        &self.frame
    }

    /// Each player's client.
    pub fn peers(&self) -> impl Iterator<Item = (PeerId, PeerStats)> {
        self.seated().filter(|(_, it)| it.gaze.is_none()).map(|(id, peer)| (id, peer.stats()))
    }

    /// Running totals.
    #[doc(hidden)]
    pub fn totals(&self) -> HostTotals {
        self.totals
    }

    /// How many clients watch with no seat.
    pub fn spectators(&self) -> usize {
        self.seated().filter(|(_, peer)| peer.gaze.is_some()).count()
    }

    /// What it was opened with.
    pub fn settings(&self) -> &HostSettings {
        &self.settings
    }

    /// How many things it holds that are its clients'.
    pub(crate) fn leftovers(&self) -> usize {
        let relayed = self.relay.as_ref().map_or(0, Relay::clients);
        self.peers.len()
            + self.seats.taken.len()
            + self.cursors.len()
            + self.happenings.len()
            + self.outbox.len()
            + self.held_lines.len()
            + relayed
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

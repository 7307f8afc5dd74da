//! The client's side of a room.

mod clock;
mod commands;
mod cues;
mod decoding;
mod following;
mod inputs;
mod joining;
mod levels;
mod mirror;
mod play;
mod prediction;
mod reading;
mod room;
mod smoothing;
mod stats;
mod stepper;

use std::collections::VecDeque;
use std::time::Duration;

use tickhost_core::{Game, Input, Simulation, Tick, View};

use self::commands::Commands;
use self::inputs::Inputs;
pub use self::joining::ClientSettings;
use self::joining::Loading;
pub use self::levels::LevelCache;
use self::play::Play;
pub use self::room::{ClientEvent, Room};
pub use self::stats::ClientStats;
use self::stepper::Stepper;
use crate::wire::{self, LinkReport, ToHost};
use crate::{Close, Gaze, Greeting, MAX_LINE_CHARS, Say};

/// The least time between two of a spectator's words on where they look.
const GAZE_INTERVAL: Duration = Duration::from_millis(100);
/// The time between two reports on the link.
const REPORT_INTERVAL: Duration = Duration::from_secs(2);

/// Sends a player's inputs, and turns the host's snapshots into something to draw.
///
/// Call [`ClientSession::update`] often, and on a timer if frames can be slow: a longer wait between
/// updates is made up for by a longer lead. Then drain both `poll_` methods.
///
/// ```
/// use std::time::Duration;
/// use tickhost_core::{Content, LoadError, Setup};
/// use tickhost_net::{ClientEvent, ClientSession, SoloHost, Transmit};
/// # use tickhost_toy::Toy as MyGame;
///
/// let mut host = SoloHost::new(Content::<MyGame>::bundled("line", 0)?, Setup::new(7), 0);
/// let (mut client, mut told) = (ClientSession::<MyGame>::default(), Vec::new());
///
/// for frame in 1..=120 {
///     let now = Duration::from_secs(frame) / 60;
///     host.update(now);
///     while let Some(Transmit::Message(message)) = host.poll_transmit() {
///         client.handle_message(now, &message);
///     }
///     if frame == 60 {
///         client.press(0);
///     }
///     client.update(now);
///     while let Some(message) = client.poll_transmit() {
///         host.handle_message(now, &message);
///     }
///     while let Some(event) = client.poll_event() {
///         if let ClientEvent::Message(text) = event {
///             told.push(text);
///         }
///     }
/// }
/// assert_eq!(told, ["tapped"]);
/// assert_eq!(client.draw(Duration::from_secs(2)).iter().len(), 1);
/// # Ok::<(), LoadError>(())
/// ```
pub struct ClientSession<G: Game> {
    settings: ClientSettings<G>,
    greeting: Greeting,
    hello_sent: Option<Duration>,
    /// Whether this connection has had its welcome.
    is_welcome: bool,
    moved_to: Option<String>,
    hops: u8,
    loading: Option<Loading>,
    play: Option<Play<G>>,
    /// In lockstep.
    stepper: Option<Stepper<G>>,
    closed: Option<Close>,
    inputs: Inputs<G::Input>,
    commands: Commands,
    next_report: Duration,
    /// Where a spectator looks, and what the host was last told of that, and when.
    gaze: Gaze,
    gaze_sent: (Gaze, Duration),
    updated: Duration,
    shown: View,
    stats: ClientStats,
    outbox: VecDeque<Vec<u8>>,
    events: VecDeque<ClientEvent<G>>,
}

impl<G: Game> Default for ClientSession<G> {
    fn default() -> Self {
        Self::new(ClientSettings::default())
    }
}

impl<G: Game> ClientSession<G> {
    /// A client that waits for the host's greeting.
    pub fn new(settings: ClientSettings<G>) -> Self {
        Self {
            inputs: Inputs::new(settings.first_press_count),
            settings,
            greeting: Greeting::of::<G>(),
            hello_sent: None,
            is_welcome: false,
            moved_to: None,
            hops: 0,
            loading: None,
            play: None,
            stepper: None,
            closed: None,
            commands: Commands::default(),
            next_report: Duration::ZERO,
            gaze: Gaze::default(),
            gaze_sent: Default::default(),
            updated: Duration::ZERO,
            shown: View::new(G::schema()),
            stats: ClientStats::default(),
            outbox: VecDeque::new(),
            events: VecDeque::new(),
        }
    }

    /// Takes a message from the host. A bad one closes the session.
    pub fn handle_message(&mut self, now: Duration, message: &[u8]) {
        if self.closed.is_none() && self.moved_to.is_none() {
            self.stats.bytes_down += message.len() as u64;
            if let Err(close) = self.read(now, message) {
                self.handle_close(close);
            }
        }
    }

    /// Ends the session, because its connection has ended.
    pub fn handle_close(&mut self, close: Close) {
        if self.closed.is_none() {
            self.closed = Some(close.clone());
            self.events.push_back(ClientEvent::Closed(close));
        }
    }

    /// Sets what the player holds from now on.
    pub fn set_input(&mut self, held: G::Input) {
        self.inputs.held = held.sanitized();
    }

    /// Presses a button. Each call acts exactly once, however many come between two ticks.
    pub fn press(&mut self, button: u8) {
        if self.inputs.press(button) {
            self.stats.presses_sent = self.stats.presses_sent.wrapping_add(1);
        }
    }

    /// Sends a command to the game, reliably. Returns false, and does not, while there is no seat.
    pub fn command(&mut self, command: G::Command) -> bool {
        let seated = self.room().is_some_and(|room| !room.is_spectator()) && self.closed.is_none();
        if seated {
            let message = wire::encode(&ToHost::<G>::Command(command));
            self.outbox.extend(self.is_welcome.then(|| message.clone()));
            self.commands.push(message);
        }
        seated
    }

    /// Chats or votes. Returns false, and does not, while there is no connection to a room.
    pub fn say(&mut self, mut say: Say) -> bool {
        // The host refuses a line that is too long, and would hang up on one that is far too long.
        if let Say::Line(text) = &mut say {
            *text = text.chars().take(MAX_LINE_CHARS * 2).collect();
        }
        let is_in = self.is_welcome && self.closed.is_none();
        self.outbox.extend(is_in.then(|| wire::encode(&ToHost::<G>::Say(say))));
        is_in
    }

    /// Says where a spectator looks. It may be called on every frame.
    pub fn watch(&mut self, gaze: Gaze) {
        if !matches!(gaze, Gaze::Point(point) if !point.is_finite()) {
            self.gaze = gaze;
        }
    }

    /// Runs the ticks that are due.
    pub fn update(&mut self, now: Duration) {
        self.updated = now;
        if self.closed.is_none()
            && let Some(Err(close)) = self.with_stepper(|stepper, parts| stepper.update(now, parts))
        {
            self.handle_close(close);
        }
        let (Some(play), None) = (&mut self.play, &self.closed) else { return };
        let mut send = |message: ToHost<G>| {
            self.outbox.extend(self.is_welcome.then(|| wire::encode(&message)));
        };
        play.update(now, &mut self.inputs, &mut self.stats, |packet| {
            send(ToHost::Inputs(packet));
            self.stepper.iter_mut().for_each(Stepper::send_piece);
        });
        self.stepper
            .iter_mut()
            .flat_map(|it| it.outbox.drain(..))
            .map(ToHost::Relay)
            .for_each(&mut send);
        let (told, when) = self.gaze_sent;
        if play.room.is_spectator() && told != self.gaze && now >= when + GAZE_INTERVAL {
            self.gaze_sent = (self.gaze, now);
            send(ToHost::Watch(self.gaze));
        }
        if play.knows_round_trip() && now >= self.next_report {
            self.next_report = now + REPORT_INTERVAL;
            let (rtt_ms, loss) = (self.stats.rtt_ms.round() as u16, self.stats.loss_down);
            send(ToHost::Report(LinkReport { rtt_ms, loss_percent: (loss * 100.0).round() as u8 }));
        }
    }

    /// The next message for the host. Send it as [`Delivery::of`](crate::Delivery::of) says.
    pub fn poll_transmit(&mut self) -> Option<Vec<u8>> {
        self.outbox.pop_front().inspect(|message| self.stats.bytes_up += message.len() as u64)
    }

    /// The next event.
    pub fn poll_event(&mut self) -> Option<ClientEvent<G>> {
        self.events.pop_front().or_else(|| {
            let (tick, entity, event) = self.play.as_mut()?.poll_cue(self.updated)?;
            Some(ClientEvent::Event(tick, entity, event))
        })
    }

    /// What to draw at `now`, just after an update: near things predicted, far things interpolated,
    /// and corrections smoothed.
    pub fn draw(&mut self, now: Duration) -> &View {
        if let Some(play) = &mut self.play {
            self.inputs.seen = play.draw(now, &mut self.shown);
            self.stats.drawn_tick = play.drawn_tick(now);
        }
        &self.shown
    }

    /// The best guess at the present, for decisions: the newest prediction over the newest snapshot.
    pub fn present(&mut self) -> &View {
        if let Some(play) = &self.play {
            self.inputs.seen = play.present(&mut self.shown);
        }
        &self.shown
    }

    /// The host's entities as of the newest snapshot, and its tick.
    pub fn snapshot(&self) -> Option<(Tick, &View)> {
        let play = self.play.as_ref().filter(|_| self.stats.snapshots > 0)?;
        Some((play.host_tick(), &play.host))
    }

    /// The same, if that left no change out.
    pub(crate) fn whole_snapshot(&self) -> Option<(Tick, &View)> {
        self.snapshot().filter(|_| self.play.as_ref().is_some_and(Play::is_whole))
    }

    /// In lockstep, the client's own game, as far as its frames have come.
    pub fn simulation(&self) -> Option<&Simulation<G>> {
        self.stepper.as_ref()?.simulation.as_ref()
    }

    /// The same, for a test to corrupt.
    pub fn simulation_mut(&mut self) -> Option<&mut Simulation<G>> {
        self.stepper.as_mut()?.simulation.as_mut()
    }

    /// The room, once the client has a seat.
    pub fn room(&self) -> Option<&Room<G>> {
        self.play.as_ref().map(|play| &play.room)
    }

    /// Why the session ended, if it has.
    pub fn closed(&self) -> Option<&Close> {
        self.closed.as_ref()
    }

    /// How it is doing.
    pub fn stats(&self) -> &ClientStats {
        &self.stats
    }
}

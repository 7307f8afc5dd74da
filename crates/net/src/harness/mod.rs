//! A host and its clients in virtual time.

mod checks;
mod storm;

use std::sync::Arc;
use std::time::Duration;

use tickhost_core::{Content, Game, Identity, Rng, Setup};

use self::checks::Checks;
pub use self::storm::{StormReport, storm};
use crate::{
    BotDriver, ClientSession, ClientSettings, Close, HostSession, HostSettings, LevelCache,
    LinkSettings, PeerId, ShapedClient, Transmit, moved_notice,
};

/// What the socket of a client that does not read holds before the host must wait.
const SOCKET_BUFFER_BYTES: usize = 256 * 1024;

type Driver<G> = Box<dyn FnMut(Duration, &mut ClientSession<G>)>;

/// One of a harness's clients.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Player(usize);

/// A real host session and real client sessions, joined by seeded links. The same calls with the
/// same seed give the same run, however fast the machine is.
///
/// ```
/// use std::time::Duration;
/// use tickhost_core::{Content, LoadError, Setup};
/// use tickhost_net::{Harness, HostSettings, LinkSettings};
/// # use tickhost_toy::Toy as MyGame;
///
/// let level = Content::<MyGame>::bundled("line", 0)?;
/// let mut room = Harness::new(level, Setup::new(7), HostSettings::default());
/// room.sync_test();
/// let bot = room.join_bot(LinkSettings::new(80.0));
/// room.run(Duration::from_secs(2));
/// assert!(room.client(bot).stats().snapshots > 0);
/// assert_eq!(room.desync(), None);
/// # Ok::<(), LoadError>(())
/// ```
pub struct Harness<G: Game> {
    host: HostSession<G>,
    levels: LevelCache<G>,
    rng: Rng,
    now: Duration,
    ticks: u64,
    remotes: Vec<Remote<G>>,
    checks: Checks<G>,
}

struct Remote<G: Game> {
    peer: PeerId,
    client: ShapedClient<G>,
    driver: Option<Driver<G>>,
    frame: Duration,
    next_frame: Duration,
}

impl<G: Game> Harness<G> {
    /// A room with nobody in it. The links' seeds follow from the game's.
    pub fn new(content: Arc<Content<G>>, setup: Setup, settings: HostSettings) -> Self {
        Self::around(HostSession::new(content, setup, settings))
    }

    fn around(host: HostSession<G>) -> Self {
        Self {
            levels: LevelCache::holding(host.simulation().content().clone()),
            rng: Rng::stream(host.simulation().setup().seed, "harness"),
            host,
            now: Duration::ZERO,
            ticks: 0,
            remotes: Vec::new(),
            checks: Checks::default(),
        }
    }

    /// Connects a client that runs at 60 frames a second.
    pub fn join(&mut self, link: LinkSettings) -> Player {
        self.join_as(ClientSettings { levels: self.levels.clone(), ..Default::default() }, link)
    }

    /// Connects a new client that asks for the seat which `old` has, or had.
    ///
    /// # Panics
    /// If `old` never had one.
    pub fn resume(&mut self, old: Player, link: LinkSettings) -> Player {
        let resume = Some(self.client(old).room().expect("it never had a seat").resume);
        self.join_as(
            ClientSettings { levels: self.levels.clone(), resume, ..Default::default() },
            link,
        )
    }

    /// Connects a client that watches, with no seat.
    pub fn spectate(&mut self, link: LinkSettings) -> Player {
        let levels = self.levels.clone();
        self.join_as(ClientSettings { levels, spectate: true, ..Default::default() }, link)
    }

    /// Connects a client with settings of its own.
    pub fn join_as(&mut self, settings: ClientSettings<G>, link: LinkSettings) -> Player {
        self.connect(settings, link, Identity::default())
    }

    /// Connects a client that has signed in.
    pub fn sign_in(&mut self, identity: Identity, link: LinkSettings) -> Player {
        self.connect(
            ClientSettings { levels: self.levels.clone(), ..Default::default() },
            link,
            identity,
        )
    }

    fn connect(
        &mut self,
        settings: ClientSettings<G>,
        link: LinkSettings,
        identity: Identity,
    ) -> Player {
        let session = ClientSession::new(settings);
        let frame = Duration::from_secs(1) / 60;
        self.remotes.push(Remote {
            peer: self.host.connect_as(self.now, identity),
            client: ShapedClient::new(session, link, self.rng.bits()),
            driver: None,
            frame,
            next_frame: self.now + frame.mul_f32(self.rng.unit()),
        });
        self.send_down(self.now);
        Player(self.remotes.len() - 1)
    }

    /// Connects a client that the game's bot plays.
    pub fn join_bot(&mut self, link: LinkSettings) -> Player {
        let (player, mut bot) = (self.join(link), BotDriver::new(self.rng.bits()));
        self.each_frame(player, move |now, client| {
            while client.poll_event().is_some() {}
            bot.drive(now, client);
        });
        player
    }

    /// Has a player quit.
    pub fn leave(&mut self, player: Player) {
        let remote = &mut self.remotes[player.0];
        remote.client.session.handle_close(Close::new(Close::QUIT, "the player left"));
        self.host.quit(remote.peer);
    }

    /// Breaks a client's connection.
    pub fn cut(&mut self, player: Player) {
        let remote = &mut self.remotes[player.0];
        remote.client.session.handle_close(Close::new(Close::LOST, "the connection broke"));
        self.host.disconnect(remote.peer);
    }

    /// Moves the room to a new host, which its clients follow over new connections.
    ///
    /// # Panics
    /// If the new host cannot take the room over, or then has another hash.
    pub fn hand_over(&mut self, settings: HostSettings) {
        let (state, content) = (self.host.hand_over(), self.host.simulation().content().clone());
        let taken = HostSession::take_over(self.now, content, settings, &state.bytes);
        self.host = taken.unwrap_or_else(|error| panic!("{error}"));
        assert_eq!(self.host.hash(), state.hash, "the state changed as it was handed over");
        for remote in &mut self.remotes {
            remote.peer = self.host.connect(self.now);
            if remote.client.session.closed().is_some() {
                self.host.quit(remote.peer);
                continue;
            }
            remote.client.flush(self.now);
            remote.client.session.handle_message(self.now, &moved_notice("ws://harness"));
            remote.client.reconnect();
        }
        self.send_down(self.now);
    }

    /// Calls `driver` at the start of each of a client's frames, in place of any earlier one.
    pub fn each_frame(
        &mut self,
        player: Player,
        driver: impl FnMut(Duration, &mut ClientSession<G>) + 'static,
    ) {
        self.remotes[player.0].driver = Some(Box::new(driver));
    }

    /// Sets how often a client reads, updates and sends.
    pub fn set_frame_rate(&mut self, player: Player, frames_per_s: u32) {
        self.remotes[player.0].frame = Duration::from_secs(1) / frames_per_s;
    }

    /// Changes a client's link.
    pub fn set_link(&mut self, player: Player, link: LinkSettings) {
        self.remotes[player.0].client.set_link(link);
    }

    /// Stops a client for a while, as a hidden tab stops. What is sent to it piles up.
    pub fn freeze(&mut self, player: Player, duration: Duration) {
        self.remotes[player.0].next_frame = self.now + duration;
    }

    /// Hands the host any bytes at all, as if a client had sent them.
    pub fn send_raw(&mut self, player: Player, message: &[u8]) {
        self.host.handle_message(self.now, self.remotes[player.0].peer, message);
        self.send_down(self.now);
    }

    /// Runs for a whole number of ticks that is at least `duration`.
    pub fn run(&mut self, duration: Duration) {
        let end = self.now + duration;
        while self.now < end {
            self.tick();
        }
    }

    /// Runs the clients up to the host's next tick, and then that tick.
    pub fn tick(&mut self) {
        self.tick_around(|step| step());
    }

    /// The same, leaving it to `around` to call the host's step, so that it can time it.
    #[doc(hidden)]
    pub fn tick_around(&mut self, around: impl FnOnce(&mut dyn FnMut())) {
        self.tick_with(|host, now| {
            around(&mut || host.step(now));
            host.replicate();
        });
    }

    /// The same, leaving it to `turn` to call both the host's `step` and its `replicate`.
    #[doc(hidden)]
    pub fn tick_with(&mut self, turn: impl FnOnce(&mut HostSession<G>, Duration)) {
        self.ticks += 1;
        self.now = Duration::from_secs(self.ticks) / self.host.simulation().setup().tick_hz.into();
        for index in 0..self.remotes.len() {
            self.remotes[index].run_frames(self.now);
            while let Some((arrived, message)) = self.remotes[index].client.up.poll(self.now) {
                self.host.handle_message(arrived, self.remotes[index].peer, &message);
                self.send_down(arrived);
            }
            let remote = &self.remotes[index];
            let writable = remote.client.down.backlog_bytes() < SOCKET_BUFFER_BYTES;
            self.host.set_writable(remote.peer, writable);
        }
        turn(&mut self.host, self.now);
        self.checks.follow(&self.host);
        if self.host.go_to_next_level(0).unwrap_or_else(|error| panic!("{error}")) {
            self.checks.restart(&self.host);
        }
        self.send_down(self.now);
    }

    /// The virtual time.
    pub fn now(&self) -> Duration {
        self.now
    }

    /// The host.
    pub fn host(&self) -> &HostSession<G> {
        &self.host
    }

    /// The host, to record it or to reset its level.
    pub fn host_mut(&mut self) -> &mut HostSession<G> {
        &mut self.host
    }

    /// Every client that has ever joined.
    pub fn players(&self) -> impl Iterator<Item = Player> + use<G> {
        (0..self.remotes.len()).map(Player)
    }

    /// A client.
    pub fn client(&self, player: Player) -> &ClientSession<G> {
        &self.remotes[player.0].client.session
    }

    /// A client, to give it input or to poll its events.
    pub fn client_mut(&mut self, player: Player) -> &mut ClientSession<G> {
        &mut self.remotes[player.0].client.session
    }

    fn send_down(&mut self, now: Duration) {
        while let Some((peer, transmit)) = self.host.poll_transmit() {
            let index = self.remotes.binary_search_by_key(&peer, |remote| remote.peer);
            let client = &mut self.remotes[index.expect("every peer is a remote")].client;
            match transmit {
                Transmit::Message(message) => client.handle_message(now, message),
                Transmit::Close(close) => client.session.handle_close(close),
            }
        }
    }
}

impl<G: Game> Remote<G> {
    fn run_frames(&mut self, until: Duration) {
        while self.next_frame <= until {
            if let Some(driver) = &mut self.driver {
                driver(self.next_frame, &mut self.client.session);
            }
            self.client.update(self.next_frame);
            self.next_frame += self.frame;
        }
    }
}

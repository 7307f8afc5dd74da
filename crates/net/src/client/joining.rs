//! From the host's greeting to a seat on a loaded level.

use std::sync::Arc;
use std::time::Duration;

use tickhost_core::{Content, Game, Hash, Setup, Tick};

use super::clock::Clocks;
use super::levels::Source;
use super::play::Play;
use super::stepper::Stepper;
use super::{ClientEvent, ClientSession, LevelCache, Room};
use crate::wire::{LevelName, Welcome};
use crate::{Close, Delivery, Greeting, Hello, ResumeToken};

/// The most reliable messages that wait while the level is fetched.
const MAX_WAITING_BYTES: usize = 4 << 20;

/// What a client joins with. The default is a guest with a level cache of its own.
#[non_exhaustive]
pub struct ClientSettings<G: Game> {
    /// Where it keeps its level.
    pub levels: LevelCache<G>,
    /// What proves its account.
    pub token: Option<String>,
    /// The seat to take back, from the [`Room`] of an earlier session.
    pub resume: Option<ResumeToken>,
    /// Whether to watch, with no seat.
    pub spectate: bool,
    /// Whether to run the game's predictor. A client that only makes load can do without.
    pub predict: bool,
    /// The same as the host's.
    pub(crate) first_press_count: u16,
}

impl<G: Game> Default for ClientSettings<G> {
    fn default() -> Self {
        Self {
            levels: LevelCache::default(),
            token: None,
            resume: None,
            spectate: false,
            predict: true,
            first_press_count: 0,
        }
    }
}

impl<G: Game> Clone for ClientSettings<G> {
    fn clone(&self) -> Self {
        Self { levels: self.levels.clone(), token: self.token.clone(), ..*self }
    }
}

/// A level that is being fetched.
pub(super) struct Loading {
    level: LevelName,
    /// The room's first level has these.
    arrival: Option<(Welcome, Clocks)>,
    waiting: Vec<Vec<u8>>,
    waiting_bytes: usize,
}

impl Loading {
    pub(super) fn hold(&mut self, message: &[u8]) -> Result<(), Close> {
        if Delivery::of(message) == Delivery::Reliable {
            self.waiting_bytes += message.len() + size_of::<Vec<u8>>();
            self.waiting.push(message.to_vec());
        }
        match self.waiting_bytes {
            ..MAX_WAITING_BYTES => Ok(()),
            _ => Err(Close::new(Close::TIMED_OUT, "the level took too long to come")),
        }
    }
}

impl<G: Game> ClientSession<G> {
    /// The hash of the level that the session waits for, if it does.
    pub fn needed_level(&self) -> Option<Hash> {
        self.loading.as_ref().map(|loading| loading.level.hash)
    }

    /// Answers [`ClientEvent::NeedLevel`]. A text with another hash closes the session.
    pub fn provide_level(&mut self, now: Duration, text: &str) {
        if let Some(loading) = self.loading.take().filter(|_| self.closed.is_none())
            && let Err(close) = self.load(now, loading, Source::Text(text))
        {
            self.handle_close(close);
        }
    }

    pub(super) fn handle_greeting(&mut self, now: Duration, message: &[u8]) -> Result<(), Close> {
        self.greeting.check(&Greeting::read(message)?)?;
        let ClientSettings { resume, spectate, .. } = self.settings;
        let seat = self.room().filter(|room| !room.is_spectator()).map(|room| room.resume);
        // A seat's resume token is proof enough, and the account's token may have expired in play.
        let token = self.settings.token.clone().filter(|_| self.play.is_none());
        let hello = Hello { token, resume: seat.or(resume), spectate, carries_on: seat.is_some() };
        self.outbox.push_back(hello.to_bytes(&self.greeting));
        self.hello_sent = Some(now);
        Ok(())
    }

    pub(super) fn handle_welcome(
        &mut self,
        (sent, now): (Duration, Duration),
        welcome: Welcome,
        level_zlib: Option<&[u8]>,
    ) -> Result<(), Close> {
        let rates @ (tick_hz, snapshot_hz) = (welcome.tick_hz, welcome.snapshot_hz);
        if !(1..=tick_hz).contains(&snapshot_hz) {
            return Err(Close::malformed("the rates in the welcome are impossible"));
        }
        let clocks = Clocks::new(rates, welcome.tick, sent.as_secs_f64(), now.as_secs_f64());
        self.handle_level(now, (welcome.level.clone(), level_zlib), Some((welcome, clocks)))
    }

    pub(super) fn handle_level(
        &mut self,
        now: Duration,
        (level, zlib): (LevelName, Option<&[u8]>),
        arrival: Option<(Welcome, Clocks)>,
    ) -> Result<(), Close> {
        let loading = Loading { level, arrival, waiting: Vec::new(), waiting_bytes: 0 };
        self.load(now, loading, zlib.map_or(Source::Nowhere, Source::Zlib))
    }

    fn load(&mut self, now: Duration, loading: Loading, source: Source<'_>) -> Result<(), Close> {
        let wanted = (loading.level.hash, loading.level.game_file.as_deref());
        let Some(content) = self.settings.levels.load(wanted, source)? else {
            self.events.push_back(ClientEvent::NeedLevel(wanted.0));
            self.loading = Some(loading);
            return Ok(());
        };
        match (loading.arrival, &mut self.play) {
            (Some(arrival), _) => self.sit(now, arrival, content),
            (None, play) => {
                play.iter_mut().for_each(|play| play.change_level(content.clone()));
                self.events.push_back(ClientEvent::Level);
            }
        }
        loading.waiting.iter().try_for_each(|message| self.read(now, message))
    }

    fn sit(
        &mut self,
        now: Duration,
        (welcome, clocks): (Welcome, Clocks),
        content: Arc<Content<G>>,
    ) {
        (self.is_welcome, self.hops) = (true, 0);
        self.inputs.restart(clocks.input(now.as_secs_f64()) as Tick);
        if self.play.is_some() {
            return self.carry_on(welcome, clocks, content);
        }
        let Welcome { seat, name, resume, roster, tick_hz, snapshot_hz, mode, .. } = welcome;
        let setup = welcome.seed.map(|seed| Setup::new(seed).with_tick_hz(tick_hz));
        self.stepper = setup.map(|setup| Stepper::new(content.clone(), setup, welcome.tick));
        self.events.push_back(ClientEvent::Welcome);
        self.events
            .extend(roster.iter().map(|(&seat, it)| ClientEvent::Joined(seat, it.name.clone())));
        let room = Room { seat, name, resume, content, mode, tick_hz, snapshot_hz, roster };
        self.play = Some(Play::new(room, clocks, self.settings.predict));
    }
}

//! Games and levels with their types erased.

use std::sync::Arc;

use tickhost_core::{Content, Game, Hash, LoadError, Setup, SimVersion};
use tickhost_net::{Greeting, HostSession, HostSettings};
use tickhost_replay::Subject;

use super::session::Session;

type Loaded = Result<Arc<dyn Level>, LoadError>;

/// A game that a server can open rooms of.
#[derive(Clone, Copy)]
pub struct GameDef {
    pub(crate) name: &'static str,
    pub(crate) levels: &'static [&'static str],
    pub(crate) max_seats: u16,
    pub(crate) counters: &'static [&'static str],
    /// The first call runs the game's self-test.
    pub(crate) identify: fn() -> (SimVersion, Greeting),
    pub(crate) bundled: fn(&str, u64) -> Loaded,
}

impl GameDef {
    /// The game `G`.
    pub fn of<G: Game>() -> Self {
        Self {
            name: G::NAME,
            levels: G::LEVELS,
            max_seats: G::MAX_SEATS,
            counters: G::COUNTERS,
            identify: || (SimVersion::of::<G>(), Greeting::of::<G>()),
            bundled: |name, seed| Ok(Content::<G>::bundled(name, seed)?),
        }
    }
}

/// A server's own game and level. Its default room is opened from it, and the other rooms take its
/// tick rate and its settings.
#[derive(Clone)]
pub struct RoomDef {
    pub(crate) game: GameDef,
    pub(crate) level: Arc<dyn Level>,
    pub(crate) setup: Setup,
    pub(crate) settings: HostSettings,
}

impl RoomDef {
    /// A room of the game `G` on a level. Each room gets its own resume key, whatever `settings` has.
    pub fn new<G: Game>(content: Arc<Content<G>>, setup: Setup, settings: HostSettings) -> Self {
        Self { game: GameDef::of::<G>(), level: content, setup, settings }
    }
}

/// The [`Content`] of any game.
pub(crate) trait Level: Send + Sync {
    fn name(&self) -> &str;
    fn hash(&self) -> Hash;
    fn text(&self) -> &str;
    fn with_game_file(&self, name: &str, text: String) -> Loaded;
    fn subject(&self, setup: Setup) -> Subject;
    /// Builds a world and warms it up, which is slow.
    fn open(self: Arc<Self>, setup: Setup, settings: HostSettings) -> Box<dyn Session>;
}

impl<G: Game> Level for Content<G> {
    fn name(&self) -> &str {
        self.name()
    }

    fn hash(&self) -> Hash {
        self.hash()
    }

    fn text(&self) -> &str {
        self.text()
    }

    fn with_game_file(&self, name: &str, text: String) -> Loaded {
        Ok(self.with_game_file(name, text)?)
    }

    fn subject(&self, setup: Setup) -> Subject {
        Subject::new(self, setup)
    }

    fn open(self: Arc<Self>, setup: Setup, settings: HostSettings) -> Box<dyn Session> {
        let mut session = HostSession::new(self, setup, settings);
        session.warm_up();
        Box::new(session)
    }
}

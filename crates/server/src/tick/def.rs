//! Games and levels with their types erased.

use std::any::Any;
use std::sync::Arc;
use std::time::Duration;

use tickhost_core::{Content, Game, Hash, LoadError, Save, Setup, SimVersion, Simulation};
use tickhost_net::{Greeting, HostSession, HostSettings, RunPlan};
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
    pub(crate) has_saves: bool,
    pub(crate) check_save: fn(&Save) -> Result<(), String>,
    /// The first call runs the game's self-test.
    pub(crate) identify: fn() -> (SimVersion, Greeting),
    pub(crate) bundled: fn(&str, u64) -> Loaded,
    pub(crate) load: fn(&str, String) -> Loaded,
    /// Loads a file as its author saved it.
    pub(crate) import: fn(&str, &str) -> Loaded,
}

impl GameDef {
    /// The game `G`.
    pub fn of<G: Game>() -> Self {
        Self {
            name: G::NAME,
            levels: G::LEVELS,
            max_seats: G::MAX_SEATS,
            counters: G::COUNTERS,
            has_saves: G::SAVE_VERSION > 0,
            check_save: Save::check::<G>,
            identify: || (SimVersion::of::<G>(), Greeting::of::<G>()),
            bundled: |name, seed| Ok(Content::<G>::bundled(name, seed)?),
            load: |name, text| Ok(Content::<G>::load(name, text)?),
            import: |name, text| Ok(Content::<G>::import(name, text)?),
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
    fn game_file(&self) -> Option<&str>;
    fn with_game_file(&self, name: &str, text: String) -> Loaded;
    fn subject(&self, setup: Setup) -> Subject;
    /// Makes all that a tick would otherwise make on first use, which is slow once.
    fn fill_caches(&self);
    /// Builds a world and warms it up, which is slow. The save has passed its game's check, so an error is the run's.
    fn open(
        self: Arc<Self>,
        setup: Setup,
        settings: HostSettings,
        start: (Option<Save>, Option<RunPlan>),
    ) -> Result<Box<dyn Session>, String>;
    fn teams(&self, mission: &str) -> Result<Vec<String>, String>;
    /// Restores a room that another server has handed over.
    fn take_over(
        self: Arc<Self>,
        now: Duration,
        settings: HostSettings,
        state: &[u8],
    ) -> Result<Box<dyn Session>, String>;
    /// Builds a world for [`Session::change_level`].
    fn prepare(self: Arc<Self>, setup: Setup) -> Box<dyn Any + Send>;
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

    fn game_file(&self) -> Option<&str> {
        self.game_file()
    }

    fn with_game_file(&self, name: &str, text: String) -> Loaded {
        Ok(self.with_game_file(name, text)?)
    }

    fn subject(&self, setup: Setup) -> Subject {
        Subject::new(self, setup)
    }

    fn fill_caches(&self) {
        self.zlib();
        G::prepare(self.map());
    }

    fn open(
        self: Arc<Self>,
        setup: Setup,
        settings: HostSettings,
        (save, run): (Option<Save>, Option<RunPlan>),
    ) -> Result<Box<dyn Session>, String> {
        self.fill_caches();
        let mut session = HostSession::new(self, setup, settings);
        save.into_iter().for_each(|save| session.load(save).expect("the save has been checked"));
        run.into_iter().try_for_each(|run| session.start_run(run))?;
        session.warm_up();
        session.time_with(crate::clock::stopwatch());
        Ok(Box::new(session))
    }

    fn teams(&self, mission: &str) -> Result<Vec<String>, String> {
        G::teams(self.map(), mission)
    }

    fn take_over(
        self: Arc<Self>,
        now: Duration,
        settings: HostSettings,
        state: &[u8],
    ) -> Result<Box<dyn Session>, String> {
        let mut session = HostSession::take_over(now, self, settings, state)?;
        session.time_with(crate::clock::stopwatch());
        Ok(Box::new(session))
    }

    fn prepare(self: Arc<Self>, setup: Setup) -> Box<dyn Any + Send> {
        self.fill_caches();
        Box::new(Simulation::new(self, setup))
    }
}

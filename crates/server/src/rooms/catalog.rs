//! The games and levels that a server has. The list is fixed at the start, and each level is
//! loaded once, when a room first needs it.

use std::sync::{Arc, Mutex, PoisonError};

use tickhost_net::Greeting;
use tokio::sync::OnceCell;
use tokio::task::spawn_blocking;

use crate::http::Asset;
use crate::refusal::Refusal;
use crate::settings::Amendment;
use crate::tick::Level;
use crate::{GameDef, RoomDef, RoomSettings};

pub(crate) struct KnownGame {
    pub(crate) def: GameDef,
    pub(crate) sim_version: String,
    pub(crate) greeting: Greeting,
}

pub(crate) struct KnownLevel {
    pub(crate) game: Arc<KnownGame>,
    pub(crate) name: String,
    loaded: Mutex<Arc<Loaded>>,
}

struct Loaded {
    level: OnceCell<Arc<dyn Level>>,
    file: OnceCell<Asset>,
}

impl Loaded {
    fn new(level: Option<Arc<dyn Level>>) -> Arc<Self> {
        Arc::new(Self { level: OnceCell::new_with(level), file: OnceCell::new() })
    }
}

pub(crate) struct Catalog {
    /// The server's own comes first.
    pub(crate) games: Vec<Arc<KnownGame>>,
    /// The server's own comes first, and so stands in for a bundled level of its name.
    levels: Vec<Arc<KnownLevel>>,
    seed: u64,
    /// For the bundled levels of the server's own game.
    amendment: Option<Amendment>,
}

impl Catalog {
    /// Runs each game's self-test, which is slow.
    pub(super) fn new(own: &RoomDef, settings: &RoomSettings) -> Self {
        let (mut games, mut levels) = (Vec::new(), Vec::new());
        let others = settings.games.iter().filter(|game| game.name != own.game.name);
        for &def in std::iter::once(&own.game).chain(others) {
            let (version, greeting) = (def.identify)();
            let game = Arc::new(KnownGame { def, sim_version: version.to_string(), greeting });
            let own_level = games.is_empty().then(|| (own.level.name(), Some(own.level.clone())));
            let bundled = def.levels.iter().map(|&name| (name, None));
            levels.extend(own_level.into_iter().chain(bundled).map(|(name, loaded)| {
                let (game, loaded) = (game.clone(), Mutex::new(Loaded::new(loaded)));
                Arc::new(KnownLevel { game, name: name.to_owned(), loaded })
            }));
            games.push(game);
        }
        Self {
            games,
            levels,
            seed: settings.level_seed,
            amendment: settings.amend_game_files.clone(),
        }
    }

    pub(crate) fn own_level(&self) -> &Arc<KnownLevel> {
        &self.levels[0]
    }

    /// The names of a game's levels that anybody may ask for.
    pub(crate) fn offered(&self, game: &Arc<KnownGame>) -> Vec<String> {
        let mut names = Vec::new();
        for level in
            self.levels.iter().filter(|it| Arc::ptr_eq(&it.game, game) && is_main(&it.name))
        {
            names.extend(Some(level.name.clone()).filter(|name| !names.contains(name)));
        }
        names
    }

    /// The first level that fits what was named.
    pub(crate) fn find(
        &self,
        game: Option<&str>,
        level: Option<&str>,
    ) -> Result<&Arc<KnownLevel>, Refusal> {
        if let Some(name) = game.filter(|&name| self.games.iter().all(|it| it.def.name != name)) {
            let message = format!("this server has no game named {:?}", brief(name));
            return Err(Refusal::bad("unknown_game", message));
        }
        let found = self.levels.iter().find(|it| {
            game.is_none_or(|name| name == it.game.def.name)
                && level.is_none_or(|name| name == it.name)
        });
        found.ok_or_else(|| {
            let message = format!("there is no level named {:?}", brief(level.unwrap_or("")));
            Refusal::bad("unknown_level", message)
        })
    }

    /// As [`Catalog::find`], for somebody without the room secret.
    pub(crate) fn find_public(
        &self,
        game: Option<&str>,
        level: Option<&str>,
    ) -> Result<&Arc<KnownLevel>, Refusal> {
        let found = self.find(game, level)?;
        let is_own = Arc::ptr_eq(found, self.own_level());
        if is_main(&found.name) || is_own && !level.is_some_and(|it| it.starts_with("test-")) {
            return Ok(found);
        }
        let message = format!("{} is a test level, and does not open on demand", found.name);
        Err(Refusal::bad("test_level", message))
    }

    /// The level whose on-demand room has this id.
    pub(super) fn of_room(&self, id: &str) -> Option<&Arc<KnownLevel>> {
        let (game, level) = id.split_once('.')?;
        self.find_public(Some(game), Some(level)).ok()
    }

    pub(crate) async fn load(&self, level: &KnownLevel) -> Result<Arc<dyn Level>, Refusal> {
        let load = async || {
            let (bundled, name, seed) = (level.game.def.bundled, level.name.clone(), self.seed);
            let amendment =
                self.amendment.clone().filter(|_| Arc::ptr_eq(&level.game, &self.games[0]));
            let make = move || bundled(&name, seed).map(|level| amended(level, amendment));
            let loaded = spawn_blocking(make).await;
            loaded.map_err(|error| error.to_string())?.map_err(|error| error.to_string())
        };
        level.loaded().level.get_or_try_init(load).await.cloned().map_err(|error: String| {
            tracing::error!(map = level.name, error, "a level did not load");
            Refusal::failed("the level did not load")
        })
    }

    /// The text of one of its levels, or of `others`, if that has been loaded.
    pub(super) async fn file(&self, hash: &str, others: Vec<Arc<KnownLevel>>) -> Option<Asset> {
        let mut loaded = self.levels.iter().chain(&others).map(|it| it.loaded());
        let known =
            loaded.find(|it| it.level.get().is_some_and(|it| it.hash().to_string() == hash))?;
        let text = Text(known.level.get()?.clone());
        // In a task of its own, so that a client that hangs up does not make it start again.
        let compress = tokio::spawn(async move {
            let make = || spawn_blocking(|| Asset::new(axum::body::Bytes::from_owner(text)));
            known.file.get_or_try_init(make).await.ok().cloned()
        });
        compress.await.ok()?
    }
}

impl KnownLevel {
    /// One that is in no catalog.
    pub(super) fn stray(game: Arc<KnownGame>, level: Arc<dyn Level>) -> Arc<Self> {
        let name = level.name().to_owned();
        Arc::new(Self { game, name, loaded: Mutex::new(Loaded::new(Some(level))) })
    }

    /// Rooms that are open keep the level that they have.
    pub(super) fn replace(&self, level: Arc<dyn Level>) {
        *self.loaded.lock().unwrap_or_else(PoisonError::into_inner) = Loaded::new(Some(level));
    }

    fn loaded(&self) -> Arc<Loaded> {
        self.loaded.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    /// The id of its on-demand room.
    pub(crate) fn room_id(&self) -> String {
        format!("{}.{}", self.game.def.name, self.name)
    }
}

/// A level under its amended game file or, if it cannot take that, as it is.
fn amended(level: Arc<dyn Level>, amendment: Option<Amendment>) -> Arc<dyn Level> {
    let Some(amend) = amendment else { return level };
    let apply = |text| level.with_game_file("--rule", text).map_err(|error| error.to_string());
    amend(level.game_file()).and_then(apply).unwrap_or_else(|error| {
        let map = level.name();
        tracing::warn!(map, error, "a level cannot take the rules, and keeps its own game file");
        level.clone()
    })
}

/// Whether a bundled level is meant for players.
fn is_main(level: &str) -> bool {
    !level.starts_with("test-")
}

/// Enough of a client's text to recognise it by.
fn brief(text: &str) -> String {
    text.chars().take(48).collect()
}

struct Text(Arc<dyn Level>);

impl AsRef<[u8]> for Text {
    fn as_ref(&self) -> &[u8] {
        self.0.text().as_bytes()
    }
}

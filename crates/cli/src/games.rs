//! A build's games, by name, with each command's generic part made for each.

use std::fs::File;
use std::path::Path;

use futures_util::FutureExt;
use futures_util::future::BoxFuture;
use miette::Result;
use tickhost_client::{Connection, Swarm, SwarmReport};
use tickhost_core::{Game, Setup, Tick};
use tickhost_level::Art;
use tickhost_net::HostSettings;
use tickhost_replay::{Divergence, Error, Recording, Verdict};
use tickhost_server::{GameDef, RoomDef};

use crate::args::RoomArgs;
use crate::commands::replay::verify;
use crate::commands::sim::{self, SimArgs};
use crate::commands::storm;
use crate::failure::Outcome;
use crate::levels::{self, LevelChoice};

pub(crate) struct Entry {
    pub(crate) name: &'static str,
    pub(crate) levels: &'static [&'static str],
    pub(crate) level_noun: &'static str,
    pub(crate) level_extensions: &'static [&'static str],
    pub(crate) catalogue: &'static [(&'static str, &'static [&'static str])],
    pub(crate) def: GameDef,
    pub(crate) typescript: fn() -> String,
    pub(crate) art: Art,
    /// Loads a level, and gives its warnings.
    pub(crate) check: fn(LevelChoice<'_>) -> Result<Vec<String>>,
    pub(crate) room: fn(LevelChoice<'_>, Setup, HostSettings) -> Result<RoomDef>,
    pub(crate) sim: fn(&SimArgs) -> Outcome,
    pub(crate) storm: fn(&storm::StormArgs, &mut storm::Totals),
    pub(crate) swarm: fn(Swarm, Connection) -> BoxFuture<'static, SwarmReport>,
    pub(crate) verify: fn(Recording<File>, Tick) -> Result<Verdict, Error>,
    pub(crate) diff: fn(&mut Recording<File>, &mut Recording<File>) -> Compared,
}

type Compared = Result<Option<Divergence>, Error>;

/// It is never empty.
pub(crate) struct Games(Vec<Entry>);

impl Games {
    pub(crate) fn new<G: Game>() -> Self {
        let mut games = Self(Vec::new());
        games.add::<G>();
        games
    }

    pub(crate) fn add<G: Game>(&mut self) {
        self.0.push(Entry {
            name: G::NAME,
            levels: G::LEVELS,
            level_noun: G::LEVEL_NOUN,
            level_extensions: G::LEVEL_EXTENSIONS,
            catalogue: G::CATALOGUE,
            def: GameDef::of::<G>(),
            typescript: tickhost_core::schema::typescript::<G>,
            art: levels::art::<G>(),
            check: |level| Ok(levels::load::<G>(level)?.1),
            room: |level, setup, settings| {
                let (content, warnings) = levels::load::<G>(level)?;
                warnings.iter().for_each(|warning| tracing::warn!(warning, "level imported"));
                Ok(RoomDef::new(content, setup, settings))
            },
            sim: sim::simulate::<G>,
            storm: storm::blow::<G>,
            swarm: |swarm, first| swarm.run::<G>(first).boxed(),
            verify: verify::with_progress::<G>,
            diff: tickhost_replay::diff::<G, File>,
        });
    }

    pub(crate) fn default(&self) -> &Entry {
        &self.0[0]
    }

    pub(crate) fn find(&self, name: &str) -> Option<&Entry> {
        self.0.iter().find(|entry| entry.name == name)
    }

    /// The game that a `--game` names.
    pub(crate) fn chosen(&self, name: &str) -> &Entry {
        self.find(name).expect("`--game` takes only the names of games")
    }

    /// The game to play a level in. Where `--game` is the default, a level that only another game
    /// has or can read says which is meant.
    pub(crate) fn for_level(&self, chosen: &str, level: &Path) -> &Entry {
        let extension =
            level.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase();
        let takes = |entry: &&Entry| {
            entry.levels.iter().any(|name| level == Path::new(name))
                || entry.level_extensions.contains(&&*extension)
        };
        let implied = self.0.iter().find(takes).filter(|_| chosen == self.default().name);
        implied.unwrap_or(self.chosen(chosen))
    }

    pub(crate) fn for_room(&self, room: &RoomArgs) -> &Entry {
        self.for_level(&room.game, room.level.as_deref().unwrap_or_default().as_ref())
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &Entry> {
        self.0.iter()
    }

    pub(crate) fn defs(&self) -> Vec<GameDef> {
        self.0.iter().map(|entry| entry.def).collect()
    }

    pub(crate) fn names(&self) -> Vec<&'static str> {
        self.0.iter().map(|entry| entry.name).collect()
    }
}

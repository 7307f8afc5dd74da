//! A build's games, by name.

use std::io::Cursor;

use serde_json::json;
use tickhost_core::{Game, Hash, Schema, SimVersion, Simulation, Tick};
use tickhost_net::{Delivery, Greeting};
use tickhost_replay::{Error, Recording, Verdict};

use crate::host::Host;
use crate::session::Session;
use crate::{AnyHost, AnySession, Credentials};

type InMemory<'a> = Recording<Cursor<&'a [u8]>>;
type NewSession = Result<Box<dyn AnySession>, String>;
type NewHost = Result<Box<dyn AnyHost>, String>;

/// One game of a build.
pub struct Entry {
    name: &'static str,
    levels: &'static [&'static str],
    level_noun: &'static str,
    host: fn(&str, u64, u64) -> NewHost,
    session: fn(f64, Credentials) -> NewSession,
    version: fn() -> SimVersion,
    scene_hash: fn(Option<Tick>) -> Result<Hash, String>,
    schema: fn() -> &'static Schema,
    verify: fn(InMemory<'_>) -> Result<Verdict, Error>,
}

impl Entry {
    /// The entry for `G`.
    pub const fn of<G: Game>() -> Self {
        Self {
            name: G::NAME,
            levels: G::LEVELS,
            level_noun: G::LEVEL_NOUN,
            host: |level, seed, secret| Ok(Box::new(Host::<G>::new(level, seed, secret)?)),
            session: |now_ms, credentials| Ok(Box::new(Session::<G>::new(now_ms, credentials)?)),
            version: SimVersion::of::<G>,
            scene_hash: scene_hash::<G>,
            schema: G::schema,
            verify: |recording| tickhost_replay::verify::<G>(recording, 0, |_| {}),
        }
    }
}

/// All the games of a build. Each error is a sentence for the player.
pub struct Games(pub &'static [Entry]);

impl Games {
    /// The game that a host's first message names.
    pub fn game_of(greeting: &[u8]) -> Result<String, String> {
        Greeting::read(greeting).map(|it| it.game().to_owned()).map_err(|close| close.reason)
    }

    /// Whether a message may go on a lane that loses, repeats and reorders.
    pub fn is_unreliable(message: &[u8]) -> bool {
        Delivery::of(message) == Delivery::Unreliable
    }

    /// A session whose clock starts at `now_ms`.
    pub fn session(&self, game: &str, now_ms: f64, credentials: Credentials) -> NewSession {
        (self.find(game)?.session)(now_ms, credentials)
    }

    /// Each game's `name`, `levels` and `level_noun`, as JSON.
    pub fn list(&self) -> String {
        let describe =
            |it: &Entry| json!({"name": it.name, "levels": it.levels, "level_noun": it.level_noun});
        json!(self.0.iter().map(describe).collect::<Vec<_>>()).to_string()
    }

    /// A room on a bundled level, which is made from `level_seed`. `secret` is the game's own seed.
    pub fn host(&self, game: &str, level: &str, level_seed: u64, secret: u64) -> NewHost {
        (self.find(game)?.host)(level, level_seed, secret)
    }

    /// The game's [`SimVersion`] in this build.
    pub fn sim_version(&self, game: &str) -> Result<String, String> {
        Ok((self.find(game)?.version)().to_string())
    }

    /// The hash at the end of [`Game::self_test`]. With `restore_at`, the scene is saved at that
    /// tick and carries on from the restored copy.
    pub fn scene_hash(&self, game: &str, restore_at: Option<Tick>) -> Result<String, String> {
        Ok((self.find(game)?.scene_hash)(restore_at)?.to_string())
    }

    /// The game's kinds of entity in this build, as JSON.
    pub fn schema(&self, game: &str) -> Option<String> {
        Some((self.find(game).ok()?.schema)().to_json())
    }

    /// Steps a whole `.tkr` file against its hashes, and gives `{"ticks", "hash", "truncated"}`.
    pub fn verify(&self, file: &[u8]) -> Result<String, String> {
        let failed = |error: Error| format!("The recording does not verify: {error}.");
        let recording = Recording::open(Cursor::new(file)).map_err(failed)?;
        let end = (self.find(&recording.head().game)?.verify)(recording).map_err(failed)?;
        Ok(json!({"ticks": end.ticks, "hash": end.hash.to_string(), "truncated": end.truncated})
            .to_string())
    }

    fn find(&self, game: &str) -> Result<&Entry, String> {
        self.0.iter().find(|entry| entry.name == game).ok_or_else(|| {
            let names: Vec<_> = self.0.iter().map(|entry| entry.name).collect();
            format!("This page has no game named {game:?}: it has {}.", names.join(", "))
        })
    }
}

fn scene_hash<G: Game>(restore_at: Option<Tick>) -> Result<Hash, String> {
    let script = G::self_test();
    if restore_at.is_some_and(|tick| tick > script.ticks) {
        return Err(format!("The scene ends at tick {}.", script.ticks));
    }
    let mut scene = script.start();
    loop {
        if restore_at == Some(scene.tick()) {
            scene = Simulation::restore(scene.content().clone(), &scene.checkpoint())
                .map_err(|error| error.to_string())?;
        }
        if scene.tick() == script.ticks {
            return Ok(scene.hash());
        }
        scene.step(&script.frame(scene.tick()));
    }
}

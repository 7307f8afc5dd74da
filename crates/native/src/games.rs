//! A library's games, by name, with the generic parts made for each.

use std::sync::Arc;

use tickhost_client::{Client, Connection, JoinSettings};
use tickhost_core::{Content, Game, Identity, Setup};
use tickhost_net::{ClientSettings, HostSettings, LevelCache};
use tickhost_server::{RoomDef, Server};
use tokio::runtime::Runtime;

use crate::boundary::Result;
use crate::options::{HostOptions, JoinOptions};
use crate::player::{Local, Player, Remote};

/// Gives a seat in a server's own process.
pub(crate) type Seating =
    Box<dyn Fn(&Runtime, &Server, Identity) -> Result<Box<dyn Player>> + Send>;

/// The games of a library.
pub struct TickhostGames(pub &'static [Entry]);

/// One of them.
pub struct Entry {
    name: &'static str,
    pub(crate) join: fn(Runtime, Connection, JoinOptions) -> Box<dyn Player>,
    pub(crate) room: fn(&HostOptions) -> Result<(RoomDef, Seating)>,
}

impl Entry {
    /// The entry for `G`.
    pub const fn of<G: Game>() -> Self {
        Self { name: G::NAME, join: join::<G>, room: room::<G> }
    }
}

impl TickhostGames {
    /// With no name, the first.
    pub(crate) fn find(&self, name: Option<&str>) -> Result<&Entry> {
        let found = self.0.iter().find(|entry| name.is_none_or(|name| name == entry.name));
        Ok(found.ok_or_else(|| {
            let names = self.0.iter().map(|entry| entry.name).collect::<Vec<_>>().join(", ");
            format!("this library has no game named {:?}: it has {names}", name.unwrap_or_default())
        })?)
    }
}

fn join<G: Game>(
    runtime: Runtime,
    connection: Connection,
    options: JoinOptions,
) -> Box<dyn Player> {
    let mut settings = JoinSettings::<G>::default();
    settings.lane = options.lane.into();
    (settings.token, settings.spectate) = (options.token, options.spectate);
    Box::new(Remote { client: Client::new(connection, settings), runtime })
}

fn room<G: Game>(options: &HostOptions) -> Result<(RoomDef, Seating)> {
    let content = content::<G>(options)?;
    let mut settings = HostSettings::default();
    settings.seats = options.seats.unwrap_or(settings.seats);
    if !(1..=1024).contains(&settings.seats) {
        return Err("`seats` must be from 1 to 1024".into());
    }
    let secret = getrandom::u64().map_err(|error| format!("cannot get a random seed: {error}"))?;
    let room = RoomDef::new(content.clone(), Setup::new(secret), settings);
    let seating: Seating = Box::new(move |runtime, server, identity| {
        let mut settings = ClientSettings::default();
        settings.levels = LevelCache::holding(content.clone());
        Ok(Box::new(Local(runtime.block_on(server.join("default", identity, settings))?)))
    });
    Ok((room, seating))
}

fn content<G: Game>(options: &HostOptions) -> Result<Arc<Content<G>>> {
    let name = options.level.as_deref();
    let level = match &options.level_text {
        Some(text) => Content::import(name.unwrap_or("level_text"), text)?,
        None => Content::bundled(name.or(G::LEVELS.first().copied()).unwrap_or(""), options.seed)?,
    };
    match &options.game_file_text {
        Some(text) => level.with_game_file("game_file_text", text),
        None => Ok(level),
    }
}

//! A listen server.

use std::ffi::c_char;
use std::num::NonZeroUsize;

use tickhost_core::Identity;
use tickhost_server::{Page, Server, ServerSettings};
use tokio::runtime::Runtime;

use crate::boundary::{given, guard, optional_text};
use crate::client::runtime;
use crate::games::Seating;
use crate::options::{self, HostOptions};
use crate::{TickhostClient, TickhostGames};

/// A server in this process, on threads of its own.
pub struct TickhostServer {
    server: Server,
    seating: Seating,
    runtime: Runtime,
}

/// Opens one room, which takes a moment, and listens for friends.
/// `options` is NULL, or JSON with any of `addr`, `game`,
/// `level`, `level_text`, `game_file_text`, `seed`, `seats` and `web_dir`. The default `addr` is
/// "127.0.0.1:7777", which only this machine can reach.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tickhost_server_start(
    games: Option<&TickhostGames>,
    options: *const c_char,
) -> Option<Box<TickhostServer>> {
    guard(|| {
        let options: HostOptions = unsafe { options::read(options) }?;
        let game = given(games, "games")?.find(options.game.as_deref())?;
        let (room, seating) = (game.room)(&options)?;
        let mut settings =
            ServerSettings::new(options.addr.unwrap_or(([127, 0, 0, 1], 7777).into()));
        // The other cores are for the player's own frames.
        settings.workers = NonZeroUsize::MIN;
        (settings.rooms.max_rooms, settings.rooms.level_seed) = (1, options.seed);
        settings.page = options.web_dir.map_or_else(Page::none, Page::directory);
        let runtime = runtime()?;
        let server = runtime.block_on(Server::start(settings, room))?;
        Ok(Some(Box::new(TickhostServer { server, seating, runtime })))
    })
}

/// The port that it listens on, for an `addr` that ended in `:0`.
#[unsafe(no_mangle)]
pub extern "C" fn tickhost_server_port(server: Option<&TickhostServer>) -> u16 {
    guard(|| Ok(given(server, "server")?.server.addr().port()))
}

/// Starts to join its room with no socket, under `name`, or as a guest if that is NULL. The client is
/// like any other, and is freed by `tickhost_leave`, before the server stops or after.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tickhost_server_join(
    server: Option<&TickhostServer>,
    name: *const c_char,
) -> Option<Box<TickhostClient>> {
    guard(|| {
        let TickhostServer { server, seating, runtime } = given(server, "server")?;
        let name = unsafe { optional_text(name, "name") }?.map(str::to_owned);
        let player = seating(runtime, server, Identity { name, ..Identity::default() })?;
        Ok(Some(TickhostClient::new(player)))
    })
}

/// Closes every client, waits up to 2 s for that, and frees the server. NULL does nothing.
#[unsafe(no_mangle)]
pub extern "C" fn tickhost_server_stop(server: Option<Box<TickhostServer>>) {
    guard(|| Ok(server.map(|it| it.runtime.block_on(it.server.shutdown()))));
}

//! Joining a room, and playing in it.

use std::ffi::{CString, c_char};
use std::time::Duration;

use tickhost_client::{Address, Connection};
use tickhost_core::Seat;
use tickhost_net::Gaze;
use tokio::runtime::{Builder, Runtime};

use crate::boundary::{Result, c_string, given, guard, text};
use crate::drawing::Picture;
use crate::player::Player;
use crate::{TickhostGames, options};

/// One player or spectator in one room.
pub struct TickhostClient {
    pub(crate) player: Box<dyn Player>,
    pub(crate) picture: Picture,
    /// The last text that was lent to the caller.
    lent: CString,
}

impl TickhostClient {
    pub(crate) fn new(player: Box<dyn Player>) -> Box<Self> {
        Box::new(Self { player, picture: Picture::default(), lent: CString::default() })
    }
}

pub(crate) fn runtime() -> Result<Runtime> {
    Ok(Builder::new_multi_thread()
        .worker_threads(1)
        .thread_name("tickhost")
        .enable_all()
        .build()?)
}

fn with<T: Default>(
    client: Option<&mut TickhostClient>,
    call: impl FnOnce(&mut dyn Player) -> Result<T>,
) -> T {
    guard(|| call(&mut *given(client, "client")?.player))
}

fn lend(
    client: Option<&mut TickhostClient>,
    text: impl FnOnce(&mut dyn Player) -> Option<String>,
) -> *const c_char {
    guard(|| {
        let client = given(client, "client")?;
        Ok(text(&mut *client.player).map_or(std::ptr::null(), |text| {
            client.lent = c_string(&text);
            client.lent.as_ptr()
        }))
    })
}

/// For a call that gives whether the client was in the room.
fn sent(was_sent: bool) -> Result<bool> {
    Ok(was_sent.then_some(true).ok_or("the client is not playing in a room")?)
}

/// Connects to a room's URL, such as `ws://127.0.0.1:7777`, and starts to join in whichever game it
/// runs. It waits up to 10 s for the server. The event `welcome` follows, or else `closed`.
/// `options` is NULL, or JSON with any of `lane` ("udp" or "ws"), `token` and `spectate`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tickhost_connect(
    games: Option<&TickhostGames>,
    url: *const c_char,
    options: *const c_char,
) -> Option<Box<TickhostClient>> {
    guard(|| {
        let (games, options) = (given(games, "games")?, unsafe { options::read(options) }?);
        let address: Address = unsafe { text(url, "url") }?.parse()?;
        let runtime = runtime()?;
        let connection = runtime.block_on(Connection::open(&address))?;
        let game = games.find(Some(connection.game()))?;
        Ok(Some(TickhostClient::new((game.join)(runtime, connection, options))))
    })
}

/// Reads what has come, predicts, and sends what is due. Call it in each frame. It takes long only to
/// load a level, to follow a room to another server, or on a connection that has stalled. False means
/// that the session has ended.
#[unsafe(no_mangle)]
pub extern "C" fn tickhost_update(client: Option<&mut TickhostClient>) -> bool {
    with(client, |player| Ok(player.update().map(|()| true)?))
}

/// After a lost connection, waits up to `patience_ms` to take the seat back. A new `welcome` follows.
/// It fails at once for a client that was sent away.
#[unsafe(no_mangle)]
pub extern "C" fn tickhost_resume(client: Option<&mut TickhostClient>, patience_ms: u32) -> bool {
    let patience = Duration::from_millis(patience_ms.into());
    with(client, |player| Ok(player.resume(patience).map(|()| true)?))
}

/// Gives the seat up, waiting up to 1 s for the server to hear, and frees the client. NULL does nothing.
#[unsafe(no_mangle)]
pub extern "C" fn tickhost_leave(client: Option<Box<TickhostClient>>) {
    guard(|| Ok(client.map(|client| client.player.leave())));
}

/// The next event as JSON, whose `type` says what it is, or NULL when there is no more.
#[unsafe(no_mangle)]
pub extern "C" fn tickhost_poll_event(client: Option<&mut TickhostClient>) -> *const c_char {
    lend(client, |player| player.poll_event())
}

/// The name of the room's game.
#[unsafe(no_mangle)]
pub extern "C" fn tickhost_game(client: Option<&mut TickhostClient>) -> *const c_char {
    lend(client, |player| Some(player.game().to_owned()))
}

/// The game's kinds of entity and their fields, as JSON.
#[unsafe(no_mangle)]
pub extern "C" fn tickhost_schema(client: Option<&mut TickhostClient>) -> *const c_char {
    lend(client, |player| Some(player.schema()))
}

/// The round trip, the loss, the prediction's error and more, as JSON.
#[unsafe(no_mangle)]
pub extern "C" fn tickhost_stats(client: Option<&mut TickhostClient>) -> *const c_char {
    lend(client, |player| Some(player.stats()))
}

/// Sets what the player holds from now on, from the JSON of the game's input.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tickhost_set_input(
    client: Option<&mut TickhostClient>,
    json: *const c_char,
) -> bool {
    with(client, |player| Ok(player.set_input(unsafe { text(json, "json") }?).map(|()| true)?))
}

/// Presses one of the game's buttons. Each call acts exactly once, whatever the link loses.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tickhost_press(
    client: Option<&mut TickhostClient>,
    button: *const c_char,
) -> bool {
    with(client, |player| Ok(player.press(unsafe { text(button, "button") }?).map(|()| true)?))
}

/// Sends the JSON of one of the game's commands, reliably.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tickhost_command(
    client: Option<&mut TickhostClient>,
    json: *const c_char,
) -> bool {
    with(client, |player| sent(player.command(unsafe { text(json, "json") }?)?))
}

/// Chats or votes, with JSON such as `{"line": "Hello"}` or `{"vote": true}`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tickhost_say(
    client: Option<&mut TickhostClient>,
    json: *const c_char,
) -> bool {
    with(client, |player| sent(player.say(unsafe { text(json, "json") }?)?))
}

/// Has a spectator follow the player in a seat.
#[unsafe(no_mangle)]
pub extern "C" fn tickhost_watch_seat(client: Option<&mut TickhostClient>, seat: u16) -> bool {
    watch(client, Gaze::Seat(Seat(seat)))
}

/// Has a spectator see what is around a point.
#[unsafe(no_mangle)]
pub extern "C" fn tickhost_watch_point(
    client: Option<&mut TickhostClient>,
    x: f32,
    y: f32,
    z: f32,
) -> bool {
    watch(client, Gaze::Point([x, y, z].into()))
}

/// The id of the player's own entity, or of the one that a spectator follows. Zero while there is none.
#[unsafe(no_mangle)]
pub extern "C" fn tickhost_focus(client: Option<&mut TickhostClient>) -> u32 {
    with(client, |player| Ok(player.focus()))
}

fn watch(client: Option<&mut TickhostClient>, gaze: Gaze) -> bool {
    with(client, |player| {
        player.watch(gaze);
        Ok(true)
    })
}

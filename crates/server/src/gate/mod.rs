//! Takes a client from its transport to its room. The handshake happens here, on tokio, so a room
//! meets only clients that have said hello and proved who they are.

mod access;

use std::convert::Infallible;
use std::net::SocketAddr;
use std::time::Duration;

use std::sync::Arc;
use tickhost_core::Identity;
use tickhost_net::{Close, Hello, MAX_CLIENT_MESSAGE_BYTES};
use tokio::sync::mpsc::error::SendError;

pub(crate) use self::access::{Access, Pass};
use crate::fleet::Forward;
use crate::http::Shared;
use crate::line::{RoomEnd, line};
use crate::rooms::room_closed;
use crate::tick::{Entrant, Follower, RoomHandle};
use crate::{LineHandle, Transport};

/// Who has connected, and where they want to go.
#[non_exhaustive]
pub struct Visit {
    /// The client's address, which the limits count by.
    pub remote: SocketAddr,
    /// The room's id.
    pub room: String,
    /// A join token.
    pub token: Option<String>,
    /// Whether the client will take back a seat, for which an expired join token is enough.
    pub resuming: bool,
    /// Who the transport itself knows the client to be. It counts as a join token.
    pub identity: Option<Identity>,
    pub(crate) pass: Option<Pass>,
    /// A refusal that was decided before there was a transport to send it on.
    pub(crate) refusal: Option<Close>,
}

impl Visit {
    /// A client at `remote` with no join token. The default room's id is `default`.
    pub fn new(remote: SocketAddr, room: impl Into<String>) -> Self {
        let (room, token, identity, pass, refusal) = (room.into(), None, None, None, None);
        Self { remote, room, token, resuming: false, identity, pass, refusal }
    }
}

/// Tells the room of a drop, even when the future that carries a client is cancelled.
struct Departure(LineHandle);

impl Drop for Departure {
    fn drop(&mut self) {
        let _ = self.0.0.quit.set(false);
    }
}

/// Runs a transport to its end, and returns why it ended.
pub(crate) async fn carry(transport: impl Transport, shared: &Shared, mut visit: Visit) -> Close {
    let (remote, room) = (visit.remote, visit.room.chars().take(64).collect::<String>());
    let share = shared.connections.take(Some(remote.ip()));
    if share.is_none() {
        let limit = shared.limits.connections_per_address;
        let reason = format!("too many connections from this address: the limit is {limit}");
        visit.refusal = Some(Close::new(Close::TOO_FREQUENT, reason));
    }
    let (room_end, line) = line(shared.rooms.clock, shared.stop.clone());
    let departure = Departure(line.handle.clone());
    tracing::info!(%remote, room, "client connected");
    let ushered = async {
        usher(room_end, shared, visit).await;
        std::future::pending::<Infallible>().await
    };
    let close = tokio::select! {
        biased;
        never = ushered => match never {},
        close = transport.run(line) => close,
    };
    let _ = departure.0.0.quit.set(close.code == Close::QUIT);
    tracing::info!(%remote, room, code = close.code, reason = close.reason, "client closed");
    close
}

/// Where a client that has passed every check goes.
enum Way {
    In(RoomHandle),
    On(Arc<Forward>),
}

async fn usher(mut line: RoomEnd, shared: &Shared, mut visit: Visit) {
    let (way, hello, identity, arrived) = match vet(&mut line, shared, &mut visit).await {
        Ok(vetted) => vetted,
        Err(close) => {
            shared.rooms.metrics.refusals.count_close(&close);
            return line.close(close);
        }
    };
    let is_spectator = hello.spectate;
    let (line, forward) = match way {
        Way::On(forward) => (line, Some(forward)),
        Way::In(room) => match room.door.send(Entrant { line, hello, identity, arrived }).await {
            Ok(()) => return,
            Err(SendError(entrant)) => {
                (entrant.line, shared.fleet.forward(&visit.room, &shared.rooms))
            }
        },
    };
    match forward {
        Some(forward) => _ = forward.send(Follower { line, is_spectator }).await,
        None => line.close(room_closed()),
    }
}

/// Makes every check, and only then opens a room that opens on demand.
async fn vet(
    line: &mut RoomEnd,
    shared: &Shared,
    visit: &mut Visit,
) -> Result<(Way, Hello, Identity, Duration), Close> {
    shared.access.demand_token(visit, false)?;
    visit.refusal.clone().map_or(Ok(()), Err)?;
    let ticket = shared.access.ticket(visit)?;
    let forward = shared.fleet.forward(&visit.room, &shared.rooms);
    let needs_token = forward.as_ref().is_some_and(|it| it.tokens_only)
        || shared.rooms.find(&visit.room).is_some_and(|it| it.plan.tokens_only);
    shared.access.demand_token(visit, needs_token)?;
    let level =
        forward.map_or_else(|| shared.rooms.expect(&visit.room), |it| Ok(it.level.clone()))?;
    let greeting = &level.game.greeting;
    line.send(greeting.to_bytes())?;

    let limit = shared.limits.handshake_timeout;
    let deadline = tokio::time::Instant::now() + limit;
    let late = |what: &str| {
        Close::new(Close::TIMED_OUT, format!("{what} within {} s", limit.as_secs_f32()))
    };
    let first = tokio::time::timeout_at(deadline, line.next()).await;
    let (arrived, message) = first
        .map_err(|_| late("the client sent no hello"))?
        .ok_or_else(|| Close::new(Close::LOST, "the connection ended"))?;
    if message.len() > MAX_CLIENT_MESSAGE_BYTES {
        let reason = format!("message too large: the limit is {MAX_CLIENT_MESSAGE_BYTES} bytes");
        return Err(Close::new(Close::TOO_LARGE, reason));
    }
    let hello = Hello::read(&message, greeting)?;
    visit.pass.take_if(|pass| !pass.covers(&hello));
    shared.access.demand_token(visit, needs_token)?;
    let identity = tokio::time::timeout_at(deadline, shared.access.identify(&hello, ticket)).await;
    let identity = identity.map_err(|_| late("the sign-in could not be checked"))??;

    let is_new_player = hello.resume.is_none() && !hello.spectate;
    if is_new_player && shared.rooms.draining.is_cancelled() {
        return Err(Close::new(Close::RESTARTING, "the server is restarting"));
    }
    // A room that is not open holds no seat to take back, and nothing to watch.
    let asker = is_new_player.then_some(visit.remote.ip());
    let way = match shared.fleet.forward(&visit.room, &shared.rooms) {
        Some(forward) => Way::On(forward),
        None => Way::In(shared.rooms.enter(&visit.room, asker).await?),
    };
    Ok((way, hello, identity, arrived))
}

//! The scene on a real server, and the clients that load it. Each is a process of its own.

use std::io::{Read, Write};
use std::sync::Arc;
use std::time::{Duration, Instant};

use serde_json::{Value, json};
use tickhost_client::{Client, Connection, JoinSettings, Levels};
use tickhost_core::math::Vec3;
use tickhost_core::{Content, EntityId, Frame, Game, LoadError, Setup, Simulation};
use tickhost_net::{Close, Distribution, HostSettings, LinkSettings};
use tickhost_server::{RoomDef, Server, ServerSettings};

use crate::drawing::{error_m, spread};
use crate::game::{Look, Traffic};

pub(crate) const PLAYERS: usize = 8;
const WARM_UP: Duration = Duration::from_secs(4);
const SECRET: &str = "bench";

/// A server with the settings that it has by default, but with no limit that would refuse or slow anything.
pub(crate) async fn start<G: Game>(content: Arc<Content<G>>) -> Result<Server, LoadError> {
    let mut settings = ServerSettings::new(([127, 0, 0, 1], 0).into());
    (settings.rooms.default_room, settings.access.room_secret) = (false, Some(SECRET.into()));
    (settings.rooms.capacity, settings.limits.connections_per_address) = (usize::MAX, usize::MAX);
    (settings.rooms.max_step, settings.rooms.max_load) = (Duration::MAX, f32::MAX);
    Ok(Server::start(settings, RoomDef::new(content, Setup::new(0), HostSettings::default()))
        .await?)
}

/// Opens a room on the server's own level, and gives its URL.
pub(crate) fn open_room(server: &Server, number: usize) -> Result<String, LoadError> {
    let (mut socket, body) = (
        std::net::TcpStream::connect(server.addr())?,
        json!({"id": format!("room{number}")}).to_string(),
    );
    let headers = format!(
        "host: bench\r\nconnection: close\r\nauthorization: Bearer {SECRET}\r\ncontent-length: {}",
        body.len()
    );
    write!(socket, "POST /rooms HTTP/1.1\r\n{headers}\r\n\r\n{body}")?;
    let mut answer = String::new();
    socket.read_to_string(&mut answer)?;
    answer
        .starts_with("HTTP/1.1 201")
        .then(|| format!("ws://{}/rooms/room{number}", server.addr()))
        .ok_or(answer.into())
}

/// Serves until its input ends.
pub(crate) fn serve<G: Game>(content: Arc<Content<G>>, rooms: usize) -> Result<(), LoadError> {
    let runtime = tokio::runtime::Runtime::new()?;
    let server = runtime.block_on(start(content))?;
    let urls: Vec<_> = (0..rooms).map(|it| open_room(&server, it)).collect::<Result<_, _>>()?;
    println!("{}", json!({"urls": urls}));
    std::io::stdin().read_to_end(&mut Vec::new())?;
    runtime.block_on(server.shutdown());
    Ok(())
}

/// What one client had while it was measured.
#[derive(Default)]
struct Stay {
    /// Snapshots, bytes, inputs and ticks.
    counts: [u64; 4],
    staleness_ms: Distribution,
    /// Each frame's time in ticks, and the movers that it drew.
    frames: Vec<(f64, Vec<(EntityId, Vec3)>)>,
}

async fn play(
    mut client: Client<Traffic>,
    [from, until]: [Instant; 2],
    draws: bool,
) -> Result<Stay, Close> {
    let (mut stay, mut before, mut frames) = (Stay::default(), None, 0);
    client.seated().await?;
    loop {
        client.turn().await?;
        let (now, session) = (client.now(), client.session_mut());
        while session.poll_event().is_some() {}
        let (stats, tick) = (session.stats(), session.snapshot().map_or(0, |it| it.0));
        let counts = [stats.snapshots, stats.bytes_down, stats.inputs_sent, tick.into()];
        let is_measured = Instant::now() >= from;
        if is_measured && before.is_none() {
            (before, stay.staleness_ms) = (Some(counts), stats.staleness_ms.clone());
        }
        if Instant::now() >= until {
            stay.counts = std::array::from_fn(|at| counts[at] - before.unwrap_or(counts)[at]);
            stay.staleness_ms = stats.staleness_ms.since(&stay.staleness_ms);
            client.leave().await;
            return Ok(stay);
        }
        if std::mem::replace(&mut frames, counts[2]) != counts[2] {
            session.set_input(Look(counts[2] as f32 * 0.01));
            if draws && is_measured {
                let movers = session
                    .draw(now)
                    .iter()
                    .filter_map(|it| Some((it.id(), it.world_pos()?)))
                    .collect();
                stay.frames.push((session.stats().drawn_tick, movers));
            }
        }
    }
}

/// Only the first room's clients draw.
pub(crate) fn load(
    content: Arc<Content<Traffic>>,
    seconds: f64,
    rtt_ms: f32,
    urls: &[&str],
) -> Result<Value, LoadError> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let stays = runtime.block_on(async {
        let (levels, mut clients) = (Levels::default(), Vec::new());
        let from = Instant::now() + WARM_UP;
        let span = [from, from + Duration::from_secs_f64(seconds)];
        for (room, url) in urls.iter().enumerate().flat_map(|it| [it; PLAYERS]) {
            let mut settings = JoinSettings::default();
            (settings.levels, settings.link) = (levels.clone(), LinkSettings::new(rtt_ms));
            clients.push(tokio::spawn(play(
                Client::new(Connection::open(&url.parse()?).await?, settings),
                span,
                room == 0,
            )));
        }
        for (time, word) in span.into_iter().zip(["measuring", "measured"]) {
            tokio::time::sleep_until(time.into()).await;
            println!("{word}");
        }
        let mut stays = Vec::new();
        for client in clients {
            stays.push(client.await??);
        }
        Ok::<_, LoadError>(stays)
    })?;
    let rate = |at: usize| {
        stays.iter().map(|it| it.counts[at]).sum::<u64>() as f64 / stays.len() as f64 / seconds
    };
    let frames = || stays.iter().flat_map(|it| &it.frames);
    let (mut room, mut truth) = (Simulation::new(content, Setup::new(0)), Vec::<Vec<_>>::new());
    while (truth.len() as f64) < frames().map(|it| it.0).fold(0.0, f64::max) + 2.0 {
        truth.push(room.game().samples().map(|it| it.pos).collect());
        room.step(&Frame::new(room.tick()));
    }
    let (mut errors_m, mut staleness_ms) = (Distribution::default(), Distribution::default());
    for (time, movers) in frames() {
        for (id, pos) in movers {
            let places = [0, 1].map(|next| truth[*time as usize + next][id.get() as usize - 1]);
            errors_m.record(error_m(*pos, places, *time).into());
        }
    }
    stays[..PLAYERS].iter().for_each(|it| staleness_ms.merge(&it.staleness_ms));
    Ok(json!({
        "snapshots_per_s": rate(0),
        "down_bytes_per_s": rate(1),
        "inputs_per_s": rate(2),
        "ticks_per_s": rate(3),
        "movers_seen": errors_m.count() as f64 / frames().count() as f64,
        "staleness_p99_ms": staleness_ms.quantile(0.99),
        "drawn_error_m": spread(&errors_m),
    }))
}

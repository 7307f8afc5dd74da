//! What one more room of the city, with eight players in it, adds to a real server's resident memory.

use std::process::{Command, Stdio};
use std::time::Duration;

use serde_json::{Value, json};
use tickhost_city::City;
use tickhost_client::{Client, Connection, JoinSettings, Levels};
use tickhost_core::{Content, Game, LoadError};
use tickhost_net::{BotDriver, Close, LinkSettings};

use crate::sockets::{PLAYERS, open_room, start};

/// The first rooms pay for what all share.
const ROOMS: [usize; 2] = [2, 10];
const PLAYING: Duration = Duration::from_secs(15);

fn resident_bytes() -> Result<f64, LoadError> {
    let status =
        std::fs::read_to_string("/proc/self/status").map_err(|_| "this needs Linux's /proc")?;
    let line =
        status.lines().find_map(|it| it.strip_prefix("VmRSS:")).ok_or("/proc has no VmRSS")?;
    Ok(line.trim().trim_end_matches(" kB").parse::<f64>()? * 1024.0)
}

pub(crate) fn measure() -> Result<Value, LoadError> {
    let runtime = tokio::runtime::Runtime::new()?;
    let server = runtime.block_on(start(Content::<City>::bundled(City::LEVELS[0], 1)?))?;
    let (mut players, mut bytes) = (Vec::new(), Vec::new());
    for rooms in [0..ROOMS[0], ROOMS[0]..ROOMS[1]] {
        let urls: Vec<_> = rooms.map(|it| open_room(&server, it)).collect::<Result<_, _>>()?;
        players.push(
            Command::new(std::env::current_exe()?)
                .arg("play")
                .args(urls)
                .stdin(Stdio::piped())
                .spawn()?,
        );
        std::thread::sleep(PLAYING);
        bytes.push(resident_bytes()?);
    }
    for mut child in players {
        drop(child.stdin.take());
        child.wait()?.success().then_some(()).ok_or("a bot was dropped")?;
    }
    Ok(
        json!({"rooms": ROOMS[1], "bytes_per_room": (bytes[1] - bytes[0]) / (ROOMS[1] - ROOMS[0]) as f64, "bytes": bytes[1]}),
    )
}

async fn bot(mut client: Client<City>, seed: u64) -> Close {
    let mut driver = BotDriver::new(seed);
    loop {
        let (now, session) = (client.now(), client.session_mut());
        while session.poll_event().is_some() {}
        driver.drive(now, session);
        if let Err(close) = client.turn().await {
            return close;
        }
    }
}

/// Fills rooms with bots at 150 ms, until its input ends.
pub(crate) fn play(urls: &[&str]) -> Result<(), LoadError> {
    let runtime =
        tokio::runtime::Builder::new_multi_thread().worker_threads(1).enable_all().build()?;
    let (levels, mut bots) = (Levels::default(), Vec::new());
    for (seed, url) in (0..).zip(urls.iter().flat_map(|it| [it; PLAYERS])) {
        let mut settings = JoinSettings::default();
        (settings.levels, settings.link, settings.predict) =
            (levels.clone(), LinkSettings::new(150.0), false);
        let connection = runtime.block_on(Connection::open(&url.parse()?))?;
        bots.push(runtime.spawn(bot(Client::new(connection, settings), seed)));
    }
    std::io::stdin().read_line(&mut String::new())?;
    bots.iter().all(|it| !it.is_finished()).then_some(()).ok_or_else(|| "a bot was dropped".into())
}

//! What its first player's join costs a warm room of the city, against its second's.

use std::time::{Duration, Instant};

use serde_json::{Value, json};
use tickhost_city::City;
use tickhost_core::{Content, Game, LoadError, Setup};
use tickhost_net::{ClientSession, HostSession, HostSettings, Transmit};

const ROOMS: u64 = 9;
/// Enough for the handshake, the welcome and the first snapshots.
const JOIN_TICKS: u32 = 30;

/// Each figure is the median over the rooms.
pub(crate) fn measure() -> Result<Value, LoadError> {
    let rooms: Vec<_> = (0..ROOMS).map(longest_ticks).collect::<Result<_, _>>()?;
    let [first, second] = [0, 1].map(|join| {
        let mut times: Vec<_> = rooms.iter().map(|it| it[join]).collect();
        times.sort();
        times[times.len() / 2].as_secs_f64() * 1e6
    });
    Ok(json!({"first_join_us": first, "second_join_us": second, "ratio": first / second}))
}

/// The host's longest tick during each join. The level is loaded anew, so no earlier room has filled its caches.
fn longest_ticks(seed: u64) -> Result<[Duration; 2], LoadError> {
    let content = Content::<City>::bundled(City::LEVELS[0], 0)?;
    let mut host = HostSession::new(content, Setup::new(seed), HostSettings::default());
    host.warm_up();
    let (mut now, mut clients, mut longest) = (Duration::ZERO, Vec::new(), [Duration::ZERO; 2]);
    for longest in &mut longest {
        clients.push((host.connect(now), ClientSession::<City>::default()));
        for _ in 0..JOIN_TICKS {
            now += Duration::from_secs(1) / 60;
            let mut up = Vec::new();
            for (peer, client) in &mut clients {
                client.update(now);
                up.extend(std::iter::from_fn(|| client.poll_transmit()).map(|it| (*peer, it)));
            }
            let start = Instant::now();
            up.iter().for_each(|(peer, message)| host.handle_message(now, *peer, message));
            host.step(now);
            host.replicate();
            *longest = start.elapsed().max(*longest);
            while let Some((to, Transmit::Message(message))) = host.poll_transmit() {
                let addressed = clients.iter_mut().filter(|(peer, _)| *peer == to);
                addressed.for_each(|(_, client)| client.handle_message(now, &message));
            }
        }
        if clients.iter().any(|(_, client)| client.snapshot().is_none()) {
            return Err("a player got no snapshot".into());
        }
    }
    Ok(longest)
}

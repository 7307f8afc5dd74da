use std::time::Duration;

use tickhost_core::{Game, Rng};
use tickhost_lanes::DebugCommand;
use tickhost_net::{Close, LinkSettings};

use crate::bot::{self, Plan};
use crate::{Address, Client, Connection, JoinSettings, Lane, Levels, SwarmReport};

/// A bot stops pressing this long, and two round trips, before its end.
const QUIET: Duration = Duration::from_millis(250);

/// Real clients on real sockets, each played by its game's bot.
#[derive(Clone)]
#[non_exhaustive]
pub struct Swarm {
    /// The room.
    pub address: Address,
    /// How many bots.
    pub count: usize,
    /// How long each plays once it has a seat.
    pub duration: Duration,
    /// The lane that each asks for.
    pub lane: Lane,
    /// An account's JWT for each of the first bots. The rest are guests.
    pub tokens: Vec<String>,
    /// A command that each sends once, and how long it plays before it does.
    pub debug: Option<(DebugCommand, Duration)>,
    /// Simulated trouble, on top of the real link.
    pub link: LinkSettings,
    /// What the bots' choices and the links' accidents follow from.
    pub seed: u64,
}

impl Swarm {
    /// A swarm of guests on WebSockets, with no simulated trouble.
    pub fn new(address: Address, count: usize, duration: Duration) -> Self {
        let (lane, tokens, link) = Default::default();
        Self { address, count, duration, lane, tokens, debug: None, link, seed: 0 }
    }

    /// Plays to the end. `first` is the connection that told which game `G` is, and the first bot
    /// takes it over. The level is fetched and loaded once for all of them.
    pub async fn run<G: Game>(self, first: Connection) -> SwarmReport {
        let (levels, mut rng) = (Levels::<G>::default(), Rng::stream(self.seed, "swarm"));
        let round_trip = Duration::from_millis((self.link.rtt_ms + self.link.jitter_ms) as u64);
        let quiet_from = self.duration - (QUIET + 2 * round_trip).min(self.duration / 2);
        let mut first = Some(first);
        let spawn = |index| {
            let (seed, token) = (rng.bits(), self.tokens.get::<usize>(index).cloned());
            let (lane, link, levels) = (self.lane, self.link, levels.clone());
            let settings =
                JoinSettings { lane, token, levels, link, seed, ..JoinSettings::default() };
            let plan = Plan { duration: self.duration, quiet_from, debug: self.debug, seed };
            let (connection, address) = (first.take(), self.address.clone());
            tokio::spawn(async move {
                let connection = match connection {
                    Some(connection) => connection,
                    None => Connection::open(&address).await?,
                };
                bot::play(Client::new(connection, settings), plan).await
            })
        };
        let bots: Vec<_> = (0..self.count).map(spawn).collect();
        let mut report = SwarmReport::default();
        for bot in bots {
            match bot.await {
                Ok(Ok(stay)) => report.add(stay),
                Ok(Err(close)) => report.refused.push(close),
                Err(panic) => report.dropped.push(Close::new(Close::LOST, panic.to_string())),
            }
        }
        report
    }
}

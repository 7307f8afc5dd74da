use std::time::Duration;

use tickhost_core::{Game, Rng};
use tickhost_net::{BotDriver, Close, LevelCache, LinkSettings};

use crate::report::Stay;
use crate::{Address, Client, Connection, SwarmReport};

/// A bot stops pressing this long, and two round trips, before its end.
const QUIET: Duration = Duration::from_millis(250);
/// How long it stays past its end for a press that the host has not yet confirmed.
const OVERTIME: Duration = Duration::from_secs(2);

/// Real clients on real sockets, each played by its game's bot.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Swarm {
    /// The room.
    pub address: Address,
    /// How many bots.
    pub count: usize,
    /// How long each plays once it has a seat.
    pub duration: Duration,
    /// Simulated trouble, on top of the real link.
    pub link: LinkSettings,
    /// What the bots' choices and the links' accidents follow from.
    pub seed: u64,
}

impl Swarm {
    /// A swarm with no simulated trouble.
    pub fn new(address: Address, count: usize, duration: Duration) -> Self {
        Self { address, count, duration, link: LinkSettings::default(), seed: 0 }
    }

    /// Plays to the end. `first` is the connection that told which game `G` is, and the first bot
    /// takes it over. The level is loaded once for all of them.
    pub async fn run<G: Game>(self, first: Connection) -> SwarmReport {
        let (levels, mut rng) = (LevelCache::<G>::default(), Rng::stream(self.seed, "swarm"));
        let mut first = Some(first);
        let spawn = |_| tokio::spawn(self.clone().bot(first.take(), levels.clone(), rng.bits()));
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

    async fn bot<G: Game>(
        self,
        connection: Option<Connection>,
        levels: LevelCache<G>,
        seed: u64,
    ) -> Result<Stay, Close> {
        let connection = match connection {
            Some(connection) => connection,
            None => Connection::open(&self.address).await?,
        };
        let mut client = Client::new(connection, levels, self.link, seed);
        let name = loop {
            client.turn().await?;
            if let Some(room) = client.session().room() {
                break room.name.clone();
            }
        };
        let stay = self.play(&mut client, name, seed).await;
        client.leave().await;
        Ok(stay)
    }

    async fn play<G: Game>(&self, client: &mut Client<G>, name: String, seed: u64) -> Stay {
        let round_trip = Duration::from_millis((self.link.rtt_ms + self.link.jitter_ms) as u64);
        let quiet_from = self.duration - (QUIET + 2 * round_trip).min(self.duration / 2);
        let (start, at_start) = (client.now(), client.session().stats().clone());
        let (mut driver, mut newest) = (BotDriver::new(seed), (at_start.snapshots, start));
        let dropped = loop {
            let (now, session) = (client.now(), client.session_mut());
            let (played, stats) = (now - start, session.stats());
            if stats.snapshots != newest.0 {
                newest = (stats.snapshots, now);
            }
            let waits = stats.presses_taken != stats.presses_sent;
            if played >= self.duration + if waits { OVERTIME } else { Duration::ZERO } {
                break None;
            }
            while session.poll_event().is_some() {}
            if played < quiet_from {
                driver.drive(now, session);
            } else {
                session.set_input(G::Input::default());
            }
            if let Err(close) = client.turn().await {
                break Some(close);
            }
        };
        let (end, mut stats) = (client.now(), client.session().stats().clone());
        stats.bytes_down -= at_start.bytes_down;
        stats.snapshots -= at_start.snapshots;
        // A host that hangs leaves a gap that no later snapshot ends.
        stats.longest_gap = stats.longest_gap.max(end - newest.1);
        Stay { name, played: end - start, stats, dropped }
    }
}

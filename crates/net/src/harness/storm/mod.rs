//! A room under every kind of trouble at once, from one seed.

mod audit;
mod tape;
mod trouble;

use std::sync::Arc;
use std::time::Duration;

use serde::Serialize;
use tickhost_core::{Content, Game, Mode, Rng, Setup, Simulation, Tick};

use self::audit::Audit;
use self::tape::Tape;
use super::{Harness, Player};
use crate::{BotDriver, ClientSettings, Close, HostSession, HostSettings, LinkSettings};

const STORMY: Duration = Duration::from_secs(14);
/// Longer than any stall, outage or grace, and the round trips after it.
const CALM: Duration = Duration::from_secs(5);
const GRACE: Duration = Duration::from_secs(3);

/// What happened in a [`storm`], and how much was checked.
#[derive(Clone, Copy, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct StormReport {
    /// Players and spectators who came.
    pub joins: u64,
    /// Those who quit.
    pub leaves: u64,
    /// Returns after a drop.
    pub reconnects: u64,
    /// Spells in which a client lost every message.
    pub lane_cuts: u64,
    /// Spells in which a client did not run.
    pub stalls: u64,
    /// Clients that sent random bytes.
    pub garbage: u64,
    /// Moves of the room to another host.
    pub migrations: u64,
    /// Presses that the storm made, besides the bots' own.
    pub presses: u64,
    /// Clients' states that were compared with the host's.
    pub views_compared: u64,
    /// The stored hashes that recordings were verified against.
    pub hashes_verified: u64,
}

/// One player or spectator, through all of their connections.
struct Visitor {
    /// The last is the present one.
    sessions: Vec<Player>,
    /// When the trouble that they are in ends, and they get a sound link or come back.
    mends: Option<Duration>,
    is_spectator: bool,
    /// When their connection was last cut.
    cut: Duration,
}

struct Storm<G: Game> {
    room: Harness<G>,
    rng: Rng,
    settings: HostSettings,
    visitors: Vec<Visitor>,
    audit: Audit<G>,
    tape: Tape,
    report: StormReport,
}

/// Plays a room in virtual time, with bots who join, leave, drop and come back, stall, lose their datagram lane and send
/// garbage, over bad links, while the room moves from host to host and its counters wrap. It then checks that
///
/// - each press was taken once;
/// - every whole snapshot, or each lockstep client's state, was the host's own;
/// - nobody was closed without cause, and nothing is left once all have gone;
/// - the recordings verify.
///
/// An error says which of those failed. The same seed gives the same storm.
pub fn storm<G: Game>(content: Arc<Content<G>>, seed: u64) -> Result<StormReport, String> {
    let mut storm = Storm::gather(content, seed);
    let play = |storm: &mut Storm<G>| {
        storm.blow(STORMY, true)?;
        for visitor in &mut storm.visitors {
            visitor.mends = Some(Duration::ZERO);
        }
        storm.room.host.slow_snapshots(0);
        storm.blow(CALM, false)?;
        for visitor in std::mem::take(&mut storm.visitors) {
            storm.audit.settle(&storm.room, &visitor.sessions)?;
            storm.room.leave(visitor.player());
        }
        storm.blow(storm.settings.handshake_timeout + Duration::from_secs(1), false)?;
        storm.audit.close(&storm.room)
    };
    play(&mut storm).map_err(|fault| format!("on tick {}: {fault}", storm.room.host.tick()))?;
    storm.verify_recording()?;
    Ok(StormReport { views_compared: storm.audit.views_compared, ..storm.report })
}

impl Visitor {
    fn player(&self) -> Player {
        self.sessions[self.sessions.len() - 1]
    }
}

impl<G: Game> Storm<G> {
    fn gather(content: Arc<Content<G>>, seed: u64) -> Self {
        let (mut rng, setup) = (Rng::stream(seed, "storm"), Setup::new(seed));
        let mode = *rng
            .pick(&[G::MODE, G::MODE, G::MODE, Mode::Snapshots, Mode::Referee])
            .unwrap_or(&G::MODE);
        let settings = HostSettings {
            mode: Some(mode),
            snapshot_hz: *rng.pick(&[20, 20, 30, 17]).unwrap_or(&20),
            snapshot_budget_bytes: if rng.chance(0.25) { 300 } else { 1100 },
            grace: GRACE,
            handshake_timeout: GRACE * 2,
            first_press_count: u16::MAX - rng.below(8) as u16,
            ..HostSettings::default()
        };
        // A lockstep room's clients all start from tick zero.
        let bits =
            *rng.pick(&[0, 12, 16, 24, 31]).filter(|_| mode == Mode::Snapshots).unwrap_or(&0);
        let first_tick = ((1 as Tick) << bits).saturating_sub(1 + rng.below(600));
        let simulation = Simulation::new(content.clone(), setup).starting_at(first_tick);
        let mut room = Harness::around(HostSession::around(simulation, settings.clone()));
        let (tape, audit) = (Tape::start(&mut room.host), Audit::new(&room.host));
        Self {
            room,
            rng,
            settings,
            visitors: Vec::new(),
            audit,
            tape,
            report: StormReport::default(),
        }
    }

    fn blow(&mut self, time: Duration, is_stormy: bool) -> Result<(), String> {
        let end = self.room.now + time;
        while self.room.now < end {
            for index in (0..self.visitors.len()).rev() {
                self.tend(index, is_stormy)?;
            }
            if is_stormy {
                self.strike()?;
            }
            self.room.tick();
            self.audit.follow(&self.room, self.visitors.iter().map(Visitor::player))?;
        }
        Ok(())
    }

    fn verify_recording(&mut self) -> Result<(), String> {
        let hash = self.audit.truth(&self.room).hash();
        self.report.hashes_verified += self.tape.verify(&mut self.room.host, hash)?;
        Ok(())
    }

    fn link(&mut self) -> LinkSettings {
        let rng = &mut self.rng;
        let link = LinkSettings::new(rng.range(0.0, 400.0)).with_jitter(rng.range(0.0, 60.0));
        if rng.chance(0.3) {
            link
        } else {
            link.with_loss(rng.range(0.0, 0.3))
                .with_disorder(rng.range(0.0, 0.1), rng.range(0.0, 0.1))
        }
    }

    fn connect(&mut self, old: Option<Player>, spectate: bool) -> Player {
        let resume = old
            .and_then(|it| self.room.client(it).room())
            .map(|it| it.resume)
            .filter(|_| !spectate);
        let (levels, predict, first_press_count) =
            (self.room.levels.clone(), self.rng.chance(0.3), self.settings.first_press_count);
        let (settings, link) = (
            ClientSettings { levels, token: None, resume, spectate, predict, first_press_count },
            self.link(),
        );
        let (player, mut bot) =
            (self.room.join_as(settings, link), BotDriver::new(self.rng.bits()));
        self.room.set_frame_rate(player, *self.rng.pick(&[60, 60, 144, 30, 12]).unwrap_or(&60));
        self.room.each_frame(player, move |now, client| {
            while client.poll_event().is_some() {}
            if now < STORMY && !spectate {
                bot.drive(now, client);
            }
            if predict {
                client.draw(now);
            }
        });
        player
    }

    /// Ends a visitor's trouble when that is due, and sees that they were not closed without cause.
    fn tend(&mut self, index: usize, is_stormy: bool) -> Result<(), String> {
        let visitor = &mut self.visitors[index];
        let (player, is_due) =
            (visitor.player(), visitor.mends.take_if(|it| *it <= self.room.now).is_some());
        let is_spectator = visitor.is_spectator;
        let is_too_late = visitor.sessions.len() > 1 && self.room.now >= visitor.cut + GRACE;
        match self.room.client(player).closed() {
            Some(close) if close.code == Close::LOST && is_due => {
                self.report.reconnects += 1;
                let next = self.connect(Some(player), is_spectator);
                self.room.set_link(
                    next,
                    if is_stormy {
                        self.room.remotes[next.0].client.up.settings
                    } else {
                        LinkSettings::new(60.0)
                    },
                );
                self.visitors[index].sessions.push(next);
            }
            Some(close) if close.code == Close::LOST => {}
            // They stayed away for longer than the grace.
            Some(close)
                if close.code == Close::BAD_TOKEN
                    && is_too_late
                    && self.room.client(player).room().is_none() =>
            {
                self.visitors.remove(index);
                self.report.reconnects -= 1;
            }
            Some(close) => return Err(format!("a client was closed: {close}")),
            None if is_due => {
                let link = if is_stormy { self.link() } else { LinkSettings::new(60.0) };
                self.room.set_link(player, link);
            }
            None => {}
        }
        Ok(())
    }
}

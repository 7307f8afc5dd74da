//! Large rooms of the city: the host's step and its snapshots, with bots all over the main town.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use serde_json::{Value, json};
use tickhost_city::City;
use tickhost_core::{Content, Game, LoadError, Setup};
use tickhost_level::{Level, Spot};
use tickhost_net::{
    BotDriver, ClientSettings, Distribution, Harness, HostSettings, LevelCache, LinkSettings,
    Player,
};

use crate::drawing::{Truth, spread};

/// Players start at so many places. Life appears out of their sight, so they cannot start everywhere.
const PLACES: usize = 16;
const FILLING_TICKS: u32 = 900;
const SETTLING_TICKS: u32 = 180;
const MEASURED_TICKS: u32 = 600;
const NEAR_M: f32 = 50.0;

/// A room whose streets are full.
struct Town {
    room: Harness<City>,
    levels: LevelCache<City>,
    players: Vec<Player>,
}

/// The main town, with its spawn points beside parked cars that are far apart.
fn level(cars: u16, pedestrians: u16) -> Result<Arc<Content<City>>, LoadError> {
    let mut level = Level::from_json("town", Content::<City>::bundled(City::LEVELS[0], 1)?.text())?;
    let mut spawns = vec![level.spawns[0]];
    while spawns.len() < PLACES {
        let beside = level.cars.iter().map(|it| it.pose().to_world([2.2, 0.0, 0.0].into()));
        let remoteness = |pos: &_| spawns.iter().map(|it| it.pos.distance(*pos) as u32).min();
        spawns.push(Spot {
            pos: beside.max_by_key(remoteness).ok_or("the town has no cars")?,
            yaw_deg: 0.0,
        });
    }
    level.spawns = spawns;
    let rules = json!({"version": 1, "rules": {"traffic": cars, "crowd": pedestrians}});
    Content::load("town", level.to_json())?.with_game_file("rules", rules.to_string())
}

impl Town {
    fn open(cars: u16, pedestrians: u16, encoders: usize) -> Result<Self, LoadError> {
        let (content, mut settings) = (level(cars, pedestrians)?, HostSettings::default());
        (settings.seats, settings.encoders) = (u16::MAX, encoders.try_into()?);
        let mut town = Self {
            levels: LevelCache::holding(content.clone()),
            room: Harness::new(content, Setup::new(1), settings),
            players: Vec::new(),
        };
        (0..PLACES).for_each(|_| town.join());
        (0..FILLING_TICKS).for_each(|_| town.room.tick());
        Ok(town)
    }

    /// A bot that predicts nothing and has few frames, since only the host is timed.
    fn join(&mut self) {
        let mut settings = ClientSettings::default();
        (settings.levels, settings.predict) = (self.levels.clone(), false);
        let (player, mut bot) = (
            self.room.join_as(settings, LinkSettings::new(80.0)),
            BotDriver::new(self.players.len() as u64),
        );
        self.room.set_frame_rate(player, 20);
        self.room.each_frame(player, move |now, client| {
            while client.poll_event().is_some() {}
            bot.drive(now, client);
        });
        self.players.push(player);
    }

    /// The time of the step, and of the whole tick.
    fn tick(&mut self) -> [Duration; 2] {
        let mut times = [Duration::ZERO; 2];
        self.room.tick_with(|host, now| {
            let start = Instant::now();
            host.step(now);
            times[0] = start.elapsed();
            host.replicate();
            times[1] = start.elapsed();
        });
        times
    }

    /// The traffic and the crowd. Parked cars, players' and the police come on top.
    fn life(&self) -> [f64; 2] {
        let counters = BTreeMap::from_iter(self.room.host().simulation().game().counters());
        ["traffic", "crowd"].map(|it| counters[it] as f64)
    }

    fn sent(&self) -> [u64; 2] {
        self.room.host().peers().fold([0; 2], |[bytes, count], (_, it)| {
            [bytes + it.snapshot_bytes, count + it.snapshots]
        })
    }
}

pub(crate) fn measure(players: usize) -> Result<Value, LoadError> {
    let mut town = Town::open(400, 1000, 2)?;
    while town.players.len() < players {
        town.join();
        town.room.tick();
    }
    (0..SETTLING_TICKS).for_each(|_| town.room.tick());
    let (
        [mut step_ms, mut tick_ms, mut cars, mut pedestrians, mut errors_m, mut near_errors_m],
        before,
    ): ([Distribution; 6], _) = (Default::default(), town.sent());
    let mut truth = Truth::default();
    for tick in 0..MEASURED_TICKS as usize {
        let [step, whole] = town.tick().map(|it| it.as_secs_f64() * 1e3);
        let [traffic, crowd] = town.life();
        [
            (&mut step_ms, step),
            (&mut tick_ms, whole),
            (&mut cars, traffic),
            (&mut pedestrians, crowd),
        ]
        .into_iter()
        .for_each(|(it, value)| it.record(value));
        let (simulation, now) = (town.room.host().simulation(), town.room.now());
        truth.note(
            simulation.tick(),
            simulation.view().iter().filter_map(|it| Some((it.id(), it.world_pos()?))),
        );
        truth.judge(
            town.room.client_mut(town.players[tick % players]),
            now,
            |error_m, distance_m| {
                errors_m.record(error_m.into());
                near_errors_m.record_many(error_m.into(), (distance_m < NEAR_M).into());
            },
        );
    }
    let (after, mut staleness_ms) = (town.sent(), Distribution::default());
    town.players
        .iter()
        .for_each(|&it| staleness_ms.merge(&town.room.client(it).stats().staleness_ms));
    Ok(json!({
        "players": town.room.host().peers().count(),
        "cars": cars.mean(),
        "pedestrians": pedestrians.mean(),
        "entities": town.room.host().simulation().view().iter().len(),
        "tick_ms": {"mean": tick_ms.mean(), "p99": tick_ms.quantile(0.99), "max": tick_ms.max()},
        "step_ms": {"mean": step_ms.mean(), "p99": step_ms.quantile(0.99)},
        "bytes_mean": (after[0] - before[0]) as f64 / (after[1] - before[1]) as f64,
        "staleness_p99_ms": staleness_ms.quantile(0.99),
        "drawn_error_m": spread(&errors_m),
        "near_drawn_error_m": spread(&near_errors_m),
    }))
}

/// Two rooms with the same players, one with ten times the life. They take turns, a second at a time.
pub(crate) fn scale() -> Result<Value, LoadError> {
    let mut towns = [Town::open(40, 100, 1)?, Town::open(400, 1000, 1)?];
    let mut sums = [[0.0; 3]; 2];
    for _ in 0..MEASURED_TICKS / 60 {
        for (town, sums) in towns.iter_mut().zip(&mut sums) {
            for _ in 0..60 {
                let (tick_us, [cars, pedestrians]) =
                    (town.tick()[1].as_secs_f64() * 1e6, town.life());
                sums.iter_mut()
                    .zip([cars, pedestrians, tick_us])
                    .for_each(|(sum, it)| *sum += it / f64::from(MEASURED_TICKS));
            }
        }
    }
    let [small, large] = sums.map(|[cars, pedestrians, tick_us]| json!({"cars": cars, "pedestrians": pedestrians, "tick_us": tick_us}));
    Ok(json!({"small": small, "large": large, "ratio": sums[1][2] / sums[0][2]}))
}

//! Times the whole step of the `city` game, with its AI, while bots play in its main town.

use std::collections::BTreeMap;
use std::time::Instant;

use serde::Serialize;
use tickhost_city::City;
use tickhost_core::{Content, Game, LoadError, Setup, Simulation};
use tickhost_net::{Harness, HostSettings, LinkSettings};

const PLAYERS: usize = 8;
/// The streets fill and the bots find cars, and then the steps are measured.
const WARM_UP_TICKS: usize = 900;
const MEASURED_TICKS: usize = 3600;

#[derive(Serialize)]
pub(crate) struct Steps {
    step_us: Vec<f64>,
    /// The mean of each of the game's counters.
    counts: BTreeMap<String, f64>,
}

pub(crate) fn measure(seed: u64) -> Result<Steps, LoadError> {
    let content = Content::<City>::bundled(City::LEVELS[0], 0)?;
    let mut room = Harness::new(content.clone(), Setup::new(seed), HostSettings::default());
    (0..PLAYERS).for_each(|_| _ = room.join_bot(LinkSettings::new(80.0)));
    (0..WARM_UP_TICKS).for_each(|_| room.tick());

    // The bots play first, so that their work is not in the caches while steps are timed.
    let mut simulation = Simulation::restore(content, &room.host().simulation().checkpoint())?;
    let frames: Vec<_> = (0..MEASURED_TICKS)
        .map(|_| {
            room.tick();
            room.host().last_frame().clone()
        })
        .collect();
    let mut steps = Steps { step_us: Vec::new(), counts: BTreeMap::new() };
    for frame in &frames {
        let start = Instant::now();
        simulation.step(frame);
        steps.step_us.push(start.elapsed().as_secs_f64() * 1e6);
        for (name, count) in simulation.game().counters() {
            *steps.counts.entry(name.to_owned()).or_default() +=
                count as f64 / MEASURED_TICKS as f64;
        }
    }
    let is_whole = room.host().seats_taken() == PLAYERS
        && simulation.checkpoint() == room.host().simulation().checkpoint();
    is_whole.then_some(steps).ok_or_else(|| "the timed room is not the one that was played".into())
}

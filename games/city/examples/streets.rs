//! Runs a town's traffic for half an hour around a player who stands still, and prints how it went.
//!
//! `cargo run --release -p tickhost-city --example streets -- [LEVEL.json] [MINUTES] [SEED]`

use std::{env, fs};

use tickhost_city::City;
use tickhost_core::{Content, Frame, Game, Happening, LoadError, Seat, Setup, Simulation};

fn main() -> Result<(), LoadError> {
    let level = env::args().nth(1).unwrap_or_else(|| City::LEVELS[0].to_owned());
    let [minutes, seed] = [(2, 30), (3, 1)]
        .map(|(at, usual)| env::args().nth(at).map_or(Ok(usual), |it| it.parse::<u32>()));
    let content = match City::LEVELS.contains(&&*level) {
        true => Content::<City>::bundled(&level, 0)?,
        false => Content::load(&level, fs::read_to_string(&level)?)?,
    };
    let mut room = Simulation::new(content, Setup::new(seed?.into()));
    for tick in 0..minutes? * 3600 {
        let mut frame = Frame::new(tick);
        frame.happenings.extend((tick == 300).then(|| Happening::guest(Seat(0), "")));
        room.step(&frame);
    }
    room.game().counters().into_iter().for_each(|(name, count)| println!("{name}: {count}"));
    Ok(())
}

//! Runs two equal rooms of the city, records one, and then seeks in its file.

#![allow(clippy::disallowed_types, reason = "this reads clocks, outside any step")]

use std::fs::File;
use std::path::Path;
use std::time::{Duration, Instant};

use tickhost_city::City;
use tickhost_core::{Content, Game, LoadError, Setup, Tick};
use tickhost_net::{Harness, HostSettings, LinkSettings};
use tickhost_replay::{Playback, Recording, Scribe, Subject, Tray};

const PLAYERS: usize = 8;
const MINUTE: Tick = 3600;
/// The second room runs for this long, and the recorded one goes on alone.
const COMPARED_MINUTES: Tick = 10;
const MINUTES: Tick = 60;

fn main() -> Result<(), LoadError> {
    let folder = tempfile::tempdir()?;
    let path = folder.path().join("hour.tkr");
    record(&path)?;
    println!("bytes a minute: {}", path.metadata()?.len() / u64::from(MINUTES));
    let [first, last] = [1, MINUTES].map(|minute| seek(&path, minute));
    let (first, last) = (micros(first?), micros(last?));
    println!(
        "seek: {first:.0} µs in minute 1, {last:.0} µs in minute {MINUTES}, ratio {:.2}",
        last / first
    );
    Ok(())
}

fn micros(time: Duration) -> f64 {
    time.as_secs_f64() * 1e6
}

fn record(path: &Path) -> Result<(), LoadError> {
    let (content, setup) = (Content::<City>::bundled(City::LEVELS[0], 1)?, Setup::new(1));
    let mut rooms = [(); 2].map(|()| {
        let mut room = Harness::new(content.clone(), setup, HostSettings::default());
        (0..PLAYERS).for_each(|_| _ = room.join_bot(LinkSettings::new(150.0).with_loss(0.05)));
        room
    });
    let tray = Tray::default();
    let mut scribe =
        Scribe::to_file(Subject::new(&content, setup), tray.clone(), File::create(path)?);
    rooms[0].host_mut().record(tray);

    let (mut ticking, mut writing) = ([Duration::ZERO; 2], Duration::ZERO);
    for tick in 1..=MINUTES * MINUTE {
        // They take turns to go first, so that neither always has the warmer cache.
        let order = if tick / 3 % 2 == 0 { [0, 1] } else { [1, 0] };
        for index in order.into_iter().filter(|&it| it == 0 || tick <= COMPARED_MINUTES * MINUTE) {
            rooms[index].tick_with(|host, now| {
                let start = Instant::now();
                host.step(now);
                host.replicate();
                ticking[index] += start.elapsed();
            });
        }
        if tick % 60 == 0 {
            let start = Instant::now();
            scribe.write()?;
            writing += start.elapsed();
        }
        if tick == COMPARED_MINUTES * MINUTE {
            let [recorded, plain] = rooms.each_ref().map(|room| room.host().simulation().hash());
            assert_eq!(recorded, plain, "the two rooms did not do the same work");
            let [recorded, plain, writing] =
                [ticking[0], ticking[1], writing].map(|time| micros(time) / f64::from(tick));
            let added = (recorded / plain - 1.0) * 100.0;
            println!("tick: {plain:.1} µs, and {recorded:.1} µs when recorded: {added:+.1}%");
            println!("off the tick: {writing:.1} µs a tick");
        }
    }
    rooms[0].host_mut().finish_recording();
    Ok(scribe.write()?)
}

/// The mean time from a closed file to a drawn view, over each second of a minute.
fn seek(path: &Path, minute: Tick) -> Result<Duration, LoadError> {
    let schema = Recording::open(File::open(path)?)?.schema()?;
    let ticks = (0..60 * 20).map(|n| (minute - 1) * MINUTE + n % 60 * 60 + 30);
    let (count, start) = (ticks.len() as u32, Instant::now());
    for tick in ticks {
        let mut playback = Playback::of(schema);
        playback.load(&Recording::open(File::open(path)?)?.segment(tick)?)?;
        playback.draw(tick.into()).ok_or("a seek missed its tick")?;
    }
    Ok(start.elapsed() / count)
}

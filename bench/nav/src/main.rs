//! Times the flow fields of the wilds, on windows along the river and in the hills of 20 seeds.

#![allow(clippy::disallowed_types, reason = "this reads clocks, outside any step")]

use std::hint::black_box;
use std::time::Instant;

use tickhost_core::math::vec2;
use tickhost_core::{Content, LoadError};
use tickhost_nav::{FlowField, Window};
use tickhost_wilds::Wilds;

const SEEDS: u64 = 20;
const ROUNDS: u8 = 50;

fn main() -> Result<(), LoadError> {
    let (mut unbaked, mut stamp, mut whole, mut again) = Default::default();
    for seed in 0..SEEDS {
        let content = Content::<Wilds>::bundled("main-valley", seed)?;
        let map = content.map();
        for middle in [vec2(0.0, 0.0), vec2(250.0, 250.0), vec2(-700.0, 400.0)] {
            time(&mut unbaked, || FlowField::new(map.costs(Window::around(middle)), middle));
            // As in a room, whose regions are loaded and baked long before a window reaches them.
            let loaded = map.landscape().survey(middle - 200.0, middle + 200.0);
            loaded.heights(8.0);
            // Each round has another window and goal, so that no branch can be learnt.
            for round in (0..ROUNDS).map(f32::from) {
                let goal = middle + vec2(30.0 - round, round * 1.3 - 30.0);
                let window = Window::around(goal + 8.0);
                time(&mut stamp, || map.costs(Window::around(goal - 8.0)));
                let mut field = time(&mut whole, || FlowField::new(map.costs(window), goal));
                time(&mut again, || field.integrate(goal + vec2(2.0, 4.0)));
                black_box(field);
            }
        }
    }
    println!("| Work | Median, µs | p99, µs |\n|---|---|---|");
    report("Stamp", stamp);
    report("Stamp and integrate", whole);
    report("Integrate again", again);
    report("Stamp and integrate, on ground that nobody has baked", unbaked);
    Ok(())
}

fn time<T>(samples_us: &mut Vec<f64>, work: impl FnOnce() -> T) -> T {
    let start = Instant::now();
    let result = black_box(work());
    samples_us.push(start.elapsed().as_secs_f64() * 1e6);
    result
}

fn report(work: &str, mut samples_us: Vec<f64>) {
    samples_us.sort_by(f64::total_cmp);
    let at = |percent: usize| samples_us[(samples_us.len() - 1) * percent / 100];
    println!("| {work} | {:.0} | {:.0} |", at(50), at(99));
}

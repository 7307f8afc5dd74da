//! Times the simulation's steps.

use std::sync::Arc;
use std::time::Instant;

use serde::Serialize;
use tickhost_core::{Content, Frame, Setup, Simulation};

use crate::game::Traffic;
use crate::motion::Motion;

#[derive(Serialize)]
pub(crate) struct Steps {
    step_us: Vec<f64>,
}

/// The time of each measured tick, and the motion after it.
pub(crate) fn measure(content: Arc<Content<Traffic>>) -> (Steps, Motion) {
    let run = content.map().scene.run;
    let mut simulation = Simulation::new(content, Setup::new(0).with_tick_hz(run.tick_hz));
    let (mut step_us, mut motion) = (Vec::new(), Motion::new());
    for tick in 0..run.warm_up_ticks + run.measured_ticks {
        let (frame, start) = (Frame::new(tick), Instant::now());
        simulation.step(&frame);
        let elapsed = start.elapsed();
        if tick >= run.warm_up_ticks {
            step_us.push(elapsed.as_secs_f64() * 1e6);
            motion.push(simulation.game().samples().collect());
        }
    }
    (Steps { step_us }, motion)
}

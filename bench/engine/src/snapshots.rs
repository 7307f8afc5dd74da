//! Counts the bytes that a client is sent, and checks what it decodes against the motion.

use std::sync::Arc;

use serde::Serialize;
use tickhost_core::{Content, Entity, LoadError, Setup, math};
use tickhost_net::{Harness, HostSettings, LinkSettings};

use crate::game::Traffic;
use crate::motion::{Motion, Sample};

#[derive(Serialize)]
pub(crate) struct Snapshots {
    bytes_mean: f64,
    staleness_p99_ms: f64,
    worst: Errors,
}

/// How far decoded values are from the motion.
#[derive(Default, Serialize)]
struct Errors {
    position_m: f32,
    angle_rad: f32,
    velocity_m_s: f32,
}

impl Errors {
    fn include(&mut self, decoded: Entity<'_>, truth: &Sample) {
        let pose = decoded.world_pose().expect("every mover has a pose");
        let turn = pose.rot.conjugate() * truth.rot;
        let angle_rad = 2.0 * math::atan2(turn.xyz().length(), turn.w.abs());
        let velocity_m_s = decoded.world_velocity().distance(truth.vel);
        self.position_m = math::max(self.position_m, pose.pos.distance(truth.pos));
        self.angle_rad = math::max(self.angle_rad, angle_rad);
        self.velocity_m_s = math::max(self.velocity_m_s, velocity_m_s);
    }
}

/// The motion has a frame for the warm-up's last snapshot, and then one for each that is counted.
pub(crate) fn measure(content: Arc<Content<Traffic>>) -> Result<(Snapshots, Motion), LoadError> {
    let run = content.map().scene.run;
    let mut settings = HostSettings::default();
    (settings.snapshot_hz, settings.interest_radius_m) = (run.snapshot_hz, f32::INFINITY);
    let mut room = Harness::new(content, Setup::new(0).with_tick_hz(run.tick_hz), settings);
    let player = room.join(LinkSettings::new(run.rtt_ms));

    let (first, last) = (run.warm_up_ticks, run.warm_up_ticks + run.measured_ticks);
    let (mut motion, mut sent) = (Motion::new(), Vec::new());
    // The client's total of bytes, once it has each frame of the motion.
    let (mut totals, mut worst) = (Vec::new(), Errors::default());
    while totals.len() < sent.len() || room.host().simulation().tick() < last {
        room.tick();
        let (simulation, client) = (room.host().simulation(), room.client(player));
        if room.host().is_snapshot_tick() && (first..=last).contains(&simulation.tick()) {
            motion.push(simulation.game().samples().collect());
            sent.push(simulation.tick());
        }
        if let Some(close) = client.closed() {
            return Err(format!("the client was closed: {close}").into());
        }
        let Some(&awaited) = sent.get(totals.len()) else { continue };
        let (tick, view) = client.snapshot().ok_or("no snapshot came in the warm-up")?;
        if tick < awaited {
            continue;
        }
        let truth = &motion[totals.len()];
        if tick != awaited || view.iter().len() != truth.len() + 1 {
            return Err(format!("the client lacks movers on tick {awaited}").into());
        }
        view.iter().zip(truth).for_each(|(decoded, truth)| worst.include(decoded, truth));
        totals.push(client.stats().snapshot_bytes);
    }

    let counted = totals.len() - 1;
    let snapshots = Snapshots {
        bytes_mean: (totals[counted] - totals[0]) as f64 / counted as f64,
        staleness_p99_ms: room.client(player).stats().staleness_ms.quantile(0.99),
        worst,
    };
    Ok((snapshots, motion))
}

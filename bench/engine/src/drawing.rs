//! How far what a client draws is from where things really were.

use std::collections::{BTreeMap, VecDeque};
use std::time::Duration;

use serde_json::{Value, json};
use tickhost_core::math::{self, Vec3};
use tickhost_core::{EntityId, Game, Tick};
use tickhost_net::{ClientSession, Distribution};

/// Nothing moves this far in one tick, unless it is put there.
const TELEPORT_M: f32 = 2.5;

/// The host's places on its last few ticks.
#[derive(Default)]
pub(crate) struct Truth(VecDeque<(Tick, BTreeMap<EntityId, Vec3>)>);

impl Truth {
    const KEPT: usize = 60;

    pub(crate) fn note(&mut self, tick: Tick, places: impl Iterator<Item = (EntityId, Vec3)>) {
        self.0.push_back((tick, places.collect()));
        self.0.drain(..self.0.len().saturating_sub(Self::KEPT));
    }

    /// Draws, and visits each thing that is moving with its error and its distance from the player.
    pub(crate) fn judge<G: Game>(
        &self,
        client: &mut ClientSession<G>,
        now: Duration,
        mut visit: impl FnMut(f32, f32),
    ) {
        let (Some(seat), view) = (client.room().map(|it| it.seat), client.draw(now).clone()) else {
            return;
        };
        let time = client.stats().drawn_tick;
        let Some(at) =
            self.0.iter().position(|it| it.0 == time as Tick).filter(|at| at + 1 < self.0.len())
        else {
            return;
        };
        let centre = view.focus_of(seat).and_then(|it| it.world_pos()).unwrap_or_default();
        for (it, pos) in view.iter().filter_map(|it| Some((it, it.world_pos()?))) {
            if let [Some(&from), Some(&to)] = [at, at + 1].map(|at| self.0[at].1.get(&it.id()))
                && from != to
            {
                visit(error_m(pos, [from, to], time), pos.distance(centre));
            }
        }
    }
}

/// How far `drawn` is from something at `time`, in ticks, given its places on the ticks either side.
/// One that was teleported was never in between, so the nearer end counts.
pub(crate) fn error_m(drawn: Vec3, [from, to]: [Vec3; 2], time: f64) -> f32 {
    if from.distance(to) > TELEPORT_M {
        math::min(drawn.distance(from), drawn.distance(to))
    } else {
        drawn.distance(from.lerp(to, time.fract() as f32))
    }
}

pub(crate) fn spread(errors_m: &Distribution) -> Value {
    json!({"p50": errors_m.quantile(0.5), "p99": errors_m.quantile(0.99), "max": errors_m.max()})
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn motion_is_blended_and_a_teleport_is_not() {
        assert_eq!(error_m(Vec3::ZERO, [Vec3::ZERO, Vec3::X], 7.25), 0.25);
        assert_eq!(error_m(Vec3::ZERO, [Vec3::ZERO, Vec3::X * 100.0], 7.25), 0.0);
    }
}

//! Traffic lights. What they show follows from the level and the tick.

use std::collections::BTreeSet;

use serde::Serialize;
use tickhost_core::Tick;
use tickhost_core::math::{self, Vec3};

use super::Way;
use super::lanes::Ends;
use super::network::Network;

/// A signal belongs to the nearest junction within this.
const REACH_M: f32 = 35.0;
pub(crate) const GROUPS: u8 = 2;
pub(crate) const PLAN: Plan = Plan { green_s: 11.0, amber_s: 3.0, red_s: 1.5 };

/// Each group's turn.
#[derive(Serialize)]
pub(crate) struct Plan {
    green_s: f64,
    amber_s: f64,
    /// For all, before the next group's green.
    red_s: f64,
}

#[derive(Serialize)]
pub(crate) struct Light {
    pub(crate) pos: Vec3,
    offset_s: f64,
    groups: u8,
    approaches: Vec<Approach>,
}

#[derive(Serialize)]
struct Approach {
    pos: Vec3,
    yaw: f32,
    width: f32,
    group: u8,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Colour {
    Green,
    Amber,
    Red,
}

impl Light {
    pub(crate) fn colour(&self, group: u8, tick: Tick, tick_s: f32) -> Colour {
        let slot_s = PLAN.green_s + PLAN.amber_s + PLAN.red_s;
        let seconds = f64::from(tick) / f64::from((1.0 / tick_s).round()) + self.offset_s;
        match seconds % (slot_s * f64::from(GROUPS)) - slot_s * f64::from(group) {
            s if (0.0..PLAN.green_s).contains(&s) => Colour::Green,
            s if (0.0..PLAN.green_s + PLAN.amber_s).contains(&s) => Colour::Amber,
            _ => Colour::Red,
        }
    }
}

/// Lanes along the first one's axis are one group, and those across it the other.
pub(super) fn install(
    network: &Network,
    signals: &[Vec3],
    ways: &mut [Way],
    ends: &[Ends],
) -> Vec<Light> {
    let arms = network.arms();
    let nearest = |signal: &Vec3| {
        let nodes = network
            .nodes
            .iter()
            .filter(|it| it.pos.distance(*signal) < REACH_M && arms.get(&it.junction) > Some(&2));
        nodes
            .min_by(|a, b| a.pos.distance(*signal).total_cmp(&b.pos.distance(*signal)))
            .map(|it| it.junction)
    };
    let junctions: BTreeSet<_> = signals.iter().filter_map(nearest).collect();
    let light = |(index, junction): (u16, usize)| {
        let (mut approaches, mut axis) = (Vec::new(), None);
        for (lane, it) in ways
            .iter_mut()
            .zip(ends)
            .filter(|(_, it)| network.nodes[it.nodes[1]].junction == junction)
        {
            let (pos, way) =
                (lane.line.at(lane.line.length_m()), lane.line.direction(lane.line.length_m()));
            let group = u8::from(axis.get_or_insert(way).dot(way).abs() < 0.7);
            lane.light = Some((index, group));
            approaches.push(Approach { pos, yaw: math::yaw_of(way), width: it.width_m, group });
        }
        Light {
            pos: network.nodes[junction].pos,
            offset_s: f64::from(index) * 7.0,
            groups: GROUPS,
            approaches,
        }
    };
    (0..).zip(junctions).map(light).collect()
}

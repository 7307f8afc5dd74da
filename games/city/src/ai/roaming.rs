//! Wandering over open ground, where there are no pavements.

use serde::{Deserialize, Serialize};
use tickhost_core::math::{self, PI, Vec3};

use super::Moment;
use crate::City;

const SHORTEST_M: f32 = 5.0;
const LONGEST_M: f32 = 15.0;
/// One who is slower than this over a leg has been held up, and turns elsewhere.
const SLOWEST_M_S: f32 = 0.8;
const TRIES_A_THOUGHT: usize = 3;
/// The most legs that are tried on the way to a newcomer's place.
const MOST_LEGS: usize = 16;

/// The straight stretch that one is on.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Leg {
    end: Vec3,
    left_s: f32,
}

impl Leg {
    /// The point to make for, which is away from any danger. One who is shut in has none.
    pub(super) fn next(
        &mut self,
        city: &mut City,
        (pos, danger): (Vec3, Option<Vec3>),
        now: &Moment<'_>,
    ) -> Option<Vec3> {
        self.left_s -= now.seconds;
        let to = (self.end - pos).with_y(0.0);
        if self.left_s > 0.0 && to.length() > 1.0 && danger.is_none_or(|it| to.dot(it - pos) <= 0.0)
        {
            return Some(self.end);
        }
        let (yaw, spread) = danger.map_or((0.0, PI), |it| (math::yaw_of(pos - it), 1.2));
        let mut ends = (0..TRIES_A_THOUGHT).map(|_| {
            let way = math::heading(yaw + city.rng.range(-spread, spread));
            now.map.walk_along(pos, way * city.rng.range(SHORTEST_M, LONGEST_M))
        });
        let end = ends.find(|it| it.distance(pos) >= SHORTEST_M)?;
        *self = Self { end, left_s: end.distance(pos) / SLOWEST_M_S };
        Some(end)
    }
}

/// Ground on the way to `goal` that the nearest player could walk to, and so is on no roof and in no building.
pub(super) fn ground_towards(city: &mut City, goal: Vec3, now: &Moment<'_>) -> Option<Vec3> {
    let start =
        now.around.centres().min_by(|a, b| a.distance(goal).total_cmp(&b.distance(goal)))?;
    let (mut pos, mut is_blocked) = (now.map.footing(start)?, false);
    for _ in 0..MOST_LEGS {
        let to = (goal - pos).with_y(0.0);
        if to.length() < SHORTEST_M {
            break;
        }
        let turn = if is_blocked { city.rng.range(-2.0, 2.0) } else { 0.0 };
        let length_m = math::min(to.length(), LONGEST_M);
        let end = now.map.walk_along(pos, math::heading(math::yaw_of(to) + turn) * length_m);
        (is_blocked, pos) = (end.distance(pos) < length_m - 0.1, end);
    }
    Some(pos)
}

//! Getting somewhere on foot, or by road, round whatever is in the way.

use serde::{Deserialize, Serialize};
use tickhost_core::EntityId;
use tickhost_core::math::Vec3;
use tickhost_nav::Graph;

use super::Moment;
use super::surroundings::Thing;
use crate::City;
use crate::streets::line::right_of;

const REPLAN_S: f32 = 1.5;
const BUDGET: usize = 1500;
/// Nobody heads straight for a goal that is further than this.
const STRAIGHT_M: f32 = 45.0;

/// The places still to pass, last first.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Trail {
    places: Vec<u32>,
    age_s: f32,
}

impl Trail {
    /// The next point to make for. One that is within `reached_m` is passed.
    pub(super) fn next(
        &mut self,
        graph: &Graph,
        (from, goal): (Vec3, Vec3),
        reached_m: f32,
        now: &Moment<'_>,
    ) -> Vec3 {
        self.age_s -= now.seconds;
        if from.distance(goal) < STRAIGHT_M && now.map.is_walkable(from, goal) {
            self.places.clear();
            return goal;
        }
        if self.age_s <= 0.0 {
            let nearest = |point: Vec3| {
                let near = graph.near(point, 70.0);
                let open = near.iter().take(8).find(|&&it| {
                    !graph.links(it).is_empty() && now.map.is_walkable(point, graph.point(it))
                });
                open.or(near.first()).copied()
            };
            self.places = nearest(from)
                .zip(nearest(goal))
                .map_or_else(Vec::new, |(from, to)| graph.route(from, to, BUDGET));
            self.places.reverse();
            self.age_s = REPLAN_S;
            // The first may be behind them.
            if self
                .places
                .iter()
                .nth_back(1)
                .is_some_and(|&it| now.map.is_walkable(from, graph.point(it)))
            {
                self.places.pop();
            }
        }
        self.places.pop_if(|it| (graph.point(*it) - from).with_y(0.0).length() < reached_m);
        self.places.last().map_or(goal, |&it| graph.point(it))
    }

    /// The fastest that a car can go, and still slow down for the corners ahead.
    pub(super) fn corner_m_s(&self, graph: &Graph, from: Vec3) -> f32 {
        let points: Vec<_> = [from]
            .into_iter()
            .chain(self.places.iter().rev().take(5).map(|&it| graph.point(it)))
            .collect();
        let is_corner = |it: &&[Vec3]| {
            (it[1] - it[0]).normalize_or_zero().dot((it[2] - it[1]).normalize_or_zero()) < 0.8
        };
        points.windows(3).find(is_corner).map_or(f32::MAX, |it| {
            (64.0 + 12.0 * tickhost_core::math::max(it[1].distance(from) - 10.0, 0.0)).sqrt()
        })
    }

    /// Sets a person on their way. They open doors, and locked ones if they have the keys.
    pub(super) fn walk(
        &mut self,
        city: &mut City,
        (id, has_keys): (EntityId, bool),
        goal: Vec3,
        m_s: f32,
        now: &Moment<'_>,
    ) {
        let (from, dt) = (city.people[&id].mover.pos, city.world.tick_s());
        let next = self.next(&now.map.navigation().paths, (from, goal), 0.5 + m_s * 0.08, now);
        for door in city.doors.values_mut().filter(|it| it.bars((from, next), has_keys, now.map)) {
            door.let_through(from, now.map, dt);
        }
        head_for(city, id, next, m_s, now);
        city.person(id).goal = goal;
    }
}

/// Straight on, but round a vehicle that stands in the way, and aside from whatever holds them up.
pub(super) fn head_for(city: &mut City, id: EntityId, point: Vec3, m_s: f32, now: &Moment<'_>) {
    let person = city.person(id);
    let (from, to) = (person.mover.pos, (point - person.mover.pos).with_y(0.0));
    let mut way = to.normalize_or_zero();
    let is_in_the_way =
        |it: &&Thing| it.is_vehicle && it.gap_m(from + way) < 0.5 && it.gap_m(point) > 0.3;
    if let Some(it) = now.around.near(from, 8.0).find(is_in_the_way) {
        let side = right_of(way);
        way = (way * 0.2 + side * (from - it.pos).dot(side).signum()).normalize();
    } else if person.wish_m_s != Vec3::ZERO
        && person.mover.vel.length() < person.wish_m_s.length() * 0.25
    {
        way = (way * 0.4 + right_of(way)).normalize_or_zero();
    }
    let wish_m_s = way * tickhost_core::math::min(m_s, to.length() * 4.0);
    // A wish that hardly changes is kept, since a steady walk costs a snapshot least.
    if wish_m_s.distance(person.wish_m_s) > 0.1 * m_s || to.length() < 0.2 {
        person.wish_m_s = if to.length() < 0.2 { Vec3::ZERO } else { wish_m_s };
    }
}

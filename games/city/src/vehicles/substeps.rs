//! How many parts a tick's physics is cut into.

use tickhost_core::EntityId;
use tickhost_core::math::{self, Vec3};

use crate::City;
use crate::point_index::PointIndex;

/// The contacts of one step hold apart two things that close by this much in it.
const HELD_M: f32 = 0.25;
const MOST: u8 = 4;
/// How many ticks ahead a meeting counts.
const WARNING_TICKS: f32 = 1.5;
/// The fastest that anything comes the other way.
const ONCOMING_M_S: f32 = 100.0;
const PERSON_M: f32 = 0.35;

/// One, unless a vehicle is about to meet another, a trailer or a person, and is closing fast.
pub(crate) fn needed(city: &mut City, afoot: &PointIndex<EntityId>) -> u8 {
    let (dt, mut fastest_m_s) = (city.world.tick_s(), 0.0);
    let mut note = |from: Vec3, to: Vec3, fallback: Vec3, relative: Vec3| {
        let closing_m_s = relative.dot((to - from).normalize_or(fallback.normalize_or_zero()));
        if from.distance(to) < closing_m_s * dt * WARNING_TICKS + PERSON_M {
            fastest_m_s = math::max(fastest_m_s, closing_m_s);
        }
    };
    for (&id, vehicle) in &city.vehicles {
        let Some(state) = city.world.state(id).filter(|state| !state.resting) else { continue };
        let (build, centre) = (vehicle.build(), state.pose.pos);
        let speed_m_s = state.vel.length() + state.spin.length() * build.size_m() / 2.0;
        // Of two that close fast enough, one at least does half of that.
        if speed_m_s * dt < HELD_M / 2.0 {
            continue;
        }
        let reach_m = build.size_m() / 2.0 + 1.0 + (speed_m_s + ONCOMING_M_S) * dt * WARNING_TICKS;
        city.world.visit_near(centre, reach_m, |other_id, at| {
            let is_other = other_id != id && Some(other_id) != vehicle.partner();
            let Some(other) = city.vehicles.get(&other_id).filter(|_| is_other) else { return };
            let (other, mut ours, mut theirs) = (other.build(), centre, at.pose.pos);
            for _ in 0..3 {
                theirs = other.nearest(at.pose, ours);
                ours = build.nearest(state.pose, theirs);
            }
            let relative = build.velocity_at(&state, ours) - other.velocity_at(&at, theirs);
            note(ours, theirs, at.pose.pos - centre, relative);
        });
        for person in afoot.within(centre, reach_m + 2.0).map(|id| &city.people[id]) {
            if person.waist().distance_squared(centre) < reach_m * reach_m {
                let ours = build.nearest(state.pose, person.waist());
                let relative = build.velocity_at(&state, ours) - person.mover.vel;
                note(ours, person.waist(), person.waist() - centre, relative);
            }
        }
    }
    ((fastest_m_s * dt / HELD_M).ceil() as u8).clamp(1, MOST)
}

//! New cars for the streets.

use tickhost_core::math::{self, Pose};
use tickhost_level::SpawnRole;

use super::driver::Driver;
use super::surroundings::UNSEEN_M;
use super::{Moment, population};
use crate::City;
use crate::schema::{Class, Role};

/// Cars appear within this of a player.
const FURTHEST_M: f32 = 230.0;
const HEADWAY_M: f32 = 22.0;
const CLASSES: [Class; 10] = {
    use Class::*;
    [Compact, Compact, Sedan, Sedan, Wagon, Taxi, Suv, Pickup, Van, Sports]
};

/// Tries a few places.
pub(super) fn add(city: &mut City, now: &Moment<'_>) {
    let (streets, (marks, places)) = (&now.map.streets, &now.map.streets.marks);
    for attempt in 0..4 {
        let depot = city
            .rng
            .pick(&now.map.role_spawns)
            .filter(|it| attempt == 0 && it.role == SpawnRole::Traffic);
        let point = depot
            .map_or_else(|| population::somewhere(city, now, [UNSEEN_M, FURTHEST_M]), |it| it.pos);
        let Some(&mark) = city.rng.pick(&marks.near(point, 35.0)) else { continue };
        let (pos, (lane, along_m)) = (marks.point(mark), places[mark as usize]);
        let way = streets.way(lane);
        // Others may be crossing the junction into this lane, and be counting on its room.
        let is_awaited = city.life.drivers.values().any(|it| it.is_coming_into(lane, streets));
        let is_crowded = now
            .around
            .near(pos, HEADWAY_M)
            .any(|it| it.is_vehicle && it.gap_m(pos) < 4.0 + it.vel.length() * 1.5);
        let on_it = city.life.drivers.values().filter(|it| it.way == lane).count();
        let is_pointless =
            on_it as f32 * HEADWAY_M > way.line.length_m() - HEADWAY_M / 2.0 || way.next.is_empty();
        if is_awaited
            || is_crowded
            || is_pointless
            || !now.around.is_unseen(pos)
            || now.around.is_beyond(pos, FURTHEST_M)
        {
            continue;
        }
        let spot = Pose::upright(pos, math::yaw_of(way.line.direction(along_m)));
        let class = CLASSES[city.rng.below(CLASSES.len() as u32) as usize];
        if let Some((id, car)) =
            population::enlist_driver(city, now.map, (Role::Driver, class), spot)
        {
            city.life
                .drivers
                .insert(id, Driver::new(car, (lane, along_m), city.rng.range(0.85, 1.1)));
            city.life.tally.made += 1;
            return;
        }
    }
}

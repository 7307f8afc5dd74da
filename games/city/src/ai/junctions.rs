//! Who may enter a junction. A driver claims their turn before they cross its line, and gets it only on
//! green, with room beyond, and while no claim of another's comes near it. So no two meet in it, and
//! nobody stops in it.

use tickhost_core::math::Vec3;
use tickhost_core::{EntityId, View};

use super::Moment;
use super::driver::Driver;
use crate::schema::junction;
use crate::streets::Way;
use crate::streets::lights::{Colour, GROUPS};
use crate::{City, CityMap};

/// Two turns that come this near cannot be driven at once.
const CLEARANCE_M: f32 = 2.95;
/// What a car takes of a lane.
const QUEUED_M: f32 = 7.5;
/// One who has waited this long goes before any newcomer.
const PATIENCE_S: f32 = 5.0;

pub(super) fn colour(city: &City, lane: &Way, now: &Moment<'_>) -> Colour {
    lane.light.map_or(Colour::Green, |(index, group)| match city.life.switched.get(&index) {
        Some(&(_, green)) if green == group => Colour::Green,
        Some(_) => Colour::Red,
        None => {
            now.map.streets.lights[usize::from(index)].colour(group, now.tick, city.world.tick_s())
        }
    })
}

/// A place is kept for one who has waited longer for it, at a line with no light.
pub(super) fn has_room_beyond(city: &City, me: &Driver, turn: u32, now: &Moment<'_>) -> bool {
    let (streets, exit) = (&now.map.streets, now.map.streets.way(turn).next[0]);
    let is_due = |it: &Driver| {
        it.still_s > PATIENCE_S + me.still_s
            && it.way != me.way
            && streets.way(it.way).light.is_none()
            && it.route.get(1) == Some(&exit)
            && streets.way(it.way).line.length_m() - it.along_m < QUEUED_M
    };
    let there = (city.life.drivers.values())
        .filter(|it| it.way == exit || it.is_coming_into(exit, streets) || is_due(it));
    there.count() as f32 * QUEUED_M <= streets.way(exit).line.length_m() - QUEUED_M + 0.5
}

/// Whether the drivers in the list, who are all but `me`, let it take a turn.
pub(super) fn is_free(city: &City, me: &Driver, turn: u32, now: &Moment<'_>) -> bool {
    let (streets, own) = (&now.map.streets, now.map.streets.way(turn));
    city.life.drivers.values().all(|other| {
        if other.way == me.way {
            return other.along_m < me.along_m || other.claim.is_some();
        }
        let comes_first = other.waited_s > PATIENCE_S && other.waited_s > me.waited_s;
        let theirs = other.claim.or(other.route.first().copied().filter(|_| comes_first));
        theirs.is_none_or(|theirs| {
            let (is_followed, way) =
                (streets.way(me.way).next.contains(&theirs), streets.way(theirs));
            is_followed || way.junction != own.junction || !own.line.meets(&way.line, CLEARANCE_M)
        })
    })
}

/// Gives the nearest lights' green to each group in turn, and then back to their plan.
pub(super) fn switch(city: &mut City, map: &CityMap, pos: Vec3) {
    if let Some(index) = map.streets.nearest_light(pos) {
        let next = city.life.switched.get(&index).map_or(0, |it| it.1 + 1);
        set(city, index, Some(next).filter(|&it| it < GROUPS));
    }
}

/// With no group, they go back to their plan.
pub(crate) fn set(city: &mut City, index: u16, green: Option<u8>) {
    let id = city.life.switched.remove(&index).map(|it| it.0);
    city.life
        .switched
        .extend(green.map(|green| (index, (id.unwrap_or_else(|| city.next_id.take()), green))));
}

pub(super) fn write(index: u16, (id, green): (EntityId, u8), view: &mut View) {
    view.add(id, junction::KIND).set(junction::INDEX, index).set(junction::GREEN, green);
}

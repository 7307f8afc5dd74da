//! Items on the ground. They have no body.

use serde::{Deserialize, Serialize};
use tickhost_core::math::Vec3;
use tickhost_core::{Entity, EntityId, View};

use super::holder::{Holder, Stack};
use super::ledger::Flow;
use crate::schema::pickup;
use crate::{City, CityMap, ticks};

/// What has been dropped goes after this long. The oldest goes when there are more than these in the room,
/// or of one person's. A mission's items have a count of their own, and no time.
const LIES_S: f32 = 300.0;
const MAX_DROPPED: usize = 256;
const MAX_EACH: usize = 32;
const DEEPEST_DROP_M: f32 = 200.0;

#[derive(Serialize, Deserialize)]
pub(crate) struct Pickup {
    pub(crate) pos: Vec3,
    pub(crate) stack: Stack,
    /// The level's own and a mission's have no end.
    left_ticks: Option<u32>,
    dropped_by: Option<EntityId>,
}

impl Pickup {
    pub(crate) fn write(&self, id: EntityId, view: &mut View) {
        view.add(id, pickup::KIND)
            .set(pickup::POS, self.pos)
            .set(pickup::ITEM, self.stack.item)
            .set(pickup::COUNT, self.stack.count);
    }

    pub(crate) fn read(it: Entity<'_>) -> Self {
        let stack = Stack { item: it.get(pickup::ITEM), count: it.get(pickup::COUNT) };
        Self { pos: it.get(pickup::POS), stack, left_ticks: None, dropped_by: None }
    }
}

/// Replaces all that there are by the level's.
pub(crate) fn lay_out(city: &mut City, map: &CityMap) {
    for Pickup { stack, .. } in std::mem::take(&mut city.pickups).into_values() {
        city.ledger.note(Flow::Reset, stack.item, -i64::from(stack.count));
    }
    for (it, &stack) in map.pickups.iter().zip(&map.layout.pickups) {
        lay(city, it.pos, stack);
        city.ledger.note(Flow::Level, stack.item, stack.count.into());
    }
}

/// It lies there until it is taken.
pub(crate) fn lay(city: &mut City, pos: Vec3, stack: Stack) -> EntityId {
    let id = city.next_id.take();
    city.pickups.insert(id, Pickup { pos, stack, left_ticks: None, dropped_by: None });
    id
}

/// Lets a stack fall from a person's feet. It floats on water.
pub(crate) fn drop(city: &mut City, map: &CityMap, by: EntityId, feet: Vec3, stack: Stack) {
    let from = feet + Vec3::Y * 0.5;
    let ground = map.scenery.cast_ray(from, Vec3::NEG_Y, DEEPEST_DROP_M);
    let mut pos = ground.map_or(feet, |hit| from - Vec3::Y * hit.distance);
    pos.y =
        map.ground.pool(pos).map_or(pos.y, |pool| tickhost_core::math::max(pool.surface_y, pos.y));
    let lies_ticks = u32::from(ticks(1.0, city.world.tick_s())) * LIES_S as u32;
    let left_ticks = (!map.goods.get(stack.item).mission).then_some(lies_ticks);
    city.pickups
        .insert(city.next_id.take(), Pickup { pos, stack, left_ticks, dropped_by: Some(by) });

    let alike = || {
        city.pickups.iter().filter(|(_, it)| {
            it.dropped_by.is_some() && it.left_ticks.is_some() == left_ticks.is_some()
        })
    };
    let own = || alike().filter(|(_, it)| it.dropped_by == Some(by) && left_ticks.is_some());
    let oldest = if own().count() > MAX_EACH {
        own().next()
    } else {
        alike().next().filter(|_| alike().count() > MAX_DROPPED)
    };
    if let Some(Pickup { stack, .. }) =
        oldest.map(|(&id, _)| id).and_then(|id| city.pickups.remove(&id))
    {
        city.ledger.note(Flow::Cleared, stack.item, -i64::from(stack.count));
    }
}

/// Takes a mission's items out of something that is going, and drops them.
pub(crate) fn rescue(
    city: &mut City,
    map: &CityMap,
    (by, feet): (EntityId, Vec3),
    holder: &mut Holder,
) {
    for stack in holder.0.iter_mut().filter(|it| map.goods.get(it.item).mission) {
        drop(city, map, by, feet, std::mem::take(stack));
    }
}

pub(crate) fn clear_away(city: &mut City) {
    city.pickups.retain(|_, Pickup { stack, left_ticks, .. }| {
        *left_ticks = left_ticks.map(|it| it - 1);
        let goes = *left_ticks == Some(0) || stack.count == 0;
        if goes {
            city.ledger.note(Flow::Cleared, stack.item, -i64::from(stack.count));
        }
        !goes
    });
}

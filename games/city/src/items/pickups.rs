//! Items on the ground. They have no body.

use serde::{Deserialize, Serialize};
use tickhost_core::math::Vec3;
use tickhost_core::{Entity, EntityId, View};

use super::holder::Stack;
use super::ledger::Flow;
use crate::schema::pickup;
use crate::{City, CityMap, ticks};

/// What has been dropped goes after this long, and the oldest goes when there are more than these.
const LIES_S: f32 = 300.0;
const MAX_DROPPED: usize = 256;
const DEEPEST_DROP_M: f32 = 200.0;

#[derive(Serialize, Deserialize)]
pub(crate) struct Pickup {
    pub(crate) pos: Vec3,
    pub(crate) stack: Stack,
    /// The level's own and a mission's have no end.
    left_ticks: Option<u32>,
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
        Self { pos: it.get(pickup::POS), stack, left_ticks: None }
    }
}

/// Replaces all that there are by the level's.
pub(crate) fn lay_out(city: &mut City, map: &CityMap) {
    for Pickup { stack, .. } in std::mem::take(&mut city.pickups).into_values() {
        city.ledger.note(Flow::Reset, stack.item, -i64::from(stack.count));
    }
    for (it, &stack) in map.pickups.iter().zip(&map.layout.pickups) {
        city.pickups.insert(city.next_id.take(), Pickup { pos: it.pos, stack, left_ticks: None });
        city.ledger.note(Flow::Level, stack.item, stack.count.into());
    }
}

/// Lets a stack fall from a person's feet. It floats on water.
pub(crate) fn drop(city: &mut City, map: &CityMap, feet: Vec3, stack: Stack) {
    let from = feet + Vec3::Y * 0.5;
    let ground = map.scenery.cast_ray(from, Vec3::NEG_Y, DEEPEST_DROP_M);
    let mut pos = ground.map_or(feet, |hit| from - Vec3::Y * hit.distance);
    pos.y =
        map.ground.pool(pos).map_or(pos.y, |pool| tickhost_core::math::max(pool.surface_y, pos.y));
    let lies_ticks = u32::from(ticks(1.0, city.world.tick_s())) * LIES_S as u32;
    let left_ticks = (!map.goods.get(stack.item).mission).then_some(lies_ticks);
    city.pickups.insert(city.next_id.take(), Pickup { pos, stack, left_ticks });
}

pub(crate) fn clear_away(city: &mut City) {
    let dropped = city.pickups.values().filter(|it| it.left_ticks.is_some()).count();
    let mut surplus = dropped.saturating_sub(MAX_DROPPED);
    city.pickups.retain(|_, Pickup { stack, left_ticks, .. }| {
        let Some(left_ticks) = left_ticks.as_mut().filter(|_| stack.count > 0) else {
            return stack.count > 0;
        };
        *left_ticks -= 1;
        let goes = *left_ticks == 0 || surplus > 0;
        if goes {
            surplus = surplus.saturating_sub(1);
            city.ledger.note(Flow::Cleared, stack.item, -i64::from(stack.count));
        }
        !goes
    });
}

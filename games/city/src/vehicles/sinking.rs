//! Vehicles in water and lava.

use tickhost_core::math::{self, Vec3};

use crate::schema::Condition;
use crate::{City, CityMap};

/// With its middle this far under, it is flooded.
const FLOODS_M: f32 = 0.6;
/// Water that is this deep at its wheels puts its fire out.
const DOUSES_M: f32 = 0.3;
/// The share of its speed that it loses in a second, from this depth on.
const DRAG_PER_S: f32 = 2.0;
const FULL_DRAG_M: f32 = 1.5;

pub(crate) fn soak(city: &mut City, map: &CityMap) {
    let dt = city.world.tick_s();
    for (&id, it) in &mut city.vehicles {
        let state = city.world.state(id).filter(|state| !state.resting || it.fire_ticks > 0);
        let Some(state) = state else { continue };
        let wheels = state.pose.pos + Vec3::Y * it.build().ground_y();
        let Some(pool) = map.ground.pool(wheels).filter(|it| it.surface_y > wheels.y) else {
            continue;
        };
        let depth_m = pool.surface_y - wheels.y;
        if state.vel.length() > 0.1 {
            let drag_per_s = DRAG_PER_S * math::min(depth_m / FULL_DRAG_M, 1.0);
            city.world.push(id, -state.vel * drag_per_s * dt);
        }
        if pool.is_lava {
            it.damage(f32::MAX, it.driver, &map.rules, dt);
        } else if depth_m > DOUSES_M {
            it.fire_ticks = 0;
        }
        let is_open_to_lava = pool.is_lava && it.build().spec.two_wheeler;
        if pool.surface_y - state.pose.pos.y >= FLOODS_M || is_open_to_lava {
            if !pool.is_lava && it.condition != Condition::Burnt {
                (it.condition, it.health) = (Condition::Flooded, 0);
            }
            city.people.values_mut().filter(|it| it.is_in(id)).for_each(|it| it.bail());
        }
    }
}

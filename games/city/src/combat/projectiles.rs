//! Rockets and grenades. Only the host has them.

use serde::{Deserialize, Serialize};
use tickhost_core::math::Vec3;
use tickhost_core::{EntityId, Tick, View};

use super::blasts::Blast;
use super::targets::{Struck, Targets};
use crate::schema::{Weapon, projectile};
use crate::{City, CityMap, Out, count_down, ticks};

const ROCKET_M_S: f32 = 45.0;
const ROCKET_S: f32 = 4.0;
const THROW_M_S: f32 = 14.0;
const LOFT_M_S: f32 = 3.0;
const FUSE_S: f32 = 2.5;
/// What a grenade keeps of its speed off a surface, and along it.
const BOUNCE: f32 = 0.3;
const ROLL: f32 = 0.6;
const RADIUS_M: f32 = 7.0;
/// Each stops this short of what it meets, so that its blast is not behind that.
const SKIN_M: f32 = 0.1;

#[derive(Serialize, Deserialize)]
pub(crate) struct Projectile {
    weapon: Weapon,
    by: EntityId,
    pos: Vec3,
    vel: Vec3,
    left_ticks: u16,
}

pub(super) fn launch(city: &mut City, (by, weapon): (EntityId, Weapon), (pos, way): (Vec3, Vec3)) {
    let (vel, seconds) = match weapon {
        Weapon::Rocket => (way * ROCKET_M_S, ROCKET_S),
        _ => (way * THROW_M_S + Vec3::Y * LOFT_M_S, FUSE_S),
    };
    let left_ticks = ticks(seconds, city.world.tick_s());
    city.projectiles.insert(city.next_id.take(), Projectile { weapon, by, pos, vel, left_ticks });
}

pub(crate) fn fly(city: &mut City, map: &CityMap, tick: Tick, out: &mut Out) {
    for (id, mut it) in std::mem::take(&mut city.projectiles) {
        let has_struck = match it.weapon {
            Weapon::Rocket => it.streak(city, map, tick),
            _ => {
                it.tumble(city, map);
                false
            }
        };
        if has_struck || count_down(&mut it.left_ticks) {
            // It is gone by the next snapshot, so the blast is shown on the clock, which everybody sees.
            let shown_on = city.clock.as_ref().map_or(id, |clock| clock.id);
            Blast { shown_on, vehicle: None, pos: it.pos, radius_m: RADIUS_M, blame: Some(it.by) }
                .go_off(city, map, out);
        } else {
            city.projectiles.insert(id, it);
        }
    }
}

impl Projectile {
    pub(crate) fn write(&self, id: EntityId, view: &mut View) {
        view.add(id, projectile::KIND)
            .set(projectile::WEAPON, self.weapon)
            .set(projectile::POS, self.pos)
            .set(projectile::VEL, self.vel);
    }

    /// Returns whether it has met something.
    fn streak(&mut self, city: &mut City, map: &CityMap, tick: Tick) -> bool {
        let (way, stride_m) = (self.vel / ROCKET_M_S, ROCKET_M_S * city.world.tick_s());
        let targets = Targets::seen_by(city, self.by, f32::INFINITY, (tick, 0.0));
        let (struck, distance_m) = targets.trace(city, map, (self.pos, way), stride_m + SKIN_M);
        self.pos += way * (distance_m - SKIN_M);
        struck != Struck::Nothing
    }

    fn tumble(&mut self, city: &mut City, map: &CityMap) {
        let dt = city.world.tick_s();
        self.vel.y -= 9.81 * dt;
        let (way, reach_m) = (self.vel.normalize_or(Vec3::NEG_Y), self.vel.length() * dt + SKIN_M);
        let wall = map.scenery.cast_ray(self.pos, way, reach_m);
        let body =
            city.world.cast_ray((self.pos, way), wall.map_or(reach_m, |it| it.distance), |_| true);
        let Some(hit) = body.map(|(_, hit)| hit).or(wall) else {
            self.pos += self.vel * dt;
            return;
        };
        let into = hit.normal * self.vel.dot(hit.normal);
        self.pos += way * tickhost_core::math::max(hit.distance - SKIN_M, 0.0);
        self.vel = (self.vel - into) * ROLL - into * BOUNCE;
    }
}

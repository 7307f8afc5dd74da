//! Vehicles on fire, and their explosions.

use tickhost_core::math::{self, Vec3};
use tickhost_core::{Effects, EntityId};

use super::Vehicle;
use crate::game_file::Rules;
use crate::people::status;
use crate::schema::{Condition, Status};
use crate::{City, CityEvent, CityMap, ticks};

/// How long a wreck burns after its explosion, and how much faster in a downpour.
const BURNS_S: f32 = 24.0;
const DOWNPOUR: u16 = 4;
/// A blast reaches this many times its vehicle's size. Its force falls evenly to nothing there.
const REACH: f32 = 1.8;
/// What a person and a compact lose at its middle.
const INJURY: f32 = 150.0;
const DAMAGE: f32 = 900.0;
/// With this much of its force it lights a vehicle, whose fuse is then this share of the usual one.
const LIGHTS_AT: f32 = 0.35;
const SHORT_FUSE: f32 = 0.25;
/// With less than this it only stuns.
const FELLS_AT: f32 = 0.2;
const THROW_M_S: f32 = 13.0;
/// A body that is heavier than this is thrown less.
const THROWN_KG: f32 = 500.0;
const HOP_M_S: f32 = 5.0;
/// It is heard this many times as far as it reaches.
const NOISE: f32 = 10.0;

struct Blast {
    source: EntityId,
    pos: Vec3,
    radius_m: f32,
    blame: Option<EntityId>,
}

impl Vehicle {
    /// Lights its fuse, unless one is burning that is shorter.
    pub(super) fn ignite(&mut self, rules: &Rules, fuse_ticks: u16) {
        if rules.vehicle_fire && matches!(self.condition, Condition::Sound | Condition::Wrecked) {
            let burning = Some(self.fire_ticks).filter(|&ticks| ticks > 0);
            self.fire_ticks = burning.map_or(fuse_ticks, |ticks| ticks.min(fuse_ticks));
        }
    }
}

pub(crate) fn burn(city: &mut City, map: &CityMap, out: &mut Effects<City>) {
    let mut blasts = Vec::new();
    for (&source, it) in city.vehicles.iter_mut().filter(|(_, it)| it.fire_ticks > 0) {
        let is_burnt = it.condition == Condition::Burnt;
        let by = if is_burnt && city.sky.is_pouring() { DOWNPOUR } else { 1 };
        it.fire_ticks = it.fire_ticks.saturating_sub(by);
        if let Some(state) = city.world.state(source).filter(|_| it.fire_ticks == 0 && !is_burnt) {
            (it.condition, it.health) = (Condition::Burnt, 0);
            it.fire_ticks = ticks(BURNS_S, city.world.tick_s());
            let (pos, radius_m) = (state.pose.pos + Vec3::Y * 0.3, it.build().size_m() * REACH);
            blasts.push(Blast { source, pos, radius_m, blame: it.blame });
        }
    }
    for blast in blasts {
        out.show(blast.source, CityEvent::Blast { pos: blast.pos, radius: blast.radius_m });
        blast.hit_people(city, map);
        blast.hit_bodies(city, map);
        status::make_noise(city, blast.pos, blast.radius_m * NOISE);
    }
}

impl Blast {
    /// From one at its middle to zero at its edge, and behind a wall.
    fn force(&self, map: &CityMap, point: Vec3) -> f32 {
        let force = 1.0 - self.pos.distance(point) / self.radius_m;
        if force > 0.0 && map.is_clear(self.pos, point) { force } else { 0.0 }
    }

    fn away(&self, point: Vec3) -> Vec3 {
        ((point - self.pos).with_y(0.0).normalize_or_zero() + Vec3::Y * 0.6).normalize()
    }

    fn hit_people(&self, city: &mut City, map: &CityMap) {
        let dt = city.world.tick_s();
        for person in city.players.values_mut() {
            let ride = person.ride.filter(|&ride| person.is_in(ride));
            let ride = ride.and_then(|ride| city.vehicles.get(&ride));
            let is_open = ride.is_none_or(|it| it.build().spec.two_wheeler);
            let chest = person.world_pos(&city.world) + Vec3::Y * person.chest_m();
            let force = if is_open { self.force(map, chest) } else { 0.0 };
            if person.is_in(self.source) {
                person.hurt(f32::MAX, self.blame, &map.rules, dt);
            }
            if force > 0.0 {
                person.hurt(INJURY * force, self.blame, &map.rules, dt);
            }
            if force > FELLS_AT {
                person.alight(&city.world);
                person.knock_down(self.away(chest) * THROW_M_S * force, dt);
            } else if force > 0.0 {
                person.incapacitate(Status::Stunned, dt);
            }
        }
    }

    fn hit_bodies(&self, city: &mut City, map: &CityMap) {
        let (dt, mut near) = (city.world.tick_s(), Vec::new());
        city.world.visit_near(self.pos, self.radius_m, |id, state| near.push((id, state.pose)));
        city.world.push(self.source, Vec3::Y * HOP_M_S);
        for (id, pose) in near.into_iter().filter(|(id, _)| *id != self.source) {
            let vehicle = city.vehicles.get_mut(&id);
            let point = vehicle.as_ref().map_or(pose.pos, |it| it.build().nearest(pose, self.pos));
            let (force, mut share) = (self.force(map, point), 1.0);
            if let Some(it) = vehicle {
                it.damage(DAMAGE * force, self.blame, &map.rules, dt);
                if force >= LIGHTS_AT {
                    it.ignite(&map.rules, ticks(map.rules.fuse_s * SHORT_FUSE, dt));
                }
                share = math::min(1.0, THROWN_KG / it.whole_mass_kg());
            } else if !city.crates.contains_key(&id) && !city.pieces.contains_key(&id) {
                continue;
            }
            if force > 0.0 {
                city.world.push(id, self.away(pose.pos) * THROW_M_S * force * share);
            }
        }
    }
}

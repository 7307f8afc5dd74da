//! Explosions, of vehicles, rockets and grenades.

use tickhost_core::EntityId;
use tickhost_core::math::{self, Vec3};

use super::wounds::Wound;
use crate::people::{fair, status};
use crate::schema::Status;
use crate::{City, CityEvent, CityMap, Out, ticks};

/// What a person and a compact lose at its middle. Its force falls evenly to nothing at its edge.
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

pub(crate) struct Blast {
    pub(crate) shown_on: EntityId,
    /// The one that explodes.
    pub(crate) vehicle: Option<EntityId>,
    pub(crate) pos: Vec3,
    pub(crate) radius_m: f32,
    pub(crate) blame: Option<EntityId>,
}

impl Blast {
    pub(crate) fn go_off(&self, city: &mut City, map: &CityMap, out: &mut Out) {
        out.show(self.shown_on, CityEvent::Blast { pos: self.pos, radius: self.radius_m });
        status::make_noise(city, self.pos, self.radius_m * NOISE);
        self.hit_people(city, map, out);
        self.hit_bodies(city, map, out);
        for (id, pos) in city.life.cameras().collect::<Vec<_>>() {
            self.wound(INJURY * self.force(city, map, pos)).to_camera(city, id, out);
        }
    }

    /// From one at its middle to zero at its edge, and behind a wall or a door.
    fn force(&self, city: &mut City, map: &CityMap, point: Vec3) -> f32 {
        let force = 1.0 - self.pos.distance(point) / self.radius_m;
        if force > 0.0 && city.is_clear(map, self.pos, point) { force } else { 0.0 }
    }

    fn away(&self, point: Vec3) -> Vec3 {
        ((point - self.pos).with_y(0.0).normalize_or_zero() + Vec3::Y * 0.6).normalize()
    }

    fn wound(&self, amount: f32) -> Wound {
        Wound { by: self.blame, amount, is_lethal: true, head: false }
    }

    fn hit_people(&self, city: &mut City, map: &CityMap, out: &mut Out) {
        let dt = city.world.tick_s();
        for id in city.people_who(|it| !it.is_indoors()) {
            let person = &city.people[&id];
            let ride = person.ride.filter(|&ride| person.is_in(ride));
            let is_aboard = ride.is_some() && ride == self.vehicle;
            let vehicle = ride.and_then(|ride| city.vehicles.get(&ride));
            let has_cabin = vehicle.is_some_and(|it| !it.build().spec.two_wheeler);
            let is_open = !has_cabin || vehicle.is_some_and(|it| it.health == 0);
            let chest = person.world_pos(&city.world) + Vec3::Y * person.height_m() * 0.7;
            let force = if is_open { self.force(city, map, chest) } else { 0.0 };
            if !is_aboard && force == 0.0 {
                continue;
            }
            let is_hurt = self
                .wound(if is_aboard { f32::MAX } else { INJURY * force })
                .to_person(city, map, id, out);
            let Some(person) = city.people.get_mut(&id) else { continue };
            match (is_hurt, force) {
                (false, _) if is_aboard => person.bail(),
                (true, _) if is_aboard && has_cabin => {}
                (true, FELLS_AT..) => {
                    person.alight(&city.world);
                    person.knock_down(self.away(chest) * THROW_M_S * force, dt);
                }
                (true, _) => person.incapacitate(Status::Stunned, dt),
                (false, _) => {}
            }
        }
    }

    fn hit_bodies(&self, city: &mut City, map: &CityMap, out: &mut Out) {
        let (dt, mut near) = (city.world.tick_s(), Vec::new());
        city.world.visit_near(self.pos, self.radius_m, |id, state| near.push((id, state.pose)));
        self.vehicle.into_iter().for_each(|id| city.world.push(id, Vec3::Y * HOP_M_S));
        for (id, pose) in near.into_iter().filter(|(id, _)| Some(*id) != self.vehicle) {
            let vehicle = city.vehicles.get(&id);
            let point = vehicle.map_or(pose.pos, |it| it.build().nearest(pose, self.pos));
            let share = vehicle.map_or(1.0, |it| math::min(1.0, THROWN_KG / it.whole_mass_kg()));
            let is_loose = city.crates.contains_key(&id) || city.pieces.contains_key(&id);
            if !is_loose && (vehicle.is_none() || !fair::may_damage(city, map, self.blame, id)) {
                continue;
            }
            let force = self.force(city, map, point);
            if force > 0.0 {
                self.wound(DAMAGE * force).to_vehicle(city, map, id, out);
                city.world.push(id, self.away(pose.pos) * THROW_M_S * force * share);
            }
            if let Some(it) = city.vehicles.get_mut(&id).filter(|_| force >= LIGHTS_AT) {
                it.ignite(&map.rules, ticks(map.rules.fuse_s * SHORT_FUSE, dt));
            }
        }
    }
}

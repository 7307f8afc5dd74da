//! A character: a capsule that floats a step above its feet, which a ray holds on the ground.
//!
//! The capsule never touches the floor, so walking in the open costs one ray and no contacts.

mod jostle;
mod sweep;
mod swim;

use serde::{Deserialize, Serialize};
use tickhost_core::math::{self, Vec3, vec3};

pub use self::jostle::jostle;
use self::sweep::Sweep;
use crate::shapes::first_hit;
use crate::world::Nearby;
use crate::{Scenery, World};

/// A body that meets a character faster than this knocks it off its feet.
const KNOCK_M_S: f32 = 4.0;

/// The build and the abilities of a character.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct MoverDef {
    /// Half of its width.
    pub radius_m: f32,
    /// From its feet to the top of its head.
    pub height_m: f32,
    /// The highest ledge that it walks onto.
    pub step_m: f32,
    /// The cosine of the steepest slope that it can stand on.
    pub slope_limit_cos: f32,
    /// Its mass, against what it pushes.
    pub mass_kg: f32,
    /// The heaviest body that it can push.
    pub pushes_kg: f32,
    /// How fast it speeds up, slows down and turns on the ground.
    pub ground_acceleration_m_s2: f32,
    /// How fast it can steer in the air.
    pub air_acceleration_m_s2: f32,
    /// Its upward speed at take-off.
    pub jump_m_s: f32,
    /// Its own gravity. Twice the real one makes a jump feel right.
    pub gravity_m_s2: f32,
    /// How far under the surface its feet are when it swims.
    pub float_depth_m: f32,
    /// The fastest that it swims.
    pub swim_m_s: f32,
    /// How fast it speeds up, slows down and turns in water.
    pub swim_acceleration_m_s2: f32,
    /// Whether it passes through every body that can be moved, as one who lies in the road does.
    pub passes_bodies: bool,
    /// The fastest that it falls or is thrown, which bounds the strides in a step.
    pub max_speed_m_s: f32,
}

impl MoverDef {
    /// A person who can stand on 45° and jump 1.1 m.
    pub const PERSON: Self = Self {
        radius_m: 0.35,
        height_m: 1.8,
        step_m: 0.4,
        slope_limit_cos: 0.707,
        mass_kg: 80.0,
        pushes_kg: 400.0,
        ground_acceleration_m_s2: 36.0,
        air_acceleration_m_s2: 5.0,
        jump_m_s: 6.8,
        gravity_m_s2: 20.0,
        float_depth_m: 1.25,
        swim_m_s: 2.4,
        swim_acceleration_m_s2: 10.0,
        passes_bodies: false,
        max_speed_m_s: 60.0,
    };

    /// Whether one with its feet at `feet` would be clear of all scenery and bodies.
    pub fn fits(&self, feet: Vec3, world: &mut World, scenery: &Scenery) -> bool {
        let (nearby, (low, high)) = (self.gather(feet, 0.0, world, scenery), self.axis(feet));
        let mut shapes = nearby.scenery.iter().chain(&nearby.parts);
        let fits = shapes.all(|shape| shape.gap(low, high, self.radius_m).is_none());
        world.recycle(nearby);
        fits
    }

    /// The ends of the capsule's axis.
    fn axis(&self, feet: Vec3) -> (Vec3, Vec3) {
        let above = |height_m| feet + Vec3::Y * height_m;
        (above(self.step_m + self.radius_m), above(self.height_m - self.radius_m))
    }

    /// What it can touch or stand on within `reach_m` of where it is.
    fn gather(&self, feet: Vec3, reach_m: f32, world: &mut World, scenery: &Scenery) -> Nearby {
        let half = vec3(self.radius_m, (self.height_m + self.step_m) / 2.0, self.radius_m);
        let centre = feet + Vec3::Y * (self.height_m - self.step_m) / 2.0;
        let meets = |_, mass_kg: f32| !self.passes_bodies || mass_kg.is_infinite();
        world.gather_where(scenery, (centre, half + reach_m), meets)
    }
}

/// What a character tries to do in one step.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Gait {
    /// The level velocity that it wants, over whatever it stands on.
    pub wish_m_s: Vec3,
    /// Whether to jump, if it is on the ground.
    pub jump: bool,
    /// How far others push it, from [`jostle`].
    pub shove: Vec3,
    /// The surface of the water where it is, if there is any and it can swim.
    pub water_y: Option<f32>,
}

impl Gait {
    /// Moving at `wish_m_s`, and nothing more.
    pub fn towards(wish_m_s: Vec3) -> Self {
        Self { wish_m_s, ..Self::default() }
    }
}

/// The whole state of a character's motion. [The crate's example](crate) walks one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Mover {
    /// Where its feet are.
    pub pos: Vec3,
    /// Its velocity.
    pub vel: Vec3,
    /// Whether it stands on something.
    pub grounded: bool,
}

impl Mover {
    /// One that is still, with its feet at `pos`.
    pub fn at(pos: Vec3) -> Self {
        Self { pos, vel: Vec3::ZERO, grounded: true }
    }

    /// Moves by one of the world's steps, pushing bodies and being pushed by them.
    pub fn step(&mut self, def: &MoverDef, gait: Gait, world: &mut World, scenery: &Scenery) {
        let dt = world.tick_s();
        let speed_m_s = self.vel.length() + def.jump_m_s + def.ground_acceleration_m_s2 * dt;
        let reach_m = |moved_m: f32| moved_m * 1.5 + def.radius_m * 0.5;
        let planned_m = speed_m_s * dt + gait.shove.length();
        let mut nearby = def.gather(self.pos, reach_m(planned_m), world, scenery);

        match gait.water_y.filter(|&surface_y| self.swims(def, surface_y)) {
            Some(surface_y) => self.paddle(def, gait.wish_m_s, surface_y, dt),
            None => self.accelerate(def, gait, self.floor_velocity(def, &nearby, world), dt),
        }
        let shift = gait.shove + self.meet_bodies(def, &nearby, world);
        self.vel = self.vel.clamp_length_max(def.max_speed_m_s);
        let moved_m = self.vel.length() * dt + shift.length();
        if moved_m > planned_m {
            world.recycle(nearby);
            nearby = def.gather(self.pos, reach_m(moved_m), world, scenery);
        }
        Sweep { def, nearby: &nearby, mover: self }.run(dt, shift);
        world.recycle(nearby);
    }

    fn accelerate(&mut self, def: &MoverDef, gait: Gait, floor: Vec3, dt: f32) {
        let (level, wish) = (self.vel.with_y(0.0), gait.wish_m_s.with_y(0.0));
        let level = if self.grounded {
            level.move_towards(wish + floor.with_y(0.0), def.ground_acceleration_m_s2 * dt)
        } else {
            // Nothing slows it in the air, and steering adds no speed past what it wishes for.
            let steered = level + wish.normalize_or_zero() * def.air_acceleration_m_s2 * dt;
            steered.clamp_length_max(math::max(level.length(), wish.length()))
        };
        if self.grounded && gait.jump {
            (self.grounded, self.vel.y) = (false, math::max(self.vel.y, 0.0) + def.jump_m_s);
        }
        self.vel =
            level.with_y(self.vel.y - if self.grounded { 0.0 } else { def.gravity_m_s2 * dt });
    }

    /// The velocity of the body that it stands on.
    fn floor_velocity(&self, def: &MoverDef, nearby: &Nearby, world: &World) -> Vec3 {
        let ray = (self.pos + Vec3::Y * def.step_m, Vec3::NEG_Y);
        let under = first_hit(&nearby.parts, ray, def.step_m * 1.25).filter(|_| self.grounded);
        under.map_or(Vec3::ZERO, |(part, _)| {
            world.rigid(nearby.owners[part]).velocity_at_point(self.pos)
        })
    }

    /// Trades momentum with the bodies in its way, and returns the shift that keeps it out of them.
    /// The shift is then swept like any other move, so no body can press it through a wall.
    fn meet_bodies(&mut self, def: &MoverDef, nearby: &Nearby, world: &mut World) -> Vec3 {
        let (mut shift, dt) = (Vec3::ZERO, world.tick_s());
        for (part, &body) in nearby.parts.iter().zip(&nearby.owners) {
            let (low, high) = def.axis(self.pos + self.vel * dt + shift);
            let Some(gap) = part.gap(low, high, def.radius_m) else { continue };
            let level = gap.normal.with_y(0.0);
            let normal = if self.grounded { level.normalize_or_zero() } else { gap.normal };
            let closing_m_s =
                (world.rigid(body).velocity_at_point(gap.point) - self.vel).dot(normal);
            let (mass_kg, before) = (world.mass_kg(body), self.vel);
            if closing_m_s > 0.0 {
                let pushable = mass_kg <= def.pushes_kg;
                let own_share = if pushable { mass_kg / (mass_kg + def.mass_kg) } else { 1.0 };
                self.vel += normal * closing_m_s * own_share;
                if pushable {
                    let impulse = -normal * closing_m_s * own_share * def.mass_kg;
                    world.rigid_mut(body).apply_impulse(impulse, true);
                }
                let knock_m_s = math::min(closing_m_s * own_share, self.vel.dot(normal));
                if self.grounded && knock_m_s > KNOCK_M_S && !pushable {
                    (self.grounded, self.vel.y) = (false, math::min(knock_m_s * 0.4, def.jump_m_s));
                }
            }
            let depth_m = def.radius_m - gap.distance - (self.vel - before).dot(normal) * dt;
            shift += normal * depth_m.clamp(0.0, def.radius_m * 2.0);
        }
        shift
    }
}

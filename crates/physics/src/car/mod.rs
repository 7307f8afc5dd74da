//! A ray-cast car. Its suspension and tyres keep no state from one step to the next, so a body's
//! state and a steering angle are all that a client needs to predict it.

mod def;
mod tyres;
mod wheels;

use serde::{Deserialize, Serialize};
use tickhost_core::EntityId;
use tickhost_core::math::{self, Pose, Vec3};

pub use self::def::CarDef;
use self::tyres::Tyres;
use self::wheels::{spring, touch};
use crate::{BodyState, Scenery, World};

/// What a driver does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Controls {
    /// From -1 to 1. Against the direction of travel it brakes.
    pub throttle: f32,
    /// From -1 to 1. Above zero it turns left, which raises the yaw.
    pub steer: f32,
    /// Whether the rear wheels are locked.
    pub handbrake: bool,
}

/// The state of the road and of the car. The default is a sound car on a dry road.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Conditions {
    /// The share of their side grip and of their braking that the tyres keep. It is above zero.
    pub grip: f32,
    /// The engine's force, against its usual one.
    pub power: f32,
    /// A bit for each of [`CarDef::mounts`] whose tyre is flat.
    pub flat_tyres: u8,
    /// Whether the parking brake holds every wheel.
    pub parked: bool,
    /// A body that it tows or is towed by, which its wheels do not stand on.
    pub hitched: Option<EntityId>,
}

impl Default for Conditions {
    fn default() -> Self {
        Self { grip: 1.0, power: 1.0, flat_tyres: 0, parked: false, hitched: None }
    }
}

/// What a car has besides its body.
///
/// ```
/// use tickhost_core::EntityId;
/// use tickhost_core::math::{Pose, vec3};
/// use tickhost_level::{Block, Level};
/// use tickhost_physics::{BodyState, Car, CarDef, Conditions, Controls, Scenery, World};
///
/// let mut level = Level::new("Yard");
/// level.boxes.push(Block { pos: vec3(0.0, -0.5, 0.0), size: vec3(40.0, 1.0, 40.0), ..Block::default() });
/// let (scenery, mut world) = (Scenery::new(&level), World::new(1.0 / 60.0));
///
/// let (id, def, mut car) = (EntityId::FIRST, CarDef::compact(), Car::default());
/// world.add(id, &def.body, BodyState::at(def.parked(Pose::default())));
/// let controls = Controls { throttle: 1.0, ..Controls::default() };
/// for _ in 0..60 {
///     car.drive((id, &def), (controls, Conditions::default()), &mut world, &scenery);
///     world.step(&scenery);
/// }
/// assert!(world.state(id).unwrap().vel.z > 4.0);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Car {
    /// The angle of the front wheels.
    pub steering_rad: f32,
    /// Whether a tyre slid in the last step.
    pub skidding: bool,
    /// Whether one was given more than it could put down.
    pub wheelspin: bool,
    /// Whether no wheel touched anything.
    pub airborne: bool,
}

impl Car {
    /// Sets the forces on the body `id` for the world's next step.
    pub fn drive(
        &mut self,
        (id, def): (EntityId, &CarDef),
        (controls, conditions): (Controls, Conditions),
        world: &mut World,
        scenery: &Scenery,
    ) {
        let Some(index) = world.index(id) else { return };
        let (state, dt, gravity) =
            (BodyState::of(world.rigid(index)), world.tick_s(), world.gravity());
        let local_vel = state.pose.rot.conjugate() * state.vel;
        self.steer(def, controls, local_vel, dt);
        (self.skidding, self.wheelspin) = (false, false);
        if state.resting && controls.throttle == 0.0 {
            // If it is hit in the coming step, its springs are already carrying it.
            let carried = -gravity * def.body.mass_kg;
            if world.rigid(index).user_force() != carried {
                set_forces(world, index, carried, Vec3::ZERO);
            }
            return;
        }
        let (contacts, on_body) = touch(def, (index, &state), &conditions, world, scenery);

        // Forces and torques are for each kilogram until the end.
        let speed_m_s = state.vel.length();
        let drag = def.power_w_kg / (def.top_speed_m_s * def.top_speed_m_s * def.top_speed_m_s);
        let (mut force, mut torque) = (-state.vel * speed_m_s * drag, Vec3::ZERO);
        let touching = contacts.iter().flatten().count() as f32;
        self.airborne = touching == 0.0;
        let weight = gravity / math::max(touching, 1.0);
        let tyres = Tyres { def, controls, conditions: &conditions, state: &state, weight, dt };
        for contact in contacts.iter().flatten() {
            let load = spring(def, contact);
            let tyre = tyres.force(self, contact, load);
            let height = contact.normal * contact.arm.dot(contact.normal);
            force += contact.normal * load + tyre;
            torque += contact.arm.cross(contact.normal * load);
            torque += (contact.arm - height * (1.0 - def.lean)).cross(tyre);
        }
        set_forces(world, index, force * def.body.mass_kg, torque * def.body.mass_kg);
        // Rapier knows nothing of the wheels, so it would leave a car asleep on what has gone.
        if controls.throttle != 0.0 || on_body {
            world.rigid_mut(index).wake_up(true);
        }
    }

    /// Turns the wheels no further than the tyres can follow, and a little into a slide.
    fn steer(&mut self, def: &CarDef, controls: Controls, local_vel: Vec3, dt: f32) {
        let limit = def.steering_limit_rad(local_vel.z);
        let slide = if local_vel.z > 5.0 { local_vel.x / local_vel.z } else { 0.0 };
        let into_slide = (slide - slide.clamp(-0.2, 0.2)) * 0.7;
        let lock = def.steering_lock_rad;
        let target = (controls.steer * limit + into_slide).clamp(-lock, lock);
        let sweep = math::max(limit + into_slide.abs(), self.steering_rad.abs());
        self.steering_rad =
            math::approach(self.steering_rad, target, sweep / def.steering_time_s * dt);
    }

    /// Where the body `id` could be put back on its wheels: the nearest free ground within a few metres.
    pub fn upright_spot(
        (id, def): (EntityId, &CarDef),
        world: &mut World,
        scenery: &Scenery,
    ) -> Option<Pose> {
        let BodyState { pose, .. } = world.state(id)?;
        let (yaw, eye) = (pose.yaw(), pose.pos + Vec3::Y * 0.3);
        let ways = (0..8).map(|way| math::heading(yaw + math::PI + way as f32 * math::TAU / 8.0));
        let rings = [2.5, 5.0, 8.0].into_iter().flat_map(|m| ways.clone().map(move |way| (way, m)));
        [(Vec3::Z, 0.0)].into_iter().chain(rings).find_map(|(way, distance_m)| {
            if scenery.cast_ray(eye, way, distance_m).is_some() {
                return None;
            }
            let above = eye + way * distance_m;
            let ground =
                scenery.cast_ray(above, Vec3::NEG_Y, 6.0).filter(|it| it.normal.y > 0.8)?;
            let tilt = math::Quat::from_rotation_arc(Vec3::Y, ground.normal);
            let pos = above - Vec3::Y * (ground.distance - 0.15);
            let spot = def.parked(Pose { pos, rot: tilt * math::Quat::from_rotation_y(yaw) });
            world.has_room(scenery, (&def.body.parts, spot), Some(id)).then_some(spot)
        })
    }
}

fn set_forces(world: &mut World, index: usize, force: Vec3, torque: Vec3) {
    let body = world.rigid_mut(index);
    body.reset_forces(false);
    body.reset_torques(false);
    body.add_force(force, false);
    body.add_torque(torque, false);
}

//! A ray-cast car. Its suspension and tyres keep no state from one step to the next, so a body's
//! state and a steering angle are all that a client needs to predict it.

use serde::{Deserialize, Serialize};
use tickhost_core::EntityId;
use tickhost_core::math::{self, Pose, Vec3, vec3};

use crate::shapes::{Cuboid, first_hit};
use crate::{BodyDef, BodyState, Part, Scenery, World};

/// Wheels roll over bodies at least this heavy. Lighter ones are for the bumper.
const CARRYING_KG: f32 = 400.0;
/// Below this speed an idle car holds its brakes, and the opposite pedal drives instead of braking.
const CRAWL_M_S: f32 = 1.0;
/// How fast a tyre takes up a slip, a second. It is capped so that a step never overshoots.
const TYRE_RESPONSE_PER_S: f32 = 24.0;
/// Tyre forces act this share of the way from the centre of mass down to the road. The real lever
/// would roll a car over at the grip that makes it fun.
const LEAN: f32 = 0.45;

/// The build and the tuning of a car. It faces its own +Z.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct CarDef {
    /// Its body.
    pub body: BodyDef,
    /// From its middle to a wheel, sideways.
    pub half_track_m: f32,
    /// From its middle to an axle.
    pub half_wheelbase_m: f32,
    /// The height of its origin at rest.
    pub ride_height_m: f32,
    /// How often it would bounce in a second, with no dampers.
    pub suspension_hz: f32,
    /// From zero for no dampers to one for no bounce.
    pub damping_ratio: f32,
    /// Its acceleration at low speed.
    pub acceleration_m_s2: f32,
    /// Its power, which limits the acceleration at speed.
    pub power_w_kg: f32,
    /// The speed at which drag takes all of that power.
    pub top_speed_m_s: f32,
    /// Its top speed backwards.
    pub reverse_speed_m_s: f32,
    /// Its deceleration on the brakes.
    pub braking_m_s2: f32,
    /// Its deceleration with no pedal down.
    pub coasting_m_s2: f32,
    /// The friction of the front and of the rear tyres. More at the rear keeps it from spinning.
    pub grip: [f32; 2],
    /// The friction of the rear tyres under the handbrake.
    pub handbrake_grip: f32,
    /// The front wheels' greatest angle.
    pub steering_lock_rad: f32,
    /// How long they take to turn from straight to the limit.
    pub steering_time_s: f32,
}

impl CarDef {
    /// A lively hatchback, 4.2 m long.
    pub fn compact() -> Self {
        let mut body = BodyDef::cuboid(vec3(0.9, 0.32, 2.1), 1200.0);
        body.parts.push(Part::new(vec3(0.0, 0.58, -0.2), vec3(0.78, 0.26, 1.0)));
        (body.centre_of_mass, body.inertia_m2) = (vec3(0.0, -0.15, 0.0), vec3(1.7, 1.6, 0.6));
        (body.friction, body.spin_damping_per_s, body.rounding_m) = (0.0, 0.5, 0.25);
        Self {
            body,
            half_track_m: 0.82,
            half_wheelbase_m: 1.35,
            ride_height_m: 0.62,
            suspension_hz: 1.5,
            damping_ratio: 0.55,
            acceleration_m_s2: 8.5,
            power_w_kg: 130.0,
            top_speed_m_s: 40.0,
            reverse_speed_m_s: 10.0,
            braking_m_s2: 13.0,
            coasting_m_s2: 1.0,
            grip: [1.55, 1.8],
            handbrake_grip: 0.6,
            steering_lock_rad: 0.6,
            steering_time_s: 0.18,
        }
    }

    /// Its pose when it is parked on the ground at `spot`.
    pub fn parked(&self, spot: Pose) -> Pose {
        Pose { pos: spot.pos + Vec3::Y * self.ride_height_m, rot: spot.rot }
    }
}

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

/// What a car has besides its body.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Car {
    /// The angle of the front wheels.
    pub steering_rad: f32,
    /// Whether a tyre slid in the last step.
    pub skidding: bool,
}

/// A wheel that touches something.
struct Contact {
    is_front: bool,
    /// From the centre of mass.
    arm: Vec3,
    normal: Vec3,
    /// The car's velocity there, over the ground's own.
    vel: Vec3,
    squeeze_m: f32,
}

impl Car {
    /// Sets the forces on the body `id` for the world's next step.
    pub fn drive(
        &mut self,
        (id, def): (EntityId, &CarDef),
        controls: Controls,
        world: &mut World,
        scenery: &Scenery,
    ) {
        let Some(index) = world.index(id) else { return };
        let (state, dt, gravity) =
            (BodyState::of(world.rigid(index)), world.tick_s(), world.gravity());
        let local_vel = state.pose.rot.conjugate() * state.vel;
        self.steer(def, controls, local_vel, dt);
        self.skidding = false;
        if state.resting && controls.throttle == 0.0 {
            // If it is hit in the coming step, its springs are already carrying it.
            let carried = -gravity * def.body.mass_kg;
            if world.rigid(index).user_force() != carried {
                set_forces(world, index, carried, Vec3::ZERO);
            }
            return;
        }
        let (contacts, on_body) = touch(def, (index, &state), world, scenery);

        // Forces and torques are for each kilogram until the end.
        let speed_m_s = state.vel.length();
        let drag = def.power_w_kg / (def.top_speed_m_s * def.top_speed_m_s * def.top_speed_m_s);
        let (mut force, mut torque) = (-state.vel * speed_m_s * drag, Vec3::ZERO);
        let touching = contacts.iter().flatten().count() as f32;
        for contact in contacts.iter().flatten() {
            let load = spring(def, contact);
            let pull = (gravity / touching, math::min(TYRE_RESPONSE_PER_S, 0.5 / dt));
            let tyre = self.tyre(def, (controls, &state), contact, load, pull);
            let height = contact.normal * contact.arm.dot(contact.normal);
            force += contact.normal * load + tyre;
            torque += contact.arm.cross(contact.normal * load);
            torque += (contact.arm - height * (1.0 - LEAN)).cross(tyre);
        }
        set_forces(world, index, force * def.body.mass_kg, torque * def.body.mass_kg);
        // Rapier knows nothing of the wheels, so it would leave a car asleep on what has gone.
        if controls.throttle != 0.0 || on_body {
            world.rigid_mut(index).wake_up(true);
        }
    }

    /// Turns the wheels no further than the tyres can follow, and a little into a slide.
    fn steer(&mut self, def: &CarDef, controls: Controls, local_vel: Vec3, dt: f32) {
        let cornering = def.grip[0] * 9.81 * def.half_wheelbase_m * 2.0;
        let useful = cornering / math::max(local_vel.z * local_vel.z, 1.0) + 0.02;
        let limit = math::min(useful, def.steering_lock_rad);
        let slide = if local_vel.z > 5.0 { local_vel.x / local_vel.z } else { 0.0 };
        let into_slide = (slide - slide.clamp(-0.2, 0.2)) * 0.7;
        let lock = def.steering_lock_rad;
        let target = (controls.steer * limit + into_slide).clamp(-lock, lock);
        let sweep = math::max(limit + into_slide.abs(), self.steering_rad.abs());
        self.steering_rad =
            math::approach(self.steering_rad, target, sweep / def.steering_time_s * dt);
    }

    /// The force of one tyre along the ground. `weight` is its share of gravity.
    fn tyre(
        &mut self,
        def: &CarDef,
        (controls, state): (Controls, &BodyState),
        contact: &Contact,
        load: f32,
        (weight, response_per_s): (Vec3, f32),
    ) -> Vec3 {
        let aim = if contact.is_front { math::heading(self.steering_rad) } else { Vec3::Z };
        let ahead =
            (state.pose.rot * aim).reject_from_normalized(contact.normal).normalize_or_zero();
        let aside = contact.normal.cross(ahead);
        // What would stop the wheel's motion along a direction, and hold it there on a slope.
        let hold = |way: Vec3| -contact.vel.dot(way) * response_per_s / 4.0 - weight.dot(way);
        let brake = |m_s2: f32| hold(ahead).clamp(-m_s2 / 4.0, m_s2 / 4.0);

        let (speed_m_s, throttle) = (state.vel.dot(state.pose.rot * Vec3::Z), controls.throttle);
        let locked = controls.handbrake && !contact.is_front;
        let along = if locked {
            brake(def.braking_m_s2 * 0.6)
        } else if throttle * speed_m_s < 0.0 && speed_m_s.abs() > CRAWL_M_S {
            brake(def.braking_m_s2 * throttle.abs())
        } else if throttle > 0.0 {
            let power = def.power_w_kg / math::max(speed_m_s, 1.0);
            throttle * math::min(def.acceleration_m_s2, power) / 4.0
        } else if throttle < 0.0 {
            let headroom = ((def.reverse_speed_m_s + speed_m_s) / 2.0).clamp(0.0, 1.0);
            throttle * def.acceleration_m_s2 * 0.75 * headroom / 4.0
        } else {
            let slow = (2.0 - speed_m_s.abs() / CRAWL_M_S).clamp(0.0, 1.0);
            brake(def.coasting_m_s2 + def.braking_m_s2 * slow)
        };

        let grip =
            if locked { def.handbrake_grip } else { def.grip[usize::from(!contact.is_front)] };
        let slip_m_s = if locked { contact.vel.length() } else { contact.vel.dot(aside).abs() };
        self.skidding |= slip_m_s > 2.5;
        (ahead * along + aside * hold(aside)).clamp_length_max(grip * load)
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

/// How far the springs sink under the car's own weight.
fn sag_m(def: &CarDef) -> f32 {
    let pulse = def.suspension_hz * math::TAU;
    9.81 / (pulse * pulse)
}

/// The force of one wheel's spring and damper, which stiffens towards the end of its travel.
fn spring(def: &CarDef, contact: &Contact) -> f32 {
    let (pulse, sag_m) = (def.suspension_hz * math::TAU, sag_m(def));
    let squeeze_m = contact.squeeze_m + 2.0 * math::max(0.0, contact.squeeze_m - 2.0 * sag_m);
    // The damper fades in, so that the tick on which a wheel lands hardly matters.
    let landed = math::min(contact.squeeze_m / sag_m * 2.0, 1.0);
    let damper = -contact.vel.dot(contact.normal) * 2.0 * def.damping_ratio * pulse * landed;
    math::max(0.0, squeeze_m * pulse * pulse + damper) / 4.0
}

/// Casts the wheels' rays. It also says whether any of them found a body.
fn touch(
    def: &CarDef,
    (index, state): (usize, &BodyState),
    world: &mut World,
    scenery: &Scenery,
) -> ([Option<Contact>; 4], bool) {
    let (pose, length_m) = (state.pose, def.ride_height_m + sag_m(def));
    let (down, centre) = (pose.rot * Vec3::NEG_Y, pose.to_world(def.body.centre_of_mass));
    let swept = Pose { pos: pose.pos + down * length_m / 2.0, ..pose };
    let half = vec3(def.half_track_m, length_m / 2.0, def.half_wheelbase_m);
    let area = (swept.pos, Cuboid::new(swept, half).aabb().half_extents());
    let nearby = world.gather_where(scenery, area, |other, kg| other != index && kg >= CARRYING_KG);

    let mut on_body = false;
    let contacts = [(1.0, 1.0), (-1.0, 1.0), (1.0, -1.0), (-1.0, -1.0)].map(|(x, z)| {
        let mount = pose.to_world(half * vec3(x, 0.0, z));
        let shapes = nearby.scenery.iter().chain(&nearby.parts);
        let (shape, hit) = first_hit(shapes, (mount, down), length_m)?;
        // A ray that grazes a wall or a kerb's face finds nothing to stand on there.
        let normal = if hit.normal.dot(down) < -0.5 { hit.normal } else { return None };
        let point = mount + down * hit.distance;
        let body = shape.checked_sub(nearby.scenery.len()).map(|part| nearby.owners[part]);
        on_body |= body.is_some();
        let ground_vel = body.map_or(Vec3::ZERO, |body| world.rigid(body).velocity_at_point(point));
        let vel = state.vel + state.spin.cross(point - centre) - ground_vel;
        let (arm, squeeze_m) = (point - centre, length_m - hit.distance);
        Some(Contact { is_front: z > 0.0, arm, normal, vel, squeeze_m })
    });
    world.recycle(nearby);
    (contacts, on_body)
}

use tickhost_core::math::{self, Pose, Vec3, vec3};

use crate::{BodyDef, Part};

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
    /// How far ahead of its origin the point midway between its axles is.
    pub axle_shift_m: f32,
    /// The height of its origin at rest.
    pub ride_height_m: f32,
    /// How often it would bounce in a second, with no dampers.
    pub suspension_hz: f32,
    /// From zero for no dampers to one for no bounce.
    pub damping_ratio: f32,
    /// Its acceleration at low speed.
    pub acceleration_m_s2: f32,
    /// The share of that which goes through the front wheels.
    pub front_drive: f32,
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
    /// Tyre forces act this share of the way from the centre of mass down to the road. The real lever
    /// would roll a car over at the grip that makes it fun.
    pub lean: f32,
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
            axle_shift_m: 0.0,
            ride_height_m: 0.62,
            suspension_hz: 1.5,
            damping_ratio: 0.55,
            acceleration_m_s2: 8.5,
            front_drive: 0.5,
            power_w_kg: 130.0,
            top_speed_m_s: 40.0,
            reverse_speed_m_s: 10.0,
            braking_m_s2: 13.0,
            coasting_m_s2: 1.0,
            grip: [1.55, 1.8],
            handbrake_grip: 0.6,
            lean: 0.45,
            steering_lock_rad: 0.6,
            steering_time_s: 0.18,
        }
    }

    /// Where its wheels' springs are mounted: front left, front right, rear left, rear right.
    pub fn mounts(&self) -> [Vec3; 4] {
        [(1.0, 1.0), (-1.0, 1.0), (1.0, -1.0), (-1.0, -1.0)].map(|(x, z)| {
            vec3(x * self.half_track_m, 0.0, z * self.half_wheelbase_m + self.axle_shift_m)
        })
    }

    /// The angle of its front wheels at full steering, which is no more than its tyres can follow.
    pub fn steering_limit_rad(&self, speed_m_s: f32) -> f32 {
        let cornering = self.grip[0] * 9.81 * self.half_wheelbase_m * 2.0;
        math::min(cornering / math::max(speed_m_s * speed_m_s, 1.0) + 0.02, self.steering_lock_rad)
    }

    /// Its pose when it is parked on the ground at `spot`.
    pub fn parked(&self, spot: Pose) -> Pose {
        Pose { pos: spot.pos + Vec3::Y * self.ride_height_m, rot: spot.rot }
    }
}

//! What both sides are given: a level, the movers' routes and builds, and the rules of a run.

use serde::{Deserialize, Serialize};
use tickhost_core::math::Vec3;
use tickhost_level::Level;
use tickhost_physics::{CarDef, MoverDef, Part};

use crate::law::Law;

#[derive(Serialize, Deserialize)]
pub(crate) struct Scene {
    pub(crate) level: Level,
    pub(crate) cars: Vec<Route>,
    pub(crate) walkers: Vec<Route>,
    pub(crate) law: Law,
    pub(crate) car: CarBuild,
    pub(crate) walker: WalkerBuild,
    pub(crate) run: Run,
    pub(crate) precision: Precision,
}

/// A loop that one mover follows for ever.
#[derive(Serialize, Deserialize)]
pub(crate) struct Route {
    /// On the ground.
    pub(crate) start: Vec3,
    pub(crate) start_yaw: f32,
    /// Their heights mean nothing.
    pub(crate) points: Vec<Vec3>,
    pub(crate) speed_m_s: f32,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Run {
    pub(crate) tick_hz: u16,
    pub(crate) snapshot_hz: u16,
    pub(crate) rtt_ms: f32,
    /// Nothing is measured on these.
    pub(crate) warm_up_ticks: u32,
    pub(crate) measured_ticks: u32,
}

pub(crate) const RUN: Run =
    Run { tick_hz: 60, snapshot_hz: 20, rtt_ms: 150.0, warm_up_ticks: 300, measured_ticks: 1800 };

/// The steps that values are sent in.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Precision {
    pub(crate) position_m: f64,
    pub(crate) angle_rad: f64,
    pub(crate) velocity_m_s: f64,
}

pub(crate) const PRECISION: Precision =
    Precision { position_m: 0.004, angle_rad: 0.2f64.to_radians(), velocity_m_s: 0.06 };

/// What the peer needs to build the engine's car.
#[derive(Serialize, Deserialize)]
pub(crate) struct CarBuild {
    parts: Vec<Part>,
    mass_kg: f32,
    centre_of_mass: Vec3,
    inertia_m2: Vec3,
    spin_damping_per_s: f32,
    half_track_m: f32,
    half_wheelbase_m: f32,
    ride_height_m: f32,
    suspension_hz: f32,
    damping_ratio: f32,
    acceleration_m_s2: f32,
    braking_m_s2: f32,
    grip: [f32; 2],
    steering_lock_rad: f32,
    steering_time_s: f32,
}

impl From<CarDef> for CarBuild {
    fn from(def: CarDef) -> Self {
        Self {
            parts: def.body.parts,
            mass_kg: def.body.mass_kg,
            centre_of_mass: def.body.centre_of_mass,
            inertia_m2: def.body.inertia_m2,
            spin_damping_per_s: def.body.spin_damping_per_s,
            half_track_m: def.half_track_m,
            half_wheelbase_m: def.half_wheelbase_m,
            ride_height_m: def.ride_height_m,
            suspension_hz: def.suspension_hz,
            damping_ratio: def.damping_ratio,
            acceleration_m_s2: def.acceleration_m_s2,
            braking_m_s2: def.braking_m_s2,
            grip: def.grip,
            steering_lock_rad: def.steering_lock_rad,
            steering_time_s: def.steering_time_s,
        }
    }
}

/// What the peer needs to build the engine's character.
#[derive(Serialize, Deserialize)]
pub(crate) struct WalkerBuild {
    radius_m: f32,
    height_m: f32,
    step_m: f32,
    slope_limit_cos: f32,
    gravity_m_s2: f32,
}

impl From<MoverDef> for WalkerBuild {
    fn from(def: MoverDef) -> Self {
        let MoverDef { radius_m, height_m, step_m, slope_limit_cos, gravity_m_s2, .. } = def;
        Self { radius_m, height_m, step_m, slope_limit_cos, gravity_m_s2 }
    }
}

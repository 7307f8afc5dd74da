//! The force of a tyre along the ground.

use tickhost_core::math::{self, Vec3};

use super::wheels::Contact;
use super::{Car, CarDef, Conditions, Controls};
use crate::BodyState;

/// Below this speed an idle car holds its brakes, and the opposite pedal drives instead of braking.
const CRAWL_M_S: f32 = 1.0;
/// How fast a tyre takes up a slip, a second. It is capped so that a step never overshoots.
const RESPONSE_PER_S: f32 = 24.0;
const FLAT_GRIP: f32 = 0.55;
/// What one flat tyre takes from the car's speed in a second, as a share of it.
const FLAT_DRAG_PER_S: f32 = 0.055;
/// A tyre that is given this much more than it can put down is seen and heard to spin.
const SPINS_AT: f32 = 1.15;

/// What all four tyres have in common in one step.
pub(super) struct Tyres<'a> {
    pub(super) def: &'a CarDef,
    pub(super) controls: Controls,
    pub(super) conditions: &'a Conditions,
    pub(super) state: &'a BodyState,
    /// One tyre's share of gravity.
    pub(super) weight: Vec3,
    pub(super) dt: f32,
}

impl Tyres<'_> {
    /// For each kilogram of the car.
    pub(super) fn force(&self, car: &mut Car, contact: &Contact, load: f32) -> Vec3 {
        let Self { def, controls, conditions, state, .. } = *self;
        let aim = if contact.is_front { math::heading(car.steering_rad) } else { Vec3::Z };
        let ahead =
            (state.pose.rot * aim).reject_from_normalized(contact.normal).normalize_or_zero();
        let aside = contact.normal.cross(ahead);
        // What would stop the wheel's motion along a direction, and hold it there on a slope.
        let response_per_s = math::min(RESPONSE_PER_S, 0.5 / self.dt);
        let hold = |way: Vec3| -contact.vel.dot(way) * response_per_s / 4.0 - self.weight.dot(way);
        let brake = |m_s2: f32| hold(ahead).clamp(-m_s2 / 4.0, m_s2 / 4.0);

        let (speed_m_s, throttle) = (state.vel.dot(state.pose.rot * Vec3::Z), controls.throttle);
        let braking_m_s2 = def.braking_m_s2 * conditions.grip;
        let slow = (2.0 - speed_m_s.abs() / CRAWL_M_S).clamp(0.0, 1.0);
        let locked = controls.handbrake && !contact.is_front && !conditions.parked;
        let (braked, driven) = if conditions.parked {
            (brake(braking_m_s2 * (0.6 + 2.0 * slow)), 0.0)
        } else if locked {
            (brake(braking_m_s2 * 0.6), 0.0)
        } else if throttle * speed_m_s < 0.0 && speed_m_s.abs() > CRAWL_M_S {
            (brake(braking_m_s2 * throttle.abs()), 0.0)
        } else if throttle != 0.0 {
            let share = if contact.is_front { def.front_drive } else { 1.0 - def.front_drive };
            (0.0, self.thrust_m_s2(speed_m_s) * share / 2.0)
        } else {
            (brake(def.coasting_m_s2 + def.braking_m_s2 * slow), 0.0)
        };
        let flat = if contact.is_flat { contact.vel.dot(ahead) * FLAT_DRAG_PER_S } else { 0.0 };

        let grip =
            if locked { def.handbrake_grip } else { def.grip[usize::from(!contact.is_front)] };
        let dry_limit = grip * load * if contact.is_flat { FLAT_GRIP } else { 1.0 };
        // The engine's traction loses half of what the rest does.
        let (limit, traction) =
            (dry_limit * conditions.grip, dry_limit * (1.0 + conditions.grip) / 2.0);
        let stretch = if driven == 0.0 { 1.0 } else { (1.0 / conditions.grip + 1.0) / 2.0 };
        let spins = driven.abs() > traction * SPINS_AT;
        let slip_m_s = if locked { contact.vel.length() } else { contact.vel.dot(aside).abs() };
        car.skidding |= slip_m_s > 2.5;
        car.wheelspin |= spins;
        let along = braked + driven.clamp(-traction * SPINS_AT, traction * SPINS_AT) / stretch;
        let force = (ahead * along + aside * hold(aside)).clamp_length_max(limit);
        force + ahead * (force.dot(ahead) * (stretch - 1.0) - flat)
    }

    fn thrust_m_s2(&self, speed_m_s: f32) -> f32 {
        let (def, throttle) = (self.def, self.controls.throttle);
        let most = if throttle > 0.0 {
            math::min(def.acceleration_m_s2, def.power_w_kg / math::max(speed_m_s, 1.0))
        } else {
            let headroom = ((def.reverse_speed_m_s + speed_m_s) / 2.0).clamp(0.0, 1.0);
            def.acceleration_m_s2 * 0.75 * headroom
        };
        throttle * most * self.conditions.power
    }
}

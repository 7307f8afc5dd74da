//! From a driver's hands to the wheels.

use tickhost_core::EntityId;
use tickhost_core::math::Vec3;
use tickhost_physics::{Conditions, Controls};

use super::Vehicle;
use super::classes::Feature;
use crate::schema::Condition;
use crate::{City, CityInput, CityMap, FULL};

const BOOST_POWER: f32 = 1.7;
/// How long a full boost lasts, and how long it takes to come back.
const BOOST_S: f32 = 4.0;
const RECHARGE_S: f32 = 16.0;
/// An empty one does not fire again below this.
const RELIGHTS_AT: u16 = FULL / 5;

impl Vehicle {
    /// Takes its driver's input.
    pub(crate) fn obey(
        &mut self,
        CityInput { throttle, steer, handbrake, boost, siren, .. }: CityInput,
    ) {
        let is_sound = self.condition == Condition::Sound;
        let has_boost = self.boost > if self.boosting { 0 } else { RELIGHTS_AT };
        self.controls = Controls { throttle, steer, handbrake };
        self.boosting = boost && throttle > 0.0 && has_boost && is_sound;
        self.siren = siren && is_sound && self.build().spec.features.contains(&Feature::Siren);
    }
}

pub(crate) fn drive(city: &mut City, map: &CityMap) {
    let (dt, mut rig) = (city.world.tick_s(), None::<(EntityId, f32, bool)>);
    let share = |seconds: f32| (f32::from(FULL) * dt / seconds).round() as u16;
    for (&id, it) in &mut city.vehicles {
        // A trailer has the id after its rig's, and brakes with that.
        if let Some((_, throttle, attended)) = rig.filter(|&(id, ..)| it.towed_by == Some(id)) {
            (it.controls.throttle, it.attended) = (throttle, attended);
        }
        if !it.attended {
            it.obey(CityInput::default());
        }
        rig = Some((id, it.controls.throttle, it.attended));
        it.boosting &= it.boost > 0;
        it.fuel_ticks = it.fuel_ticks.saturating_sub(1);
        let recharge = share(RECHARGE_S) * if it.fuel_ticks > 0 { 2 } else { 1 };
        it.boost = match it.boosting {
            true => it.boost.saturating_sub(share(BOOST_S)),
            false => it.boost.saturating_add(recharge).min(FULL),
        };

        let (def, mut conditions) = (it.def(), Conditions::default());
        it.speed_m_s = 0.0;
        if let Some(state) = city.world.state(id).filter(|state| !state.resting) {
            it.speed_m_s = state.vel.length();
            let wheels = state.pose.pos - Vec3::Y * def.ride_height_m;
            conditions.grip = city.sky.grip(map.ground.surface(wheels));
        }
        conditions.power = match it.condition {
            Condition::Sound if it.boosting => BOOST_POWER,
            Condition::Sound => 1.0,
            _ => 0.0,
        };
        conditions.parked = !it.attended || it.condition != Condition::Sound;
        (conditions.flat_tyres, conditions.hitched) = (it.flats, it.partner());
        it.car.drive((id, def), (it.controls, conditions), &mut city.world, &map.scenery);
    }
}

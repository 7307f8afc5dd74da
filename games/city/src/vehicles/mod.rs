//! Cars.

use serde::{Deserialize, Serialize};
use tickhost_core::math::Pose;
use tickhost_core::{Entity, EntityId, View};
use tickhost_physics::{BodyState, Car, Controls, World};

use crate::schema::vehicle;
use crate::{City, CityMap};

const PAINTS: usize = 8;
/// A reset stops a car dead, so it is no brake for one that is going faster than this.
const RESET_SPEED_M_S: f32 = 8.0;

/// The controls of a car with nobody at the wheel.
pub(crate) const PARKED: Controls = Controls { throttle: 0.0, steer: 0.0, handbrake: true };

#[derive(Serialize, Deserialize)]
pub(crate) struct Vehicle {
    car: Car,
    pub(crate) controls: Controls,
    /// Set from when a player starts to get in until they are out.
    pub(crate) driver: Option<EntityId>,
    paint: u8,
    /// Where the level parks it.
    home: Pose,
    warps: u8,
}

impl Vehicle {
    /// Puts it back on its wheels, if it is slow and there is room.
    pub(crate) fn reset(&mut self, id: EntityId, world: &mut World, map: &CityMap) {
        let slow = world.state(id).is_some_and(|state| state.vel.length() < RESET_SPEED_M_S);
        if slow && self.car.reset((id, &map.compact), world, &map.scenery) {
            self.warps = self.warps.wrapping_add(1);
        }
    }

    pub(crate) fn write(&self, id: EntityId, world: &World, view: &mut View) {
        let Some(BodyState { pose, vel, spin, resting }) = world.state(id) else { return };
        view.add(id, vehicle::KIND)
            .always(self.driver.is_some())
            .set(vehicle::POS, pose.pos)
            .set(vehicle::ROT, pose.rot)
            .set(vehicle::VEL, vel)
            .set(vehicle::SPIN, spin)
            .set(vehicle::STEER, self.car.steering_rad)
            .set(vehicle::WHEEL, self.controls.steer)
            .set(vehicle::THROTTLE, self.controls.throttle)
            .set(vehicle::HANDBRAKE, self.controls.handbrake)
            .set(vehicle::DRIVER, self.driver)
            .set(vehicle::PAINT, self.paint)
            .set(vehicle::SKID, self.car.skidding)
            .set(vehicle::RESTING, resting)
            .set(vehicle::WARPS, self.warps);
    }

    pub(crate) fn read(it: Entity<'_>) -> (Self, BodyState) {
        let state = BodyState {
            pose: Pose { pos: it.get(vehicle::POS), rot: it.get(vehicle::ROT) },
            vel: it.get(vehicle::VEL),
            spin: it.get(vehicle::SPIN),
            resting: it.get(vehicle::RESTING),
        };
        let vehicle = Self {
            car: Car { steering_rad: it.get(vehicle::STEER), skidding: it.get(vehicle::SKID) },
            controls: Controls {
                throttle: it.get(vehicle::THROTTLE),
                steer: it.get(vehicle::WHEEL),
                handbrake: it.get(vehicle::HANDBRAKE),
            },
            driver: it.get(vehicle::DRIVER),
            paint: it.get(vehicle::PAINT),
            home: state.pose,
            warps: it.get(vehicle::WARPS),
        };
        (vehicle, state)
    }
}

/// Lays out the level's cars.
pub(crate) fn park(city: &mut City, map: &CityMap) {
    for (index, spot) in map.cars.iter().take(map.rules.cars.unwrap_or(usize::MAX)).enumerate() {
        let (id, home) = (city.next_id.take(), map.compact.parked(spot.pose()));
        city.world.add(id, &map.compact.body, BodyState::at(home));
        let (car, paint) = (Car::default(), (index % PAINTS) as u8);
        let vehicle = Vehicle { car, controls: PARKED, driver: None, paint, home, warps: 0 };
        city.vehicles.insert(id, vehicle);
    }
}

/// Empties every car, and parks it where it started.
pub(crate) fn send_home(city: &mut City) {
    for (&id, it) in &mut city.vehicles {
        city.world.set_state(id, BodyState::at(it.home));
        (it.car, it.controls, it.driver) = (Car::default(), PARKED, None);
        it.warps = it.warps.wrapping_add(1);
    }
}

pub(crate) fn drive(city: &mut City, map: &CityMap) {
    for (&id, it) in &mut city.vehicles {
        it.car.drive((id, &map.compact), it.controls, &mut city.world, &map.scenery);
    }
}

/// Brings back those that have left the world, with whoever is in them.
pub(crate) fn rescue(city: &mut City, map: &CityMap) {
    for (&id, it) in &mut city.vehicles {
        if city.world.state(id).is_some_and(|state| map.scenery.is_outside(state.pose.pos)) {
            city.world.set_state(id, BodyState::at(it.home));
            // Something else may stand in its place by now.
            it.car.reset((id, &map.compact), &mut city.world, &map.scenery);
            it.warps = it.warps.wrapping_add(1);
            city.out_of_world += 1;
        }
    }
}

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
/// A reset takes this long, so that a client hears which spot the host chose before it moves there.
const RESET_S: f32 = 0.6;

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
    /// Where it is about to be put back on its wheels, and in how many ticks.
    reset: Option<(Pose, u8)>,
    warps: u8,
}

impl Vehicle {
    /// Starts to put it back on its wheels, if it is slow and there is room.
    pub(crate) fn reset(&mut self, id: EntityId, world: &mut World, map: &CityMap) {
        let slow = world.state(id).is_some_and(|state| state.vel.length() < RESET_SPEED_M_S);
        if slow && self.reset.is_none() {
            let spot = Car::upright_spot((id, &map.compact), world, &map.scenery);
            self.reset = spot.map(|spot| (spot, (RESET_S / world.tick_s()).ceil() as u8));
        }
    }

    fn put(&mut self, id: EntityId, pose: Pose, world: &mut World) {
        world.set_state(id, BodyState::at(pose));
        (self.car, self.reset, self.warps) = (Car::default(), None, self.warps.wrapping_add(1));
    }

    pub(crate) fn write(&self, id: EntityId, world: &World, view: &mut View) {
        let Some(BodyState { pose, vel, spin, resting }) = world.state(id) else { return };
        let (reset_to, reset_ticks) = self.reset.unwrap_or_default();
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
            .set(vehicle::RESET_TICKS, reset_ticks)
            .set(vehicle::RESET_POS, reset_to.pos)
            .set(vehicle::RESET_ROT, reset_to.rot)
            .set(vehicle::WARPS, self.warps);
    }

    pub(crate) fn read(it: Entity<'_>) -> (Self, BodyState) {
        let state = BodyState {
            pose: Pose { pos: it.get(vehicle::POS), rot: it.get(vehicle::ROT) },
            vel: it.get(vehicle::VEL),
            spin: it.get(vehicle::SPIN),
            resting: it.get(vehicle::RESTING),
        };
        let reset_to = Pose { pos: it.get(vehicle::RESET_POS), rot: it.get(vehicle::RESET_ROT) };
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
            reset: Some((reset_to, it.get(vehicle::RESET_TICKS))).filter(|(_, ticks)| *ticks > 0),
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
        let vehicle =
            Vehicle { car, controls: PARKED, driver: None, paint, home, reset: None, warps: 0 };
        city.vehicles.insert(id, vehicle);
    }
}

/// Empties every car, and parks it where it started.
pub(crate) fn send_home(city: &mut City) {
    for (&id, it) in &mut city.vehicles {
        it.put(id, it.home, &mut city.world);
        (it.controls, it.driver) = (PARKED, None);
    }
}

pub(crate) fn drive(city: &mut City, map: &CityMap) {
    for (&id, it) in &mut city.vehicles {
        match &mut it.reset {
            &mut Some((spot, 1)) => it.put(id, spot, &mut city.world),
            Some((_, ticks)) => *ticks -= 1,
            None => {}
        }
        it.car.drive((id, &map.compact), it.controls, &mut city.world, &map.scenery);
    }
}

/// Brings back those that have left the world, with whoever is in them.
pub(crate) fn rescue(city: &mut City, map: &CityMap) {
    for (&id, it) in &mut city.vehicles {
        if city.world.state(id).is_some_and(|state| map.scenery.is_outside(state.pose.pos)) {
            city.world.set_state(id, BodyState::at(it.home));
            // Something else may stand in its place by now.
            let spot = Car::upright_spot((id, &map.compact), &mut city.world, &map.scenery);
            it.put(id, spot.unwrap_or(it.home), &mut city.world);
            city.out_of_world += 1;
        }
    }
}

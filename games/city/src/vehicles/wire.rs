//! A vehicle as an entity.

use tickhost_core::math::Pose;
use tickhost_core::{Entity, EntityId, View};
use tickhost_physics::{BodyFields, BodyState, Car, Controls, World, body_fields};

use super::Vehicle;
use super::locks::Title;
use crate::schema::vehicle;

const BODY: BodyFields = body_fields!(vehicle);

impl Vehicle {
    pub(crate) fn write(&self, id: EntityId, world: &World, view: &mut View) {
        let Some(state) = world.state(id) else { return };
        let (reset_to, reset_ticks) = self.reset.unwrap_or_default();
        let mut entity = view.add(id, vehicle::KIND);
        BODY.write(&mut entity, state);
        entity
            .always(self.is_seen_afar)
            .set(vehicle::CLASS, self.class)
            .set(vehicle::PURSUIT, self.pursuit)
            .set(vehicle::TOWED_BY, self.towed_by)
            .set(vehicle::TRAILER, self.trailer)
            .set(vehicle::STEER, self.car.steering_rad)
            .set(vehicle::WHEEL, self.controls.steer)
            .set(vehicle::THROTTLE, self.controls.throttle)
            .set(vehicle::HANDBRAKE, self.controls.handbrake)
            .set(vehicle::DRIVER, self.driver)
            .set(vehicle::PAINT, self.paint)
            .set(vehicle::SKID, self.car.skidding)
            .set(vehicle::WHEELSPIN, self.car.wheelspin)
            .set(vehicle::AIRBORNE, self.car.airborne)
            .set(vehicle::FLATS, self.flats)
            .set(vehicle::BOOSTING, self.boosting)
            .set(vehicle::BOOST, self.boost)
            .set(vehicle::SIREN, self.siren)
            .set(vehicle::HEALTH, self.health)
            .set(vehicle::CONDITION, self.condition)
            .set(vehicle::BURNING, self.fire_ticks > 0)
            .set(vehicle::FIRE_TICKS, self.fire_ticks)
            .set(vehicle::BLAME, self.blame)
            .set(vehicle::OWNER, self.title.owner)
            .set(vehicle::OWNER_ID, self.title.player)
            .set(vehicle::LOCKED, self.title.is_locked)
            .set(vehicle::KEY, self.title.key)
            .set(vehicle::TRUNK_OPEN, self.is_trunk_open)
            .set(vehicle::LADEN, self.is_laden)
            .set(vehicle::FUELLED, self.fuel_ticks > 0)
            .set(vehicle::RESET_TICKS, reset_ticks)
            .set(vehicle::RESET_POS, reset_to.pos)
            .set(vehicle::RESET_ROT, reset_to.rot)
            .set(vehicle::WARPS, self.warps);
    }

    pub(crate) fn read(it: Entity<'_>) -> (Self, BodyState) {
        let reset_to = Pose { pos: it.get(vehicle::RESET_POS), rot: it.get(vehicle::RESET_ROT) };
        let vehicle = Self {
            towed_by: it.get(vehicle::TOWED_BY),
            trailer: it.get(vehicle::TRAILER),
            car: Car {
                steering_rad: it.get(vehicle::STEER),
                skidding: it.get(vehicle::SKID),
                wheelspin: it.get(vehicle::WHEELSPIN),
                airborne: it.get(vehicle::AIRBORNE),
            },
            controls: Controls {
                throttle: it.get(vehicle::THROTTLE),
                steer: it.get(vehicle::WHEEL),
                handbrake: it.get(vehicle::HANDBRAKE),
            },
            boosting: it.get(vehicle::BOOSTING),
            boost: it.get(vehicle::BOOST),
            siren: it.get(vehicle::SIREN),
            flats: it.get(vehicle::FLATS),
            health: it.get(vehicle::HEALTH),
            condition: it.get(vehicle::CONDITION),
            fire_ticks: it.get(vehicle::FIRE_TICKS),
            blame: it.get(vehicle::BLAME),
            reset: Some((reset_to, it.get(vehicle::RESET_TICKS))).filter(|(_, ticks)| *ticks > 0),
            warps: it.get(vehicle::WARPS),
            title: Title {
                owner: it.get(vehicle::OWNER),
                player: it.get(vehicle::OWNER_ID),
                is_locked: it.get(vehicle::LOCKED),
                key: it.get(vehicle::KEY),
            },
            is_trunk_open: it.get(vehicle::TRUNK_OPEN),
            is_laden: it.get(vehicle::LADEN),
            // A client is not told when it runs out, which spares a change on every tick.
            fuel_ticks: if it.get(vehicle::FUELLED) { u16::MAX } else { 0 },
            driver: it.get(vehicle::DRIVER),
            ..Self::new(it.get(vehicle::CLASS), it.get(vehicle::PURSUIT), it.get(vehicle::PAINT))
        };
        (vehicle, BODY.read(it))
    }
}

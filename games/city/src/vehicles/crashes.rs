//! What a crash does to a vehicle, and to the people in it.

use tickhost_core::{Effects, EntityId};
use tickhost_physics::Impact;

use super::Vehicle;
use crate::game_file::Rules;
use crate::people::{fair, status};
use crate::schema::{Condition, Status};
use crate::{City, CityEvent, CityMap, ticks};

/// A change of velocity above this costs a compact so much health for each metre a second.
const HARMLESS_M_S: f32 = 3.0;
const DAMAGE_PER_M_S: f32 = 25.0;
/// With this little health, it catches fire.
const IGNITES_AT: u16 = 150;
/// What the crash that wrecks it costs each person in it, for each metre a second.
const INJURY_PER_M_S: f32 = 2.0;
const STUNS_M_S: f32 = 16.0;
/// A crash this hard throws a two-wheeler's riders off.
const THROWS_M_S: f32 = 8.0;
/// How far one is heard, for each metre a second.
const NOISE_M_PER_M_S: f32 = 3.0;

impl Vehicle {
    /// `amount` is what a compact would lose. Returns whether that wrecked it.
    pub(crate) fn damage(
        &mut self,
        amount: f32,
        blame: Option<EntityId>,
        rules: &Rules,
        tick_s: f32,
    ) -> bool {
        let lost = (amount / self.build().spec.toughness).round() as u16;
        if lost == 0 {
            return false;
        }
        self.health = self.health.saturating_sub(lost);
        if self.fire_ticks == 0 && self.condition != Condition::Burnt {
            self.blame = blame.or(self.blame);
        }
        if self.health <= IGNITES_AT {
            self.ignite(rules, ticks(rules.fuse_s, tick_s));
        }
        let is_wrecked = self.health == 0 && self.condition == Condition::Sound;
        if is_wrecked {
            self.condition = Condition::Wrecked;
        }
        is_wrecked
    }
}

pub(crate) fn suffer(city: &mut City, map: &CityMap, out: &mut Effects<City>) {
    let dt = city.world.tick_s();
    for index in 0..city.world.impacts().len() {
        let Impact { body: id, contact, strength_m_s, .. } = city.world.impacts()[index];
        out.show(id, CityEvent::Crash { pos: contact.pos, strength: strength_m_s });
        let rig_of =
            |id: EntityId| city.vehicles.get(&city.vehicles.get(&id)?.towed_by.unwrap_or(id));
        let driver_of = |id: EntityId| rig_of(id).and_then(|it| it.driver.or(it.last_driver));
        // One who hits an empty vehicle has only themselves to blame, and answers for it from then on.
        let other = contact.other.and_then(|other| rig_of(other)?.driver);
        let blame = other
            .or_else(|| rig_of(id)?.driver)
            .or_else(|| contact.other.and_then(driver_of))
            .or_else(|| driver_of(id));
        // Of two drivers, the one who was rammed does not answer for what that does to the other.
        let speed_m_s = |id: Option<EntityId>| id.and_then(rig_of).map_or(0.0, |it| it.speed_m_s);
        let own = rig_of(id).and_then(|it| it.driver);
        let culprit = own.filter(|_| speed_m_s(Some(id)) > speed_m_s(contact.other)).or(blame);
        city.vehicles.entry(id).and_modify(|it| it.last_driver = it.driver.or(blame));
        let is_fair = fair::may_damage(city, map, blame, id);
        let Some(vehicle) = city.vehicles.get_mut(&id).filter(|_| is_fair) else { continue };
        let amount = (strength_m_s - HARMLESS_M_S) * DAMAGE_PER_M_S * map.rules.crash_damage;
        let is_wrecked = vehicle.damage(amount, culprit, &map.rules, dt);
        let throws = vehicle.build().spec.two_wheeler && strength_m_s > THROWS_M_S;
        for person in city.people.values_mut().filter(|it| it.is_in(id)) {
            if is_wrecked {
                person.hurt(strength_m_s * INJURY_PER_M_S, culprit, &map.rules, dt);
            }
            if throws {
                person.throw_off(&city.world, contact.pos, strength_m_s, &map.rules);
            } else if strength_m_s > STUNS_M_S {
                person.incapacitate(Status::Stunned, dt);
            }
        }
        status::make_noise(city, contact.pos, strength_m_s * NOISE_M_PER_M_S);
    }
}

//! What shots, fists and blasts do to those whom they may harm, and telling whoever did it.

use std::collections::BTreeMap;

use tickhost_core::EntityId;
use tickhost_core::math::Vec3;

use super::targets::Struck;
use super::weapons::arm;
use crate::ai::Crime;
use crate::people::fair;
use crate::schema::{Status, Weapon};
use crate::{City, CityEvent, CityMap, CityMessage, Out, ticks};

const HEAD_OR_VEHICLE: f32 = 2.0;
/// How long a dart takes, in the body and in the head.
const DART_S: [f32; 2] = [3.0, 0.8];

pub(super) struct Wound {
    pub(super) by: Option<EntityId>,
    pub(super) amount: f32,
    pub(super) is_lethal: bool,
    pub(super) head: bool,
}

impl Wound {
    /// Returns whether the rules allow it.
    pub(super) fn to_person(
        &self,
        city: &mut City,
        map: &CityMap,
        target: EntityId,
        out: &mut Out,
    ) -> bool {
        if !fair::may_hurt(city, map, self.by, target) {
            return false;
        }
        let dt = city.world.tick_s();
        let (before, victim) = (city.people[&target].health, city.person(target));
        let spared = !self.is_lethal && self.amount.round() >= f32::from(before);
        if self.is_lethal {
            victim.hurt(self.amount, self.by, &map.rules, dt);
        } else {
            victim.bruise(self.amount, self.by);
        }
        let (damage, fatal) = ((before - victim.health).into(), victim.health == 0);
        if before > 0 && self.by != Some(target) {
            city.life.crimes.extend(self.by.map(|by| (by, Crime::Harm(target))));
            self.tell(
                city,
                CityMessage::Hit { target, damage, head: self.head, fatal, spared },
                out,
            );
        }
        true
    }

    pub(super) fn to_vehicle(
        &self,
        city: &mut City,
        map: &CityMap,
        target: EntityId,
        out: &mut Out,
    ) -> bool {
        let (is_allowed, dt) = (fair::may_damage(city, map, self.by, target), city.world.tick_s());
        let Some(vehicle) = city.vehicles.get_mut(&target).filter(|_| is_allowed) else {
            return false;
        };
        let (before, fatal) =
            (vehicle.health, vehicle.damage(self.amount, self.by, &map.rules, dt));
        if let damage @ 1.. = before - vehicle.health {
            self.tell(
                city,
                CityMessage::Hit { target, damage, head: false, fatal, spared: false },
                out,
            );
        }
        true
    }

    /// Only what is lethal harms one.
    pub(super) fn to_camera(&self, city: &mut City, target: EntityId, out: &mut Out) {
        if self.is_lethal
            && let Some((lost @ 1.., fatal)) = city.life.damage_camera(target, self.amount)
        {
            let damage = lost.into();
            self.tell(
                city,
                CityMessage::Hit { target, damage, head: false, fatal, spared: false },
                out,
            );
        }
    }

    fn tell(&self, city: &City, message: CityMessage, out: &mut Out) {
        self.by.into_iter().for_each(|by| city.tell(by, message.clone(), out));
    }
}

/// All the pellets of one shot that strike one thing make one wound.
pub(super) fn riddle(
    city: &mut City,
    map: &CityMap,
    (by, weapon): (EntityId, Weapon),
    struck: &[(Struck, Vec3)],
    out: &mut Out,
) {
    let (arm, dt, mut wounds) = (arm(weapon), city.world.tick_s(), BTreeMap::new());
    for &(what, pos) in struck {
        let (target, head, is_doubled) = match what {
            Struck::Person(id, _) if city.life.camera(id).is_some() => (id, false, false),
            Struck::Person(id, head) => (id, head, head),
            // A wreck is no shelter.
            Struck::Vehicle(id) if arm.is_lethal => {
                let is_wreck = city.vehicles.get(&id).is_some_and(|it| it.health == 0);
                let sitter = city.people.iter().find(|(_, it)| is_wreck && it.is_in(id));
                sitter.map_or((id, false, true), |(&sitter, _)| (sitter, false, false))
            }
            _ => continue,
        };
        let fresh = Wound { by: Some(by), amount: 0.0, is_lethal: arm.is_lethal, head };
        let (wound, _) = wounds.entry(target).or_insert((fresh, pos));
        wound.amount += arm.damage * if is_doubled { HEAD_OR_VEHICLE } else { 1.0 };
        wound.head |= head;
    }
    for (target, (wound, pos)) in wounds {
        if city.life.camera(target).is_some() {
            wound.to_camera(city, target, out);
        } else if city.vehicles.contains_key(&target) {
            wound.to_vehicle(city, map, target, out);
        } else if wound.to_person(city, map, target, out) {
            out.show(target, CityEvent::Wound { pos });
            if weapon == Weapon::Tranquilizer {
                city.person(target).dart(ticks(DART_S[usize::from(wound.head)], dt));
            }
        }
    }
}

pub(super) fn punch(
    city: &mut City,
    map: &CityMap,
    (by, target): (EntityId, EntityId),
    is_faced: bool,
    out: &mut Out,
) {
    let wound =
        Wound { by: Some(by), amount: arm(Weapon::Fists).damage, is_lethal: false, head: false };
    if wound.to_person(city, map, target, out) {
        let (dt, pos) =
            (city.world.tick_s(), city.people[&target].world_pos(&city.world) + Vec3::Y * 1.5);
        // A punch does not lengthen a stun, so its victim gets a moment to act.
        let victim = city.person(target);
        if !is_faced || victim.status == Status::Awake {
            victim.incapacitate(if is_faced { Status::Stunned } else { Status::KnockedOut }, dt);
        }
        out.show(target, CityEvent::Wound { pos });
    }
}

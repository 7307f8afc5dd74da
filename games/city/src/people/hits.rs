//! Vehicles against people on foot. People are no part of the rigid-body world, so each part of a step
//! is preceded by a look at whom a vehicle will reach in it.

use tickhost_core::math::{self, Vec3, Vec3Swizzles};
use tickhost_core::{Effects, EntityId};
use tickhost_physics::{BodyState, MoverDef, World};

use super::doors::crosses;
use super::{People, Person, fair};
use crate::ai::Crime;
use crate::point_index::PointIndex;
use crate::schema::Depth;
use crate::vehicles::Vehicles;
use crate::vehicles::build::Build;
use crate::{City, CityEvent, CityMap};

/// 20 km/h.
const HURTS_M_S: f32 = 20.0 / 3.6;
/// What a hit costs, for each metre a second above the first figure.
const HARMLESS_M_S: f32 = 3.0;
const INJURY_PER_M_S: f32 = 5.0;
/// One who is hit leaves this much faster than the vehicle came, and one who goes over it this much slower.
const THROWN: f32 = 1.1;
const OVERTAKEN: f32 = 0.6;
/// How high a hit throws, besides this much for each metre a second.
const BONNET_M: f32 = 1.0;
const LIFT_M_PER_M_S: f32 = 0.04;
/// The mover keeps a person this far from a body, so a hit must be found further out.
const REACH_M: f32 = MoverDef::PERSON.radius_m + 0.05;

impl Person {
    /// One who lies on the ground is driven over.
    pub(crate) fn can_be_hit(&self) -> bool {
        let has_landed = self.mover.grounded || self.depth == Depth::Swimming;
        let is_flat = self.is_lying() && has_landed;
        self.ride.is_none() && !self.is_indoors() && !self.is_ghost() && !is_flat
    }
}

pub(crate) fn strike(
    (world, people, vehicles): (&mut World, &mut People, &Vehicles),
    (map, afoot): (&CityMap, &PointIndex<EntityId>),
    (part, parts): (u8, u8),
    (crimes, out): (&mut Vec<(EntityId, Crime)>, &mut Effects<City>),
) {
    let (dt, person_def) = (world.tick_s(), MoverDef::PERSON);
    let part_s = dt / f32::from(parts);
    for (&id, vehicle) in vehicles {
        let Some(state) = world.state(id).filter(|state| !state.resting) else { continue };
        let build = vehicle.build();
        let near_m = build.size_m() + state.vel.length() * dt + 2.0;
        let rig = vehicle.towed_by.and_then(|rig| vehicles.get(&rig)).unwrap_or(vehicle);
        let driver = rig.driver.or(rig.last_driver);
        for &victim in afoot.within(state.pose.pos, near_m) {
            // A vehicle that nobody answers for is a stranger, so that a shunt gets round no rule.
            let may_hurt = fair::allows(people, map.rules.damage, driver.or(Some(id)), victim);
            let Some(person) = people.get_mut(&victim).filter(|it| it.can_be_hit()) else {
                continue;
            };
            let waist = person.waist() + person.mover.vel * part_s * f32::from(part);
            let Some((normal, own_m_s)) =
                meeting((build, &state), (waist, person.mover.vel), part_s)
            else {
                continue;
            };
            // Running away softens a blow, and being swept along does not.
            let (away_m_s, wish_m_s) = (person.mover.vel.dot(normal), person.wish_m_s.dot(normal));
            let away_m_s = if person.is_lying() { away_m_s } else { math::min(away_m_s, wish_m_s) };
            let closing_m_s = own_m_s - math::max(0.0, away_m_s);
            let rise =
                |height_m: f32| (2.0 * person_def.gravity_m_s2 * math::max(height_m, 0.0)).sqrt();
            if person.is_lying() {
                if closing_m_s > 0.5 && !build.spec.two_wheeler {
                    let roof_y = state.pose.pos.y + build.high.y;
                    let up_m_s =
                        math::max(rise(roof_y + 0.3 - person.mover.pos.y), person.mover.vel.y);
                    person.mover.vel = (state.vel * OVERTAKEN).with_y(up_m_s);
                }
            } else if closing_m_s > HURTS_M_S && may_hurt {
                person.hurt((closing_m_s - HARMLESS_M_S) * INJURY_PER_M_S, driver, &map.rules, dt);
                let up_m_s = rise(BONNET_M + LIFT_M_PER_M_S * closing_m_s);
                person.knock_down((normal * own_m_s * THROWN).with_y(up_m_s), dt);
                let share = person_def.mass_kg / (person_def.mass_kg + vehicle.whole_mass_kg());
                world.push(id, -normal * closing_m_s * THROWN * share);
                crimes.extend(driver.map(|by| (by, Crime::Harm(victim))));
                out.show(victim, CityEvent::Thud { pos: waist, strength: closing_m_s });
            }
        }
    }
}

/// If a vehicle and a person meet within `seconds`: the level direction from it to them, and its own
/// speed that way.
fn meeting(
    (build, state): (&Build, &BodyState),
    (waist, vel): (Vec3, Vec3),
    seconds: f32,
) -> Option<(Vec3, f32)> {
    let nearest = build.nearest(state.pose, waist);
    let own = build.velocity_at(state, nearest);
    let [from, to] = [0.0, seconds].map(|it| state.pose.to_local(waist + (vel - own) * it));
    let is_level = (nearest.y - waist.y).abs() < 0.7;
    let normal =
        (waist - nearest).with_y(0.0).try_normalize().or(own.with_y(0.0).try_normalize())?;
    let meets = is_level && crosses(from.xz(), to.xz(), build.high.xz() + REACH_M);
    meets.then_some((normal, own.dot(normal)))
}

/// Those whom a vehicle could hit, by their feet.
pub(crate) fn afoot(people: &People) -> PointIndex<EntityId> {
    people.iter().filter(|(_, it)| it.can_be_hit()).map(|(&id, it)| (it.mover.pos, id)).collect()
}

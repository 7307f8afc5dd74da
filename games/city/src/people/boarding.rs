//! Getting into vehicles, and pulling their drivers out. A person glides all the way, so that a press
//! which reaches the host a tick late is a small correction and not a jump.

use tickhost_core::EntityId;
use tickhost_core::math::{self, Pose, Vec3};
use tickhost_physics::World;

use super::fair::Whom;
use super::leaving::STEP_OUT_M_S;
use super::offers::Offer;
use super::{Person, doors, fair};
use crate::schema::{Condition, Prompt, Role, Stance, Status, Weapon};
use crate::vehicles::Vehicle;
use crate::{Act, City, CityMap, Out, count_down, ticks};

/// How far from a vehicle's side one can start to get in.
const REACH_M: f32 = 1.8;
const APPROACH_M_S: f32 = 5.0;
const CLIMB_IN_M_S: f32 = 4.0;
/// How long one stands at the door, to open it or to pull the driver out.
const OPEN_S: f32 = 0.2;
const JACK_S: f32 = 0.6;

#[derive(Clone, Copy)]
pub(super) struct Boarding {
    pub(super) vehicle: EntityId,
    pose: Pose,
    pub(super) place: u8,
    door: u8,
    pub(super) hostile: bool,
}

impl Person {
    pub(super) fn board(&mut self, Boarding { vehicle, pose, place, door, hostile }: Boarding) {
        self.attach(vehicle, pose);
        self.take_stance(Stance::Approaching, 0);
        (self.place, self.door, self.hostile) = (place, door, hostile);
    }
}

/// Tells each vehicle who is in it.
pub(crate) fn count_heads(city: &mut City) {
    city.vehicles.values_mut().for_each(|it| {
        (it.driver, it.taken, it.attended, it.is_seen_afar) = (None, 0, false, false)
    });
    for (&id, person) in &city.people {
        let Some(ride) = person.ride else { continue };
        let Some(vehicle) = city.vehicles.get_mut(&ride) else { continue };
        if !person.is_in(ride) {
            continue;
        }
        vehicle.taken |= 1 << (person.place & 7);
        // Traffic is seen only within the area of interest.
        let is_seen_afar = person.role != Some(Role::Driver);
        vehicle.is_seen_afar |= is_seen_afar;
        if person.place == 0 {
            let can_act = matches!(person.status, Status::Awake | Status::Stunned);
            vehicle.last_driver = Some(id);
            (vehicle.driver, vehicle.attended) =
                (Some(id), can_act && person.stance == Stance::Seated);
        }
        // A trailer is seen wherever its rig is.
        if let Some(trailer) = vehicle.trailer {
            city.vehicles
                .entry(trailer)
                .and_modify(|it| (it.taken, it.is_seen_afar) = (1, is_seen_afar));
        }
    }
}

/// What a person would do at the nearest vehicle, and how far that is.
pub(super) fn nearest(
    city: &mut City,
    map: &CityMap,
    who: EntityId,
    as_passenger: bool,
) -> Option<(Offer, f32)> {
    let City { people, vehicles, world, .. } = city;
    let person = people.get(&who)?;
    let (waist, mut nearest, mut nearest_m) = (person.waist(), None, REACH_M);
    world.visit_near(waist, REACH_M, |id, state| {
        let Some(vehicle) = vehicles.get(&id) else { return };
        let distance_m = vehicle.build().nearest(state.pose, waist).distance(waist);
        if distance_m < nearest_m
            && vehicle.towed_by.is_none()
            && state.vel.length() <= STEP_OUT_M_S
            && (state.pose.rot * Vec3::Y).y > 0.7
        {
            (nearest, nearest_m) = (Some((id, vehicle, state.pose)), distance_m);
        }
    });
    let (id, vehicle, pose) = nearest?;
    // One who merely comes up from behind wants to get in.
    let would_stow = person.hand != 0 && map.goods.get(person.hand).weapon == Weapon::Fists;
    let wants_trunk =
        !as_passenger && (vehicle.is_laden || would_stow || vehicle.title.player == Some(who));
    // Where a player could not be carjacked, only their party can take their parked vehicle.
    let is_strangers = |owner| {
        owner != who
            && people.get(&owner).is_none_or(|it| it.party == 0 || it.party != person.party)
    };
    let is_guarded = vehicle.driver.is_none()
        && vehicle.title.player.is_some_and(is_strangers)
        && (map.rules.carjacking < Whom::Rivals || map.is_safe(pose.pos));
    let is_sound = vehicle.condition == Condition::Sound;
    let prompt = match vehicle.title.prompt((who, &person.belongings), map).filter(|_| is_sound) {
        _ if as_passenger && vehicle.title.is_locked => return None,
        None if is_guarded && !as_passenger => Some(Prompt::Locked),
        None if wants_trunk && vehicle.build().is_at_trunk(pose.to_local(waist)) => {
            Some(Prompt::OpenTrunk)
        }
        None if !is_sound => return None,
        prompt => prompt,
    };
    if let Some(prompt) = prompt {
        let is_clear = map.is_clear(waist, vehicle.build().nearest(pose, waist));
        return is_clear.then_some((Offer::At(prompt, id), nearest_m));
    }
    let (build, from) = (vehicle.build(), pose.to_local(person.mover.pos));
    let walk_m = |door: &u8| build.doorstep(*door).pos.distance(from);
    let mut doors: Vec<u8> = build.places().collect();
    doors.sort_by(|a, b| walk_m(a).total_cmp(&walk_m(b)));
    let spare = doors.iter().copied().find(|&place| place > 0 && vehicle.is_free(place));
    let is_fair = |driver| fair::allows(people, map.rules.carjacking, Some(who), driver);
    let may_jack =
        vehicle.driver.is_some_and(is_fair) && spare.is_none_or(|it| walk_m(&0) <= walk_m(&it));
    let (place, hostile) = match vehicle.is_free(0) {
        _ if as_passenger => (spare?, false),
        true => (0, false),
        false if may_jack => (0, true),
        false => (spare?, false),
    };
    // Where the seat's own door is blocked, one slides across from another.
    let mut usable =
        |&door: &u8| doors::can_reach((id, build, pose), (person.mover.pos, door), world, map);
    let door = [place].into_iter().chain(doors).find(&mut usable)?;
    Some((Offer::Board(Boarding { vehicle: id, pose, place, door, hostile }), nearest_m))
}

/// Has one whom no player plays get into a vehicle as a passenger. Returns whether they are near enough to.
pub(crate) fn ride_along(city: &mut City, map: &CityMap, id: EntityId, vehicle: EntityId) -> bool {
    match nearest(city, map, id, true) {
        Some((Offer::Board(it), _)) if it.vehicle == vehicle => city.person(id).board(it),
        _ => return false,
    }
    true
}

/// Moves on those who are getting in.
pub(crate) fn advance(city: &mut City, map: &CityMap, out: &mut Out) {
    let (dt, mut jacked) = (city.world.tick_s(), Vec::new());
    for (&id, person) in &mut city.people {
        let Some(ride) = person.ride else { continue };
        let (Some(vehicle), Some(state)) = (city.vehicles.get_mut(&ride), city.world.state(ride))
        else {
            continue;
        };
        let is_outside = matches!(person.stance, Stance::Approaching | Stance::Jacking);
        let is_thwarted = state.vel.length() > STEP_OUT_M_S
            || vehicle.condition != Condition::Sound
            || person.status != Status::Awake;
        match person.stance {
            _ if is_outside && is_thwarted => person.alight(&city.world),
            Stance::Approaching => person.approach(vehicle, &city.world),
            Stance::Jacking if count_down(&mut person.beat_ticks) => jacked.push((id, ride)),
            Stance::Entering if person.beat_ticks > 0 => person.beat_ticks -= 1,
            Stance::Entering => {
                person.turn_to(0.0, dt);
                if person.glide(vehicle.build().seat(person.place), CLIMB_IN_M_S, dt) {
                    (person.stance, person.yaw, person.hostile) = (Stance::Seated, 0.0, false);
                    if person.place == 0 && person.seat.is_some() && vehicle.is_for_the_taking() {
                        vehicle.title.seize(id);
                    }
                }
            }
            _ => {}
        }
        if matches!(person.stance, Stance::Jacking | Stance::Entering) && person.beat_ticks > 0 {
            person.turn_to(vehicle.build().doorstep(person.door).yaw(), dt);
        }
    }
    for (jacker, ride) in jacked {
        // The driver may have changed, or have rolled into a safe zone.
        let driver = city.vehicles[&ride].driver;
        if driver
            .is_some_and(|it| !fair::allows(&city.people, map.rules.carjacking, Some(jacker), it))
        {
            city.people.entry(jacker).and_modify(|it| it.alight(&city.world));
            continue;
        }
        city.vehicles.entry(ride).and_modify(|it| it.title.seize(jacker));
        city.note(Act::Carjack, jacker, ride, out);
        for (&id, person) in &mut city.people {
            match (person.is_in(ride), person.place) {
                _ if id == jacker => person.take_stance(Stance::Entering, ticks(OPEN_S, dt)),
                (true, 0) => person.pull_out(jacker),
                (true, _) => person.step_out(dt),
                (false, _) => {}
            }
        }
    }
}

impl Person {
    fn approach(&mut self, vehicle: &mut Vehicle, world: &World) {
        let (build, dt) = (vehicle.build(), world.tick_s());
        let doorstep = build.doorstep(self.door).pos;
        let next = doors::waypoint(build, self.mover.pos, doorstep);
        if next.distance(self.mover.pos) > 0.1 {
            self.turn_to(math::yaw_of(next - self.mover.pos), dt);
        }
        if !self.glide(next, APPROACH_M_S, dt) || next != doorstep {
            return;
        }
        // Somebody else may have been quicker.
        let spare = build.places().find(|&place| place > 0 && vehicle.is_free(place));
        match Some(self.place).filter(|&place| vehicle.is_free(place)) {
            None if self.hostile => self.take_stance(Stance::Jacking, ticks(JACK_S, dt)),
            own => match own.or(spare) {
                Some(place) => {
                    (self.place, vehicle.taken) = (place, vehicle.taken | 1 << place);
                    self.take_stance(Stance::Entering, ticks(OPEN_S, dt));
                }
                None => self.alight(world),
            },
        }
    }
}

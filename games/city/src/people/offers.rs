//! The one rule for what the interact button would do. The host acts on it, and the prompt shows it.

use tickhost_core::math::Vec3;
use tickhost_core::{EntityId, Tick};

use super::boarding::{self, Boarding};
use super::perches::{self, Perch};
use super::{Person, fair, leaving};
use crate::schema::{Mood, Prompt, Role, Sort, Stance, Status};
use crate::vehicles::garages;
use crate::{City, CityMap};

/// From the waist to the nearest point of a thing.
const REACH_M: f32 = 1.6;
/// Two that are nearer to each other than this are tied, so that rounding cannot part host and client.
const TIE_M: f32 = 0.02;
/// In a room with more players they take turns, so a prompt may be a few ticks old. A press never is.
const PROMPTS_A_TICK: usize = 32;
const MOST_TURNS: usize = 8;

#[derive(Clone, Copy)]
pub(super) enum Offer {
    Board(Boarding),
    Perch(Perch),
    GetOut,
    BailOut,
    /// Back to standing, from whatever they are at.
    Stop,
    At(Prompt, EntityId),
}

/// Works out each player's prompt.
pub(crate) fn prompt(city: &mut City, map: &CityMap, tick: Tick) {
    let players = city.people_who(|it| it.belongings.id.is_some());
    let turns = players.len().div_ceil(PROMPTS_A_TICK).clamp(1, MOST_TURNS);
    for id in players.into_iter().skip(tick as usize % turns).step_by(turns) {
        let (offer, stance) = (offer(city, map, id, false), city.people[&id].stance);
        let (prompt, target) = match offer {
            Some(Offer::Board(it)) if it.hostile => (Prompt::Carjack, Some(it.vehicle)),
            Some(Offer::Board(it)) if it.place == 0 => (Prompt::GetIn, Some(it.vehicle)),
            Some(Offer::Board(it)) => (Prompt::RideAlong, Some(it.vehicle)),
            Some(Offer::At(prompt, target)) => (prompt, Some(target)),
            Some(Offer::Perch(Perch::Bench(_))) => (Prompt::Sit, None),
            Some(Offer::Perch(Perch::Ladder(..))) => (Prompt::Climb, None),
            Some(Offer::GetOut) => (Prompt::GetOut, None),
            Some(Offer::BailOut) => (Prompt::BailOut, None),
            Some(Offer::Stop) if stance == Stance::Bench => (Prompt::StandUp, None),
            Some(Offer::Stop) if stance == Stance::Ladder => (Prompt::LetGo, None),
            Some(Offer::Stop) | None => (Prompt::None, None),
        };
        let service_at = garages::service_at(city, id);
        let person = city.person(id);
        (person.prompt, person.service_at) = (prompt, service_at);
        if stance != Stance::Working {
            person.target = target;
        }
    }
}

/// `is_gentle` is for the other button, which only rides along and wakes.
pub(super) fn offer(
    city: &mut City,
    map: &CityMap,
    id: EntityId,
    is_gentle: bool,
) -> Option<Offer> {
    let person = city.people.get(&id).filter(|it| it.status == Status::Awake)?;
    match (person.stance, person.belongings.open) {
        (Stance::Foot, Some((open, _))) if !is_gentle => Some(Offer::At(Prompt::Close, open)),
        (Stance::Foot | Stance::Cover, _) => nearest(city, map, id, is_gentle),
        _ if is_gentle => None,
        (Stance::Seated, _) => {
            let ride = person.ride?;
            let (vehicle, state) = (city.vehicles.get(&ride)?, city.world.state(ride)?);
            match state.vel.length() {
                _ if leaving::is_in_the_air(vehicle, &state) => None,
                ..=leaving::STEP_OUT_M_S => Some(Offer::GetOut),
                ..=leaving::BAIL_OUT_M_S => Some(Offer::BailOut),
                _ => None,
            }
        }
        (Stance::Approaching | Stance::Bench | Stance::Ladder | Stance::Working, _) => {
            Some(Offer::Stop)
        }
        _ => None,
    }
}

/// The closest wins. A tie goes to a vehicle, and then a pickup, a person, a door, a station and a perch.
fn nearest(city: &mut City, map: &CityMap, id: EntityId, is_gentle: bool) -> Option<Offer> {
    let mut best = boarding::nearest(city, map, id, is_gentle);
    let (person, mut things) = (&city.people[&id], Vec::new());
    let waist = person.waist();
    let mut add = |prompt: Option<Prompt>, target: EntityId, point: Vec3| {
        let is_wanted =
            |&it: &Prompt| point.distance(waist) < REACH_M && (!is_gentle || it == Prompt::Wake);
        things.extend(prompt.filter(is_wanted).map(|prompt| (prompt, target, point)));
    };
    for (&target, it) in city.pickups.iter().filter(|(_, it)| it.stack.count > 0) {
        add(Some(Prompt::PickUp), target, it.pos + Vec3::Y * 0.5);
    }
    for (&target, it) in
        city.people.iter().filter(|(target, it)| **target != id && it.ride.is_none())
    {
        if it.mover.pos.distance_squared(waist) < 9.0 {
            add(
                at_person(city, map, (id, target), is_gentle),
                target,
                it.mover.pos + Vec3::Y * 0.5,
            );
        }
    }
    for (&target, it) in city.doors.iter().filter(|(_, it)| it.may_be_near(waist, REACH_M, map)) {
        add(it.prompt(&person.belongings, map), target, it.nearest(waist, map));
    }
    for (&target, it) in &city.stations {
        if let Some(point) = it.nearest(waist, REACH_M) {
            add(at_station(it, person, map), target, point);
        }
    }
    let perch = perches::nearest(person, &city.people, map).filter(|_| !is_gentle);
    let beats = |best: Option<(Offer, f32)>, distance_m: f32| {
        best.is_none_or(|it| distance_m < it.1 - TIE_M)
    };
    for (prompt, target, point) in things {
        let distance_m = match prompt {
            // Whatever else is in a garage's bay comes first, and a mission's business before all.
            Prompt::Fetch => REACH_M,
            Prompt::Hand | Prompt::Arrest => -1.0,
            _ => (point - waist).with_y(0.0).length(),
        };
        if beats(best, distance_m) && city.is_clear(map, waist, point.move_towards(waist, 0.15)) {
            best = Some((Offer::At(prompt, target), distance_m));
        }
    }
    perch.filter(|it| beats(best, it.1)).map(|it| Offer::Perch(it.0)).or(best.map(|it| it.0))
}

fn at_person(
    city: &City,
    map: &CityMap,
    (id, target): (EntityId, EntityId),
    is_gentle: bool,
) -> Option<Prompt> {
    let it = &city.people[&target];
    let is_wanted = it.role == Some(Role::Target) && it.mood != Mood::Surrendered;
    match it.status {
        Status::Awake
            if it.wants != 0 && city.people[&id].belongings.holder.count(it.wants) > 0 =>
        {
            Some(Prompt::Hand)
        }
        status if is_wanted && status != Status::Dead && !is_gentle => Some(Prompt::Arrest),
        Status::Awake => (it.role == Some(Role::Contact)).then_some(Prompt::Talk),
        _ if !it.is_senseless() => None,
        _ if !is_gentle && fair::may_rob(city, map, id, target) => Some(Prompt::Search),
        status => (status != Status::Dead).then_some(Prompt::Wake),
    }
}

fn at_station(
    it: &crate::items::stations::Station,
    person: &Person,
    map: &CityMap,
) -> Option<Prompt> {
    Some(match it.sort {
        _ if person.belongings.has_key(it.lock, &map.goods) => Prompt::Unlock,
        _ if it.lock != 0 => Prompt::Locked,
        _ if it.is_hacked => Prompt::Hack,
        Sort::Kiosk => Prompt::Use,
        // A mission's terminal only looks like one of these.
        Sort::Keypad | Sort::CashMachine | Sort::VendingMachine
            if usize::from(it.index) > map.stations.len() =>
        {
            Prompt::Use
        }
        Sort::Keypad => Prompt::EnterCode,
        Sort::Garage if !person.belongings.stored.is_empty() => Prompt::Fetch,
        Sort::Garage | Sort::Pump => return None,
        Sort::Crate | Sort::Locker | Sort::Shop | Sort::VendingMachine | Sort::CashMachine => {
            Prompt::Open
        }
    })
}

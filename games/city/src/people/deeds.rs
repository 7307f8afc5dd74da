//! Acting on a prompt that is about a thing.

use tickhost_core::EntityId;
use tickhost_core::math::{self, Vec3};

use super::Person;
use crate::fixtures::doors;
use crate::items::orders::Done;
use crate::missions::format::Deed;
use crate::missions::verbs;
use crate::schema::{Panel, Prompt, Sort, Stance, Status};
use crate::vehicles::garages;
use crate::{Act, City, CityMap, CityMessage, Out, count_down, ticks};

/// How long it takes to pick a lock, or to hack.
const WORK_S: f32 = 3.0;
const WORKS_WITHIN_M: f32 = 2.2;

pub(super) fn act(
    city: &mut City,
    map: &CityMap,
    (id, target): (EntityId, EntityId),
    prompt: Prompt,
    out: &mut Out,
) -> Done {
    let (person, dt) = (city.people.get_mut(&id).ok_or("")?, city.world.tick_s());
    match prompt {
        Prompt::PickUp => {
            let stack = &mut city.pickups.get_mut(&target).ok_or("")?.stack;
            let taken = Some(person.belongings.take(*stack, &map.goods)).filter(|&it| it > 0);
            stack.count -= taken.ok_or("You have no room for that.")?;
            let item = stack.item;
            city.witness(id, Deed::PickUp, target, item);
            city.note(Act::PickUp, id, id, out);
        }
        Prompt::OpenDoor => {
            if city.doors.get_mut(&target).ok_or("")?.open(person.mover.pos, map, dt) {
                city.note(Act::Unlock, id, target, out);
            }
        }
        Prompt::CloseDoor => city.doors.get_mut(&target).ok_or("")?.shut(),
        Prompt::Unlock => {
            city.vehicles.entry(target).and_modify(|it| it.title.is_locked = false);
            city.stations.entry(target).and_modify(|it| it.lock = 0);
            city.note(Act::Unlock, id, target, out);
        }
        Prompt::Locked => city.note(Act::Rattle, id, target, out),
        Prompt::PickLock | Prompt::Hack => {
            person.take_stance(Stance::Working, ticks(WORK_S, dt));
            person.target = Some(target);
        }
        Prompt::Wake => city.person(target).rouse(),
        // A prediction does not know what is inside things.
        _ if !city.is_host() => {}
        Prompt::Close => city.person(id).belongings.open = None,
        Prompt::Hand => verbs::hand(city, (id, target), out)?,
        Prompt::Arrest => verbs::arrest(city, (id, target), out)?,
        Prompt::Talk => {
            let figure = map.figures.get(usize::from(city.people[&target].post).wrapping_sub(1));
            let line = figure.and_then(|it| {
                let says = it.says.as_ref()?;
                Some(
                    it.name.as_ref().map_or_else(|| says.clone(), |name| format!("{name}: {says}")),
                )
            });
            line.into_iter().for_each(|line| city.tell(id, CityMessage::Notice(line), out));
            city.note(Act::Talk, id, target, out);
        }
        Prompt::Use => use_terminal(city, map, (id, target), Act::Use, out),
        Prompt::Fetch => garages::fetch(city, map, (id, target), out)?,
        _ => {
            let panel = match (prompt, city.stations.get(&target).map(|it| it.sort)) {
                (Prompt::OpenTrunk, _) => Panel::Trunk,
                (Prompt::Search, _) => Panel::Pockets,
                (Prompt::EnterCode, _) => Panel::Keypad,
                (_, Some(Sort::Shop | Sort::VendingMachine)) => Panel::Shop,
                (_, Some(Sort::CashMachine)) => Panel::CashMachine,
                _ => Panel::Container,
            };
            city.person(id).take_stance(Stance::Foot, 0);
            city.person(id).belongings.open = Some((target, panel));
        }
    }
    Ok(())
}

fn use_terminal(
    city: &mut City,
    map: &CityMap,
    (id, terminal): (EntityId, EntityId),
    act: Act,
    out: &mut Out,
) {
    let says = city.stations.get(&terminal).and_then(|it| it.in_level(map)?.says.clone());
    let door = doors::of_station(city, map, terminal).map(|door| &city.doors[&door]);
    let code = door.and_then(|it| {
        Some(format!("The code for {} is {:04}.", it.plan(map)?.name.as_ref()?, it.code))
    });
    says.into_iter().chain(code).for_each(|line| city.tell(id, CityMessage::Notice(line), out));
    if let Some((what, pos)) = city
        .stations
        .get(&terminal)
        .and_then(|it| Some((it.in_level(map)?.switches?, it.pose().pos)))
        .filter(|_| city.is_host())
    {
        crate::ai::switch(city, map, what, pos);
        city.note(Act::Switch, id, terminal, out);
    }
    verbs::read_terminal(city, map, (id, terminal), out);
    city.note(act, id, terminal, out);
}

/// Moves on those who pick a lock or hack. Only a player's own client knows what they are at.
pub(crate) fn work(city: &mut City, map: &CityMap, out: &mut Out) {
    for id in city.people_who(|it| it.stance == Stance::Working && it.target.is_some()) {
        let (point, dt) = (worked_at(city, &city.people[&id]), city.world.tick_s());
        let person = city.person(id);
        person.mover.vel = Vec3::ZERO;
        point
            .into_iter()
            .for_each(|point| person.turn_to(math::yaw_of(point - person.mover.pos), dt));
        let is_done = point.is_some() && count_down(&mut person.beat_ticks);
        if is_done || point.is_none() {
            person.take_stance(Stance::Foot, 0);
        }
        let Some(target) = person.target.filter(|_| is_done) else { continue };
        match city.vehicles.get_mut(&target) {
            Some(vehicle) => {
                vehicle.title.seize(id);
                city.note(Act::Pick, id, target, out);
            }
            None => use_terminal(city, map, (id, target), Act::Hack, out),
        }
    }
}

/// Where their work is, if they can go on with it.
fn worked_at(city: &City, person: &Person) -> Option<Vec3> {
    let (target, waist) =
        (person.target.filter(|_| person.status == Status::Awake)?, person.waist());
    let point = match city.vehicles.get(&target) {
        Some(it) if it.title.is_locked => it.build().nearest(city.world.state(target)?.pose, waist),
        _ => city.stations.get(&target)?.nearest(waist, WORKS_WITHIN_M)?,
    };
    (point.distance(waist) <= WORKS_WITHIN_M).then_some(point)
}

//! The rules for doors, stations, pickups, people, zones and posts.

use super::fixtures::check_place;
use super::{Checked, check_length, check_point, each, fault, field};
use crate::{Level, Station, StationSort, limits};

pub(super) fn check(level: &Level) -> Checked {
    each("doors", &level.doors, |it| {
        check_place(it.pos, it.yaw_deg)?;
        check_words(&it.name, &None)?;
        field("size", check_length("width", it.size.x, [0.5, 12.0]))?;
        field("size", check_length("height", it.size.y, [0.5, 12.0]))?;
        let namesakes =
            level.doors.iter().filter(|other| it.name.is_some() && other.name == it.name);
        match namesakes.count() {
            0 | 1 => Ok(()),
            _ => field("name", fault("another door has this name", "give each its own")),
        }
    })?;
    each("stations", &level.stations, |it| check_station(it, level))?;
    each("pickups", &level.pickups, |it| field("pos", check_point(it.pos)))?;
    each("people", &level.people, |it| {
        check_place(it.pos, it.yaw_deg)?;
        if it.patrol.len() > limits::STOPS {
            return field(
                "patrol",
                fault(format!("it has over {} points", limits::STOPS), "shorten it"),
            );
        }
        each("patrol", &it.patrol, |&point| check_point(point))?;
        check_words(&it.name, &it.says)
    })?;
    each("signals", &level.signals, |&point| check_point(point))?;
    each("role_spawns", &level.role_spawns, |it| check_place(it.pos, it.yaw_deg))?;
    each("cameras", &level.cameras, |it| {
        check_place(it.pos, it.yaw_deg)?;
        field("sweep_deg", super::check_angle(it.sweep_deg))?;
        check_words(&it.name, &None)
    })?;
    each("race_gates", &level.race_gates, |it| {
        check_place(it.pos, it.yaw_deg)?;
        field("width", check_length("width", it.width, [2.0, 100.0]))
    })?;
    each("zones", &level.zones, |it| {
        check_place(it.pos, it.yaw_deg)?;
        let mut sides = ["width", "height", "depth"].into_iter().zip(it.size.to_array());
        field(
            "size",
            sides.try_for_each(|(noun, m)| check_length(noun, m, [1.0, 2.0 * limits::REACH_M])),
        )
    })
}

fn check_words(name: &Option<String>, says: &Option<String>) -> Checked {
    for (key, text, most) in
        [("name", name, limits::NAME_CHARS), ("says", says, limits::CREDIT_CHARS)]
    {
        if text.as_ref().is_some_and(|text| text.chars().count() > most) {
            return field(key, fault(format!("it is over {most} characters"), "shorten it"));
        }
    }
    Ok(())
}

fn check_station(it: &Station, level: &Level) -> Checked {
    use StationSort::{
        CashMachine, Crate, Garage, Keypad, Kiosk, Locker, Pump, Shop, VendingMachine,
    };
    check_place(it.pos, it.yaw_deg)?;
    check_words(&it.name, &it.says)?;
    let keys: [(_, _, &[_]); 8] = [
        ("switches", it.switches.is_some(), &[Kiosk]),
        ("items", !it.items.is_empty(), &[Crate, Locker, Shop, VendingMachine]),
        ("key", it.key.is_some(), &[Crate, Locker]),
        ("hack", it.hack, &[Kiosk, Keypad, CashMachine, VendingMachine]),
        ("says", it.says.is_some(), &[Kiosk]),
        ("door", it.door.is_some(), &[Kiosk, Keypad]),
        ("price", it.price.is_some(), &[Pump, Garage]),
        ("storage_price", it.storage_price.is_some(), &[Garage]),
    ];
    if let Some((key, ..)) =
        keys.iter().find(|(_, is_set, sorts)| *is_set && !sorts.contains(&it.sort))
    {
        return field(key, fault("a station of this sort has no use for it", "remove it"));
    }
    let is_its_door =
        |door: &crate::Door| door.keypad && door.name.is_some() && door.name == it.door;
    if (it.door.is_some() || it.sort == Keypad) && !level.doors.iter().any(is_its_door) {
        let fix = "give the name of a door that has \"keypad\": true";
        return field("door", fault("no door with a keypad has this name", fix));
    }
    Ok(())
}

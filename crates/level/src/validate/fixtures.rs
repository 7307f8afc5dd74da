//! The rules for bays, furniture, benches, ladders, lifts, escalators and nail strips.

use std::collections::BTreeMap;

use tickhost_core::math::Vec3;

use super::props::within;
use super::{Checked, check_length, check_point, check_spot, each, fault, field};
use crate::survey::{Footing, Survey};
use crate::{Block, Escalator, Level, Lift, Look, Spot, limits};

pub(super) fn check(level: &Level) -> Checked {
    each("cars", &level.cars, |it| check_place(it.pos, it.yaw_deg))?;
    each("furniture", &level.furniture, |it| {
        check_place(it.pos, it.yaw_deg)?;
        field("mass_kg", within(it.mass_kg(), 1.0..=5000.0, "the mass"))
    })?;
    let pieces = level.furniture.iter().map(|it| (it.pos, it.block().size));
    check_apart("furniture", pieces.collect())?;
    // No vehicle is smaller.
    check_apart("cars", level.cars.iter().map(|it| (it.pos, Vec3::splat(0.7))).collect())?;
    each("benches", &level.benches, |it| check_place(it.pos, it.yaw_deg))?;
    each("ladders", &level.ladders, |it| {
        check_place(it.pos, it.yaw_deg)?;
        field("height", check_length("height", it.height, [1.0, 500.0]))
    })?;
    each("lifts", &level.lifts, check_lift)?;
    each("escalators", &level.escalators, check_escalator)?;
    each("nail_strips", &level.nail_strips, |it| {
        check_place(it.pos, it.yaw_deg)?;
        field("length", check_length("length", it.length, [1.0, 30.0]))
    })
}

/// Bodies that start inside each other all touch, which costs the square of their number. Each is a foot and
/// a size, and two may overlap by up to half.
pub(super) fn check_apart(list: &str, things: Vec<(Vec3, Vec3)>) -> Checked {
    const CELL_M: f32 = 2.0;
    let mut cells = BTreeMap::<[i32; 3], Vec<usize>>::new();
    for (index, &(foot, size)) in things.iter().enumerate() {
        let cell = (foot / CELL_M).floor().as_ivec3();
        let around =
            (0..27).map(|n| [cell.x + n % 3 - 1, cell.y + n / 3 % 3 - 1, cell.z + n / 9 - 1]);
        let mut near = around.filter_map(|cell| cells.get(&cell)).flatten();
        let overlaps = |&&other: &&usize| {
            (foot - things[other].0).abs().cmplt(size.min(things[other].1) / 2.0).all()
        };
        if let Some(other) = near.find(overlaps) {
            let found = fault(format!("it is inside {list}[{other}]"), "move it, or remove it");
            return field(format_args!("{list}[{index}].pos"), found);
        }
        cells.entry(cell.to_array()).or_default().push(index);
    }
    Ok(())
}

/// What needs the rest of the level to be sound.
pub(super) fn check_ground(level: &Level, survey: &Survey) -> Checked {
    let lava: Vec<_> = level.boxes.iter().filter(|it| it.look == Look::Lava).collect();
    each("spawns", &level.spawns, |spawn| {
        let holds = |it: &&Block| {
            it.pose().to_local(spawn.pos + Vec3::Y * 0.01).abs().cmplt(it.size / 2.0).all()
        };
        if lava.iter().any(holds) {
            field("pos", fault("the spawn is in lava", "move it out"))
        } else {
            Ok(())
        }
    })?;
    each("ladders", &level.ladders, |it| {
        let landing = it.pose().to_world(Vec3::new(0.0, it.height + 0.3, 0.6));
        match survey.footing(landing, 1.4) {
            Footing::Inside { part, .. } => field(
                "height",
                fault(format!("its landing is inside {part}"), "make it reach the top"),
            ),
            _ => Ok(()),
        }
    })
}

pub(super) fn check_place(pos: Vec3, yaw_deg: f32) -> Checked {
    check_spot(&Spot { pos, yaw_deg })
}

fn check_lift(lift: &Lift) -> Checked {
    check_place(lift.pos, lift.yaw_deg)?;
    field("size", check_length("width", lift.size.x, [1.0, 20.0]))?;
    field("size", check_length("depth", lift.size.y, [1.0, 20.0]))?;
    if !(0.0..=600.0).contains(&lift.wait_s) {
        return field("wait_s", fault(format!("it is {} s", lift.wait_s), "make it from 0 to 600"));
    }
    if !(1..=limits::STOPS).contains(&lift.stops.len()) {
        let problem = format!("there are {} stops", lift.stops.len());
        return field("stops", fault(problem, format!("give from 1 to {} heights", limits::STOPS)));
    }
    field("stops", check_point(lift.pos + Vec3::Y * lift.stops[lift.stops.len() - 1]))?;
    let below = std::iter::once(&0.0).chain(&lift.stops);
    let rises: Vec<f32> = lift.stops.iter().zip(below).map(|(stop, below)| stop - below).collect();
    each("stops", &rises, |&rise| check_length("rise from the stop before", rise, [0.5, 500.0]))
}

fn check_escalator(&Escalator { pos, yaw_deg, size, .. }: &Escalator) -> Checked {
    check_place(pos, yaw_deg)?;
    field("size", check_length("width", size.x, [0.8, 10.0]))?;
    field("size", check_length("run", size.z, [1.0, 200.0]))?;
    field("size", check_length("rise", size.y, [0.01, size.z * 0.75]))
}

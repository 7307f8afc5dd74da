//! The rules for bays, furniture, benches, ladders, lifts, escalators and nail strips.

use tickhost_core::math::Vec3;

use super::{Checked, check_length, check_spot, each, fault, field};
use crate::{Escalator, Level, Lift, Spot, limits};

pub(super) fn check(level: &Level) -> Checked {
    each("cars", &level.cars, |it| check_place(it.pos, it.yaw_deg))?;
    each("furniture", &level.furniture, |it| check_place(it.pos, it.yaw_deg))?;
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

fn check_place(pos: Vec3, yaw_deg: f32) -> Checked {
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

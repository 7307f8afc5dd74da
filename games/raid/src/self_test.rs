//! Nine seconds in which every part of a mechanic resolves on somebody.

use tickhost_core::math;
use tickhost_core::{Intent, Script, Seat, Tick};

use crate::{Raid, RaidInput};

pub(crate) const SCRIPT: Script<Raid> =
    Script { level: "self-test", players: 3, ticks: 540, intent };

pub(crate) const LEVEL: &str = include_str!("self_test.json");

fn intent(seat: Seat, tick: Tick) -> Intent<RaidInput> {
    let phase = tick as f32 / 40.0 + f32::from(seat.0);
    let face = (seat.0 == 1).then_some(phase * 2.0);
    let held =
        RaidInput { move_x: math::sin(phase), move_z: math::cos(phase), face, autopilot: false };
    match tick.is_multiple_of(100) {
        true => Intent::holding(held).pressing(seat.0 as u8),
        false => Intent::holding(held),
    }
}

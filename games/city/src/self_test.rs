//! A pile-up: four cars meet in a wall of crates on uneven ground, with people running and jumping
//! in their way. Every client runs it as it starts, so it is as short as that allows.

use tickhost_core::math::{self, Vec3, vec3};
use tickhost_core::{Intent, Script, Seat, Tick};
use tickhost_level::{Block, Crate, Heightfield, Level, Spot};

use crate::{City, CityInput};

pub(crate) const SCRIPT: Script<City> =
    Script { level: "self-test", players: 10, ticks: 170, intent };

const CARS: u16 = 4;

pub(crate) fn level() -> Level {
    let mut level = Level::new(SCRIPT.level);
    let height = |at: i32| if (at % 9 - 4).abs().max((at / 9 - 4).abs()) < 2 { 0 } else { at % 4 };
    let heights = (0..81).map(|at| height(at) as f32 * 0.05).collect();
    let pos = vec3(-20.0, 0.0, -20.0);
    level.heightfields.push(Heightfield { pos, cell: 5.0, columns: 9, heights, color: None });
    let block = |pos, size| Block { pos, size, ..Block::default() };
    level.ramps.push(block(vec3(0.0, 0.25, -4.5), vec3(3.0, 0.5, 3.0)));
    level.boxes.push(block(vec3(5.0, 1.0, 5.0), vec3(3.0, 2.0, 3.0)));

    for seat in 0..SCRIPT.players {
        let yaw_deg =
            f32::from(seat) * 90.0 + if seat < CARS { 0.0 } else { f32::from(seat) * 3.0 };
        let ahead = math::heading(yaw_deg.to_radians());
        let pos = Vec3::Y * 0.15 - ahead * if seat < CARS { 10.0 } else { 6.5 };
        if seat < CARS {
            level.cars.push(Spot { pos, yaw_deg });
        }
        level.spawns.push(Spot { pos: pos + Vec3::Y.cross(ahead) * 1.4, yaw_deg });
    }
    for (x, y) in (0..4).flat_map(|x| (0..3).map(move |y| (x as f32, y as f32))) {
        level.crates.push(Crate { pos: vec3(x * 1.05 - 1.6, y, 0.0), yaw_deg: 0.0, size: 1.0 });
    }
    level
}

fn intent(seat: Seat, tick: Tick) -> Intent<CityInput> {
    let phase = tick as f32 / 25.0 + f32::from(seat.0);
    let intent = Intent::holding(CityInput {
        move_x: math::sin(phase),
        move_z: math::cos(phase),
        run: true,
        throttle: 1.0,
        steer: math::sin(phase) * 0.1,
        handbrake: tick > 150,
    });
    match seat.0 {
        ..CARS if tick == 0 => intent.pressing(CityInput::INTERACT),
        number if tick % 50 == Tick::from(number) => intent.pressing(CityInput::JUMP),
        _ => intent,
    }
}

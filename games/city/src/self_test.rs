//! A pile-up: four players take the cars and converge on the crates, and the rest run and jump
//! in their way.

use tickhost_core::{Intent, Script, Seat, Tick, math};

use crate::{City, CityInput};

pub(crate) const SCRIPT: Script<City> =
    Script { level: "test-hills", players: 12, ticks: 360, intent };

/// The seats whose spawns are behind the cars, and how hard each steers to meet the others.
const DRIVERS: [(u16, f32); 4] = [(0, 0.0), (3, 0.0), (5, -0.1), (8, -0.17)];

fn intent(seat: Seat, tick: Tick) -> Intent<CityInput> {
    let mut held = CityInput { move_z: 1.0, run: true, ..CityInput::default() };
    if let Some(&(_, steer)) = DRIVERS.iter().find(|(driver, _)| *driver == seat.0) {
        (held.throttle, held.steer, held.handbrake) = (1.0, steer, tick > 300);
        let intent = Intent::holding(held);
        return if tick == 36 { intent.pressing(CityInput::INTERACT) } else { intent };
    }
    held.move_x = math::sin(tick as f32 / 40.0 + f32::from(seat.0));
    let intent = Intent::holding(held);
    if tick % 70 == Tick::from(seat.0) { intent.pressing(CityInput::JUMP) } else { intent }
}

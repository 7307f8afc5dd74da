//! Four players and their pets run for the river: over the causeway, through a camp and into the water.

use tickhost_core::{Intent, Script, Seat, Tick};

use crate::{Wilds, WildsInput};

pub(crate) const SCRIPT: Script<Wilds> =
    Script { level: "self-test", players: 4, ticks: 360, intent };

pub(crate) const GAME_FILE: &str = r#"{"version": 1, "rules": {"starting_pets": 2}}"#;

fn intent(seat: Seat, tick: Tick) -> Intent<WildsInput> {
    let move_z = [0.0, -0.55, 0.45, 0.3][usize::from(seat.0)];
    let intent = Intent::holding(WildsInput { move_x: 1.0, move_z, run: true });
    if tick == 30 + Tick::from(seat.0) * 70 { intent.pressing(WildsInput::JUMP) } else { intent }
}

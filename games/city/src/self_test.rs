//! A pile-up in the rain, with something of everything around it. Every client runs it as it starts, so
//! it is as short as that allows.

use tickhost_core::math::{self, Vec2, Vec3, vec3};
use tickhost_core::{Input, Intent, Script, Seat, Tick, ViewTime};
use tickhost_level::{
    Bench, Block, Crate, Door, Escalator, Figure, Furniture, FurnitureSort, Heightfield, Ladder,
    Level, Lift, Look, NailStrip, Parking, Pickup, Spot,
};

use crate::vehicles::build::Build;
use crate::vehicles::classes;
use crate::{City, CityInput};

pub(crate) const SCRIPT: Script<City> =
    Script { level: "self-test", players: 19, ticks: 200, intent };

/// The first seats drive these. Four meet in the middle, and the rest start at an X of their own.
const DRIVEN: [(&str, Option<f32>); 6] = [
    ("muscle", None),
    ("supercar", None),
    ("motorbike", None),
    ("police", None),
    ("rig", Some(-30.0)),
    ("taxi", Some(-40.0)),
];
const DRIVERS: u16 = DRIVEN.len() as u16;
/// The other seats, in order.
const JACKER: u16 = DRIVERS;
const SITTER: u16 = DRIVERS + 1;
const CLIMBER: u16 = DRIVERS + 2;
const HIDER: u16 = DRIVERS + 3;
const BURNER: u16 = DRIVERS + 7;
const RUNNERS: u16 = DRIVERS + 8;
const GUNNER: u16 = DRIVERS + 10;
const BOMBER: u16 = DRIVERS + 11;
const BURGLAR: u16 = DRIVERS + 12;
const DUMMY: Vec3 = vec3(-40.0, 0.0, -25.0);

pub(crate) fn level() -> Level {
    let mut level = Level::new(SCRIPT.level);
    let height = |at: i32| if (at % 9 - 4).abs().max((at / 9 - 4).abs()) < 3 { 0 } else { at % 4 };
    let heights = (0..81).map(|at| height(at) as f32 * 0.05).collect();
    let pos = vec3(-20.0, 0.0, -20.0);
    level.heightfields.push(Heightfield { pos, cell: 5.0, columns: 9, heights, color: None });
    let block = |pos, size, look| Block { pos, size, look, ..Block::default() };
    level.ramps.push(block(vec3(0.0, 0.15, -4.5), vec3(3.0, 0.3, 3.0), Look::Plain));
    level.boxes.extend([
        block(vec3(-50.0, -1.0, 0.0), vec3(60.0, 2.0, 60.0), Look::Plain),
        block(vec3(-50.0, 1.5, 2.0), vec3(6.0, 3.0, 2.0), Look::Plain),
        block(vec3(-70.0, 1.0, 0.0), vec3(6.0, 2.0, 12.0), Look::Water),
        block(vec3(-70.0, 0.1, 20.0), vec3(6.0, 0.2, 10.0), Look::Lava),
    ]);
    let bay = |pos, yaw_deg, class: &str| Parking {
        classes: vec![class.to_owned()],
        ..Spot { pos, yaw_deg }.into()
    };
    let spot = |x, z| Spot { pos: vec3(x, 0.0, z), yaw_deg: 0.0 };
    for (seat, (class, x)) in DRIVEN.into_iter().enumerate() {
        let yaw_deg = x.map_or(seat as f32 * 90.0, |_| 0.0);
        let pos = x.map_or(math::heading(yaw_deg.to_radians()) * -13.0, |x| Vec3::X * x);
        let bay = bay(pos, yaw_deg, class);
        let door = classes::named(class).map_or(Vec3::ZERO, |it| Build::of(it).doorstep(0).pos);
        level.spawns.push(Spot { pos: bay.pose().to_world(door.with_y(0.0)), yaw_deg });
        level.cars.push(bay);
    }
    level.cars.extend([
        bay(vec3(-70.0, 0.0, 20.0), 0.0, "van"),
        bay(vec3(-65.0, 0.0, 20.0), 0.0, "scooter"),
    ]);
    level.cars.push(bay(vec3(-70.0, 0.0, 3.0), 0.0, "compact"));
    // The carjacker, then on a bench, a ladder, a wall, a lift and an escalator, in water and in lava.
    level
        .spawns
        .extend([(-37.5, 0.6), (-45.0, -8.0), (-52.0, 0.0), (-49.0, 0.0)].map(|(x, z)| spot(x, z)));
    level.spawns.extend(
        [(-55.0, -10.0), (-60.0, -10.0), (-70.0, -3.0), (-66.8, 24.0)].map(|(x, z)| spot(x, z)),
    );
    level.spawns[usize::from(HIDER) + 2].pos.y = 0.05;
    level.spawns.extend([
        spot(-3.0, 1.0),
        spot(3.5, -0.5),
        spot(-30.0, -25.0),
        spot(-50.0, -25.0),
        spot(-75.0, -25.0),
    ]);

    let yaw_deg = 0.0;
    level.benches.push(Bench { pos: vec3(-45.0, 0.0, -9.0), yaw_deg });
    level.ladders.push(Ladder { pos: vec3(-52.0, 0.0, 1.0), yaw_deg, height: 3.0 });
    let (pos, size) = (vec3(-55.0, 0.0, -10.0), Vec2::splat(2.0));
    level.lifts.push(Lift { pos, yaw_deg, size, stops: vec![2.0], wait_s: 0.2 });
    let (pos, size) = (vec3(-60.0, 0.0, -10.1), vec3(1.5, 2.0, 4.0));
    level.escalators.push(Escalator { pos, yaw_deg, size, down: false });
    level.nail_strips.push(NailStrip { pos: vec3(-33.0, 0.0, 3.0), yaw_deg: 90.0, length: 6.0 });
    level.furniture.push(Furniture {
        sort: FurnitureSort::Lamp,
        pos: vec3(-30.0, 0.0, 10.5),
        yaw_deg,
        mass_kg: None,
    });
    level.people.push(Figure { role: "dummy".to_owned(), pos: DUMMY, ..Figure::default() });
    level.pickups.push(Pickup {
        item: "key:shed".to_owned(),
        count: 1,
        pos: vec3(-75.0, 0.0, -25.2),
    });
    let (pos, key) = (vec3(-75.6, 0.0, -24.0), Some("shed".to_owned()));
    level.doors.push(Door { pos, size: Vec2::splat(2.0), key, ..Door::default() });
    for (x, y) in (0..3).flat_map(|x| (0..2).map(move |y| (x as f32, y as f32))) {
        level.crates.push(Crate { pos: vec3(x * 1.05 - 1.1, y, 0.0), yaw_deg, size: 1.0 });
    }
    level
}

fn intent(Seat(seat): Seat, tick: Tick) -> Intent<CityInput> {
    let phase = tick as f32 / 25.0 + f32::from(seat);
    let mut held = CityInput { throttle: 1.0, boost: true, siren: true, ..CityInput::default() };
    if seat < 4 {
        (held.steer, held.handbrake) = (math::sin(phase) * 0.05, tick > 170);
    } else if seat == DRIVERS - 1 {
        held.throttle = 0.0;
    } else if seat == BURNER {
        held.move_x = -1.0;
    } else if seat == GUNNER || seat == BOMBER {
        // Each of the six weapons is fired by one of them.
        let turn = (tick / 55) as u8;
        held.slot = if seat == GUNNER { [6, 1, 2, 3][usize::from(turn)] } else { 5 - turn.min(1) };
        (held.aims, held.aim, held.trigger) = (true, DUMMY + Vec3::Y, true);
        held.stamp(ViewTime::at(f64::from(tick) - 7.3));
    } else if seat == BURGLAR {
        held.move_z = if tick > 20 { 1.0 } else { 0.0 };
    } else if seat >= RUNNERS && tick > 100 {
        (held.move_x, held.move_z, held.run) = (math::sin(phase), math::cos(phase), true);
    }
    let intent = Intent::holding(held);
    match (seat, tick) {
        (..DRIVERS | SITTER | CLIMBER, 0) | (JACKER, 40) => intent.pressing(CityInput::INTERACT),
        (BURGLAR, 0 | 10) => intent.pressing(CityInput::INTERACT),
        (HIDER, 0) => intent.pressing(CityInput::COVER),
        (RUNNERS.., 150) => intent.pressing(CityInput::JUMP),
        _ => intent,
    }
}

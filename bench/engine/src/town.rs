//! Generates the scene: a grid of buildings, with traffic in the part that one player can see.

use tickhost_core::Rng;
use tickhost_core::math::{self, Vec3, vec3};
use tickhost_level::{Block, Heightfield, Level, Look, Spot};
use tickhost_physics::{CarDef, MoverDef, Scenery};

use crate::law::LAW;
use crate::scene::{PRECISION, RUN, Route, Scene};

pub(crate) const GROUNDS: &[&str] = &["box", "heightfield"];

/// Plots along each side of the town. Each has one building.
const PLOTS: u32 = 40;
const PLOT_M: f32 = 26.0;
const TOWN_M: f32 = PLOTS as f32 * PLOT_M;
const SLAB_PLOTS: u32 = 4;
const TERRAIN_CELL_M: f32 = 4.0;
/// The plots with traffic, in the middle. They fit the 262 m that 16 bits hold in steps of 4 mm, so
/// the peer needs no wider type.
const BUSY_COLUMNS: std::ops::Range<u32> = 15..25;
const BUSY_ROWS: std::ops::Range<u32> = 16..24;
const WALKERS: usize = 48;
/// From the middle of a street to the middle of a lane.
const LANE_M: f32 = 3.0;
/// The corners of a square, in the order that movers go round.
const CORNERS: [Vec3; 4] =
    [vec3(1.0, 0.0, 1.0), vec3(-1.0, 0.0, 1.0), vec3(-1.0, 0.0, -1.0), vec3(1.0, 0.0, -1.0)];

/// The scene on one of [`GROUNDS`]. Buildings and routes are the same on both.
pub(crate) fn generate(ground: &str, seed: u64) -> Option<Scene> {
    let mut level = Level::new(ground);
    match ground {
        "box" => level.boxes.extend(slabs()),
        "heightfield" => level.heightfields.push(hills(&mut Rng::stream(seed, "hills"))),
        _ => return None,
    }
    let bare = Scenery::new(&level);
    let on_ground = |point: Vec3| {
        let hit = bare.cast_ray(point.with_y(20.0), Vec3::NEG_Y, 40.0);
        point.with_y(20.0 - hit.expect("the ground is under the whole town").distance)
    };

    let rng = &mut Rng::stream(seed, "town");
    let plots = (0..PLOTS * PLOTS).map(|plot| on_ground(middle(plot % PLOTS, plot / PLOTS)));
    let buildings: Vec<_> = plots.map(|ground| building(ground, rng)).collect();
    let busy = BUSY_ROWS.flat_map(|row| BUSY_COLUMNS.map(move |column| (column, row)));
    let mut homes: Vec<_> = busy.clone().map(|(column, row)| row * PLOTS + column).collect();

    let mut cars = Vec::new();
    for (column, row) in busy.step_by(2) {
        let centre = middle(column, row) + Vec3::X * PLOT_M / 2.0;
        let half = vec3(PLOT_M, 0.0, PLOT_M / 2.0) - LANE_M;
        let lap = CORNERS.map(|corner| centre + corner * half).to_vec();
        cars.push(route(lap, (9.0, 16.0), rng, on_ground));
    }
    let mut walkers = Vec::new();
    for _ in 0..WALKERS {
        let home = homes.swap_remove(rng.below(homes.len() as u32) as usize);
        walkers.push(route(stroll(&buildings[home as usize]), (1.4, 5.0), rng, on_ground));
    }

    level.boxes.extend(buildings);
    level.spawns.push(Spot { pos: on_ground(Vec3::ZERO), yaw_deg: 0.0 });
    let (car, walker) = (CarDef::compact().into(), MoverDef::PERSON.into());
    Some(Scene { level, cars, walkers, law: LAW, car, walker, run: RUN, precision: PRECISION })
}

fn middle(column: u32, row: u32) -> Vec3 {
    ((vec3(column as f32, 0.0, row as f32) + 0.5) * PLOT_M - TOWN_M / 2.0).with_y(0.0)
}

/// Level ground, with its top at zero. The peer's walkers would sink into one box of the town's size.
fn slabs() -> impl Iterator<Item = Block> {
    let (side, size) = (PLOTS / SLAB_PLOTS, Vec3::splat(SLAB_PLOTS as f32 * PLOT_M).with_y(2.0));
    (0..side * side).map(move |at| {
        let place = vec3((at % side) as f32, 0.0, (at / side) as f32) + 0.5;
        Block { pos: (place * size - TOWN_M / 2.0).with_y(-1.0), size, ..Block::default() }
    })
}

/// Rolling ground, with a bump of a few centimetres at every sample.
fn hills(rng: &mut Rng) -> Heightfield {
    let columns = (TOWN_M / TERRAIN_CELL_M) as u32 + 1;
    let waves = [(2.5, 170.0), (1.2, 90.0), (0.4, 45.0)].map(|(height_m, length_m)| {
        let across = math::heading(rng.range(0.0, math::TAU)) * math::TAU / length_m;
        (height_m, across, rng.range(0.0, math::TAU))
    });
    let heights = (0..columns * columns).map(|at| {
        let point = vec3((at % columns) as f32, 0.0, (at / columns) as f32) * TERRAIN_CELL_M;
        let wave = |&(height_m, across, phase)| height_m * math::sin(point.dot(across) + phase);
        waves.iter().map(wave).sum::<f32>() + rng.range(-0.05, 0.05)
    });
    let pos = vec3(-TOWN_M / 2.0, 0.0, -TOWN_M / 2.0);
    Heightfield { pos, cell: TERRAIN_CELL_M, columns, heights: heights.collect(), color: None }
}

/// Its foundations are deep enough for any slope.
fn building(ground: Vec3, rng: &mut Rng) -> Block {
    let size = vec3(rng.range(7.0, 10.0), rng.range(10.0, 30.0), rng.range(7.0, 10.0));
    let pos = ground + Vec3::Y * (size.y / 2.0 - 3.0);
    Block { pos, size, look: Look::Building, ..Block::default() }
}

/// A walk round a building. On two sides the way lies inside the wall, so the walker slides along it.
fn stroll(building: &Block) -> Vec<Vec3> {
    let corner = |at: usize, out_m| building.pos + CORNERS[at] * (building.size / 2.0 + out_m);
    let wall = |from: usize, share| corner(from, -0.3).lerp(corner(from + 1, -0.3), share);
    let two_sides = |at| [corner(at, 1.4), wall(at, 0.3), wall(at, 0.9), corner(at + 1, 1.4)];
    [two_sides(0), two_sides(2)].concat()
}

/// Starts on the leg that closes the loop or on the one opposite, both of which are in the open.
fn route(
    mut points: Vec<Vec3>,
    (slowest_m_s, fastest_m_s): (f32, f32),
    rng: &mut Rng,
    on_ground: impl Fn(Vec3) -> Vec3,
) -> Route {
    let half = points.len() / 2;
    points.rotate_left(half * rng.below(2) as usize);
    let (from, to) = (points[points.len() - 1], points[0]);
    Route {
        start: on_ground(from.lerp(to, rng.range(0.1, 0.6))),
        start_yaw: math::yaw_of(to - from),
        points,
        speed_m_s: rng.range(slowest_m_s, fastest_m_s),
    }
}

use std::collections::BTreeSet;

use tickhost_core::math::{self, Pose, Vec3, Vec3Swizzles, vec3};
use tickhost_level::{Block, Level, Look, Road, RoadClass, SpawnRole, StationSort, ZoneSort};

use super::{LEVELS, bundled};
use crate::vehicles::classes::NAMES;

const TOWN: &str = "main-riverside";
const CAR: Vec3 = vec3(1.8, 1.5, 4.2);
const PLAYER: Vec3 = vec3(0.8, 1.8, 0.8);

/// The box around something. Every yaw in these levels is along an axis, so it is tight.
#[derive(Clone, Copy, Debug)]
struct Space(Vec3, Vec3);

impl Space {
    fn of(pose: Pose, low: Vec3, high: Vec3) -> Self {
        let pick = |n: u32| low + unit_corner(n) * (high - low);
        let corners = (0..8).map(|n| pose.to_world(pick(n)));
        corners.fold(Self(Vec3::MAX, Vec3::MIN), |all, at| Self(all.0.min(at), all.1.max(at)))
    }

    fn standing(pose: Pose, size: Vec3) -> Self {
        Self::of(pose, (-size / 2.0).with_y(0.0), (size / 2.0).with_y(size.y))
    }

    fn block(block: &Block) -> Self {
        Self::of(block.pose(), -block.size / 2.0, block.size / 2.0)
    }

    fn overlaps(&self, other: &Self) -> bool {
        (self.1.min(other.1) - self.0.max(other.0)).min_element() > 0.002
    }

    fn blocks(&self, from: Vec3, to: Vec3) -> bool {
        let (a, b) = ((self.0 - from) / (to - from), (self.1 - from) / (to - from));
        math::max(a.min(b).max_element(), 0.0) < math::min(a.max(b).min_element(), 1.0)
    }

    fn supports(&self, point: Vec3) -> bool {
        let over = point.xz().cmpge(self.0.xz()) & point.xz().cmple(self.1.xz());
        over.all() && (self.1.y - point.y).abs() < 0.001
    }
}

fn level(name: &str, seed: u64) -> Level {
    bundled(name, seed).unwrap()
}

fn towns() -> impl Iterator<Item = Level> {
    (0..4).chain([u64::MAX]).map(|seed| level(TOWN, seed))
}

fn every_level() -> impl Iterator<Item = Level> {
    towns().chain(LEVELS[1..].iter().flat_map(|name| (0..3).map(|seed| level(name, seed))))
}

fn solids(level: &Level) -> Vec<Space> {
    let blocks = level.boxes.iter().chain(&level.ramps);
    blocks.filter(|block| block.look.is_solid()).map(Space::block).collect()
}

fn bodies(level: &Level) -> Vec<Space> {
    let spawns = level.spawns.iter().map(|spot| Space::standing(spot.pose(), PLAYER));
    let cars = level.cars.iter().map(|spot| Space::standing(spot.pose(), CAR));
    let crates = level.crates.iter().map(|cube| {
        Space::standing(Pose::upright(cube.pos, cube.yaw_deg.to_radians()), Vec3::splat(cube.size))
    });
    spawns.chain(cars).chain(crates).collect()
}

fn on_terrain(level: &Level, point: Vec3) -> bool {
    level.heightfields.iter().any(|field| {
        let cell = ((point - field.pos).xz() / field.cell).as_uvec2();
        let level_with = |[x, z]: [u32; 2]| field.point(cell.x + x, cell.y + z).y == point.y;
        cell.x + 1 < field.columns
            && cell.y + 1 < field.rows()
            && [[0, 0], [0, 1], [1, 0], [1, 1]].into_iter().all(level_with)
    })
}

#[test]
fn names() {
    assert_eq!(LEVELS[0], TOWN);
    assert!(LEVELS.iter().all(|name| level(name, 1).name == *name));
    assert!(bundled("main-seaside", 1).is_none());
}

#[test]
fn valid_and_unchanged_through_json() {
    for level in every_level() {
        let read = Level::from_json(&level.name, &level.to_json());
        assert!(read.unwrap_or_else(|error| panic!("{error}")) == level);
    }
}

#[test]
fn seed_decides() {
    for name in LEVELS {
        assert!(level(name, 7).to_json() == level(name, 7).to_json(), "{name}");
    }
    for name in [TOWN, "test-hills"] {
        let distinct: BTreeSet<_> = (0..8).map(|seed| level(name, seed).to_json()).collect();
        assert_eq!(distinct.len(), 8, "{name}");
    }
}

#[test]
fn bodies_start_clear_and_at_rest() {
    for level in every_level() {
        let (solids, bodies) = (solids(&level), bodies(&level));
        for (n, body) in bodies.iter().enumerate() {
            let hit = solids.iter().chain(&bodies[..n]).find(|other| other.overlaps(body));
            assert!(hit.is_none(), "{}: {body:?} is in {hit:?}", level.name);
            for corner in [0, 1, 4, 5] {
                let foot = body.0.lerp(body.1, 0.1) + unit_corner(corner) * (body.1 - body.0) * 0.8;
                let foot = foot.with_y(body.0.y);
                let held = solids.iter().chain(&bodies).any(|other| other.supports(foot));
                assert!(held || on_terrain(&level, foot), "{}: {foot} floats", level.name);
            }
        }
    }
}

#[test]
fn cars_have_room_to_board_and_leave() {
    for level in every_level() {
        // A spawn may be at a door.
        let others = [solids(&level), bodies(&level).split_off(level.spawns.len())].concat();
        for car in &level.cars {
            let room = Space::of(car.pose(), vec3(-2.4, 0.2, -2.1), vec3(2.4, 2.0, 14.0));
            let within = others.iter().filter(|other| other.overlaps(&room)).count();
            assert_eq!(within, 1, "{}: only {car:?} itself belongs there", level.name);
        }
    }
}

#[test]
fn town_solids_do_not_overlap() {
    // The beams of an arch are meant to run into each other.
    let upright = |block: &&Block| block.pitch_deg == 0.0 && block.look.is_solid();
    for town in towns() {
        let spaces: Vec<_> =
            town.boxes.iter().chain(&town.ramps).filter(upright).map(Space::block).collect();
        for (n, space) in spaces.iter().enumerate() {
            let hit = spaces[..n].iter().find(|other| other.overlaps(space));
            assert!(hit.is_none(), "{space:?} is in {hit:?}");
        }
    }
}

#[test]
fn roads_connect() {
    let roads = level(TOWN, 1).roads;
    let mut reached = BTreeSet::from([0]);
    for _ in 0..roads.len() {
        let points: Vec<Vec3> = reached.iter().flat_map(|&n| roads[n].points.clone()).collect();
        let joins = |&n: &usize| roads[n].points.iter().any(|point| points.contains(point));
        reached.extend((0..roads.len()).filter(joins));
    }
    assert_eq!(reached.len(), roads.len());
}

#[test]
fn roads_are_clear_and_on_ground() {
    for town in towns().chain([level("test-streets", 0)]) {
        let (solids, bodies) = (solids(&town), bodies(&town));
        for road in &town.roads {
            let (from, to) = (road.points[0], road.points[road.points.len() - 1]);
            let pose = Pose::upright(from, math::yaw_of(to - from));
            let (half, length) = (road.width / 2.0, from.distance(to));
            let way = Space::of(pose, vec3(-half, 0.0, 0.0), vec3(half, 5.0, length));
            let hit = solids.iter().chain(&bodies).find(|other| other.overlaps(&way));
            assert!(hit.is_none(), "{hit:?} is on the road from {from}");
            for metre in 0..length as u32 {
                let point = pose.to_world(Vec3::Z * (metre as f32 + 0.5));
                assert!(solids.iter().any(|solid| solid.supports(point)), "a hole at {point}");
            }
        }
    }
}

#[test]
fn town_has_what_play_needs() {
    for town in towns() {
        let first = town.spawns[0];
        let near = town.cars.iter().filter(|car| car.pos.distance(first.pos) < 40.0);
        assert!(town.spawns.len() >= 32 && near.count() >= 16);
        assert_eq!(first.pose().to_local(town.cars[0].pos), Vec3::Z * 6.0);
        assert!((50..=80).contains(&town.cars.len()) && (90..=110).contains(&town.crates.len()));
        let steepest = math::tan(18_f32.to_radians());
        assert!(town.ramps.iter().all(|ramp| ramp.size.y / ramp.size.z <= steepest));
        assert!(town.boxes.iter().any(|block| block.look == Look::Water));
        assert!(town.to_json().len() < 450_000, "{}", town.to_json().len());
    }
}

/// Everything fixed that a walker could run into.
fn obstacles(level: &Level) -> Vec<Space> {
    let furniture = level.furniture.iter().map(|it| it.block());
    let benches = level.benches.iter().map(|it| it.block());
    let stations = level.stations.iter().filter_map(|it| it.block());
    let fixtures = furniture.chain(benches).chain(stations).map(|it| Space::block(&it));
    fixtures.chain(solids(level)).collect()
}

/// The space that somebody takes who walks a straight line, above any kerb.
fn walk(from: Vec3, to: Vec3) -> Space {
    Space(from.min(to) + vec3(-0.39, 0.2, -0.39), from.max(to) + vec3(0.39, 2.0, 0.39))
}

/// A point every metre or less along a line.
fn along(line: &[Vec3]) -> Vec<Vec3> {
    let leg = |ends: &[Vec3]| {
        let (from, to, steps) = (ends[0], ends[1], ends[0].distance(ends[1]) as u32 + 1);
        (0..=steps).map(move |n| from.lerp(to, n as f32 / steps as f32))
    };
    line.windows(2).flat_map(leg).collect()
}

#[test]
fn pavements_are_clear_and_on_ground() {
    for town in towns().chain([level("test-streets", 0)]) {
        let obstacles = [obstacles(&town), bodies(&town)].concat();
        for (road, side) in town.roads.iter().flat_map(|road| [(road, -1.0), (road, 1.0)]) {
            let (from, to) = (road.points[0], road.points[road.points.len() - 1]);
            let out = (to - from).normalize().cross(Vec3::Y) * side;
            let line = [from, to].map(|end| end + out * (road.width / 2.0 + Road::WALK_M));
            let way = walk(line[0], line[1]);
            let hit = obstacles.iter().find(|it| it.overlaps(&way));
            assert!(road.pavements && hit.is_none(), "{hit:?} is on the pavement from {from}");
            let under = Space(way.0.with_y(-0.1), way.1);
            let floors: Vec<_> = obstacles.iter().filter(|it| it.overlaps(&under)).collect();
            for point in along(&line) {
                assert!(floors.iter().any(|it| it.supports(point)), "a hole at {point}");
            }
        }
    }
}

#[test]
fn town_has_one_of_everything() {
    use StationSort::*;
    let town = level(TOWN, 0);
    for class in NAMES {
        assert!(town.cars.iter().any(|bay| bay.classes[0] == class), "{class}");
    }
    for sort in [Crate, Locker, Kiosk, Keypad, CashMachine, VendingMachine, Shop, Pump, Garage] {
        assert!(town.stations.iter().any(|it| it.sort == sort), "{sort:?}");
    }
    for role in [SpawnRole::Hospital, SpawnRole::Police, SpawnRole::Traffic, SpawnRole::Guard] {
        assert!(town.role_spawns.iter().any(|it| it.role == role), "{role:?}");
    }
    for sort in [ZoneSort::Safe, ZoneSort::Guarded, ZoneSort::Restricted] {
        assert!(town.zones.iter().any(|it| it.sort == sort), "{sort:?}");
    }
    let counts = [town.lifts.len(), town.escalators.len(), town.ladders.len(), town.benches.len()];
    assert!(!counts.contains(&0) && town.boxes.iter().any(|it| it.look == Look::Mud));
    assert_eq!((town.signals.len(), town.roads.iter().filter(|it| it.one_way).count()), (12, 2));
    for signal in &town.signals {
        let is_through = |it: &&Road| it.class == RoadClass::Main && it.points.contains(signal);
        assert_eq!(town.roads.iter().filter(is_through).count(), 2, "{signal}");
    }
}

#[test]
fn every_level_loads_in_the_game() {
    for name in LEVELS {
        let loaded = tickhost_core::Content::<crate::City>::bundled(name, 0);
        assert_eq!(loaded.err().map(|error| error.to_string()), None);
    }
}

#[test]
fn compound_has_clear_patrols_and_a_way_through_that_nobody_overlooks() {
    let route = [[-40.0, -13.0], [-27.0, -13.0], [-27.0, 21.0], [14.6, 21.0], [14.6, 30.0]];
    for level in [level("test-compound", 0), level(TOWN, 0)] {
        let zone = level.zones.iter().find(|it| it.sort == ZoneSort::Guarded).unwrap();
        let route = route.map(|[x, z]| zone.pos + vec3(x, 0.5, z));
        let near = Space(zone.pos - 60.0, zone.pos + 60.0);
        let nearby = |all: Vec<Space>| all.into_iter().filter(|it| it.overlaps(&near)).collect();
        let (obstacles, walls): (Vec<_>, Vec<_>) =
            (nearby(obstacles(&level)), nearby(solids(&level)));
        let is_clear = |line: &[Vec3]| {
            line.windows(2).all(|leg| {
                along(leg)
                    .into_iter()
                    .all(|at| !obstacles.iter().any(|it| it.overlaps(&walk(at, at))))
            })
        };
        assert!(is_clear(&route));
        let mut eyes: Vec<_> = level.cameras.iter().map(|it| it.pos).collect();
        for person in level.people.iter().filter(|it| it.role != "contact") {
            let round = [&[person.pos], &person.patrol[..], &[person.pos]].concat();
            assert!(is_clear(&round), "{person:?}");
            eyes.extend(along(&round).into_iter().map(|at| at + Vec3::Y * 1.65));
        }
        for head in along(&route).into_iter().map(|at| at + Vec3::Y * 1.8) {
            let seen = eyes.iter().find(|&&eye| !walls.iter().any(|it| it.blocks(eye, head)));
            assert!(seen.is_none(), "{head} is seen from {seen:?}");
        }
    }
}

/// A corner of the unit cube, by the bits of `n`.
fn unit_corner(n: u32) -> Vec3 {
    vec3((n & 1) as f32, (n >> 1 & 1) as f32, (n >> 2) as f32)
}

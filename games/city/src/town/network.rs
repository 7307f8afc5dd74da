//! The roads of `main-riverside`, with their lights, their traffic's spawns and a race.

use tickhost_core::math::{Vec3, vec3};
use tickhost_level::{RaceGate, Road, RoadClass, RoleSpawn, SpawnRole};

use super::riverside::{AVENUES, BRIDGES, JUMPS, PLAZA_ROW, RIVER_ROW, STREET_WIDTH_M, STREETS};
use super::site::Site;

/// The through roads inside the ring road. They have lights wherever two cross.
const MAIN_AVENUES: [usize; 4] = [2, 4, 5, 7];
const MAIN_STREETS: [usize; 3] = [2, 5, 8];

pub(super) fn build(site: &mut Site) {
    let class = |n: usize, main: &[usize], count: usize| {
        let is_main = main.contains(&n) || n == 0 || n == count - 1;
        if is_main { RoadClass::Main } else { RoadClass::Street }
    };
    let mut road = |points: &[Vec3], class, one_way| {
        let (points, width) = (points.to_vec(), STREET_WIDTH_M);
        site.level.roads.push(Road { points, width, class, one_way, pavements: true });
    };
    for (n, z) in STREETS.into_iter().enumerate() {
        road(&AVENUES.map(|x| vec3(x, 0.0, z)), class(n, &MAIN_STREETS, STREETS.len()), false);
    }
    for (n, x) in AVENUES.into_iter().enumerate() {
        let mut points = STREETS.map(|z| vec3(x, 0.0, z));
        let class = class(n, &MAIN_AVENUES, AVENUES.len());
        if BRIDGES.contains(&n) {
            road(&points, class, false);
            continue;
        }
        // South of the river the jumps' avenues are one-way, each in the direction of its jump.
        let is_jump = JUMPS.contains(&n);
        road(&points[..=if is_jump { PLAZA_ROW } else { RIVER_ROW }], class, false);
        let south = &mut points[RIVER_ROW + 1..];
        if n == JUMPS[0] {
            south.reverse();
        }
        road(south, class, is_jump);
    }
    for z in MAIN_STREETS.map(|n| STREETS[n]) {
        site.level.signals.extend(MAIN_AVENUES.map(|n| vec3(AVENUES[n], 0.0, z)));
    }
    traffic_spawns(site);
    race(site);
}

/// One on each side of the ring road, in its right-hand lane.
fn traffic_spawns(site: &mut Site) {
    let lane = STREET_WIDTH_M / 4.0;
    let ([west, .., east], [north, .., south]) = (AVENUES, STREETS);
    for (pos, yaw_deg) in [
        (vec3(0.0, 0.0, north + lane), 90.0),
        (vec3(east - lane, 0.0, 0.0), 0.0),
        (vec3(0.0, 0.0, south - lane), -90.0),
        (vec3(west + lane, 0.0, 0.0), 180.0),
    ] {
        site.level.role_spawns.push(RoleSpawn { role: SpawnRole::Traffic, pos, yaw_deg });
    }
}

/// A lap of through roads, from beside the plaza and over two bridges.
fn race(site: &mut Site) {
    for (x, z, yaw_deg) in [
        (48.0, 0.0, 0.0),
        (48.0, 157.0, 0.0),
        (90.0, 256.0, 90.0),
        (216.0, 223.0, 180.0),
        (216.0, 86.0, 180.0),
        (216.0, -85.0, 180.0),
        (174.0, -196.0, -90.0),
        (48.0, -159.0, 0.0),
    ] {
        let (pos, width) = (vec3(x, 0.0, z), STREET_WIDTH_M + 1.0);
        site.level.race_gates.push(RaceGate { pos, yaw_deg, width });
    }
}

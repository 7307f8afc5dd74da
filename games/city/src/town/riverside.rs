//! The plan of `main-riverside`. From the plaza, players look across the river at downtown.

use tickhost_core::math::vec3;
use tickhost_level::{Look, Road};

use super::site::{Rect, Site, at};
use super::{blocks, palette, parks, playgrounds, river};

pub(super) const STREET_WIDTH_M: f32 = 12.0;

/// The X of the streets that run along Z, and the Z of those that run along X.
const AVENUES: [f32; 6] = [-216.0, -132.0, -48.0, 48.0, 132.0, 216.0];
const STREETS: [f32; 7] = [-196.0, -122.0, -48.0, 48.0, 124.0, 190.0, 256.0];
/// The row of blocks that the plaza is in, and the row that the river takes.
const PLAZA_ROW: usize = 2;
const RIVER_ROW: usize = 3;
/// The avenues that stop short of those two rows, and so have no bridge.
const BROKEN_AVENUES: [usize; 2] = [1, 4];
/// The meadow between the outer streets' centre lines and the edge of the level.
const OUTSKIRTS_M: f32 = 30.0;

type Zone = fn(&mut Site, Rect);

pub(super) fn build(site: &mut Site) {
    let streets = Rect::new([AVENUES[0], AVENUES[5]], [STREETS[0], STREETS[6]]);
    let land = streets.inset(-OUTSKIRTS_M);
    lay_roads(site);

    playgrounds::plaza(site, lot([2, 3], PLAZA_ROW));
    playgrounds::stunt_lot(site, lot([3, 5], PLAZA_ROW));
    let valley = Rect::new(land.xs(), lot([0, 5], RIVER_ROW).zs());
    let bridges = [AVENUES[0], AVENUES[2], AVENUES[3], AVENUES[5]];
    let channel = river::build(site, valley, bridges, BROKEN_AVENUES.map(|n| AVENUES[n]));
    parks::hill(site, lot([0, 2], PLAZA_ROW));

    let (houses, terraces, towers, park): (Zone, Zone, Zone, Zone) =
        (blocks::houses, blocks::terraces, blocks::towers, parks::park);
    let mut suburb = [houses; 5];
    suburb[site.rng.below(5) as usize] = park;
    let rows = [
        (0, suburb),
        (1, [houses, terraces, terraces, terraces, houses]),
        (4, [terraces, towers, towers, towers, park]),
        (5, [houses, terraces, towers, towers, terraces]),
    ];
    for (row, zones) in rows {
        for (column, zone) in zones.into_iter().enumerate() {
            zone(site, lot([column, column + 1], row));
        }
    }

    for zs in [[land.min.y, channel.min.y], [channel.max.y, land.max.y]] {
        site.slab(Rect::new(land.xs(), zs), [river::BASE_Y, 0.0], Look::Grass, palette::MEADOW);
    }
    site.reserve(valley);
    outskirts(site, land, valley);
}

/// The ground between two avenues in a row of blocks, from kerb to kerb.
fn lot(avenues: [usize; 2], row: usize) -> Rect {
    Rect::new(avenues.map(|n| AVENUES[n]), [STREETS[row], STREETS[row + 1]])
        .inset(STREET_WIDTH_M / 2.0)
}

fn lay_roads(site: &mut Site) {
    let mut road = |points| {
        site.level.roads.push(Road {
            points,
            width: STREET_WIDTH_M,
            pavements: true,
            ..Road::default()
        })
    };
    for z in STREETS {
        road(AVENUES.iter().map(|&x| vec3(x, 0.0, z)).collect());
    }
    for (n, x) in AVENUES.into_iter().enumerate() {
        let points = STREETS.map(|z| vec3(x, 0.0, z));
        if BROKEN_AVENUES.contains(&n) {
            road(points[..=PLAZA_ROW].to_vec());
            road(points[RIVER_ROW + 1..].to_vec());
        } else {
            road(points.to_vec());
        }
    }
}

/// A hedge that shows where the level ends, and a belt of trees inside it.
fn outskirts(site: &mut Site, land: Rect, valley: Rect) {
    let [south, north, west, east] = land.border(1.5);
    let mut hedges = vec![south, north];
    for side in [west, east] {
        hedges.push(Rect::new(side.xs(), [side.min.y, valley.min.y]));
        hedges.push(Rect::new(side.xs(), [valley.max.y, side.max.y]));
    }
    for hedge in hedges {
        site.solid(hedge, [0.0, 1.8], Look::Plain, palette::HEDGE);
    }
    for belt in land.inset(4.0).border(12.0) {
        for _ in 0..45 {
            let foot = at(site.point_in(belt), 0.0);
            site.tree(foot, palette::LEAVES);
        }
    }
}

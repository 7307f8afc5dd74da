//! The plan of `main-riverside`. From the plaza, players look across the river at downtown.

use tickhost_level::{Look, StationSort, Switched};

use super::blocks::{houses, terraces, towers};
use super::compound::estate;
use super::industry::{depot, docks, farm, warehouses};
use super::market::named;
use super::parks::{hill, park};
use super::plot::Plot;
use super::services::{hospital, police_station};
use super::shops::{arcade, car_park, filling_station, high_street};
use super::site::{KERB_M, Rect, Site, at};
use super::{blocks, network, palette, playgrounds, river};

pub(super) const STREET_WIDTH_M: f32 = 12.0;

/// The X of the streets that run along Z, and the Z of those that run along X.
pub(super) const AVENUES: [f32; 10] =
    [-472.0, -344.0, -216.0, -132.0, -48.0, 48.0, 132.0, 216.0, 344.0, 472.0];
pub(super) const STREETS: [f32; 11] =
    [-436.0, -316.0, -196.0, -122.0, -48.0, 48.0, 124.0, 190.0, 256.0, 376.0, 496.0];
/// The row of blocks that the plaza is in, and the row that the river takes.
pub(super) const PLAZA_ROW: usize = 4;
pub(super) const RIVER_ROW: usize = 5;
/// The avenues that cross the river.
pub(super) const BRIDGES: [usize; 6] = [0, 2, 4, 5, 7, 9];
/// The avenues that stop short of both rows, and point at a jump.
pub(super) const JUMPS: [usize; 2] = [3, 6];
/// The meadow between the outer streets' centre lines and the edge of the level.
const OUTSKIRTS_M: f32 = 30.0;

type Use = fn(&mut Site, Rect);

/// What is on each block of the other rows, from the north-west.
#[rustfmt::skip]
const ROWS: [(usize, [Use; 9]); 8] = [
    (0, [hill, hill, houses, houses, park, houses, houses, farm, hill]),
    (1, [park, houses, houses, houses, houses, houses, park, warehouses, estate]),
    (2, [houses, houses, houses, park, terraces, houses, houses, warehouses, warehouses]),
    (3, [terraces, terraces, filling_station, high_street, high_street, terraces, police_station, depot, warehouses]),
    (6, [terraces, terraces, high_street, towers, towers, towers, park, docks, docks]),
    (7, [terraces, high_street, car_park, arcade, towers, towers, high_street, filling_station, warehouses]),
    (8, [houses, terraces, terraces, towers, towers, towers, terraces, warehouses, warehouses]),
    (9, [hill, houses, houses, terraces, park, terraces, houses, park, hill]),
];

pub(super) fn build(site: &mut Site) {
    let streets = Rect::new([AVENUES[0], AVENUES[9]], [STREETS[0], STREETS[10]]);
    let land = streets.inset(-OUTSKIRTS_M);
    network::build(site);

    playgrounds::plaza(site, lot([4, 5], PLAZA_ROW));
    playgrounds::stunt_lot(site, lot([5, 7], PLAZA_ROW));
    light_switch(site, lot([4, 5], PLAZA_ROW));
    let valley = Rect::new(land.xs(), lot([0, 9], RIVER_ROW).zs());
    let channel =
        river::build(site, valley, BRIDGES.map(|n| AVENUES[n]), JUMPS.map(|n| AVENUES[n]));
    let beside: [(_, Use); 5] =
        [([0, 1], terraces), ([1, 2], hospital), ([2, 4], hill), ([7, 8], docks), ([8, 9], docks)];
    for (avenues, build) in beside {
        build(site, lot(avenues, PLAZA_ROW));
    }
    for (row, uses) in ROWS {
        for (column, build) in uses.into_iter().enumerate() {
            build(site, lot([column, column + 1], row));
        }
    }

    for zs in [[land.min.y, channel.min.y], [channel.max.y, land.max.y]] {
        site.slab(Rect::new(land.xs(), zs), [river::BASE_Y, 0.0], Look::Grass, palette::MEADOW);
    }
    site.reserve(valley);
    let ring = streets.inset(-STREET_WIDTH_M / 2.0 - blocks::PAVEMENT_M);
    for strip in round_the_valley(ring.border(blocks::PAVEMENT_M), valley) {
        site.slab(strip, [0.0, KERB_M], Look::Pavement, palette::PAVEMENT);
    }
    outskirts(site, land, valley);
}

/// The ground between two avenues in a row of blocks, from kerb to kerb.
fn lot(avenues: [usize; 2], row: usize) -> Rect {
    Rect::new(avenues.map(|n| AVENUES[n]), [STREETS[row], STREETS[row + 1]])
        .inset(STREET_WIDTH_M / 2.0)
}

/// A kiosk for the lights at the plaza's south-east corner.
fn light_switch(site: &mut Site, plaza: Rect) {
    let mut corner = Plot::on(site, at(plaza.max, KERB_M));
    let switch = corner.station(StationSort::Kiosk, [-3.5, -3.5], 180.0);
    (switch.name, switch.switches) = (named("Traffic lights"), Some(Switched::Lights));
}

/// A border, less what the river takes of its sides.
fn round_the_valley([north, south, west, east]: [Rect; 4], valley: Rect) -> Vec<Rect> {
    let mut strips = vec![north, south];
    for side in [west, east] {
        strips.push(Rect::new(side.xs(), [side.min.y, valley.min.y]));
        strips.push(Rect::new(side.xs(), [valley.max.y, side.max.y]));
    }
    strips
}

/// A hedge that shows where the level ends, and a belt of trees inside it.
fn outskirts(site: &mut Site, land: Rect, valley: Rect) {
    for hedge in round_the_valley(land.border(1.5), valley) {
        site.solid(hedge, [0.0, 1.8], Look::Plain, palette::HEDGE);
    }
    for belt in land.inset(4.0).border(12.0) {
        for _ in 0..45 {
            let foot = at(site.point_in(belt), 0.0);
            site.tree(foot, palette::LEAVES);
        }
    }
}

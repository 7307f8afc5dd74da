//! `test-streets`: three blocks by three, round an open square at the origin.

use tickhost_core::math::vec3;
use tickhost_level::{Look, Road, SpawnRole, StationSort, Switched};

use super::market::named;
use super::plot::Plot;
use super::riverside::STREET_WIDTH_M;
use super::site::{Rect, Site};
use super::{blocks, palette, shops};

/// The X, and the Z, of the streets' centre lines.
const LINES: [f32; 4] = [-135.0, -45.0, 45.0, 135.0];

pub(super) fn build(site: &mut Site) {
    let grid = Rect::new([LINES[0], LINES[3]], [LINES[0], LINES[3]]);
    site.slab(grid.inset(-40.0), [-2.0, 0.0], Look::Grass, palette::MEADOW);
    blocks::pavement(site, grid.inset(-STREET_WIDTH_M / 2.0 - blocks::PAVEMENT_M));
    for line in LINES {
        for points in [LINES.map(|x| vec3(x, 0.0, line)), LINES.map(|z| vec3(line, 0.0, z))] {
            let (points, width) = (points.to_vec(), STREET_WIDTH_M);
            site.level.roads.push(Road { points, width, pavements: true, ..Road::default() });
        }
    }
    for z in [LINES[1], LINES[2]] {
        site.level.signals.extend([LINES[1], LINES[2]].map(|x| vec3(x, 0.0, z)));
    }
    for (column, row) in (0..9).map(|n| (n % 3, n / 3)) {
        let build = match (column, row) {
            (1, 1) => square,
            (2, 2) => police_post,
            (1, 0) | (0, 1) => shops::high_street,
            _ => blocks::terraces,
        };
        build(site, grid.cell([column, 3], [row, 3]).inset(STREET_WIDTH_M / 2.0));
    }
}

fn square(site: &mut Site, lot: Rect) {
    let mut plot = Plot::paved(site, lot);
    for x in [0.0, 3.0, 6.0, 9.0] {
        plot.site.spawn(plot.at([x, 0.0]), 0.0);
    }
    plot.bay([0.0, 6.0], 0.0, "sedan");
    let switch = plot.station(StationSort::Kiosk, [33.0, 33.0], 180.0);
    (switch.name, switch.switches) = (named("Traffic lights"), Some(Switched::Lights));
}

fn police_post(site: &mut Site, lot: Rect) {
    let mut plot = Plot::concreted(site, lot);
    plot.building([-20.0, 20.0], [-15.0, 25.0], 10.5, palette::POLICE);
    plot.role_spawn(SpawnRole::Police, [0.0, -28.0], 180.0);
}

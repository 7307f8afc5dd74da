//! The working blocks: warehouses, docks, a depot and a farm.

use tickhost_level::{Look, StationSort};

use super::market::lots;
use super::palette;
use super::plot::Plot;
use super::site::{Rect, Site, spaced};

/// Long sheds with lanes between them, and a chimney.
pub(super) fn warehouses(site: &mut Site, lot: Rect) {
    let mut plot = Plot::concreted(site, lot);
    let half = lot.size() / 2.0 - 8.0;
    for x in spaced([-half.x, half.x], 34.0) {
        let (height_m, color) =
            (7.0 + plot.site.rng.below(5) as f32, plot.site.pick(palette::SHEDS));
        let zs = [2.0 - half.y, half.y - 8.0];
        plot.wall([x - 12.0, x + 12.0], zs, height_m, color);
        let skylight = [height_m, height_m + 1.2];
        plot.solid([x - 4.0, x + 4.0], zs, skylight, Look::Plain, palette::WHITE);
        plot.solid(
            [x - 4.0, x + 4.0],
            [zs[1], zs[1] + 3.0],
            [0.0, 1.1],
            Look::Hazard,
            palette::WHITE,
        );
    }
    let height_m = 22.0 + plot.site.rng.below(14) as f32;
    plot.wall([half.x - 3.0, half.x], [half.y - 3.0, half.y], height_m, palette::TERRACES[3]);
}

/// Stacks of containers under a gantry crane, which a ladder climbs.
pub(super) fn docks(site: &mut Site, lot: Rect) {
    const CONTAINER_M: f32 = 2.6;
    const GANTRY_M: f32 = 16.0;
    let mut plot = Plot::concreted(site, lot);
    for x in [-40.0, -22.0, 22.0, 40.0] {
        for z in spaced([10.0 - lot.size().y / 2.0, lot.size().y / 2.0 - 10.0], 11.0) {
            for layer in 0..plot.site.rng.below(4) {
                let (xs, zs) = ([x - 6.0, x + 6.0], [z - 1.25, z + 1.25]);
                let heights = [layer, layer + 1].map(|n| n as f32 * CONTAINER_M);
                let color = plot.site.pick(palette::CONTAINERS);
                plot.solid(xs, zs, heights, Look::Plain, color);
            }
        }
    }
    for xs in [[-12.0, -10.0], [10.0, 12.0]] {
        plot.solid(xs, [-1.5, 1.5], [0.0, GANTRY_M], Look::Hazard, palette::WHITE);
    }
    let beam = [GANTRY_M, GANTRY_M + 1.5];
    plot.solid([-30.0, 30.0], [-1.5, 1.5], beam, Look::Plain, palette::CONTAINERS[2]);
    plot.ladder([11.0, -1.5], 0.0, beam[1]);
    plot.pickup("cash", 200, plot.above([-26.0, 0.0], beam[1]));
    plot.station(StationSort::Crate, [0.0, 12.0], 180.0).items = lots(&[("package", 2)]);
}

/// The heavy vehicles, in a row before their shed.
pub(super) fn depot(site: &mut Site, lot: Rect) {
    let mut plot = Plot::concreted(site, lot);
    plot.wall([-48.0, 48.0], [-25.0, -14.0], 8.0, palette::TERRACES[3]);
    let fleet = ["van", "truck", "rig", "bus", "fire_truck", "garbage_truck", "ice_cream_van"];
    for (x, class) in spaced([-42.0, 42.0], 12.0).zip(fleet) {
        plot.bay([x, 8.0], 0.0, class);
    }
}

/// A farmhouse, a barn and a tractor, beside two muddy fields.
pub(super) fn farm(site: &mut Site, lot: Rect) {
    let mut plot = Plot::laid(site, lot, Look::Grass, palette::MEADOW);
    plot.solid([-46.0, -36.0], [32.0, 42.0], [0.0, 6.0], Look::House, palette::HOUSES[0]);
    plot.solid([-48.0, -32.0], [0.0, 20.0], [0.0, 7.0], Look::House, palette::BRIDGE_STEEL);
    plot.bay([-24.0, 20.0], 0.0, "tractor");
    for zs in [[-44.0, -4.0], [4.0, 44.0]] {
        plot.solid([-14.0, 48.0], zs, [0.0, 0.02], Look::Mud, palette::MUD);
    }
}

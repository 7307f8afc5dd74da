//! The green blocks.

use tickhost_core::math::{self, TAU, Vec2, vec3};
use tickhost_level::{Bench, Look};

use super::site::{KERB_M, Rect, Site, at};
use super::{blocks, palette};

/// Four wooded lawns, and two paths that cross between them.
pub(super) fn park(site: &mut Site, lot: Rect) {
    let inner = blocks::pavement(site, lot);
    let crossing = Rect::around(inner.middle(), Vec2::splat(7.0));
    let mut paths = vec![Rect::new(inner.xs(), crossing.zs())];
    for zs in [[inner.min.y, crossing.min.y], [crossing.max.y, inner.max.y]] {
        paths.push(Rect::new(crossing.xs(), zs));
        for xs in [[inner.min.x, crossing.min.x], [crossing.max.x, inner.max.x]] {
            let lawn = Rect::new(xs, zs);
            site.slab(lawn, [0.0, KERB_M], Look::Grass, palette::LAWN);
            let leaves = if site.rng.chance(0.25) { palette::BLOSSOM } else { palette::LEAVES };
            blocks::grove(site, lawn.inset(2.0), 10, leaves);
        }
    }
    for path in paths {
        site.solid(path, [0.0, KERB_M], Look::Pavement, palette::PLAZA);
    }
    for (x, yaw_deg) in [(crossing.min.x + 0.5, 90.0), (crossing.max.x - 0.5, -90.0)] {
        site.level.benches.push(Bench { pos: vec3(x, KERB_M, crossing.max.y + 6.0), yaw_deg });
    }
    blocks::lamps(site, lot);
}

/// A hill with two tops, gentle enough to drive over, which meets the pavement on every side.
pub(super) fn hill(site: &mut Site, lot: Rect) {
    const CELL_M: f32 = 4.0;
    let inner = blocks::pavement(site, lot);
    let (rise, phase) =
        (site.rng.range(5.5, 6.5) * (inner.size().y - 40.0) / 36.0, site.rng.range(0.0, TAU));
    let height = move |point: Vec2| {
        let part = (point - inner.min) / inner.size();
        let bell = |along: f32| 0.5 - 0.5 * math::cos(TAU * along);
        let tops = 1.0 + 0.2 * math::sin(2.5 * TAU * part.x + phase);
        KERB_M + rise * bell(part.x) * bell(part.y) * tops
    };
    site.terrain(inner, CELL_M, palette::LAWN, height);

    // A run over the crest stays free of trees.
    let crest = inner.middle().y;
    site.reserve(Rect::new(lot.xs(), [crest - 7.0, crest + 7.0]));
    for _ in 0..45 {
        let offset = site.point_in(inner.inset(CELL_M)) - inner.min;
        let sample = inner.min + (offset / CELL_M).round() * CELL_M;
        // Sunk a little, so that the downhill side of the trunk meets the ground.
        site.tree(at(sample, height(sample) - 0.1), palette::LEAVES);
    }
    blocks::lamps(site, lot);
}

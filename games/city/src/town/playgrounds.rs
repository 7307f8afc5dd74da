//! The two places made for play: the plaza where everyone starts, and the stunt lot beside it.

use tickhost_core::math::{Vec2, Vec3, vec2, vec3};
use tickhost_level::Look;

use super::site::{KERB_M, Rect, Site, at, spaced};
use super::{blocks, palette, stacks};

/// Spawns between two rows of cars. The front row faces crates and a ramp, and then the river.
pub(super) fn plaza(site: &mut Site, lot: Rect) {
    let inner = blocks::pavement(site, lot);
    site.slab(inner, [0.0, KERB_M], Look::Pavement, palette::PLAZA);
    let place = |x: f32, z: f32| at(lot.middle() + vec2(x, z), KERB_M);

    for row in 0..4 {
        for x in outwards(9, 3.0) {
            site.spawn(place(x, -18.0 - 3.0 * row as f32), 0.0);
        }
    }
    for x in outwards(11, 5.5) {
        site.town_car(place(x, -12.0), 0.0);
    }
    for x in outwards(9, 5.5) {
        site.town_car(place(x, -34.0), 180.0);
    }

    stacks::pyramid(site, place(0.0, 16.0), 0.0, 6);
    stacks::wall(site, place(-11.0, 22.0), 0.0, 5, 3);
    site.ramp(place(11.0, 8.0), 0.0, vec3(6.0, 1.8, 8.0), None);
    stacks::pyramid(site, place(11.0, 26.0), 0.0, 4);
    monument(site, lot.middle() + vec2(-26.0, 28.0));

    for z in spaced(inner.zs(), 11.0) {
        for x in inner.inset(2.0).xs() {
            // The middle of each side is the way to the hill or to the stunt lot.
            if (z - lot.middle().y).abs() > 12.0 {
                site.tree(vec3(x, KERB_M, z), palette::BLOSSOM);
            }
        }
    }
    for x in lot.inset(0.8).xs() {
        for z in spaced(lot.zs(), 42.0) {
            site.lamp(vec3(x, KERB_M, z), 90.0 * (x - lot.middle().x).signum());
        }
    }
}

/// `count` offsets `step` apart, from the middle outwards.
fn outwards(count: u32, step: f32) -> impl Iterator<Item = f32> {
    (0..count).map(move |n| n.div_ceil(2) as f32 * if n % 2 == 0 { -step } else { step })
}

/// An obelisk on steps.
fn monument(site: &mut Site, middle: Vec2) {
    let mut floor = KERB_M;
    for (side, height, color) in [
        (8.0, 0.25, palette::STONE),
        (6.4, 0.25, palette::STONE),
        (3.0, 1.8, palette::WHITE),
        (1.6, 8.0, palette::WHITE),
        (1.1, 4.0, palette::WHITE),
        (0.6, 1.2, palette::BRIDGE_STEEL),
    ] {
        let area = Rect::around(middle, Vec2::splat(side));
        site.solid(area, [floor, floor + height], Look::Plain, color);
        floor += height;
    }
}

/// Four lanes along X, each with a car at its start: a table top, a gap, a big jump and a slalom.
pub(super) fn stunt_lot(site: &mut Site, lot: Rect) {
    const EAST_DEG: f32 = 90.0;
    site.slab(lot, [0.0, KERB_M], Look::Plain, palette::CONCRETE);
    let place = |x: f32, z: f32| vec3(lot.min.x + x, KERB_M, lot.middle().y + z);
    let pair = |site: &mut Site, start: Vec3, size: Vec3, gap: f32| {
        site.ramp(start, EAST_DEG, size, None);
        site.ramp(start + Vec3::X * (2.0 * size.z + gap), -EAST_DEG, size, None);
    };

    pair(site, place(40.0, -28.0), vec3(8.0, 2.4, 10.0), 14.0);
    let table = Rect::around(vec2(lot.min.x + 57.0, lot.middle().y - 28.0), vec2(14.0, 8.0));
    site.solid(table, [KERB_M, KERB_M + 2.4], Look::Plain, palette::BRIDGE_STEEL);
    stacks::pyramid(site, place(57.0, -28.0) + Vec3::Y * 2.4, EAST_DEG, 3);
    stacks::wall(site, place(120.0, -28.0), EAST_DEG, 6, 3);

    pair(site, place(40.0, -10.0), vec3(8.0, 2.0, 9.0), 12.0);
    pair(site, place(104.0, -10.0), vec3(8.0, 0.8, 5.0), 0.0);

    site.ramp(place(52.0, 10.0), EAST_DEG, vec3(9.0, 5.0, 16.0), None);
    stacks::pyramid(site, place(112.0, 10.0), EAST_DEG, 6);

    for (n, x) in [30.0, 48.0, 66.0, 98.0, 116.0].into_iter().enumerate() {
        stacks::wall(site, place(x, 26.0 + 4.0 * (n % 2) as f32), EAST_DEG, 1, 2);
    }
    for z in [-28.0, -10.0, 10.0, 28.0] {
        site.town_car(place(6.0, z), EAST_DEG);
    }
    // The run-up to the jump over the river crosses the lot.
    site.reserve(Rect::new([lot.middle().x - 8.0, lot.middle().x + 8.0], lot.zs()));
    blocks::lamps(site, lot);
}

//! The built-up blocks: towers, terraces and houses.

use tickhost_core::math::{self, Vec2, vec2, vec3};
use tickhost_level::{Block, Color, Look};

use super::palette;
use super::site::{KERB_M, Rect, Site, at, spaced};

pub(super) const PAVEMENT_M: f32 = 4.0;
const STOREY_M: f32 = 3.5;
/// The place on the map where the skyline peaks.
const DOWNTOWN: Vec2 = vec2(0.0, 230.0);

/// Lays a pavement around `lot`, and gives the ground inside it.
pub(super) fn pavement(site: &mut Site, lot: Rect) -> Rect {
    for strip in lot.border(PAVEMENT_M) {
        site.slab(strip, [0.0, KERB_M], Look::Pavement, palette::PAVEMENT);
    }
    lot.inset(PAVEMENT_M)
}

/// Stands lamps along the kerb of `lot`, reaching over the street.
pub(super) fn lamps(site: &mut Site, lot: Rect) {
    let line = lot.inset(0.8);
    for x in spaced(line.xs(), 40.0) {
        site.lamp(vec3(x, KERB_M, line.min.y), 180.0);
        site.lamp(vec3(x, KERB_M, line.max.y), 0.0);
    }
    for z in spaced(line.zs(), 48.0) {
        site.lamp(vec3(line.min.x, KERB_M, z), -90.0);
        site.lamp(vec3(line.max.x, KERB_M, z), 90.0);
    }
}

/// Tries `count` random places in `area` for trees.
pub(super) fn grove(site: &mut Site, area: Rect, count: u32, leaves: &[Color]) {
    for _ in 0..count {
        let foot = at(site.point_in(area), KERB_M);
        site.tree(foot, leaves);
    }
}

/// Stepped towers, with alleys between them that a car fits through.
pub(super) fn towers(site: &mut Site, lot: Rect) {
    site.slab(lot, [0.0, KERB_M], Look::Pavement, palette::PAVEMENT);
    let inner = lot.inset(2.0);
    let columns = (inner.size().x / 28.0).round() as u32;
    let rows = (inner.size().y / 28.0).round() as u32;
    for n in 0..columns * rows {
        let plot = inner.cell([n % columns, columns], [n / columns, rows]).inset(3.0);
        let peak = math::max(8.0, 27.0 - plot.middle().distance(DOWNTOWN) / 6.5);
        let storeys = (peak * site.rng.range(0.45, 1.1)).round();
        tower(site, plot, storeys);
    }
    lamps(site, lot);
}

fn tower(site: &mut Site, plot: Rect, storeys: f32) {
    let color = site.pick(palette::TOWERS);
    let tiers: &[f32] = match site.rng.below(3) {
        _ if storeys < 8.0 => &[1.0],
        0 => &[0.2, 1.0],
        1 => &[0.75, 1.0],
        _ => &[0.45, 0.8, 1.0],
    };
    let (mut area, mut floor) = (plot, KERB_M);
    for share in tiers {
        let roof = KERB_M + (storeys * share).round() * STOREY_M;
        site.solid(area, [floor, roof], Look::Building, color);
        (area, floor) = (area.inset(2.0), roof);
    }
    let plant = Rect::around(plot.middle(), vec2(5.0, 4.0));
    site.slab(plant, [floor, floor + 2.0], Look::Plain, palette::CONCRETE);
    if storeys >= 20.0 {
        let mast = Rect::around(plot.middle(), Vec2::splat(0.5));
        site.slab(mast, [floor + 2.0, floor + 14.0], Look::Plain, palette::WHITE);
    }
}

/// Rows of joined buildings, back to back across gardens that are open at both ends.
pub(super) fn terraces(site: &mut Site, lot: Rect) {
    let inner = pavement(site, lot);
    site.slab(inner, [0.0, KERB_M], Look::Grass, palette::LAWN);
    bands(inner).for_each(|band| terrace_rows(site, band));
    lamps(site, lot);
    grove(site, inner.inset(2.0), 10, palette::LEAVES);
}

/// The whole of a block's ground or, if it is deep, its halves on either side of a green.
fn bands(inner: Rect) -> impl Iterator<Item = Rect> {
    const GREEN_M: f32 = 10.0;
    let count = if inner.size().y > 90.0 { 2 } else { 1 };
    let depth = (inner.size().y + GREEN_M) / count as f32;
    (0..count).map(move |n| {
        let start = inner.min.y + depth * n as f32;
        Rect::new(inner.xs(), [start, start + depth - GREEN_M])
    })
}

/// Joined buildings along the north and the south edge of `inner`.
pub(super) fn terrace_rows(site: &mut Site, inner: Rect) {
    const DEPTH_M: f32 = 14.0;
    for zs in [[inner.min.y, inner.min.y + DEPTH_M], [inner.max.y - DEPTH_M, inner.max.y]] {
        let mut x = inner.min.x;
        while x < inner.max.x {
            let width = 10.0 + 2.0 * site.rng.below(4) as f32;
            let end = if inner.max.x - x - width < 8.0 { inner.max.x } else { x + width };
            let roof = KERB_M + (3 + site.rng.below(3)) as f32 * STOREY_M;
            let color = site.pick(palette::TERRACES);
            site.solid(Rect::new([x, end], zs), [KERB_M, roof], Look::Building, color);
            x = end;
        }
    }
}

/// Rows of houses in gardens. One plot of the first row is left open, with a car on it.
pub(super) fn houses(site: &mut Site, lot: Rect) {
    let inner = pavement(site, lot);
    site.slab(inner, [0.0, KERB_M], Look::Grass, palette::LAWN);
    let plots = (inner.size().x / 15.0).round() as u32;
    let rows = bands(inner).flat_map(|it| [(it.min.y, 1.0, 180.0), (it.max.y, -1.0, 0.0)]);
    for (row, (front, inward, yaw_deg)) in rows.enumerate() {
        let open = (row == 0).then(|| site.rng.below(plots));
        for n in 0..plots {
            let x = inner.cell([n, plots], [0, 1]).middle().x;
            if Some(n) == open {
                site.town_car(vec3(x, KERB_M, front + inward * 4.0), yaw_deg);
                continue;
            }
            let height = if site.rng.chance(0.6) { 6.0 } else { 3.5 };
            let size = vec3(8.0 + site.rng.below(3) as f32, height, 8.0 + site.rng.below(3) as f32);
            let setback = 3.0 + site.rng.below(3) as f32;
            let middle = vec2(x, front + inward * (setback + size.z / 2.0));
            let (pos, color) = (at(middle, KERB_M + height / 2.0), site.pick(palette::HOUSES));
            let look = Look::House;
            site.block(Block { pos, size, yaw_deg, pitch_deg: 0.0, look, color: Some(color) });
            site.reserve(Rect::around(middle, vec2(size.x, size.z)).inset(-0.5));
        }
    }
    lamps(site, lot);
    grove(site, inner.inset(2.0), 14, palette::LEAVES);
}

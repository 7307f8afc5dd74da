//! The river, which runs along X: its bed, harbour, quays, slipways, bridges and jumps.

use tickhost_core::math::{self, vec2, vec3};
use tickhost_level::{Block, Ladder, Look};

use super::palette;
use super::riverside::STREET_WIDTH_M;
use super::site::{KERB_M, Rect, Site, spaced};

/// The underside of the land.
pub(super) const BASE_Y: f32 = -8.0;
/// A walker on the bed has their head above water, and passes under the bridges.
const BED_Y: f32 = -3.0;
/// The harbour is dredged between these X, too deep to stand in.
const HARBOUR_XS: [f32; 2] = [240.0, 448.0];
const HARBOUR_BED_Y: f32 = -7.0;
const WATER_Y: f32 = -2.1;
const DECK_M: f32 = 0.6;
const PROMENADE_M: f32 = 14.0;
const FOOTWAY_M: f32 = 3.0;

/// Fills `valley`, with bridges and jumps at the given X. Gives the gap to leave in the ground.
pub(super) fn build(site: &mut Site, valley: Rect, bridges: [f32; 6], jumps: [f32; 2]) -> Rect {
    let water = Rect::new(valley.xs(), valley.inset(PROMENADE_M).zs());
    site.slab(water, [HARBOUR_BED_Y, WATER_Y], Look::Water, palette::WATER);
    for (xs, bed_y) in [
        ([water.min.x, HARBOUR_XS[0]], BED_Y),
        (HARBOUR_XS, HARBOUR_BED_Y),
        ([HARBOUR_XS[1], water.max.x], BED_Y),
    ] {
        site.slab(Rect::new(xs, water.zs()), [BASE_Y, bed_y], Look::Plain, palette::SAND);
    }

    // One jump goes each way, so that neither lands on the back of the other.
    let jump = vec3(8.0, 3.4, PROMENADE_M - 2.0);
    site.ramp(vec3(jumps[0], KERB_M, valley.max.y - 2.0), 180.0, jump, None);
    site.ramp(vec3(jumps[1], KERB_M, valley.min.y + 2.0), 0.0, jump, None);
    for x in jumps {
        site.reserve(Rect::new([x - 10.0, x + 10.0], valley.zs()));
    }

    for (n, x) in bridges.into_iter().enumerate() {
        bridge(site, x, water, n == 2 || n == 3);
    }

    let half = STREET_WIDTH_M / 2.0;
    for (street, edge, inward) in
        [(valley.min.y, water.min.y, 1.0), (valley.max.y, water.max.y, -1.0)]
    {
        let quay = Rect::new(valley.xs(), [edge - inward, edge]);
        site.slab(quay, [BASE_Y, 0.0], Look::Plain, palette::STONE);
        for x in spaced(HARBOUR_XS, 52.0) {
            let (pos, yaw_deg) = (vec3(x, HARBOUR_BED_Y, edge), 90.0 + inward * 90.0);
            site.level.ladders.push(Ladder { pos, yaw_deg, height: KERB_M - HARBOUR_BED_Y });
        }
        for x in [-400.0, -290.0, -175.0, -90.0, 0.0, 90.0, 175.0] {
            slipway(site, x, edge, inward);
        }
        let starts = [valley.min.x].into_iter().chain(bridges.map(|x| x + half));
        let ends = bridges.map(|x| x - half).into_iter().chain([valley.max.x]);
        for (start, end) in starts.zip(ends) {
            promenade(site, [start, end], street, inward);
        }
    }
    Rect::new(valley.xs(), water.inset(-1.0).zs())
}

/// A walk between a street's kerb and the water, which lies `inward` of it along Z.
fn promenade(site: &mut Site, xs: [f32; 2], kerb_z: f32, inward: f32) {
    let area = Rect::new(xs, [kerb_z, kerb_z + inward * PROMENADE_M]);
    site.slab(area, [0.0, KERB_M], Look::Pavement, palette::PLAZA);
    for x in spaced(xs, 28.0) {
        site.lamp(vec3(x, KERB_M, kerb_z + inward * 0.8), 90.0 + inward * 90.0);
    }
    for x in spaced(xs, 14.0) {
        site.tree(vec3(x, KERB_M, kerb_z + inward * 8.0), palette::BLOSSOM);
    }
}

/// A landing at the height of the promenade, with a slope down to the bed on either side.
fn slipway(site: &mut Site, x: f32, edge_z: f32, inward: f32) {
    let size = vec3(7.0, KERB_M - BED_Y, 16.0);
    let landing = Rect::around(vec2(x, edge_z + inward * size.x / 2.0), vec2(10.0, size.x));
    site.slab(landing, [BED_Y, KERB_M], Look::Plain, palette::STONE);
    site.reserve(Rect::new(landing.xs(), [edge_z, edge_z - inward * PROMENADE_M]));
    for (foot_x, yaw_deg) in [(landing.min.x - size.z, 90.0), (landing.max.x + size.z, -90.0)] {
        site.ramp(vec3(foot_x, BED_Y, landing.middle().y), yaw_deg, size, Some(palette::STONE));
    }
}

fn bridge(site: &mut Site, x: f32, water: Rect, arched: bool) {
    let half = STREET_WIDTH_M / 2.0;
    let outer = half + FOOTWAY_M;
    let deck = Rect::new([x - outer, x + outer], water.zs());
    site.slab(deck, [-DECK_M, 0.0], Look::Plain, palette::STONE);
    for side in [-1.0, 1.0] {
        let strip = |from: f32, to: f32| Rect::new([x + side * from, x + side * to], water.zs());
        site.slab(strip(half, outer), [0.0, KERB_M], Look::Pavement, palette::PAVEMENT);
        site.slab(strip(outer - 0.4, outer), [KERB_M, 1.1], Look::Plain, palette::WHITE);
        if arched {
            arch(site, x + side * (outer + 0.4), water.zs());
        }
    }
    if !arched {
        for z in spaced(water.zs(), 18.0) {
            let pier = Rect::around(vec2(x, z), vec2(2.0 * outer - 2.0, 1.6));
            site.slab(pier, [BED_Y, -DECK_M], Look::Plain, palette::STONE);
        }
    }
}

/// A parabola of straight beams beside a deck, with a hanger under each joint.
fn arch(site: &mut Site, x: f32, [from, to]: [f32; 2]) {
    const BEAMS: u32 = 10;
    const RISE_M: f32 = 11.0;
    let joint = |n: u32| {
        let along = n as f32 / BEAMS as f32;
        vec3(x, 4.0 * RISE_M * along * (1.0 - along) - DECK_M, from + (to - from) * along)
    };
    for n in 0..BEAMS {
        let (start, end) = (joint(n), joint(n + 1));
        site.block(Block {
            pos: (start + end) / 2.0,
            size: vec3(0.8, 0.8, start.distance(end) + 0.2),
            pitch_deg: math::atan2(end.y - start.y, end.z - start.z).to_degrees(),
            color: Some(palette::BRIDGE_STEEL),
            ..Block::default()
        });
        if n > 0 {
            let hanger = Rect::around(vec2(x, start.z), vec2(0.2, 0.2));
            site.slab(hanger, [0.0, start.y], Look::Plain, palette::WHITE);
        }
    }
    let tie = Rect::new([x - 0.39, x + 0.39], [from, to]);
    site.slab(tie, [-DECK_M, 0.0], Look::Plain, palette::BRIDGE_STEEL);
}

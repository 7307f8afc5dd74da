//! The `test-*` levels: plain ground with a few things on it, at round coordinates.

use tickhost_core::math::{self, TAU, Vec2, Vec3, vec2, vec3};
use tickhost_level::{Block, Look, Mesh};

use super::site::{Rect, Site, at, mm};
use super::{palette, stacks};

/// In `test-slopes`, every lane's obstacle starts at this Z and has this width.
const FOOT_Z: f32 = 6.0;
const LANE_M: f32 = 6.0;
/// The level distance that a slope covers.
const RUN_M: f32 = 6.0;

pub(super) fn flat(site: &mut Site) {
    ground(site, 200.0);
    starting_line(site);
}

pub(super) fn crates(site: &mut Site) {
    flat(site);
    targets(site);
}

/// Sixteen lanes 8 m apart, each with a spawn that faces one obstacle.
pub(super) fn slopes(site: &mut Site) {
    ground(site, 200.0);
    let lane_x = |lane: u32| -60.0 + 8.0 * lane as f32;
    let lane = |n: u32, from: f32, to: f32| {
        Rect::new([lane_x(n) - LANE_M / 2.0, lane_x(n) + LANE_M / 2.0], [from, to])
    };
    for n in 0..16 {
        site.spawn(vec3(lane_x(n), 0.0, 0.0), 0.0);
    }
    for n in 0..12 {
        let angle_deg = 20.0 + 10.0 * (n % 4) as f32;
        let rise = mm(RUN_M * math::tan(angle_deg.to_radians()));
        let area = lane(n, FOOT_Z, FOOT_Z + RUN_M);
        match n / 4 {
            0 => pitched_box(site, area, angle_deg, rise),
            1 => mesh_slope(site, area, rise),
            _ => site.terrain(area, 2.0, palette::LAWN, |point| rise * (point.y - FOOT_Z) / RUN_M),
        }
        let top = lane(n, area.max.y, area.max.y + 4.0);
        site.slab(top, [0.0, rise], Look::Plain, palette::STONE);
    }

    for step in 0..10 {
        let from = FOOT_Z + 0.4 * step as f32;
        let tread = lane(12, from, from + if step == 9 { 4.0 } else { 0.4 });
        site.slab(tread, [0.0, 0.2 * (step + 1) as f32], Look::Plain, palette::STONE);
    }
    site.slab(lane(13, FOOT_Z, FOOT_Z + 6.0), [2.1, 2.4], Look::Hazard, palette::WHITE);
    site.slab(lane(13, FOOT_Z + 6.0, FOOT_Z + 10.0), [1.2, 2.4], Look::Plain, palette::STONE);
    site.slab(lane(14, FOOT_Z, FOOT_Z + 0.05), [0.0, 3.0], Look::Plain, palette::WHITE);
    site.car(vec3(lane_x(15), 0.0, 6.0), 0.0, &[]);
    site.ramp(vec3(lane_x(15), 0.0, 36.0), 0.0, vec3(LANE_M, 2.0, 8.0), None);
}

/// Seeded waves of ground around a level clearing.
pub(super) fn hills(site: &mut Site) {
    let waves = [(3.2, 120.0), (1.4, 65.0), (0.35, 30.0)].map(|(height, length)| {
        let along = math::heading(site.rng.range(0.0, TAU));
        (height, vec2(along.x, along.z) * TAU / length, site.rng.range(0.0, TAU))
    });
    let area = Rect::around(Vec2::ZERO, Vec2::splat(300.0));
    site.terrain(area, 3.0, palette::MEADOW, |point| {
        let wild = ((point.distance(vec2(20.0, 14.0)) - 36.0) / 50.0).clamp(0.0, 1.0);
        let swell: f32 = waves
            .iter()
            .map(|(height, wave, phase)| height * math::sin(point.dot(*wave) + phase))
            .sum();
        swell * wild * wild * (3.0 - 2.0 * wild)
    });
    starting_line(site);
    targets(site);
}

pub(super) fn ground(site: &mut Site, side_m: f32) {
    let area = Rect::around(Vec2::ZERO, Vec2::splat(side_m));
    site.slab(area, [-2.0, 0.0], Look::Pavement, palette::PAVEMENT);
}

fn starting_line(site: &mut Site) {
    for n in 0..16 {
        site.spawn(vec3(3.0 * n as f32, 0.0, 0.0), 0.0);
    }
    for n in 0..4 {
        site.car(vec3(8.0 * n as f32, 0.0, 6.0), 0.0, &[]);
    }
}

/// Crates 30 m ahead of the first two cars.
fn targets(site: &mut Site) {
    stacks::wall(site, vec3(0.0, 0.0, 36.0), 0.0, 6, 3);
    stacks::pyramid(site, vec3(8.0, 0.0, 36.0), 0.0, 5);
}

/// A tilted plank whose top face runs from the ground up to `rise`.
fn pitched_box(site: &mut Site, area: Rect, pitch_deg: f32, rise: f32) {
    const THICKNESS_M: f32 = 0.5;
    let along = vec3(0.0, rise, RUN_M);
    let normal = along.cross(Vec3::X).normalize();
    site.block(Block {
        pos: at(area.middle(), rise / 2.0) - normal * THICKNESS_M / 2.0,
        size: vec3(LANE_M, THICKNESS_M, along.length()),
        pitch_deg,
        color: Some(palette::TERRACES[0]),
        ..Block::default()
    });
}

fn mesh_slope(site: &mut Site, area: Rect, rise: f32) {
    let ([left, right], [foot, top]) = (area.xs(), area.zs());
    site.level.meshes.push(Mesh {
        vertices: vec![
            vec3(left, 0.0, foot),
            vec3(left, rise, top),
            vec3(right, rise, top),
            vec3(right, 0.0, foot),
        ],
        triangles: vec![[0, 1, 2], [0, 2, 3]],
        colors: vec![palette::TOWERS[0]],
        ..Mesh::default()
    });
}

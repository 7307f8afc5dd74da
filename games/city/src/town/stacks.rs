//! Crates in heaps. Each lies exactly on what is under it, so that a heap starts at rest.

use tickhost_core::math::{Vec3, vec3};
use tickhost_level::Spot;

use super::site::Site;

const CRATE_M: f32 = 1.0;
/// Neighbours in a row do not touch, which spares the solver their contacts.
const PITCH_M: f32 = CRATE_M + 0.06;

/// A wall across the path of a car that drives along `yaw_deg`.
pub(super) fn wall(site: &mut Site, pos: Vec3, yaw_deg: f32, width: u32, height: u32) {
    for layer in 0..height {
        row(site, Spot { pos, yaw_deg }, width, layer);
    }
}

/// A wall that is one crate narrower in each layer.
pub(super) fn pyramid(site: &mut Site, pos: Vec3, yaw_deg: f32, base: u32) {
    for layer in 0..base {
        row(site, Spot { pos, yaw_deg }, base - layer, layer);
    }
}

fn row(site: &mut Site, base: Spot, count: u32, layer: u32) {
    for n in 0..count {
        let across = (n as f32 - (count - 1) as f32 / 2.0) * PITCH_M;
        let pos = base.pose().to_world(vec3(across, layer as f32 * CRATE_M, 0.0));
        site.loose_crate(pos, base.yaw_deg, CRATE_M);
    }
}

//! Makes one indexed mesh of loose triangles.

use std::collections::{BTreeMap, BTreeSet};

use tickhost_core::math::Vec3;

use super::mm;
use crate::{Color, Mesh, limits};

/// Longer edges are halved. Contacts with a triangle are only as exact as its far corners allow.
const MAX_EDGE_M: f32 = 128.0;

/// Joins corners that round to the same millimetre, and drops triangles that have no area or
/// that repeat another.
pub(super) fn weld(soup: &[([Vec3; 3], Color)]) -> Mesh {
    let mut mesh = Mesh::default();
    let (mut indices, mut seen) = (BTreeMap::new(), BTreeSet::new());
    let mut spare = limits::TRIANGLES.saturating_sub(soup.len());
    let mut pending = Vec::new();
    for (corners, color) in soup {
        pending.push(corners.map(|corner| corner.map(mm)));
        while let Some(mut corners) = pending.pop() {
            if is_degenerate(corners) {
                continue;
            }
            let edge = |n: usize| corners[n].distance(corners[(n + 1) % 3]);
            let longest = (0..3).max_by(|&a, &b| edge(a).total_cmp(&edge(b))).unwrap_or(0);
            // Whether an edge is halved depends on that edge alone, so neighbours stay joined.
            if edge(longest) > MAX_EDGE_M && spare > 0 {
                spare -= 1;
                corners.rotate_left(longest);
                let [a, b, c] = corners;
                let middle = a.midpoint(b).map(mm);
                pending.extend([[a, middle, c], [middle, b, c]]);
                continue;
            }
            let mut triangle = corners.map(|corner| {
                *indices.entry(corner.to_array().map(f32::to_bits)).or_insert_with(|| {
                    mesh.vertices.push(corner);
                    mesh.vertices.len() as u32 - 1
                })
            });
            let least = (0..3).min_by_key(|&n| triangle[n]).unwrap_or(0);
            triangle.rotate_left(least);
            if seen.insert(triangle) {
                mesh.triangles.push(triangle);
                mesh.colors.push(*color);
            }
        }
    }
    if mesh.colors.windows(2).all(|pair| pair[0] == pair[1]) {
        mesh.colors.truncate(1);
    }
    mesh
}

/// Whether it is under a tenth of a millimetre wide.
fn is_degenerate(corners: [Vec3; 3]) -> bool {
    let [a, b, c] = corners.map(Vec3::as_dvec3);
    let longest = a.distance(b).max(b.distance(c)).max(c.distance(a));
    (b - a).cross(c - a).length() <= 1e-4 * longest
}

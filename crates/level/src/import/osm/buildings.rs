//! Walls and roofs on the outlines.

use earcut::Earcut;
use tickhost_core::math::{Vec2, vec3};

use super::outlines::Outline;
use super::{plane, warn};
use crate::import::mm;
use crate::{Block, Color, Level, Look, Mesh, limits};

const STOREY_M: f32 = 3.2;
const WALLS: [[u8; 3]; 10] = [
    [0xd9, 0xc7, 0xa7],
    [0xc4, 0x79, 0x62],
    [0xe6, 0xdf, 0xd0],
    [0xa9, 0xb4, 0xbd],
    [0xd8, 0xb2, 0x78],
    [0x9d, 0x6b, 0x58],
    [0xb5, 0xbf, 0xa3],
    [0xdc, 0xb9, 0xaa],
    [0x8f, 0x9b, 0xa8],
    [0xc9, 0xc2, 0xb6],
];
const ROOF: Color = Color([0x6a, 0x67, 0x66]);

/// Adds the buildings that fit in the level, and counts them.
pub(super) fn raise(
    level: &mut Level,
    outlines: &[Outline<'_>],
    warnings: &mut Vec<String>,
) -> usize {
    let (mut mesh, mut excess) = (Mesh { windows: true, ..Mesh::default() }, Vec::new());
    for outline in outlines {
        let corners: usize = outline.rings.iter().map(Vec::len).sum();
        match as_box(outline) {
            // The other half of the boxes is for pavements.
            Some(block) if level.boxes.len() < limits::SHAPES / 2 => level.boxes.push(block),
            _ if mesh.triangles.len() + 4 * corners <= limits::TRIANGLES => {
                extrude(outline, &mut mesh)
            }
            _ => excess.push(outline.id),
        }
    }
    if !mesh.triangles.is_empty() {
        level.meshes.push(mesh);
    }
    let raised = outlines.len() - excess.len();
    warn(warnings, "the outermost buildings are over the level's limit, and are left out", excess);
    raised
}

/// A number that neighbours do not share.
fn scatter(outline: &Outline<'_>) -> usize {
    (outline.id.unsigned_abs().wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 40) as usize
}

fn is_house(outline: &Outline<'_>) -> bool {
    matches!(outline.tags.get("building"), "house" | "detached" | "semidetached_house" | "bungalow")
}

fn height(outline: &Outline<'_>) -> f32 {
    let Outline { tags, rings, .. } = outline;
    let usual_storeys = match tags.get("building") {
        "garage" | "garages" | "shed" | "hut" | "kiosk" | "bungalow" => 1,
        _ if plane::area(&rings[0]) < 40.0 => 1,
        "apartments" | "office" | "hotel" | "hospital" | "church" => 4 + scatter(outline) % 2,
        _ if is_house(outline) => 2,
        _ => 2 + scatter(outline) % 2,
    };
    let storeys = tags.number("building:levels").unwrap_or(usual_storeys as f32);
    mm(tags.metres("height").unwrap_or(storeys * STOREY_M).clamp(2.0, 900.0))
}

fn color(outline: &Outline<'_>) -> Color {
    let tagged = Color::try_from(outline.tags.get("building:colour").to_owned());
    tagged.unwrap_or(Color(WALLS[scatter(outline) / 2 % WALLS.len()]))
}

/// A rectangle becomes a box, which is cheaper to collide with.
fn as_box(outline: &Outline<'_>) -> Option<Block> {
    let [wall] = &outline.rings[..] else { return None };
    let &[a, b, c, d] = &wall[..] else { return None };
    let (middle, (way, length)) =
        ((a + b + c + d) / 4.0, ((b - a + c - d) / 2.0).normalize_and_length());
    let width = plane::area(wall) / length;
    let corners = plane::rectangle(middle, way, length, width);
    corners.iter().zip(wall).all(|(made, real)| made.distance(*real) < 0.09).then(|| Block {
        pos: plane::lift(middle, height(outline) / 2.0),
        size: vec3(mm(width), height(outline), mm(length)),
        yaw_deg: plane::yaw_deg(way),
        look: if is_house(outline) { Look::House } else { Look::Building },
        color: Some(color(outline)),
        ..Block::default()
    })
}

fn extrude(outline: &Outline<'_>, mesh: &mut Mesh) {
    let (top, first) = (height(outline), mesh.vertices.len() as u32);
    // Corner `n` has its foot at `2n` and its top after it.
    let foot = |corner: u32| first + 2 * corner;
    let (mut starts, mut corners) = (Vec::new(), Vec::<Vec2>::new());
    for ring in &outline.rings {
        let (start, count) = (corners.len() as u32, ring.len() as u32);
        for n in 0..count {
            let (a, b) = (foot(start + n), foot(start + (n + 1) % count));
            mesh.triangles.extend([[a, a + 1, b + 1], [a, b + 1, b]]);
        }
        starts.push(start);
        corners.extend(ring);
    }
    mesh.colors.resize(mesh.triangles.len(), color(outline));
    mesh.vertices
        .extend(corners.iter().flat_map(|&it| [plane::lift(it, 0.0), plane::lift(it, top)]));

    let mut roof = Vec::new();
    Earcut::new().earcut(
        corners.iter().map(|it| it.as_dvec2().to_array()),
        &starts[1..],
        &mut roof,
    );
    for &(mut triangle) in roof.as_chunks::<3>().0 {
        let area = plane::area(&triangle.map(|n| corners[n as usize]));
        if area > 0.0 {
            triangle.reverse();
        }
        if area != 0.0 {
            mesh.triangles.push(triangle.map(|n| foot(n) + 1));
        }
    }
    mesh.colors.resize(mesh.triangles.len(), ROOF);
}

//! What is above and below a point of a level, without a physics engine.

use std::collections::BTreeMap;
use std::fmt::{self, Display};

use tickhost_core::math::{self, Vec2, Vec3, Vec3Swizzles, vec3};

use crate::bvh::Bvh;
use crate::shape::{BOX_FACES, RAMP_FACES, bounds_of};
use crate::{Heightfield, Level};

pub(crate) const PLAYER_HEIGHT_M: f32 = 1.7;
pub(crate) const CAR_HEIGHT_M: f32 = 1.2;
/// How far under the ground a point still counts as on it. It is a little more than a kerb.
const SUNK_M: f32 = 0.15;

/// A solid of the level, by its place in the file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Part {
    Box(u32),
    Ramp(u32),
    Mesh(u32),
    Heightfield(u32),
}

impl Display for Part {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Box(n) => write!(out, "boxes[{n}]"),
            Self::Ramp(n) => write!(out, "ramps[{n}]"),
            Self::Mesh(n) => write!(out, "meshes[{n}]"),
            Self::Heightfield(n) => write!(out, "heightfields[{n}]"),
        }
    }
}

/// Where a vertical line passes through a surface.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Crossing {
    pub(crate) y: f32,
    /// The Y of the surface's normal: 1 for a floor and -1 for a ceiling.
    pub(crate) up: f32,
    part: Part,
}

/// How an upright body at a point meets the level.
pub(crate) enum Footing {
    /// It is free, with ground under it.
    Over,
    Inside {
        part: Part,
        top: f32,
    },
    /// It is free, but all of the ground is above it.
    Under {
        part: Part,
        top: f32,
    },
    Void,
}

pub(crate) struct Survey<'a> {
    /// The triangles of everything but the heightfields, wound anticlockwise from outside.
    pub(crate) faces: Bvh<([Vec3; 3], Part)>,
    heightfields: &'a [Heightfield],
}

impl<'a> Survey<'a> {
    /// The shapes of `level` must be valid.
    pub(crate) fn new(level: &'a Level) -> Self {
        let mut faces = Vec::new();
        let mut add = |points: &[Vec3], triangles: &[[u32; 3]], part| {
            faces.extend(triangles.iter().map(|triangle| {
                let corners = triangle.map(|n| points[n as usize]);
                (bounds_of(corners).unwrap_or_default(), (corners, part))
            }));
        };
        for (n, block) in (0..).zip(&level.boxes).filter(|(_, block)| block.look.is_solid()) {
            add(&block.corners(), &BOX_FACES, Part::Box(n));
        }
        for (n, ramp) in (0..).zip(&level.ramps).filter(|(_, ramp)| ramp.look.is_solid()) {
            add(&ramp.corners(), &RAMP_FACES, Part::Ramp(n));
        }
        for (n, mesh) in (0..).zip(&level.meshes) {
            add(&mesh.vertices, &mesh.triangles, Part::Mesh(n));
        }
        Self { faces: Bvh::new(faces), heightfields: &level.heightfields }
    }

    /// The surfaces over and under a point of the map, lowest first.
    pub(crate) fn column(&self, at: Vec2) -> Vec<Crossing> {
        let mut found = Vec::new();
        let line = (vec3(at.x, f32::MIN, at.y), vec3(at.x, f32::MAX, at.y));
        self.faces.visit(line, &mut |&(corners, part)| found.extend(cross(corners, at, part)));
        for (n, field) in (0..).zip(self.heightfields) {
            let halves = cells_around(field, at);
            found.extend(halves.filter_map(|half| cross(half, at, Part::Heightfield(n))));
        }
        found.sort_by(|a, b| {
            a.y.total_cmp(&b.y).then(a.up.total_cmp(&b.up)).then(a.part.cmp(&b.part))
        });
        found
    }

    /// The height of the first surface at or under `pos`.
    #[cfg(feature = "import")]
    pub(crate) fn ground(&self, pos: Vec3) -> Option<f32> {
        self.column(pos.xz()).iter().map(|crossing| crossing.y).rfind(|&y| y <= pos.y)
    }

    /// Judges the upright line from `pos` up to `height`.
    pub(crate) fn footing(&self, pos: Vec3, height: f32) -> Footing {
        let column = self.column(pos.xz());
        let (feet, head) = (pos.y + SUNK_M, pos.y + math::max(height, SUNK_M));
        // Boxes and ramps are full. A mesh is a shell, which a room may be inside.
        let mut bottoms = BTreeMap::new();
        for &Crossing { y, part, .. } in &column {
            let bottom = match part {
                Part::Box(_) | Part::Ramp(_) => *bottoms.entry(part).or_insert(y),
                Part::Mesh(_) | Part::Heightfield(_) => y,
            };
            if bottom < head && y > feet {
                let mut above = column.iter().filter(|other| other.part == part && other.y >= y);
                let top = above.find(|other| other.up > 0.0).map_or(y, |other| other.y);
                return Footing::Inside { part, top };
            }
        }
        match (column.first(), column.last()) {
            (Some(lowest), _) if lowest.y <= feet => Footing::Over,
            (_, Some(highest)) => Footing::Under { part: highest.part, top: highest.y },
            _ => Footing::Void,
        }
    }
}

/// The triangles of the four cells whose shared corner is nearest to `at`. One cell would not do,
/// since rounding can put a point that is next to a grid line on the wrong side of it.
fn cells_around(field: &Heightfield, at: Vec2) -> impl Iterator<Item = [Vec3; 3]> {
    let nearest = ((at - field.pos.xz()) / field.cell).round().as_uvec2();
    let span = |sample: u32, samples: u32| {
        sample.saturating_sub(1)..sample.saturating_add(1).min(samples.saturating_sub(1))
    };
    let (columns, rows) = (span(nearest.x, field.columns), span(nearest.y, field.rows()));
    rows.flat_map(move |row| columns.clone().map(move |column| (column, row))).flat_map(|cell| {
        let corner = |x, z| field.point(cell.0 + x, cell.1 + z);
        [[corner(0, 0), corner(0, 1), corner(1, 1)], [corner(0, 0), corner(1, 1), corner(1, 0)]]
    })
}

/// Edges count as inside. `f64` keeps a line from slipping between two large triangles.
fn cross(corners: [Vec3; 3], at: Vec2, part: Part) -> Option<Crossing> {
    let normal = (corners[1] - corners[0]).cross(corners[2] - corners[0]).try_normalize()?;
    let [a, b, c] = corners.map(|corner| corner.xz().as_dvec2() - at.as_dvec2());
    let areas = [b.perp_dot(c), c.perp_dot(a), a.perp_dot(b)];
    let weights = areas.map(|area| area / areas.iter().sum::<f64>());
    (normal.y.abs() > 1e-4 && weights.iter().all(|&weight| weight >= -1e-9)).then(|| {
        let y: f64 = (0..3).map(|n| weights[n] * f64::from(corners[n].y)).sum();
        Crossing { y: y as f32, up: normal.y, part }
    })
}

//! The solid shapes of a level as triangles, and the box around them.

use tickhost_core::math::{self, Vec3, vec3};

use crate::{Block, Level};

/// Triangles over [`Block::corners`], wound anticlockwise from outside.
#[rustfmt::skip]
pub(crate) const BOX_FACES: [[u32; 3]; 12] = [
    [0, 1, 5], [0, 5, 4], [2, 6, 7], [2, 7, 3], [0, 4, 6], [0, 6, 2],
    [1, 3, 7], [1, 7, 5], [0, 2, 3], [0, 3, 1], [4, 5, 7], [4, 7, 6],
];
pub(crate) const RAMP_FACES: [[u32; 3]; 8] =
    [[0, 1, 5], [0, 5, 4], [0, 6, 7], [0, 7, 1], [0, 4, 6], [1, 7, 5], [4, 5, 7], [4, 7, 6]];

impl Block {
    /// Its corners. Bits 0, 1 and 2 of the index choose the high side of its own X, Y and Z.
    pub(crate) fn corners(&self) -> [Vec3; 8] {
        let pose = self.pose();
        let side = |corner: usize, bit: usize| if corner & bit == 0 { -0.5 } else { 0.5 };
        std::array::from_fn(|n| pose.to_world(self.size * vec3(side(n, 1), side(n, 2), side(n, 4))))
    }
}

impl Level {
    /// The least and the greatest corner of the box around everything solid. Water, roads, cars
    /// and crates do not count. Both are zero if nothing is solid.
    pub fn bounds(&self) -> (Vec3, Vec3) {
        let solid = |block: &&Block| block.look.is_solid();
        let boxes = self.boxes.iter().filter(solid).flat_map(Block::corners);
        let ramps = self.ramps.iter().filter(solid).flat_map(|ramp| {
            let corners = ramp.corners();
            [0, 1, 4, 5, 6, 7].map(|n| corners[n])
        });
        let meshes = self.meshes.iter().flat_map(|mesh| mesh.vertices.iter().copied());
        let fields = self.heightfields.iter().flat_map(|field| {
            (0..field.rows())
                .flat_map(move |row| (0..field.columns).map(move |column| field.point(column, row)))
        });
        bounds_of(boxes.chain(ramps).chain(meshes).chain(fields)).unwrap_or_default()
    }
}

/// The least and the greatest corner of the box around `points`, unless there are none.
pub(crate) fn bounds_of(points: impl IntoIterator<Item = Vec3>) -> Option<(Vec3, Vec3)> {
    let each = |pick: fn(f32, f32) -> f32, a: Vec3, b: Vec3| {
        vec3(pick(a.x, b.x), pick(a.y, b.y), pick(a.z, b.z))
    };
    points.into_iter().map(|point| (point, point)).reduce(|(low, high), (point, _)| {
        (each(math::min, low, point), each(math::max, high, point))
    })
}

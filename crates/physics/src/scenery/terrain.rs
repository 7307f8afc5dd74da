use rapier3d::parry::bounding_volume::Aabb;
use tickhost_core::math::Vec3;
use tickhost_level::Heightfield;

/// A heightfield whose triangles are numbered from `first`, two to a cell. They are found by
/// arithmetic, and so need no tree.
pub(super) struct Terrain {
    pub(super) first: u32,
    field: Heightfield,
    /// Cells along X and along Z.
    cells: [u32; 2],
}

impl Terrain {
    pub(super) fn new(first: u32, field: &Heightfield) -> Self {
        let cells = [field.columns, field.rows()].map(|samples| samples.saturating_sub(1));
        Self { first, field: field.clone(), cells }
    }

    /// One past its last triangle's number.
    pub(super) fn end(&self) -> u32 {
        self.first + self.cells[0] * self.cells[1] * 2
    }

    pub(super) fn triangle(&self, number: u32) -> [Vec3; 3] {
        let (cell, half) = ((number - self.first) / 2, (number - self.first) % 2);
        self.cell(cell % self.cells[0], cell / self.cells[0])[half as usize]
    }

    pub(super) fn visit(&self, area: &Aabb, visitor: &mut impl FnMut(u32, [Vec3; 3])) {
        // A little more than the area, so that rounding never leaves out a cell on its edge.
        let low = (area.mins - self.field.pos) / self.field.cell - 1e-3;
        let high = (area.maxs - self.field.pos) / self.field.cell + 1e-3;
        let span = |low: f32, high: f32, cells: u32| low as u32..((high + 1.0) as u32).min(cells);
        for row in span(low.z, high.z, self.cells[1]) {
            for column in span(low.x, high.x, self.cells[0]) {
                let first = self.first + (row * self.cells[0] + column) * 2;
                for (number, corners) in (first..).zip(self.cell(column, row)) {
                    let below = corners.iter().all(|corner| corner.y < area.mins.y);
                    if !below && corners.iter().any(|corner| corner.y <= area.maxs.y) {
                        visitor(number, corners);
                    }
                }
            }
        }
    }

    #[inline]
    fn cell(&self, column: u32, row: u32) -> [[Vec3; 3]; 2] {
        let corner = |right, back| self.field.point(column + right, row + back);
        let (near, far) = (corner(0, 0), corner(1, 1));
        [[near, corner(0, 1), far], [near, far, corner(1, 0)]]
    }
}

use serde::{Deserialize, Serialize};
use tickhost_core::math::{Vec2, vec2};

/// A grid has a closed cell all round its window, so that no step needs a check of its bounds.
pub(crate) const STRIDE: usize = Window::CELLS + 2;
pub(crate) const GRID_CELLS: usize = STRIDE * STRIDE;

/// A square of ground, 128 m a side. The cells of all windows line up with each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Window {
    /// Its lowest cell, counted from the origin.
    first: [i32; 2],
}

impl Window {
    /// The cells along a side.
    pub const CELLS: usize = 64;
    /// The side of a cell.
    pub const CELL_M: f32 = 2.0;
    const SIDE_M: f32 = Self::CELLS as f32 * Self::CELL_M;

    /// The window whose middle is nearest to `point`.
    pub fn around(point: Vec2) -> Self {
        let first = ((point - Self::SIDE_M / 2.0) / Self::CELL_M).round();
        Self { first: [first.x as i32, first.y as i32] }
    }

    /// Its corner with the least X and Z.
    pub fn low(self) -> Vec2 {
        vec2(self.first[0] as f32, self.first[1] as f32) * Self::CELL_M
    }

    /// The opposite corner.
    pub fn high(self) -> Vec2 {
        self.low() + Self::SIDE_M
    }

    /// Its middle.
    pub fn middle(self) -> Vec2 {
        self.low() + Self::SIDE_M / 2.0
    }

    /// Whether two places are in one cell, of this window or of any other.
    pub fn share_cell(a: Vec2, b: Vec2) -> bool {
        (a / Self::CELL_M).floor() == (b / Self::CELL_M).floor()
    }

    /// The index of the cell that a place is in, if that is one of the window's.
    #[inline]
    pub(crate) fn cell_at(self, point: Vec2) -> Option<usize> {
        let own = (point - self.low()) / Self::CELL_M;
        let inside =
            own.cmpge(Vec2::ZERO).all() && own.cmplt(Vec2::splat(Self::CELLS as f32)).all();
        inside.then(|| index(own.x as usize, own.y as usize))
    }

    #[inline]
    pub(crate) fn centre_of(self, cell: usize) -> Vec2 {
        self.low() + (vec2((cell % STRIDE) as f32, (cell / STRIDE) as f32) - 0.5) * Self::CELL_M
    }

    /// The cells that an area reaches into.
    pub(crate) fn cells_within(self, low: Vec2, high: Vec2) -> impl Iterator<Item = usize> {
        let [low, high] = [low, high].map(|corner| (corner - self.low()) / Self::CELL_M);
        let span = |low: f32, high: f32| low as usize..(high.ceil() as usize).min(Self::CELLS);
        let columns = span(low.x, high.x);
        span(low.y, high.y).flat_map(move |row| columns.clone().map(move |it| index(it, row)))
    }
}

#[inline]
pub(crate) fn index(column: usize, row: usize) -> usize {
    (row + 1) * STRIDE + column + 1
}

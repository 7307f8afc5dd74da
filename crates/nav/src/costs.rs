use tickhost_core::math::{Vec2, vec2};

use crate::window::{GRID_CELLS, STRIDE, index};
use crate::{Footprint, Window};

pub(crate) const CLOSED: u8 = 0;
/// A cell is looked at in this many places along each side, to see how much of it is covered.
const SAMPLES: u8 = 4;
/// A cell that has this many of them covered by one obstacle is closed.
const CLOSING_SAMPLES: u8 = 7;
const COST_PER_SAMPLE: u8 = 2;

/// What it costs to cross each cell of a window, from 1 for open ground to [`Costs::DEAREST`].
/// Each stamp works on what the earlier ones have left, so their order matters.
///
/// ```
/// use tickhost_core::math::{Vec2, vec2};
/// use tickhost_nav::{Costs, Footprint, Window};
///
/// let mut costs = Costs::level(Window::around(Vec2::ZERO));
/// costs.close(Footprint::square(Vec2::ZERO, vec2(4.0, 40.0)));
/// costs.open(Footprint::square(Vec2::ZERO, vec2(6.0, 2.0)));
///
/// // A river, and the bridge over it.
/// assert_eq!((costs.at(vec2(1.0, 21.0)), costs.at(vec2(1.0, 1.0))), (None, Some(1)));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Costs {
    pub(crate) window: Window,
    pub(crate) cells: Box<[u8; GRID_CELLS]>,
}

impl Costs {
    /// The most that an open cell costs.
    pub const DEAREST: u8 = 63;

    /// Open ground throughout.
    pub fn level(window: Window) -> Self {
        Self::of_ground(window, &vec![0.0; (Window::CELLS + 1).pow(2)], |_| Some(1))
    }

    /// The ground, from the heights of the cells' corners in rows along X. `cost` gets a cell's four,
    /// and gives `None` to close it.
    ///
    /// # Panics
    /// Unless there are 65 by 65 heights.
    pub fn of_ground(
        window: Window,
        heights: &[f32],
        cost: impl Fn([f32; 4]) -> Option<u8>,
    ) -> Self {
        const SIDE: usize = Window::CELLS + 1;
        assert_eq!(heights.len(), SIDE * SIDE, "a window has 65 by 65 corners");
        let mut cells = Box::new([CLOSED; GRID_CELLS]);
        for row in 0..Window::CELLS {
            let (near, far) = heights[row * SIDE..][..SIDE * 2].split_at(SIDE);
            let corners = near.windows(2).zip(far.windows(2));
            for (cell, (near, far)) in cells[index(0, row)..].iter_mut().zip(corners) {
                let cost = cost([near[0], near[1], far[0], far[1]]);
                *cell = cost.map_or(CLOSED, |cost| cost.clamp(1, Self::DEAREST));
            }
        }
        Self { window, cells }
    }

    /// Stamps an obstacle by coverage: a cell gets dearer by how much of it is covered, and closes
    /// when nearly half is.
    pub fn cover(&mut self, obstacle: Footprint) {
        self.stamp(obstacle, |cost, covered| match covered {
            CLOSING_SAMPLES.. => CLOSED,
            _ => raised(cost, covered * COST_PER_SAMPLE),
        });
    }

    /// Closes every cell that a solid reaches into.
    pub fn close(&mut self, solid: Footprint) {
        let slack_m = Window::CELL_M / f32::from(SAMPLES) / 2.0 - 0.01;
        self.stamp(solid.grown(slack_m), |cost, covered| if covered > 0 { CLOSED } else { cost });
    }

    /// Adds `extra` to each cell beside a closed one, so that routes keep their distance.
    pub fn add_clearance(&mut self, extra: u8) {
        let mut closed = [false; GRID_CELLS];
        for row in (0..Window::CELLS).map(|row| index(0, row)) {
            let cells = &self.cells[row..][..Window::CELLS];
            closed[row..].iter_mut().zip(cells).for_each(|(it, &cost)| *it = cost == CLOSED);
        }
        let mut beside = [false; GRID_CELLS];
        for (it, three) in beside[1..].iter_mut().zip(closed.windows(3)) {
            *it = three[0] | three[1] | three[2];
        }
        for cell in STRIDE..GRID_CELLS - STRIDE {
            let is_near = beside[cell - STRIDE] | beside[cell] | beside[cell + STRIDE];
            self.cells[cell] = raised(self.cells[cell], extra * u8::from(is_near));
        }
    }

    /// Makes open ground of the cells whose middle is on a walkway, whatever they were.
    pub fn open(&mut self, walkway: Footprint) {
        let (low, high) = walkway.bounds();
        for cell in self.window.cells_within(low, high) {
            if walkway.contains(self.window.centre_of(cell)) {
                self.cells[cell] = 1;
            }
        }
    }

    /// The cost at a place, unless it is closed or outside the window.
    pub fn at(&self, point: Vec2) -> Option<u8> {
        Some(self.cells[self.window.cell_at(point)?]).filter(|&cost| cost != CLOSED)
    }

    fn stamp(&mut self, footprint: Footprint, change: impl Fn(u8, u8) -> u8) {
        let (low, high) = footprint.bounds();
        let offset = |at: u8| ((f32::from(at) + 0.5) / f32::from(SAMPLES) - 0.5) * Window::CELL_M;
        for cell in self.window.cells_within(low, high) {
            let centre = self.window.centre_of(cell);
            let covers = |at: &u8| {
                footprint.contains(centre + vec2(offset(at % SAMPLES), offset(at / SAMPLES)))
            };
            let covered = (0..SAMPLES * SAMPLES).filter(covers).count() as u8;
            self.cells[cell] = change(self.cells[cell], covered);
        }
    }
}

#[inline]
fn raised(cost: u8, extra: u8) -> u8 {
    if cost == CLOSED { CLOSED } else { cost.saturating_add(extra).min(Costs::DEAREST) }
}

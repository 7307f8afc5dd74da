//! Dijkstra's search over a window, with a ring of buckets in place of a heap, since its steps cost
//! small whole numbers.

use std::hint::select_unpredictable;

use tickhost_core::math::Vec2;

use crate::costs::CLOSED;
use crate::window::{GRID_CELLS, STRIDE};
use crate::{Costs, Window};

/// The lengths of a straight and of a diagonal step.
pub(crate) const STRAIGHT: u32 = 5;
pub(crate) const DIAGONAL: u32 = 7;
pub(crate) const UNREACHED: u32 = u32::MAX;
/// More than the dearest step.
const BUCKETS: usize = 512;
/// A cell is queued once for each neighbour at most, and those on the window's rim have fewer than eight.
const QUEUE: usize = Window::CELLS * Window::CELLS * 8;
/// A cell and its neighbours lie within a stretch of this many, with the cell at its middle.
const AROUND: usize = STRIDE * 2 + 3;
pub(crate) const MIDDLE: usize = STRIDE + 1;

/// The cost of the cheapest way to a goal, from each cell of a window.
///
/// ```
/// use tickhost_core::math::{Vec2, vec2};
/// use tickhost_nav::{Costs, FlowField, Window};
///
/// let mut field = FlowField::new(Costs::level(Window::around(Vec2::ZERO)), vec2(1.0, 1.0));
/// assert_eq!(field.distance_m(vec2(21.0, 1.0)), Some(20.0));
///
/// field.integrate(vec2(11.0, 1.0));
/// assert_eq!(field.distance_m(vec2(21.0, 1.0)), Some(10.0));
/// assert_eq!(field.distance_m(vec2(500.0, 1.0)), None);
/// ```
#[derive(Clone, Debug)]
pub struct FlowField {
    pub(crate) costs: Costs,
    pub(crate) goal: Vec2,
    pub(crate) distances: Box<[u32; GRID_CELLS]>,
}

impl FlowField {
    /// The field that leads to `goal`.
    pub fn new(costs: Costs, goal: Vec2) -> Self {
        let distances = Box::new([UNREACHED; GRID_CELLS]);
        let mut field = Self { costs, goal, distances };
        field.integrate(goal);
        field
    }

    /// Its window.
    pub fn window(&self) -> Window {
        self.costs.window
    }

    /// Where it leads.
    pub fn goal(&self) -> Vec2 {
        self.goal
    }

    /// What it was integrated over.
    pub fn costs(&self) -> &Costs {
        &self.costs
    }

    /// Leads it to another goal, over the same costs. A goal in a closed cell stands for the nearest
    /// open one, and one outside the window cannot be reached.
    pub fn integrate(&mut self, goal: Vec2) {
        self.goal = goal;
        self.distances.fill(UNREACHED);
        let Some(start) = self.open_cell(goal) else {
            return;
        };
        let Self { costs: Costs { cells, .. }, distances, .. } = self;
        let mut heads = [0u16; BUCKETS];
        // Each bucket is a list through these: a cell, and the index of the next. Zero ends it.
        let mut queue = [(0u16, 0u16); QUEUE];
        (distances[start], heads[0], queue[1]) = (0, 1, (start as u16, 0));

        let (mut distance, mut taken, mut queued) = (0, 1, 2);
        while taken < queued {
            let mut next = std::mem::take(&mut heads[distance as usize % BUCKETS]);
            while next != 0 {
                let (cell, after) = queue[usize::from(next) % QUEUE];
                let cell = usize::from(cell);
                (next, taken) = (after, taken + 1);
                if distances[cell] != distance {
                    continue;
                }
                let cost = u32::from(cells[cell]);
                let around = &mut distances[cell - MIDDLE..][..AROUND];
                for (length, steps) in steps(cells, cell) {
                    let total = distance + length * cost;
                    let mut head = heads[total as usize % BUCKETS];
                    // Whether a step is better cannot be predicted, so it is done without a branch.
                    for (at, is_open) in steps {
                        let is_better = is_open & (total < around[at]);
                        around[at] = select_unpredictable(is_better, total, around[at]);
                        queue[queued % QUEUE] = ((cell - MIDDLE + at) as u16, head);
                        head = select_unpredictable(is_better, queued as u16, head);
                        queued += usize::from(is_better);
                    }
                    heads[total as usize % BUCKETS] = head;
                }
            }
            distance += 1;
        }
    }
}

/// The straight and the diagonal steps from one of a window's cells: their length, each neighbour's
/// place in the stretch around the cell, and whether it is open. No step cuts a closed cell's corner.
#[inline(always)]
pub(crate) fn steps(cells: &[u8; GRID_CELLS], cell: usize) -> [(u32, [(usize, bool); 4]); 2] {
    let around = &cells[cell - MIDDLE..][..AROUND];
    let step = |at: usize, is_free: bool| (at, is_free & (around[at] != CLOSED));
    let straight = [1, MIDDLE - 1, MIDDLE + 1, AROUND - 2].map(|at| step(at, true));
    let [south, west, east, north] = straight.map(|(_, is_open)| is_open);
    let diagonal = [
        step(0, south & west),
        step(2, south & east),
        step(AROUND - 3, north & west),
        step(AROUND - 1, north & east),
    ];
    [(STRAIGHT, straight), (DIAGONAL, diagonal)]
}

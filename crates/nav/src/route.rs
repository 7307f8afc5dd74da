//! Reading a field: where a walker heads next.

use tickhost_core::math::Vec2;

use crate::costs::CLOSED;
use crate::field::{MIDDLE, STRAIGHT, UNREACHED, steps};
use crate::{FlowField, Window};

/// How many cells of its route a walker looks along, for one that it can make straight for.
const LOOK_AHEAD_CELLS: usize = 8;
/// How far a place in a closed cell may be from the open one that stands for it.
const ESCAPE_M: f32 = 5.0;
/// A straight line is looked at this often, on both of its sides.
const SAMPLE_M: f32 = 0.7;
const SIDE_M: f32 = 0.3;

impl FlowField {
    /// What the way from a place costs, in metres of open ground. `None` if there is no way.
    pub fn distance_m(&self, from: Vec2) -> Option<f32> {
        let distance = self.distances[self.reached_cell(from)?];
        Some(distance as f32 / STRAIGHT as f32 * Window::CELL_M)
    }

    /// The place to head for, some way along the cheapest route, or the goal itself once nothing is in
    /// between. `None` outside the window, or if there is no way.
    pub fn waypoint(&self, from: Vec2) -> Option<Vec2> {
        let (window, cells) = (self.window(), &self.costs.cells);
        let mut cell = self.reached_cell(from)?;
        if window.cell_at(from) != Some(cell) {
            return Some(window.centre_of(cell));
        }
        // Each place along the route, and the dearest cell up to it.
        let mut route = [(self.goal, cells[cell]); LOOK_AHEAD_CELLS];
        let (mut length, mut dearest) = (0, cells[cell]);
        while length < LOOK_AHEAD_CELLS && self.distances[cell] > 0 {
            cell = self.downhill(cell);
            dearest = dearest.max(cells[cell]);
            let place = if self.distances[cell] == 0 { self.goal } else { window.centre_of(cell) };
            (route[length], length) = ((place, dearest), length + 1);
        }
        let mut far_first = route[..length].iter().skip(1).rev().step_by(2);
        let straight = far_first.find(|(to, dearest)| self.is_clear(from, *to, *dearest));
        Some(straight.unwrap_or(&route[0]).0)
    }

    /// Whether a straight line crosses no cell that is closed, or costs more than `dearest`.
    pub fn is_clear(&self, from: Vec2, to: Vec2, dearest: u8) -> bool {
        let (way, length_m) = (to - from).normalize_and_length();
        let is_cheap = |point: Vec2| self.costs.at(point).is_some_and(|cost| cost <= dearest);
        (1..=(length_m / SAMPLE_M) as u32).all(|step| {
            let point = from + way * (step as f32 * SAMPLE_M);
            is_cheap(point + way.perp() * SIDE_M) && is_cheap(point - way.perp() * SIDE_M)
        })
    }

    fn downhill(&self, cell: usize) -> usize {
        let (cells, mut best) = (&self.costs.cells, (UNREACHED, cell));
        for (length, steps) in steps(cells, cell) {
            for to in steps.into_iter().filter(|it| it.1).map(|(at, _)| cell - MIDDLE + at) {
                best = best
                    .min((self.distances[to].saturating_add(length * u32::from(cells[to])), to));
            }
        }
        best.1
    }

    fn reached_cell(&self, point: Vec2) -> Option<usize> {
        self.open_cell(point).filter(|&cell| self.distances[cell] != UNREACHED)
    }

    /// The cell that a place is in, or else the nearest open one around it.
    pub(crate) fn open_cell(&self, point: Vec2) -> Option<usize> {
        let (window, is_open) = (self.window(), |cell: &usize| self.costs.cells[*cell] != CLOSED);
        Some(window.cell_at(point)?).filter(is_open).or_else(|| {
            let gap = |cell: &usize| window.centre_of(*cell).distance_squared(point);
            let around = window.cells_within(point - ESCAPE_M, point + ESCAPE_M);
            around.filter(is_open).min_by(|a, b| gap(a).total_cmp(&gap(b)))
        })
    }
}

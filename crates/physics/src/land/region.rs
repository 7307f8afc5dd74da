//! One region's heights and solids, in patches that are each computed once, by whoever comes first.

use std::ops::Range;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, OnceLock};

use rapier3d::parry::bounding_volume::Aabb;
use tickhost_core::math::{Vec2, Vec3, Vec3Swizzles, vec2, vec3};

use super::{Key, Solid, Source};
use crate::shapes::{Cuboid, Shape, touches};

const PATCH_CELLS: i32 = 32;
const PATCH_SIDE: usize = PATCH_CELLS as usize + 1;

/// A piece's number has this bit, then its region's key, and then its number within the region.
const STREAMED_BIT: u64 = 1 << 62;
/// Within a region, a solid's number has this bit, then its patch, and then its place in that.
const SOLID_BIT: u32 = 1 << 31;

pub(crate) struct Region {
    pub(crate) key: Key,
    source: Arc<Source>,
    /// Its first cell, counted from the origin. A height's place follows from that count alone, so
    /// two regions agree on their seam to the bit.
    first: [i32; 2],
    cells: i32,
    cell_m: f32,
    patches_across: i32,
    patches: Vec<OnceLock<Box<Patch>>>,
}

struct Patch {
    heights: [f32; PATCH_SIDE * PATCH_SIDE],
    solids: Vec<(Cuboid, Aabb)>,
}

impl Region {
    pub(super) fn new(source: Arc<Source>, key: Key) -> Self {
        let (cells, cell_m) = (source.layout.cells(), source.layout.cell_m());
        let patches_across = (cells + PATCH_CELLS - 1) / PATCH_CELLS;
        let patches = (0..patches_across * patches_across).map(|_| OnceLock::new()).collect();
        let first = key.map(|at| at * cells - cells / 2);
        Self { key, source, first, cells, cell_m, patches_across, patches }
    }

    pub(super) fn unbaked(&self) -> usize {
        self.patches.iter().filter(|patch| patch.get().is_none()).count()
    }

    /// Makes sure of one patch. Returns false if there is none with that index.
    pub(super) fn bake(&self, index: usize) -> bool {
        self.patches.get(index).map(|patch| patch.get_or_init(|| self.compute(index))).is_some()
    }

    /// Visits each triangle and solid whose box touches `area`.
    #[inline]
    pub(crate) fn visit(&self, area: &Aabb, visitor: &mut impl FnMut(u64, &Shape)) {
        let (low, high) = (area.mins.xz(), area.maxs.xz());
        // A little more than the area, so that rounding never leaves out a cell on its edge.
        let [columns, rows] = self.cells_within(low - 2e-3, high + 2e-3);
        for row in rows {
            for column in columns.clone() {
                let first = (row * self.cells + column) as u32 * 2;
                for (number, corners) in (first..).zip(self.triangles(column, row)) {
                    let below = corners.iter().all(|corner| corner.y < area.mins.y);
                    if !below && corners.iter().any(|corner| corner.y <= area.maxs.y) {
                        visitor(self.number(number), &Shape::Triangle(corners));
                    }
                }
            }
        }
        self.visit_solids(low, high, |number, cuboid, aabb| {
            if touches(aabb, area) {
                visitor(self.number(number), &Shape::Cuboid(*cuboid));
            }
        });
    }

    /// Visits the solids of each patch from which one could reach into an area.
    #[inline]
    pub(super) fn visit_solids(
        &self,
        low: Vec2,
        high: Vec2,
        mut visitor: impl FnMut(u32, &Cuboid, &Aabb),
    ) {
        let spans = self.cells_within(low - Solid::REACH_M, high + Solid::REACH_M);
        if spans.iter().any(Range::is_empty) {
            return;
        }
        let [columns, rows] = spans.map(|it| it.start / PATCH_CELLS..=(it.end - 1) / PATCH_CELLS);
        for row in rows {
            for index in columns.clone().map(|column| row * self.patches_across + column) {
                let first = SOLID_BIT | (index as u32) << 16;
                for (number, (cuboid, aabb)) in (first..).zip(&self.patch(index).solids) {
                    visitor(number, cuboid, aabb);
                }
            }
        }
    }

    /// The piece with this number, if it is one of this region's.
    pub(crate) fn piece(&self, number: u64) -> Option<Shape> {
        let own = Some(number as u32).filter(|&own| self.number(own) == number)?;
        Some(if own & SOLID_BIT == 0 {
            let cell = own as i32 / 2;
            Shape::Triangle(self.triangles(cell % self.cells, cell / self.cells)[own as usize % 2])
        } else {
            let patch = self.patch(((own ^ SOLID_BIT) >> 16) as i32);
            Shape::Cuboid(patch.solids[usize::from(own as u16)].0)
        })
    }

    /// The height of the triangles, at shares of the way across a cell that is counted from the origin.
    #[inline]
    pub(super) fn height(&self, [x, z]: [i32; 2], share: Vec2) -> f32 {
        let [near, right, back, far] = self.corners(x - self.first[0], z - self.first[1]);
        match share.x > share.y {
            true => near + (right - near) * share.x + (far - right) * share.y,
            false => near + (far - back) * share.x + (back - near) * share.y,
        }
    }

    fn number(&self, own: u32) -> u64 {
        let [column, row] = self.key.map(|at| (at & 0x7fff) as u64);
        STREAMED_BIT | column << 47 | row << 32 | u64::from(own)
    }

    #[inline]
    fn cells_within(&self, low: Vec2, high: Vec2) -> [Range<i32>; 2] {
        [0, 1].map(|axis| {
            let own =
                |at: f32| ((at / self.cell_m).floor() as i32).saturating_sub(self.first[axis]);
            own(low[axis]).max(0)..own(high[axis]).min(self.cells - 1) + 1
        })
    }

    #[inline]
    fn triangles(&self, column: i32, row: i32) -> [[Vec3; 3]; 2] {
        let (low, high) = (self.place(column, row), self.place(column + 1, row + 1));
        let [near, right, back, far] = self.corners(column, row);
        let (near, far) = (vec3(low.x, near, low.y), vec3(high.x, far, high.y));
        [[near, vec3(low.x, back, high.y), far], [near, far, vec3(high.x, right, low.y)]]
    }

    #[inline]
    fn corners(&self, column: i32, row: i32) -> [f32; 4] {
        let [column, row, side] = [column, row, PATCH_CELLS].map(|it| it as usize);
        let patch = self.patch((row / side) as i32 * self.patches_across + (column / side) as i32);
        let near = row % side * PATCH_SIDE + column % side;
        [0, 1, PATCH_SIDE, PATCH_SIDE + 1].map(|offset| patch.heights[near + offset])
    }

    #[inline]
    fn place(&self, column: i32, row: i32) -> Vec2 {
        vec2((self.first[0] + column) as f32, (self.first[1] + row) as f32) * self.cell_m
    }

    #[inline]
    fn patch(&self, index: i32) -> &Patch {
        self.patches[index as usize].get_or_init(|| {
            self.source.late_patches.fetch_add(1, Relaxed);
            self.compute(index as usize)
        })
    }

    fn compute(&self, index: usize) -> Box<Patch> {
        let (index, land) = (index as i32, &self.source.land);
        let [column, row] =
            [index % self.patches_across, index / self.patches_across].map(|it| it * PATCH_CELLS);
        let heights = std::array::from_fn(|at| {
            land.height(
                self.place(column + (at % PATCH_SIDE) as i32, row + (at / PATCH_SIDE) as i32),
            )
        });
        let (end, mut solids) = (|start: i32| (start + PATCH_CELLS).min(self.cells), Vec::new());
        land.solids(self.place(column, row), self.place(end(column), end(row)), &mut solids);
        let solids = solids.iter().take(1 << 16).map(|it| Cuboid::new(it.pose, it.half));
        Box::new(Patch { heights, solids: solids.map(|it| (it, it.aabb())).collect() })
    }
}

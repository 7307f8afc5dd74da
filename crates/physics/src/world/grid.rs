use tickhost_core::math::{self, Vec3};

const CELL_M: f32 = 8.0;
/// Cells along each side. The grid repeats, so it covers any level.
const SIDE: i32 = 32;
const END: u32 = u32::MAX;

/// Finds the spheres near a point. Rapier's own tree is stale for a body that has just been put
/// somewhere, which is every body after a rollback.
#[derive(Default)]
pub(super) struct Grid {
    /// The first sphere whose centre is in each cell.
    heads: Vec<u32>,
    /// Each sphere's centre and radius, and the next in its cell.
    spheres: Vec<(Vec3, f32, u32)>,
    largest_m: f32,
}

impl Grid {
    pub(super) fn is_built(&self) -> bool {
        !self.heads.is_empty()
    }

    pub(super) fn clear(&mut self) {
        self.heads.clear();
    }

    pub(super) fn build(&mut self, spheres: impl Iterator<Item = (Vec3, f32)>) {
        self.heads.clear();
        self.heads.resize((SIDE * SIDE) as usize, END);
        self.spheres.clear();
        self.largest_m = 0.0;
        for (index, (centre, radius_m)) in (0..).zip(spheres) {
            let head = &mut self.heads[slot(cell(centre.x), cell(centre.z))];
            self.spheres.push((centre, radius_m, std::mem::replace(head, index)));
            self.largest_m = math::max(self.largest_m, radius_m);
        }
    }

    /// Where each sphere was when the grid was built.
    pub(super) fn centres(&self) -> impl Iterator<Item = Vec3> {
        self.spheres.iter().map(|(centre, ..)| *centre)
    }

    /// Visits the index of each sphere that comes within `radius_m` of `point`.
    #[inline]
    pub(super) fn visit(&self, point: Vec3, radius_m: f32, mut visitor: impl FnMut(usize)) {
        let reach_m = radius_m + self.largest_m;
        let span = |at: f32| (cell(at - reach_m)..=cell(at + reach_m)).take(SIDE as usize);
        for z in span(point.z) {
            for x in span(point.x) {
                let mut index = self.heads[slot(x, z)];
                while let Some(&(centre, own_m, next)) = self.spheres.get(index as usize) {
                    if centre.distance_squared(point) < (radius_m + own_m) * (radius_m + own_m) {
                        visitor(index as usize);
                    }
                    index = next;
                }
            }
        }
    }
}

/// The offset keeps the cast from rounding towards zero anywhere in a level.
fn cell(coordinate: f32) -> i32 {
    (coordinate / CELL_M + 4096.0) as i32
}

fn slot(x: i32, z: i32) -> usize {
    (z.rem_euclid(SIDE) * SIDE + x.rem_euclid(SIDE)) as usize
}

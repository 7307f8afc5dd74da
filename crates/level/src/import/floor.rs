//! Finds the open, walkable ground of a level by sampling it on a grid.

use std::collections::{BTreeMap, VecDeque};

use glam::IVec2;
use tickhost_core::math::{self, Vec2, Vec3, Vec3Swizzles, vec3};

use crate::bvh::Bounds;
use crate::survey::{Crossing, Survey};

/// The cosine of 20°, the steepest ground that is used.
const MIN_UP: f32 = 0.9397;
const HEADROOM_M: f32 = 2.0;
/// Anything lower than this is stepped over.
const STEP_M: f32 = 0.35;
/// Half the width of the space that must be free over a tile. At the usual spacing the spaces of
/// neighbours touch, so that no wall fits between two tiles.
const ELBOW_M: f32 = 0.5;
const MAX_TILES_ACROSS: f32 = 200.0;
/// A smaller patch is a table or a ledge.
const MIN_AREA_M2: f32 = 4.0;
const SIDES: [IVec2; 4] = [IVec2::X, IVec2::NEG_X, IVec2::Y, IVec2::NEG_Y];

/// A place where a player can stand.
#[derive(Clone, Copy)]
pub(super) struct Tile {
    pub(super) pos: Vec3,
    /// About how far it is to the nearest wall, drop or steep slope.
    pub(super) room: f32,
}

/// One connected patch of ground.
pub(super) struct Floor {
    pub(super) tiles: Vec<Tile>,
    /// The tiles in each cell of the grid: several, where the patch passes over itself.
    cells: BTreeMap<[i32; 2], Vec<usize>>,
    spacing: f32,
}

impl Floor {
    /// The patch within `area` that `start` is on, or without a start, the one that is the ground.
    pub(super) fn find(survey: &Survey, area: (Vec2, Vec2), start: Option<Vec3>) -> Option<Self> {
        let across = (area.1 - area.0).max_element();
        let spacing = if across < 50.0 { 0.5 } else { (across / MAX_TILES_ACROSS).ceil() };
        // Winding tells outside from inside. Where that leaves no ground, it is taken to be wrong.
        [true, false].into_iter().find_map(|trust_winding| {
            let all = Self::sample(survey, area, spacing, trust_winding);
            let patch = all.choose(all.patches(), start)?;
            let mut floor = Self::of(patch.into_iter().map(|n| all.tiles[n].pos), spacing);
            floor.measure_room();
            Some(floor)
        })
    }

    /// The tile that is nearest to `pos` on the map, if it is at about that height.
    pub(super) fn tile_at(&self, pos: Vec3) -> Option<Tile> {
        self.in_cell(self.cell_of(pos), pos.y).next().map(|n| self.tiles[n])
    }

    fn of(points: impl Iterator<Item = Vec3>, spacing: f32) -> Self {
        let mut floor = Self { tiles: Vec::new(), cells: BTreeMap::new(), spacing };
        for pos in points {
            floor.cells.entry(floor.cell_of(pos).into()).or_default().push(floor.tiles.len());
            floor.tiles.push(Tile { pos, room: f32::INFINITY });
        }
        floor
    }

    fn sample(survey: &Survey, area: (Vec2, Vec2), spacing: f32, trust_winding: bool) -> Self {
        let (low, high) =
            ((area.0 / spacing).ceil().as_ivec2(), (area.1 / spacing).floor().as_ivec2());
        let cells = (low.y..=high.y).flat_map(|z| (low.x..=high.x).map(move |x| IVec2::new(x, z)));
        let points = cells.flat_map(|cell| {
            let at = cell.as_vec2() * spacing;
            let heights = standing_heights(survey.column(at), trust_winding);
            heights.into_iter().map(move |y| vec3(at.x, y, at.y))
        });
        let free = |pos: &Vec3| {
            let low = *pos + vec3(-ELBOW_M, STEP_M, -ELBOW_M);
            is_empty(survey, (low, *pos + vec3(ELBOW_M, HEADROOM_M, ELBOW_M)))
        };
        Self::of(points.filter(free), spacing)
    }

    fn cell_of(&self, pos: Vec3) -> IVec2 {
        (pos.xz() / self.spacing).round().as_ivec2()
    }

    fn in_cell(&self, cell: IVec2, y: f32) -> impl Iterator<Item = usize> {
        let reach = math::max(0.4 * self.spacing, STEP_M);
        let tiles = self.cells.get(&cell.to_array()).into_iter().flatten().copied();
        tiles.filter(move |&n| (self.tiles[n].pos.y - y).abs() <= reach)
    }

    fn neighbours(&self, tile: usize) -> Vec<usize> {
        let pos = self.tiles[tile].pos;
        SIDES.iter().flat_map(|side| self.in_cell(self.cell_of(pos) + side, pos.y)).collect()
    }

    fn patches(&self) -> Vec<Vec<usize>> {
        let mut seen = vec![false; self.tiles.len()];
        let mut patches = Vec::new();
        for first in 0..self.tiles.len() {
            let (mut patch, mut pending) = (Vec::new(), vec![first]);
            while let Some(tile) = pending.pop() {
                if !std::mem::replace(&mut seen[tile], true) {
                    patch.push(tile);
                    pending.extend(self.neighbours(tile));
                }
            }
            if patch.len() as f32 * self.spacing * self.spacing >= MIN_AREA_M2 {
                patch.sort_unstable();
                patches.push(patch);
            }
        }
        patches
    }

    fn choose(&self, patches: Vec<Vec<usize>>, start: Option<Vec3>) -> Option<Vec<usize>> {
        if let Some(start) = start {
            let near = |&n: &usize| self.tiles[n].pos.distance(start) <= 1.5 + self.spacing;
            return patches.into_iter().filter(|patch| patch.iter().any(near)).max_by_key(Vec::len);
        }
        // A roof can be larger than the ground around it. So of the large patches, the lowest wins,
        // and size decides between those within a storey of it.
        let largest = patches.iter().map(Vec::len).max()?;
        let height = |patch: &[usize]| {
            patch.iter().map(|&n| self.tiles[n].pos.y).sum::<f32>() / patch.len() as f32
        };
        let large = patches.into_iter().filter(|patch| 6 * patch.len() >= largest);
        let large: Vec<_> = large.map(|patch| (height(&patch), patch)).collect();
        let lowest = large.iter().map(|(height, _)| *height).reduce(math::min)?;
        let low = large.into_iter().filter(|(height, _)| *height < lowest + HEADROOM_M);
        low.map(|(_, patch)| patch).max_by_key(Vec::len)
    }

    /// Spreads the distance inwards from the rim. A diagonal step counts as one, so that the
    /// square of that radius around a tile is floor.
    fn measure_room(&mut self) {
        let around = |floor: &Self, tile: usize| -> Vec<usize> {
            let pos = floor.tiles[tile].pos;
            let cells = (0..9).map(|n| floor.cell_of(pos) + IVec2::new(n % 3 - 1, n / 3 - 1));
            cells.filter_map(|cell| floor.in_cell(cell, pos.y).next()).collect()
        };
        let rim = (0..self.tiles.len()).filter(|&tile| around(self, tile).len() < 9);
        let mut pending: VecDeque<_> = rim.map(|tile| (tile, ELBOW_M)).collect();
        while let Some((tile, room)) = pending.pop_front() {
            if room < self.tiles[tile].room {
                self.tiles[tile].room = room;
                pending.extend(around(self, tile).into_iter().map(|n| (n, room + self.spacing)));
            }
        }
    }
}

/// The heights in a column where the surface is gentle, with free space over it.
fn standing_heights(mut column: Vec<Crossing>, trust_winding: bool) -> Vec<f32> {
    // A line through an edge meets both of its triangles.
    column.dedup_by(|a, b| a.y - b.y < 0.002 && (a.up > 0.0) == (b.up > 0.0));
    let stands = |floor: &&Crossing| {
        let mut above = column.iter().filter(|other| other.y > floor.y + 0.002);
        // From inside a closed object, more surfaces overhead face away than face down.
        let inside = above.clone().map(|other| other.up.signum()).sum::<f32>() > 0.0;
        let open = above.next().is_none_or(|ceiling| ceiling.y - floor.y >= HEADROOM_M);
        open && if trust_winding { floor.up >= MIN_UP && !inside } else { floor.up.abs() >= MIN_UP }
    };
    let mut heights: Vec<f32> = column.iter().filter(stands).map(|floor| floor.y).collect();
    heights.dedup_by(|a, b| *a - *b < STEP_M);
    heights
}

/// Whether no triangle touches `space`, by the separating axis test.
fn is_empty(survey: &Survey, space: Bounds) -> bool {
    let (middle, half) = (space.0.midpoint(space.1), (space.1 - space.0) / 2.0);
    let mut empty = true;
    survey.faces.visit(space, &mut |(corners, _)| {
        let [a, b, c] = corners.map(|corner| corner - middle);
        let separates = |axis: Vec3| {
            let (along, reach) =
                (vec3(a.dot(axis), b.dot(axis), c.dot(axis)), half.dot(axis.abs()));
            along.min_element() > reach || along.max_element() < -reach
        };
        let across = |edge: Vec3| Vec3::AXES.into_iter().any(|axis| separates(axis.cross(edge)));
        empty = empty
            && (separates((b - a).cross(c - a)) || [b - a, c - b, a - c].into_iter().any(across));
    });
    empty
}

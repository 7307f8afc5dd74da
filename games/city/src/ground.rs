//! What is underfoot: paving, grass and mud, water and lava.

use tickhost_core::math::{self, Vec3, Vec3Swizzles, vec3};
use tickhost_level::{Block, Level, Look};
use tickhost_physics::BoxTree;

/// How far above or below a surface a wheel may be, and count as on it.
const CONTACT_M: f32 = 0.35;
/// A road is painted on whatever is under it, which may not be as straight.
const ROAD_HEIGHT_M: f32 = 4.0;

#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub(crate) enum Surface {
    /// It turns to mud in the rain.
    Soft,
    Paved,
    Mud,
}

#[derive(Clone, Copy)]
pub(crate) struct Pool {
    pub(crate) surface_y: f32,
    pub(crate) is_lava: bool,
}

pub(crate) struct Ground {
    /// Where several lie together, the one with the highest number is on top.
    patches: Areas<(f32, Surface)>,
    /// Whether each is lava.
    pools: Areas<bool>,
}

/// Boxes, each with a value.
pub(crate) struct Areas<T> {
    items: Vec<(Block, T)>,
    tree: BoxTree,
}

impl<T> FromIterator<(Block, T)> for Areas<T> {
    fn from_iter<I: IntoIterator<Item = (Block, T)>>(items: I) -> Self {
        let items: Vec<_> = items.into_iter().collect();
        Self { tree: BoxTree::new(items.iter().map(|(block, _)| *block)), items }
    }
}

impl<T: Copy> Areas<T> {
    /// Visits those that hold `point`, or would if they were `slack_m` higher or lower.
    pub(crate) fn visit(&self, point: Vec3, slack_m: f32, mut visitor: impl FnMut(&Block, T)) {
        self.tree.visit_near(point, slack_m, |index| {
            let (block, value) = &self.items[index];
            let outside = block.pose().to_local(point).abs() - block.size / 2.0;
            if outside.xz().max_element() <= 0.0 && outside.y <= slack_m {
                visitor(block, *value);
            }
        });
    }
}

impl Ground {
    pub(crate) fn new(level: &Level) -> Self {
        let solids = level.boxes.iter().chain(&level.ramps).filter(|it| it.look.is_solid());
        let solids = solids.map(|&block| {
            let top_y = block.pos.y + block.size.y / 2.0;
            let layer = match block.look {
                Look::Grass => (top_y, Surface::Soft),
                Look::Mud => (f32::INFINITY, Surface::Mud),
                _ => (top_y, Surface::Paved),
            };
            (block, layer)
        });
        let terrain = level.heightfields.iter().map(|field| {
            let far = field.point(field.columns - 1, field.rows() - 1);
            let (pos, size) = (field.pos.midpoint(far), (far - field.pos).with_y(16_000.0));
            (Block { pos, size, ..Block::default() }, (f32::MIN, Surface::Soft))
        });
        let roads = level.roads.iter().flat_map(|road| {
            road.points.windows(2).map(|ends| {
                let (pos, along) = (ends[0].midpoint(ends[1]), ends[1] - ends[0]);
                let length_m = along.xz().length() + road.width;
                let size = vec3(road.width, along.y.abs() + ROAD_HEIGHT_M, length_m);
                let yaw_deg = math::yaw_of(along).to_degrees();
                (Block { pos, size, yaw_deg, ..Block::default() }, (f32::MAX, Surface::Paved))
            })
        });
        let pools = level.boxes.iter().filter(|it| !it.look.is_solid());
        Self {
            patches: solids.chain(terrain).chain(roads).collect(),
            pools: pools.map(|&block| (block, block.look == Look::Lava)).collect(),
        }
    }

    pub(crate) fn surface(&self, point: Vec3) -> Surface {
        let mut top = (f32::NEG_INFINITY, Surface::Paved);
        self.patches.visit(point, CONTACT_M, |_, it| top = if it > top { it } else { top });
        top.1
    }

    /// The water or lava that a point is in, or just over.
    pub(crate) fn pool(&self, point: Vec3) -> Option<Pool> {
        let mut highest: Option<Pool> = None;
        self.pools.visit(point, CONTACT_M, |block, is_lava| {
            let surface_y = block.pos.y + block.size.y / 2.0;
            if highest.is_none_or(|it| it.surface_y < surface_y) {
                highest = Some(Pool { surface_y, is_lava });
            }
        });
        highest
    }
}

//! A level under construction. It rounds what is built to millimetres, and keeps track of the
//! ground that is taken, so that trees and lamps go only where there is room.

use tickhost_core::Rng;
use tickhost_core::math::{self, Vec2, Vec3, Vec3Swizzles, vec2, vec3};
use tickhost_level::{
    Block, Color, Crate, Furniture, FurnitureSort, Heightfield, Level, Look, Parking, Spot,
};

/// The height of every pavement, lawn and square above the streets.
pub(super) const KERB_M: f32 = 0.12;

/// A rectangle on the map. The `y` of its corners is the world's Z.
#[derive(Clone, Copy, Debug)]
pub(super) struct Rect {
    pub(super) min: Vec2,
    pub(super) max: Vec2,
}

impl Rect {
    /// The rectangle between two X and two Z, each in either order.
    pub(super) fn new([x0, x1]: [f32; 2], [z0, z1]: [f32; 2]) -> Self {
        Self {
            min: vec2(math::min(x0, x1), math::min(z0, z1)),
            max: vec2(math::max(x0, x1), math::max(z0, z1)),
        }
    }

    pub(super) fn around(middle: Vec2, size: Vec2) -> Self {
        Self { min: middle - size / 2.0, max: middle + size / 2.0 }
    }

    pub(super) fn xs(self) -> [f32; 2] {
        [self.min.x, self.max.x]
    }

    pub(super) fn zs(self) -> [f32; 2] {
        [self.min.y, self.max.y]
    }

    pub(super) fn middle(self) -> Vec2 {
        (self.min + self.max) / 2.0
    }

    pub(super) fn size(self) -> Vec2 {
        self.max - self.min
    }

    pub(super) fn inset(self, by: f32) -> Self {
        Self { min: self.min + by, max: self.max - by }
    }

    /// One cell of this rectangle, cut into `columns` along X and `rows` along Z.
    pub(super) fn cell(self, [column, columns]: [u32; 2], [row, rows]: [u32; 2]) -> Self {
        let size = self.size() / vec2(columns as f32, rows as f32);
        let min = self.min + size * vec2(column as f32, row as f32);
        Self { min, max: min + size }
    }

    /// The four strips that lie between this rectangle and its inset.
    pub(super) fn border(self, width: f32) -> [Self; 4] {
        let inner = self.inset(width);
        [
            Self::new(self.xs(), [self.min.y, inner.min.y]),
            Self::new(self.xs(), [inner.max.y, self.max.y]),
            Self::new([self.min.x, inner.min.x], inner.zs()),
            Self::new([inner.max.x, self.max.x], inner.zs()),
        ]
    }

    fn overlaps(self, other: Self) -> bool {
        self.min.cmplt(other.max).all() && other.min.cmplt(self.max).all()
    }
}

pub(super) struct Site {
    pub(super) level: Level,
    pub(super) rng: Rng,
    taken: Vec<Rect>,
}

impl Site {
    pub(super) fn new(name: &str, seed: u64) -> Self {
        Self { level: Level::new(name), rng: Rng::stream(seed, name), taken: Vec::new() }
    }

    pub(super) fn pick(&mut self, colors: &[Color]) -> Color {
        colors[self.rng.below(colors.len() as u32) as usize]
    }

    pub(super) fn point_in(&mut self, area: Rect) -> Vec2 {
        vec2(self.rng.range(area.min.x, area.max.x), self.rng.range(area.min.y, area.max.y))
    }

    /// Keeps trees and lamps off `area`.
    pub(super) fn reserve(&mut self, area: Rect) {
        self.taken.push(area);
    }

    /// Reserves a square around `pos`, unless any of it is taken.
    fn claim(&mut self, pos: Vec3, side: f32) -> bool {
        let area = Rect::around(pos.xz(), Vec2::splat(side));
        let free = !self.taken.iter().any(|taken| taken.overlaps(area));
        if free {
            self.reserve(area);
        }
        free
    }

    /// Reserves the ground from `behind` to `ahead` of `pos`, for a yaw along an axis.
    fn reserve_lane(&mut self, pos: Vec3, yaw_deg: f32, width: f32, [behind, ahead]: [f32; 2]) {
        let pose = Spot { pos, yaw_deg }.pose();
        let from = pose.to_world(vec3(-width / 2.0, 0.0, -behind));
        let to = pose.to_world(vec3(width / 2.0, 0.0, ahead));
        self.reserve(Rect::new([from.x, to.x], [from.z, to.z]));
    }

    pub(super) fn block(&mut self, block: Block) {
        self.level.boxes.push(rounded(block));
    }

    /// A box over `area` between two heights, which other things may stand on.
    pub(super) fn slab(&mut self, area: Rect, [bottom, top]: [f32; 2], look: Look, color: Color) {
        self.block(Block {
            pos: at(area.middle(), (bottom + top) / 2.0),
            size: at(area.size(), top - bottom),
            look,
            color: Some(color),
            ..Block::default()
        });
    }

    /// A slab that takes up its ground.
    pub(super) fn solid(&mut self, area: Rect, heights: [f32; 2], look: Look, color: Color) {
        self.slab(area, heights, look, color);
        self.reserve(area);
    }

    /// A ramp that starts at `foot` and rises along `yaw_deg`. Its run-up and landing stay clear.
    pub(super) fn ramp(&mut self, foot: Vec3, yaw_deg: f32, size: Vec3, color: Option<Color>) {
        let pos = Spot { pos: foot, yaw_deg }.pose().to_world(vec3(0.0, size.y, size.z) / 2.0);
        let look = if color.is_some() { Look::Plain } else { Look::Hazard };
        self.level.ramps.push(rounded(Block { pos, size, yaw_deg, pitch_deg: 0.0, look, color }));
        self.reserve_lane(foot, yaw_deg, size.x + 2.0, [12.0, size.z + 24.0]);
    }

    /// Terrain over `area`, whose sides are whole numbers of cells.
    pub(super) fn terrain(
        &mut self,
        area: Rect,
        cell: f32,
        color: Color,
        height: impl Fn(Vec2) -> f32,
    ) {
        let samples = (area.size() / cell).round().as_uvec2() + 1;
        let heights = (0..samples.x * samples.y)
            .map(|n| vec2((n % samples.x) as f32, (n / samples.x) as f32))
            .map(|sample| mm(height(area.min + sample * cell)))
            .collect();
        let (pos, color) = (at(area.min, 0.0), Some(color));
        self.level.heightfields.push(Heightfield { pos, cell, columns: samples.x, heights, color });
    }

    pub(super) fn spawn(&mut self, pos: Vec3, yaw_deg: f32) {
        self.level.spawns.push(Spot { pos: pos.map(mm), yaw_deg });
        self.reserve(Rect::around(pos.xz(), Vec2::splat(3.0)));
    }

    /// A bay for these classes in turn, with room to board and to drive off.
    pub(super) fn car(&mut self, pos: Vec3, yaw_deg: f32, classes: &[&str]) {
        let classes = classes.iter().map(|&name| name.to_owned()).collect();
        self.level.cars.push(Parking { pos: pos.map(mm), yaw_deg, classes, ..Parking::default() });
        self.reserve_lane(pos, yaw_deg, 5.4, [3.0, 18.0]);
    }

    pub(super) fn loose_crate(&mut self, pos: Vec3, yaw_deg: f32, size: f32) {
        self.level.crates.push(Crate { pos: pos.map(mm), yaw_deg, size });
        self.reserve(Rect::around(pos.xz(), Vec2::splat(size + 2.0)));
    }

    /// A tree, if there is room for its crown.
    pub(super) fn tree(&mut self, foot: Vec3, leaves: &[Color]) {
        if self.claim(foot, 4.0) {
            let height = (self.rng.range(2.6, 4.2) * 10.0).round() / 10.0;
            let color = Some(self.pick(leaves));
            let (pos, size) = (foot + Vec3::Y * height / 2.0, vec3(0.5, height, 0.5));
            self.block(Block { pos, size, look: Look::Tree, color, ..Block::default() });
        }
    }

    /// A lamp that reaches out along `yaw_deg`, if there is room for it.
    pub(super) fn lamp(&mut self, foot: Vec3, yaw_deg: f32) {
        if self.claim(foot, 1.0) {
            self.furnish(FurnitureSort::Lamp, foot, yaw_deg);
        }
    }

    pub(super) fn furnish(&mut self, sort: FurnitureSort, foot: Vec3, yaw_deg: f32) {
        self.level.furniture.push(Furniture { sort, pos: foot.map(mm), yaw_deg, mass_kg: None });
    }

    /// One of the classes that fit any bay in town, each in its turn.
    pub(super) fn town_car(&mut self, pos: Vec3, yaw_deg: f32) {
        const CLASSES: [&str; 13] = [
            "compact",
            "sports",
            "taxi",
            "motorbike",
            "police",
            "suv",
            "muscle",
            "sedan",
            "supercar",
            "pickup",
            "buggy",
            "wagon",
            "scooter",
        ];
        self.car(pos, yaw_deg, &[CLASSES[self.level.cars.len() % CLASSES.len()]]);
    }
}

/// A point of the map, at a height.
pub(super) fn at(map: Vec2, y: f32) -> Vec3 {
    vec3(map.x, y, map.y)
}

/// The middles of the equal parts, each about `step` long, between two ends.
pub(super) fn spaced([from, to]: [f32; 2], step: f32) -> impl Iterator<Item = f32> {
    let parts = ((to - from).abs() / step).round();
    (0..parts as u32).map(move |n| from + (to - from) * (n as f32 + 0.5) / parts)
}

/// Rounds to three decimals. Adding zero turns `-0.0` into `0.0`.
pub(super) fn mm(value: f32) -> f32 {
    (value * 1000.0).round() / 1000.0 + 0.0
}

fn rounded(block: Block) -> Block {
    let (pos, size) = (block.pos.map(mm), block.size.map(mm));
    Block { pos, size, pitch_deg: mm(block.pitch_deg), ..block }
}

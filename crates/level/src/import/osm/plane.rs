//! Geometry on the ground. A point's `y` is the level's Z.

use tickhost_core::math::{self, Vec2, Vec3, vec3};

use crate::bvh::Bvh;
use crate::import::mm;

pub(super) type Segment = [Vec2; 2];

/// A point of the level, to the millimetre.
pub(super) fn lift(point: Vec2, y: f32) -> Vec3 {
    vec3(mm(point.x), mm(y), mm(point.y))
}

pub(super) fn yaw_deg(way: Vec2) -> f32 {
    mm(math::yaw_of(vec3(way.x, 0.0, way.y)).to_degrees())
}

/// The same for equal points.
pub(super) fn key(point: Vec2) -> [u32; 2] {
    (point + 0.0).to_array().map(f32::to_bits)
}

pub(super) fn extent<'a>(points: impl IntoIterator<Item = &'a Vec2>) -> (Vec2, Vec2) {
    points.into_iter().fold((Vec2::MAX, Vec2::MIN), |(low, high), &it| (low.min(it), high.max(it)))
}

pub(super) fn segments(line: &[Vec2]) -> impl Iterator<Item = Segment> {
    line.windows(2).map(|pair| [pair[0], pair[1]])
}

/// The sides of a ring, whose first corner is not repeated.
pub(super) fn edges(ring: &[Vec2]) -> impl Iterator<Item = Segment> {
    (0..ring.len()).map(|n| [ring[n], ring[(n + 1) % ring.len()]])
}

/// Its sign says which way round the ring goes.
pub(super) fn area(ring: &[Vec2]) -> f32 {
    edges(ring).map(|[a, b]| (a - ring[0]).perp_dot(b - ring[0])).sum::<f32>() / 2.0
}

/// The rectangle about `middle` that is `length` long in the direction `way`.
pub(super) fn rectangle(middle: Vec2, way: Vec2, length: f32, width: f32) -> Vec<Vec2> {
    let (along, across) = (way * length / 2.0, way.perp() * width / 2.0);
    [-along - across, along - across, along + across, across - along].map(|it| middle + it).into()
}

pub(super) fn nearest([a, b]: Segment, point: Vec2) -> Vec2 {
    let share = math::finite_or_zero((point - a).dot(b - a) / a.distance_squared(b));
    a + (b - a) * share.clamp(0.0, 1.0)
}

/// Whether two segments meet, other than at an end of both.
pub(super) fn cross(one: Segment, other: Segment) -> bool {
    let straddles = |[a, b]: Segment, ends: Segment| {
        let [first, second] = ends.map(|end| (b - a).perp_dot(end - a));
        first * second <= 0.0 && first != second
    };
    !one.iter().any(|end| other.contains(end)) && straddles(one, other) && straddles(other, one)
}

/// Whether a point is inside an odd number of rings.
pub(super) fn holds(rings: &[Vec<Vec2>], point: Vec2) -> bool {
    let passed = rings.iter().flat_map(|ring| edges(ring)).filter(|[a, b]| {
        (a.y > point.y) != (b.y > point.y)
            && point.x < a.x + (point.y - a.y) / (b.y - a.y) * (b.x - a.x)
    });
    passed.count() % 2 == 1
}

/// Whether a segment is in the area of some rings, or within `reach` of it.
pub(super) fn touches(rings: &[Vec<Vec2>], segment: Segment, reach: f32) -> bool {
    let near = |line, ends: Segment| ends.iter().any(|&it| nearest(line, it).distance(it) < reach);
    let mut sides = rings.iter().flat_map(|ring| edges(ring));
    sides.any(|side| cross(side, segment) || near(side, segment) || near(segment, side))
        || holds(rings, (segment[0] + segment[1]) / 2.0)
}

/// Finds the few shapes near a place among many.
pub(super) struct Index(Bvh<usize>);

impl Index {
    pub(super) fn new(extents: impl Iterator<Item = (Vec2, Vec2)>) -> Self {
        let boxes = extents.map(|(low, high)| (lift(low, 0.0), lift(high, 0.0)));
        Self(Bvh::new(boxes.zip(0..).collect()))
    }

    /// The numbers of the shapes that may be within `reach` of the box around `points`, in order.
    pub(super) fn near(&self, points: &[Vec2], reach: f32) -> Vec<usize> {
        let ((low, high), mut found) = (extent(points), Vec::new());
        self.0.visit((lift(low - reach, 0.0), lift(high + reach, 0.0)), &mut |&n| found.push(n));
        found.sort_unstable();
        found
    }
}

//! Boxes and triangles, and the questions that movers and wheels ask of them.

use rapier3d::parry::bounding_volume::Aabb;
use rapier3d::parry::query::PointQuery;
use rapier3d::parry::shape::Triangle;
use tickhost_core::math::{self, Pose, Vec3};

/// Where a ray ends.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// How far along the ray it is.
    pub distance: f32,
    /// The direction that the surface faces, on the ray's side.
    pub normal: Vec3,
}

/// How near a shape is to a line segment.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Gap {
    /// Below zero if the segment is inside the shape.
    pub(crate) distance: f32,
    /// From the shape towards the segment.
    pub(crate) normal: Vec3,
    /// On the shape.
    pub(crate) point: Vec3,
}

/// A box at any angle.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cuboid {
    pub(crate) pose: Pose,
    pub(crate) half: Vec3,
    axes: [Vec3; 3],
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Shape {
    Cuboid(Cuboid),
    /// Solid from both sides.
    Triangle([Vec3; 3]),
}

pub(crate) fn around(centre: Vec3, half: Vec3) -> Aabb {
    Aabb::new(centre - half, centre + half)
}

#[inline]
pub(crate) fn touches(a: &Aabb, b: &Aabb) -> bool {
    a.mins.cmple(b.maxs).all() && b.mins.cmple(a.maxs).all()
}

impl Cuboid {
    pub(crate) fn new(pose: Pose, half: Vec3) -> Self {
        Self { pose, half, axes: Vec3::AXES.map(|axis| pose.rot * axis) }
    }

    pub(crate) fn aabb(&self) -> Aabb {
        let [x, y, z] = self.axes.map(Vec3::abs);
        around(self.pose.pos, x * self.half.x + y * self.half.y + z * self.half.z)
    }

    /// How far it reaches from its middle along a unit vector.
    pub(crate) fn reach(&self, direction: Vec3) -> f32 {
        self.turn_in(direction).abs().dot(self.half)
    }

    #[inline]
    fn turn_in(&self, vector: Vec3) -> Vec3 {
        Vec3::from_array(self.axes.map(|axis| axis.dot(vector)))
    }

    #[inline]
    fn turn_out(&self, local: Vec3) -> Vec3 {
        self.axes[0] * local.x + self.axes[1] * local.y + self.axes[2] * local.z
    }

    /// The way from the box's nearest point to `point`.
    #[inline]
    fn away(&self, point: Vec3) -> Vec3 {
        let local = self.turn_in(point - self.pose.pos);
        self.turn_out(local - local.clamp(-self.half, self.half))
    }

    /// The shortest way out for a segment that is inside.
    fn way_out(&self, from: Vec3, to: Vec3) -> (f32, Vec3) {
        let middle = self.turn_in((from + to) / 2.0 - self.pose.pos);
        let depths = self.half + self.turn_in((to - from) / 2.0).abs() - middle.abs();
        let axis = depths.min_position();
        (depths[axis], self.axes[axis] * if middle[axis] < 0.0 { -1.0 } else { 1.0 })
    }

    /// A ray that starts inside does not hit.
    fn cast_ray(&self, origin: Vec3, direction: Vec3, length: f32) -> Option<Hit> {
        let (origin, direction) = (self.turn_in(origin - self.pose.pos), self.turn_in(direction));
        let (mut enter, mut leave, mut normal) = (-1.0, length, Vec3::ZERO);
        for axis in 0..3 {
            let (start, pace, half) = (origin[axis], direction[axis], self.half[axis]);
            if pace.abs() < 1e-9 {
                if start.abs() > half {
                    return None;
                }
                continue;
            }
            let side = -pace.signum();
            let near = (side * half - start) / pace;
            if near > enter {
                (enter, normal) = (near, self.axes[axis] * side);
            }
            leave = math::min(leave, (-side * half - start) / pace);
        }
        (0.0..=leave).contains(&enter).then_some(Hit { distance: enter, normal })
    }
}

impl Shape {
    pub(crate) fn aabb(&self) -> Aabb {
        match self {
            Self::Cuboid(cuboid) => cuboid.aabb(),
            Self::Triangle([a, b, c]) => Aabb::new(a.min(*b).min(*c), a.max(*b).max(*c)),
        }
    }

    /// The way from the shape's nearest point to `point`, which is zero inside it.
    #[inline]
    pub(crate) fn away(&self, point: Vec3) -> Vec3 {
        match self {
            Self::Cuboid(cuboid) => cuboid.away(point),
            Self::Triangle(corners) => {
                // About the point itself, so that a far-off origin costs no precision.
                let [a, b, c] = corners.map(|corner| corner - point);
                -Triangle::new(a, b, c).project_local_point(Vec3::ZERO, true).point
            }
        }
    }

    /// Its gap to a segment, if that is under `within`.
    pub(crate) fn gap(&self, from: Vec3, to: Vec3, within: f32) -> Option<Gap> {
        let along = to - from;
        let (mut share, mut away) = (0.5, self.away(from + along * 0.5));
        let reach = within + along.length() / 2.0;
        if away.length_squared() >= reach * reach {
            return None;
        }
        // The distance to a convex shape has one minimum along a line: bisect towards it.
        let mut stride = 0.5;
        for round in 0..12 {
            let slope = away.dot(along);
            let at_end = share == 0.0 && slope > 0.0 || share == 1.0 && slope < 0.0;
            if slope.abs() < 1e-6 || at_end {
                break;
            }
            share -= stride * slope.signum();
            // The first stride tries an end, where the minimum usually is.
            stride = if round == 0 { 0.25 } else { stride / 2.0 };
            away = self.away(from + along * share);
        }
        let (distance, point) = (away.length(), from + along * share - away);
        if distance > 1e-3 {
            return (distance < within).then(|| Gap { distance, normal: away / distance, point });
        }
        let (depth, normal) = match self {
            Self::Cuboid(cuboid) => cuboid.way_out(from, to),
            Self::Triangle(corners) => {
                let normal = face_normal(corners);
                let side = normal.dot(from + along * 0.5 - corners[0]);
                (0.0, if side < 0.0 { -normal } else { normal })
            }
        };
        Some(Gap { distance: -depth, normal, point })
    }

    /// `direction` is a unit vector.
    #[inline]
    pub(crate) fn cast_ray(&self, origin: Vec3, direction: Vec3, length: f32) -> Option<Hit> {
        // Triangles overlap by this share of their size, so that no ray slips between two.
        const SEAM: f32 = 1e-5;
        let [a, b, c] = match self {
            Self::Cuboid(cuboid) => return cuboid.cast_ray(origin, direction, length),
            Self::Triangle(corners) => *corners,
        };
        let (ab, ac, start) = (b - a, c - a, origin - a);
        let face = ab.cross(ac);
        let facing = -direction.dot(face);
        let swept = start.cross(direction);
        let (u, v) = (ac.dot(swept) / facing, -ab.dot(swept) / facing);
        let distance = start.dot(face) / facing;
        let inside = u >= -SEAM && v >= -SEAM && u + v <= 1.0 + SEAM;
        (inside && (0.0..=length).contains(&distance))
            .then(|| Hit { distance, normal: face.normalize() * facing.signum() })
    }

    /// False only if a face of one of the two keeps them apart by more than `margin(normal)`, where
    /// the normal points at `other`.
    pub(crate) fn may_touch(&self, other: &Cuboid, margin: impl Fn(Vec3) -> f32) -> bool {
        let near = |axis: Vec3| {
            let (middle, half) = self.span(axis, other.pose.pos);
            middle.abs() - half - other.reach(axis) < margin(axis * -middle.signum())
        };
        let own_faces_near = match self {
            Self::Cuboid(it) => it.axes.into_iter().all(near),
            Self::Triangle(corners) => {
                let normal = face_normal(corners);
                let side = |at: usize| (corners[(at + 1) % 3] - corners[at]).cross(normal);
                near(normal) && (0..3).all(|at| near(side(at).normalize_or(normal)))
            }
        };
        own_faces_near && other.axes.into_iter().all(near)
    }

    /// The middle and half the length of its shadow on a unit vector through `origin`.
    fn span(&self, axis: Vec3, origin: Vec3) -> (f32, f32) {
        match self {
            Self::Cuboid(it) => (axis.dot(it.pose.pos - origin), it.reach(axis)),
            Self::Triangle(corners) => {
                let [a, b, c] = corners.map(|corner| axis.dot(corner - origin));
                let (low, high) = (math::min(a, math::min(b, c)), math::max(a, math::max(b, c)));
                ((low + high) / 2.0, (high - low) / 2.0)
            }
        }
    }
}

pub(crate) fn face_normal([a, b, c]: &[Vec3; 3]) -> Vec3 {
    (*b - *a).cross(*c - *a).normalize_or(Vec3::Y)
}

/// The first of `shapes` along a ray, and its place among them.
pub(crate) fn first_hit<'a>(
    shapes: impl IntoIterator<Item = &'a Shape>,
    (origin, direction): (Vec3, Vec3),
    mut length: f32,
) -> Option<(usize, Hit)> {
    let mut first = None;
    for (index, shape) in shapes.into_iter().enumerate() {
        if let Some(hit) = shape.cast_ray(origin, direction, length) {
            (length, first) = (hit.distance, Some((index, hit)));
        }
    }
    first
}

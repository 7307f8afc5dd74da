//! The arena's plane. A point is `(x, z)`: x is east and z is south. Bearings are degrees clockwise
//! from north.

use serde::{Deserialize, Serialize};
use tickhost_core::math::{self, Vec2, Vec3, vec2, vec3};

pub(crate) const NORTH: Vec2 = vec2(0.0, -1.0);

/// An origin and a direction. What is given in it is drawn as if it faced north.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Place {
    pub(crate) origin: Vec2,
    pub(crate) ahead: Vec2,
}

impl Place {
    pub(crate) const ARENA: Self = Self::at(Vec2::ZERO);

    pub(crate) const fn at(origin: Vec2) -> Self {
        Self { origin, ahead: NORTH }
    }

    pub(crate) fn world(self, local: Vec2) -> Vec2 {
        self.origin + self.ahead.perp() * local.x - self.ahead * local.y
    }

    pub(crate) fn local(self, world: Vec2) -> Vec2 {
        let away = world - self.origin;
        vec2(away.dot(self.ahead.perp()), -away.dot(self.ahead))
    }

    pub(crate) fn moved(self, local: Vec2) -> Self {
        Self { origin: self.world(local), ..self }
    }

    pub(crate) fn turned(self, degrees: f32) -> Self {
        let radians = degrees.to_radians();
        let ahead = self.ahead * math::cos(radians) + self.ahead.perp() * math::sin(radians);
        Self { ahead, ..self }
    }

    /// It keeps its direction if it stands on the point.
    pub(crate) fn facing(self, point: Vec2) -> Self {
        Self { ahead: (point - self.origin).try_normalize().unwrap_or(self.ahead), ..self }
    }

    pub(crate) fn pos(self) -> Vec3 {
        vec3(self.origin.x, 0.0, self.origin.y)
    }

    /// As the engine counts it: zero faces +Z.
    pub(crate) fn yaw(self) -> f32 {
        math::atan2(self.ahead.x, self.ahead.y)
    }
}

pub(crate) fn direction_of_yaw(yaw: f32) -> Vec2 {
    vec2(math::sin(yaw), math::cos(yaw))
}

pub(crate) fn distance_to_segment(point: Vec2, from: Vec2, to: Vec2) -> f32 {
    let (along, length_squared) = (to - from, from.distance_squared(to));
    let share = if length_squared > 0.0 { (point - from).dot(along) / length_squared } else { 0.0 };
    point.distance(from + along * share.clamp(0.0, 1.0))
}

/// By the even-odd rule, so the polygon need not be convex.
pub(crate) fn is_in_polygon(point: Vec2, corners: impl Iterator<Item = Vec2> + Clone) -> bool {
    let edges = corners.clone().zip(corners.cycle().skip(1));
    let crossed = edges.filter(|(a, b)| {
        (a.y > point.y) != (b.y > point.y)
            && point.x < a.x + (point.y - a.y) / (b.y - a.y) * (b.x - a.x)
    });
    crossed.count() % 2 == 1
}

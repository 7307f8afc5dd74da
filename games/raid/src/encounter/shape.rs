use tickhost_core::math::{self, Vec2};

use super::{Degrees, Distance, Point};
use crate::geometry::is_in_polygon;

part! {
    /// A shape around an origin, as it lies when it faces north.
    pub(crate) enum Shape {
        Circle { radius: Distance },
        /// A ring.
        Donut { inner: Distance, outer: Distance },
        /// A slice that opens ahead. `angle` is its whole width.
        Cone { radius: Distance, angle: Degrees },
        /// It is centred on the origin or, with `ahead`, starts there.
        Rectangle { width: Distance, length: Distance, #[serde(default)] ahead: bool },
        /// Its corners, in order.
        Polygon(Vec<Point>),
    }
}

impl Shape {
    /// A raider is a point.
    pub(crate) fn contains(&self, point: Vec2) -> bool {
        let distance = point.length();
        match self {
            Self::Circle { radius } => distance <= radius.0,
            Self::Donut { inner, outer } => (inner.0..=outer.0).contains(&distance),
            Self::Cone { radius, angle } => {
                distance <= radius.0 && -point.y >= distance * math::cos(angle.0.to_radians() / 2.0)
            }
            Self::Rectangle { width, length, ahead } => {
                let middle = if *ahead { -length.0 / 2.0 } else { 0.0 };
                point.x.abs() <= width.0 / 2.0 && (point.y - middle).abs() <= length.0 / 2.0
            }
            Self::Polygon(corners) => is_in_polygon(point, corners.iter().map(|&it| it.into())),
        }
    }

    /// What is wrong with it, if anything.
    pub(super) fn fault(&self) -> Option<&'static str> {
        match self {
            Self::Donut { inner, outer } if inner >= outer => {
                Some("the ring is empty. Fix: make `inner` less than `outer`")
            }
            Self::Cone { angle, .. } if angle.0 <= 0.0 => {
                Some("the cone is empty. Fix: give it an angle above 0")
            }
            Self::Polygon(corners) if !(3..=64).contains(&corners.len()) => {
                Some("a polygon has from 3 to 64 corners")
            }
            _ => None,
        }
    }
}

//! The ground that the streets take up.

use tickhost_core::math::Vec2;

use super::pavements;
use super::plane::{self, Index, Segment};
use super::streets::Street;
use crate::RoadClass;

/// A straight piece of a street. Its ends are round.
pub(super) struct Strip {
    pub(super) line: Segment,
    /// From the centre line to a kerb.
    pub(super) half: f32,
    pub(super) class: RoadClass,
    pub(super) pavements: bool,
}

impl Strip {
    /// From the centre line to where something may be built or parked.
    pub(super) fn reserve(&self) -> f32 {
        self.half + if self.pavements { pavements::WIDTH_M } else { 0.4 }
    }

    /// Its direction and its length.
    pub(super) fn run(&self) -> (Vec2, f32) {
        (self.line[1] - self.line[0]).normalize_and_length()
    }
}

pub(super) struct Tarmac {
    pub(super) strips: Vec<Strip>,
    index: Index,
}

impl Tarmac {
    pub(super) fn new(streets: &[Street]) -> Self {
        let mut strips = Vec::new();
        for &Street { ref points, width, class, pavements, .. } in streets {
            let half = width / 2.0;
            strips.extend(plane::segments(points).map(|line| Strip {
                line,
                half,
                class,
                pavements,
            }));
        }
        let index = Index::new(strips.iter().map(|strip| {
            let (low, high) = plane::extent(&strip.line);
            (low - strip.reserve(), high + strip.reserve())
        }));
        Self { strips, index }
    }

    /// The strips whose reserve may reach the box around `points`.
    pub(super) fn near(&self, points: &[Vec2]) -> impl Iterator<Item = &Strip> + use<'_> {
        self.index.near(points, 0.1).into_iter().map(|n| &self.strips[n])
    }

    /// Whether an area is off every carriageway.
    pub(super) fn is_off_road(&self, rings: &[Vec<Vec2>]) -> bool {
        !self.near(&rings[0]).any(|it| plane::touches(rings, it.line, it.half))
    }

    /// Whether it is off the pavements too, but for their outer edge.
    pub(super) fn is_off_street(&self, rings: &[Vec<Vec2>]) -> bool {
        !self.near(&rings[0]).any(|it| plane::touches(rings, it.line, it.reserve() - 0.3))
    }
}

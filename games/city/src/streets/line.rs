//! A line through points, measured along its length.

use tickhost_core::math::{self, Vec3};

/// How far before and after a corner it starts to be rounded.
const ROUNDING_M: f32 = 7.0;

#[derive(Clone)]
pub(crate) struct Line {
    /// Two at least.
    pub(crate) points: Vec<Vec3>,
    along_m: Vec<f32>,
}

/// The level unit vector to the right of a direction.
pub(crate) fn right_of(way: Vec3) -> Vec3 {
    way.cross(Vec3::Y).normalize_or_zero()
}

impl Line {
    /// There must be a point.
    pub(super) fn new(mut points: Vec<Vec3>) -> Self {
        points.dedup_by(|a, b| a.distance(*b) < 0.05);
        if points.len() < 2 {
            points.push(points[0] + Vec3::Z * 0.05);
        }
        let mut along_m = vec![0.0];
        points
            .windows(2)
            .for_each(|ends| along_m.push(along_m[along_m.len() - 1] + ends[0].distance(ends[1])));
        Self { points, along_m }
    }

    pub(crate) fn length_m(&self) -> f32 {
        self.along_m[self.along_m.len() - 1]
    }

    fn segment(&self, along_m: f32) -> usize {
        self.along_m.partition_point(|&it| it <= along_m).clamp(1, self.points.len() - 1) - 1
    }

    /// It goes straight on past its ends.
    pub(crate) fn at(&self, along_m: f32) -> Vec3 {
        let at = self.segment(along_m);
        self.points[at] + self.direction(along_m) * (along_m - self.along_m[at])
    }

    pub(crate) fn direction(&self, along_m: f32) -> Vec3 {
        let at = self.segment(along_m);
        (self.points[at + 1] - self.points[at]) / (self.along_m[at + 1] - self.along_m[at])
    }

    /// How far along it a point is, which was at `along_m` a moment ago.
    pub(crate) fn follow(&self, along_m: f32, point: Vec3) -> f32 {
        (0..2)
            .fold(along_m, |m, _| m + (point - self.at(m)).dot(self.direction(m)).clamp(-4.0, 4.0))
    }

    pub(super) fn part(&self, from_m: f32, to_m: f32) -> Self {
        let between = self
            .points
            .iter()
            .zip(&self.along_m)
            .filter(|(_, m)| from_m + 0.5 < **m && **m < to_m - 0.5);
        Self::new(
            [self.at(from_m)]
                .into_iter()
                .chain(between.map(|it| *it.0))
                .chain([self.at(to_m)])
                .collect(),
        )
    }

    pub(super) fn reversed(&self) -> Self {
        Self::new(self.points.iter().rev().copied().collect())
    }

    /// Moved to its right, by the first distance at its start and the second at its end.
    pub(super) fn beside(&self, [first_m, last_m]: [f32; 2]) -> Self {
        let last = self.points.len() - 1;
        let right = |at: usize| right_of(self.points[at + 1] - self.points[at]);
        let moved = (0..=last).map(|at| {
            let (before, after) = (right(at.saturating_sub(1)), right(at.min(last - 1)));
            let m = first_m + (last_m - first_m) * self.along_m[at] / self.length_m();
            self.points[at] + (before + after) * m / math::max(1.0 + before.dot(after), 0.6)
        });
        Self::new(moved.collect())
    }

    /// The cosine of its sharpest corner.
    pub(super) fn sharpest(&self) -> f32 {
        let corner = |it: &[Vec3]| (it[1] - it[0]).normalize().dot((it[2] - it[1]).normalize());
        self.points.windows(3).map(corner).fold(1.0, math::min)
    }

    pub(super) fn rounded(&self) -> Self {
        let (mut points, last) = (vec![self.points[0]], self.points.len() - 1);
        for at in 1..last {
            let [before, corner, after] = [at - 1, at, at + 1].map(|it| self.points[it]);
            let cut = |to: Vec3, is_end: bool| {
                corner.move_towards(
                    to,
                    math::min(ROUNDING_M, corner.distance(to) * if is_end { 1.0 } else { 0.5 }),
                )
            };
            let (from, to) = (cut(before, at == 1), cut(after, at + 1 == last));
            let curve = |share: f32| from.lerp(corner, share).lerp(corner.lerp(to, share), share);
            points.extend((0..=4).map(|step| curve(step as f32 / 4.0)));
        }
        points.push(self.points[last]);
        Self::new(points)
    }

    /// Whether it comes within `gap_m` of another.
    pub(crate) fn meets(&self, other: &Self, gap_m: f32) -> bool {
        let steps = (self.length_m() / 1.5) as u32 + 1;
        (0..=steps).map(|step| self.at(self.length_m() * step as f32 / steps as f32)).any(|point| {
            other.points.windows(2).any(|ends| {
                let along = ends[1] - ends[0];
                let share = ((point - ends[0]).dot(along) / along.length_squared()).clamp(0.0, 1.0);
                (ends[0] + along * share).distance(point) < gap_m
            })
        })
    }
}

use tickhost_core::math::{Pose, Vec2, Vec3, Vec3Swizzles, vec2};

/// A rectangle on the ground, at any angle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Footprint {
    middle: Vec2,
    /// The unit vector of its own X.
    axis: Vec2,
    half: Vec2,
}

impl Footprint {
    /// One that is square to the world's axes.
    pub fn square(middle: Vec2, half: Vec2) -> Self {
        Self { middle, axis: Vec2::X, half }
    }

    /// The shadow of a box, from straight above.
    pub fn of_box(pose: Pose, half: Vec3) -> Self {
        let edges = [0, 1, 2].map(|at| (pose.rot * Vec3::AXES[at] * half[at]).xz());
        let axis = edges[0].normalize_or(Vec2::X);
        let reach = |way: Vec2| edges.iter().map(|edge| edge.dot(way).abs()).sum();
        Self { middle: pose.pos.xz(), axis, half: vec2(reach(axis), reach(axis.perp())) }
    }

    /// The same, larger by `margin_m` on every side.
    #[must_use]
    pub fn grown(self, margin_m: f32) -> Self {
        Self { half: self.half + margin_m, ..self }
    }

    #[inline]
    pub(crate) fn contains(&self, point: Vec2) -> bool {
        let away = point - self.middle;
        (away.dot(self.axis).abs() <= self.half.x)
            & (away.dot(self.axis.perp()).abs() <= self.half.y)
    }

    /// The least and the greatest corner of the box around it.
    pub(crate) fn bounds(&self) -> (Vec2, Vec2) {
        let reach = self.axis.abs() * self.half.x + self.axis.perp().abs() * self.half.y;
        (self.middle - reach, self.middle + reach)
    }
}

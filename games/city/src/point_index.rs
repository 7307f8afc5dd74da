//! Finds what is near a point without a look at everything.

use tickhost_core::math::Vec3;

/// Things by where they are, as they stood when it was made.
pub(crate) struct PointIndex<T> {
    things: Vec<T>,
    /// Each one's position and index, from west to east.
    places: Vec<(Vec3, u32)>,
}

impl<T> FromIterator<(Vec3, T)> for PointIndex<T> {
    fn from_iter<I: IntoIterator<Item = (Vec3, T)>>(things: I) -> Self {
        let (mut places, things): (Vec<_>, _) =
            things.into_iter().zip(0..).map(|((pos, it), index)| ((pos, index), it)).unzip();
        places.sort_unstable_by(|a, b| a.0.x.total_cmp(&b.0.x));
        Self { things, places }
    }
}

impl<T> PointIndex<T> {
    /// Those nearer than `radius_m`, in the order that they were given in.
    pub(crate) fn within(
        &self,
        point: Vec3,
        radius_m: f32,
    ) -> impl Iterator<Item = &T> + use<'_, T> {
        let mut found: Vec<_> = self.indices(point, radius_m).collect();
        found.sort_unstable();
        found.into_iter().map(|index| &self.things[index as usize])
    }

    pub(crate) fn has_any_within(&self, point: Vec3, radius_m: f32) -> bool {
        self.indices(point, radius_m).next().is_some()
    }

    fn indices(&self, point: Vec3, radius_m: f32) -> impl Iterator<Item = u32> {
        let first = self.places.partition_point(|it| it.0.x < point.x - radius_m);
        let strip = self.places[first..].iter().take_while(move |it| it.0.x <= point.x + radius_m);
        strip.filter(move |it| it.0.distance_squared(point) < radius_m * radius_m).map(|it| it.1)
    }
}

#[cfg(test)]
mod tests {
    use tickhost_core::Rng;

    use super::*;

    #[test]
    fn it_finds_what_a_look_at_everything_would() {
        let mut rng = Rng::stream(1, "nearby");
        let points: Vec<_> = (0..300)
            .map(|_| Vec3::from_array([(); 3].map(|()| rng.range(-40.0, 40.0).round())))
            .collect();
        let index: PointIndex<_> = points.iter().copied().zip(0..).collect();
        for &point in &points {
            let all: Vec<usize> = (0..points.len())
                .filter(|&it| points[it].distance_squared(point) < 400.0)
                .collect();
            assert_eq!(index.within(point, 20.0).copied().collect::<Vec<_>>(), all);
        }
        assert!(!index.has_any_within(Vec3::splat(70.0), 20.0));
    }
}

use std::collections::BTreeMap;

use tickhost_core::math::Vec3;
use tickhost_level::Road;

/// The points of a level's roads, and which of them are joined.
pub(crate) struct Streets {
    pub(super) points: Vec<Vec3>,
    pub(super) links: Vec<Vec<usize>>,
}

impl Streets {
    pub(crate) fn new(roads: &[Road]) -> Self {
        let mut streets = Self { points: Vec::new(), links: Vec::new() };
        let mut known = BTreeMap::new();
        for pair in roads.iter().flat_map(|road| road.points.windows(2)) {
            let [a, b] = [pair[0], pair[1]].map(|point| {
                *known.entry((point * 100.0).round().as_ivec3().to_array()).or_insert_with(|| {
                    streets.points.push(point);
                    streets.links.push(Vec::new());
                    streets.points.len() - 1
                })
            });
            streets.links[a].push(b);
            streets.links[b].push(a);
        }
        streets
    }

    pub(super) fn nearest(&self, to: Vec3) -> Option<usize> {
        let distance = |index: &usize| self.points[*index].distance_squared(to);
        (0..self.points.len()).min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }
}

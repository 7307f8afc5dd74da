//! From degrees to metres, and which part of the map is taken.

use std::collections::BTreeSet;

use glam::{DVec2, dvec2};
use tickhost_core::math::{self, Vec2};

use super::map::Map;
use super::options::{Crop, is_box};
use super::plane::{self, Segment};
use super::{outlines, streets, warn};
use crate::import::mm;
use crate::{LevelError, limits};

/// It leaves room for buildings that overhang the crop, and for the margin.
const MAX_HALF_M: f32 = limits::REACH_M - 200.0;
/// A node this far outside the crop is a mistake, and not the end of a long road.
const OUTLIER_M: f32 = 3000.0;

pub(super) struct Frame {
    /// The longitude and the latitude of the level's origin.
    pub(super) middle: DVec2,
    /// Metres to a degree, along X and Z.
    scale: DVec2,
    /// From the origin to the edges of the crop.
    half: Vec2,
}

impl Frame {
    pub(super) fn new(
        map: &Map,
        crop: Option<Crop>,
        warnings: &mut Vec<String>,
    ) -> Result<Self, LevelError> {
        let wanted = || {
            map.ways
                .iter()
                .filter(|(_, it)| streets::is_road(&it.tags) || outlines::is_building(&it.tags))
        };
        let broken =
            wanted().filter(|(_, it)| it.nodes.iter().any(|id| !map.nodes.contains_key(id)));
        warn(warnings, "ways with missing nodes keep only what is there", broken.map(|it| *it.0));
        let ids: BTreeSet<i64> = wanted().flat_map(|(_, way)| way.nodes.iter().copied()).collect();
        let places: Vec<DVec2> = ids.iter().filter_map(|id| map.nodes.get(id).copied()).collect();
        if places.is_empty() {
            let fix = "export an area with streets, and their nodes too";
            return Err(LevelError::new("there is no road for cars in the map", fix));
        }

        let mut frame = match (crop, map.bounds) {
            (Some(Crop::Degrees(edges)), _) => Self::of_box(edges),
            (_, None) => Self::around(&places),
            (_, Some(edges)) => {
                let frame = Self::of_box(edges);
                if is_box(edges) && places.iter().any(|&it| frame.holds(frame.project(it), 0.0)) {
                    frame
                } else {
                    warnings
                        .push("the map's bounds hold no road or building, and are ignored".into());
                    Self::around(&places)
                }
            }
        };
        if frame.half.max_element() > MAX_HALF_M {
            // Most of a wide box may be empty.
            let inside = places.iter().filter(|&&it| frame.holds(frame.project(it), 0.0));
            let inside: Vec<DVec2> = inside.copied().collect();
            if !inside.is_empty() {
                frame = Self::around(&inside);
            }
        }
        if let Some(Crop::Square(side)) = crop {
            frame.half = Vec2::splat(side / 2.0);
        }
        frame.half = frame.half.min(Vec2::splat(MAX_HALF_M));

        let outside = |margin| {
            let beyond = |it: &DVec2| !frame.holds(frame.project(*it), margin);
            ids.iter()
                .copied()
                .filter(|id| map.nodes.get(id).is_some_and(beyond))
                .collect::<Vec<_>>()
        };
        warn(warnings, "nodes that are far outliers are left out", outside(OUTLIER_M));
        if let cut @ 1.. = outside(0.0).len() - outside(OUTLIER_M).len() {
            let size = (frame.half * 2.0).round();
            warnings.push(format!(
                "the map is cropped to {} by {} m; nodes outside its bounds: {cut}",
                size.x, size.y
            ));
        }
        Ok(frame)
    }

    fn at(middle: DVec2) -> Self {
        // The length of a degree on the WGS 84 ellipsoid.
        let cos = |times: f64| f64::from(math::cos((middle.y * times).to_radians() as f32));
        let scale = dvec2(111_412.84 * cos(1.0) - 93.5 * cos(3.0), 559.82 * cos(2.0) - 111_132.92);
        Self { middle, scale, half: Vec2::splat(MAX_HALF_M) }
    }

    fn of_box([west, south, east, north]: [f64; 4]) -> Self {
        let frame = Self::at(dvec2(west + east, south + north) / 2.0);
        let half = dvec2(east - west, north - south) / 2.0 * frame.scale.abs();
        Self { half: half.as_vec2(), ..frame }
    }

    /// The box of the places that are in reach of the most central one.
    fn around(places: &[DVec2]) -> Self {
        let median = |axis: usize| {
            let mut all: Vec<f64> = places.iter().map(|it| it[axis]).collect();
            *all.select_nth_unstable_by(places.len() / 2, f64::total_cmp).1
        };
        let median = dvec2(median(0), median(1));
        let central =
            places.iter().min_by(|a, b| a.distance(median).total_cmp(&b.distance(median)));
        let rough = Self::at(central.copied().unwrap_or(median));
        let points = places.iter().map(|&it| rough.project(it));
        let points: Vec<Vec2> = points.filter(|&it| rough.holds(it, 0.0)).collect();
        let (low, high) = plane::extent(&points);
        let middle = rough.middle + ((low + high) / 2.0).as_dvec2() / rough.scale;
        Self { middle, scale: rough.scale, half: (high - low) / 2.0 + 1.0 }
    }

    fn project(&self, place: DVec2) -> Vec2 {
        let mut degrees = place - self.middle;
        degrees.x -= (degrees.x / 360.0).round() * 360.0;
        (degrees * self.scale).as_vec2().map(mm)
    }

    /// Where a node is, unless it is missing or an outlier.
    pub(super) fn point(&self, map: &Map, node: i64) -> Option<Vec2> {
        Some(self.project(*map.nodes.get(&node)?)).filter(|&it| self.holds(it, OUTLIER_M))
    }

    /// Whether a point is in the crop, or within `margin` of it.
    pub(super) fn holds(&self, point: Vec2, margin: f32) -> bool {
        point.abs().cmple(self.half + margin).all()
    }

    /// The part of a segment that is in the crop. An end that is inside is kept exactly.
    pub(super) fn clip(&self, [a, b]: Segment) -> Option<Segment> {
        let (mut enters, mut leaves) = (0.0, 1.0);
        for axis in 0..2 {
            let (start, run, half) = (a[axis], b[axis] - a[axis], self.half[axis]);
            if run != 0.0 {
                let edge = half.copysign(run);
                enters = math::max(enters, (-edge - start) / run);
                leaves = math::min(leaves, (edge - start) / run);
            } else if start.abs() > half {
                return None;
            }
        }
        let end = |end, share| if self.holds(end, 0.0) { end } else { a.lerp(b, share).map(mm) };
        Some([end(a, enters), end(b, leaves)]).filter(|[a, b]| enters < leaves && a != b)
    }
}

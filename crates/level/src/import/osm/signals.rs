//! The junctions that have lights.

use std::collections::BTreeMap;

use tickhost_core::math::{Vec2, Vec3, vec3};

use super::frame::Frame;
use super::map::Map;
use super::plane;
use super::streets::Street;
use crate::{RoadClass, limits};

/// Lights are often mapped at each stop line, up to this far before their junction.
const REACH_M: f32 = 35.0;

pub(super) fn collect(map: &Map, frame: &Frame, streets: &[Street]) -> Vec<Vec3> {
    // The arms at each point, not counting drives and alleys.
    let mut arms = BTreeMap::<_, (Vec2, u32)>::new();
    for street in streets {
        for end in plane::segments(&street.points).flatten() {
            arms.entry(plane::key(end)).or_insert((end, 0)).1 +=
                u32::from(street.class != RoadClass::Service);
        }
    }
    let junctions: Vec<Vec2> = arms.values().filter(|it| it.1 >= 3).map(|it| it.0).collect();
    let lights = map.node_tags.iter().filter(|(_, tags)| tags.get("highway") == "traffic_signals");
    let lights = lights.filter_map(|(&id, _)| frame.point(map, id));
    let lit = lights.filter(|&it| arms.contains_key(&plane::key(it))).map(|light| {
        let near = junctions.iter().copied().filter(|it| it.distance(light) <= REACH_M);
        near.min_by(|a, b| a.distance(light).total_cmp(&b.distance(light))).unwrap_or(light)
    });
    let mut lit: Vec<Vec2> = lit.collect();
    lit.sort_by_key(|&it| (it.length() as u32, plane::key(it)));
    lit.dedup();
    lit.iter().take(limits::FIXTURES).map(|it| vec3(it.x, 0.0, it.y)).collect()
}

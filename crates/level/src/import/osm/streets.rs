//! The ways that cars drive on, and what their tags mean.

use tickhost_core::math::{Vec2, vec3};

use super::frame::Frame;
use super::map::{Map, Tags};
use super::plane;
use crate::import::mm;
use crate::{Road, RoadClass};

const LANE_M: f32 = 3.3;

/// An unbroken part of a way, inside the crop.
pub(super) struct Street {
    pub(super) way: i64,
    pub(super) points: Vec<Vec2>,
    pub(super) width: f32,
    pub(super) class: RoadClass,
    pub(super) one_way: bool,
    pub(super) pavements: bool,
    pub(super) tunnel: bool,
    pub(super) bridge: bool,
}

impl Street {
    pub(super) fn road(&self) -> Road {
        let Self { width, class, one_way, pavements, .. } = *self;
        let points = self.points.iter().map(|it| vec3(it.x, 0.0, it.y)).collect();
        Road { points, width, class, one_way, pavements }
    }

    pub(super) fn length(&self) -> f32 {
        plane::segments(&self.points).map(|[a, b]| a.distance(b)).sum()
    }
}

pub(super) fn is_road(tags: &Tags) -> bool {
    class(tags).is_some()
}

pub(super) fn collect(map: &Map, frame: &Frame) -> Vec<Street> {
    let mut streets = Vec::new();
    for (&id, way) in &map.ways {
        let tags = &way.tags;
        let Some(class) = class(tags) else { continue };
        let mut points: Vec<_> = way.nodes.iter().map(|&node| frame.point(map, node)).collect();
        if matches!(tags.get("oneway"), "-1" | "reverse") {
            points.reverse();
        }
        let mut lines: Vec<Vec<Vec2>> = Vec::new();
        for [a, b] in points.windows(2).filter_map(|pair| frame.clip([pair[0]?, pair[1]?])) {
            match lines.last_mut() {
                Some(line) if line.last() == Some(&a) => line.push(b),
                _ => lines.push(vec![a, b]),
            }
        }
        let one_way = is_one_way(tags);
        streets.extend(lines.into_iter().map(|points| Street {
            way: id,
            points,
            width: width(tags, class, one_way),
            class,
            one_way,
            pavements: has_pavements(tags, class),
            tunnel: tags.has("tunnel"),
            bridge: tags.has("bridge"),
        }));
    }
    streets
}

fn class(tags: &Tags) -> Option<RoadClass> {
    match tags.get("highway").trim_end_matches("_link") {
        _ if tags.has("area") => None,
        "motorway" => Some(RoadClass::Motorway),
        "trunk" | "primary" | "secondary" => Some(RoadClass::Main),
        "tertiary" | "residential" | "unclassified" | "living_street" | "road" => {
            Some(RoadClass::Street)
        }
        "service" | "track" | "busway" => Some(RoadClass::Service),
        _ => None,
    }
}

fn is_one_way(tags: &Tags) -> bool {
    match tags.get("oneway") {
        "yes" | "true" | "1" | "-1" | "reverse" => true,
        "no" | "false" | "0" => false,
        _ => {
            matches!(tags.get("junction"), "roundabout" | "circular")
                || matches!(tags.get("highway"), "motorway" | "motorway_link")
        }
    }
}

/// As tagged, but never too narrow for the traffic that it carries.
fn width(tags: &Tags, class: RoadClass, one_way: bool) -> f32 {
    let (least, usual) = match (class, one_way) {
        (RoadClass::Service, true) => (3.5, 3.5),
        (RoadClass::Service, false) => (5.0, 5.0),
        (_, true) if tags.get("highway").ends_with("_link") => (4.0, 4.5),
        (RoadClass::Street, true) => (4.0, 4.5),
        (RoadClass::Street, false) => (6.5, 7.0),
        (RoadClass::Main, true) => (4.0, 6.6),
        (RoadClass::Main, false) => (7.0, 8.5),
        (RoadClass::Motorway, true) => (4.5, 8.0),
        (RoadClass::Motorway, false) => (8.0, 14.0),
    };
    let tagged = tags.metres("width").or(tags.number("lanes").map(|lanes| lanes * LANE_M));
    mm(tagged.unwrap_or(usual).clamp(least, 24.0))
}

/// A pavement on either side counts for both.
fn has_pavements(tags: &Tags, class: RoadClass) -> bool {
    let [whole, both, left, right] =
        ["sidewalk", "sidewalk:both", "sidewalk:left", "sidewalk:right"].map(|key| tags.get(key));
    let denies = |value| matches!(value, "no" | "none");
    if class == RoadClass::Motorway {
        false
    } else if [whole, both, left, right].iter().any(|&it| !it.is_empty() && !denies(it)) {
        true
    } else {
        let denied = denies(whole) || denies(both) || (denies(left) && denies(right));
        let fast = tags.has("motorroad") || tags.get("highway").ends_with("_link");
        !denied && !fast && class != RoadClass::Service
    }
}

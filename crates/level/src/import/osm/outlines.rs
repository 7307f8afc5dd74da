//! The ground plans of buildings.

use std::collections::BTreeSet;

use tickhost_core::math::Vec2;

use super::frame::Frame;
use super::map::{Map, Relation, Tags};
use super::plane::{self, Index};
use super::tarmac::Tarmac;
use super::warn;

const LEAST_AREA_M2: f32 = 3.0;
/// How far a building that is partly in the crop may reach out of it.
const OVERHANG_M: f32 = 100.0;

pub(super) struct Outline<'a> {
    /// Of its way or its relation.
    pub(super) id: i64,
    pub(super) tags: &'a Tags,
    /// The outer wall, with a positive area, and then the courtyards, with negative ones.
    pub(super) rings: Vec<Vec<Vec2>>,
}

/// Whether it is a building that stands on the ground and has walls.
pub(super) fn is_building(tags: &Tags) -> bool {
    tags.has("building")
        && !matches!(tags.get("building"), "roof" | "carport" | "bridge")
        && tags.get("location") != "underground"
        && (!tags.get("layer").starts_with('-') || tags.has("building:levels"))
}

pub(super) fn index(outlines: &[Outline<'_>]) -> Index {
    Index::new(outlines.iter().map(|it| plane::extent(&it.rings[0])))
}

/// The buildings in the crop, from the middle outwards.
pub(super) fn collect<'a>(
    map: &'a Map,
    frame: &Frame,
    warnings: &mut Vec<String>,
) -> Vec<Outline<'a>> {
    let ring = |nodes: &[i64]| {
        let points = nodes.iter().filter_map(|&node| frame.point(map, node));
        tidy(points.collect()).filter(|_| nodes.first() == nodes.last())
    };
    let far = |nodes: &[i64]| {
        nodes.iter().all(|&id| map.nodes.contains_key(&id) && frame.point(map, id).is_none())
    };
    let (mut outlines, mut broken, mut members) = (Vec::new(), Vec::new(), BTreeSet::new());
    for (&id, relation) in &map.relations {
        let tags = &relation.tags;
        if tags.get("type") != "multipolygon" || !is_building(tags) {
            continue;
        }
        let (outer, inner) = (join(map, relation, false), join(map, relation, true));
        let walls: Vec<_> = outer.iter().filter_map(|nodes| ring(nodes)).collect();
        if walls.is_empty() && (outer.is_empty() || !outer.iter().all(|nodes| far(nodes))) {
            broken.push(id);
        }
        for wall in walls {
            let mut rings = vec![wall];
            for mut yard in inner.iter().filter_map(|nodes| ring(nodes)) {
                if yard.iter().any(|&corner| plane::holds(&rings[..1], corner)) {
                    yard.reverse();
                    rings.push(yard);
                }
            }
            members.extend(relation.ways.iter().filter(|it| it.1 != "inner").map(|it| it.0));
            outlines.push(Outline { id, tags, rings });
        }
    }
    for (&id, way) in
        map.ways.iter().filter(|(id, it)| is_building(&it.tags) && !members.contains(id))
    {
        match ring(&way.nodes) {
            Some(wall) => outlines.push(Outline { id, tags: &way.tags, rings: vec![wall] }),
            None if far(&way.nodes) => {}
            None => broken.push(id),
        }
    }
    warn(warnings, "buildings whose outlines are open, missing or tiny are left out", broken);
    outlines.retain(|Outline { rings, .. }| {
        rings[0].iter().any(|&it| frame.holds(it, 0.0))
            && rings.iter().flatten().all(|&it| frame.holds(it, OVERHANG_M))
    });
    outlines.sort_by_key(|it| it.rings[0][0].length() as u32);
    outlines
}

/// Joins a relation's outer or inner ways end to end.
fn join(map: &Map, relation: &Relation, inner: bool) -> Vec<Vec<i64>> {
    let ways = relation.ways.iter().filter(|(_, role)| (role == "inner") == inner);
    let mut loose: Vec<_> =
        ways.filter_map(|(id, _)| Some(map.ways.get(id)?.nodes.clone())).collect();
    let mut chains = Vec::new();
    while let Some(mut chain) = loose.pop() {
        while chain.first() != chain.last() {
            let follows = |it: &Vec<i64>| [it.first(), it.last()].contains(&chain.last());
            let Some(found) = loose.iter().position(follows) else { break };
            let mut next = loose.swap_remove(found);
            if next.first() != chain.last() {
                next.reverse();
            }
            chain.extend(&next[1..]);
        }
        chains.push(chain);
    }
    chains
}

/// Drops the corners that are in a straight wall, and makes the area positive.
fn tidy(mut ring: Vec<Vec2>) -> Option<Vec<Vec2>> {
    let mut n = 0;
    while n < ring.len() && ring.len() >= 3 {
        let wall = [ring[(n + ring.len() - 1) % ring.len()], ring[(n + 1) % ring.len()]];
        if plane::nearest(wall, ring[n]).distance(ring[n]) < 0.1 {
            ring.remove(n);
        } else {
            n += 1;
        }
    }
    if plane::area(&ring) < 0.0 {
        ring.reverse();
    }
    (plane::area(&ring) >= LEAST_AREA_M2).then_some(ring)
}

/// Moves walls back behind the pavements, and leaves out the buildings for which that is not enough.
pub(super) fn set_back<'a>(
    mut outlines: Vec<Outline<'a>>,
    tarmac: &Tarmac,
    warnings: &mut Vec<String>,
) -> Vec<Outline<'a>> {
    let mut lost = Vec::new();
    outlines.retain_mut(|outline| {
        if tarmac.is_off_street(&outline.rings) {
            return true;
        }
        let least = plane::area(&outline.rings[0]) / 3.0;
        // With more corners, a long wall can follow a bend.
        let moved = [f32::MAX, 2.0].into_iter().find_map(|spacing| {
            let mut rings = outline.rings.clone();
            let corners = plane::edges(&rings[0]).flat_map(|[a, b]| {
                let parts = (a.distance(b) / spacing) as u32 + 1;
                (0..parts).map(move |n| a.lerp(b, n as f32 / parts as f32))
            });
            rings[0] = tidy(corners.map(|corner| push_off(corner, tarmac)).collect())?;
            let whole = rings[1..].iter().flatten().all(|&it| plane::holds(&rings[..1], it));
            rings.truncate(if whole { rings.len() } else { 1 });
            (plane::area(&rings[0]) >= least && tarmac.is_off_street(&rings)).then_some(rings)
        });
        match moved {
            Some(rings) => outline.rings = rings,
            None => lost.push(outline.id),
        }
        lost.last() != Some(&outline.id)
    });
    warn(warnings, "buildings that stand on a road are left out", lost);
    outlines
}

fn push_off(mut corner: Vec2, tarmac: &Tarmac) -> Vec2 {
    // Leaving one street may enter another.
    for _ in 0..3 {
        for strip in tarmac.near(&[corner]) {
            let foot = plane::nearest(strip.line, corner);
            if foot.distance(corner) < strip.reserve() {
                corner = foot + (corner - foot).normalize_or_zero() * strip.reserve();
            }
        }
    }
    corner
}

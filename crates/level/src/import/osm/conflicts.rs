//! Leaves out the streets that a flat world has no room for.

use std::collections::BTreeMap;

use super::outlines::{self, Outline};
use super::plane::{self, Index};
use super::streets::Street;
use super::warn;
use crate::{RoadClass, limits};

/// The streets that remain, from the middle outwards.
pub(super) fn resolve(
    streets: Vec<Street>,
    outlines: &[Outline<'_>],
    warnings: &mut Vec<String>,
) -> Vec<Street> {
    let index = outlines::index(outlines);
    let (covered, streets): (Vec<_>, Vec<_>) = streets.into_iter().partition(|street| {
        (street.class == RoadClass::Service || street.tunnel)
            && plane::segments(&street.points).any(|segment| {
                let mut near = index.near(&segment, 1.0).into_iter();
                near.any(|n| plane::touches(&outlines[n].rings, segment, 1.0))
            })
    });
    let what = "service roads and tunnels that go through buildings are left out";
    warn(warnings, what, covered.iter().map(|it| it.way));

    let mut streets = uncross(streets, warnings);
    drop_stranded(&mut streets, warnings);
    streets.sort_by_cached_key(|it| it.points.iter().map(|point| point.length() as u32).min());
    let mut points = 0;
    let fitting = streets.iter().take(limits::SHAPES).take_while(|street| {
        points += street.points.len();
        points <= limits::ROAD_POINTS
    });
    let excess = streets.split_off(fitting.count());
    let what = "the outermost roads are over the level's limit, and are left out";
    warn(warnings, what, excess.iter().map(|it| it.way));
    streets
}

/// Of two that cross without a shared node, keeps the higher class, the one on the ground, or the longer.
fn uncross(mut streets: Vec<Street>, warnings: &mut Vec<String>) -> Vec<Street> {
    streets.sort_by_cached_key(|it| {
        std::cmp::Reverse((it.class, !it.tunnel, !it.bridge, it.length() as u32))
    });
    let segments = streets.iter().enumerate();
    let segments: Vec<_> =
        segments.flat_map(|(n, it)| plane::segments(&it.points).map(move |it| (n, it))).collect();
    let index = Index::new(segments.iter().map(|(_, segment)| plane::extent(segment)));
    let mut kept = vec![true; streets.len()];
    for &(street, segment) in &segments {
        let mut near = index.near(&segment, 0.01).into_iter().map(|n| segments[n]);
        if near.any(|(other, line)| other < street && kept[other] && plane::cross(segment, line)) {
            kept[street] = false;
        }
    }
    let (kept, lost): (Vec<_>, Vec<_>) = streets.into_iter().zip(kept).partition(|it| it.1);
    let what = "ways that cross a greater road without a junction, as bridges and tunnels do, are left out";
    warn(warnings, what, lost.iter().map(|it| it.0.way));
    kept.into_iter().map(|it| it.0).collect()
}

/// Leaves out the service roads that lead to no street, such as the yard behind a passage.
fn drop_stranded(streets: &mut Vec<Street>, warnings: &mut Vec<String>) {
    let mut stranded: Vec<bool> = streets.iter().map(|it| it.class == RoadClass::Service).collect();
    let mut open: Vec<usize> = (0..streets.len()).filter(|&n| !stranded[n]).collect();
    if open.is_empty() {
        return;
    }
    let mut meeting = BTreeMap::<_, Vec<usize>>::new();
    for (n, street) in streets.iter().enumerate().filter(|&(n, _)| stranded[n]) {
        for &point in &street.points {
            meeting.entry(plane::key(point)).or_default().push(n);
        }
    }
    while let Some(n) = open.pop() {
        let met = streets[n].points.iter().filter_map(|&it| meeting.remove(&plane::key(it)));
        open.extend(met.flatten().filter(|&other| std::mem::take(&mut stranded[other])));
    }
    let mut stranded = stranded.into_iter();
    let lost = streets.extract_if(.., |_| stranded.next() == Some(true));
    warn(warnings, "service roads that lead to no street are left out", lost.map(|it| it.way));
}

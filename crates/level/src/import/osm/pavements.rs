//! Low slabs along the kerbs, which stop at every carriageway.

use tickhost_core::math::{Vec2, vec3};

use super::plane;
use super::tarmac::{Strip, Tarmac};
use crate::import::mm;
use crate::{Block, Level, Look, Road, limits};

pub(super) const WIDTH_M: f32 = Road::WALK_M + 0.9;
const KERB_M: f32 = 0.1;
/// How finely a slab is cut where it meets a road.
const STEP_M: f32 = 0.4;
/// Between a road and its own slab, so that rounding does not make them overlap.
const GAP_M: f32 = 0.02;

pub(super) fn lay(level: &mut Level, tarmac: &Tarmac, warnings: &mut Vec<String>) {
    for strip in tarmac.strips.iter().filter(|it| it.pavements) {
        let ((way, length), [start, end]) = (strip.run(), strip.line);
        for out in [way.perp(), -way.perp()] {
            let before = mitre(strip, tarmac, start, -way, out);
            let length = before + length + mitre(strip, tarmac, end, way, out);
            let origin = start - way * before + out * (strip.half + GAP_M + WIDTH_M / 2.0);
            let mut runs = Vec::new();
            free_runs(tarmac, origin, way, [0.0, length], &mut runs);
            for [from, to] in runs.into_iter().filter(|[from, to]| to - from > STEP_M) {
                if level.boxes.len() == limits::SHAPES {
                    warnings.push(
                        "the outermost pavements are over the level's limit, and are left out"
                            .into(),
                    );
                    return;
                }
                // Slabs overlap at corners, and would flicker if their tops were level.
                let top = KERB_M + 0.002 * (level.boxes.len() % 7) as f32;
                level.boxes.push(Block {
                    pos: plane::lift(origin + way * (from + to) / 2.0, top / 2.0),
                    size: vec3(WIDTH_M, mm(top), mm(to - from)),
                    yaw_deg: plane::yaw_deg(way),
                    look: Look::Pavement,
                    ..Block::default()
                });
            }
        }
    }
}

/// How far a slab goes on past the `end` of its strip, to close the outside of a bend.
fn mitre(strip: &Strip, tarmac: &Tarmac, end: Vec2, onward: Vec2, out: Vec2) -> f32 {
    let joined = tarmac.near(&[end]).filter(|it| it.line != strip.line && it.line.contains(&end));
    let ways = joined.map(|it| (it.line[usize::from(it.line[0] == end)] - end).normalize());
    // The tangent of half the turn away from this side.
    let turns = ways.map(|way| -way.dot(out) / (1.001 + way.dot(onward)));
    turns.min_by(f32::total_cmp).map_or(0.0, |turn| turn.clamp(0.0, 1.0) * strip.reserve())
}

/// Adds the parts of a slab that are off the road, by halving those that are not.
fn free_runs(
    tarmac: &Tarmac,
    origin: Vec2,
    way: Vec2,
    [from, to]: [f32; 2],
    runs: &mut Vec<[f32; 2]>,
) {
    let middle = (from + to) / 2.0;
    if tarmac.is_off_road(&[plane::rectangle(origin + way * middle, way, to - from, WIDTH_M)]) {
        match runs.last_mut() {
            Some(run) if run[1] == from => run[1] = to,
            _ => runs.push([from, to]),
        }
    } else if to - from > STEP_M {
        free_runs(tarmac, origin, way, [from, middle], runs);
        free_runs(tarmac, origin, way, [middle, to], runs);
    }
}

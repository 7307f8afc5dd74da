//! Rocks and trees. Each plot of a grid has one at most, which its own hash decides on.

use tickhost_core::Rng;
use tickhost_core::math::{Pose, Quat, TAU, Vec2, Vec3, vec2, vec3};
use tickhost_physics::{Land, Solid};

use super::Terrain;
use super::noise::{floor, hash, ramp};

const PLOT_M: f32 = 8.0;
/// How far from its plot's middle a feature may stand.
const JITTER_M: f32 = 2.6;
/// Nothing stands this near to the river's edge, or within this of a causeway's ends and middle line.
const SHORE_M: f32 = 4.0;
const CLEARING_M: Vec2 = vec2(12.0, 13.0);
const TREE_LINE_M: [f32; 2] = [95.0, 135.0];
/// How deep a trunk starts, so that it meets the ground on a slope.
const ROOT_M: f32 = 0.5;

/// Which of the two a feature is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Growth {
    /// A boulder, partly buried.
    Rock,
    /// A tree, of which only the trunk is solid.
    Tree,
}

/// A rock or a tree.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Feature {
    /// Which it is.
    pub growth: Growth,
    /// What it collides as.
    pub solid: Solid,
    /// From zero to one, for choosing its look.
    pub variety: f32,
}

impl Terrain {
    /// How thick the forest is, from zero to one.
    pub fn woods(&self, at: Vec2) -> f32 {
        let [wide, fine] = self.woods.map(|noise| noise.at(at));
        let below_tree_line = 1.0 - ramp(TREE_LINE_M[0], TREE_LINE_M[1], self.height(at));
        ramp(-0.05, 0.25, wide + fine * 0.35) * below_tree_line
    }

    /// The features whose middle is at or past `low` and short of `high`.
    pub fn features(&self, low: Vec2, high: Vec2) -> impl Iterator<Item = Feature> {
        let span = |low: f32, high: f32| floor(low / PLOT_M)..=floor(high / PLOT_M);
        let plots = span(low.y, high.y).flat_map(move |z| span(low.x, high.x).map(move |x| (x, z)));
        plots.filter_map(move |(x, z)| {
            let mut rng = Rng::new(hash(self.scatter_key, x, z).into());
            let jitter = vec2(rng.range(-JITTER_M, JITTER_M), rng.range(-JITTER_M, JITTER_M));
            let at = (vec2(x as f32, z as f32) + 0.5) * PLOT_M + jitter;
            (at.cmpge(low).all() && at.cmplt(high).all()).then(|| self.feature(at, &mut rng))?
        })
    }

    fn feature(&self, at: Vec2, rng: &mut Rng) -> Option<Feature> {
        let causeway = self.causeway_near(at.y);
        let clearing = CLEARING_M + Vec2::X * causeway.half_length_m();
        if self.inland_m(at) < SHORE_M || (at - causeway.middle).abs().cmplt(clearing).all() {
            return None;
        }
        let ground = vec3(at.x, self.height(at), at.y);
        let (turn, variety) = (Quat::from_rotation_y(rng.range(0.0, TAU)), rng.unit());
        let (growth, pose, half) = if rng.chance(0.02 + self.woods(at) * 0.7) {
            let (girth_m, half_height_m) = (rng.range(0.22, 0.38), rng.range(2.0, 3.5));
            let pos = ground + Vec3::Y * (half_height_m - ROOT_M);
            (Growth::Tree, Pose { pos, rot: turn }, vec3(girth_m, half_height_m, girth_m))
        } else if rng.chance(0.06 + ramp(0.1, 0.4, self.scree.at(at)) * 0.4) {
            let size_m = 0.5 + rng.unit() * rng.unit() * 1.6;
            let half = vec3(1.0, rng.range(0.6, 0.9), rng.range(0.7, 1.0)) * size_m;
            let rot = turn * Quat::from_rotation_x(rng.range(0.0, 0.2));
            (Growth::Rock, Pose { pos: ground + Vec3::Y * half.y * 0.25, rot }, half)
        } else {
            return None;
        };
        Some(Feature { growth, solid: Solid { pose, half }, variety })
    }
}

//! Points with links between them, and the shortest way along those.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use tickhost_core::math::{Vec3, Vec3Swizzles};

const CELL_M: f32 = 24.0;

/// Places, which are numbered from zero in the order in which they are added. A method panics if it is
/// given a number that no place has.
///
/// ```
/// use tickhost_core::math::vec3;
/// use tickhost_nav::Graph;
///
/// let mut graph = Graph::default();
/// let [a, b, c, d] = [(0.0, 0.0), (9.0, 1.0), (9.0, 30.0), (20.0, 0.0)].map(|(x, z)| graph.add(vec3(x, 0.0, z)));
/// [(a, b), (b, d), (a, c), (c, d)].into_iter().for_each(|(from, to)| graph.link(from, to));
/// assert_eq!(graph.route(a, d, 100), [a, b, d]);
/// assert_eq!(graph.near(vec3(12.0, 0.0, 0.0), 10.0), [b, d]);
/// ```
#[derive(Clone, Debug, Default)]
pub struct Graph {
    points: Vec<Vec3>,
    links: Vec<Vec<u32>>,
    cells: BTreeMap<[i32; 2], Vec<u32>>,
}

impl Graph {
    /// Adds a place, and gives its number.
    pub fn add(&mut self, point: Vec3) -> u32 {
        let number = self.points.len() as u32;
        self.points.push(point);
        self.links.push(Vec::new());
        self.cells.entry(cell(point)).or_default().push(number);
        number
    }

    /// Joins two places both ways, unless they are already.
    pub fn link(&mut self, a: u32, b: u32) {
        if a != b && !self.links(a).contains(&b) {
            self.links[a as usize].push(b);
            self.links[b as usize].push(a);
        }
    }

    /// Every place.
    pub fn points(&self) -> &[Vec3] {
        &self.points
    }

    /// Where one is.
    pub fn point(&self, place: u32) -> Vec3 {
        self.points[place as usize]
    }

    /// Those that one is joined to.
    pub fn links(&self, place: u32) -> &[u32] {
        &self.links[place as usize]
    }

    /// The places within `radius_m` on the map, nearest first.
    pub fn near(&self, point: Vec3, radius_m: f32) -> Vec<u32> {
        let ([left, low], [right, high]) = (cell(point - radius_m), cell(point + radius_m));
        let cells = (left..=right).flat_map(|x| self.cells.range([x, low]..=[x, high]));
        let distances =
            cells.flat_map(|(_, it)| it).map(|&it| ((self.point(it) - point).xz().length(), it));
        let mut found: Vec<_> = distances.filter(|it| it.0 <= radius_m).collect();
        found.sort_by(|a, b| a.0.total_cmp(&b.0));
        found.into_iter().map(|it| it.1).collect()
    }

    /// The shortest way, with both its ends. If none is found among `budget` places, it is the way to the
    /// nearest that was.
    pub fn route(&self, from: u32, to: u32, budget: usize) -> Vec<u32> {
        let cm = |a: u32, b: u32| (self.point(a).distance(self.point(b)) * 100.0) as u32;
        // Each place's cost, and the place before it.
        let mut reached = BTreeMap::from([(from, (0, from))]);
        let (mut open, mut best) = (BinaryHeap::from([Reverse((0, from))]), from);
        for _ in 0..budget {
            let Some(Reverse((_, at))) = open.pop().filter(|_| best != to) else { break };
            best = if at == to || cm(at, to) < cm(best, to) { at } else { best };
            for &next in self.links(at) {
                let cost = reached[&at].0 + cm(at, next);
                if reached.get(&next).is_none_or(|known| cost < known.0) {
                    reached.insert(next, (cost, at));
                    open.push(Reverse((cost + cm(next, to), next)));
                }
            }
        }
        let mut way: Vec<_> =
            std::iter::successors(Some(best), |at| (*at != from).then(|| reached[at].1)).collect();
        way.reverse();
        way
    }
}

fn cell(point: Vec3) -> [i32; 2] {
    (point.xz() / CELL_M).floor().as_ivec2().to_array()
}

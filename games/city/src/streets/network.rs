//! A level's roads, cut at the points that they share. Such points that are too near each other for a car
//! to wait between them make one junction.

use std::collections::BTreeMap;

use tickhost_core::math::{self, Vec3};
use tickhost_level::{Road, RoadClass};
use tickhost_nav::Graph;

use super::line::Line;

/// From the kerb of the road across to a stop line, which leaves room for a crossing.
const SETBACK_M: f32 = 4.0;
const SHORTEST_LANE_M: f32 = 8.0;
/// The longest link of a pavement, or of a road's middle.
const STRIDE_M: f32 = 20.0;

pub(super) struct Network {
    pub(super) nodes: Vec<Node>,
    pub(super) edges: Vec<Edge>,
}

pub(super) struct Node {
    pub(super) pos: Vec3,
    /// Once for each end that is here.
    pub(super) edges: Vec<usize>,
    /// How far from it its lanes end.
    pub(super) trim_m: f32,
    /// The lowest node of its junction.
    pub(super) junction: usize,
}

pub(super) struct Edge {
    pub(super) ends: [usize; 2],
    pub(super) line: Line,
    pub(super) width_m: f32,
    pub(super) class: RoadClass,
    pub(super) is_one_way: bool,
    has_pavements: bool,
    /// Whether it is part of a junction.
    pub(super) is_inner: bool,
}

fn key(point: Vec3) -> [i32; 3] {
    (point * 100.0).round().as_ivec3().to_array()
}

impl Network {
    pub(super) fn new(roads: &[Road]) -> Self {
        let roads = || roads.iter().filter(|it| it.class != RoadClass::Service);
        let mut uses = BTreeMap::<_, u32>::new();
        roads()
            .flat_map(|it| &it.points)
            .for_each(|&point| *uses.entry(key(point)).or_default() += 1);
        let (mut numbers, mut nodes, mut edges) = (BTreeMap::new(), Vec::<Node>::new(), Vec::new());
        for road in roads() {
            let (mut start, last) = (0, road.points.len() - 1);
            for end in (1..=last).filter(|&at| at == last || uses[&key(road.points[at])] > 1) {
                let ends = [start, end].map(|at| {
                    let (pos, junction) = (road.points[at], nodes.len());
                    let number = *numbers.entry(key(pos)).or_insert(junction);
                    nodes.extend((number == junction).then(|| Node {
                        pos,
                        edges: Vec::new(),
                        trim_m: 3.0,
                        junction,
                    }));
                    nodes[number].edges.push(edges.len());
                    number
                });
                let Road {
                    width: width_m,
                    class,
                    one_way: is_one_way,
                    pavements: has_pavements,
                    ..
                } = *road;
                let line = Line::new(road.points[start..=end].to_vec());
                edges.push(Edge {
                    ends,
                    line,
                    width_m,
                    class,
                    is_one_way,
                    has_pavements,
                    is_inner: false,
                });
                start = end;
            }
        }
        let mut network = Self { nodes, edges };
        network.gather();
        network
    }

    fn gather(&mut self) {
        let Self { nodes, edges } = self;
        for node in nodes.iter_mut().filter(|it| it.edges.len() > 1) {
            let half_m = node.edges.iter().map(|&it| edges[it].width_m / 2.0).fold(0.0, math::max);
            node.trim_m = half_m + if node.edges.len() > 2 { SETBACK_M } else { 2.0 };
        }
        let root = |nodes: &[Node], mut at: usize| {
            while nodes[at].junction != at {
                at = nodes[at].junction;
            }
            at
        };
        for edge in edges {
            edge.is_inner = edge.line.length_m()
                < edge.ends.map(|it| nodes[it].trim_m).iter().sum::<f32>() + SHORTEST_LANE_M;
            if edge.is_inner {
                let [a, b] = edge.ends.map(|it| root(nodes, it));
                nodes[a.max(b)].junction = a.min(b);
            }
        }
        (0..nodes.len()).for_each(|at| nodes[at].junction = root(nodes, at));
    }

    /// How many roads leave each junction.
    pub(super) fn arms(&self) -> BTreeMap<usize, u32> {
        let mut arms = BTreeMap::new();
        for end in self.edges.iter().filter(|it| !it.is_inner).flat_map(|it| it.ends) {
            *arms.entry(self.nodes[end].junction).or_default() += 1;
        }
        arms
    }

    pub(super) fn count_junctions(&self) -> u32 {
        self.arms().values().filter(|&&arms| arms > 2).count() as u32
    }

    /// Both sides of each road that has them, joined round each junction, and which of those links cross a road.
    pub(super) fn pavements(&self) -> (Graph, Vec<[u32; 2]>) {
        let (mut graph, mut rings) =
            (Graph::default(), BTreeMap::<usize, Vec<(usize, Option<u32>, Vec3)>>::new());
        for (number, edge) in self.edges.iter().enumerate().filter(|(_, it)| !it.is_inner) {
            let [from_m, short_m] =
                edge.ends.map(|it| self.nodes[it].trim_m - SETBACK_M + Road::WALK_M);
            let middle = edge
                .line
                .part(math::max(from_m, 1.0), edge.line.length_m() - math::max(short_m, 1.0));
            for side in [1.0, -1.0] {
                let line = middle.beside([side * (edge.width_m / 2.0 + Road::WALK_M); 2]);
                let ends = edge
                    .has_pavements
                    .then(|| chain(&mut graph, &line.points, |graph, it| graph.add(it)));
                for (end, at) in [0, line.points.len() - 1].into_iter().enumerate() {
                    let ring = rings.entry(self.nodes[edge.ends[end]].junction).or_default();
                    ring.push((number * 2 + end, ends.map(|it| it[end]), line.points[at]));
                }
            }
        }
        let mut crossings = Vec::new();
        for mut ring in rings.into_values() {
            let centre = ring.iter().map(|it| it.2).sum::<Vec3>() / ring.len() as f32;
            // By their arm's bearing and then by their side, since two at a corner may be at one point.
            let bearing = |arm: usize| {
                ring.iter().filter(|it| it.0 == arm).map(|it| it.2 - centre).sum::<Vec3>()
            };
            let mut keyed: Vec<_> = ring
                .iter()
                .map(|it| {
                    let out = bearing(it.0);
                    ((math::yaw_of(out), it.0, out.cross(it.2 - centre).y), *it)
                })
                .collect();
            keyed.sort_by(|(a, _), (b, _)| {
                a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)).then(a.2.total_cmp(&b.2))
            });
            ring = keyed.into_iter().map(|it| it.1).collect();
            for (&(arm, from, _), &(next_arm, to, _)) in
                ring.iter().zip(ring.iter().cycle().skip(1))
            {
                let Some((from, to)) = from.zip(to).filter(|_| arm != next_arm || ring.len() != 4)
                else {
                    continue;
                };
                graph.link(from, to);
                crossings.extend((arm == next_arm).then_some([from.min(to), from.max(to)]));
            }
        }
        crossings.sort_unstable();
        crossings.dedup();
        (graph, crossings)
    }
}

/// Links points in a row, with more between those that are far apart, and gives its ends.
fn chain(
    graph: &mut Graph,
    points: &[Vec3],
    mut place: impl FnMut(&mut Graph, Vec3) -> u32,
) -> [u32; 2] {
    let first = place(graph, points[0]);
    let mut last = first;
    for ends in points.windows(2) {
        let steps = (ends[0].distance(ends[1]) / STRIDE_M) as u32 + 1;
        for step in 1..=steps {
            let next = place(
                graph,
                if step == steps {
                    ends[1]
                } else {
                    ends[0].lerp(ends[1], step as f32 / steps as f32)
                },
            );
            graph.link(std::mem::replace(&mut last, next), next);
        }
    }
    [first, last]
}

pub(super) fn middles(roads: &[Road]) -> Graph {
    let (mut graph, mut numbers) = (Graph::default(), BTreeMap::new());
    for road in roads {
        chain(&mut graph, &road.points, |graph, it| {
            *numbers.entry(key(it)).or_insert_with(|| graph.add(it))
        });
    }
    graph
}
